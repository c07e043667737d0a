"""Fine-tune a tagger, and score it on held-out sentences."""

import json
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModelForTokenClassification, get_linear_schedule_with_warmup

from wordstrata.extraction import loading
from wordstrata.extraction.batches import Window, batch_windows
from wordstrata.extraction.hub import Checkpoint
from wordstrata.extraction.pieces import Segmenter
from wordstrata.files.staging import staged
from wordstrata.taggers.gold import Tagged
from wordstrata.taggers.tagging import plan_tagging, predict, word_logits

BATCH_TOKENS = 320  # many small steps reach a given accuracy with the least arithmetic
HEAD_RATE = 2e-3


def _schedule(
    windows: list[Window], silver: list[Window], epochs: float, rng: np.random.Generator
) -> list[list[Window]]:
    """Return all batches in order. Silver ones are mixed into all but the last sixth."""

    def shuffled(items: list) -> list:
        return [items[index] for index in rng.permutation(len(items))]

    def epoch(items: list[Window]) -> list[list[Window]]:
        return shuffled(batch_windows(shuffled(items), BATCH_TOKENS))

    passes = [epoch(windows) for _ in range(int(np.ceil(epochs)))]
    gold = [batch for batches in passes for batch in batches][
        : max(1, int(epochs * len(passes[0])))
    ]
    if not silver:
        return gold
    last = len(gold) * 5 // 6
    return shuffled(gold[:last] + epoch(silver)) + gold[last:]


def _fit(
    model: Any, segmenter: Segmenter, batches: list, targets: torch.Tensor, rate: float
) -> None:
    # Training is too short to overfit, so dropout only slows it. Updating the embedding table
    # would cost as much as the rest of a step.
    model.eval().get_input_embeddings().requires_grad_(False)
    body = {id(weight) for weight in model.base_model.parameters()}
    trained = [weight for weight in model.parameters() if weight.requires_grad]
    groups = [
        {"params": [weight for weight in trained if id(weight) in body], "lr": rate},
        {"params": [weight for weight in trained if id(weight) not in body], "lr": HEAD_RATE},
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    rates = get_linear_schedule_with_warmup(optimizer, len(batches) // 16, len(batches))
    with tqdm(batches, desc="Training") as bar:
        for windows in bar:
            occurrences, logits = word_logits(model, segmenter, windows)
            wanted = targets[occurrences].to(logits.device)
            loss = torch.nn.functional.cross_entropy(logits, wanted, reduction="sum") / BATCH_TOKENS
            loss.backward()
            torch.nn.utils.clip_grad_norm_(trained, 1.0)
            optimizer.step()
            rates.step()
            optimizer.zero_grad()
            bar.set_postfix(loss=f"{loss.item():.3f}", refresh=False)


def _accuracy(model: Any, segmenter: Segmenter, sentences: list[Tagged]) -> float:
    found = predict(model, segmenter, plan_tagging(segmenter, (s.words for s in sentences)))
    return 100 * float(
        np.mean([a == [b] for a, b in zip(found, (t for s in sentences for t in s.tags))])
    )


def train_tagger(
    splits: dict[str, list[Tagged]],
    base: Checkpoint,
    folder: Path,
    epochs: float,
    learning_rate: float,
    silver_words: int = 0,
    device: str = "auto",
) -> None:
    """Write an ordinary token-classification folder, with its scores in `scores.json`."""
    started, rng = time.monotonic(), np.random.default_rng(0)
    torch.manual_seed(0)
    pool = splits.get("silver", [])
    order = rng.permutation(len(pool))
    silver = [
        pool[i] for i in order[np.cumsum([len(pool[i].words) for i in order]) <= silver_words]
    ]
    sentences = splits["train"] + silver
    names, targets = np.unique([t for s in sentences for t in s.tags], return_inverse=True)
    tokenizer = loading.load_tokenizer(base)
    with loading.quietly():
        model = AutoModelForTokenClassification.from_pretrained(
            base.folder,
            dtype=torch.float32,
            id2label=dict(enumerate(names.tolist())),
            label2id={name: index for index, name in enumerate(names.tolist())},
            ignore_mismatched_sizes=True,
        ).to(loading.choose_device(device))
    segmenter = Segmenter(tokenizer, model)
    windows = plan_tagging(segmenter, (s.words for s in sentences)).windows
    gold_words = sum(len(s.words) for s in splits["train"])
    gold = sum(window.occurrence[0] < gold_words for window in windows)
    batches = _schedule(windows[:gold], windows[gold:], epochs, rng)
    _fit(model, segmenter, batches, torch.from_numpy(targets), learning_rate)

    scores: dict[str, Any] = {"base_model": base.source, "tags": len(names), "silver": len(silver)}
    scores |= {name: len(splits.get(name, [])) for name in ("train", "dev", "test")}
    scores["minutes"] = (time.monotonic() - started) / 60
    for name in splits.keys() & {"dev", "test"}:
        scores[f"{name}_accuracy"] = _accuracy(model, segmenter, splits[name])
    with staged(folder) as partial, loading.quietly():
        model.save_pretrained(partial)
        tokenizer.save_pretrained(partial)
        (partial / "scores.json").write_text(json.dumps(scores, indent=1))
