"""Run a model's linear layers in 8-bit or 16-bit integers, on a CPU."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from transformers.pytorch_utils import Conv1D

from wordstrata.arithmetic import int16
from wordstrata.arithmetic.compiling import compiled
from wordstrata.arithmetic.grid import round_rows
from wordstrata.arithmetic.products import PRODUCTS, Multiply, Product, fastest, is_exact


@compiled(fastmath={"contract"})
def _rescale(dots: np.ndarray, steps: np.ndarray, units: np.ndarray, bias: np.ndarray) -> None:
    for row in range(len(dots)):
        step = steps[row]
        for column in range(len(units)):
            dots[row, column] = dots[row, column] * step * units[column] + bias[column]


def _int8_linear(product: Product, weight: np.ndarray, bias: np.ndarray) -> Multiply:
    weights = round_rows(weight, product.grid)
    multiply, units = product.against(weights.values), weights.step

    def apply(x: np.ndarray) -> np.ndarray:
        rows = round_rows(x, product.grid)
        dots = multiply(rows.values).astype(np.float32, copy=False)
        _rescale(dots, rows.step, units, bias)
        return dots

    return apply


def _choose(dtype: str) -> Callable[[np.ndarray, np.ndarray], Multiply] | None:
    if dtype == "int16":
        return int16.linear if is_exact("avx2") else None
    product = PRODUCTS[fastest(np.inf)]
    return partial(_int8_linear, product) if product.grid.levels else None


def _forward(apply: Multiply, x: torch.Tensor) -> torch.Tensor:
    rows = x.reshape(-1, x.shape[-1]).contiguous().numpy()
    return torch.from_numpy(apply(rows)).unflatten(0, x.shape[:-1])


def use_integers(model: Any, dtype: str) -> None:
    """Each piece is rounded by itself, and so alike in any batch.

    A GPU, or a processor with no fast integer product, stays in float32. So does a tagger's head.
    """
    if (linear := _choose(dtype)) and model.device.type == "cpu":
        for module in model.base_model.modules():
            if type(module) in (torch.nn.Linear, Conv1D):
                weight = module.weight.data.T if type(module) is Conv1D else module.weight.data
                bias = torch.zeros(len(weight)) if module.bias is None else module.bias.data
                module.forward = partial(
                    _forward, linear(weight.contiguous().numpy(), bias.numpy())
                )
