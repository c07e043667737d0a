"""What has a transformer learned? Cluster its word vectors, and score how contextual they are."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that a job imports only what it needs.
_HOMES = {
    "InputError": "errors",
    "embed": "extraction.embed",
    "ward": "clustering.ward",
    "cut": "clustering.cut",
    "align": "alignment.align",
    "self_similarity": "contextualization.scores",
    "place": "clustering.place",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'wordstrata' has no attribute {name!r}")
    return getattr(import_module(f"wordstrata.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
