"""The projections of the layers."""

import numpy as np
import pandas as pd
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.path import Path

from wordstrata.figures.lettering import Sheet, clipped
from wordstrata.figures.style import GREY, SCORE_COLOURS, panels, position_colours
from wordstrata.study.names import model_titles

PLANE = 0.56  # the share of a layer's row that its points fill
CURVES = [Path.MOVETO, *[Path.CURVE4] * 6]
NAMED = 130


def focus_layer(layers: pd.Series) -> int:
    """Return the layer five sixths of the way up: the paper's layer 10, of 12."""
    known = np.sort(layers.unique())
    return int(known[round((len(known) - 1) * 5 / 6)])


def interlinked_projections(projections: pd.DataFrame) -> Figure:
    titles, depth = model_titles(projections["model"]), projections["layer"].nunique()
    figure, axes = panels(len(titles), 4, 5, 0.6 + 0.8 * depth)
    for ax, (model, own) in zip(axes, projections.groupby("model", sort=False)):
        layers, focus = own["layer"].unique(), focus_layer(own["layer"])
        x, y, via = (own[name].to_numpy().reshape(len(layers), -1) for name in ("x", "y", "via"))
        colours = position_colours(x[layers == focus][0], y[layers == focus][0])
        y = np.arange(len(layers))[:, None] + PLANE * (y - 0.5)
        for row in range(len(layers)):
            ax.axhspan(row - PLANE / 2 - 0.03, row + PLANE / 2 + 0.03, color="#f4f5f6", zorder=0)
            ax.scatter(x[row], y[row], 5, colours, linewidths=0, zorder=3)
        for row in range(len(layers) - 1):
            middle = np.full(x.shape[1], row + 0.5)
            upper, lower = (y[row] + middle) / 2, (y[row + 1] + middle) / 2
            xs = [x[row], x[row], via[row], via[row], via[row], x[row + 1], x[row + 1]]
            points = np.array([xs, [y[row], upper, upper, middle, lower, lower, y[row + 1]]]).T
            links = PathCollection(
                [Path(own, CURVES) for own in points], facecolors="none", edgecolors=colours
            )
            links.set(linewidth=0.35, alpha=min(0.6, 5 / np.sqrt(x.shape[1])), rasterized=True)
            ax.add_collection(links)
        ax.set_yticks(range(len(layers)), layers)
        ax.set(xticks=[], xlim=(-0.02, 1.02), ylim=(len(layers) - 0.6, -0.4), ylabel="Layer")
        ax.set_title(f"{titles[model]}, coloured by position in layer {focus}")
        ax.spines[:].set_visible(False)
    return figure


def layer_projection(projections: pd.DataFrame, scores: pd.DataFrame) -> Figure:
    titles = model_titles(projections["model"])
    figure, axes = panels(len(titles), 2, 6.4, 5)
    ranges = scores.groupby(["model", "word"])["self_similarity"].agg(np.ptp).rename("range")
    table, shown = projections.merge(scores).join(ranges, on=["model", "word"]), []
    for ax, (model, own) in zip(axes, table.groupby("model", sort=False)):
        layer = own[own["layer"] == focus_layer(own["layer"])]
        values, extreme = layer["self_similarity"], layer["area"].isin(["min", "max"])
        look = {
            "cmap": SCORE_COLOURS,
            "vmin": values.min(),
            "vmax": values.max(),
            "linewidths": 0.25,
        }
        for marker, part in (("o", layer[~extreme]), ("s", layer[extreme])):
            sizes = 6 + 40 * part["range"] / (layer["range"].max() or 1)
            dots = ax.scatter(
                part["x"],
                part["y"],
                sizes,
                part["self_similarity"],
                marker=marker,
                edgecolors=GREY,
                **look,
            )
        figure.colorbar(dots, label="Self-similarity", shrink=0.6, pad=0.01)
        ax.set(
            title=f"{titles[model]}, layer {layer['layer'].iloc[0]}",
            xlim=(-0.08, 1.08),
            ylim=(1.05, -0.05),
        )
        ax.set_axis_off()
        shown.append(layer.iloc[np.argsort(-abs(values - values.mean()))].drop_duplicates("word"))
    key = [
        Line2D([], [], color=GREY, marker=marker, ls="", ms=size)
        for marker, size in (("s", 5), ("o", 7))
    ]
    names = ["In the min or max area", "Larger: a wider range of scores over the layers"]
    figure.legend(key, names, loc="outside lower center", ncols=2)
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for ax, layer in zip(axes, shown):
        scale = 72 / figure.dpi
        sheet = Sheet(*ax.bbox.size * scale)
        places = (ax.transData.transform(layer[["x", "y"]].to_numpy()) - ax.bbox.p0) * scale
        for word, place in zip(map(clipped, layer["word"][:NAMED]), places):
            half = sheet.half_size(word, 6.5)
            sides = (half + 2) * [[1, 0], [-1, 0], [0, 1], [0, -1]]
            if (centre := sheet.take(place + sides, half)) is not None:
                ax.annotate(
                    word,
                    centre,
                    xycoords="axes points",
                    size=6.5,
                    bbox={"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 0.4},
                    ha="center",
                    va="center_baseline",
                )
    return figure
