"""Lay the wanted words out in windows that fit the model, and the windows in batches."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from wordstrata.corpus.sentence import Sentence
from wordstrata.extraction.pieces import Pieces, Segmenter


class Window(NamedTuple):
    """A sentence, or a part of one that is too long."""

    ids: np.ndarray  # (pieces,) without control tokens
    start: np.ndarray  # (words,) where the pieces of each word that this window serves begin
    stop: np.ndarray  # (words,)
    occurrence: np.ndarray  # (words,) which occurrence a word is, or -1 if it is not wanted


class Plan(NamedTuple):
    windows: list[Window]
    pieces: np.ndarray  # (occurrences,) how many each has
    unknown: np.ndarray  # (occurrences,) whether one of them is the unknown piece
    embedded: np.ndarray  # (occurrences,) false with no pieces, or more than a window holds


def _windows(pieces: Pieces, occurrence: np.ndarray, room: int) -> Iterator[Window]:
    """Cut between words, so that each word has context on both sides where the sentence does."""
    length = pieces.stop - pieces.start
    usable = (length > 0) & (length <= room)
    start, stop, occurrence = pieces.start[usable], pieces.stop[usable], occurrence[usable]
    if len(pieces.ids) <= room:
        yield Window(pieces.ids, start, stop, occurrence)
        return
    first = 0
    while first < len(start):
        last = max(first, int(np.searchsorted(stop, start[first] + room // 2, "right")) - 1)
        margin = (room - (stop[last] - start[first])) // 2
        left = start[np.searchsorted(start, min(start[first] - margin, stop[-1] - room))]
        right = stop[np.searchsorted(stop, left + room, "right") - 1]
        core = slice(first, last + 1)
        yield Window(
            pieces.ids[left:right], start[core] - left, stop[core] - left, occurrence[core]
        )
        first = last + 1


def plan_windows(segmenter: Segmenter, sentences: Sequence[Sentence], places: np.ndarray) -> Plan:
    """Plan for the occurrences at `places`, an (occurrences, 2) array of sentence and position."""
    firsts = np.cumsum([0, *(len(sentence.words) for sentence in sentences)])
    occurrence_of = np.full(firsts[-1], -1, np.int32)
    occurrence_of[firsts[places[:, 0]] + places[:, 1]] = np.arange(len(places))
    plan = Plan([], np.zeros(len(places), np.int32), *np.zeros((2, len(places)), bool))
    for index, pieces in enumerate(segmenter.segment(sentences)):
        occurrence = occurrence_of[firsts[index] : firsts[index + 1]]
        wanted = occurrence >= 0
        unknowns = np.concatenate([[0], np.cumsum(pieces.ids == segmenter.unknown)])
        plan.pieces[occurrence[wanted]] = (pieces.stop - pieces.start)[wanted]
        plan.unknown[occurrence[wanted]] = (unknowns[pieces.stop] > unknowns[pieces.start])[wanted]
        for window in _windows(pieces, occurrence, segmenter.room):
            if len(served := window.occurrence[window.occurrence >= 0]):
                plan.windows.append(window)
                plan.embedded[served] = True
    return plan


def every_place(sentences: Sequence[Sentence]) -> np.ndarray:
    """Return the (sentence, position) of every word."""
    places = [(s, p) for s, sentence in enumerate(sentences) for p in range(len(sentence.words))]
    return np.array(places, int).reshape(-1, 2)


def batch_windows(windows: list[Window], tokens: int) -> list[list[Window]]:
    """Group windows of like length, longest first, so that a lack of memory shows at once."""
    batches: list[list[Window]] = []
    for window in sorted(windows, key=lambda window: -len(window.ids)):
        width = len(batches[-1][0].ids) + 2 if batches else np.inf
        if width > 1.12 * len(window.ids) + 4 or (len(batches[-1]) + 1) * width > tokens:
            batches.append([])
        batches[-1].append(window)
    return batches


def ranges(start: np.ndarray, stop: np.ndarray) -> np.ndarray:
    """Return the integers of each range, one range after another."""
    lengths = stop - start
    return np.arange(lengths.sum()) + np.repeat(stop - np.cumsum(lengths), lengths)


class Batch(NamedTuple):
    """The model's input, and where each word lies in its output flattened to (pieces, ...)."""

    inputs: dict[str, torch.Tensor]
    start: np.ndarray  # (words,)
    stop: np.ndarray  # (words,)
    occurrence: np.ndarray  # (words,)
    window: np.ndarray  # (words,)


def collate(windows: list[Window], segmenter: Segmenter, device: torch.device) -> Batch:
    """Frame each window with control tokens, and pad on the right."""
    before, after = segmenter.before, segmenter.after
    width = len(before) + max(len(window.ids) for window in windows) + len(after)
    ids, (mask, kinds) = (
        np.full((len(windows), width), segmenter.pad),
        np.zeros((2, len(windows), width), int),
    )
    for row, window in enumerate(windows):
        end = len(before) + len(window.ids) + len(after)
        ids[row, :end], mask[row, :end] = np.concatenate([before, window.ids, after]), 1
        kinds[row, end - len(after) : end] = segmenter.kinds_after or 0
    arrays = {"input_ids": ids, "attention_mask": mask}
    if segmenter.kinds_after:
        arrays["token_type_ids"] = kinds
    owner = np.repeat(np.arange(len(windows)), [len(window.start) for window in windows])
    _, starts, stops, occurrences = zip(*windows)
    shift = owner * width + len(before)
    inputs = {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}
    start, stop = np.concatenate(starts) + shift, np.concatenate(stops) + shift
    return Batch(inputs, start, stop, np.concatenate(occurrences), owner)


def usual_tokens(device: torch.device) -> int:
    """Return the batch size that suits a device."""
    return 768 if device.type == "cpu" else 16384
