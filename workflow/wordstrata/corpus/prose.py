"""Find the sentences of running text."""

from collections.abc import Iterable, Iterator

import regex

from wordstrata.corpus.words import splitter

STOP = regex.compile(r"[.!?…।؟]+")
CLOSER = regex.compile(r"[\p{Pe}\p{Pf}\p{Pi}\"']")
CONTINUES = regex.compile(r"\p{P}*\p{Ll}|[\p{Pe}\p{Pf}.,;:!?]")


def _ends_sentence(words: Iterable[str]) -> bool:
    inside = [word for word in words if not CLOSER.fullmatch(word)]
    return bool(inside and STOP.fullmatch(inside[-1]))


def split_prose(lines: Iterable[str], language: str) -> Iterator[str]:
    """End a sentence at a blank line, or at a stop that no lower-case word follows."""
    split = splitter(language)
    runs: list[str] = []
    for line in lines:
        if runs and not line.strip():
            yield " ".join(runs)
            runs = []
        for run in line.split():
            if runs and not CONTINUES.match(run) and _ends_sentence(split(runs[-1])):
                yield " ".join(runs)
                runs = []
            runs.append(run)
    if runs:
        yield " ".join(runs)
