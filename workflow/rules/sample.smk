# Fetch what the study needs, draw its samples, and check that it can finish.


rule download:
    output:
        DOWNLOAD,
    log:
        f"{LOGS}/download/{{download}}.log",
    priority: 90
    localrule: True
    conda:
        ENVIRONMENT
    params:
        source=lambda wildcards: STUDY.sources.downloads[wildcards.download],
    script:
        "../scripts/download.py"


checkpoint fetch_model:
    output:
        CHECKPOINT,
    log:
        f"{LOGS}/fetch_model/{{checkpoint}}.log",
    priority: 90
    localrule: True
    conda:
        ENVIRONMENT
    params:
        model=lambda wildcards: STUDY.sources.models[wildcards.checkpoint],
    script:
        "../scripts/fetch_model.py"


rule sample:
    input:
        lambda wildcards: map(unchanged, corpus_files(STUDY.samples[wildcards.sample].corpus)),
        listings=lambda wildcards: [
            unchanged(path) for path in STUDY.listings if wildcards.sample == MAIN
        ],
    output:
        directory(SAMPLE),
    log:
        f"{LOGS}/sample/{{sample}}.log",
    priority: 100
    localrule: True
    conda:
        ENVIRONMENT
    params:
        corpus=lambda wildcards: STUDY.samples[wildcards.sample].corpus,
        drawing=lambda wildcards: STUDY.samples[wildcards.sample].drawing,
        contents=lambda wildcards, input: STUDY.sources.version(*map(str, input)),
        code=code("corpus", "files/text.py", "interchange/conceptx.py"),
    script:
        "../scripts/sample.py"


rule preflight:
    """Long jobs wait for this, but do not repeat when it does."""
    input:
        label_files(MAIN, [name for name in LOOKED_UP if SETS[name].files or SETS[name].options]),
        [DOWNLOAD.format(download=download) for download in STUDY.sources.downloads],
        [CHECKPOINT.format(checkpoint=name) for name in STUDY.sources.models],
        samples=[SAMPLE.format(sample=sample) for sample in STUDY.samples],
    output:
        PREFLIGHT,
    log:
        f"{LOGS}/preflight.log",
    priority: 100
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        on_cluster=0,  # the Slurm profile sets this to 1
    params:
        demands=STUDY.demands,
        bulk=workflow.pathvars.apply(f"{BULK}/vectors"),
    script:
        "../scripts/preflight.py"
