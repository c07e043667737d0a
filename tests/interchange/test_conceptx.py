import numpy as np
import pytest

from wordstrata import InputError
from wordstrata.corpus.formats import Corpus
from wordstrata.interchange.conceptx import import_clusters, listed_sample
from wordstrata.interchange.vectors import import_vectors

LISTING = "a|||b|||1|||1|||0|||7\r\n\r\n||||||1|||0|||1|||3\r\n"


@pytest.fixture
def corpus(write):
    return Corpus(write("a.in", "x |||\na|||b y\n"), "tokenized")


def test_words_may_hold_the_separator(corpus, write):
    path = write("clusters.txt", LISTING)
    sample = listed_sample(corpus, [path])
    assert sample.occurrences["word"].tolist() == ["|||", "a|||b"]
    assert import_clusters(sample, path, "auto").tolist() == [0, 1]
    with pytest.raises(InputError, match="holds 2 clusters, not 500"):
        import_clusters(sample, path, "500")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("x|||1|||0", "line 4: .* is not word"),
        ("z|||1|||0|||0|||0", "line 4: word 0 of sentence 0 should be 'z'"),
        ("x|||1|||9|||0|||0", "has 'none'"),
        ("||||||2|||0|||1|||0", "line 4: this occurrence is listed twice"),
    ],
)
def test_a_bad_listing(corpus, write, line, message):
    with pytest.raises(InputError, match=message):
        listed_sample(corpus, [write("clusters.txt", LISTING + line)])


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ([[0.0], [np.nan]], "holds NaN"),
        ([[0.0]], "has 1 vectors"),
        ([[None], [None]], "not a plain array"),
    ],
)
def test_bad_vectors(corpus, tmp_path, points, message):
    files = {"0": str(tmp_path / "points.npy"), "vocab-0": str(tmp_path / "vocab.npy")}
    np.save(files["0"], points)
    np.save(files["vocab-0"], ["x|||1|||0|||0", "y|||1|||1|||1"])
    with pytest.raises(InputError, match=message):
        import_vectors(
            listed_sample(corpus, [files["vocab-0"]]), "vectors", files, tmp_path / "out"
        )
