"""The models of a study: those that it runs, and those whose results it imports."""

import re
from dataclasses import dataclass
from typing import Any

from wordstrata.errors import suggest
from wordstrata.study.config import SettingError, schema, with_defaults
from wordstrata.study.sources import Sources
from wordstrata.study.syntax import Key

KINDS = ("source", "vectors", "activations", "clusters")


@dataclass(frozen=True)
class Model:
    name: str
    kind: str  # which of KINDS it is given by
    source: str
    layers: list[int] | None  # None for all that the checkpoint has
    checkpoint: str | None  # the file that describes a model that we run
    options: dict[str, Any]  # for `Encoder`
    files: dict[str, str]  # of an imported one: "<layer>" or "<layer>-<k>", and "vocab-<layer>"


def _imported(
    entry: dict, kind: str, layers: Any, ks: list[str], sources: Sources, key: Key
) -> dict:
    pattern = entry[kind]
    if layers is None or (kind != "activations" and "{layer}" not in pattern and len(layers) > 1):
        raise SettingError(
            key,
            "say which layers these files hold, as in layers: [12]. For several, put {layer} in "
            "the path, unless it is an .hdf5 file.",
        )
    if kind == "vectors" and not entry["vocab"]:
        raise SettingError(key, "add vocab: the processed-vocab.npy that names the vectors.")
    if (
        kind == "clusters"
        and ("{k}" in pattern) != (ks != ["auto"])
        and (len(ks) > 1 or "{k}" in pattern)
    ):
        raise SettingError(key, "{k} in the path, and a list of K in clusters, go together.")

    def path(name: str, layer: int, k: str = "") -> str:
        location = entry[name].replace("{layer}", str(layer)).replace("{k}", k)
        return sources.file(location, [*key, name])

    if kind == "clusters":
        return {f"{layer}-{k}": path(kind, layer, k) for layer in layers for k in ks}
    vocabs = {f"vocab-{layer}": path("vocab", layer) for layer in layers if kind == "vectors"}
    return {str(layer): path(kind, layer) for layer in layers} | vocabs


def resolve_models(config: dict[str, Any], ks: list[str], sources: Sources) -> dict[str, Model]:
    models: dict[str, Model] = {}
    for index, given in enumerate(config["models"]):
        key: Key = ["models", index]
        entry = {"source": given} if isinstance(given, str) else given
        entry = with_defaults(entry, schema()["properties"]["models"]["items"])
        kinds = [kind for kind in KINDS if entry[kind]]
        if len(kinds) != 1:
            raise SettingError(key, f"give exactly one of {', '.join(KINDS)}.")
        kind, source = kinds[0], entry[kinds[0]]
        usual = re.sub(r"[^\w.+-]", "_", source.strip("./~").replace("/", "--"))[-150:] or "model"
        name = entry["name"] or usual + "--random" * entry["random_weights"]
        if name.casefold() in map(str.casefold, models):
            raise SettingError(key, f"two models are called {name}. Give one a name of its own.")
        chosen = entry["layers"] or config["layers"]
        layers = None if chosen == "all" else sorted(set(chosen))
        checkpoint, files = None, {}
        if kind == "source":
            checkpoint = sources.model(source, key, entry["revision"], entry["trust_remote_code"])
        else:
            files = _imported(entry, kind, layers, ks, sources, key)
        options = {option: entry[option] for option in ("dtype", "random_weights")}
        options |= {"layers": layers, "pooling": config["pooling"]}
        models[name] = Model(name, kind, source, layers, checkpoint, options, files)
    return models


def find_model(models: dict[str, Model], typed: str, key: Key) -> str:
    """Return the name of the model that a setting means, by its name or its source."""
    for name in (typed, *(model.name for model in models.values() if model.source == typed)):
        if name in models:
            return name
    raise SettingError(key, f"{typed} is not one of the study's models. {suggest(typed, models)}")
