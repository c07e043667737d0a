"""A study, worked out: its samples, models, concept sets and the targets that they allow."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordstrata.study.concept_sets import COARSE, TRAINED, ConceptSets
from wordstrata.study.config import SettingError, complete
from wordstrata.study.limits import MAX_K
from wordstrata.study.models import find_model, resolve_models
from wordstrata.study.sources import Sources
from wordstrata.study.syntax import Key
from wordstrata.study.targets import GATHERED, TARGETS, Target, layerwise_variant

MAIN, CONTEXT = "main", "contextualization"
DRAWING = ("min_count", "max_count", "per_word", "sentences")


@dataclass(frozen=True)
class SampleSpec:
    family: str  # the name that the samples of all seeds share
    corpus: dict[str, Any]  # arguments of `Corpus`
    drawing: dict[str, Any]  # arguments of `draw_sample`
    models: list[str]
    ks: list[str]  # none for a sample that is not clustered


class Study:
    """`shared` is the folder for the downloads and taggers that studies have in common."""

    def __init__(self, given: Mapping[str, Any], shared: str = "resources") -> None:
        self.config = config = complete(given)
        self.name: str = config["study"]
        self.sources = Sources(shared)
        self.corpus = self.sources.corpus(config["corpus"], ["corpus"])
        ks = config["clusters"] if isinstance(config["clusters"], list) else [config["clusters"]]
        self.ks = [str(k) for k in ks]
        if any(k != "auto" and k > MAX_K for k in ks):
            raise SettingError(["clusters"], f"K may be at most {MAX_K:,}. Lower it.")
        usual = 0.95 if config["alignment_rule"] == "hawasly" else 0.9
        self.theta: float = usual if config["theta"] == "auto" else config["theta"]
        self.models = resolve_models(config, self.ks, self.sources)
        self.sets = ConceptSets(config, self.corpus, self.sources)
        self.sets.add_all(chosen_by_user=bool(given.get("concepts")))

        self.run = self._models_of("source")
        self.with_vectors = self._models_of("source", "vectors", "activations")
        self.listings = sorted(  # ConceptX files, whose occurrences are the main sample
            {
                path
                for model in self.models.values()
                for role, path in model.files.items()
                if model.kind == "clusters" or role.startswith("vocab")
            }
        )
        swept = self._find(config["sweep_models"], ["sweep_models"], self.with_vectors[:1])
        self.swept = [name for name in swept if name in self.with_vectors]
        first, *others = self.models
        pairs = config["matching"]["pairs"]
        self.pairs = [[first, other] for other in others] if pairs is None else pairs
        self.pairs = [self._find(pair, ["matching", "pairs"], []) for pair in self.pairs]

        self.earlier = self._earlier_tables(config["earlier_tables"])

        self.samples: dict[str, SampleSpec] = {}
        self._add_clustered_samples()
        self._add_contextualization(given.get(CONTEXT) or {})

    @staticmethod
    def _earlier_tables(folder: str | None) -> list[str]:
        files = [Path(folder, f"{name}.csv").expanduser() for name in GATHERED] if folder else []
        if folder and not any(file.is_file() for file in files):
            raise SettingError(
                ["earlier_tables"], f"{folder} holds no result tables. Give a reproduction folder."
            )
        return [str(file) for file in files if file.is_file()]

    def listings_of(self, sample: str) -> list[str]:
        return self.listings if sample == MAIN else []

    def _models_of(self, *kinds: str) -> list[str]:
        return [name for name, model in self.models.items() if model.kind in kinds]

    def _find(self, typed: list[str] | None, key: Key, usual: list[str]) -> list[str]:
        return usual if typed is None else [find_model(self.models, name, key) for name in typed]

    @staticmethod
    def _drawing(settings: dict[str, Any], key: Key, seed: int) -> dict[str, Any]:
        if settings["max_count"] and settings["max_count"] < settings["min_count"]:
            raise SettingError(
                [*key, "max_count"], f"it is below min_count, {settings['min_count']}. Lower that."
            )
        return {name: settings[name] for name in DRAWING} | {"seed": seed, "key": key[0]}

    def _add_clustered_samples(self) -> None:
        seeds = self.config["seeds"]
        imports = len(self.run) < len(self.models)
        if imports and self.corpus["format"] not in ("tokenized", "json", "conllu"):
            raise SettingError(["corpus"], "imported files count words. Set format: tokenized.")
        if self.listings and len(seeds) > 1:
            raise SettingError(["seeds"], "imported files fix the sample. Keep one seed.")
        families: list[tuple[Key, dict]] = [
            (["sampling"], self.config["sampling"] | {"name": MAIN})
        ]
        families += [(["samples", i], entry) for i, entry in enumerate(self.config["samples"])]
        for key, entry in families:
            family, models, ks = entry["name"], list(self.models), self.ks
            if key[0] == "samples":
                taken = (*map(str.casefold, self.samples), CONTEXT)
                if family.casefold() in taken or re.fullmatch(r"k\d+|.*-seed\d+", family):
                    raise SettingError(key, f"the name {family} is taken. Use another.")
                models = self._find(entry["models"], [*key, "models"], self.run)
                if not models or not set(models) <= set(self.run):
                    raise SettingError(key, "a further sample needs models with a source. Add one.")
                ks = [str(entry["clusters"] or self.ks[0])]
            for seed in seeds:
                name = family if seed == seeds[0] else f"{family}-seed{seed}"
                drawing = self._drawing(entry, key, seed)
                self.samples[name] = SampleSpec(family, self.corpus, drawing, models, ks)

    def _add_contextualization(self, given: Mapping[str, Any]) -> None:
        settings, corpus = self.config[CONTEXT], self.corpus
        self.scored = self.with_vectors if settings["enabled"] else []
        if settings["corpus"] and self.scored:
            stated = isinstance(given["corpus"], Mapping) and given["corpus"].get("language")
            own = settings["corpus"] | {"language": stated or corpus["language"]}
            corpus = self.sources.corpus(own, [CONTEXT, "corpus"])
        chosen = given.get("groups") is not None or corpus["language"] == "en"
        self.groups: list[dict[str, Any]] = settings["groups"] if chosen else []
        self.group_words = sorted({word for group in self.groups for word in group["words"]})
        if self.run and self.scored:
            drawing = self._drawing(settings, [CONTEXT], self.config["seeds"][0])
            drawing["always"] = self.group_words
            self.samples[CONTEXT] = SampleSpec(CONTEXT, corpus, drawing, self.run, [])
        self.classes = [  # the sets by which a word's neighbours are judged
            name
            for name in (self.sets.pos, "wordnet")
            if name in self.sets.by_name
            and corpus["language"] == self.corpus["language"]
            and (corpus == self.corpus or not self.sets.by_name[name].reads_corpus)
        ]

    def scored_sample(self, model: str) -> str:
        """Imported vectors can be scored only on the sample that they came with."""
        return CONTEXT if model in self.run else MAIN

    def seeds_of(self, family: str) -> list[str]:
        return [name for name, spec in self.samples.items() if spec.family == family]

    def noise_layers(self, model: str, layers: list[int]) -> list[int]:
        chosen = self.config["matching"]["noise_layers"]
        if chosen is None:
            chosen = [layers[0], layers[len(layers) // 2], layers[-1]]
        wanted = [layer for layer in layers if chosen == "all" or layer in chosen]
        return wanted if model in self.with_vectors else []

    @property
    def tag_sets(self) -> list[str]:
        makers = {name: own.maker for name, own in self.sets.by_name.items()}
        return [
            n for n, maker in makers.items() if n in (*TRAINED, "pos_textblob") or maker == "tagger"
        ]

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that tables and figures can ask for by name."""
        coarse = {name: self.sets.fine(name) for name in COARSE if name in self.sets.by_name}
        return {
            "theta": self.theta,
            "groups": self.groups,
            "pos": self.sets.pos,
            "listed": self.sets.listed,
            "shown": [name for name in self.sets.listed if name not in COARSE] or self.sets.listed,
            "unions": self.sets.unions,
            "coarse": {fine: name for name, fine in coarse.items() if fine},
        }

    @property
    def record(self) -> dict[str, Any]:
        """What a finished study keeps of its plan, which `place` reads."""
        models = {
            name: {"checkpoint": model.checkpoint and Path(model.checkpoint).stem, **model.options}
            for name, model in self.models.items()
        }
        worked_out = {"corpus": self.corpus, "ks": self.ks, "shown": self.settings["shown"]}
        return {"config": self.config, "models": models, **worked_out}

    @property
    def demands(self) -> dict[str, Any]:
        """What must be checked once the sizes of the samples and models are known."""
        reference = self.config[CONTEXT]["reference_layer"] if self.scored else None
        return {
            "samples": {name: [spec.models, spec.ks] for name, spec in self.samples.items()},
            "models": {n: [self.models[n].checkpoint, self.models[n].options] for n in self.run},
            "reference_layer": reference,
            "max_memory_gb": self.config["slurm"]["max_memory_gb"],
            **{key: self.config[key] for key in ("engine", "keep_vectors")},
        }

    @property
    def lacks(self) -> dict[str, str]:
        """What to add to the study, for each requirement of a target that it does not meet."""
        scores = "contextualization.enabled: true and a model with vectors"
        layers = {name: model.layers or range(2) for name, model in self.models.items()}
        comparable = any(len(own) > 1 for own in layers.values()) or any(
            None in (self.models[a].layers, self.models[b].layers) or {*layers[a]} & {*layers[b]}
            for a, b in self.pairs
        )
        needs = {
            "pos": (self.sets.pos, "the concept set pos or pos_textblob"),
            "names": (
                self.sets.pos and "casing" in self.sets.by_name,
                "the concept sets casing and pos",
            ),
            "coarse": (self.settings["coarse"], "the concept set pos or sem, and its coarse set"),
            "tags": (self.tag_sets, "a concept set of tags, such as pos"),
            "taggers": (self.sets.taggers, f"a trained concept set: {', '.join(TRAINED)}"),
            "vectors": (self.with_vectors, "a model with a source or vectors"),
            "tokenizer": (self.run, "a model with a source"),
            "sweep": (self.swept, "a model with vectors in sweep_models"),
            "matching": (comparable, "two layers, or two models with a layer in common"),
            "scores": (self.scored, scores),
            "groups": (self.scored and self.groups, f"contextualization.groups, {scores}"),
            "classes": (
                self.scored and self.classes,
                f"the set pos, pos_textblob or wordnet, {scores}",
            ),
        }
        return {name: missing for name, (met, missing) in needs.items() if not met}

    @property
    def catalogue(self) -> list[Target]:
        """Every target, whether or not this study allows it."""
        further = [sample["name"] for sample in self.config["samples"]]
        variants = [layerwise_variant(f"k{k}", MAIN, k) for k in self.ks[1:]]
        return [*TARGETS, *variants, *(layerwise_variant(name, name, None) for name in further)]

    @property
    def targets(self) -> list[Target]:
        lacks = self.lacks
        return [target for target in self.catalogue if target.requires not in lacks]
