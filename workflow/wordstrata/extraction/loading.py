"""Load a model for inference, on the best device and with the fastest kernels."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers.pytorch_utils import Conv1D

from wordstrata.arithmetic.devices import choose_device as choose_device
from wordstrata.errors import InputError
from wordstrata.extraction.hub import Checkpoint

UNUSED_WEIGHTS = ("pooler.", "decoder.")  # parts that no layer's output depends on
INTEGERS = ("int8", "int16")  # for the products of linear layers; all else stays float32


@contextmanager
def quietly() -> Iterator[None]:
    """Hide transformers' reports on the heads that we leave behind."""
    logging = transformers.utils.logging
    level, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        if bars:
            logging.enable_progress_bar()


def _placement(device: str, megabytes: int) -> str:
    """Spread a model over all GPUs if it would crowd one."""
    if device == "cuda" and megabytes << 20 > 0.8 * torch.cuda.mem_get_info()[0]:
        return "auto"
    return device


def _linear(weight: torch.Tensor, bias: torch.Tensor | None, x: torch.Tensor) -> torch.Tensor:
    return torch.ops.mkldnn._linear_pointwise(x, weight, bias, "none", [], "")


def _use_onednn(model: Any) -> None:
    """Run float32 linear layers on oneDNN where there is AVX-512, which MKL leaves unused on AMD.

    With AVX2 alone, MKL is the faster.
    """
    usable = (
        torch.backends.cpu.get_cpu_capability() == "AVX512" and torch.backends.mkldnn.is_available()
    )
    if usable and model.device.type == "cpu" and model.dtype == torch.float32:
        for module in model.modules():
            if type(module) is Conv1D:
                module.weight.data = module.weight.data.T.contiguous().T
                module.forward = partial(_linear, module.weight.data.T, module.bias)
            elif type(module) is torch.nn.Linear:
                module.forward = partial(_linear, module.weight.data, module.bias)


def use_kernels(model: Any, dtype: str) -> None:
    """Give the linear layers the fastest products that `dtype` allows."""
    _use_onednn(model)
    if dtype in INTEGERS:
        from wordstrata.extraction.integers import use_integers  # spares the others Numba's import

        use_integers(model, dtype)


def keep_blocks(model: Any, total: int, kept: int) -> None:
    """Drop the blocks above the first `kept`, in models where that leaves the rest unchanged."""
    stacks = [m for m in model.modules() if isinstance(m, torch.nn.ModuleList) and len(m) == total]
    if kept < total and getattr(model.config, "num_hidden_groups", None) == 1:
        model.config.num_hidden_layers = kept  # one block, applied repeatedly
    elif kept < total and len(stacks) == 1:
        del stacks[0][kept:]


def load_tokenizer(checkpoint: Checkpoint) -> Any:
    trust = checkpoint.trust_remote_code
    if not Path(checkpoint.folder).is_dir():
        raise InputError(
            f"The files of {checkpoint.source} have left {checkpoint.folder}. Put them back, or "
            "fetch them again with `--forcerun fetch_model`."
        )
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(
            checkpoint.folder, trust_remote_code=trust
        )
    except (OSError, ValueError, TypeError, ImportError):
        tokenizer = None
    # With no vocabulary file, transformers makes a tokenizer that knows only its control tokens.
    if not getattr(tokenizer, "is_fast", False) or len(tokenizer) <= len(tokenizer.all_special_ids):
        raise InputError(
            f"{checkpoint.source} has no tokenizer that gives character offsets. Add its "
            "tokenizer.json with `tokenizer.save_pretrained(folder)`."
        )
    return tokenizer


def load_weights(
    checkpoint: Checkpoint, family: Any, device: str, dtype: str, random_weights: bool = False
) -> Any:
    """Load a model as one of transformers' `Auto` families, refusing one with missing weights."""
    stored = torch.float32 if dtype in INTEGERS else getattr(torch, dtype)
    options: dict[str, Any] = {"dtype": stored, "trust_remote_code": checkpoint.trust_remote_code}
    with quietly():
        if random_weights:
            with torch.random.fork_rng(devices=[]):
                torch.manual_seed(0)
                return family.from_config(load_config(checkpoint), **options).to(device).eval()
        model, report = family.from_pretrained(
            checkpoint.folder,
            device_map=_placement(device, checkpoint.megabytes * stored.itemsize // 4),
            output_loading_info=True,
            **options,
        )
    missing = sorted(key for key in report["missing_keys"] if not key.startswith(UNUSED_WEIGHTS))
    if missing:
        raise InputError(
            f"{checkpoint.source} lacks {len(missing)} of the weights that {type(model).__name__} "
            f"needs, such as {missing[0]}. Give a complete checkpoint of that kind."
        )
    return model.eval()


def load_config(checkpoint: Checkpoint) -> Any:
    trust = checkpoint.trust_remote_code
    return transformers.AutoConfig.from_pretrained(checkpoint.folder, trust_remote_code=trust)


def load_encoder(checkpoint: Checkpoint, device: str, dtype: str, random_weights: bool) -> Any:
    """Load the stack whose layers we study: of an encoder-decoder model, its encoder."""
    encodes = type(load_config(checkpoint)) in transformers.MODEL_FOR_TEXT_ENCODING_MAPPING
    family = transformers.AutoModelForTextEncoding if encodes else transformers.AutoModel
    model = load_weights(checkpoint, family, device, dtype, random_weights)
    if model.config.is_encoder_decoder and hasattr(model, "decoder"):
        model = model.get_encoder()
    model.config.use_cache = False
    return model
