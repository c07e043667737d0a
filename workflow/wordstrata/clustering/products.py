"""The matrix products that screening can run on. The choice changes the time, never the tree."""

import platform
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

Multiply = Callable[[np.ndarray], np.ndarray]


class Product(NamedTuple):
    """`against(columns)(rows)` is `rows @ columns.T` as float32, on the calling thread alone."""

    levels: int  # the largest integer that it multiplies exactly, or 0 for float32
    against: Callable[[np.ndarray], Multiply]


FLOAT32 = Product(0, lambda columns: lambda rows: rows @ columns.T)


def _onednn(levels: int) -> Product:
    import torch

    def against(columns: np.ndarray) -> Multiply:
        torch.set_num_threads(1)
        packed = torch.ops.onednn.qlinear_prepack(torch.from_numpy(columns), None)
        scale, zero = torch.ones(len(columns)), torch.zeros(len(columns), dtype=torch.long)

        def multiply(rows: np.ndarray) -> np.ndarray:
            unsigned = torch.from_numpy(rows.view(np.uint8) + np.uint8(levels + 1))
            return torch.ops.onednn.qlinear_pointwise(
                *(unsigned, 1.0, levels + 1, packed, scale, zero, None),
                *(1.0, 0, torch.float32, "none", [], ""),
            ).numpy()

        return multiply

    return Product(levels, against)


@cache
def int8_product() -> Product:
    """Return the widest integer product that this processor gets right, or else float32.

    Without VNNI, x86 adds neighbouring 8-bit products in 16 bits, which saturates; 7 bits fit.
    """
    import torch

    if platform.machine() in ("x86_64", "AMD64") and torch.backends.mkldnn.is_available():
        for product in (_onednn(127), _onednn(63)):
            extreme = np.full((256, 256), product.levels, np.int8)
            if (product.against(extreme)(extreme) == 256 * product.levels**2).all():
                return product
    return FLOAT32
