"""Every figure draws from awkward or bare results, and shows words as they are spelled."""

from pkgutil import resolve_name

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from wordstrata.alignment.assess import assess
from wordstrata.alignment.matching import match_all
from wordstrata.alignment.rules import Clustering
from wordstrata.concepts.labels import Labels
from wordstrata.figures.style import save
from wordstrata.study.targets import TARGETS

WORDS = ["$x$", "$\\bad{$", "_", "%", "</script>", "=1+1"]
NAMING = ("aligned_concepts", "score_matrix", "layer_projection", "word_groups")
FIGURES = {target.name: target for target in TARGETS if target.kind == "figures"}


def results(labelled):
    """Two models of one layer, with one cluster, which aligns or has no label at all."""
    clusters = np.zeros(len(WORDS), int)
    sets = {"_own": Labels.of([["$x$"] * labelled] * len(WORDS))}
    found = assess(
        Clustering.of(clusters, pd.Series(WORDS)), sets, clusters, 0.9, "at_least", {}, None
    )
    cuts = pd.DataFrame({"sample": "main", "model": ["a--m", "b--m"], "layer": 3, "k": 1})
    words = pd.DataFrame(
        {"word": WORDS, "x": np.linspace(0, 1, 6), "y": 0.5, "via": 0.5, "count": 6}
    )
    words = words.assign(self_similarity=1.0, self_similarity_baseline=0.1, area="mid")
    tables = {
        "concepts": found.concepts,
        "labels": found.labels,
        "summaries": found.summary,
        "scores": words,
        "projections": words[["word", "x", "y", "via"]],
        "sweeps": pd.DataFrame([{"theta": 0.9, "percent": 0, "distortion": 1, "silhouette": 0}]),
        "neighbours": pd.DataFrame([{"concept_set": "_own", "percent": np.nan, "chance": np.nan}]),
    }
    return {name: cuts.merge(table, "cross") for name, table in tables.items()} | {
        "matches": match_all(
            {("a--m", 3): clusters, ("b--m", 3): clusters}, {}, [["a--m", "b--m"]]
        ),
        "shown": ["_own"],
        "theta": 0.9,
        "groups": [{"name": "$odd$", "words": WORDS}, {"name": "absent", "words": ["x"]}],
    }


@pytest.mark.parametrize(
    ("name", "labelled"),
    [(name, True) for name in FIGURES] + [(name, False) for name in FIGURES if "align" in name],
)
def test_a_figure_draws(name, labelled, tmp_path):
    data, target = results(labelled), FIGURES[name]
    figure = resolve_name(f"wordstrata.figures.{target.maker}")(*map(data.get, target.needs))
    save(figure, [str(tmp_path / "figure.pdf")])
    texts = [text for text in figure.findobj(Text) if text.get_text()]
    assert texts and not any(text.get_parse_math() for text in texts)
    if labelled and name in NAMING:
        assert set(WORDS) <= {text.get_text() for text in texts}
