"""Run a tagger's linear layers in 8-bit integers, on a CPU."""

from typing import Any

import numpy as np
import torch

from wordstrata.arithmetic.compiling import compiled
from wordstrata.arithmetic.grid import round_rows
from wordstrata.arithmetic.products import PRODUCTS, Product, fastest


@compiled(fastmath={"contract"})
def _rescale(dots: np.ndarray, steps: np.ndarray, units: np.ndarray, bias: np.ndarray) -> None:
    for row in range(len(dots)):
        step = steps[row]
        for column in range(len(units)):
            dots[row, column] = dots[row, column] * step * units[column] + bias[column]


def _convert(linear: Any, product: Product) -> None:
    weights = round_rows(linear.weight.detach().numpy(), product.grid)
    multiply, units = product.against(weights.values), weights.step
    bias = np.zeros_like(units) if linear.bias is None else linear.bias.detach().numpy()

    def forward(x: torch.Tensor) -> torch.Tensor:
        rows = round_rows(x.flatten(0, -2).contiguous().numpy(), product.grid)
        dots = multiply(rows.values).astype(np.float32, copy=False)
        _rescale(dots, rows.step, units, bias)
        return torch.from_numpy(dots).unflatten(0, x.shape[:-1])

    linear.forward = forward


def use_int8(model: Any) -> None:
    """Each piece is rounded by itself, so its tag does not depend on the batch.

    A GPU, or a processor with no fast integer product, stays in float32.
    """
    product = PRODUCTS[fastest(np.inf)]
    if product.grid.levels and model.device.type == "cpu":
        for module in model.base_model.modules():
            if type(module) is torch.nn.Linear:
                _convert(module, product)
