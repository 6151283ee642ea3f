"""A diagnosis as users get it: the facts, which it can also say and draw."""

from dataclasses import dataclass

from binairo_lab.core.drawn import Drawn
from binairo_lab.core.faults import Faults
from binairo_lab.words.diagnoses import say_diagnosis


@dataclass(frozen=True, repr=False, kw_only=True)
class Diagnosis(Faults, Drawn):
    """Why a `puzzle` has its `verdict`, and what would mend it. `symbols` are those it shows."""

    symbols: str = "suns"

    def say(self, *, symbols: str | None = None) -> str:
        """The diagnosis in a few sentences."""
        return " ".join(say_diagnosis(self, self.symbols if symbols is None else symbols))

    def __str__(self) -> str:
        return self.say()

    def __repr__(self) -> str:
        names = ("clash", "flip", "remove", "open", "add", "redundant")
        sets = {name: getattr(self, name) for name in names}
        sizes = [f"{name} {len(cells)}" for name, cells in sets.items() if cells is not None]
        doubt = [] if self.proved else ["not proved"]
        return f"<Diagnosis: {', '.join([self.verdict, *sizes, *doubt])}>"
