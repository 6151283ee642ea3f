"""What the user says about input that does not say it itself."""

from dataclasses import dataclass, replace
from numbers import Real

from binairo_lab.core.errors import InputError, optional_switch, quoted
from binairo_lab.core.signs import NO_SIGNS, Signs
from binairo_lab.core.sizes import Size, as_size
from binairo_lab.formats.marks import BLANK, MARKS, mark_of


@dataclass(frozen=True, slots=True)
class Options:
    """`size` binds, and `size_from` says who gave it. `hint` shapes flat text only if it fits.

    `distinct` is rule 3 for input that does not carry the switch, and `distinct_with_signs` the
    same for the forms in which a sign switches it off. `signs` were found beside the cells,
    and `colours` are symbols that the text at hand was seen to use.
    """

    size: Size | None = None
    empty: str | None = None
    distinct: bool = True
    size_from: str = "--size"
    hint: Size | None = None
    distinct_with_signs: bool = False
    signs: Signs = NO_SIGNS
    colours: frozenset[str] = frozenset()

    @property
    def marks(self) -> frozenset[str]:
        """All that may stand in a cell."""
        if self.empty is None and not self.colours:
            return MARKS
        return MARKS | self.colours | {self.empty or BLANK}

    def with_rule_3(self, distinct: bool) -> "Options":
        """The options once the user, or the input, has set the switch."""
        return replace(self, distinct=distinct, distinct_with_signs=distinct)

    def for_signs(self) -> "Options":
        """The options for the cells of a lattice, or of a puzzle with a list of signs."""
        return replace(self, distinct=self.distinct_with_signs)

    def check(self, rows: int, cols: int) -> None:
        """Refuse a size other than the one given."""
        if self.size and self.size != (rows, cols):
            raise InputError(f"the grid is {rows}x{cols}, and {self.says()}.")

    def says(self) -> str:
        """Such as `--size says 8x12`."""
        return f"{self.size_from} says {'x'.join(map(str, self.size or ()))}"


def checked_options(size: object = None, empty: object = None, distinct: object = None) -> Options:
    """Options from a user's values."""
    rule_3 = optional_switch("distinct", distinct)
    if not isinstance(empty, str | Real | None) or isinstance(empty, bool):
        raise InputError(f"the mark of an empty cell is text or a number, not {quoted(empty)}.")
    mark = None if empty is None else mark_of(empty)
    if mark is not None and (mark in ("1", "/", ",", ";", "|") or len(mark) > 8):
        raise InputError(f"{quoted(empty)} cannot be the mark of an empty cell.")
    options = Options(None if size is None else as_size(size), mark)
    return options if rule_3 is None else options.with_rule_3(rule_3)
