"""The hard cases, on real WordPiece, byte-level BPE and Unigram tokenizers and their models."""

import json
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers

from wordstrata.corpus.sentence import Sentence
from wordstrata.extraction.embed import embed_sentences
from wordstrata.extraction.encoder import Encoder
from wordstrata.extraction.hub import fetch_model

LINES = Path(__file__).with_name("tricky-words.jsonl").read_text().splitlines()
CASES = {case["kind"]: case["words"] for case in map(json.loads, LINES)}
MODELS = [
    "google-bert/bert-base-cased",
    "FacebookAI/roberta-base",
    "distilbert/distilgpt2",
    "albert/albert-base-v1",
    "google-t5/t5-small",
]


@pytest.fixture(scope="module", params=MODELS)
def encoder(request):
    return Encoder(fetch_model(request.param), layers=[0, 1])


@pytest.fixture(scope="module")
def tokenizer(encoder):
    return transformers.AutoTokenizer.from_pretrained(encoder.checkpoint.folder)


def run(encoder, *sentences):
    return embed_sentences([Sentence.of_words(words) for words in sentences], encoder)


@pytest.mark.parametrize("kind", [kind for kind in CASES if kind != "literal_special"])
def test_each_word_owns_the_pieces_that_it_has_alone(encoder, tokenizer, kind):
    """The oracle needs no offsets: it tokenises each word by itself, after its space."""
    words = CASES[kind]
    sentence = Sentence.of_words(words)
    (pieces,) = encoder.segmenter.segment([sentence])
    assert pieces.ids.tolist() == tokenizer(sentence.text, add_special_tokens=False).input_ids
    embedded = []
    for position, word in enumerate(words):
        spaced = " " * any(map(str.strip, words[:position])) + word
        alone = tokenizer.tokenize(spaced) if word.strip() else []
        own = tokenizer.convert_ids_to_tokens(
            pieces.ids[pieces.start[position] : pieces.stop[position]].tolist()
        )
        assert [p for p in own if p != "▁"] == [
            p if p in tokenizer.vocab else tokenizer.unk_token for p in alone if p != "▁"
        ]
        assert bool(own) == any(piece != "▁" for piece in alone)
        embedded += [position] * bool(own)
    out = run(encoder, words)
    assert out.words["position"].tolist() == embedded
    assert out.words["word"].tolist() == [words[position] for position in embedded]
    assert len(out.skipped) == len(words) - len(embedded)
    assert np.isfinite(out.vectors).all() and np.linalg.norm(out.vectors, axis=2).all()


def test_control_tokens_stay_text(encoder, tokenizer):
    words = [*CASES["literal_special"], *tokenizer.all_special_tokens[:8], "<pad>"]
    (pieces,) = encoder.segmenter.segment([Sentence.of_words(words)])
    byte_level = "Ġthe" in tokenizer.vocab  # there the unknown token is a control token too
    control = set(tokenizer.all_special_ids) - {None if byte_level else tokenizer.unk_token_id}
    assert not control & set(pieces.ids.tolist())
    assert (pieces.stop > pieces.start).all()


def test_a_sentence_over_the_limit_goes_through_in_windows(encoder):
    words = ["Nine", "unflappable", "herons", "stood", "there", "."] * 130 + ["Finis"]
    out = run(encoder, words)
    assert out.words["word"].tolist() == words
    assert np.linalg.norm(out.vectors, axis=2).all()


def test_vectors_do_not_depend_on_the_batch(encoder):
    together = run(encoder, *CASES.values()).vectors
    apart = np.concatenate([run(encoder, words).vectors for words in CASES.values()], axis=1)
    assert (np.linalg.norm(together - apart, axis=2) <= 1e-4 * np.linalg.norm(apart, axis=2)).all()


def test_equals_a_plain_forward_pass(encoder, tokenizer):
    words = CASES["prefix_space"]
    model = transformers.AutoModel.from_pretrained(encoder.checkpoint.folder, dtype=torch.float32)
    model = model.encoder if model.config.is_encoder_decoder else model
    start = [tokenizer.bos_token_id] * (model.config.model_type == "gpt2")
    encoding = tokenizer(" ".join(words))
    with torch.no_grad():
        states = model(
            torch.tensor([start + encoding.input_ids]), output_hidden_states=True
        ).hidden_states
    lasts = [len(start) + encoding.word_to_tokens(w).end - 1 for w in range(len(words))]
    expected = torch.cat(states[:2])[:, lasts].numpy()
    np.testing.assert_allclose(
        run(encoder, words).vectors, expected, atol=1e-4 * abs(expected).max()
    )


def test_a_piece_that_spans_two_words_serves_both(encoder):
    sentence = Sentence('He said "no."', ["He", "said", '"', "no", ".", '"'])
    assert len(embed_sentences([sentence], encoder).words) == 6
