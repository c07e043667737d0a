# Score and project the words of each model.

WORDS = STUDY.config[CONTEXT]


rule score:
    input:
        sample=scored(SAMPLE),
        vectors=scored(VECTORS),
        coverage=scored(COVERAGE),
    output:
        SCORES,
    log:
        f"{LOGS}/score/{{model}}.log",
    conda:
        ENVIRONMENT
    resources:
        **FOR_LAYERS,
    params:
        reference=WORDS["reference_layer"],
        code=code(*(f"contextualization/{name}.py" for name in ("scores", "areas", "words"))),
    script:
        "../scripts/score.py"


rule neighbours:
    input:
        sample=scored(SAMPLE),
        vectors=scored(VECTORS),
        coverage=scored(COVERAGE),
        sets=lambda wildcards: label_files(STUDY.scored_sample(wildcards.model), STUDY.classes),
    output:
        NEIGHBOURS,
    log:
        f"{LOGS}/neighbours/{{model}}.log",
    conda:
        ENVIRONMENT
    resources:
        **FOR_LAYERS,
    params:
        code=code("contextualization/neighbours.py", "contextualization/words.py"),
    script:
        "../scripts/neighbours.py"


rule project:
    input:
        sample=scored(SAMPLE),
        vectors=scored(VECTORS),
        coverage=scored(COVERAGE),
    output:
        PROJECTION,
    log:
        f"{LOGS}/project/{{model}}.log",
    priority: 5
    conda:
        ENVIRONMENT
    resources:
        **FOR_LAYERS,
    params:
        options={
            "points": WORDS["points"],
            "max_points": WORDS["max_points"],
            "first": STUDY.group_words,
            "seed": STUDY.config["seeds"][0],
        },
        code=code("contextualization/projection.py", "contextualization/words.py"),
    script:
        "../scripts/project.py"
