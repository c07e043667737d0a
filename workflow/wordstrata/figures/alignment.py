"""Alignment by concept set and by layer."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from wordstrata.figures.style import GREY, INK, layer_axis, panels, set_look, set_title
from wordstrata.study.names import model_titles
from wordstrata.tables import alignment as tables

FEW_CLUSTERS = 5


def concept_alignment(summaries: pd.DataFrame, shown: list[str]) -> Figure:
    table = tables.concept_alignment(summaries, shown).fillna({"coverage": 0})
    titles, sizes = model_titles(table["model"]), summaries.groupby("model")["clusters"].mean()
    figure, axes = panels(
        len(titles),
        3,
        4.2 if len(titles) < 3 else 3.4,
        0.9 + 0.27 * len(shown),
        sharex=True,
        sharey=True,
    )
    ends = table[table.columns.intersection(["percent", "chance", "high"])].max(axis=1)
    for ax, (model, own) in zip(axes, table.groupby("model", sort=False)):
        rows, colours = (
            np.arange(len(own)),
            [set_look(name)["color"] for name in own["concept_set"]],
        )
        errors = own["high"] - own["percent"] if "high" in own else None
        ax.barh(rows, own["percent"], 0.7, color=colours, xerr=errors, ecolor=GREY)
        small = 100 * own["aligned_small"] / sizes[model]
        ax.barh(rows, small, 0.7, fill=False, hatch="/////", edgecolor="white", linewidth=0)
        ax.vlines(own["chance"], rows - 0.42, rows + 0.42, color=INK, linewidth=1.2)
        for row, end, percent, coverage in zip(
            rows, ends[own.index], own["percent"], own["coverage"]
        ):
            text = f"{percent:.1f}  ({coverage:.0f}% covered)"
            ax.annotate(text, (end, row), (4, 0), textcoords="offset points", va="center", size=6.5)
        ax.set_yticks(rows, map(set_title, own["concept_set"]))
        ax.set(title=titles[model], xlabel="Aligned clusters (%)", ylim=(len(own) - 0.4, -0.6))
        ax.set_xlim(0, 1.75 * max(ends.max(), 1))
        ax.set_xticks([tick for tick in ax.get_xticks() if tick <= min(100, ax.get_xlim()[1])])
        ax.tick_params(labelbottom=True)
    key = [
        Patch(facecolor=GREY, hatch="/////", edgecolor="white"),
        Line2D([], [], color=INK, marker="|", ls="", ms=8),
    ]
    figure.legend(
        key,
        ["Clusters of 5 word types or fewer", "Chance level"],
        loc="outside lower center",
        ncols=2,
    )
    return figure


def layerwise_alignment(summaries: pd.DataFrame, shown: list[str]) -> Figure:
    rows = summaries[summaries["concept_set"].isin(shown)]
    rows = rows.assign(coverage=tables.with_shares(rows)["coverage"].fillna(0))
    values = ["aligned", "chance", "aligned_small", "coverage", "clusters"]
    table = tables.over_seeds(rows, ["model", "concept_set", "layer"], values)
    titles = model_titles(table["model"])
    figure, axes = panels(2 * len(titles), 2, 5.2, max(2.4, 0.8 + 0.16 * len(shown)))
    for relative, absolute, (model, own) in zip(
        axes[::2], axes[1::2], table.groupby("model", sort=False)
    ):
        lines, names = [], []
        for name, curve in own.groupby("concept_set", sort=False):
            look, peak = set_look(name), curve.loc[curve["aligned"].idxmax()]
            for ax, scale in ((relative, peak["aligned"] or 1), (absolute, 1)):
                # Over its own maximum, a handful of clusters would shout down the rest.
                alpha = 0.3 if ax is relative and peak["aligned"] < FEW_CLUSTERS else 1
                (line,) = ax.plot(curve["layer"], curve["aligned"] / scale, alpha=alpha, **look)
                if "low" in curve:
                    band = curve["low"].clip(0) / scale, curve["high"] / scale
                    ax.fill_between(curve["layer"], *band, color=look["color"], alpha=0.15, lw=0)
            absolute.plot(curve["layer"], curve["chance"], ":", color=look["color"], lw=0.9)
            lines.append(line)
            names.append(
                f"{set_title(name)} ({peak['aligned']:.0f}; {peak['aligned_small']:.0f} small; "
                f"{peak['coverage']:.0f}% covered)"
            )
        lines.append(Line2D([], [], color=GREY, ls=":"))
        title = (
            "Set (maximum; at that layer, clusters of 5\ntypes or fewer, and its labels that align)"
        )
        absolute.legend(
            lines, [*names, "Chance level"], title=title, loc="center left", bbox_to_anchor=(1, 0.5)
        )
        relative.set(title=titles[model], ylabel="Aligned clusters / maximum", ylim=(-0.04, 1.08))
        absolute.set(ylabel=f"Aligned clusters, of {own['clusters'].mean():.0f}")
        absolute.yaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        layer_axis(relative, own["layer"])
        layer_axis(absolute, own["layer"])
    return figure
