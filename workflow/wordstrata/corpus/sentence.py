"""A sentence: its text, and where each word lies in it."""

from collections.abc import Sequence
from typing import NamedTuple


class Sentence(NamedTuple):
    text: str
    words: Sequence[str]
    spans: Sequence[Sequence[int]] | None = None  # needed only if the words do not spell the text
    fields: Sequence[Sequence[str]] = ()  # each word's CoNLL-U line

    @classmethod
    def of_words(cls, words: Sequence[str]) -> "Sentence":
        """Join words by single spaces. A blank word adds none."""
        return cls(" ".join(word.strip() for word in words if word.strip()), words)

    def located(self) -> Sequence[Sequence[int]]:
        """Return each word's start and end in the text."""
        if self.spans is not None:
            return self.spans
        spans, end = [], 0
        for word in map(str.strip, self.words):
            start = self.text.index(word, end)
            end = start + len(word)
            spans.append((start, end))
        return spans
