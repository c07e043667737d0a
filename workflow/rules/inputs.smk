# Which files each job reads.

from wordstrata.extraction.hub import Checkpoint
from wordstrata.study.names import SOTU

SETS = STUDY.sets.by_name
TARGETS = {(target.kind, target.name): target for target in STUDY.catalogue}


def unchanged(path):
    """Users' files count as changed by their content, which `params` tracks, not by their time."""
    return ancient(path)


def corpus_files(corpus):
    return [] if corpus["path"] == SOTU else [corpus["path"]]


def sample_files(wildcards):
    return corpus_files(STUDY.samples[wildcards.sample].corpus) + STUDY.listings_of(
        wildcards.sample
    )


def stored(pattern):
    return directory(pattern) if STUDY.config["keep_vectors"] else temp(directory(pattern))


def layers_of(model):
    """With `layers: all`, the jobs of each layer appear once the model's shape is known."""
    own = STUDY.models[model]
    if own.layers:
        return own.layers
    described = checkpoints.fetch_model.get(checkpoint=Path(own.checkpoint).stem).output[0]
    return Checkpoint.load(described).check_layers(None)


def over_layers(pattern, samples=(MAIN,), models=None, ks=None):
    """Fan a path out over sample × model × layer × K. By default K is each sample's main one."""
    return [
        pattern.format(sample=sample, model=model, layer=layer, k=k)
        for sample in samples
        for model in STUDY.samples[sample].models
        if models is None or model in models
        for layer in layers_of(model)
        for k in (STUDY.samples[sample].ks if ks == "all" else ks or STUDY.samples[sample].ks[:1])
    ]


def label_files(sample, names):
    return [LABELS.format(sample=sample, concept_set=name) for name in names]


def set_files(wildcards):
    return list(SETS[wildcards.concept_set].files.values()) + (
        corpus_files(STUDY.corpus) if SETS[wildcards.concept_set].reads_corpus else []
    )


def sets_made_by(*makers):
    return [name for name, own in SETS.items() if own.maker in makers]


LOOKED_UP = [name for name in SETS if name not in sets_made_by("tagger", "coarse")]
CLUSTERED = [name for name, spec in STUDY.samples.items() if spec.ks]


def scored(pattern):
    return lambda wildcards: pattern.format(
        sample=STUDY.scored_sample(wildcards.model), model=wildcards.model
    )


def imported_files(wildcards):
    files = STUDY.models[wildcards.model].files
    return (
        [files[f"{wildcards.layer}-{wildcards.k}"]]
        if "k" in wildcards.keys()
        else list(files.values())
    )


def noise_trees(wildcards):
    return [
        NOISE_TREE.format(sample=MAIN, model=model, layer=layer)
        for model in STUDY.models
        for layer in STUDY.noise_layers(model, layers_of(model))
    ]


def per_model(pattern, models):
    return [pattern.format(sample=MAIN, model=model) for model in models]


# What a table or figure can ask for by name, beside the study's settings.
DATA = {
    "summaries": lambda t: over_layers(CUT_SUMMARY, STUDY.seeds_of(t.sample), ks=t.k and [t.k]),
    "all_summaries": lambda t: over_layers(CUT_SUMMARY, CLUSTERED, ks="all"),
    "concepts": lambda t: over_layers(CUT_CONCEPTS),
    "seed_concepts": lambda t: over_layers(CUT_CONCEPTS, STUDY.seeds_of(MAIN)),
    "all_concepts": lambda t: over_layers(CUT_CONCEPTS, ks="all"),
    "labels": lambda t: over_layers(CUT_LABELS),
    "all_labels": lambda t: over_layers(CUT_LABELS, ks="all"),
    "tag_sets": lambda t: label_files(MAIN, STUDY.tag_sets),
    "taggers": lambda t: [TAGGER.format(tagger=tagger) for tagger in STUDY.sets.taggers],
    "geometry": lambda t: over_layers(GEOMETRY, models=STUDY.with_vectors),
    "coverage": lambda t: per_model(COVERAGE, STUDY.run),
    "sweeps": lambda t: per_model(SWEEP, STUDY.swept),
    "matches": lambda t: [MATCHES],
    "scores": lambda t: per_model(SCORES, STUDY.scored),
    "neighbours": lambda t: per_model(NEIGHBOURS, STUDY.scored),
    "projections": lambda t: per_model(PROJECTION, STUDY.scored),
    "coarse_sets": lambda t: label_files(MAIN, STUDY.settings["coarse"].values()),
}


def target_data(kind):
    def data(wildcards):
        target = TARGETS[kind, wildcards.name]
        if missing := STUDY.lacks.get(target.requires):
            sys.exit(f"Error: {target.name} needs {missing}. Add that to the study.")
        return {need: DATA[need](target) for need in target.needs if need in DATA}

    return data


def target_call(kind):
    def call(wildcards):
        target = TARGETS[kind, wildcards.name]
        return target.maker, {
            need: STUDY.settings[need] for need in target.needs if need not in DATA
        }

    return call


def names_of(kind, targets=STUDY.catalogue):
    return [target.name for target in targets if target.kind == kind]


def report_entry(kind, path):
    return report(
        path,
        caption="../report/target.rst",
        category=lambda wildcards: TARGETS[kind, wildcards.name].paper,
        subcategory=kind.title(),
        labels={"name": "{name}"},
    )
