"""Fit a chart's words and legend to the room that it has, whenever its figure is drawn.

So a chart is whole at any size, even one that is set after it was made.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.legend import Legend
from matplotlib.patches import Rectangle
from matplotlib.text import Annotation, Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Bbox, ScaledTranslation

NARROW_INCHES = 4.8
_GAP_POINTS = 5
_SOFT_BREAK = " \n"
"""Marks a line break of ours, which the next fitting may undo."""


@dataclass
class Parts:
    """What a chart has besides its axes. `options` are those of the `legend`."""

    caption: Annotation | None = None
    legend: Legend | None = None
    options: dict[str, Any] = field(default_factory=dict)
    under: list[Any] = field(default_factory=list)
    spacer: Rectangle | None = None


def parts_of(axes: Axes) -> Parts:
    parts: Parts = vars(axes).setdefault("_binairo_lab_parts", Parts())
    return parts


def is_narrow(axes: Axes) -> bool:
    """Whether the chart has no more room than a column of a paper."""
    return bool(_room(axes).width < NARROW_INCHES * axes.figure.dpi)


def keep_fitted(axes: Axes) -> None:
    """Fit a chart now, and at each drawing too, unless the user lays out the figure otherwise."""
    figure = axes.get_figure(root=True)
    assert figure is not None
    engine, margins = figure.get_layout_engine(), vars(figure.subplotpars)
    usual = rcParams.find_all("figure.subplot")
    untouched = all(margins[name.rpartition(".")[2]] == each for name, each in usual.items())
    if type(engine) is ConstrainedLayoutEngine:
        figure.set_layout_engine(_FittingLayout(**engine.get()))
    elif engine is None and untouched and all(each.get_subplotspec() for each in figure.axes):
        figure.set_layout_engine(_FittingLayout())
    _fit(axes, isinstance(figure.get_layout_engine(), _FittingLayout))


class _FittingLayout(ConstrainedLayoutEngine):
    """Constrained layout, which sees what stands under a chart only as an empty spacer.

    That is as wide as the chart with its labels, and would otherwise push the axes inwards.
    """

    def execute(self, fig: Figure) -> None:
        charts = [axes for axes in fig.axes if "_binairo_lab_parts" in vars(axes)]
        for last in False, False, True:
            for axes in charts:
                _fit(axes, True)
            under = [each for axes in charts for each in parts_of(axes).under]
            if not last:
                for each in under:
                    each.set_in_layout(False)
                super().execute(fig)
            for each in under:
                each.set_in_layout(True)  # as a tight bounding box must hold it


def _fit(axes: Axes, is_ours: bool) -> None:
    parts, box, room, narrow = parts_of(axes), axes.bbox, _room(axes), is_narrow(axes)
    point = axes.figure.dpi / 72
    left = room.x0 + _GAP_POINTS * point if narrow and is_ours else box.x0
    width, start = (room.x1 - _GAP_POINTS * point - left) / point, (left - box.x0) / box.width
    for title in _titles(axes):
        if title.get_horizontalalignment() == "left":
            title.set_x(start)
            _wrap(title, width)
        else:
            _wrap(title, _round(box.intervalx, room.intervalx) / point)
    _wrap(axes.xaxis.label, _round(box.intervalx, room.intervalx) / point)
    top = box.y1 + _GAP_POINTS * point if _titles(axes) else room.y1
    _wrap(axes.yaxis.label, _round(box.intervaly, (room.y0, top)) / point)
    labels = axes.xaxis.get_tightbbox()
    depth = (box.y0 - min(box.y0, labels.y0 if labels else box.y0)) / point
    parts.under = []
    if parts.legend and parts.legend is axes.get_legend():  # and not one of the user's
        if narrow:
            legend = _legend_under(axes, start, depth + _GAP_POINTS, width * point)
            depth += _GAP_POINTS + legend.get_window_extent().height / point
            parts.under.append(legend)
        elif parts.options.get("ncols"):
            add_legend(axes, parts.options | {"ncols": 0})
    if parts.caption is not None:
        _wrap(parts.caption, width)
        parts.caption.xy, parts.caption.xyann = (start, 0), (0, -depth - _GAP_POINTS)
        depth += _GAP_POINTS + parts.caption.get_window_extent().height / point
        parts.under.append(parts.caption)
    if parts.spacer is None:
        parts.spacer = Rectangle((0.5, 0), 0, 0, alpha=0, clip_on=False, transform=axes.transAxes)
        axes.add_artist(parts.spacer)
    parts.spacer.set_transform(axes.transAxes + _down(axes, depth))
    parts.spacer.set_bounds(0.5, 0, 1e-6, 1e-6)


def add_legend(axes: Axes, options: dict[str, Any], **place: Any) -> Legend:
    """The legend, beside the axes unless it has a `place`. `ncols` is 0 there."""
    place = {"loc": "upper left", "bbox_to_anchor": (1, 1), "alignment": "left"} | place
    legend = axes.legend(**options | place | {"ncols": options.get("ncols") or 1})
    parts_of(axes).legend, parts_of(axes).options = legend, options
    for text in legend.get_title(), *legend.get_texts():
        text.set_parse_math(False)  # a label may be the user's
    return legend


def _legend_under(axes: Axes, x: float, depth: float, width: float) -> Legend:
    """The legend under the axes, in as many columns as fit."""
    options = parts_of(axes).options
    place = {"bbox_to_anchor": (x, 0), "bbox_transform": axes.transAxes + _down(axes, depth)}
    tight = {"borderaxespad": 0, "borderpad": 0, "columnspacing": 0.9, "handletextpad": 0.3}
    tight |= {"handlelength": 1.2, "labelspacing": 0.2}
    for columns in range(min(6, len(axes.get_legend_handles_labels()[1])) or 1, 0, -1):
        legend = add_legend(axes, options | {"ncols": columns}, **place, **tight)
        if legend.get_window_extent().width <= width:
            break
    return legend


def _down(axes: Axes, points: float) -> ScaledTranslation:
    return ScaledTranslation(0, -points / 72, axes.figure.dpi_scale_trans)


def _room(axes: Axes) -> Bbox:
    """The part of the figure that is this chart's, in pixels."""
    if (place := axes.get_subplotspec()) is None:
        return Bbox(axes.figure.bbox.get_points())
    rows, cols = place.get_gridspec().get_geometry()
    across, down = place.colspan, place.rowspan
    share = [
        [across.start / cols, 1 - down.stop / rows],
        [across.stop / cols, 1 - down.start / rows],
    ]
    return Bbox(share).transformed(axes.figure.transSubfigure)


def _round(inner: Any, outer: Any) -> float:
    """The length of the longest text, centred on one span, that stays well inside another."""
    middle = sum(inner) / 2
    return float(1.9 * min(middle - outer[0], outer[1] - middle))


def _titles(axes: Axes) -> list[Text]:
    texts = [each for each in axes.get_children() if type(each) is Text and each not in axes.texts]
    return [each for each in texts if each.get_text()]


def _wrap(text: Text, points: float) -> None:
    """Break the text between words, so that no line is longer than this."""
    whole, font = text.get_text().replace(_SOFT_BREAK, " "), text.get_fontproperties()
    if text.get_parse_math() and "$" in whole:
        return

    def length(word: str) -> float:
        return _length(f"{word} ", font.copy())

    def broken(paragraph: str) -> str:
        lines: list[str] = []
        for word in paragraph.split(" "):
            if lines and sum(map(length, f"{lines[-1]} {word}".split(" "))) <= points:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return _SOFT_BREAK.join(lines)

    text.set_text("\n".join(map(broken, whole.split("\n"))))


@lru_cache(maxsize=4096)
def _length(text: str, font: FontProperties) -> float:
    """In points, with the few per cent that hinting may add on a screen."""
    return float(1.04 * text_to_path.get_text_width_height_descent(text, font, False)[0])
