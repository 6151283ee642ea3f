"""Turn a use into a step, with the evidence that lets a person check it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from binairo_lab.core.breaks import breaks
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.places import Cell, Line
from binairo_lab.core.symbols import other
from binairo_lab.solver.chains import cut, follow
from binairo_lab.solver.fillings import agreed, as_text, count_fillings, each_filling
from binairo_lab.solver.position import Position
from binairo_lab.solver.search import lines_that_force
from binairo_lab.solver.sentences import say
from binairo_lab.solver.steps import MOST_LISTED, Chain, Clash, Crossing, Fillings, Pairs, Step
from binairo_lab.solver.techniques import SEE_TWINS
from binairo_lab.solver.two_lines import Limit, limits_on, settled
from binairo_lab.solver.uses import Use, filled_cells, relied_on

_Item = TypeVar("_Item")


def step_for(position: Position, use: Use, symbols: str, deadline: Deadline) -> Step:
    """The step that a use is, said in the words of `symbols`. Rung 8 may raise OutOfTime."""
    match use.technique:
        case "two-lines":
            step = _two_lines(position, use)
        case "what-if":
            step = _what_if(position, use, symbols)
        case "search":
            step = _search(position, use, deadline)
        case _:
            step = _one_line(position, use)
    return replace(step, text=say(step, symbols), symbols=symbols)


def clash_in(position: Position, line: int) -> Clash:
    """What is wrong with a line that has no filling."""
    grid, name = position.grid(), position.shape.names[line]
    broken = next((each for each in breaks(grid) if name in each.lines), None)
    twins = [] if broken else position.twin_lines(line)
    return Clash(grid, name, broken, _names(position, twins))


def _one_line(position: Position, use: Use) -> Step:
    (line,) = use.lines
    lines, because, evidence = [line], relied_on(position, use), None
    if use.technique in SEE_TWINS:
        lines += _twins_that_matter(position, line, use.cells)
        because, evidence = filled_cells(position, lines), _fillings(position, line)
    names = _names(position, lines)
    return Step(use.technique, use.cells, position.grid(), names, tuple(because), evidence)


def _twins_that_matter(position: Position, line: int, cells: dict[Cell, int]) -> list[int]:
    """The finished lines that, but for rule 3, would be a filling with other symbols in `cells`."""
    name = position.shape.names[line]
    return [
        twin
        for twin in position.twin_lines(line)
        if any(position.bits(twin)[2] >> name.place(cell) & 1 != cells[cell] for cell in cells)
    ]


def _fillings(position: Position, line: int) -> Fillings:
    bits, twins, names = position.bits(line), position.twins(line), position.shape.names
    first = islice(each_filling(*bits, twins), MOST_LISTED)
    return Fillings(
        names[line],
        count_fillings(*bits, twins),
        tuple(as_text(bits[0], ~ones, ones) for ones in first),
        tuple((as_text(*position.bits(twin)), names[twin]) for twin in position.twin_lines(line)),
    )


def _two_lines(position: Position, use: Use) -> Step:
    first, second = use.lines
    limits = limits_on(position, first, second)
    for limit in limits[::-1]:
        rest = [each for each in limits if each != limit]
        if settled(position, first, second, rest) == use.cells:
            limits = rest
    crossings = tuple(_crossing(position, first, second, limit) for limit in limits)
    fillings = _fillings(position, first), _fillings(position, second)
    after = position.copy()
    after.put_all(use.cells)
    kept = [count_fillings(*after.bits(line), position.twins(line)) for line in use.lines]
    failed = islice(_failed_pairs(position, use, crossings), MOST_LISTED)
    total = fillings[0].count * fillings[1].count
    evidence = Pairs(fillings, crossings, total - kept[0] * kept[1], tuple(failed))
    own = [first, second, *_twins_of_a_pair(position, use, limits)]
    lines = _once([*_names(position, own), *(line for each in crossings for line in each.lines)])
    because = [*filled_cells(position, own), *(cell for each in crossings for cell in each.because)]
    return Step("two-lines", use.cells, position.grid(), lines, _once(because), evidence)


def _twins_of_a_pair(position: Position, use: Use, limits: list[Limit]) -> list[int]:
    """The finished lines without which the two lines would settle less."""
    first, second = use.lines
    trial, needed = position.copy(), []
    for twin in _once([*position.twin_lines(first), *position.twin_lines(second)]):
        trial.lines[twin] = 0
        if settled(trial, first, second, limits) != use.cells:
            trial.lines[twin] = position.lines[twin]
            needed.append(twin)
    return needed


def _crossing(position: Position, first: int, second: int, limit: Limit) -> Crossing:
    one, another = _names(position, (first, second))
    lines = tuple(one.crossing(at) for at in limit.places)
    cells = tuple(line.cell(at) for at in limit.places for line in (one, another))
    because = filled_cells(position, [position.shape.numbers[line] for line in lines])
    if limit.symbol is not None:
        because = [cell for cell in because if position.holds(cell, limit.symbol)]
    if limit.kind == "three":
        window = range(another.at - 2, one.at + 3)
        because = [cell for cell in because if lines[0].place(cell) in window][:1]
    return Crossing(limit.kind, lines, cells, limit.symbol, tuple(because))


def _failed_pairs(
    position: Position, use: Use, crossings: tuple[Crossing, ...]
) -> Iterator[tuple[str, str, Crossing]]:
    """The pairs of fillings that go against the use, each with a crossing line it breaks."""
    name = position.shape.names[use.lines[0]]
    trial = position.copy()
    for cell, symbol in use.cells.items():  # each pair under the first cell it goes against
        against = trial.copy()
        against.put(cell, other(symbol))
        trial.put(cell, symbol)
        one, another = ((*against.bits(line), position.twins(line)) for line in use.lines)
        for a in each_filling(*one) if agreed(*another) else ():
            for b in each_filling(*another):
                texts = as_text(one[0], ~a, a), as_text(one[0], ~b, b)
                for crossing in crossings:
                    held = [
                        texts[at % 2][name.place(each)] for at, each in enumerate(crossing.cells)
                    ]
                    twinned = crossing.kind == "twins" and held[:2] == held[2:]
                    if twinned or held == [str(crossing.symbol)] * 2:
                        yield (*texts, crossing)
                        break
                else:  # only a puzzle without a solution has such a pair
                    return


def _what_if(position: Position, use: Use, symbols: str) -> Step:
    ((cell, symbol),) = use.cells.items()
    supposed = other(symbol)
    links = cut(position, cell, supposed, follow(position, cell, supposed))
    trial, steps = position.copy(), []
    trial.put(cell, supposed)
    for link in links.uses:
        steps.append(step_for(trial, link, symbols, Deadline()))
        trial.put_all(link.cells)
    clash = clash_in(trial, links.clash)
    last_lines = clash.broken.lines if clash.broken else (clash.line, *clash.twins)
    last_cells = filled_cells(trial, [trial.shape.numbers[line] for line in last_lines])
    cells = [each for step in steps for each in step.because]
    cells += clash.broken.cells if clash.broken else last_cells
    because = _once(each for each in cells if not position.is_empty(each))
    lines = _once([*(line for step in steps for line in step.lines), *last_lines])
    chain = Chain(cell, supposed, tuple(steps), clash)
    return Step("what-if", use.cells, position.grid(), lines, because, chain)


def _search(position: Position, use: Use, deadline: Deadline) -> Step:
    ((cell, symbol),) = use.cells.items()
    grid = position.grid()
    lines = lines_that_force(grid, cell, symbol, deadline)
    because = filled_cells(position, [position.shape.numbers[line] for line in lines])
    return Step("search", use.cells, grid, tuple(lines), _once(because))


def _names(position: Position, lines: Iterable[int]) -> tuple[Line, ...]:
    return tuple(position.shape.names[line] for line in lines)


def _once(items: Iterable[_Item]) -> tuple[_Item, ...]:
    return tuple(dict.fromkeys(items))
