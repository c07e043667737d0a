import shutil
from itertools import chain

import numpy as np
import pytest
import safetensors.torch
import torch
import transformers
from hypothesis import given, settings
from hypothesis import strategies as st

import tiny
from wordstrata import InputError, embed
from wordstrata.arithmetic.products import is_exact
from wordstrata.corpus.sentence import Sentence
from wordstrata.extraction import store
from wordstrata.extraction.batches import _windows, every_place, plan_windows
from wordstrata.extraction.coverage import load_layer
from wordstrata.extraction.embed import embed_sentences
from wordstrata.extraction.encoder import Encoder
from wordstrata.extraction.hub import fetch_model
from wordstrata.extraction.pieces import Pieces

SENTENCES = [["Anna", "may", "rebuild", "the", "darkness"], ["restless", "otter"], ["river"]]
SMALL = {
    "hidden_size": 16,
    "num_hidden_layers": 3,
    "num_attention_heads": 2,
    "intermediate_size": 16,
}
FAMILIES = {
    "bert": ("[CLS] $A [SEP]", SMALL),
    "modernbert": (
        "[CLS] $A [SEP]",
        SMALL | dict.fromkeys(["bos_token_id", "eos_token_id", "cls_token_id", "sep_token_id"], 2),
    ),
    "llama": ("[CLS] $A", SMALL),
    "gpt2": ("$A", SMALL),
    "albert": ("[CLS] $A [SEP]", SMALL),
    "xlnet": ("$A [SEP] [CLS]:2", {"d_model": 16, "n_layer": 3, "n_head": 2, "d_inner": 16}),
    "bart": ("[CLS] $A [SEP]", {"d_model": 16, "encoder_layers": 3, "decoder_layers": 1}),
}


READINGS = [("last", None), ("first", [1]), ("mean", [3, 0])]


def save_family(folder, family):
    template, shape = FAMILIES[family]
    tokenizer = tiny.tokenizer(template)
    tokenizer.model_input_names = ["input_ids", *["token_type_ids"] * (family == "xlnet")]
    tokenizer.init_kwargs["model_input_names"] = tokenizer.model_input_names
    config = transformers.AutoConfig.for_model(
        family, vocab_size=len(tokenizer), pad_token_id=0, **shape
    )
    model = transformers.AutoModel.from_config(config).eval()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return model, tokenizer


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(("pooling", "layers"), READINGS)
def test_equals_an_unbatched_forward_pass(tmp_path, family, pooling, layers):
    model, tokenizer = save_family(tmp_path, family)
    expected = []
    for words in SENTENCES:
        inputs = tokenizer(" ".join(words), return_tensors="pt")
        with torch.no_grad():
            stack = model.encoder if family == "bart" else model
            states = torch.cat(stack(**inputs, output_hidden_states=True).hidden_states)
        for start, end in map(inputs.word_to_tokens, range(len(words))):
            own = {"last": slice(end - 1, end), "first": slice(start, start + 1)}
            expected.append(
                states[layers or slice(None), own.get(pooling, slice(start, end))].mean(1)
            )
    out = embed(SENTENCES, tmp_path, layers, pooling)
    assert out.vectors.dtype == np.float32
    assert out.words.columns.tolist() == ["sentence", "position", "word"]
    np.testing.assert_allclose(out.vectors, torch.stack(expected, 1), atol=1e-5)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(("pooling", "layers"), READINGS)
def test_shortcuts_and_workers_change_no_vector(tmp_path, family, pooling, layers, three_threads):
    save_family(tmp_path, family)
    sentences = [Sentence.of_words([word for word, _ in own]) for own in tiny.tagged_sentences(40)]
    encoder = Encoder(fetch_model(tmp_path), layers, pooling, batch_tokens=100)
    expected = embed_sentences(sentences, encoder).vectors
    chosen = np.flatnonzero(np.random.default_rng(0).random(expected.shape[1]) < 0.15)
    plan = plan_windows(encoder.segmenter, sentences, every_place(sentences)[chosen])
    batches, found = encoder.batches(plan.windows), np.full_like(expected[:, chosen], np.nan)
    for occurrences, vectors in encoder.encode_all(batches):
        found[:, occurrences] = vectors[0]
    np.testing.assert_allclose(found, expected[:, chosen], atol=1e-5)
    assert torch.get_num_threads() == 3
    run, planned = (sum(len(w.ids) for w in own) for own in (chain(*batches), plan.windows))
    assert (run < planned) == (family in ("llama", "gpt2"))
    skipping = sum(bool(module._forward_pre_hooks) for module in encoder.model.modules())
    assert skipping >= 3 or family in ("albert", "xlnet")  # shared blocks, and transposed ones


@pytest.mark.skipif(not is_exact("avx2"), reason="needs AVX2")
@pytest.mark.parametrize("family", FAMILIES)
def test_int16_moves_vectors_a_little(tmp_path, family):
    save_family(tmp_path, family)
    exact, rounded = (embed(SENTENCES, tmp_path, dtype=d).vectors for d in ("float32", "int16"))
    moved = np.linalg.norm(rounded - exact, axis=2) / np.linalg.norm(exact, axis=2)
    assert 0 < moved.max() < 1e-3


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(st.lists(st.integers(0, 12), min_size=1, max_size=40), st.integers(1, 15))
def test_windows_serve_each_word_once_and_whole(lengths, room):
    stop = np.cumsum(lengths)
    start = stop - lengths
    served = []
    for window in _windows(Pieces(np.arange(stop[-1]), start, stop), np.arange(len(stop)), room):
        assert len(window.ids) <= room
        for a, b, word in zip(*window[1:]):
            assert window.ids[a:b].tolist() == list(range(start[word], stop[word]))
            served.append(word)
    assert served == [word for word, length in enumerate(lengths) if 0 < length <= room]


def test_random_weights_are_seeded_and_untrained(tmp_path):
    folder = tiny.save_bert(tmp_path, seed=5)
    first, again = (embed(SENTENCES, folder, random_weights=True).vectors for _ in range(2))
    assert np.array_equal(first, again)
    assert not np.allclose(first, embed(SENTENCES, folder).vectors, atol=0.1)


def test_extraction_resumes_where_it_stopped(tiny_bert, sample_of, tmp_path, monkeypatch):
    texts = [" ".join(word for word, _ in own) for own in tiny.tagged_sentences(30)]
    sample, encoder = (
        sample_of(*texts, "\u200b otter"),
        Encoder(fetch_model(tiny_bert), batch_tokens=64),
    )
    encode, calls = encoder.encode, []

    def failing_once(*arguments, **options):
        calls.append(arguments)
        if len(calls) == 6:
            raise KeyboardInterrupt
        return encode(*arguments, **options)

    monkeypatch.setattr(store, "SAVE_EVERY", 0)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 1)  # so that no batch runs ahead
    monkeypatch.setattr(encoder, "encode", failing_once)
    with pytest.raises(KeyboardInterrupt):
        store.extract(sample, encoder, tmp_path / "resumed", "key", True)
    assert not (tmp_path / "resumed").exists()
    coverage = store.extract(sample, encoder, tmp_path / "resumed", "key", True)
    both = len(calls)
    store.extract(sample, encoder, tmp_path / "whole", "key", True)
    assert both == len(calls) - both + 1
    for file in (tmp_path / "whole").glob("*.npy"):
        assert file.read_bytes() == (tmp_path / "resumed" / file.name).read_bytes()

    out = embed([sentence.words for sentence in sample.sentences], tiny_bert)
    assert (~coverage.embedded).sum() == 1
    np.testing.assert_allclose(load_layer(tmp_path / "whole", 2), out.vectors[2], atol=1e-5)
    mean = out.vectors[2, out.words["sentence"] == 0].mean(axis=0)
    np.testing.assert_allclose(load_layer(tmp_path / "whole", 2, "sentence")[1], mean, atol=1e-5)
    alone = embed([[out.words["word"][0]]], tiny_bert).vectors[2, 0]
    np.testing.assert_allclose(load_layer(tmp_path / "whole", 2, "alone")[0], alone, atol=1e-5)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (
            lambda weights: weights["encoder.layer.1.output.dense.bias"].fill_(np.nan),
            "NaN .* layer 2",
        ),
        (
            lambda weights: weights.pop("encoder.layer.0.output.dense.weight"),
            "lacks 1 of the weights",
        ),
    ],
)
def test_damaged_weights_are_refused(tiny_bert, tmp_path, damage, message):
    file = shutil.copytree(tiny_bert, tmp_path / "copy") / "model.safetensors"
    weights = safetensors.torch.load(file.read_bytes())
    damage(weights)
    safetensors.torch.save_file(weights, file, {"format": "pt"})
    with pytest.raises(InputError, match=message):
        embed(SENTENCES, file.parent)


def test_bad_requests_are_refused(tiny_bert, tmp_path):
    bare = shutil.copytree(tiny_bert, tmp_path / "bare", ignore=shutil.ignore_patterns("tok*"))
    for arguments, message in [
        ((SENTENCES, tiny_bert, [3]), r"no layer 3\. Choose layers from 0 .* to 2"),
        ((SENTENCES, tiny_bert, None, "max"), "Unknown pooling"),
        ((["a sentence"], tiny_bert), "list of words"),
        ((SENTENCES, tmp_path), "lacks config.json"),
        ((SENTENCES, bare), "has no tokenizer"),
        ((SENTENCES, "/no/such/model"), "Cannot find the model"),
    ]:
        with pytest.raises(InputError, match=message):
            embed(*arguments)


def test_a_gated_model_says_how_to_get_access(monkeypatch):
    import huggingface_hub
    from huggingface_hub.errors import GatedRepoError

    def refuse(*_, **__):
        raise GatedRepoError.__new__(GatedRepoError)

    monkeypatch.setattr(huggingface_hub, "snapshot_download", refuse)
    with pytest.raises(InputError, match=r"Accept its terms .*hf auth login"):
        fetch_model("someone/gated")
