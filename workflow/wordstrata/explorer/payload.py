"""The page's data, in blocks that it unpacks only when it needs them. See `assets/data.js`."""

import gzip
import hashlib
import json
from typing import Any

import numpy as np
import pandas as pd

from wordstrata.contextualization.areas import SCORES, areas, profile_order
from wordstrata.corpus.sample import Sample
from wordstrata.study.names import SET_TITLES, model_titles

UNIT = 1000  # scores and coordinates travel as whole thousandths


def _thousandths(values: Any) -> list:
    return np.rint(UNIT * np.nan_to_num(np.asarray(values, float))).astype(int).tolist()


def _coarsening(fine: np.ndarray, coarse: np.ndarray) -> list[int] | None:
    """Return the coarse cluster of each fine one, if both are cuts of one tree."""
    merged = np.full(fine.max() + 2, -1)  # the last entry serves the unclustered, who are -1
    merged[fine] = coarse
    return (
        merged[:-1].tolist() if merged[-1] == -1 and np.array_equal(merged[fine], coarse) else None
    )


class Payload:
    """Occurrences are stored in the order of their words, which makes clusters compress well."""

    def __init__(
        self, study: str, theta: float, shown: list[str], samples: dict[str, Sample]
    ) -> None:
        self._about = {
            "study": study,
            "theta": theta,
            "sets": [[n, SET_TITLES.get(n, n)] for n in shown],
        }
        self._shown = shown
        self._blocks: dict[str, bytes] = {}
        self._cuts: dict[tuple[str, int], dict[int, np.ndarray]] = {}
        self._scored: dict[str, str] = {}
        self._order = {name: self._add_sample(name, sample) for name, sample in samples.items()}

    def _add(self, name: str, content: Any) -> None:
        text = (
            content
            if isinstance(content, bytes)
            else json.dumps(content, separators=(",", ":"), ensure_ascii=False).encode()
        )
        self._blocks[name] = gzip.compress(text, 6, mtime=0)

    def _index(self, model: str) -> int:
        return list(dict.fromkeys(name for name, _ in self._cuts)).index(model)

    def _add_sample(self, name: str, sample: Sample) -> np.ndarray:
        codes, vocabulary = pd.factorize(sample.occurrences["word"], sort=True)
        order = np.argsort(codes, kind="stable")
        spans = np.array(sample.pick([sentence.located() for sentence in sample.sentences]))[order]
        self._add(
            f"{name}/words", {"words": vocabulary.tolist(), "sizes": np.bincount(codes).tolist()}
        )
        contexts = {
            "texts": [sentence.text for sentence in sample.sentences],
            "sentence": sample.occurrences["sentence"].to_numpy()[order].tolist(),
            "start": spans[:, 0].tolist(),
            "length": (spans[:, 1] - spans[:, 0]).tolist(),
        }
        self._add(f"{name}/contexts", contexts)
        return order

    def add_cut(self, model: str, layer: int, clusters: np.ndarray, labels: pd.DataFrame) -> None:
        """Add a cut of the main sample, with each cluster's best label in each set."""
        k, ordered = int(clusters.max()) + 1, clusters[self._order["main"]]
        self._cuts.setdefault((model, layer), {})[k] = ordered
        sets, by_set = [], labels.groupby("concept_set")
        for own in map(by_set.get_group, self._shown):
            codes, names = pd.factorize(own["label"])
            sets.append(
                {
                    "names": names.tolist(),
                    "label": codes.tolist(),
                    "percent": np.floor(100 * own["share"] + 1e-9).astype(int).tolist(),
                    "aligned": own["aligned"].astype(int).tolist(),
                }
            )
        self._add(f"{self._index(model)}/{layer}/{k}/labels", sets)

    def add_words(
        self, model: str, sample: str, scores: pd.DataFrame, points: pd.DataFrame
    ) -> None:
        """Add a model's scores and projections. Both tables hold one layer after another."""
        self._scored[model], layers = sample, scores["layer"].unique()

        def grid(table: pd.DataFrame, column: str) -> np.ndarray:
            return table[column].to_numpy().reshape(len(layers), -1)

        words, single = pd.Index(grid(scores, "word")[0]), grid(points, "occurrence")[0]
        word_of = words.get_indexer(grid(points, "word")[0])
        content = {
            "layers": layers.tolist(),
            "words": words.tolist(),
            "counts": grid(scores, "count")[0].tolist(),
            "word": word_of.tolist(),
            "occurrence": np.where(
                single < 0, -1, np.argsort(self._order[sample])[single]
            ).tolist(),
            **{axis: _thousandths(grid(points, axis)) for axis in ("x", "y", "via")},
            "scores": [
                {
                    "name": name,
                    "title": title,
                    "values": _thousandths(values := grid(scores, name)),
                    "baseline": _thousandths(grid(scores, f"{name}_baseline").mean(axis=1)),
                    "extreme": np.isin(list(map(areas, values)), ["min", "max"])
                    .astype(int)
                    .tolist(),
                    "range": _thousandths(np.ptp(values, axis=0)),
                    "order": profile_order(values[:, word_of]).tolist(),
                }
                for name, title in SCORES.items()
                if name in scores
            ],
        }
        self._add(f"{self._index(model)}/scores", content)

    def blocks(self) -> dict[str, bytes]:
        """Return every block, gzipped, by name."""
        titles = model_titles(model for model, _ in self._cuts)
        models: dict[str, dict[str, Any]] = {
            name: {"name": name, "title": title, "layers": [], "scored": self._scored.get(name)}
            for name, title in titles.items()
        }
        for (model, layer), cuts in self._cuts.items():
            finest, described = max(cuts), []
            for k, clusters in cuts.items():
                name = f"{self._index(model)}/{layer}/{k}/clusters"
                merged = _coarsening(cuts[finest], clusters) if k < finest else None
                # Low bytes and then high ones compress better than whole numbers do.
                planes = clusters.astype("<u2").view(np.uint8).reshape(-1, 2).T.tobytes()
                self._add(name, merged or planes)
                mark = hashlib.sha256(planes).hexdigest()[:12]
                described.append({"k": k, "finer": finest if merged else None, "mark": mark})
            models[model]["layers"].append({"layer": layer, "cuts": described})
        self._add("about", self._about | {"models": list(models.values())})
        return self._blocks
