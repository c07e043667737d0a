"""Choose between the CPU and a GPU."""

import torch

from wordstrata.errors import InputError


def choose_device(device: str) -> str:
    if device == "auto":
        return "cuda" if torch.cuda.is_available() else "cpu"
    if device.startswith("cuda") and not torch.cuda.is_available():
        raise InputError(f"device is {device}, but PyTorch sees no GPU. Set device: auto.")
    return device
