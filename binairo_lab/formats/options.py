"""What the user says about input that does not say it itself."""

from dataclasses import dataclass

from binairo_lab.core.errors import InputError, quoted, switch
from binairo_lab.core.sizes import Size, as_size
from binairo_lab.formats.marks import mark_of


@dataclass(frozen=True, slots=True)
class Options:
    """`size` binds, and `size_from` says who gave it. `hint` shapes flat text only if it fits."""

    size: Size | None = None
    empty: str | None = None
    distinct: bool = True
    size_from: str = "--size"
    hint: Size | None = None

    def check(self, rows: int, cols: int) -> None:
        """Refuse a size other than the one given."""
        if self.size and self.size != (rows, cols):
            raise InputError(f"the grid is {rows}x{cols}, and {self.says()}.")

    def says(self) -> str:
        """Such as `--size says 8x12`."""
        return f"{self.size_from} says {'x'.join(map(str, self.size or ()))}"


def checked_options(size: object = None, empty: object = None, distinct: object = True) -> Options:
    """Options from a user's values."""
    rule_3 = switch("distinct", distinct)
    mark = None if empty is None else mark_of(empty)
    if mark is not None and (mark in ("1", "/", ",", ";", "|") or len(mark) > 8):
        raise InputError(f"{quoted(empty)} cannot be the mark of an empty cell.")
    return Options(None if size is None else as_size(size), mark, rule_3)
