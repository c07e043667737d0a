"""All models side by side, from the table `alignment` alone, so that it can span several runs."""

import pandas as pd
from matplotlib.figure import Figure

from wordstrata.figures.style import MARKERS, PALETTE, layer_axis, panels, set_title
from wordstrata.study.names import model_titles
from wordstrata.study.plan import MAIN


def across_models(alignment: pd.DataFrame) -> Figure:
    """A panel for each set, at the largest K of each model. Further samples are dashed."""
    rows = alignment[alignment["k"] == alignment.groupby(["model", "sample"])["k"].transform("max")]
    titles, lines = model_titles(rows["model"].unique()), {}
    figure, axes = panels(rows["concept_set"].nunique(), 4, 2.7, 2.1)
    for ax, (name, own) in zip(axes, rows.groupby("concept_set", sort=False)):
        for (model, sample), curve in own.groupby(["model", "sample"], sort=False):
            index, title = list(titles).index(model), titles[model]
            (lines[title if sample == MAIN else f"{title}, {sample}"],) = ax.plot(
                curve["layer"],
                100 * curve["aligned"] / curve["clusters"],
                "-" if sample == MAIN else "--",
                color=PALETTE[index % len(PALETTE)],
                marker=MARKERS[index % len(MARKERS)],
            )
        ax.set(title=set_title(name), ylim=(0, max(ax.get_ylim()[1], 1)))
        layer_axis(ax, own["layer"])
    figure.supylabel("Aligned clusters (%)", size="medium")
    figure.legend(lines.values(), lines.keys(), loc="outside upper center", ncols=5)
    return figure
