"""The look that all charts share."""

import io
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from binairo_lab.core.errors import InputError, quoted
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

CHART_WIDTH = 720
"""In a notebook's pixels."""

_TECHNIQUE_COLOURS = {
    "pair": "#bfe2f7",
    "gap": LEVEL_COLOURS["easy"],
    "pair-or-gap": LEVEL_COLOURS["easy"],
    "full-count": COLOURS[0],
    "twin": "#7fceb9",
    "one-left": LEVEL_COLOURS["normal"],
    "whole-line": LEVEL_COLOURS["hard"],
    "two-lines": LEVEL_COLOURS["crazy"],
    "what-if": "#777777",
    "search": "#222222",
}

_STYLE: dict[Any, Any] = {
    "figure.figsize": (CHART_WIDTH / 100, 4.5),
    "figure.facecolor": LIGHT.paper,
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.1,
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
    from matplotlib.axes import Axes

    if ax is not None and not isinstance(ax, Axes):
        raise InputError(f"ax must be matplotlib's Axes, not {quoted(ax)}.")
    plt.get_backend()
    with _styled():
        yield plt.subplots()[1] if ax is None else ax


def off_screen(draw: Callable[["Axes"], object]) -> tuple["Axes", bytes]:
    """A chart that pyplot knows nothing of: its axes as they were laid out, and its PNG."""
    from matplotlib.figure import Figure

    with _styled():
        figure, png = Figure(dpi=200), io.BytesIO()
        draw(axes := figure.subplots())
        figure.savefig(png, format="png", dpi="figure")
    return axes, png.getvalue()


def headline(axes: "Axes", text: str) -> None:
    """The title, on as many lines as the axes' width needs."""
    axes.set_title(_wrapped(axes, text, letters_an_inch=12), parse_math=False)


def footnote(axes: "Axes", text: str) -> None:
    """Small print under the axes: the sample, and how it was drawn."""
    axes.annotate(
        _wrapped(axes, text, letters_an_inch=16),
        (0, 0),
        (0, -8),
        ("axes fraction", axes.xaxis.label),
        "offset points",
        va="top",
        color=LIGHT.muted,
        size=8.5,
        parse_math=False,
    )


def side_legend(axes: "Axes", title: str, **options: Any) -> None:
    legend = axes.legend(loc="upper left", bbox_to_anchor=(1, 1), alignment="left", **options)
    legend.set_title(title)
    for text in legend.get_title(), *legend.get_texts():
        text.set_parse_math(False)  # a label may be the user's


def technique_colours(names: Iterable[str]) -> dict[str, str]:
    """Each technique in the colour of the level that brings it in. A user's own are pink."""
    return {name: _TECHNIQUE_COLOURS.get(name, COLOURS[4]) for name in names}


def text_colour_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return LIGHT.text if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else LIGHT.paper


def _wrapped(axes: "Axes", text: str, letters_an_inch: int) -> str:
    inches = axes.get_position().width * axes.figure.bbox.width / axes.figure.dpi
    width = max(24, round(inches * letters_an_inch))
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


@contextmanager
def _styled() -> Iterator[None]:
    """Not rc_context, which would also undo what a notebook's back end sets as it first loads."""
    from matplotlib import rcParams
    from matplotlib.rcsetup import cycler

    style = {**_STYLE, "axes.prop_cycle": cycler(color=COLOURS)}
    before = {name: rcParams[name] for name in style}
    rcParams.update(style)
    try:
        yield
    finally:
        rcParams.update(before)
