"""The matrix products that there are, and which of them this processor does best."""

import sys
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numba.core.registry import cpu_target
from threadpoolctl import threadpool_limits

from wordstrata.arithmetic import avx2
from wordstrata.arithmetic.grid import Grid

TORCH_PAYS = 4e11  # multiplications, above which VNNI saves more than importing torch costs

Multiply = Callable[[np.ndarray], np.ndarray]


class Product(NamedTuple):
    """`against(columns)(rows)` is `rows @ columns.T`, computed on the calling thread alone."""

    grid: Grid
    nanoseconds: float  # roughly, for each dimension of a pair
    against: Callable[[np.ndarray], Multiply]


def _torch_against(columns: np.ndarray) -> Multiply:
    import torch

    right = torch.from_numpy(columns).T
    return lambda rows: torch._int_mm(torch.from_numpy(rows), right).numpy()


PRODUCTS = {
    "float32": Product(Grid(0, np.inf), 0.02, lambda columns: lambda rows: rows @ columns.T),
    "avx2": Product(Grid(avx2.LEVELS, avx2.LANE_NORM), 0.007, avx2.against),
    "vnni": Product(Grid(127, np.inf), 0.003, _torch_against),
}


def work_alone() -> None:
    """Keep the libraries from starting threads of their own under the calling one."""
    if torch := sys.modules.get("torch"):
        torch.get_num_threads()  # its first call in a thread resets OpenMP's limit
    threadpool_limits(1, "openmp")


def _has(feature: str) -> bool:
    return f"+{feature}" in cpu_target.target_context.codegen().magic_tuple()[2].split(",")


@cache
def is_exact(name: str) -> bool:
    """Does a product work here? A library that is held to older instructions saturates."""
    if name == "avx2":
        return _has("avx2")
    if name == "vnni":
        extreme = np.full((64, 128), 127, np.int8)
        return bool((_torch_against(extreme)(extreme) == 128 * 127**2).all())
    return name in PRODUCTS


def fastest(work: float) -> str:
    """Return the name of the product that is quickest here for so many multiplications."""
    if _has("avx512vnni") and work > TORCH_PAYS and is_exact("vnni"):
        return "vnni"
    return "avx2" if is_exact("avx2") else "float32"
