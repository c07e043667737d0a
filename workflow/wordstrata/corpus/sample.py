"""A sample: the table of occurrences, and the sentences that hold them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from wordstrata.corpus.sentence import Sentence


@dataclass(frozen=True)
class Sample:
    """Every per-occurrence array of a study follows the rows of `occurrences`."""

    occurrences: pd.DataFrame  # sentence, position, word, and the word's count in the corpus
    sentences: list[Sentence]
    origins: np.ndarray  # (sentences,) each sentence's place in the corpus, from 0

    @classmethod
    def of(
        cls,
        sentences: list[Sentence],
        origins: Iterable[int],
        places: Iterable[Iterable[int]],
        counts: Mapping[str, int],
    ) -> "Sample":
        """Build a sample from the (sentence, position) of each occurrence."""
        table = pd.DataFrame(places, columns=["sentence", "position"], dtype="int32")
        words = [sentences[s].words[p] for s, p in table.to_numpy().tolist()]
        table["word"], table["count"] = words, [counts[word] for word in words]
        return cls(table, sentences, np.fromiter(origins, np.int64))

    @property
    def places(self) -> np.ndarray:
        """The (occurrences, 2) array of each one's sentence and position."""
        return self.occurrences[["sentence", "position"]].to_numpy()

    def pick(self, per_word: list) -> list:
        """Select the occurrences' entries from one list of per-word entries for each sentence."""
        places = self.places.tolist()
        return [per_word[sentence][position] for sentence, position in places]

    def save(self, folder: str | Path) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        self.occurrences.to_parquet(Path(folder, "occurrences.parquet"))
        columns = {
            "origin": self.origins,
            "text": [sentence.text for sentence in self.sentences],
            "words": [list(sentence.words) for sentence in self.sentences],
            "spans": [np.array(s.located(), np.int32).ravel() for s in self.sentences],
        }
        pd.DataFrame(columns).to_parquet(Path(folder, "sentences.parquet"))
        size = {
            "occurrences": len(self.occurrences),
            "types": self.occurrences["word"].nunique(),
            "sentences": len(self.sentences),
            "words": sum(len(sentence.words) for sentence in self.sentences),
        }
        Path(folder, "size.json").write_text(json.dumps(size))

    @classmethod
    def load(cls, folder: str | Path) -> "Sample":
        table = pd.read_parquet(Path(folder, "sentences.parquet"))
        sentences = [
            Sentence(text, words.tolist(), spans.reshape(-1, 2))
            for text, words, spans in zip(table["text"], table["words"], table["spans"])
        ]
        return cls(load_occurrences(folder), sentences, table["origin"].to_numpy())


def load_occurrences(folder: str | Path) -> pd.DataFrame:
    """Read a sample's occurrences, without its sentences."""
    return pd.read_parquet(Path(folder, "occurrences.parquet"))
