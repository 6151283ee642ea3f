"""The data that the page's script reads: each puzzle, with its words and its cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from binairo_lab.core.deadline import Deadline
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid
from binairo_lab.core.progress import progress
from binairo_lab.core.signs import line_of
from binairo_lab.core.symbols import words_for
from binairo_lab.draw.board_view import board_view
from binairo_lab.solver.grading import grade
from binairo_lab.teaching.drills import Drill
from binairo_lab.teaching.selection import Selection
from binairo_lab.web.cards import PageData, hint_cards, miss_texts, mistake_texts
from binairo_lab.web.stamps import indexes_of, stamps_for
from binairo_lab.words.book import REPEATS, puzzle_rules


@dataclass(frozen=True)
class Task:
    """A puzzle on a page, or the position of a `drill`."""

    puzzle: Grid
    label: str
    solution: Grid
    drill: Drill | None = None


def tasks_of(selection: Selection, symbols: str, tell: Callable[[str], None]) -> list[Task]:
    if selection.techniques:
        return [_drill_task(each, selection.time_limit) for each in selection.drills(symbols)]
    chosen = selection.puzzles(tell)
    return [
        Task(each.puzzle, chosen.label(each).title(), each.solution)
        for each in chosen.grades
        if each.solution
    ]


def page_data(tasks: Sequence[Task], symbols: str, solutions: bool, time_limit: float) -> PageData:
    """Without `solutions`, nothing in it is made from an answer."""
    sizes = dict.fromkeys((task.puzzle.rows, task.puzzle.cols) for task in tasks)
    return {
        "symbols": words_for(symbols).singular,
        "stamps": {f"{rows}x{cols}": stamps_for((rows, cols), symbols) for rows, cols in sizes},
        "puzzles": [
            _question(task, symbols, numbers=solutions)
            | (_answers(task, symbols, time_limit) if solutions else {})
            for task in progress(tasks, len(tasks))
        ],
    }


def _drill_task(drill: Drill, time_limit: float) -> Task:
    if (solution := grade(drill.position, Deadline(time_limit)).solution) is None:
        raise InputError("the time limit ran out on a drill. Allow a longer one.")
    return Task(drill.position, drill.lesson.title, solution, drill)


def _question(task: Task, symbols: str, numbers: bool) -> PageData:
    puzzle, about = task.puzzle, task.drill and task.drill.lesson
    view = board_view(puzzle, symbols=symbols, numbers=numbers)
    rules = puzzle_rules(symbols, puzzle.distinct, bool(puzzle.signs))
    return {
        "code": puzzle.code,
        "label": task.label,
        "size": view["size"],
        "box": view["box"],
        "numbers": numbers,
        "labels": view["cells"],
        "givens": puzzle.cells,
        "distinct": puzzle.distinct,
        "signs": [
            [*indexes_of(edge, puzzle), sign, line_of(edge).direction]
            for edge, sign in puzzle.signs.items()
        ],
        "rules": [rule.statement for rule in rules] + [REPEATS] * (not puzzle.distinct),
        "lesson": about and {"title": about.title, "text": f"{about.statement} {about.tip}"},
    }


def _answers(task: Task, symbols: str, time_limit: float) -> PageData:
    puzzle, solution, drill = task.puzzle, task.solution, task.drill
    return {
        "answer": solution.cells,
        "hints": hint_cards(puzzle, solution, symbols, time_limit, drill.steps if drill else ()),
        "mistakes": mistake_texts(puzzle, solution, symbols),
        "drill": drill and {"cells": indexes_of(drill.cells, puzzle), "misses": miss_texts(drill)},
    }
