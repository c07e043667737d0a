"""Tagging beside the transformers pipeline, and its agreement with other tags."""

from collections import defaultdict

import numpy as np
from measure import timed
from transformers import pipeline

from wordstrata.corpus.formats import Corpus, read_strings
from wordstrata.corpus.sample import Sample
from wordstrata.extraction.batches import every_place
from wordstrata.extraction.hub import fetch_model
from wordstrata.taggers.tagging import tag

SENTENCES = 300


def tagged(sentences, checkpoint, dtype="float32"):
    """Return every word's tag, and the seconds beyond those of loading the tagger."""
    times = []
    for part in (sentences[:1], sentences[:1], sentences):
        sample = Sample.of(part, range(len(part)), every_place(part), defaultdict(int))
        labels, seconds = timed(tag, sample, checkpoint, "cpu", dtype)
        times.append(seconds)
    return np.array(["".join(own) for own in labels.listed()]), times[2] - times[1]


def agreement(case, checkpoint, words, tags):
    ours = tagged(list(Corpus(words, "tokenized")), checkpoint)[0]
    theirs = np.array(" ".join(read_strings(tags)).split())
    shared = np.isin(theirs, ours) & np.isin(ours, theirs)
    same = ours == theirs
    case.say(f"agreement: {same.mean():.1%}, or {same[shared].mean():.1%} on tags that both use")


def run(case, options):
    checkpoint, sentences = fetch_model(options.tagger), case.sentences(SENTENCES)
    peer = pipeline("token-classification", checkpoint.folder, device="cpu")
    texts = [" ".join(sentence.words) for sentence in sentences[1:]]
    peer(texts[:2])
    theirs = min(timed(peer, texts, batch_size=size)[1] for size in (1, 16))
    exact, words = None, sum(len(sentence.words) for sentence in sentences[1:])
    case.say(
        f"tagging: the pipeline, in its better batch size, {words / theirs:.0f} words a second"
    )
    for dtype in ("float32", "int16", "int8"):
        tags, seconds = tagged(sentences, checkpoint, dtype)
        exact = tags if exact is None else exact
        speed = f"{words / seconds:.0f} a second, {theirs / seconds:.2f} times as fast"
        case.say(f"  {dtype}: {speed}; {(tags != exact).sum()} of {len(tags):,} tags differ")
    if options.tags and case.name == "default":
        agreement(case, checkpoint, *options.tags)
