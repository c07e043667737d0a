"""Find a model's files, and learn its shape without loading its weights."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from wordstrata.errors import InputError

SMALL_FILES = ["*.json", "*.txt", "*.model", "*.tiktoken"]
WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")  # the second is read as weights only


@dataclass(frozen=True)
class Checkpoint:
    """A model whose files are on this disk. Later steps need no network."""

    source: str
    folder: str
    revision: str | None
    blocks: int
    hidden: int
    megabytes: int  # of its weights in float32
    trust_remote_code: bool = False

    def check_layers(self, layers: list[int] | None) -> list[int]:
        """Return the layers asked for, or all of them for None."""
        for layer in layers or []:
            if not 0 <= layer <= self.blocks:
                raise InputError(
                    f"{self.source} has no layer {layer}. Choose layers from 0 (the embeddings) "
                    f"to {self.blocks}."
                )
        return list(range(self.blocks + 1) if layers is None else layers)

    def save(self, path: str | Path) -> None:
        Path(path).write_text(json.dumps(asdict(self), indent=1))

    @classmethod
    def load(cls, path: str | Path) -> "Checkpoint":
        return cls(**json.loads(Path(path).read_text()))


def _download(source: str, revision: str | None, patterns: list[str]) -> Path:
    from huggingface_hub import errors, snapshot_download

    try:
        return Path(
            snapshot_download(
                source, revision=revision, allow_patterns=patterns, ignore_patterns=["*/*"]
            )
        )
    except (errors.HfHubHTTPError, OSError, ValueError) as error:
        if isinstance(error, errors.GatedRepoError) or isinstance(
            error.__cause__, errors.GatedRepoError
        ):
            raise InputError(
                f"{source} is a gated model. Accept its terms at https://huggingface.co/{source}, "
                "then run `hf auth login` or set HF_TOKEN."
            ) from None
        raise InputError(
            f"Cannot find the model {source!r}{f' at revision {revision}' if revision else ''}: it "
            f"is no folder here, and the Hugging Face Hub did not give it ({type(error).__name__})."
            " Check the spelling; offline, copy the model's folder here and give its path."
        ) from None


def fetch_model(
    source: str | Path, revision: str | None = None, trust_remote_code: bool = False
) -> Checkpoint:
    """Download a model unless it is a folder, and read its shape."""
    from transformers import AutoConfig

    source = os.fspath(source)
    folder, commit = Path(source).expanduser(), None
    if not folder.is_dir():
        for weights in WEIGHTS:
            code = ["*.py"] if trust_remote_code else []
            folder = _download(source, revision, [*SMALL_FILES, *code, weights])
            if any(folder.glob(weights)):
                break
        commit = folder.name
    files = next(filter(None, (list(folder.glob(weights)) for weights in WEIGHTS)), [])
    if not files or not (folder / "config.json").exists():
        raise InputError(
            f"{source} lacks config.json or model.safetensors. Give a folder written by "
            "`save_pretrained`, with the model and its tokenizer."
        )
    try:
        config = AutoConfig.from_pretrained(folder, trust_remote_code=trust_remote_code)
        text = config if config.is_encoder_decoder else config.get_text_config()
        blocks, hidden = text.num_hidden_layers, text.hidden_size
    except (OSError, ValueError, AttributeError) as error:
        raise InputError(
            f"{source} is not a text model that transformers knows: {str(error).splitlines()[0]} "
            "If it brings its own code and you trust it, set trust_remote_code: true on the model."
        ) from None
    widening = 2 if "16" in str(config.dtype) else 1
    megabytes = widening * sum(file.stat().st_size for file in files) >> 20
    home = str(folder.absolute())
    return Checkpoint(source, home, commit, blocks, hidden, megabytes, trust_remote_code)
