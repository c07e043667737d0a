"""One look for all figures, in Paul Tol's colour-blind-safe palettes."""

import zlib
from collections.abc import Iterable
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import font_manager
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wordstrata.study.names import SET_TITLES

INK, GREY, PALE = "#22262b", "#858b93", "#e6e8eb"
PALETTE = [
    "#332288",
    "#CC6677",
    "#117733",
    "#DDCC77",
    "#88CCEE",
    "#882255",
    "#44AA99",
    "#999933",
    "#AA4499",
]
MARKERS = "os^Dv<>PX*"
SETS = {
    "ngram": ("#332288", "o"),
    "suffix": ("#88CCEE", "s"),
    "prefix": ("#6699CC", "<"),
    "casing": ("#DDAA33", "^"),
    "position": ("#858b93", ">"),
    "pos": ("#CC6677", "D"),
    "pos_textblob": ("#CC6677", "d"),
    "sem": ("#882255", "v"),
    "chunk": ("#AA4499", "P"),
    "ccg": ("#EE7733", "X"),
    "wordnet": ("#117733", "p"),
    "liwc": ("#999933", "h"),
    "empath": ("#44AA99", "*"),
}
SCORE_COLOURS = LinearSegmentedColormap.from_list(
    "score", ["#7f4a0b", "#cf9a48", "#d9d6c8", "#5ab4ac", "#01665e"]
)
LAYER_COLOURS = mpl.colormaps["viridis"]
CORNERS = np.array([[[51, 34, 136], [204, 60, 110]], [[20, 165, 170], [232, 170, 40]]]) / 255
OTHER_SCRIPTS = ("Noto Sans CJK JP", "Noto Sans Devanagari", "Noto Sans Thai", "Arial Unicode MS")

_installed = set(font_manager.get_font_names())
mpl.rcParams.update(
    {
        "text.parse_math": False,  # a word with $ in it is a word
        "font.family": ["DejaVu Sans", *(font for font in OTHER_SCRIPTS if font in _installed)],
        "font.size": 8,
        "axes.titlesize": 9,
        "axes.titlelocation": "left",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": GREY,
        "axes.axisbelow": True,
        "grid.color": PALE,
        "legend.frameon": False,
        "legend.fontsize": 7,
        "legend.title_fontsize": 7,
        "lines.linewidth": 1.3,
        "lines.markersize": 3.5,
        "pdf.fonttype": 42,
        "savefig.dpi": 170,
    }
    | dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], INK)
)


def set_look(name: str) -> dict[str, str]:
    """Return a concept set's colour and marker, which are the same in every figure."""
    mark = zlib.crc32(name.encode())
    usual = PALETTE[mark % len(PALETTE)], MARKERS[mark // 16 % len(MARKERS)]
    return dict(zip(("color", "marker"), SETS.get(name, usual)))


def set_title(name: str) -> str:
    return SET_TITLES.get(name, name)


def position_colours(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Blend four corner colours over the unit square."""
    return np.einsum("ip,jp,ijc->pc", [1 - y, y], [1 - x, x], CORNERS).clip(0, 1)


def panels(
    count: int, columns: int, width: float, height: float, **options: Any
) -> tuple[Figure, list]:
    """Return a figure with `count` axes, each of a size in inches, in rows of up to `columns`."""
    columns = min(columns, count)
    rows = -(-count // columns)
    figure = Figure((width * columns, height * rows + 0.3), layout="constrained")
    axes = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def layer_axis(axes: Any, layers: Iterable[int]) -> None:
    known = sorted(set(layers))
    axes.set_xlabel("Layer")
    axes.grid(axis="y")
    if len(known) <= 14:
        axes.set_xticks(known)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))


def layer_key(figure: Figure, axes: Any, layers: Iterable[int]) -> Any:
    """Add a colour bar of layers, and return the function from a layer to its colour."""
    top = max(max(layers), 1)
    scale = mpl.cm.ScalarMappable(mpl.colors.Normalize(0, top), LAYER_COLOURS)
    figure.colorbar(scale, ax=axes, label="Layer", ticks=MaxNLocator(integer=True), aspect=30)
    return scale.to_rgba


def save(figure: Figure, paths: Iterable[str]) -> None:
    for path in paths:
        figure.savefig(path, metadata={"CreationDate": None} if path.endswith(".pdf") else None)
        figure.set_layout_engine("none")
