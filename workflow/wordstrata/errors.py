"""The one kind of error that users are expected to meet."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something that the user can mend. The message says what, where and how."""


def suggest(typed: str, known: Iterable[str]) -> str:
    """Return the sentence that points from an unknown name to the known ones."""
    names = list(known)
    close = get_close_matches(typed.lower(), names, n=1)
    return f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(names)}."
