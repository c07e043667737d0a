"""Extraction in float32 beside NeuroX, minicons and int16, and from corpus to vectors."""

import contextlib
import io
import tempfile
from pathlib import Path

import numpy as np
import torch
import torch.utils.flop_counter
from measure import CORES, best_float32_rate, timed
from minicons.cwe import CWE
from neurox.data.extraction import transformers_extractor as neurox
from transformers import AutoModel, AutoTokenizer

from wordstrata.corpus.formats import Corpus
from wordstrata.corpus.sample import Sample
from wordstrata.corpus.sampling import draw_sample
from wordstrata.corpus.sentence import Sentence
from wordstrata.extraction.embed import embed_sentences
from wordstrata.extraction.encoder import Encoder
from wordstrata.extraction.hub import fetch_model
from wordstrata.extraction.store import extract

SENTENCES = 150
PART = 400  # of the sample's sentences


def words_in(sentences):
    return sum(len(sentence.words) for sentence in sentences)


def by_neurox(folder, sentences):
    model, tokenizer = neurox.get_model_and_tokenizer(folder)
    counts = {}  # its default cache would carry over from another model

    def extract_from(part):
        with contextlib.redirect_stdout(io.StringIO()):
            for sentence in part:
                neurox.extract_sentence_representations(
                    sentence.text, model, tokenizer, tokenization_counts=counts
                )

    extract_from(sentences[:2])
    return timed(extract_from, sentences)[1]


def by_minicons(folder, sentences, batch):
    """Its quickest call, which pools no pieces. The usual one runs a sentence for each word."""
    peer, texts = CWE(folder), [sentence.text for sentence in sentences]
    with torch.no_grad():
        peer.encode_text(texts[:2], "all")
        parts = (texts[start : start + batch] for start in range(0, len(texts), batch))
        return sum(timed(peer.encode_text, part, "all")[1] for part in parts)


def per_word(case, encoder, folder):
    sentences = [Sentence.of_words(s.words) for s in case.sentences(SENTENCES)]
    embed_sentences(sentences[:2], encoder)
    seconds, words = timed(embed_sentences, sentences, encoder)[1], words_in(sentences)
    case.say(f"extraction: {words / seconds:.0f} words a second, on {words:,}")
    more = [Sentence.of_words(s.words) for s in case.sentences(5 * SENTENCES)]
    rate = words_in(more) / timed(embed_sentences, more, encoder)[1]
    case.say(f"  and {rate:.0f} on {words_in(more):,}, where batches are fuller")
    with torch.inference_mode(), torch.utils.flop_counter.FlopCounterMode(display=False) as count:
        probe = torch.arange(10, 42)[None]
        AutoModel.from_pretrained(folder)(probe)
    framing = len(encoder.segmenter.before) + len(encoder.segmenter.after)
    pieces = sum(len(own.ids) + framing for own in encoder.segmenter.segment(sentences))
    floor = count.get_total_flops() / probe.numel() * pieces / best_float32_rate(CORES)
    case.say(f"  {floor / seconds:.0%} of the machine's best rate, at which it takes {floor:.1f} s")
    peers = {f"minicons, batches of {n}": (by_minicons, n) for n in (1, 16)}
    for name, (peer, *arguments) in ({"NeuroX": (by_neurox,)} | peers).items():
        try:
            theirs = peer(folder, sentences, *arguments)
        except (AssertionError, IndexError) as error:
            case.say(f"  {name} fails on this input: {error!r}")
        else:
            case.say(
                f"  {name}: {words / theirs:.0f} a second, {theirs / seconds:.2f} times as long"
            )


def in_int16(case, encoder):
    sentences, runs = [Sentence.of_words(s.words) for s in case.sentences(SENTENCES)], []
    for own in (encoder, Encoder(encoder.checkpoint, dtype="int16", device="cpu")):
        embed_sentences(sentences[:2], own)
        runs.append(timed(embed_sentences, sentences, own))
    (exact, usual), (rounded, seconds) = runs
    moved = np.linalg.norm(rounded.vectors - exact.vectors, axis=2)
    moved /= np.linalg.norm(exact.vectors, axis=2)
    case.say(
        f"int16: {usual / seconds:.2f} times as fast. Vectors move by {moved.mean(1).max():.3%} "
        f"on average in the worst layer, and {moved.max():.3%} at most"
    )


def neurox_to_disk(folder, sentences, work, form, **options):
    """Return the seconds for each word, without those of loading the model."""
    times = []
    for part in (sentences[:1], sentences):
        (work / "text").write_text("".join(f"{sentence.text}\n" for sentence in part))
        files = str(work / "text"), str(work / f"out.{form}")
        with contextlib.redirect_stdout(io.StringIO()):
            call = neurox.extract_representations, folder, *files
            times.append(timed(*call, output_type=form, **options)[1])
    return (times[1] - times[0]) / words_in(sentences[1:])


def corpus_to_vectors(case, encoder, folder):
    """Sampling is timed whole. Both extractors are timed on a part, and scaled by words."""
    corpus = Corpus(**case.corpus)
    sample, sampling = timed(draw_sample, corpus)
    chosen = np.sort(np.random.default_rng(0).permutation(len(sample.sentences))[:PART])
    table = sample.occurrences[sample.occurrences["sentence"].isin(chosen)].reset_index(drop=True)
    table["sentence"] = np.searchsorted(chosen, table["sentence"])
    part = Sample(table, [sample.sentences[s] for s in chosen], sample.origins[chosen])
    with tempfile.TemporaryDirectory() as work:
        seconds = timed(extract, part, encoder, Path(work, "vectors"), "", False)[1]
        seconds = sampling + seconds * words_in(sample.sentences) / words_in(part.sentences)
        case.say(f"corpus to vectors: {seconds:.0f} s")
        layers, words = len(encoder.layers), words_in(corpus)
        ways = {"all layers in one run, as HDF5": (1, "hdf5", {})}
        if case.name == "news":
            one = {"decompose_layers": True, "filter_layers": str(layers - 1)}
            ways["a run for each layer, as JSON, like ConceptX"] = (layers, "json", one)
        some = [Sentence.of_words(s.words) for s in case.sentences(SENTENCES // 2)]
        for name, (runs, form, options) in ways.items():
            try:
                each = neurox_to_disk(folder, some, Path(work), form, **options)
            except (AssertionError, IndexError) as error:
                case.say(f"  NeuroX, {name}, fails on this input: {error!r}")
            else:
                theirs = runs * words * each
                case.say(f"  NeuroX, {name}: {theirs:.0f} s, {theirs / seconds:.1f} times as long")


def run(case, options):
    encoder = Encoder(fetch_model(case.model), device="cpu")
    with tempfile.TemporaryDirectory() as folder:  # the peers load a model in its stored precision
        source = encoder.checkpoint.folder
        AutoModel.from_pretrained(source, dtype=torch.float32).save_pretrained(folder)
        AutoTokenizer.from_pretrained(source).save_pretrained(folder)
        per_word(case, encoder, folder)
        corpus_to_vectors(case, encoder, folder)
    in_int16(case, encoder)
