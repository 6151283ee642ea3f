"""A program written against the first release, which `test_release.py` runs on both versions.

`store` saves games, codes and studies in the working folder. It and `open` print what they find
there. `shapes` prints what `fixtures/surface.txt` cannot hold: types, columns, keys and statuses.
"""

import dataclasses
import io
import json
import re
import sys
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pandas as pd

import binairo_lab as bl
from binairo_lab.cli.main import main
from binairo_lab.game.session import Session
from binairo_lab.game.store import Store

UNIQUE = "00../...1/.0../...."
VERDICTS = [UNIQUE, "00../..../.0../....", "000./..../..../....", "00../...1/.0"]
STUDIES = {
    "minimal.csv": {"size": [4, (4, 6)], "cp_sat": True},
    "sweep.csv.gz": {"size": 6, "givens": [16, 20], "distinct": False},
    "sets.csv": {"size": 6, "techniques": ["AB", "ABCD"]},
    "game.parquet": {"size": 6, "level": "easy"},
}


def store():
    session = Session(Store(), make_puzzle=lambda level: bl.generate("easy", size=6))
    session.prefer(level="hard", mode="lives", symbols="circles")
    for moves in 36, 1, 3:  # won, given up, and left to be continued
        session.start()
        for cell in session.game.position.empties()[:moves]:
            session.act(lambda game, cell=cell: game.put(cell, game.solution[cell]))
    session.start_own(bl.parse(UNIQUE))
    session.act(lambda game: game.put((0, 2), 0))
    session.act(lambda game: game.settle())
    session.leave()
    sizes = [(4, 4), (6, 8), (14, 10)]
    grids = [bl.generate("easy", size=size, distinct=size[0] != 6) for size in sizes]
    Path("codes.txt").write_text(bl.convert(grids, to="code"))
    for name, options in STUDIES.items():
        bl.study(count=2, jobs=1, out=name, **options)
    own = pd.DataFrame({"puzzle": VERDICTS[:3], "level": ["=1+1", "é", None], "stars": [1, 2, 3]})
    bl.study(own, jobs=1, out="own.csv")


def opened():
    saves = Store()
    games = [saves.load(each) for done in (True, False) for each in saves.records(finished=done)]
    kept = ["puzzle", "position", "solution", "level", "mode", "result", "mistakes", "seconds"]
    tables = {name: bl.load_study(name) for name in [*STUDIES, "own.csv"]}
    return {
        "games": [[str(getattr(game, name)) for name in [*kept, "can_undo"]] for game in games],
        "preferences": saves.preferences(),
        "trouble": saves.trouble,
        "codes": [[str(grid), grid.code] for grid in bl.read("codes.txt")],
        **{
            f"{name}: {column}": [str(values.dtype), *map(str, values)]
            for name, table in (tables | {"history": bl.history()}).items()
            for column, values in table.items()
        },
    }


def shape(name, value):
    """The kind of a value, and of each of its columns, keys or items."""
    if isinstance(value, pd.DataFrame):
        yield f"{name} is a table by {list(value.index.names)}"
        yield from (f"{name}.{column} is {kind}" for column, kind in value.dtypes.items())
    elif isinstance(value, Mapping):
        yield f"{name} is a mapping"
        for key, each in value.items():
            is_field = isinstance(key, str) and not re.fullmatch(r"r\d+c\d+", key)
            yield from shape(f"{name}[{key if is_field else type(key).__name__}]", each)
    elif isinstance(value, tuple | list | set | frozenset):
        yield f"{name} is a {next(k for k in type(value).__mro__ if k.__module__ == 'builtins')}"
        for each in value:
            yield from shape(f"{name}[]", each)
    elif value is not None:
        kind = type(value)
        is_private = kind.__module__.startswith("binairo_lab") and kind.__name__ not in bl.__all__
        yield f"{name} is {'a result' if is_private else kind.__name__}"


def results():
    for name in "prove", "count", "solutions", "grade", "trace", "diagnose":
        for puzzle in VERDICTS[:3]:
            yield {"prove": "Proof"}.get(name, name), getattr(bl, name)(puzzle)
    for name in "hint", "stepper", "worked_example", "model", "fewest_givens":
        yield name, getattr(bl, name)(UNIQUE)
    yield "hint", bl.hint(UNIQUE, "000./...1/.0../....")
    yield "Grid", bl.parse(UNIQUE)
    yield "Step", bl.trace(UNIQUE)[0]
    yield "book", bl.book([UNIQUE])
    yield "duplicates", bl.duplicates([UNIQUE] * 2)
    yield "fewest_givens(size=)", bl.fewest_givens(size=4)
    yield "check_technique", bl.check_technique(lambda position: [{(0, 0): 0}], count=20)
    yield "compare_encodings", bl.compare_encodings([UNIQUE] * 30, lines="clauses", twins="lazy")


def tables():
    yield "history", bl.history()
    for name, options in STUDIES.items():
        yield name, bl.study(count=2, seed=1, jobs=1, **options)
    yield "own study", bl.study(VERDICTS[:3], jobs=1)
    yield "load_study", (study := bl.load_study().groupby("rows").head(60))
    yield "mean", bl.estimate(study, "givens", by="size")
    yield "shares", bl.estimate(study, "level", by="size")
    yield "correlation", bl.correlation(study.head(60), "givens", "level")
    yield "agreement", bl.agreement(study.head(60), "level")
    for chart in "givens", "levels", "effort", "techniques", "scales", "waves":
        yield f"chart of {chart}", bl.chart_data(study, chart)


def commands():
    for command in "check", "check --diagnose --duplicates", "grade", "explain", "convert":
        for puzzle in VERDICTS:
            yield f"{command} {puzzle}"
    yield "generate --level easy --size 4"
    yield "generate --level easy --size 4 --symmetry half-turn"
    yield "generate --level easy --size 6x16"
    yield "check no-such-file.txt"


def shapes(surface):
    pinned = Path(surface).read_text(encoding="utf-8").lower().splitlines()
    for name, result in results():
        for line in pinned:
            if attribute := re.fullmatch(rf"{re.escape(name.lower())}\.(\w+)", line):
                yield from shape(line, getattr(result, attribute[1]))
    for name in bl.__all__:
        if dataclasses.is_dataclass(kind := getattr(bl, name)):
            for at, field in enumerate(kind.__match_args__):
                if f"{name.lower()}.{field}" in pinned:
                    yield f"{name}.{field} is field {at}"
    for name, table in tables():
        yield from shape(name, table)
    for command in commands():
        with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()):
            status = main([*command.split(), "--json"])
        yield f"{command} exits with {status}"
        for line in printed.getvalue().splitlines():
            yield from shape(command, json.loads(line))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["store"]:
            store()
            print(json.dumps(opened()))
        case ["open"]:
            print(json.dumps(opened()))
        case ["shapes", surface]:
            print(json.dumps(sorted(set(shapes(surface)))))
