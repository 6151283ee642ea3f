"""Each claim in a sentence is read back from its words, and checked by brute force."""

import re
from functools import cache
from itertools import product

import pytest

import binairo_lab as bl
from binairo_lab.core.places import Line
from binairo_lab.solver.sentences import say
from binairo_lab.teaching.drills import make_drill
from tests.reference import fits, grid_of, line_ok, valid_lines
from tests.solver.puzzles import next_step

NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
MARKS = {"sun": "0", "moon": "1"}
CELL = r"r\d+c\d+"
CELLS = rf"{CELL}(?:(?:, | or | and ){CELL})*"
BEYOND = "...00.../1......1/......../.1....../01....../...0..../10.....1/1......."


def cells_in(words):
    return [(int(row) - 1, int(col) - 1) for row, col in re.findall(r"r(\d+)c(\d+)", words)]


def symbols_in(words):
    """The cells and marks of `a sun in r1c1 or r1c2, or a moon in r1c3`."""
    found = re.findall(rf"(sun|moon)s? in ({CELLS})", words)
    return [(cell, MARKS[name]) for name, cells in found for cell in cells_in(cells)]


def concluded(text):
    found = re.findall(rf"({CELLS}) (?:is a|are) (sun|moon)", text.rpartition(". So ")[2])
    return {cell: int(MARKS[name]) for cells, name in found for cell in cells_in(cells)}


def ways(text):
    return [full for full in valid_lines(len(text)) if fits(text, full)]


def first_step(row):
    return next_step(grid_of("/".join([row, *["." * len(row)] * 3]), distinct=False))


@cache
def drilled(technique, count, size=None):
    drills = [make_drill(technique, size=size, seed=2, number=at) for at in range(count)]
    return [step for drill in drills for step in drill.steps]


def check_one_line(step):
    """Check each claim, and return the places that the claims settle between them."""
    line, reason = step.lines[0], step.text.rpartition(" So ")[0]
    text = step.before.line_text(line)
    empties = {at for at, mark in enumerate(text) if mark == "."}

    def places(words):
        return [line.place(cell) for cell in cells_in(words)]

    def span(words):
        first, last = places(words)
        return range(first, last + 1)

    needs = re.search(r"needs (\w+) (?:more )?(sun|moon)", reason)
    need, mark = NUMBERS.index(needs[1]), MARKS[needs[2]]
    rest = "10"[int(mark)]
    assert text.count(mark) + need == len(text) // 2
    open_to = set(empties)  # where the sentence still lets that symbol go
    settled = set()

    for home, other in re.findall(rf"Unless it goes in ({CELLS}), those (.*?) are", reason):
        three = sorted(places(home) + places(other))
        assert three == list(range(three[0], three[0] + 3))
        assert {text[at] for at in places(other)} <= {rest}
        open_to &= set(places(home))
    for home, within in re.findall(rf"Anywhere but in ({CELLS}), .*? within (\S+)\.", reason):
        for at in empties - set(places(home)):
            full = [mark if each == at else text[each] for each in span(within)]
            assert rest * 3 in "".join(full).replace(".", rest)
        open_to &= set(places(home))
    for where in re.findall(rf"In ({CELLS}) it would make three", reason):
        for at in places(where):
            assert mark * 3 in text[:at] + mark + text[at + 1 :]
            open_to.discard(at)
    for where, number in re.findall(rf"[Ii]n ({CELL}) (?:it [^.]*? )?a copy of \w+ (\d+)", reason):
        if "With" not in reason and "would make it a copy" not in reason:
            (at,) = places(where)
            full = (text[:at] + mark + text[at + 1 :]).replace(".", rest)
            assert full == step.before.line_text(Line(line.direction, int(number) - 1))
            open_to.discard(at)

    uses = re.findall(rf"(\w+) in ({CELL}–{CELL})", reason)
    for count, stretch in uses:
        for full in ways(text):
            assert sum(full[at] == mark for at in span(stretch) if at in empties) == NUMBERS.index(
                count
            )
    if uses:
        assert sum(NUMBERS.index(count) for count, _ in uses) == need
        open_to &= {at for _, stretch in uses for at in span(stretch)}
    for within, homes in re.findall(rf"[Ww]ithin ({CELL}–{CELL}), (\w+ must go in [^.]*)", reason):
        groups = [places(each) for each in homes.split("one in")]
        groups = [[at] for at in groups[0]] if homes.startswith("they") else groups
        for full in ways(text):
            assert all(sum(full[at] == mark for at in group) == 1 for group in groups)
        open_to -= set(span(within) if uses else empties) - set(places(homes))
        settled.update(group[0] for group in groups if len(group) == 1)

    for supposed, outcome in re.findall(r"With ([^.]*?), \w+ \d+ could ([^.]*)", reason):
        named = [Line(line.direction, int(at) - 1) for at in re.findall(r"\d+", outcome)]
        for cell, wrong in symbols_in(supposed):
            left = {full for full in ways(text) if full[line.place(cell)] == wrong}
            assert left <= set(map(step.before.line_text, named))
            settled.add(line.place(cell))
    if copy := re.search(r"\. ([^.]*) would make it a copy of \w+ (\d+)", reason):
        twin = step.before.line_text(Line(line.direction, int(copy[2]) - 1))
        copying = {cell: int(mark) for cell, mark in symbols_in(copy[1])}
        assert step.before.with_cells(copying).line_text(line) == twin
        settled.update(map(line.place, copying))
    return settled | (empties if len(open_to) == need else empties - open_to)


def test_the_shortcut_of_three_empty_cells_is_said_as_a_person_would():
    assert first_step("0...0.").text == (
        "Row 1 needs one more sun. Unless it goes in r1c2, r1c3 or r1c4, those three are all "
        "moons. So r1c6 is a moon."
    )


@pytest.mark.parametrize("length", [6, 8, 10])
def test_every_line_that_needs_rung_4_or_5_gets_a_true_and_whole_argument(length):
    easy = re.compile(r"\.00|00\.|\.11|11\.|0\.0|1\.1")
    checked = 0
    for row in map("".join, product("01.", repeat=length)):
        short = max(row.count("0"), row.count("1")) < length // 2
        if not short or easy.search(row) or not line_ok(row) or not (fillings := ways(row)):
            continue
        shared = {
            (0, at): int(fillings[0][at])
            for at in range(length)
            if row[at] == "." and len({full[at] for full in fillings}) == 1
        }
        if shared:
            step = first_step(row)
            assert concluded(step.text) == shared
            assert check_one_line(step) >= {at for _, at in shared}, step.text
            assert "could not avoid" not in step.text  # there is always a count that shows it
            checked += 1
    assert checked


@pytest.mark.parametrize("technique", ["twin", "one-left", "whole-line"])
def test_arguments_that_may_rest_on_twins_are_true_and_whole(technique):
    steps = drilled(technique, 40, 8) + drilled(technique, 10, 12)
    assert any("copy" in step.text for step in steps)
    for step in steps:
        assert concluded(step.text) == step.cells
        assert check_one_line(step) >= set(map(step.lines[0].place, step.cells)), step.text


def test_the_counts_in_a_two_lines_argument_are_true():
    claims = 0
    for step in drilled("two-lines", 50):
        assert concluded(step.text) == step.cells
        room = re.findall(r"only one (sun|moon) in (?:each of )?\w+ ([\d, and]*\d)", step.text)
        shared = [
            (int(at) - 1, MARKS[name]) for name, some in room for at in re.findall(r"\d+", some)
        ]
        one, another = step.lines[:2]
        for at, mark in shared:
            both = step.before.with_cells({one.cell(at): int(mark), another.cell(at): int(mark)})
            assert not line_ok(both.line_text(one.crossing(at)))
        twins = re.search(r"Neither may copy [^.]*", step.text)
        numbers = re.findall(r"\d+", twins[0]) if twins else []
        banned = {step.before.line_text(Line(one.direction, int(at) - 1)) for at in numbers}

        def least(line, position=step.before, shared=shared, banned=banned):
            fillings = set(ways(position.line_text(line))) - banned
            return min(sum(full[at] == mark for at, mark in shared) for full in fillings)

        for number, count in re.findall(r"(\d+) (?:needs )?at least (\w+)", step.text):
            assert least(Line(one.direction, int(number) - 1)) == NUMBERS.index(count)
            claims += 1
        for supposed in re.findall(rf"[Ww]ith (a \w+ in {CELL}[^.:]*)", step.text):
            for cell, mark in symbols_in(supposed) if "would need" in step.text else ():
                mine, theirs = (
                    (one, another) if cell in step.before.line_cells(one) else (another, one)
                )
                needed = least(mine, step.before.with_cells({cell: int(mark)}))
                assert needed + least(theirs) > len(shared), step.text
    assert claims > 30


def test_a_what_if_supposes_the_opposite_and_ends_on_its_clash():
    steps = [step for step in bl.trace(BEYOND) if step.technique == "what-if"]
    assert steps
    for step in steps:
        cell, name = re.match(rf"Suppose that ({CELL}) is a (sun|moon)\.", step.text).groups()
        assert concluded(step.text) == step.cells == {cells_in(cell)[0]: 1 - int(MARKS[name])}
        assert len(step.text) < 400


@pytest.mark.parametrize(
    ("symbols", "words"),
    [
        ("circles", {"suns": "circles", "moons": "crosses", "sun": "circle", "moon": "cross"}),
        ("digits", {"suns": "0s", "moons": "1s", "sun": "0", "moon": "1"}),
    ],
)
def test_other_symbols_change_the_words_and_nothing_else(symbols, words):
    steps = [*bl.trace(BEYOND), *drilled("two-lines", 50), *drilled("twin", 40, 8)]
    for step in steps:
        assert say(step, symbols) == re.sub(r"(sun|moon)s?", lambda it: words[it[0]], step.text)
