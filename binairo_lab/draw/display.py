"""The picture of any grid or result. Only the code that draws this one is loaded."""

from collections.abc import Callable
from functools import partial
from typing import Any

from binairo_lab.draw import bundles
from binairo_lab.draw.bundles import CHART_WIDTH, Bundle, raster_bundle


def bundle(shown: object) -> Bundle:
    """What a notebook shows for an object."""
    if draw := chart_of(shown):
        from binairo_lab.draw.charts.style import off_screen

        return raster_bundle(shown, off_screen(draw)[1], CHART_WIDTH)
    _register_pictures(_modules_of(shown))
    return bundles.bundle(shown)


def chart_of(shown: Any) -> Callable[[Any], object] | None:
    """For a result that is shown as a chart, what draws it on matplotlib's axes."""
    if "binairo_lab.prover.comparison" in _modules_of(shown):
        from binairo_lab.draw.charts.encodings import draw_comparison

        return partial(draw_comparison, shown)
    return None


def _modules_of(shown: object) -> list[str]:
    """Where an object's classes are defined. To test with `isinstance` would import them all."""
    return [kind.__module__ for kind in type(shown).__mro__]


def _register_pictures(modules: list[str]) -> None:
    for module in modules:
        match module.split(".")[:2]:
            case ["binairo_lab", "pictures"]:
                import binairo_lab.draw.results.pictures
            case ["binairo_lab", "prover"]:
                import binairo_lab.draw.results.prover
            case ["binairo_lab", "setter"]:
                import binairo_lab.draw.results.setter
            case ["binairo_lab", "solver"]:
                import binairo_lab.draw.results.solver
            case ["binairo_lab", "teaching"]:
                import binairo_lab.draw.results.teaching  # noqa: F401
