# Import and export the files of ConceptX and NeuroX.


rule import_vectors:
    input:
        lambda wildcards: map(unchanged, imported_files(wildcards)),
        sample=SAMPLE,
    output:
        vectors=stored(VECTORS),
        coverage=COVERAGE,
    log:
        f"{LOGS}/import_vectors/{{sample}}/{{model}}.log",
    wildcard_constraints:
        model=one_of(sorted({*STUDY.with_vectors} - {*STUDY.run})),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        kind=lambda wildcards: STUDY.models[wildcards.model].kind,
        files=lambda wildcards: STUDY.models[wildcards.model].files,
        contents=lambda wildcards: STUDY.sources.version(*imported_files(wildcards)),
        code=code("interchange"),
    script:
        "../scripts/import_vectors.py"


rule import_clusters:
    input:
        listing=lambda wildcards: map(unchanged, imported_files(wildcards)),
        sample=SAMPLE,
    output:
        CLUSTERS,
    log:
        f"{LOGS}/import_clusters/{{sample}}/{{model}}/{{layer}}-{{k}}.log",
    wildcard_constraints:
        model=one_of(sorted({*STUDY.models} - {*STUDY.with_vectors})),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        contents=lambda wildcards: STUDY.sources.version(*imported_files(wildcards)),
        code=code("interchange/conceptx.py"),
    script:
        "../scripts/import_clusters.py"


rule export:
    """`snakemake export` writes the main sample in the forms that ConceptX reads."""
    input:
        sample=SAMPLE.format(sample=MAIN),
        sets=label_files(MAIN, STUDY.sets.listed),
        clusters=lambda wildcards: over_layers(CLUSTERS, ks="all"),
        vectors=per_model(VECTORS, STUDY.with_vectors * STUDY.config["keep_vectors"]),
    output:
        directory(EXPORT),
    log:
        f"{LOGS}/export.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        code=code("interchange"),
    script:
        "../scripts/export.py"
