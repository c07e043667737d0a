# A tree for each layer, a cut for each K, and the alignment of each cut.

WARD_CODE = code(*(f"clustering/{name}.py" for name in ("ward", "chain", "forest", "layers")))


rule tree:
    input:
        sample=SAMPLE,
        vectors=VECTORS,
    output:
        tree=TREE,
        geometry=GEOMETRY,
    log:
        f"{LOGS}/tree/{{sample}}/{{model}}/{{layer}}.log",
    conda:
        ENVIRONMENT
    threads: layer_threads
    resources:
        **FOR_TREE,
    params:
        engine=STUDY.config["engine"],
        standardize=STUDY.config["standardize"],
        code=WARD_CODE,
    script:
        "../scripts/build_tree.py"


rule noise_tree:
    input:
        sample=SAMPLE,
        vectors=VECTORS,
    output:
        NOISE_TREE,
    log:
        f"{LOGS}/noise_tree/{{sample}}/{{model}}/{{layer}}.log",
    conda:
        ENVIRONMENT
    threads: layer_threads
    resources:
        **FOR_TREE,
    params:
        engine=STUDY.config["engine"],
        standardize=STUDY.config["standardize"],
        code=WARD_CODE,
    script:
        "../scripts/noise_tree.py"


rule cut:
    input:
        sample=SAMPLE,
        vectors=VECTORS,
        coverage=COVERAGE,
        tree=TREE,
    output:
        clusters=CLUSTERS,
        centroids=CENTROIDS,
    log:
        f"{LOGS}/cut/{{sample}}/{{model}}/{{layer}}-{{k}}.log",
    wildcard_constraints:
        model=one_of(STUDY.with_vectors),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        standardize=STUDY.config["standardize"],
        code=code("clustering/cut.py"),
    script:
        "../scripts/cut.py"


rule align:
    input:
        sample=SAMPLE,
        clusters=CLUSTERS,
        coverage=lambda wildcards: [COVERAGE.format(**wildcards)] * (wildcards.model in STUDY.run),
        sets=lambda wildcards: label_files(wildcards.sample, SETS),
    output:
        concepts=CUT_CONCEPTS,
        labels=CUT_LABELS,
        summary=CUT_SUMMARY,
    log:
        f"{LOGS}/align/{{sample}}/{{model}}/{{layer}}-{{k}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        theta=STUDY.theta,
        rule=STUDY.config["alignment_rule"],
        unions=STUDY.sets.unions,
        pos=STUDY.sets.pos,
        code=code("alignment/align.py", "alignment/rules.py", "alignment/assess.py"),
    script:
        "../scripts/align.py"


rule cut_quality:
    input:
        sample=SAMPLE.format(sample=MAIN),
        vectors=VECTORS.replace("{sample}", MAIN),
        trees=lambda wildcards: over_layers(TREE, models=[wildcards.model]),
    output:
        CUT_QUALITY,
    log:
        f"{LOGS}/cut_quality/{{model}}.log",
    conda:
        ENVIRONMENT
    resources:
        **FOR_LAYERS,
    params:
        k=STUDY.ks[0],
        standardize=STUDY.config["standardize"],
        code=code("clustering/quality.py", "clustering/cut.py"),
    script:
        "../scripts/cut_quality.py"


rule sweep:
    input:
        sample=SAMPLE.format(sample=MAIN),
        coverage=COVERAGE.replace("{sample}", MAIN),
        trees=lambda wildcards: over_layers(TREE, models=[wildcards.model]),
        quality=CUT_QUALITY,
        sets=label_files(MAIN, STUDY.sets.unions["overall"]),
    output:
        SWEEP,
    log:
        f"{LOGS}/sweep/{{model}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        theta=STUDY.theta,
        rule=STUDY.config["alignment_rule"],
        code=code("alignment/align.py", "alignment/rules.py", "alignment/sweep.py"),
    script:
        "../scripts/sweep.py"


rule match:
    input:
        clusters=lambda wildcards: over_layers(CLUSTERS),
        noise=noise_trees,
    output:
        MATCHES,
    log:
        f"{LOGS}/match.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        pairs=STUDY.pairs,
        code=code("alignment/matching.py"),
    script:
        "../scripts/match.py"
