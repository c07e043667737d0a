"""Run a model on a batch, and pool its pieces into word vectors for every layer."""

from collections.abc import Generator
from functools import partial

import numpy as np
import torch

from wordstrata.errors import InputError, suggest
from wordstrata.extraction import loading
from wordstrata.extraction.batches import Window, batch_windows, collate, ranges, usual_tokens
from wordstrata.extraction.hub import Checkpoint
from wordstrata.extraction.pieces import Segmenter
from wordstrata.extraction.shortcuts import Shortcuts
from wordstrata.extraction.workers import in_order

POOLINGS = ("first", "last", "mean")


def _average(rows: torch.Tensor, start: np.ndarray, stop: np.ndarray) -> torch.Tensor:
    """Return the mean of `rows[start:stop]` for each range."""
    offsets = np.cumsum(stop - start) - (stop - start)
    bags = [torch.from_numpy(array).to(rows.device) for array in (ranges(start, stop), offsets)]
    return torch.nn.functional.embedding_bag(bags[0], rows, bags[1], mode="mean")


class Encoder:
    """A loaded model, with the layers and pooling that a study asks of it."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        layers: list[int] | None = None,
        pooling: str = "last",
        dtype: str = "float32",
        random_weights: bool = False,
        device: str = "auto",
        batch_tokens: int | None = None,
    ) -> None:
        if pooling not in POOLINGS:
            raise InputError(f"Unknown pooling {pooling!r}. {suggest(pooling, POOLINGS)}")
        self.checkpoint, self.pooling = checkpoint, pooling
        self.layers = checkpoint.check_layers(layers)
        tokenizer = loading.load_tokenizer(checkpoint)
        device = loading.choose_device(device)
        self.model = loading.load_encoder(checkpoint, device, dtype, random_weights)
        # One block to spare, since some models normalise whichever state comes last.
        loading.keep_blocks(self.model, checkpoint.blocks, max(self.layers) + 1)
        loading.use_kernels(self.model, dtype)
        self.segmenter = Segmenter(tokenizer, self.model)
        self.batch_tokens = batch_tokens or usual_tokens(self.model.device)
        self._shortcuts = Shortcuts(self.model, self.segmenter, self._states)

    def _states(self, inputs: dict[str, torch.Tensor]) -> list[torch.Tensor]:
        states = self.model(**inputs, output_hidden_states=True).hidden_states
        return [states[layer] for layer in self.layers]

    def batches(self, windows: list[Window], context: bool = False) -> list[list[Window]]:
        needed = windows if context else self._shortcuts.prepare(windows)
        return batch_windows(needed, self.batch_tokens)

    def encode_all(
        self, batches: list[list[Window]], context: bool = False
    ) -> Generator[tuple[np.ndarray, np.ndarray], None, None]:
        return in_order(partial(self.encode, context=context), batches, self.model)

    @torch.inference_mode()
    def encode(self, windows: list[Window], context: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """Return the wanted occurrences, and their (kinds, layers, occurrences, hidden) vectors.

        The first kind is the word's vector. With `context`, the second is the mean of the vectors
        of all words in its sentence.
        """
        batch = collate(windows, self.segmenter, self.model.device)
        start = batch.stop - 1 if self.pooling == "last" else batch.start
        stop = batch.start + 1 if self.pooling == "first" else batch.stop
        wanted = np.flatnonzero(batch.occurrence >= 0)
        needed = slice(None) if context else wanted
        states = self._shortcuts.run(batch, start[needed], stop[needed])
        vectors = np.empty(
            (1 + context, len(self.layers), len(wanted), self.checkpoint.hidden), "f4"
        )
        for index, layer in enumerate(self.layers):
            pieces = states[index].float()
            vectors[0, index] = _average(pieces, start[wanted], stop[wanted]).cpu().numpy()
            if context:
                edges = np.searchsorted(batch.window, np.arange(len(windows) + 1))
                means = _average(_average(pieces, start, stop), edges[:-1], edges[1:])
                vectors[1, index] = means.cpu().numpy()[batch.window[wanted]]
            if not np.isfinite(vectors[:, index]).all():
                raise InputError(
                    f"{self.checkpoint.source} gives NaN or infinite vectors in layer {layer}. "
                    "Use dtype: float32; if it is that already, the checkpoint is damaged."
                )
        return batch.occurrence[wanted], vectors
