"""Draw the seeded frequency sample, in two passes that never hold the corpus."""

import hashlib
import heapq
import itertools
from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np

from wordstrata.corpus.formats import Corpus
from wordstrata.corpus.sample import Sample
from wordstrata.corpus.sentence import Sentence
from wordstrata.errors import InputError
from wordstrata.study.limits import MAX_OCCURRENCES

BLOCK = 1_000_000  # words
RANK, TYPE, ORIGIN, POSITION = range(4)


def _distinct(corpus: Corpus, seed: int) -> Iterator[tuple[int, int, Sentence]]:
    """Yield each new sentence after its rank in the shuffle, a keyed hash, and its origin."""
    seen, key = set(), str(seed).encode()
    for origin, sentence in enumerate(corpus):
        mark = hashlib.blake2b(sentence.text.encode(), digest_size=8, key=key).digest()
        if (rank := int.from_bytes(mark) >> 1) not in seen:
            seen.add(rank)
            yield rank, origin, sentence


def _blocks(
    sentences: Iterator[tuple[int, int, Sentence]], types: dict[str, int]
) -> Iterator[np.ndarray]:
    """Yield the occurrences as (4, words) arrays of rank, type, origin and position."""
    while True:
        codes: list[int] = []
        heads = []
        for rank, origin, sentence in sentences:
            heads.append((rank, origin, len(codes), len(sentence.words)))
            codes.extend(map(types.__getitem__, sentence.words))
            if len(codes) > BLOCK:
                break
        if not heads:
            return
        *columns, lengths = np.array(heads).T
        ranks, origins, starts = (column.repeat(lengths) for column in columns)
        yield np.stack([ranks, codes, origins, np.arange(len(codes)) - starts])


def _earliest(occurrences: np.ndarray, per_word: int, cutoff: np.ndarray) -> np.ndarray:
    """Keep each type's first occurrences in the shuffle, and note the rank that fills it."""
    ordered = occurrences[:, np.lexsort(occurrences[[RANK, TYPE]])]
    place = np.arange(ordered.shape[1]) - np.searchsorted(ordered[TYPE], ordered[TYPE])
    filling = ordered[:, place == per_word - 1]
    cutoff[filling[TYPE]] = filling[RANK]
    return ordered[:, place < per_word]


def draw_sample(
    corpus: Corpus,
    min_count: int = 10,
    max_count: int | None = None,
    per_word: int = 10,
    sentences: int | None = None,
    seed: int = 0,
    always: Collection[str] = (),
    key: str = "sampling",
) -> Sample:
    """Take up to `per_word` random occurrences of each type whose count lies in the band.

    `sentences` first cuts the corpus to a random part. Words in `always` need only two
    occurrences. `key` is the part of the study file that errors point to.
    """
    distinct = _distinct(corpus, seed)
    if sentences:
        distinct = iter(heapq.nsmallest(sentences, distinct))
    types: dict[str, int] = defaultdict(itertools.count().__next__)
    counts, cutoff, kept = np.zeros(0, int), np.zeros(0, int), np.zeros((4, 0), int)
    for block in _blocks(distinct, types):
        new = (0, len(types) - len(counts))
        counts = np.pad(counts, new) + np.bincount(block[TYPE], minlength=len(types))
        cutoff = np.pad(cutoff, new, constant_values=np.iinfo(int).max)
        early = block[:, block[RANK] < cutoff[block[TYPE]]]
        kept = _earliest(np.hstack([kept, early]), per_word, cutoff)
    if not types:
        raise InputError(f"{corpus.path} holds no sentences. Point corpus.path at your text.")

    wanted = (counts >= min_count) & (counts <= (max_count or np.inf))
    forced = [types[word] for word in always if word in types]
    wanted[forced] |= counts[forced] >= 2
    kept = kept[:, wanted[kept[TYPE]]]
    if kept.shape[1] < 2:
        band = f"{min_count} to {max_count}" if max_count else f"at least {min_count}"
        raise InputError(
            f"The sample is empty: no word occurs {band} times in the distinct sentences of "
            f"{corpus.path}, where the highest count is {counts.max()}. "
            f"Lower {key}.min_count, or use more text."
        )
    if kept.shape[1] > MAX_OCCURRENCES:
        raise InputError(
            f"The sample has {kept.shape[1]:,} occurrences, above the limit of "
            f"{MAX_OCCURRENCES:,}. Raise {key}.min_count, or lower {key}.per_word."
        )
    kept = kept[:, np.lexsort(kept[[POSITION, RANK]])]
    _, first, rows = np.unique(kept[RANK], return_index=True, return_inverse=True)
    origins = kept[ORIGIN, first].tolist()
    places = np.stack([rows, kept[POSITION]], axis=1)
    return Sample.of(fetch_sentences(corpus, origins), origins, places, dict(zip(types, counts)))


def fetch_sentences(corpus: Corpus, origins: list[int]) -> list[Sentence]:
    """Return the sentences at some places in a corpus."""
    needed = set(origins)
    part = enumerate(itertools.islice(corpus, max(needed) + 1))
    found = {origin: sentence for origin, sentence in part if origin in needed}
    return [found[origin] for origin in origins]
