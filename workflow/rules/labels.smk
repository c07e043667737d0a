# Label each sample with each concept set.


rule label:
    input:
        lambda wildcards: map(unchanged, set_files(wildcards)),
        sample=SAMPLE,
    output:
        LABELS,
    log:
        f"{LOGS}/label/{{sample}}/{{concept_set}}.log",
    wildcard_constraints:
        concept_set=one_of(LOOKED_UP),
    priority: 100  # a fault in the user's file shows before the long work
    localrule: True
    conda:
        ENVIRONMENT
    params:
        maker=lambda wildcards: SETS[wildcards.concept_set].maker,
        arguments=lambda wildcards: SETS[wildcards.concept_set].arguments(STUDY.corpus),
        contents=lambda wildcards: STUDY.sources.version(*set_files(wildcards)),
        code=code("concepts", "files/sheets.py"),
    script:
        "../scripts/label.py"


rule coarsen:
    input:
        fine=lambda wildcards: label_files(
            wildcards.sample, [STUDY.sets.fine(wildcards.concept_set)]
        ),
        mapping=lambda wildcards: map(unchanged, set_files(wildcards)),
    output:
        LABELS,
    log:
        f"{LOGS}/label/{{sample}}/{{concept_set}}.log",
    wildcard_constraints:
        concept_set=one_of(sets_made_by("coarse")),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        contents=lambda wildcards: STUDY.sources.version(*set_files(wildcards)),
        code=code("concepts/coarse.py", "concepts/labels.py", "files/sheets.py"),
    script:
        "../scripts/coarsen.py"


rule train_tagger:
    """The folder's name is a key of the data, settings and code, so studies can share it."""
    input:
        gold=lambda wildcards: [
            unchanged(path) for path, _ in STUDY.sets.taggers[wildcards.tagger]["splits"].values()
        ],
        checkpoint=lambda wildcards: ancient(STUDY.sets.taggers[wildcards.tagger]["base"]),
    output:
        directory(TAGGER),
    log:
        f"{LOGS}/train_tagger/{{tagger}}.log",
    priority: 20
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        **FOR_TRAINING,
    params:
        recipe=lambda wildcards: STUDY.sets.taggers[wildcards.tagger],
    script:
        "../scripts/train_tagger.py"


rule tag:
    input:
        sample=SAMPLE,
        checkpoint=lambda wildcards: SETS[wildcards.concept_set].files["tagger"],
    output:
        LABELS,
    log:
        f"{LOGS}/label/{{sample}}/{{concept_set}}.log",
    wildcard_constraints:
        concept_set=one_of(sets_made_by("tagger")),
    priority: 20
    conda:
        ENVIRONMENT
    threads: model_threads
    resources:
        **FOR_INFERENCE,
    params:
        dtype=STUDY.config["taggers"]["dtype"],
        code=code("taggers/tagging.py", "extraction", "arithmetic", "concepts/labels.py"),
    script:
        "../scripts/tag.py"
