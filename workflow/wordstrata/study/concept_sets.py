"""The concept sets of a study: how each is made, and from which files."""

from dataclasses import dataclass, field
from typing import Any

from wordstrata.errors import suggest
from wordstrata.files.fingerprint import LIBRARY, code, digest
from wordstrata.study.config import SettingError
from wordstrata.study.sources import Sources
from wordstrata.study.syntax import Key

LEXICAL = ("ngram", "suffix", "prefix", "casing", "position")
TRAINED = ("pos", "sem", "chunk", "ccg")
COARSE = ("pos_coarse", "sem_coarse")
BUILT_IN = (*LEXICAL, *TRAINED, "pos_textblob", *COARSE, "wordnet", "liwc", "empath")
ANY_LANGUAGE = ("ngram", "casing", "position")
STAND_INS = {"pos_textblob": "pos", "empath": "liwc"}
UNIONS = ("overall", "overall_coarse")
# The key that brings a user's own data: the function that reads it, and the sets that it suits.
OWN = {
    "words": ("word_list.word_list", ()),
    "labels": ("annotations.label_file", ()),
    "column": ("annotations.conllu_column", ()),
    "dictionary": ("liwc.liwc", ()),
    "tagger": ("tagger", ()),
    "affixes": ("lexical.{name}", ("suffix", "prefix")),
    "mapping": ("coarse", COARSE),
}
INSTEAD = {
    **{name: f"Write {{name: {name}, affixes: FILE}}" for name in ("suffix", "prefix")},
    **{name: f"Set taggers.{name}.train and taggers.base_model" for name in TRAINED},
    **{name: f"Write {{name: {name}, mapping: FILE}}" for name in COARSE},
}


@dataclass(frozen=True)
class ConceptSet:
    maker: str  # `tagger`, `coarse`, or a function in `wordstrata.concepts`
    files: dict[str, str] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    listed: bool = True  # false for a coarse set that only the coarse tables use

    @property
    def reads_corpus(self) -> bool:
        return self.maker.startswith("annotations")

    def arguments(self, corpus: dict[str, Any]) -> dict[str, Any]:
        """Return what its function takes after the sample."""
        return self.files | self.options | ({"corpus": corpus} if self.reads_corpus else {})


def _gold(name: str, config: dict[str, Any], sources: Sources) -> dict[str, list[str]]:
    """Return the path and member pattern of each split."""
    own = {s: path for s in ("train", "dev", "test") if (path := config["taggers"][name][s])}
    splits = {s: [sources.file(path, ["taggers", name, s]), "*"] for s, path in own.items()}
    if "train" in own:
        return splits
    data, public = {
        "pos": ("ewt", {s: (f"/en_ewt-ud-{s}.conllu", "*") for s in ("train", "dev", "test")}),
        "ccg": ("pmb", {s: (f"/{s}.conll", "*") for s in ("train", "dev", "test")}),
        "chunk": ("conll2000", {s: ("", f"*{s}.txt") for s in ("train", "test")}),
        "sem": ("sem", {"train": ("", "*.g"), "silver": ("", "*.new.s")}),
    }[name]
    root = config["downloads"][data].rstrip("/")
    return splits | {
        split: [sources.file(root + file, ["downloads", data]), pattern]
        for split, (file, pattern) in public.items()
        if split not in splits
    }


@dataclass
class ConceptSets:
    """The sets by name, and the recipes of the taggers that they need, by folder name."""

    config: dict[str, Any]
    corpus: dict[str, Any]
    sources: Sources
    by_name: dict[str, ConceptSet] = field(default_factory=dict)
    taggers: dict[str, dict[str, Any]] = field(default_factory=dict)

    def add_all(self, chosen_by_user: bool) -> None:
        english = self.corpus["language"] == "en"
        entries = [
            {"name": e.lower()} if isinstance(e, str) else e for e in self.config["concepts"]
        ]
        for index, entry in enumerate(entries):
            name = entry["name"]
            if name.casefold() in map(str.casefold, (*self.by_name, *UNIONS)):
                raise SettingError(["concepts", index], f"the name {name} is taken. Use another.")
            if chosen_by_user or english or name in ANY_LANGUAGE:
                self.by_name[name] = self._resolve(entry, ["concepts", index])
        for name in COARSE:
            fine, listed = self.fine(name), self.by_name.get(name)
            if listed and listed.maker == "coarse" and not fine:
                raise SettingError(["concepts"], f"{name} needs the set {name[:3]}. Add it.")
            if fine and english and not listed:
                self.by_name[name] = self._coarse(name, listed=False)

    @staticmethod
    def _coarse(name: str, listed: bool = True) -> ConceptSet:
        return ConceptSet("coarse", {"mapping": f"{LIBRARY}/concepts/lists/{name}.tsv"}, {}, listed)

    def _resolve(self, entry: dict[str, Any], key: Key) -> ConceptSet:
        name, language = entry["name"], self.corpus["language"]
        if own := [option for option in OWN if option in entry]:
            return self._own(entry, own, key)
        if name not in BUILT_IN:
            raise SettingError(key, f"{name} is no built-in concept set. {suggest(name, BUILT_IN)}")
        if name == "liwc":
            raise SettingError(key, "LIWC is not free. Write {name: liwc, dictionary: FILE}.")
        has_gold = name in TRAINED and self.config["taggers"][name]["train"]
        if language != "en" and name not in ANY_LANGUAGE and not has_gold:
            mend = INSTEAD.get(name, "Use a word list or a tagger in its place")
            raise SettingError(
                key, f"{name} is English only, but the corpus is {language}. {mend}."
            )
        if name in TRAINED:
            return ConceptSet("tagger", {"tagger": self._trained(name)})
        if name in COARSE:
            return self._coarse(name)
        if name == "wordnet":
            path = self.sources.file(self.config["downloads"][name], ["downloads", name])
            return ConceptSet("wordnet.wordnet", {"database": path})
        return ConceptSet(f"{'lexical' if name in LEXICAL else name}.{name}")

    def _own(self, entry: dict[str, Any], own: list[str], key: Key) -> ConceptSet:
        option, name, form = own[0], entry["name"], self.corpus["format"]
        (maker, suits), value = OWN[option], entry[option]
        if len(own) > 1:
            raise SettingError(key, f"{own[0]} and {own[1]} do not go together. Make two sets.")
        if suits and name not in suits:
            raise SettingError(
                key, f"{option} is for {' and '.join(suits)}. Use one of those names."
            )
        if "match_case" in entry and option != "words":
            raise SettingError(key, "match_case goes with words only. Remove it.")
        if option == "labels" and form not in ("tokenized", "json", "conllu"):
            raise SettingError(key, "labels need a tokenised corpus. Set corpus.format: tokenized.")
        if option == "column":
            if form != "conllu":
                raise SettingError(key, "column needs a CoNLL-U corpus. Set corpus.format: conllu.")
            return ConceptSet(maker, options={option: value})
        if option == "tagger":
            return ConceptSet(maker, {option: self.sources.model(value, [*key, option])})
        options = {"language": self.corpus["language"]} if option == "dictionary" else {}
        options |= {"match_case": True} if entry.get("match_case") else {}
        files = {option: self.sources.file(value, [*key, option])}
        return ConceptSet(maker.format(name=name), files, options)

    def _trained(self, name: str) -> str:
        settings, splits = self.config["taggers"], _gold(name, self.config, self.sources)
        base = self.sources.model(settings["base_model"], ["taggers", "base_model"])
        own = settings[name]
        recipe = {
            "columns": {k: own[k] for k in ("column", "word_column", "label_column")},
            "training": {k: own[k] for k in ("epochs", "silver_words") if k in own}
            | {"learning_rate": settings["learning_rate"]},
        }
        data = {s: [self.sources.version(path), pattern] for s, (path, pattern) in splits.items()}
        version = code("taggers/gold.py", "taggers/training.py")
        folder = f"{name}-{digest(recipe, data, base.rpartition('/')[2], version)}"
        self.taggers[folder] = recipe | {"splits": splits, "base": base, "set": name}
        return f"{self.sources.shared}/taggers/{folder}"

    def fine(self, coarse: str) -> str | None:
        """Return the set that a coarse one is made from."""
        names = ("pos", "pos_textblob") if coarse == "pos_coarse" else ("sem",)
        return next((name for name in names if name in self.by_name), None)

    @property
    def pos(self) -> str | None:
        return self.fine("pos_coarse")

    @property
    def listed(self) -> list[str]:
        return [name for name, own in self.by_name.items() if own.listed]

    @property
    def unions(self) -> dict[str, list[str]]:
        """Return the sets that the overall figures count: the paper's, or else the user's."""
        fine = [name for name in self.by_name if name not in COARSE]
        papers = [n for n in fine if n in BUILT_IN and STAND_INS.get(n) not in self.by_name] or fine
        coarse = [name for name in COARSE if name in self.by_name]
        return {"overall": papers or coarse} | (
            {"overall_coarse": papers + coarse} if coarse else {}
        )
