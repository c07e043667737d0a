"""The one form that every concept set takes: a sparse occurrence-by-label matrix."""

import json
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array


@dataclass(frozen=True)
class Labels:
    """The matrix is `patterns[pattern_of]`: occurrences with the same labels share a row."""

    pattern_of: np.ndarray  # (occurrences,)
    patterns: csr_array  # (patterns, labels), ones
    names: list[str]  # sorted

    @classmethod
    def of(cls, per_occurrence: Iterable[Collection[str]]) -> "Labels":
        """Build the matrix from each occurrence's labels."""
        rows: dict[frozenset[str], int] = {}
        pattern_of = [rows.setdefault(frozenset(labels), len(rows)) for labels in per_occurrence]
        names = sorted(frozenset().union(*rows))
        column = {name: index for index, name in enumerate(names)}
        columns = [column[name] for row in rows for name in sorted(row)]
        return cls._assemble(pattern_of, columns, np.cumsum([0, *map(len, rows)]), names)

    @classmethod
    def of_types(cls, words: Iterable[str], lookup: Callable[[str], Iterable[str]]) -> "Labels":
        """Build the matrix of a set whose labels depend on the word alone."""
        occurrences = list(words)
        known = {word: frozenset(lookup(word)) for word in set(occurrences)}
        return cls.of(map(known.__getitem__, occurrences))

    @classmethod
    def _assemble(
        cls, pattern_of: Iterable, columns: Iterable, edges: np.ndarray, names: list
    ) -> "Labels":
        entries = (np.ones(edges[-1], np.int32), np.asarray(columns, np.int32), edges)
        patterns = csr_array(entries, shape=(len(edges) - 1, len(names)))
        return cls(np.asarray(pattern_of, np.int32), patterns, names)

    def take(self, occurrences: np.ndarray) -> "Labels":
        """Return the labels of some occurrences."""
        return Labels(self.pattern_of[occurrences], self.patterns, self.names)

    def count(self, groups: np.ndarray, size: int) -> csr_array:
        """Return the (groups, labels) counts, given each occurrence's group."""
        entries = (np.ones(len(groups), np.int32), (groups, self.pattern_of))
        return csr_array(entries, shape=(size, self.patterns.shape[0])) @ self.patterns

    def labelled(self) -> np.ndarray:
        """Return whether each occurrence has a label."""
        return (np.diff(self.patterns.indptr) > 0)[self.pattern_of]

    def listed(self) -> list[list[str]]:
        """Return each occurrence's labels."""
        rows = np.split(self.patterns.indices, self.patterns.indptr[1:-1])
        named = [[self.names[column] for column in row] for row in rows]
        return [named[pattern] for pattern in self.pattern_of]

    def save(self, path: str | Path) -> None:
        names = np.frombuffer(json.dumps(self.names).encode(), np.uint8)
        columns, edges = self.patterns.indices, self.patterns.indptr
        np.savez(path, pattern_of=self.pattern_of, columns=columns, edges=edges, names=names)

    @classmethod
    def load(cls, path: str | Path) -> "Labels":
        with np.load(path) as arrays:
            names = json.loads(arrays["names"].tobytes())
            return cls._assemble(arrays["pattern_of"], arrays["columns"], arrays["edges"], names)


def load_sets(paths: Iterable[str | Path]) -> dict[str, Labels]:
    """Load concept sets under the names of their files."""
    return {Path(path).stem: Labels.load(path) for path in paths}


def of_tags(tags: list[list[str]], tagset: Iterable[str]) -> Labels:
    """Build the matrix of tags in context. Where the tag set marks spans, `O` is no label."""
    spans = any(tag.startswith(("B-", "I-")) for tag in tagset)
    return Labels.of([tag for tag in own if not (spans and tag == "O")] for own in tags)
