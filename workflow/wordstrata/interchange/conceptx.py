"""Read ConceptX's lists of occurrences: `clusters-K.txt` and `processed-vocab.npy`."""

from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from wordstrata.clustering.cut import NO_CLUSTER
from wordstrata.corpus.formats import Corpus
from wordstrata.corpus.sample import Sample
from wordstrata.errors import InputError
from wordstrata.files.text import read_lines

FIELDS = ["word", "n", "sentence", "position", "cluster"]
PLACE = ["sentence", "position"]


def load_array(path: str | Path, kinds: str, dimensions: int, what: str) -> np.ndarray:
    """Map an `.npy` file, which must hold `what`. Pickled ones could run code, and are refused."""
    try:
        array = np.load(path, mmap_mode="r")
    except (OSError, ValueError, EOFError):
        array = None
    if (
        not isinstance(array, np.ndarray)
        or array.dtype.kind not in kinds
        or array.ndim != dimensions
    ):
        raise InputError(f"{path} is not a plain array of {what}. Save it so with numpy.save.")
    return array


def read_listing(path: str | Path) -> pd.DataFrame:
    """Return the fields of each line, indexed by its number. Words may hold the separator."""
    is_vocab = Path(path).suffix == ".npy"
    fields = FIELDS[:4] if is_vocab else FIELDS
    lines = enumerate(load_array(path, "U", 1, "strings"), 1) if is_vocab else read_lines(path)
    rows = {}
    for number, line in lines:
        if not line.strip():
            continue
        word, *numbers = (part.strip() for part in line.rsplit("|||", len(fields) - 1))
        if len(numbers) != len(fields) - 1 or not all(
            n.isdecimal() and len(n) < 12 for n in numbers
        ):
            raise InputError(
                f"{path}, line {number}: {line[:60]!r} is not {'|||'.join(fields)}. Mend it."
            )
        rows[number] = (word, *map(int, numbers))
    table = pd.DataFrame(rows.values(), list(rows), fields)
    if len(table) < 2:
        raise InputError(f"{path} lists fewer than two occurrences. Check the path.")
    if len(twice := table.index[table.duplicated(PLACE)]):
        raise InputError(f"{path}, line {twice[0]}: this occurrence is listed twice. Remove one.")
    return table


def listed_sample(corpus: Corpus, listings: list[str]) -> Sample:
    """Return the sample of all the occurrences that some listings name."""
    sentences, places = list(corpus), set()
    for path in listings:
        for number, word, _, sentence, position, *_ in read_listing(path).itertuples():
            found = sentences[sentence].words[position:][:1] if sentence < len(sentences) else []
            if list(found) != [word]:
                raise InputError(
                    f"{path}, line {number}: word {position} of sentence {sentence} should be "
                    f"{word!r}, but {corpus.path} has {found[0] if found else 'none'!r}. Point "
                    "corpus.path at the sentences from which the file was made."
                )
            places.add((sentence, position))
    ordered = np.array(sorted(places))
    origins, ordered[:, 0] = np.unique(ordered[:, 0], return_inverse=True)
    counts = Counter(word for sentence in sentences for word in sentence.words)
    return Sample.of([sentences[origin] for origin in origins], origins, ordered, counts)


def rows_in(sample: Sample, listing: pd.DataFrame) -> np.ndarray:
    """Return the row of the sample that each line of a listing means."""
    own = [sample.origins[sample.occurrences["sentence"]], sample.occurrences["position"]]
    return pd.MultiIndex.from_arrays(own).get_indexer(pd.MultiIndex.from_frame(listing[PLACE]))


def import_clusters(sample: Sample, path: str, k: str) -> np.ndarray:
    """Return each occurrence's cluster. Numbers are kept, unless there are gaps to close."""
    listing = read_listing(path)
    known, own = np.unique(listing["cluster"], return_inverse=True)
    if k not in ("auto", str(len(known))):
        raise InputError(
            f"{path} holds {len(known)} clusters, not {k}. Set clusters: [{len(known)}]."
        )
    clusters = np.full(len(sample.occurrences), NO_CLUSTER, np.int32)
    clusters[rows_in(sample, listing)] = own
    return clusters
