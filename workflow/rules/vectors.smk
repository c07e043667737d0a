# Run each model once for each sample.


rule extract:
    input:
        ancient(PREFLIGHT),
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
        code=code("extraction"),
    script:
        "../scripts/extract.py"
