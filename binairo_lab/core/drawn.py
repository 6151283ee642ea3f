"""How a grid or a result draws itself in a notebook."""

from importlib import import_module


class Drawn:
    """Shown in a notebook as the picture that `draw.results.bundle` makes for its class."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> object:
        # The one import that points up the layers, made only when a notebook asks.
        return import_module("binairo_lab.draw.results").bundle(self)
