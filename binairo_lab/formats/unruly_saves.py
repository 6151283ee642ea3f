"""Games that Unruly saved: the puzzle, and the position that the player had reached.

Each line is `NAME:length:value`. A move is `P1,x,y` (or `P0`, or `P-` to empty a cell), and
`STATEPOS` is one more than the number of moves that were not undone.
"""

import re
from dataclasses import replace

from binairo_lab.core.errors import InputError, quoted
from binairo_lab.core.grid import Grid
from binairo_lab.formats.entry import Entry
from binairo_lab.formats.lines import Lines
from binairo_lab.formats.options import Options
from binairo_lab.formats.unruly import GAME_ID, from_unruly

SAVE_START = "SAVEFILE:"

_FIELD = re.compile(r"([A-Z]{1,8}) *:([0-9]{1,9}):(.*)")
_PLACE = re.compile(r"P([01-]),([0-9]{1,2}),([0-9]{1,2})")
_MOVES = ("MOVE", "SOLVE", "RESTART")


def read_save(lines: Lines, options: Options) -> Entry:
    """The save that starts on the next line, moving past it."""
    fields = _fields(lines)
    head = dict(reversed(fields))
    if head.get("GAME", "Unruly") != "Unruly":
        raise InputError(f"this is a saved game of {quoted(head['GAME'])}, not of Unruly.")
    game_id = GAME_ID.fullmatch(f"{head.get('CPARAMS') or head.get('PARAMS')}:{head.get('DESC')}")
    moves = [field for field in fields if field[0] in _MOVES]
    states = [str(count + 1) for count in range(len(moves) + 1)]
    if not game_id or head.get("NSTATES") != states[-1] or head.get("STATEPOS") not in states:
        raise _damaged("a line is wrong or missing")
    position = puzzle = from_unruly(game_id)
    options.check(puzzle.rows, puzzle.cols)
    for name, move in moves[: states.index(head["STATEPOS"])]:
        position = puzzle if name == "RESTART" else _after(move, position)
    if any(position[cell] != symbol for cell, symbol in puzzle.filled().items()):
        raise _damaged("a move changes a given")
    return Entry(puzzle, position=position)


def _fields(lines: Lines) -> list[tuple[str, str]]:
    fields: list[tuple[str, str]] = []
    cut_short = False
    while not (fields and lines[0].raw.lstrip().startswith(SAVE_START)) and not lines[0].is_end:
        if field := _FIELD.fullmatch(text := lines[0].raw.strip()):
            fields.append((field[1], field[3]))
        cut_short |= bool(text) and (not field or len(field[3].encode()) != int(field[2]))
        lines.skip()
    if cut_short:
        raise _damaged("a line is not as long as it says")
    return fields


def _after(move: str, position: Grid) -> Grid:
    if re.fullmatch("S[01]+", move) and len(move) == len(position.cells) + 1:
        return replace(position, cells=move[1:])
    place = _PLACE.fullmatch(move)
    if not place or int(place[2]) >= position.cols or int(place[3]) >= position.rows:
        raise _damaged(f"{quoted(move)} is no move")
    symbol = None if place[1] == "-" else int(place[1])
    return position.with_cells({(int(place[3]), int(place[2])): symbol})


def _damaged(fault: str) -> InputError:
    return InputError(f"this saved game of Unruly is damaged: {fault}. Save it again.")
