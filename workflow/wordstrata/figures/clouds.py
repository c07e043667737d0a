"""Word clouds of concepts, chosen by a rule and not by eye."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from wordstrata.figures.lettering import Sheet, clipped
from wordstrata.figures.style import GREY, INK, PALE, set_look, set_title
from wordstrata.study.names import model_titles
from wordstrata.tables.concepts import KEY, described

WIDTH, HEIGHT, HEADING, GAP = 180, 112, 46, 8  # points
COLUMNS, WORDS, PER_MODEL = 4, 45, 4


def _cloud(ax: Any, words: np.ndarray, counts: np.ndarray, colour: str) -> None:
    sheet = Sheet(WIDTH, HEIGHT)
    for rank, (word, count) in enumerate(zip(map(clipped, words[:WORDS]), counts)):
        size = 5.5 + 11 * count / counts[0] / (1 + rank / 5)
        size = min(size, 0.48 * WIDTH / sheet.half_size(word, 1)[0])
        if (place := sheet.take(sheet.spiral(), sheet.half_size(word, size))) is not None:
            ax.text(*place, word, size=size, color=INK, ha="center", va="center_baseline")
    ax.set(xlim=(0, WIDTH), ylim=(0, HEIGHT), xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color=PALE)
    ax.spines["top"].set(color=colour, linewidth=2.5)


def _gallery(chosen: pd.DataFrame, nothing: str) -> Figure:
    """Draw the concepts of a table that has `heading`, `detail` and `colour` too."""
    columns, rows = max(1, min(COLUMNS, len(chosen))), max(1, -(-len(chosen) // COLUMNS))
    size = np.array([columns * (WIDTH + GAP) + GAP, rows * (HEIGHT + HEADING) + GAP])
    figure, titles = Figure(size / 72), model_titles(chosen["model"])
    if chosen.empty:
        figure.text(0.5, 0.5, nothing, ha="center")
    for index, own in enumerate(chosen.itertuples()):
        row, column = divmod(index, COLUMNS)
        corner = np.array([GAP + column * (WIDTH + GAP), size[1] - (row + 1) * (HEIGHT + HEADING)])
        ax = figure.add_axes((*corner / size, *(WIDTH, HEIGHT) / size))
        _cloud(ax, own.words, own.counts, own.colour)
        where = f"{clipped(titles[own.model], 20)}, layer {own.layer}, concept {own.cluster}"
        ax.text(0, HEIGHT + 25, clipped(own.heading, 36), size=8, weight="bold")
        ax.text(0, HEIGHT + 15, textwrap.shorten(own.detail, 52, placeholder="…"), size=6.3)
        ax.text(0, HEIGHT + 6, where, size=6.3, color=GREY)
    return figure


def aligned_concepts(concepts: pd.DataFrame, labels: pd.DataFrame, shown: list[str]) -> Figure:
    """For each model and set, the aligned concept that has the most word types."""
    rows = labels[labels["aligned"] & labels["concept_set"].isin(shown)].merge(concepts, on=KEY)
    chosen = rows.loc[rows.groupby(["model", "concept_set"], sort=False)["types"].idxmax()]
    chosen = chosen.assign(
        heading=[
            f"{set_title(s)}: {label}" for s, label in zip(chosen["concept_set"], chosen["label"])
        ],
        detail=[
            f"{c.share:.0%} of {c.occurrences} occurrences, {c.types} types"
            for c in chosen.itertuples()
        ],
        colour=[set_look(name)["color"] for name in chosen["concept_set"]],
    )
    return _gallery(chosen, "No concept aligns with any label.")


def unaligned_concepts(concepts: pd.DataFrame, labels: pd.DataFrame, shown: list[str]) -> Figure:
    """For each model, at evenly spaced layers, the unaligned concept with the median of types."""
    table = described(concepts, labels, shown)
    picks = []
    for _, own in table[~table["aligned"]].groupby("model", sort=False):
        layers = np.sort(own["layer"].unique())
        for layer in layers[
            np.unique(np.linspace(0, len(layers) - 1, PER_MODEL).round().astype(int))
        ]:
            ranked = own[own["layer"] == layer].sort_values("types", kind="stable")
            picks.append(ranked.index[len(ranked) // 2])
    chosen = table.loc[picks]
    heading = chosen.get("pos_mix", "Unaligned")
    return _gallery(
        chosen.assign(heading=heading, detail=chosen["labels"], colour=GREY),
        "Every concept aligns.",
    )
