"""Tag words with any token-classification model, ours or the Hub's."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModelForTokenClassification

from wordstrata.concepts.labels import Labels, of_tags
from wordstrata.corpus.sample import Sample
from wordstrata.corpus.sentence import Sentence
from wordstrata.corpus.words import plain_spelling
from wordstrata.extraction import loading
from wordstrata.extraction.batches import (
    Plan,
    Window,
    batch_windows,
    collate,
    every_place,
    plan_windows,
    usual_tokens,
)
from wordstrata.extraction.hub import Checkpoint
from wordstrata.extraction.pieces import Segmenter
from wordstrata.extraction.shortcuts import Shortcuts
from wordstrata.extraction.workers import in_order


def plan_tagging(
    segmenter: Segmenter, sentences: Iterable[Sequence[str]], places: np.ndarray | None = None
) -> Plan:
    """Taggers read words joined by single spaces, with straight quotes, as gold data has them."""
    spaced = [Sentence.of_words(list(map(plain_spelling, words))) for words in sentences]
    return plan_windows(segmenter, spaced, every_place(spaced) if places is None else places)


def word_logits(
    model: Any, segmenter: Segmenter, windows: list[Window], shortcuts: Shortcuts | None = None
) -> tuple[np.ndarray, torch.Tensor]:
    """Return the wanted occurrences, and the (occurrences, tags) logits of their first pieces."""
    batch = collate(windows, segmenter, model.device)
    wanted = batch.occurrence >= 0
    first = batch.start[wanted]
    if shortcuts:
        (logits,) = shortcuts.run(batch, first, first + 1)
    else:
        logits = model(**batch.inputs).logits.flatten(0, 1)
    return batch.occurrence[wanted], logits[first]


def predict(model: Any, segmenter: Segmenter, plan: Plan) -> list[list[str]]:
    """Return each occurrence's tag in a list, which is empty if the word has no pieces."""
    tags: list[list[str]] = [[] for _ in plan.embedded]
    shortcuts = Shortcuts(model, segmenter, lambda inputs: [model(**inputs).logits])
    batches = batch_windows(shortcuts.prepare(plan.windows), usual_tokens(model.device))

    @torch.inference_mode()
    def choose(windows: list[Window]) -> Iterable[tuple[int, int]]:
        occurrences, logits = word_logits(model, segmenter, windows, shortcuts)
        return zip(occurrences.tolist(), logits.argmax(dim=1).tolist())

    for chosen in tqdm(in_order(choose, batches, model), "Tagging", len(batches)):
        for occurrence, best in chosen:
            tags[occurrence] = [model.config.id2label[best]]
    return tags


def tag(
    sample: Sample, checkpoint: Checkpoint, device: str = "auto", dtype: str = "float32"
) -> Labels:
    """Label a sample with a tagger's tags in context."""
    tokenizer, device = loading.load_tokenizer(checkpoint), loading.choose_device(device)
    model = loading.load_weights(checkpoint, AutoModelForTokenClassification, device, dtype)
    loading.use_kernels(model, dtype)
    segmenter = Segmenter(tokenizer, model)
    places = sample.places
    plan = plan_tagging(segmenter, (sentence.words for sentence in sample.sentences), places)
    return of_tags(predict(model, segmenter, plan), model.config.id2label.values())
