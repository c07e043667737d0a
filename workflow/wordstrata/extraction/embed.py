"""Word vectors in memory, for notebooks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from wordstrata.corpus.sentence import Sentence
from wordstrata.errors import InputError
from wordstrata.extraction.batches import every_place, plan_windows
from wordstrata.extraction.encoder import Encoder
from wordstrata.extraction.hub import fetch_model


@dataclass(frozen=True)
class Embedding:
    vectors: np.ndarray  # (layers, words, hidden) float32
    words: pd.DataFrame  # sentence, position, word; one row per vector
    layers: list[int]
    skipped: pd.DataFrame  # the words that the model cannot embed, in the same form


def embed_sentences(sentences: Sequence[Sentence], encoder: Encoder) -> Embedding:
    """Embed every word of some sentences with a model that is already loaded."""
    places = every_place(sentences)
    plan = plan_windows(encoder.segmenter, sentences, places)
    row_of = np.cumsum(plan.embedded) - 1
    shape = (len(encoder.layers), plan.embedded.sum(), encoder.checkpoint.hidden)
    vectors = np.empty(shape, np.float32)
    for occurrences, batch in encoder.encode_all(encoder.batches(plan.windows)):
        vectors[:, row_of[occurrences]] = batch[0]
    table = pd.DataFrame(places, columns=["sentence", "position"])
    table["word"] = pd.array([word for sentence in sentences for word in sentence.words], "str")
    words, skipped = (
        table[rows].reset_index(drop=True) for rows in (plan.embedded, ~plan.embedded)
    )
    return Embedding(vectors, words, encoder.layers, skipped)


def embed(
    sentences: Iterable[Sequence[str]],
    model: str | Path,
    layers: Iterable[int] | None = None,
    pooling: str = "last",
    *,
    revision: str | None = None,
    trust_remote_code: bool = False,
    **options: Any,
) -> Embedding:
    """What does a model make of each word in its context?

    `sentences` are lists of words, and `model` is a Hub id or a folder. Layer 0 is the embedding
    output. The `options` are `dtype`, `random_weights`, `device` and `batch_tokens`, as in a study.
    """
    given = list(sentences)
    if any(isinstance(s, str) or not all(isinstance(w, str) for w in s) for s in given):
        raise InputError("Give each sentence as a list of words, such as ['Otters', 'swim'].")
    chosen = None if layers is None else list(layers)
    if chosen == []:
        raise InputError("layers is empty. Name some, or pass None for all.")
    encoder = Encoder(fetch_model(model, revision, trust_remote_code), chosen, pooling, **options)
    return embed_sentences([Sentence.of_words(words) for words in given], encoder)
