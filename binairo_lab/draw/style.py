"""The look that all charts share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from binairo_lab.draw.palettes import LIGHT

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#f0e442", "#333333")
"""Okabe and Ito's colours, which colour-blind readers can tell apart."""

LEVEL_COLOURS = {
    "easy": "#56b4e9",
    "normal": "#009e73",
    "hard": "#e69f00",
    "crazy": "#d55e00",
    "beyond": "#333333",
}
LEVEL_MARKERS = {"easy": "o", "normal": "s", "hard": "^", "crazy": "D", "beyond": "X"}
BOOK_COLOURS = {"easy": "#56b4e9", "medium": "#0072b2", "hard": "#cc79a7", "beyond": "#333333"}

_STYLE: dict[Any, Any] = {
    "figure.figsize": (7.2, 4.2),
    "figure.facecolor": LIGHT.paper,
    "figure.constrained_layout.use": True,
    "font.size": 10,
    "text.color": LIGHT.text,
    "axes.facecolor": LIGHT.paper,
    "axes.edgecolor": LIGHT.frame,
    "axes.labelcolor": LIGHT.text,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11.5,
    "axes.titleweight": "bold",
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e6eaf0",
    "xtick.color": LIGHT.muted,
    "ytick.color": LIGHT.muted,
    "legend.frameon": False,
}


@contextmanager
def chart(ax: "Axes | None" = None) -> Iterator["Axes"]:
    """The axes to draw on, new unless given. The shared style holds inside the block only."""
    import matplotlib.pyplot as plt
    from matplotlib.rcsetup import cycler

    # Not rc_context, which would also undo what a notebook's back end sets as it first loads.
    style = {**_STYLE, "axes.prop_cycle": cycler(color=COLOURS)}
    plt.get_backend()
    before = {name: plt.rcParams[name] for name in style}
    plt.rcParams.update(style)
    try:
        yield plt.subplots()[1] if ax is None else ax
    finally:
        plt.rcParams.update(before)
