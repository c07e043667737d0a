import itertools
import json

import pytest

import tiny
from wordstrata import InputError
from wordstrata.corpus.formats import Corpus
from wordstrata.extraction.hub import fetch_model
from wordstrata.taggers.gold import read_gold, read_splits
from wordstrata.taggers.tagging import tag
from wordstrata.taggers.training import train_tagger


def test_the_three_gold_formats_agree(tmp_path, write):
    tiny.write_corpus(tmp_path, 20)
    blocks = ("\n".join(f"{t} - {w}" for w, t in own) for own in tiny.tagged_sentences(20))
    columns = read_gold(write("a.txt", "\n\n".join(blocks)), word_column=3, label_column=1)
    assert (
        columns
        == read_gold(str(tmp_path / "text.word"))
        == read_gold(str(tmp_path / "text.conllu"))
    )
    with pytest.raises(InputError, match="line 1: 3 columns"):
        read_gold(str(tmp_path / "a.txt"), label_column=5)


def test_gold_is_spelled_as_running_text(write):
    ((words, tags),) = read_gold(
        write("a.txt", "# a comment\n``\tQ\nNew~York\tN\n#\t#\n-LRB-\tB\n")
    )
    assert (words, tags) == (('"', "New", "York", "#", "("), ("Q", "N", "N", "#", "B"))


def test_a_trained_tagger_is_an_ordinary_folder(tiny_bert, tmp_path, sample_of):
    from transformers import pipeline

    tiny.write_corpus(tmp_path, 300)
    splits = read_splits({"train": [str(tmp_path / "text.word"), "*"]})
    assert 15 < len(splits["test"]) < 45 and not {*splits["test"]} & {*splits["train"]}
    train_tagger(splits, fetch_model(tiny_bert), tmp_path / "pos", 10, 5e-3)
    assert json.loads((tmp_path / "pos/scores.json").read_text())["test_accuracy"] > 95
    text = "Oslo may set the green river today ."
    found = [own for (own,) in tag(sample_of(text), fetch_model(tmp_path / "pos")).listed()]
    assert found == ["NNP", "MD", "VB", "DT", "JJ", "NN", "RB", "."]
    assert found == [
        own["entity"] for own in pipeline("token-classification", str(tmp_path / "pos"))(text)
    ]


def test_a_hub_tagger_is_a_concept_set(sample_of):
    labels = tag(sample_of("Angela Merkel flew to Oslo ."), fetch_model("dslim/bert-base-NER"))
    assert labels.listed() == [["B-PER"], ["I-PER"], [], [], ["B-LOC"], []]


@pytest.mark.parametrize(("integers", "changed"), [("int8", 0.01), ("int16", 0.001)])
def test_integers_give_nearly_the_same_tags(sample_of, integers, changed):
    sentences = itertools.islice(Corpus("builtin:sotu", "prose"), 25)
    sample = sample_of(*(" ".join(sentence.words) for sentence in sentences))
    tagger = fetch_model("dslim/bert-base-NER")
    exact, rounded = (tag(sample, tagger, dtype=dtype).listed() for dtype in ("float32", integers))
    assert sum(map(bool, exact)) > 20
    assert sum(a != b for a, b in zip(exact, rounded)) < changed * len(exact)


def test_a_model_with_no_tagging_head_is_refused(tiny_bert, sample_of):
    with pytest.raises(InputError, match="such as classifier"):
        tag(sample_of("otter"), fetch_model(tiny_bert))
