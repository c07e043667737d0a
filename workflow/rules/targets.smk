# Tables, figures and the explorer. `wordstrata/study/targets.py` lists each with its function.


rule table:
    input:
        unpack(target_data("tables")),
    output:
        csv=report_entry("tables", f"{OUT}/tables/{{name}}.csv"),
        markdown=f"{OUT}/tables/{{name}}.md",
        latex=f"{OUT}/tables/{{name}}.tex",
        parquet=f"{OUT}/tables/parquet/{{name}}.parquet",
    log:
        f"{LOGS}/table/{{name}}.log",
    wildcard_constraints:
        name=one_of(names_of("tables")),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        call=target_call("tables"),
        caption=lambda wildcards: TARGETS["tables", wildcards.name].caption,
        code=code("tables"),
    script:
        "../scripts/table.py"


rule figure:
    input:
        unpack(target_data("figures")),
    output:
        pdf=f"{OUT}/figures/{{name}}.pdf",
        png=report_entry("figures", f"{OUT}/figures/{{name}}.png"),
    log:
        f"{LOGS}/figure/{{name}}.log",
    wildcard_constraints:
        name=one_of(names_of("figures")),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        call=target_call("figures"),
        caption=lambda wildcards: TARGETS["figures", wildcards.name].caption,
        code=code("figures", "tables", "study/names.py", "contextualization/areas.py"),
    script:
        "../scripts/figure.py"


rule explorer:
    input:
        samples=[
            SAMPLE.format(sample=sample)
            for sample in dict.fromkeys([MAIN, *map(STUDY.scored_sample, STUDY.scored)])
        ],
        clusters=lambda wildcards: over_layers(CLUSTERS, ks="all"),
        labels=lambda wildcards: over_layers(CUT_LABELS, ks="all"),
        scores=per_model(SCORES, STUDY.scored),
        projections=per_model(PROJECTION, STUDY.scored),
    output:
        report(EXPLORER, caption="../report/target.rst", category="Explorer"),
    log:
        f"{LOGS}/explorer.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        study=STUDY.name,
        theta=STUDY.theta,
        shown=STUDY.settings["shown"],
        scored={model: STUDY.scored_sample(model) for model in STUDY.scored},
        caption="One offline page for exploring the words and concepts of every model and layer.",
        code=code("explorer", "study/names.py", "contextualization/areas.py"),
    script:
        "../scripts/explorer.py"


rule provenance:
    """This follows the analysis, so that it never describes results that are yet to be made."""
    input:
        lambda wildcards: over_layers(CUT_SUMMARY, CLUSTERED, ks="all"),
        per_model(SCORES, STUDY.scored),
        lambda wildcards: map(unchanged, STUDY.sources.files.values()),
        checkpoints=[CHECKPOINT.format(checkpoint=name) for name in STUDY.sources.models],
    output:
        report(PROVENANCE, caption="../report/target.rst", category="Study"),
    log:
        f"{LOGS}/provenance.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        record=STUDY.record,
        files=STUDY.sources.files,
        current={kind: names_of(kind, STUDY.targets) for kind in FORMATS},
        contents=STUDY.sources.version(*STUDY.sources.files.values()),
        caption="The study's settings, package versions, model revisions and input checksums.",
        code=code("."),
    script:
        "../scripts/provenance.py"


# `snakemake layerwise_alignment` builds the table or figure of that name.
for target_name in dict.fromkeys(target.name for target in STUDY.catalogue):
    if target_name.isidentifier():

        rule:
            name:
                target_name
            input:
                [
                    f"{OUT}/{kind}/{target_name}{endings[0]}"
                    for kind, endings in FORMATS.items()
                    if target_name in names_of(kind)
                ],
