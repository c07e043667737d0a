"""Skip the arithmetic that no wanted word depends on. A probe finds it, in any architecture."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any

import numpy as np
import torch
from transformers.pytorch_utils import Conv1D

from wordstrata.extraction.batches import Batch, Window, collate, ranges
from wordstrata.extraction.pieces import Segmenter

PROBE = np.arange(10, 15)  # any ordinary pieces
CANDIDATES = 15  # linear layers: more than two blocks have
WORTHWHILE = 0.7  # the share of wanted pieces below which picking them out pays

Outputs = Callable[[dict[str, torch.Tensor]], list[torch.Tensor]]

_wanted: ContextVar[tuple[torch.Size, torch.Tensor] | None] = ContextVar("wanted", default=None)


def _pick(module: Any, inputs: tuple[torch.Tensor, ...]) -> torch.Tensor | None:
    wanted = _wanted.get()
    if wanted and inputs[0].shape[:-1] == wanted[0]:
        return inputs[0].flatten(0, 1)[wanted[1]]
    return None


def _put_back(module: Any, inputs: Any, output: torch.Tensor) -> torch.Tensor | None:
    if (wanted := _wanted.get()) and output.ndim == 2:
        shape, rows = wanted
        whole = output.new_zeros(shape.numel(), output.shape[1])
        return whole.index_copy_(0, rows, output).unflatten(0, shape)
    return None


@contextmanager
def _hooked(modules: list[Any], hook: Callable) -> Iterator[None]:
    with ExitStack() as stack:
        for module in modules:
            stack.enter_context(module.register_forward_hook(hook))
        yield


def _trimmed(window: Window) -> Window:
    words = np.flatnonzero(window.occurrence >= 0)[-1] + 1
    return Window(window.ids[: window.stop[words - 1]], *(own[:words] for own in window[1:]))


class Shortcuts:
    """A model of which only some words' `outputs` are read, each (windows, pieces, features)."""

    def __init__(self, model: Any, segmenter: Segmenter, outputs: Outputs) -> None:
        self.model, self.segmenter, self.outputs = model, segmenter, outputs
        self._middle = len(segmenter.before) + len(PROBE) // 2

    @torch.inference_mode()
    def _probe(self, ids: np.ndarray = PROBE) -> torch.Tensor:
        """Return the outputs for the middle piece of a short input."""
        window = Window(ids, *np.zeros((3, 0), int))
        inputs = collate([window], self.segmenter, self.model.device).inputs
        return torch.cat([output[0, self._middle].cpu() for output in self.outputs(inputs)])

    def _last_linears(self) -> list[Any]:
        """Return the linear layers after which pieces no longer meet."""
        shape = (1, len(self.segmenter.before) + len(PROBE) + len(self.segmenter.after))
        shapes: dict[Any, set[tuple[int, ...]]] = {}

        def note(module: Any, inputs: Any, output: torch.Tensor) -> None:
            shapes.setdefault(module, set()).add(tuple(output.shape[:-1]))

        def spoil(module: Any, inputs: Any, output: torch.Tensor) -> None:
            output[:, : self._middle] = output[:, self._middle + 1 :] = torch.nan

        with _hooked(
            [m for m in self.model.modules() if type(m) in (torch.nn.Linear, Conv1D)], note
        ):
            clean = self._probe()
        last = [module for module, own in shapes.items() if own == {shape}][-CANDIDATES:]

        def harmless(first: int) -> bool:
            with _hooked(last[first:], spoil):
                return torch.equal(self._probe(), clean)

        return last[bisect_left(range(len(last)), True, key=harmless) :]

    @cached_property
    def _is_causal(self) -> bool:
        """Probe the model, and from now on let its last layers take the wanted pieces alone."""
        for module in self._last_linears() if self.model.device.type == "cpu" else []:
            module.register_forward_pre_hook(_pick)
            module.register_forward_hook(_put_back)
        other_ending = PROBE + (np.arange(len(PROBE)) > len(PROBE) // 2) * len(PROBE)
        return torch.equal(self._probe(), self._probe(other_ending))

    def prepare(self, windows: list[Window]) -> list[Window]:
        """Return the windows to run. A decoder stops at the last wanted word of each."""
        sparse = any((window.occurrence < 0).any() for window in windows)
        return list(map(_trimmed, windows)) if sparse and self._is_causal else windows

    def run(self, batch: Batch, start: np.ndarray, stop: np.ndarray) -> list[torch.Tensor]:
        """Return the outputs as (pieces, features). Only the rows in those ranges are right."""
        rows, shape = np.unique(ranges(start, stop)), batch.inputs["input_ids"].shape
        few = len(rows) < WORTHWHILE * shape.numel()
        before = _wanted.set((shape, torch.from_numpy(rows)) if few else None)
        try:
            return [output.flatten(0, 1) for output in self.outputs(batch.inputs)]
        finally:
            _wanted.reset(before)
