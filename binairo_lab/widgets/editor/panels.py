"""The HTML round the editor's board: its tools, its report, its repairs and its forms."""

from html import escape

from binairo_lab.core.clues import clue_name
from binairo_lab.setter.editor_state import EditorState, Review
from binairo_lab.solver.grading import Grade
from binairo_lab.solver.labels import GAME_LEVELS, LEVELS
from binairo_lab.widgets.intake.receiver import PICTURE_BUTTON
from binairo_lab.widgets.panel import (
    button,
    card,
    mark_key,
    muted,
    row,
    rule_3_switch,
    small_row,
    text_form,
)
from binairo_lab.words.diagnoses import HEADLINES, Marked, clue_noun, named, say_diagnosis
from binairo_lab.words.phrases import counted

_BLANK_SIDES = (4, 6, 8, 10, 12, 14, 16, 20)
_MOST_FLIPS = 8
_HOW_TO = (
    "Click a cell to make it a given, and again to change or empty it. Click the edge between two "
    "cells for = or ×. By keys: the arrows, 0, 1 and Backspace, and Shift with an arrow for a "
    "sign. Or paste a puzzle onto the board: a picture, text, a code or a spreadsheet's cells."
)


def tools(state: EditorState, form: str) -> str:
    drafts = state.drafts
    history = button("Undo", "undo", disabled=not drafts.can_undo)
    history += button("Redo", "redo", disabled=not drafts.can_redo)
    names = {"blank": "New", "puzzle": "Paste", "answer": "Printed answer"}
    forms = "".join(button(names[each], "form", each, pressed=each == form) for each in names)
    rule = rule_3_switch(state.draft.puzzle.distinct)
    return row(row(history), row(forms), row(rule), kind="bl-groups")


def report(state: EditorState, marks: list[Marked], symbols: str) -> str:
    """The verdict, the labels and the diagnosis, as far as they are known."""
    puzzle, note, review = state.draft.puzzle, state.draft.note, state.review
    verdict = review.proof.verdict if review.proof else ""
    facts = [f"{puzzle.rows}x{puzzle.cols}", counted(puzzle.givens, "given")]
    facts += [counted(len(puzzle.signs), "sign")] * bool(puzzle.signs)
    facts += ["rule 3 off"] * (not puzzle.distinct)
    blank = not puzzle.givens and verdict != "none"
    parts = [
        muted(" · ".join(facts)),
        f'<h2 role="status">{HEADLINES.get(verdict, "Checking…")}</h2>',
        _labels(review.grade) if review.grade else "",
        note and f'<p class="bl-note">{escape(note)}</p>',
        f"<p>{_HOW_TO}</p>" if blank else _reasons(review, symbols),
        mark_key((mark.kind, mark.meaning) for mark in marks),
    ]
    return (
        f'<div class="bl-card bl-stack bl-report" data-verdict="{verdict}">{"".join(parts)}</div>'
    )


def actions(state: EditorState) -> str:
    """Buttons that act on the review. Each value starts with the revision that it was made for."""
    review, mark = state.review, f"{state.revision} "
    found, level = review.diagnosis, review.grade and review.grade.level
    can_repair, unique = bool(found and found.repaired), bool(level) and not review.searching
    playable = bool(review.proof and review.proof.verdict == "unique")
    main = button("Repair", "repair", mark, kind="bl-primary", disabled=not can_repair)
    main += button("Play it", "play", mark, disabled=not playable)
    main += button("Explain it", "explain", mark, disabled=review.proof is None)
    main += button("Print", "save-pdf", mark, disabled=not playable)
    spare = unique and not (found and found.proved and not found.redundant)
    strips = [
        button(
            f"Redundant {clue_noun(state.draft.puzzle)}s", "strip", mark + "all", disabled=not spare
        ),
        button("Keeping the level", "strip", mark + "level", disabled=not spare),
    ]
    easier = LEVELS[: LEVELS.index(str(level))] if unique else ()
    eases = [
        button(each.title(), "ease", mark + each, disabled=each not in easier)
        for each in GAME_LEVELS
    ]
    return (
        row(main)
        + small_row("Or repair by", *_other_repairs(review, mark))
        + small_row("Strip", *strips)
        + small_row("Ease to level", *eases)
    )


def form(kind: str, *, has_answer: bool) -> str:
    """The box for a `blank` grid's size, a `puzzle` or its `answer`."""
    cancel = button("Cancel", "cancel")
    if kind == "blank":
        sizes = "".join(button(f"{side}x{side}", "blank", str(side)) for side in _BLANK_SIDES)
        other = text_form(
            "Size", "Or another, rows first: 8x12", button("Start", "blank"), cancel, rows=1
        )
        return card("A blank grid", row(sizes) + other)
    if kind == "puzzle":
        hint = "Rows of 0, 1 and dots, cells from a spreadsheet, a code, an Unruly ID or a picture"
        use = button("Check it", "puzzle", kind="bl-primary") + PICTURE_BUTTON
        return card("Paste a puzzle", text_form("Puzzle", hint, use, cancel))
    hint = "The full grid. It is checked, and repairs then lead to it."
    use = button("Use this answer", "answer", kind="bl-primary")
    use += button("Forget the answer", "forget") * has_answer
    return card("Paste the printed answer", text_form("Answer", hint, use, cancel))


def _labels(graded: Grade) -> str:
    hardest = f" ({graded.hardest})" if graded.hardest else ""
    return (
        f'<p class="bl-wrap"><span>Game level <b>{graded.level}</b>{hardest}</span> '
        f"<span>Book label <b>{graded.book}</b></span></p>"
    )


def _reasons(review: Review, symbols: str) -> str:
    if review.searching:
        return muted("Searching… Any change to the puzzle stops it.")
    if review.diagnosis is None:
        return ""
    said = say_diagnosis(review.diagnosis, symbols, ended=review.ended)
    said = said[bool(review.grade) :]  # the labels above say what the first sentence would
    return f'<p aria-live="polite">{escape(" ".join(said))}</p>'


def _other_repairs(review: Review, mark: str) -> list[str]:
    found = review.diagnosis
    if found is None:
        return []
    flips = [clue for clue in found.suspects if [clue] != list(found.repair)][:_MOST_FLIPS]
    others = [
        button(f"Flipping {named(found.puzzle, [at])}", "flip", mark + clue_name(found.puzzle, at))
        for at in flips
    ]
    return [button("Switching rule 3 off", "rule-3")] * (found.without_rule_3 == "unique") + others
