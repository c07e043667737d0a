from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest
from sklearn.manifold import trustworthiness

from wordstrata import self_similarity
from wordstrata.concepts.labels import Labels
from wordstrata.contextualization.areas import areas
from wordstrata.contextualization.neighbours import neighbour_classes
from wordstrata.contextualization.projection import project, project_model
from wordstrata.contextualization.scores import score_model
from wordstrata.contextualization.words import StoredWords
from wordstrata.tables.scores import functionality_continuum, score_frequency


def cosine(a, b):
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def stored(folder, words, **arrays):
    for name, array in arrays.items():
        np.save(folder / f"{name.replace('_', '-')}.npy", array)
    occurrences = pd.DataFrame({"word": words, "count": 9})
    return StoredWords(occurrences, occurrences.groupby("word").indices, folder)


@pytest.mark.parametrize("seed", range(3))
def test_every_score_equals_brute_force(tmp_path, seed):
    rng = np.random.default_rng(seed)
    words = rng.permutation(["NA"] * 2 + ["a"] * 5 + ["b"] * 12)
    low, vectors, means = rng.normal(1, 1, (3, len(words), 8))
    alone, firsts = rng.normal(size=(3, 8)), [list(words).index(word) for word in ("NA", "a", "b")]
    arrays = {"layer_0": low, "layer_3": vectors, "alone": firsts}
    arrays |= {
        f"{kind}_{n}": a for kind, a in (("sentence", means), ("alone", alone)) for n in (0, 3)
    }
    table = score_model(stored(tmp_path, words, **arrays)).query("layer == 3").set_index("word")
    standard = (vectors - vectors.mean(axis=0)) / vectors.std(axis=0)
    different = [(i, j) for i, j in permutations(range(len(words)), 2) if words[i] != words[j]]
    for name, (left, right) in {
        "self_similarity": (vectors, vectors),
        "self_similarity_standardized": (standard, standard),
        "intra_sentence_similarity": (vectors, means),
        "reference_similarity": (vectors, low),
        "no_context_similarity": (vectors, alone[np.unique(words, return_inverse=True)[1]]),
    }.items():
        baseline = np.mean([cosine(left[i], right[j]) for i, j in different])
        for word, row in table.iterrows():
            own = np.flatnonzero(words == word)
            pairs = combinations(own, 2) if left is right else zip(own, own)
            score = np.mean([cosine(left[i], right[j]) for i, j in pairs])
            found = row[[name, f"{name}_baseline", f"{name}_adjusted"]].tolist()
            assert found == pytest.approx([score, baseline, score - baseline])
    for word, row in table.iterrows():
        values = np.linalg.svd(vectors[words == word], compute_uv=False) ** 2
        assert row["max_explainable_variance"] == pytest.approx(values[0] / values.sum())
    assert self_similarity(vectors, words).to_dict() == pytest.approx(
        table["self_similarity"].to_dict()
    )


def test_a_word_seen_once_has_no_self_similarity():
    assert self_similarity(np.eye(3), ["a", "b", "b"]).isna().tolist() == [True, False]


def test_areas():
    scores = np.array([0, 3, *[5] * 30, 7, 10.0])  # the deviation is 1.3
    assert areas(scores)[[0, 1, 2, -2, -1]].tolist() == ["min", "min-mid", "mid", "max-mid", "max"]
    assert set(areas(1 + 1e-9 * scores)) == {"mid"}


def test_neighbours_share_planted_classes(tmp_path):
    word = np.repeat(np.arange(24), 2)
    vectors = np.eye(8)[word // 12] + np.random.default_rng(0).normal(0, 0.05, (48, 8))
    sets = {"pos": Labels.of([[f"{w // 12}"] for w in word])}
    row = neighbour_classes(stored(tmp_path, word.astype(str), layer_0=vectors), sets).iloc[0]
    assert row[["words", "percent", "chance"]].tolist() == [24, 100, pytest.approx(100 * 11 / 23)]


def test_continuum_and_frequency():
    rows = [
        ("m", layer, w, s, a, n)
        for layer in (0, 1, 2)
        for w, s, a, n in [
            ("the", 0.1, "min", 90),
            ("of", 0.2, "min-mid", 50),
            ("must", 0.5, "mid", 9),
        ]
    ]
    scores = pd.DataFrame(
        rows, columns=["model", "layer", "word", "self_similarity", "area", "count"]
    )
    groups = [
        {"name": w, "words": w.split(), "expected": "high"}
        for w in ("the of", "of must", "must", "absent")
    ]
    table = functionality_continuum(scores, groups).astype(object).fillna("")
    assert table["observed"].tolist() == ["high", "low/high", "low", ""]
    assert table["as_expected"].tolist() == ["yes", "no", "no", ""]
    assert score_frequency(scores)["self_similarity"].tolist() == pytest.approx([-1] * 3)


def test_projections_are_faithful_aligned_and_repeatable():
    rng = np.random.default_rng(0)
    points = 4 * rng.normal(size=(6, 20))[np.arange(120) % 6] + rng.normal(size=(120, 20))
    layers = [points @ np.linalg.qr(rng.normal(size=(20, 20)))[0] for _ in range(3)]
    planes = project(layers)
    assert np.array_equal(planes, project(layers))
    assert min(trustworthiness(points, plane, metric="cosine") for plane in planes) > 0.9
    assert np.linalg.norm(np.diff(planes, axis=0), axis=2).mean() < 0.2


@pytest.mark.parametrize(("count", "depth"), [(1, 2), (3, 1), (6, 2), (9, 1)])
@pytest.mark.parametrize("points", ["median", "occurrences"])
def test_a_handful_of_words_can_be_projected(tmp_path, count, depth, points):
    word = np.repeat(np.arange(count), 2)
    vectors = np.random.default_rng(0).normal(size=(count, 8))[word]  # occurrences coincide
    words = stored(tmp_path, word.astype(str), **{f"layer_{n}": vectors for n in range(depth)})
    table = project_model(words, points, 100, [], 0)
    assert len(table) == depth * count * (2 if points == "occurrences" else 1)
    assert table[["x", "y", "via"]].stack().between(0, 1).all()
