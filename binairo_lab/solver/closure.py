"""Follow the one-line techniques as far as they go, as fast as Python allows.

Where they end does not depend on their order, so no steps are kept and only the lines that
changed are looked at again. What they make of a line is remembered.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from binairo_lab.solver.fillings import Bits, Twins, is_broken
from binairo_lab.solver.position import Position, Shape
from binairo_lab.solver.techniques import LINE_TECHNIQUES, NOTHING, SEE_TWINS, Technique

_CLASH = -1
_MOST_REMEMBERED = 1 << 16


class _Outcomes(dict[int, int]):
    """A packed line, and what the techniques make of it without rule 3."""

    def __init__(self, length: int, techniques: tuple[Technique, ...]) -> None:
        self.length, self.techniques = length, techniques

    def __missing__(self, packed: int) -> int:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        length = self.length
        zeros, ones = packed & (1 << length) - 1, packed >> length
        for technique in self.techniques:
            found = technique(length, zeros, ones, ())
            if found is None:
                outcome = _CLASH
                break
            if found[0] or found[1]:  # the fuller line is likely to be remembered already
                outcome = self[packed | found[0] | found[1] << length]
                break
        else:
            outcome = _CLASH if is_broken(length, zeros, ones) else packed
        self[packed] = outcome
        return outcome


_outcomes = cache(_Outcomes)


class Closure:
    """The one-line techniques among `techniques`, for positions of one shape."""

    def __init__(self, shape: Shape, techniques: frozenset[str]) -> None:
        names = [name for name in LINE_TECHNIQUES if name in techniques and name != "twin"]
        if "whole-line" in names:  # it settles all that the others do
            names = ["whole-line"]
        chosen = tuple(LINE_TECHNIQUES[name] for name in names)
        self._outcomes = [_outcomes(length, chosen) for length in shape.lengths]
        with_twins = [LINE_TECHNIQUES[name] for name in SEE_TWINS if name in techniques]
        self._with_twins = with_twins[-1] if with_twins else None
        self._shape = shape
        self._directions = [
            (lines.start, lines.stop, shape.lengths[lines.start])
            for lines in (shape.directions if shape.distinct else ())
        ]

    def settle(self, position: Position, changed: Iterable[int] | None = None) -> bool:
        """Fill all that can be filled. False if a rule breaks or a line is seen to have no filling.

        `changed` names the lines that changed since the position was last settled.
        """
        todo: set[int] | None = set(range(len(position.lines)) if changed is None else changed)
        while todo is not None and self.spread(position, todo):
            todo = self._use_twins(position)
            if todo is not None and not todo:
                return True
        return False

    def spread(self, position: Position, todo: set[int]) -> bool:
        """Settle without rule 3, using up `todo`."""
        lines, outcomes, crossings = position.lines, self._outcomes, self._shape.crossings
        while todo:
            line = todo.pop()
            before = lines[line]
            after = outcomes[line][before]
            if after != before:
                if after == _CLASH:
                    return False
                lines[line] = after
                added, crossing = after ^ before, crossings[line]
                while added:
                    at = added.bit_length() - 1
                    added ^= 1 << at
                    other, bit = crossing[at]
                    lines[other] |= bit
                    todo.add(other)
        return True

    def _use_twins(self, position: Position) -> set[int] | None:
        """Take steps that need rule 3, and return the lines they changed. None on a clash."""
        changed: set[int] = set()
        for start, stop, length in self._directions:
            parallel = position.lines[start:stop]
            finished = [packed for packed in parallel if packed.bit_count() == length]
            if not finished:
                continue
            if len(set(finished)) < len(finished):
                return None
            for line, packed in enumerate(parallel, start) if self._with_twins else ():
                twins: Twins = ()
                for twin in finished:
                    if twin & packed == packed != twin:
                        twins += (twin >> length,)
                if twins and (found := _seen(self._with_twins, length, packed, twins)) != NOTHING:
                    if found is None:
                        return None
                    changed |= position.put_all(position.cells(line, found))
            if changed:
                break
        return changed


@lru_cache(maxsize=_MOST_REMEMBERED)
def _seen(technique: Technique, length: int, packed: int, twins: Twins) -> Bits | None:
    return technique(length, packed & (1 << length) - 1, packed >> length, twins)


closure_for = cache(Closure)
