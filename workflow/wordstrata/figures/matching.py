"""What becomes of concepts in the next layer, or in another model?"""

import pandas as pd
from matplotlib.figure import Figure

from wordstrata.figures.style import INK, PALE, layer_axis, panels
from wordstrata.study.names import model_titles
from wordstrata.tables import matching as tables

COLOURS = dict(zip(tables.FATES, ["#4477AA", "#66CCEE", "#CCBB44", PALE]))


def concept_matching(matches: pd.DataFrame) -> Figure:
    table = tables.concept_matching(matches)
    titles = model_titles([*table["model"], *table["other_model"]])
    noise = table[table["comparison"] == "noise"]
    pairs = table.drop(noise.index).groupby(["model", "other_model"], sort=False)
    figure, axes = panels(pairs.ngroups, 3, 5.6 if pairs.ngroups == 1 else 3.5, 2.6)
    key = {}
    for ax, ((model, other), own) in zip(axes, pairs):
        base = 0
        for fate, colour in COLOURS.items():
            key[fate.title()] = ax.bar(own["layer"], own[fate], 0.8, bottom=base, color=colour)
            base = base + own[fate]
        (key["New on the other side"],) = ax.plot(own["layer"], own["new"], "o-", color="#AA3377")
        if len(floor := noise[noise["model"] == model]):
            name = "Noise floor: persists when clustered again on 90%"
            (key[name],) = ax.plot(
                floor["layer"], floor["persists"], "D", color=INK, mec="white", ms=6
            )
        ax.set_title(f"{titles[model]}\nto {'the next layer' if model == other else titles[other]}")
        ax.set(ylabel="Concepts (%)", ylim=(0, 104))
        layer_axis(ax, [*own["layer"], *floor["layer"]])
    figure.legend(key.values(), key, loc="outside lower center", ncols=3)
    return figure
