"""How much do the results hang on K and θ?"""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from wordstrata.figures.style import LAYER_COLOURS, layer_key, panels
from wordstrata.study.names import model_titles
from wordstrata.tables import robustness as tables

MEASURES = {
    "distortion": "Share of variance within clusters",
    "silhouette": "Mean silhouette",
    "percent": "Aligned clusters (%)",
}


def choice_of_k(sweeps: pd.DataFrame, theta: float) -> Figure:
    table = tables.choice_of_k(sweeps, theta)
    titles = model_titles(table["model"])
    figure, axes = panels(3 * len(titles), 3, 3.1, 2.4)
    colour = layer_key(figure, axes, table["layer"])
    for index, (model, own) in enumerate(table.groupby("model", sort=False)):
        for ax, (measure, name) in zip(axes[3 * index :], MEASURES.items()):
            for layer, curve in own.groupby("layer"):
                ax.plot(curve["k"], curve[measure], marker=".", color=colour(layer), lw=1)
            ax.set(xlabel="K", ylabel=name)
            ax.grid(axis="y")
        axes[3 * index].set_title(titles[model])
    return figure


def sensitivity(sweeps: pd.DataFrame) -> Figure:
    table = tables.sensitivity(sweeps)
    titles = model_titles(table["model"])
    figure, axes = panels(len(titles), 2, 5.2, 2.8)
    for ax, (model, own) in zip(axes, table.groupby("model", sort=False)):
        grid = own.pivot(index="theta", columns="k", values="percent")
        image = ax.imshow(grid, LAYER_COLOURS, vmin=0, vmax=100, aspect="auto", origin="lower")
        for (row, column), value in np.ndenumerate(grid):
            shade = "black" if value > 60 else "white"
            ax.text(column, row, f"{value:.0f}", ha="center", va="center", size=7, color=shade)
        ax.set_xticks(range(grid.shape[1]), grid.columns)
        ax.set_yticks(range(grid.shape[0]), grid.index)
        ax.set(title=titles[model], xlabel="K", ylabel="θ")
    figure.colorbar(image, ax=axes, label="Aligned clusters (%), mean of layers")
    return figure
