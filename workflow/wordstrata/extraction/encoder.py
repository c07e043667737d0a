"""Run a model on a batch, and pool its pieces into word vectors for every layer."""

import numpy as np
import torch

from wordstrata.errors import InputError, suggest
from wordstrata.extraction import loading
from wordstrata.extraction.batches import Window, collate, usual_tokens
from wordstrata.extraction.hub import Checkpoint
from wordstrata.extraction.pieces import Segmenter

POOLINGS = ("first", "last", "mean")


def _average(rows: torch.Tensor, start: np.ndarray, stop: np.ndarray) -> torch.Tensor:
    """Return the mean of `rows[start:stop]` for each range."""
    offsets = np.cumsum(stop - start) - (stop - start)
    indices = np.arange((stop - start).sum()) + np.repeat(start - offsets, stop - start)
    bags = [torch.from_numpy(array).to(rows.device) for array in (indices, offsets)]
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
        loading.use_onednn(self.model)
        self.segmenter = Segmenter(tokenizer, self.model)
        self.batch_tokens = batch_tokens or usual_tokens(self.model.device)

    @torch.inference_mode()
    def encode(self, windows: list[Window], context: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """Return the wanted occurrences, and their (kinds, layers, occurrences, hidden) vectors.

        The first kind is the word's vector. With `context`, the second is the mean of the vectors
        of all words in its sentence.
        """
        batch = collate(windows, self.segmenter, self.model.device)
        states = self.model(**batch.inputs, output_hidden_states=True).hidden_states
        start = batch.stop - 1 if self.pooling == "last" else batch.start
        stop = batch.start + 1 if self.pooling == "first" else batch.stop
        wanted = np.flatnonzero(batch.occurrence >= 0)
        vectors = np.empty(
            (1 + context, len(self.layers), len(wanted), self.checkpoint.hidden), "f4"
        )
        for index, layer in enumerate(self.layers):
            pieces = states[layer].flatten(0, 1).float()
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
