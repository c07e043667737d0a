# Compare a study with the papers. Only `snakemake reproduction` asks for this.


rule reproduction:
    input:
        tables=[
            f"{OUT}/tables/{name}.csv"
            for name in names_of("tables", STUDY.targets)
            if name in GATHERED
        ],
    output:
        directory(f"{OUT}/reproduction"),
    log:
        f"{LOGS}/reproduction.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        earlier=STUDY.earlier,
        contents=STUDY.sources.version(*STUDY.earlier),
        code=code("reproduction", "figures", "files/sheets.py", "tables/writing.py"),
    script:
        "../scripts/reproduction.py"
