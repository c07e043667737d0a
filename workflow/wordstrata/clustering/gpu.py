"""The pass over all pairs on a GPU. It gives lists and radii as `screen` does, in float32."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

import numpy as np
import torch

from wordstrata.arithmetic.products import PRODUCTS
from wordstrata.clustering.forest import LISTED, Forest, relist
from wordstrata.clustering.scan import SHRINK, lowered_squares
from wordstrata.clustering.sketch import draw_sketch, find_frame

ROOM = 1e-4
PAIRS = 1 << 27  # at a time: 0.5 GB of bounds


@contextmanager
def _true_float32() -> Iterator[None]:
    """The bounds do not cover TF32 or bfloat16, which the caller may have allowed."""
    backends = (torch.backends.cuda.matmul, torch.backends.mkldnn.matmul)
    before = [backend.fp32_precision for backend in backends]
    try:
        for backend in backends:
            backend.fp32_precision = "ieee"
        yield
    finally:
        for backend, precision in zip(backends, before):
            backend.fp32_precision = precision


def screen_on(device: str, forest: Forest, alive: np.ndarray, pool: Executor) -> None:
    """Renew the candidates of the `alive` clusters, unless the device has too little memory."""
    frame, count = find_frame(forest.centroid, alive), len(alive)
    sketch = draw_sketch(forest.centroid, alive, frame, PRODUCTS["float32"].grid, pool)
    weights = ((1 + ROOM) / SHRINK / forest.size[alive]).astype(np.float32)
    arrays = (sketch.head, sketch.tail, lowered_squares(sketch, ROOM), weights)
    others, bounds = np.zeros((count, LISTED + 1), np.int32), np.zeros((count, LISTED + 1), "f4")
    block = max(1, PAIRS // count)
    try:
        head, tail, base, inverse = (torch.from_numpy(array).to(device) for array in arrays)
        with _true_float32(), torch.autocast(tail.device.type, enabled=False):
            for start in range(0, count, block):
                rows = slice(start, start + block)
                costs = (tail[rows] @ tail.T).addmm_(head[rows], head.T, beta=-2, alpha=-2)
                costs.add_(base).add_(base[rows, None]).div_(inverse + inverse[rows, None])
                costs.diagonal(start).fill_(torch.inf)
                lowest, places = costs.topk(LISTED + 1, largest=False)
                others[rows], bounds[rows] = (
                    places.cpu().numpy(),
                    lowest.clamp_(min=0).cpu().numpy(),
                )
    except torch.OutOfMemoryError:
        return
    relist(forest, alive, others, bounds)
