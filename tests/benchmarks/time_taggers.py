"""How often trained taggers agree with those of the ConceptX authors, and how fast they tag."""

import argparse
import time
from pathlib import Path

import numpy as np
from transformers import AutoModelForTokenClassification

from wordstrata.corpus.formats import Corpus, read_strings
from wordstrata.extraction import loading
from wordstrata.extraction.hub import fetch_model
from wordstrata.extraction.pieces import Segmenter
from wordstrata.taggers.tagging import plan_tagging, predict

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("words", help="tokenised sentences")
parser.add_argument("tags", help="their tags, as a ConceptX JSON file")
parser.add_argument("tagger", type=Path, help="a folder in resources/taggers")
options = parser.parse_args()

checkpoint = fetch_model(options.tagger)
model = loading.load_weights(checkpoint, AutoModelForTokenClassification, "cpu", "float32")
loading.use_onednn(model)
segmenter = Segmenter(loading.load_tokenizer(checkpoint), model)
theirs = np.array(" ".join(read_strings(options.tags)).split())
start = time.perf_counter()
plan = plan_tagging(segmenter, (s.words for s in Corpus(options.words, "tokenized")))
ours = np.array(["".join(tags) for tags in predict(model, segmenter, plan)])
print(f"{len(ours) / (time.perf_counter() - start):.0f} words a second")
shared = np.isin(theirs, [*model.config.label2id]) & np.isin(ours, theirs)
print(f"agreement: {np.mean(ours == theirs):.1%} of {len(ours):,} words")
print(
    f"where both tags are in both sets: {np.mean((ours == theirs)[shared]):.1%} of {shared.sum():,}"
)
