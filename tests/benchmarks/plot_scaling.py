"""Draw Ward's time and memory against the number of points."""

import json

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from wordstrata.figures.style import GREY, PALETTE


def plot_scaling(work):
    curve = pd.DataFrame(json.loads((work / "scaling.json").read_text()))
    figure = Figure((7.2, 2.9), layout="constrained")
    (time, memory), n = figure.subplots(1, 2), curve["points"]
    time.loglog(n, curve["seconds"], "o-", color=PALETTE[0], label="wordstrata")
    time.plot(n, curve["g"], "--", color=GREY, label="G: one float32 product of all pairs")
    if (file := work / "news-peer.json").exists():
        peer = json.loads(file.read_text())
        label = "The fastest peer (one thread)"
        time.plot(peer["points"], peer["seconds"], "s", color=PALETTE[1], label=label)
    memory.loglog(n, curve["gb"], "o-", color=PALETTE[0], label="wordstrata")
    memory.plot(n, 4e-9 * n**2, "--", color=GREY, label="All distances in float64 (computed)")
    for axes, title in ((time, "Seconds"), (memory, "Peak memory in GB")):
        axes.set(title=title, xlabel="Vectors")
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
        axes.grid()
        axes.legend(loc="upper left")
    figure.savefig(work / "scaling.png")
