"""Place the words of a new sentence into a finished study's concepts."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from wordstrata.corpus.formats import Corpus
from wordstrata.corpus.sentence import Sentence
from wordstrata.errors import InputError, suggest
from wordstrata.extraction.embed import embed_sentences
from wordstrata.extraction.encoder import Encoder
from wordstrata.extraction.hub import Checkpoint
from wordstrata.tables.concepts import concepts


def _sentence(given: str | Sequence[str], corpus: Corpus) -> Sentence:
    """Split and space a sentence as the study did its corpus."""
    if not isinstance(given, str):
        return Sentence.of_words(given)
    sentence = corpus.split(given)
    return Sentence.of_words(sentence.words) if corpus.space_words else sentence


def place(
    sentence: str | Sequence[str],
    study: str | Path,
    model: str | None = None,
    layer: int | None = None,
    k: int | None = None,
) -> pd.DataFrame:
    """Which concept would each word join? Return the one with the nearest centroid.

    `study` is a folder such as `results/sotu`. The defaults are its first model, that model's
    last layer, and the main K. The columns are `position, word, cluster, distance`, then the
    concept's `aligned, labels, words`.
    """
    if not Path(study, "provenance.json").exists():
        raise InputError(f"{study} is not a finished study. Give a folder such as results/sotu.")
    record = json.loads(Path(study, "provenance.json").read_text("utf-8"))
    runnable = {name: own for name, own in record["models"].items() if own["checkpoint"]}
    name = model.replace("/", "--") if model else next(iter(runnable), "")
    if name not in runnable:
        raise InputError(f"{study} did not run a model {name!r}. {suggest(name, runnable)}")
    options = runnable[name]
    checkpoint = Checkpoint(**record["checkpoints"][options.pop("checkpoint")]["checkpoint"])
    layers, wanted = checkpoint.check_layers(options["layers"]), str(k or record["ks"][0])
    layer = layers[-1] if layer is None else layer
    folder = Path(study, f"layers/main/{name}/layer-{layer}/k-{wanted}")
    if (
        layer not in layers
        or wanted not in record["ks"]
        or not (folder / "labels.parquet").exists()
    ):
        raise InputError(
            f"{study} has no concepts for layer {layer} and K = {wanted}. Its layers are {layers} "
            f"and its K {', '.join(record['ks'])}; if those are right, finish the run."
        )

    encoder = Encoder(checkpoint, **options | {"layers": [layer]})
    embedding = embed_sentences([_sentence(sentence, Corpus(**record["corpus"]))], encoder)
    with np.load(folder / "centroids.npz") as stored:
        centroids, scale = stored["centroids"], stored["scale"]
    rows = [np.linalg.norm((centroids - vector) / scale, axis=1) for vector in embedding.vectors[0]]
    distances = np.reshape(rows, (len(rows), len(centroids)))
    table = embedding.words.assign(cluster=distances.argmin(axis=1), distance=distances.min(axis=1))
    parts = (pd.read_parquet(folder / f"{part}.parquet") for part in ("concepts", "labels"))
    known = concepts(next(parts), next(parts), record["shown"])[
        ["cluster", "aligned", "labels", "words"]
    ]
    return table.drop(columns="sentence").merge(known, how="left")
