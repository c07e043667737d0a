"""Contextualization scores over all words."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatter

from wordstrata.contextualization.areas import profile_order
from wordstrata.figures import style
from wordstrata.figures.lettering import clipped
from wordstrata.study.names import model_titles

NAMED_COLUMNS = 70


def score_distributions(scores: pd.DataFrame) -> Figure:
    titles, depth = model_titles(scores["model"]), scores["layer"].nunique()
    figure, axes = style.panels(len(titles), 4, 3.6, 1.2 + 0.27 * depth, sharex=True)
    lowest = scores[["self_similarity", "self_similarity_baseline"]].min().min()
    edges = np.linspace(min(0, lowest), 1 + 1e-6, 61)
    for ax, (model, own) in zip(axes, scores.groupby("model", sort=False)):
        layers = own.groupby("layer")
        for row, (_, layer) in enumerate(layers):
            counts = np.histogram(layer["self_similarity"], edges)[0]
            ax.stairs(
                row - 0.85 * counts / counts.max(), edges, baseline=row, fill=True, color="#5ab4ac"
            )
            ax.axhline(row, color=style.PALE, lw=0.6, zorder=0)
        rows, values = np.arange(layers.ngroups), layers["self_similarity"]
        mean = ax.errorbar(
            values.mean(), rows, xerr=values.std(ddof=0), fmt="o", color=style.INK, lw=1, ms=3
        )
        (baseline,) = ax.plot(
            layers["self_similarity_baseline"].first(), rows, "D:", color="#a6611a", lw=0.9
        )
        ax.set_yticks(rows, list(layers.groups))
        ax.set(
            title=titles[model],
            xlabel="Self-similarity",
            ylabel="Layer",
            ylim=(len(rows) - 0.6, -1),
        )
        ax.tick_params(labelbottom=True)
    names = ["Mean and standard deviation", "Baseline: different words"]
    figure.legend([mean, baseline], names, loc="outside lower center", ncols=2, fontsize=6.5)
    return figure


def score_matrix(scores: pd.DataFrame) -> Figure:
    titles = model_titles(scores["model"])
    figure, axes = style.panels(len(titles), 1, 10, 1.3 + 0.11 * scores["layer"].nunique())
    for ax, (model, own) in zip(axes, scores.groupby("model", sort=False)):
        grid = own.pivot(index="layer", columns="word", values="self_similarity")
        grid = grid.iloc[:, profile_order(grid.to_numpy())]
        image = ax.imshow(grid, style.SCORE_COLOURS, aspect="auto", interpolation="nearest")
        named = np.arange(0, grid.shape[1], -(-grid.shape[1] // NAMED_COLUMNS))
        ax.set_xticks(
            named, [clipped(word, 14) for word in grid.columns[named]], rotation=90, size=6
        )
        ax.set_yticks(range(len(grid)), grid.index, size=6.5)
        ax.set(title=f"{titles[model]}: {grid.shape[1]} words", ylabel="Layer")
        figure.colorbar(image, label="Self-similarity", pad=0.01)
    return figure


def score_frequency(scores: pd.DataFrame) -> Figure:
    titles = model_titles(scores["model"])
    figure, axes = style.panels(len(titles), 3, 3.8, 2.7, sharey=True)
    colour = style.layer_key(figure, axes, scores["layer"])
    for ax, (model, own) in zip(axes, scores.groupby("model", sort=False)):
        bands = own.groupby(["layer", np.log2(own["count"]).astype(int).rename("band")])
        for layer, curve in bands[["count", "self_similarity"]].mean().groupby("layer"):
            ax.plot(curve["count"], curve["self_similarity"], marker=".", color=colour(layer), lw=1)
        ax.set(
            title=titles[model],
            xscale="log",
            xlabel="Count in the corpus",
            ylabel="Mean self-similarity",
        )
        ax.xaxis.set(
            major_formatter="{x:g}", minor_formatter=LogFormatter(minor_thresholds=(1, 0.4))
        )
        ax.grid(axis="y")
    return figure


def neighbour_classes(neighbours: pd.DataFrame) -> Figure:
    titles = model_titles(neighbours["model"])
    figure, axes = style.panels(len(titles), 3, 3.8, 2.6, sharey=True)
    key = {}
    for ax, (model, own) in zip(axes, neighbours.groupby("model", sort=False)):
        for name, curve in own.groupby("concept_set", sort=False):
            look, title = style.set_look(name), style.set_title(name)
            (key[title],) = ax.plot(curve["layer"], curve["percent"], **look)
            (key[f"{title}, any two words"],) = ax.plot(
                curve["layer"], curve["chance"], ":", color=look["color"]
            )
        ax.set(title=titles[model], ylabel="Nearest neighbours in its class (%)", ylim=(0, 102))
        style.layer_axis(ax, own["layer"])
    figure.legend(key.values(), key, loc="outside lower center", ncols=2)
    return figure
