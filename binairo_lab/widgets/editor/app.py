"""The editor's widget: it passes on what the setter does, and shows the result."""

from dataclasses import replace

from binairo_lab.core.clues import clue_name
from binairo_lab.core.errors import InputError, switch
from binairo_lab.core.grid import Grid, empty_grid
from binairo_lab.core.places import Cell
from binairo_lab.core.sizes import as_size
from binairo_lab.draw.diagnosis import diagnosis_svg
from binairo_lab.draw.sheet import captioned
from binairo_lab.formats.printed import read_answer
from binairo_lab.setter import edits
from binairo_lab.setter.diagnosis import Diagnosis
from binairo_lab.setter.draft import Draft
from binairo_lab.setter.editor_state import EditorState
from binairo_lab.widgets.app import App
from binairo_lab.widgets.board import KEY_SYMBOLS, Board
from binairo_lab.widgets.boxes import box, set_class
from binairo_lab.widgets.editor import panels
from binairo_lab.widgets.editor.copier import Copier
from binairo_lab.widgets.editor.marking import marks_for, notes_for
from binairo_lab.widgets.game.app import BinairoGame, stepper_for
from binairo_lab.widgets.guests import GuestRoom
from binairo_lab.widgets.intake.app import Intake
from binairo_lab.widgets.messenger import explained
from binairo_lab.widgets.own_puzzles import pasted_entry
from binairo_lab.widgets.panel import Panel

_SECONDS_FOR_A_PICTURE = 2


class Editor(App):
    """Edits `puzzle`. The methods do what the buttons do, wait for it, and return the puzzle."""

    def __init__(
        self, puzzle: Grid, printed: Grid | None, *, symbols: str, time_limit: float
    ) -> None:
        super().__init__("bl-editor")
        self._symbols, self._form, self._revision_shown = symbols, "", 0
        self._state = EditorState(Draft(puzzle, printed), time_limit, self.lock, self._show)
        self._board, self._copier = Board(label="Editor"), Copier()
        self._tools, self._report, self._actions = Panel(), Panel(), Panel()
        self._sheet = Panel("", "bl-hidden")
        side = box([self._report, self._actions, self._copier], "bl-stack", "bl-side")
        columns = box([self._board, side], "bl-columns")
        self._bench = box([self._tools, self._sheet, columns], "bl-stack", "bl-desk")
        self._room = GuestRoom(self._bench, "Back to the editor", self._board)
        self._intake = Intake(self, explain=stepper_for, play=BinairoGame, edit=self._take_scanned)
        self.set_body(self._intake, self._bench, self._room)
        self._connect()
        self._state.open()

    @property
    def puzzle(self) -> Grid:
        """The grid as it stands."""
        return self._state.draft.puzzle

    @property
    def diagnosis(self) -> Diagnosis:
        """The diagnosis of `puzzle`, once its searches have ended."""
        review = self._state.wait()
        if review.failure:
            raise review.failure
        if review.diagnosis is None:
            raise InputError("this editor is closed. bl.diagnose takes its puzzle.")
        return replace(review.diagnosis, symbols=self._symbols)

    def repair(self) -> Grid:
        """Apply the diagnosis's repair, unless the puzzle is sound."""
        with self.lock:
            found = self.diagnosis
            if found.repaired or found.verdict != "unique":
                self._state.take(edits.repaired(self._state.draft, found, self._symbols))
            return self.puzzle

    def strip(self, *, keep_level: bool = False) -> Grid:
        """Take out redundant clues until none is left, or none that leaves the level as it is."""
        with self.lock:
            self._state.wait(until=lambda review: review.grade)
            self._state.strip(keep_level=switch("keep_level", keep_level))
            return self._edited()

    def ease(self, level: str) -> Grid:
        """Add the fewest givens that are found to bring the puzzle down to a game level."""
        with self.lock:
            self._state.wait(until=lambda review: review.grade)
            self._state.ease(level)
            return self._edited()

    def undo(self) -> Grid:
        """Take back the last change."""
        self._state.undo()
        return self.puzzle

    def picture(self) -> str:
        if not self.puzzle.givens:
            return captioned([self._board.picture()], "In Jupyter, click or paste givens here.")
        found = self._state.wait(lambda review: review.diagnosis, _SECONDS_FOR_A_PICTURE).diagnosis
        if found is None:
            return self._board.picture()
        return diagnosis_svg(replace(found, symbols=self._symbols))

    def close(self) -> None:
        if getattr(self, "comm", None) is not None:
            self._state.close()
        super().close()

    def _edited(self) -> Grid:
        try:
            review = self._state.wait(until=lambda review: not review.searching)
        except KeyboardInterrupt:
            self._state.open()  # so that the search does not change the puzzle later
            raise
        if review.failure:
            raise review.failure
        return self.puzzle

    # Hearing

    def _connect(self) -> None:
        self._board.on_tap(self.guarded(self._state.cycle))
        self._board.on_edge(self.guarded(self._state.cycle_sign))
        self._board.on_key(self.guarded(self._key))
        self._board.on_paste(self.guarded(lambda text: self._press("puzzle", text)))
        for panel in (self._tools, self._sheet, self._actions):
            panel.on_action(self.guarded(self._press))
            panel.lock = self.lock
        self._board.lock = self.lock

    def _key(self, key: str, cell: Cell) -> None:
        if key == "undo":
            self._state.undo()
        elif key == "cycle":
            self._state.cycle(cell)
        else:
            self._state.put(cell, KEY_SYMBOLS[key])

    def _press(self, action: str, value: str) -> None:
        self.show_error("")
        state = self._state
        match action:
            case "undo":
                state.undo()
            case "redo":
                state.redo()
            case "rule-3":
                state.switch_rule_3()
            case "form":
                self._offer("" if value == self._form else value)
            case "cancel":
                self._offer("")
            case "blank" | "puzzle" | "answer" | "forget":
                state.take(self._draft_from(action, value))
                self._offer("")
            case _:
                revision, _, choice = value.partition(" ")
                if revision == str(state.revision):  # or the puzzle has changed under the button
                    self._act_on_review(action, choice)

    def _act_on_review(self, action: str, choice: str) -> None:
        state, found = self._state, self._state.review.diagnosis
        match action:
            case "repair" if found:
                state.take(edits.repaired(state.draft, found, self._symbols))
            case "flip" if found:
                clue = next(at for at in found.suspects if clue_name(self.puzzle, at) == choice)
                state.take(edits.with_flip(state.draft, clue, self._symbols))
            case "strip":
                state.strip(keep_level=choice == "level")
            case "ease":
                state.ease(choice)
            case "save-pdf":
                from binairo_lab.draw.printing.documents import puzzle_pdf

                self._actions.download("binairo.pdf", puzzle_pdf(self.puzzle, self._symbols))
            case "play":
                # The default leaves the player's own choice of symbols alone.
                symbols = None if self._symbols == "suns" else self._symbols
                return self._room.show(BinairoGame(self.puzzle, symbols=symbols))
            case "explain":
                return self._room.show(stepper_for(self.puzzle, self._symbols))
        return self._board.take_focus()  # the button may go, and Z must still undo

    def _take_scanned(self, puzzle: Grid) -> None:
        self._state.take(Draft(puzzle))
        self._room.show(None)
        self._offer("")

    def _draft_from(self, form: str, text: str) -> Draft:
        distinct = self.puzzle.distinct or bool(self.puzzle.signs)  # off, it goes with the signs
        if form == "blank":
            return Draft(empty_grid(*as_size(text), distinct))
        if form != "puzzle":
            return Draft(self.puzzle, read_answer(text, self.puzzle) if form == "answer" else None)
        entry = pasted_entry(text, distinct=distinct)
        return Draft(entry.grid, entry.solution, str(InputError(entry.note or "")))

    # Showing

    def _show(self) -> None:
        """The report goes first, so that a new board never stands beside an old verdict."""
        state, review = self._state, self._state.review
        marks, key = marks_for(self.puzzle, review.diagnosis)
        self._report.html = panels.report(state, key, self._symbols)
        notes = notes_for(self.puzzle, key)
        self._board.show(self.puzzle, symbols=self._symbols, marks=marks, numbers=True, notes=notes)
        self._actions.html = panels.actions(state)
        self._tools.html = panels.tools(state, self._form)
        self._copier.show(self.puzzle)
        if review.failure:
            self.show_error(explained(review.failure))
        elif self._revision_shown != state.revision:  # an error is about the draft that it met
            self.show_error("")
        self._revision_shown = state.revision

    def _offer(self, form: str) -> None:
        self._form, has_answer = form, self._state.draft.printed is not None
        self._sheet.html = ""  # or the last form's text would stay in the box
        self._sheet.html = form and panels.form(form, has_answer=has_answer)
        set_class(self._sheet, "bl-hidden", not form)
        self._tools.html = panels.tools(self._state, form)
        (self._sheet if form else self._board).take_focus()
