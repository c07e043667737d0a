"""What the demo corpus, concept sets and models are called."""

import re
from collections import Counter
from collections.abc import Iterable

SOTU = "builtin:sotu"
SET_TITLES = {
    "ngram": "N-gram",
    "suffix": "Suffix",
    "prefix": "Prefix",
    "casing": "Casing",
    "position": "Position",
    "pos": "POS",
    "pos_textblob": "POS (TextBlob)",
    "pos_coarse": "Coarse POS",
    "sem": "SEM",
    "sem_coarse": "Coarse SEM",
    "chunk": "Chunk",
    "ccg": "CCG",
    "wordnet": "WordNet",
    "liwc": "LIWC",
    "empath": "Empath",
}


def model_titles(names: Iterable[str]) -> dict[str, str]:
    """Drop the owner or folder from each name, unless that would make two alike."""
    short = {name: re.sub(r"^.*--(?!random$)", "", name).replace("--", ", ") for name in names}
    taken = Counter(short.values())
    return {name: title if taken[title] == 1 else name for name, title in short.items()}
