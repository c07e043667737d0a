"""LIWC categories, from the user's own `.dic` or `.dicx` dictionary."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from wordstrata.concepts.labels import Labels
from wordstrata.corpus.sample import Sample
from wordstrata.corpus.words import plain_spelling, splitter
from wordstrata.errors import InputError
from wordstrata.files.sheets import read_rows
from wordstrata.files.text import read_lines

# A plain id, or one that depends on the next word, <of>131/125, or the last, (02 134)125/464.
CODE = re.compile(r"(?:<([^>]+)>|\(([\d ]+)\))?(\d+)(?:/(\d+))?")
ENTRY = re.compile(rf"(.+?)((?:[\s,;]+{CODE.pattern})+)")


class Code(NamedTuple):
    category: str
    otherwise: str | None = None
    next_word: str | None = None
    after: frozenset[str] = frozenset()


def _read_dic(path: str | Path) -> Iterator[tuple[str, list[Code]]]:
    names: dict[int, str] = {}
    section = 0
    for number, raw in read_lines(path):
        line = raw.strip().rstrip(",;\t ")
        header, entry = re.fullmatch(r"(\d+)[\s,;]+(.+)", line), ENTRY.fullmatch(line)
        if line == "%":
            section += 1
        elif section == 1 and header:
            names[int(header[1])] = header[2].split("\t")[0].split(" (")[0]
        elif section >= 2 and entry:
            try:
                codes = [
                    Code(
                        names[int(category)],
                        names[int(otherwise)] if otherwise else None,
                        next_word.lower() or None,
                        frozenset(names[int(before)] for before in after.split()),
                    )
                    for next_word, after, category, otherwise in CODE.findall(entry[2])
                ]
            except KeyError as error:
                raise InputError(
                    f"{path}, line {number}: category {error} is not listed between the % lines. "
                    "Add it there."
                ) from None
            yield entry[1].strip('"'), codes
        elif section and line and not line.startswith(("#", "//")):
            form = "a category's id and name" if section == 1 else "a term and its category ids"
            raise InputError(f"{path}, line {number}: {line[:60]!r} is not {form}. Mend the line.")


def _read_dicx(path: str | Path) -> Iterator[tuple[str, list[Code]]]:
    header: list[str] = []
    for number, cells in read_rows(path):
        if cells[0].lower() == "dicterm":
            header = cells
        elif header:
            marks = [cell.lower().replace(",", ".") for cell in cells[1:]]
            if any(cells[len(header) :]) or not all(re.fullmatch(r"x|-?[\d.]*", m) for m in marks):
                raise InputError(
                    f"{path}, line {number}: each category's cell must be X, a weight or empty, "
                    f"but the row is {cells[:8]}. Mend it."
                )
            yield cells[0], [Code(c) for c, mark in zip(header[1:], marks) if mark.strip("-0.")]


class Dictionary:
    """A word takes its own entry, or else that of its longest stem, and those of its phrases."""

    def __init__(self, path: str | Path, language: str = "en") -> None:
        self._terms: dict[str, list[Code]] = defaultdict(list)
        self._phrases: dict[str, list[tuple[list[str], int, list[Code]]]] = defaultdict(list)
        reader = _read_dicx if Path(path).suffix.lower() in (".dicx", ".csv") else _read_dic
        for term, codes in reader(path):
            runs = plain_spelling(term.lower()).split()
            # We split "don't" in two, so it is a phrase here. "(to) like" labels only "like".
            parts = [p for r in runs for p in ([r] if {*r} & {*"*()"} else splitter(language)(r))]
            if len(runs) == 1:
                self._terms[runs[0]] += codes
            for place, part in enumerate(parts if len(parts) > 1 else []):
                if not part.startswith("("):
                    self._phrases[part].append(([p.strip("()") for p in parts], place, codes))
        if not self._terms and not self._phrases:
            raise InputError(
                f"{path} holds no LIWC terms. A .dic has its categories between two % lines and "
                "then its terms; a .dicx starts with the header DicTerm."
            )

    @staticmethod
    def _forms(word: str) -> list[str]:
        return [word, *(f"{word[:end]}*" for end in range(min(len(word), 64), 0, -1))]

    def _codes(self, word: str) -> list[Code]:
        return next((self._terms[form] for form in self._forms(word) if form in self._terms), [])

    def categories(self, words: Sequence[str], position: int) -> set[str]:
        """Return the categories of one of a sentence's words, which are in lower case."""
        codes = list(self._codes(words[position]))
        for form in self._forms(words[position]):
            for parts, place, more in self._phrases.get(form, ()):
                around = words[position - place :][: len(parts)] if place <= position else []
                if len(around) == len(parts) and all(
                    part in self._forms(word) for part, word in zip(parts, around)
                ):
                    codes += more
        found = set()
        for code in codes:
            holds = not code.next_word or [code.next_word] == list(words[position + 1 :][:1])
            if code.after:
                before = self._codes(words[position - 1]) if position else []
                holds = any(own.category in code.after and not own.otherwise for own in before)
            found.add(code.category if holds else code.otherwise)
        return {category for category in found if category}


def liwc(sample: Sample, dictionary: str | Path, language: str = "en") -> Labels:
    lookup = Dictionary(dictionary, language)
    lowered = [[plain_spelling(word.lower()) for word in s.words] for s in sample.sentences]
    places = sample.places.tolist()
    return Labels.of(lookup.categories(lowered[sentence], place) for sentence, place in places)
