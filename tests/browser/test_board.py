from playwright.sync_api import expect

BOARD = """
from binairo_lab.core.breaks import breaks
from binairo_lab.core.grid import Grid
from binairo_lab.draw.marks import Marks
from binairo_lab.widgets.app import App
from binairo_lab.widgets.board import Board

heard = []
board, viewer = Board(label="Editor"), Board(label="Viewer", read_only=True)
grid = Grid(4, 6, "01" + "." * 22, signs={((0, 0), (0, 1)): "=", ((2, 0), (3, 0)): "x"})
board.show(grid, marks=Marks(breaks=breaks(grid)), numbers=True)
viewer.show(Grid(4, 4, "." * 16))
board.on_tap(lambda cell: heard.append(cell) if cell != (3, 5) else 1 / 0)
board.on_key(lambda key, cell: heard.append([key, cell]))
board.on_edge(heard.append)
board.on_paste(heard.append)
viewer.on_tap(heard.append)
viewer.on_key(lambda key, cell: heard.append(key))
app = App()
app.set_body(board, viewer)
app
"""


def test_a_board_reports_taps_keys_edges_and_pastes_and_shows_errors(open_notebook):
    notebook = open_notebook(BOARD)
    page = notebook.page
    editor = notebook.role("grid", name="Editor")
    expect(editor.get_by_role("gridcell")).to_have_count(24)
    before = notebook.sources()

    notebook.role("grid", name="Viewer").click()
    for key in ("ArrowRight", "End", "0"):
        page.keyboard.press(key)
    editor.get_by_role("gridcell", name="r1c2 moon, given, equals r1c1 (broken)").click()
    for key in ("s", "d", "d", "a", "x", "m", "1", "Enter", "Delete", "z"):
        page.keyboard.press(key)
    page.evaluate("navigator.clipboard.writeText('pasted')")
    page.keyboard.press("ControlOrMeta+v")
    editor.locator('[data-edge="r3c1-r4c1"]').click()
    for key in ("Shift+ArrowLeft", "Shift+ArrowUp"):  # there is no edge to the left
        page.keyboard.press(key)
    expect(editor.get_by_role("gridcell", name="r4c1 empty, differs from r3c1")).to_be_visible()
    editor.get_by_role("gridcell", name="r4c6 empty").click()

    expect(notebook.role("alert").filter(has_text="ZeroDivisionError")).to_be_visible()
    keys = [[key, [1, 2]] for key in ("one", "cycle", "clear", "undo")]
    edges = [[[2, 0], [3, 0]], [[1, 0], [2, 0]]]
    assert notebook.evaluate("heard") == ["right", "end", [0, 1], *keys, "pasted", *edges]
    assert notebook.sources() == before
    page.keyboard.press("Escape")
    expect(editor).not_to_be_focused()
