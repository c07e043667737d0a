# Fetch what the study needs, and draw its samples.


rule download:
    output:
        DOWNLOAD,
    log:
        f"{LOGS}/download/{{download}}.log",
    priority: 100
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
    priority: 100
    localrule: True
    conda:
        ENVIRONMENT
    params:
        model=lambda wildcards: STUDY.sources.models[wildcards.checkpoint],
    script:
        "../scripts/fetch_model.py"


rule sample:
    input:
        lambda wildcards: map(unchanged, sample_files(wildcards)),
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
        listings=lambda wildcards: STUDY.listings_of(wildcards.sample),
        contents=lambda wildcards: STUDY.sources.version(*sample_files(wildcards)),
        code=code("corpus", "files/text.py", "interchange/conceptx.py"),
    script:
        "../scripts/sample.py"
