"""Coarse classes of fine tags."""

from pathlib import Path

from wordstrata.concepts.labels import Labels
from wordstrata.files.sheets import read_pairs


def read_mapping(path: str | Path) -> dict[str, str]:
    """Return each tag's class, by the tag in upper case."""
    pairs = read_pairs(path, ("tag", "fine"), ("class", "coarse"))
    return {tag.upper(): coarse for tag, coarse in pairs}


def coarsen(fine: Labels, mapping: str | Path) -> Labels:
    """A tag that the mapping lacks is a class of its own."""
    classes = read_mapping(mapping)
    return Labels.of([classes.get(tag.upper(), tag) for tag in tags] for tags in fine.listed())
