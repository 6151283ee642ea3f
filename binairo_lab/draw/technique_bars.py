"""The strip of a trace: a bar for each step, the taller the harder its technique."""

from collections.abc import Sequence

from binairo_lab.draw.palettes import LEVEL_COLOURS, OWN_TECHNIQUE_COLOUR
from binairo_lab.draw.shapes import document, path
from binairo_lab.solver.labels import EASY, TECHNIQUES, level_of
from binairo_lab.solver.steps import Step

HEIGHT = 48

_BEYOND = "#8a63d2"  # the charts' near-black would vanish on a dark page
_OWN_HEIGHT = 0.77


def bar_colour(technique: str) -> str:
    """The colour of the game's level that brings the technique in."""
    if technique not in TECHNIQUES:
        return OWN_TECHNIQUE_COLOUR
    return (LEVEL_COLOURS | {"beyond": _BEYOND})[level_of(technique)]


def bar_height(technique: str) -> float:
    """The height of a technique's bar, as a share of the strip's. It sorts them easiest first."""
    if technique not in TECHNIQUES:
        return _OWN_HEIGHT
    return (TECHNIQUES.index(technique) + 1) / len(TECHNIQUES)


def technique_bars_svg(steps: Sequence[Step], *, width: float = 600, margin: int = 0) -> str:
    """The strip. `margin` leaves so many bars' room at each end."""
    slot = width / max(1, len(steps) + 2 * margin)
    bar = slot * (0.8 if slot > 3 else 1)
    starts: dict[str, list[float]] = {}
    for at, step in enumerate(steps, margin):
        starts.setdefault(step.technique, []).append((at + 0.5) * slot - bar / 2)
    body = ""
    for technique in sorted(starts, key=bar_height):  # so that no easy step hides a hard one
        tall, wide = HEIGHT * bar_height(technique), max(bar, 1.5 * (technique not in EASY))
        bars = [f"M{x:.2f} {HEIGHT}v{-tall:g}h{wide:.2f}v{tall:g}z" for x in starts[technique]]
        body += path("".join(bars), fill=bar_colour(technique))
    return document(body, (0, 0, width, HEIGHT), 1, "How hard each step is")


def depth_bars_svg(depths: Sequence[int], width: float = 600) -> str:
    """The strip of a search: a bar for each node, the taller the deeper."""
    slot, unit = width / len(depths), HEIGHT / (max(depths) + 1)
    bar = slot * (0.8 if slot > 3 else 1)
    bars = [
        f"M{(at + 0.5) * slot - bar / 2:.2f} {HEIGHT}v{-(depth + 1) * unit:.1f}h{bar:.2f}V{HEIGHT}z"
        for at, depth in enumerate(depths)
    ]
    body = path("".join(bars), fill=LEVEL_COLOURS["easy"])
    return document(body, (0, 0, width, HEIGHT), 1, "How deep each node is")
