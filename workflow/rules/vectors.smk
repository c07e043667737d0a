# Run each model once for each sample.


rule preflight:
    """Refuse a study that cannot finish.

    This wants every local core and yields to downloads and samples, so it runs after them all. As
    inputs they would make one sample's change repeat the others' extraction, and `ancient` inputs
    make Snakemake overlook real changes downstream.
    """
    input:
        SAMPLE,
        lambda wildcards: STUDY.models[wildcards.model].checkpoint,
    output:
        temp(touch(CLEARED)),
    log:
        f"{LOGS}/preflight/{{sample}}/{{model}}.log",
    priority: 50
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1024
    resources:
        on_cluster=0,  # the Slurm profile sets this to 1
    params:
        # Snakemake does not track what takes `input`, so a new K repeats no extraction.
        demands=lambda wildcards, input: STUDY.demands,
        bulk=workflow.pathvars.apply(f"{BULK}/vectors"),
    script:
        "../scripts/preflight.py"


rule extract:
    input:
        CLEARED,
        sample=SAMPLE,
        checkpoint=lambda wildcards: STUDY.models[wildcards.model].checkpoint,
    output:
        vectors=stored(VECTORS),
        coverage=COVERAGE,
    log:
        f"{LOGS}/extract/{{sample}}/{{model}}.log",
    wildcard_constraints:
        model=one_of(STUDY.run),
    # Vectors that are not kept should be used up before the next model adds its own.
    priority: 10 if STUDY.config["keep_vectors"] else -10
    conda:
        ENVIRONMENT
    threads: model_threads
    resources:
        **FOR_INFERENCE,
    params:
        options=lambda wildcards: STUDY.models[wildcards.model].options,
        baselines=lambda wildcards: wildcards.sample == CONTEXT,
        code=code("extraction", "arithmetic"),
    script:
        "../scripts/extract.py"
