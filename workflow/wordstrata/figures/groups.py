"""Word groups along the functionality continuum."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from wordstrata.figures.lettering import clipped
from wordstrata.figures.style import MARKERS, PALE, PALETTE, layer_axis, panels
from wordstrata.study.names import model_titles

COLUMNS, WORDS = 4, 9


def word_groups(scores: pd.DataFrame, groups: list[dict[str, Any]]) -> Figure:
    titles, columns = model_titles(scores["model"]), min(COLUMNS, len(groups))
    each = len(groups) + -len(groups) % columns  # every model starts a row
    figure, axes = panels(each * len(titles), columns, 3.1, 2.1)
    for index, (model, own) in enumerate(scores.groupby("model", sort=False)):
        grid = own.pivot(index="layer", columns="word", values="self_similarity")
        mean, spread = grid.mean(axis=1), grid.std(axis=1, ddof=0)
        for ax in axes[index * each + len(groups) : (index + 1) * each]:
            ax.remove()
        for ax, group in zip(axes[index * each :], groups):
            ax.fill_between(grid.index, mean - spread, mean + spread, color=PALE, lw=0)
            words = [word for word in group["words"] if word in grid][:WORDS]
            lines = [
                ax.plot(grid[word], color=colour, marker=marker, ms=2.2, lw=1)[0]
                for word, colour, marker in zip(words, PALETTE, MARKERS)
            ]
            names, note = (
                [clipped(word, 14) for word in words],
                None if words else "None in\nthe corpus",
            )
            ax.legend(
                lines,
                names,
                title=note,
                loc="center left",
                bbox_to_anchor=(1, 0.5),
                handlelength=1.2,
                fontsize=6.5,
            )
            ax.set(title=f"{group['name']}\n", ylim=(grid.min().min() - 0.03, 1.02))
            ax.annotate(titles[model], (0, 1.04), xycoords="axes fraction", size=7, alpha=0.65)
            layer_axis(ax, grid.index[:: 1 + len(grid) // 8])
    figure.supylabel("Self-similarity (grey: the mid area of all words)", size=8)
    return figure
