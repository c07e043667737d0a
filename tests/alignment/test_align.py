import json
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordstrata import InputError, align
from wordstrata.alignment.assess import assess
from wordstrata.alignment.matching import match
from wordstrata.alignment.rules import Clustering
from wordstrata.concepts.annotations import label_file
from wordstrata.concepts.labels import Labels
from wordstrata.corpus.formats import Corpus
from wordstrata.interchange.conceptx import import_clusters, listed_sample


def assessed(clusters, words, sets, theta=0.9, rule="at_least"):
    clustering = Clustering.of(np.array(clusters), pd.Series(words))
    sets = {name: own if isinstance(own, Labels) else Labels.of(own) for name, own in sets.items()}
    return assess(clustering, sets, np.ones(len(words)), theta, rule, {"overall": [*sets]}, "pos")


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(
    st.lists(
        st.tuples(st.integers(3, 6), st.sets(st.sampled_from("abc"))), min_size=1, max_size=40
    ),
    st.sampled_from(["0.1", "0.5", "0.7", "0.9", "1"]),
)
def test_equals_counting_by_hand(rows, theta):
    table = align(*zip(*rows), float(theta))
    assert table["cluster"].tolist() == sorted({cluster for cluster, _ in rows})
    for cluster, label, share, aligned in table.to_numpy():
        own = [labels for c, labels in rows if c == cluster]
        counts = Counter(label for labels in own for label in labels)
        best = Fraction(max(counts.values(), default=0), len(own))
        assert (share, aligned) == (pytest.approx(float(best)), best >= Fraction(theta))
        assert counts[label] == best * len(own)


def test_thresholds_are_exact_and_the_unlabelled_count():
    assert align([0] * 10, ["x"] * 9 + [None])["aligned"][0]
    assert align([0] * 100, ["x"] * 55 + [np.nan] * 45, 0.55)["aligned"][0]  # 0.55 * 100 > 55
    assert not align([0] * 10, ["x"] * 8 + [None] * 2)["aligned"][0]
    assert align(["a", "a"], np.array([7, 7]))["label"].tolist() == [7]
    with pytest.raises(InputError, match="labels for 1"):
        align([0, 0], ["x"])


def test_the_authors_results(shared):
    folder = shared / "reference/conceptx-alignment"
    corpus, listing = Corpus(str(folder / "java.in"), "tokenized"), str(folder / "clusters-500.txt")
    sample = listed_sample(corpus, [listing])
    sets = {"java": label_file(sample, corpus, folder / "java.label")}
    cut = import_clusters(sample, listing, "500"), sample.occurrences["word"], sets
    for theta, expected in json.loads((folder / "expected.json").read_text()).items():
        found = assessed(*cut, float(theta), "conceptx").labels
        assert found["label"][found["aligned"]].rename(str).to_dict() == expected
    assert assessed(*cut).labels["aligned"].sum() == 491


def test_the_published_variants():
    def aligns(words, name, labels, *rule):
        return assessed([0] * len(labels), list(words), {name: labels}, *rule).labels["aligned"][0]

    assert not aligns("a" * 10, "pos", [["x"]] * 9 + [[]], 0.9, "conceptx")
    assert aligns("a" * 10, "wordnet", [["x"]] * 6 + [[]] * 4, 0.9, "conceptx")
    assert not aligns("a" * 10, "wordnet", [["x"]] * 5 + [[]] * 5, 0.9, "conceptx")
    assert aligns("abcdef" * 2, "pos", [["x"]] * 6 + [["y"]] * 6, 0.95, "hawasly")
    assert not aligns("abcde" * 2, "pos", [["x"]] * 10, 0.95, "hawasly")


def test_the_longest_ngram_is_reported():
    labels = [["in", "ing"]] * 9 + [["in", "long"]]
    assert assessed([0] * 10, ["w"] * 10, {"ngram": labels}).labels["label"][0] == "ing"


def test_controls():
    """Ten one-word clusters align whatever their labels are, and two of 50 words only truly."""
    words = np.repeat(np.arange(110), 3)
    clusters = np.where(words < 100, words // 50, words - 98)
    labels = [[f"t{word // 50}"] for word in words]
    row = assessed(
        [*clusters, -1], [*map(str, words), "lost"], {"pos": [*labels, ["x"]]}
    ).summary.iloc[0]
    assert row[["aligned", "clusters", "chance", "aligned_small"]].tolist() == [12, 12, 10, 10]
    assert row[["labels", "labels_aligned"]].tolist() == [3, 3]


def test_composition():
    labels = [[tag] for tag in "aaaaaaaaab" + "aaaaabbbbc" + "abcdefghij"]
    concepts = assessed(np.repeat([0, 1, 2], 10), ["w"] * 30, {"pos": labels}).concepts
    assert concepts["pos_tags"].tolist() == [1, 2, 0]
    assert concepts["pos_mix"][1] == "a 50%, b 40%, c 10%"


def test_matching_finds_planted_fates():
    before = np.array([0] * 4 + [1] * 4 + [2, 2, 3, 3] + [4, 4, 5, 5] + [-1])
    after = np.array([0] * 4 + [1, 1, 2, 2] + [3] * 4 + [4, 5, 4, 5] + [0])
    table = match(before, after)
    assert table.groupby("source")["fate"].first().tolist() == [
        *("persists", "splits", "merges", "merges", "dissolves", "dissolves")
    ]
    assert table["target"][table["fate"] == "new"].tolist() == [4, 5]


@settings(max_examples=80, derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1, max_size=30))
def test_every_concept_has_one_fate_and_splits_mirror_merges(pairs):
    before, after = np.array(pairs).T
    there, back = match(before, after), match(after, before)
    assert there.groupby("source")["fate"].nunique().to_dict() == dict.fromkeys(before, 1)
    assert (there["fate"] == "splits").sum() == (back["fate"] == "merges").sum()
