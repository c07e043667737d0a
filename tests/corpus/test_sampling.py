import hashlib
import random
from collections import Counter

import pytest

from wordstrata import InputError
from wordstrata.corpus import sampling
from wordstrata.corpus.formats import Corpus
from wordstrata.corpus.sample import Sample
from wordstrata.corpus.sampling import draw_sample


def zipf_lines(seed):
    rng = random.Random(seed)
    return [
        " ".join(f"w{int(rng.paretovariate(0.5))}" for _ in range(rng.randint(1, 7)))
        for _ in range(600)
    ]


def listed(sample):
    return [(sample.sentences[s].text, p, w) for s, p, w, _ in sample.occurrences.to_numpy()]


@pytest.mark.parametrize("seed", range(4))
def test_equals_the_definition(write, monkeypatch, seed):
    monkeypatch.setattr(sampling, "BLOCK", 100)
    lines, key = zipf_lines(seed), str(seed).encode()
    order = sorted(
        set(lines), key=lambda s: hashlib.blake2b(s.encode(), digest_size=8, key=key).digest()
    )
    counts, taken, expected = Counter(" ".join(order).split()), Counter(), []
    for line in order:
        for position, word in enumerate(line.split()):
            taken[word] += 1
            if (3 <= counts[word] <= 40 or word == "w1") and taken[word] <= 5:
                expected.append((line, position, word))
    corpus = Corpus(write("a.txt", "\n".join(lines)))
    sample = draw_sample(corpus, 3, 40, 5, seed=seed, always=["w1", "absent"])
    assert listed(sample) == expected
    assert [lines[origin] for origin in sample.origins] == [s.text for s in sample.sentences]
    assert sample.occurrences["count"].tolist() == [counts[word] for *_, word in expected]


def test_seed_matters_and_file_order_does_not(write):
    lines = zipf_lines(0)
    forward, backward = (Corpus(write(f"{s}.txt", "\n".join(lines[::s]))) for s in (1, -1))
    assert listed(draw_sample(forward)) == listed(draw_sample(backward))
    assert listed(draw_sample(forward)) != listed(draw_sample(forward, seed=1))
    assert len(draw_sample(forward, 1, per_word=999, sentences=20).sentences) == 20


def test_words_survive_storage(write, tmp_path):
    text = 'NA null nan None 007 ||| a|||b , " \\'
    draw_sample(Corpus(write("a.txt", text), "tokenized"), 1).save(tmp_path / "s")
    assert Sample.load(tmp_path / "s").occurrences["word"].tolist() == text.split()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n \n", "holds no sentences"),
        ("a b a\na b a", "highest count is 2. Lower sampling.min_count"),
    ],
)
def test_nothing_to_sample(write, text, message):
    with pytest.raises(InputError, match=message):
        draw_sample(Corpus(write("a.txt", text)))


def test_too_many_occurrences(write, monkeypatch):
    monkeypatch.setattr(sampling, "MAX_OCCURRENCES", 3)
    with pytest.raises(InputError, match="4 occurrences, above the limit of 3"):
        draw_sample(Corpus(write("a.txt", "a b c d")), 1)
