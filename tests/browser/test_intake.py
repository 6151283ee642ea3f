"""From a picture to a hint, in the game, the editor and the stepper."""

from base64 import b64encode

from playwright.sync_api import expect

from binairo_lab.draw.board import board_svg
from binairo_lab.draw.png import to_png
from tests.game.playing import PUZZLE
from tests.reference import grid_of

FIVE_CLUES = grid_of("0.0.../....../...1../....../....../......+r2c2=r2c3+r6c1=r6c2+twins")
STUCK = FIVE_CLUES.with_cells({(0, 1): 1})
COPY = """async (png) => {
    const blob = await (await fetch(`data:image/png;base64,${png}`)).blob();
    await navigator.clipboard.write([new ClipboardItem({"image/png": blob})]);
}"""
DRAGGED = """(png) => {
    const dragged = new DataTransfer();
    const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
    dragged.items.add(new File([bytes], "shot.png", {type: "image/png"}));
    return dragged;
}"""


def screenshot(position=STUCK):
    return to_png(board_svg(position, givens=FIVE_CLUES))


def test_a_pasted_picture_gives_a_hint_in_one_click_and_is_played_on(open_notebook):
    notebook = open_notebook("import binairo_lab as bl\n\ngame = bl.play()\ngame")
    page = notebook.page
    notebook.button("Own puzzle").click()
    expect(notebook.role("textbox", name="Puzzle or code")).to_be_focused()
    page.evaluate(COPY, b64encode(screenshot()).decode())
    page.keyboard.press("ControlOrMeta+v")
    expect(notebook.role("img", name="The picture")).to_be_visible()
    expect(notebook.cell(1, 1)).to_have_accessible_name("r2c2 empty, equals r2c3")
    expect(notebook.role("grid", name="Your puzzle")).to_be_focused()
    notebook.button("Hint").click()
    expect(page.locator(".bl-copy .bl-advice")).to_contain_text("Hint 1 of 3")

    notebook.button("Explain").click()
    expect(notebook.role("grid", name="Steps")).to_be_focused()
    expect(page.locator(".bl-stepper")).to_contain_text("3 givens and 2 signs, 1 filled in by you")
    page.keyboard.press("Space")
    expect(page.locator(".bl-stepper")).to_contain_text("Step 1 of")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".bl-stepper")).to_contain_text("Step 2 of")
    notebook.button("Back to your puzzle").click()
    notebook.button("Play on from here").click()
    expect(notebook.role("grid", name="Binairo board")).to_be_focused()
    played = "[str(game._session.game.puzzle), str(game._session.game.position)]"
    assert notebook.evaluate(played) == [str(FIVE_CLUES), str(STUCK)]

    for name in ["Menu", "New puzzle", "Own puzzle", "Blank board"]:
        notebook.button(name).click()
    notebook.role("textbox", name="Another size").fill("4")
    notebook.button("Set size").click()
    expect(notebook.role("gridcell")).to_have_count(16)
    notebook.button("Play on from here").click()
    expect(page.locator(".bl-copy [role=alert]:visible")).to_contain_text("more than one solution")
    for cell, symbol in PUZZLE.filled().items():
        notebook.cell(*cell).click(click_count=symbol + 1)
    notebook.button("Play on from here").click()
    expect(notebook.role("grid", name="Binairo board")).to_be_visible()
    assert notebook.evaluate(played) == [str(PUZZLE)] * 2


def test_a_picture_is_dropped_on_the_editor_and_chosen_in_the_stepper(open_notebook, tmp_path):
    notebook = open_notebook(
        "import binairo_lab as bl\n\neditor = bl.edit()\neditor", "steps = bl.stepper()\nsteps"
    )
    page = notebook.page
    editor, stepper = page.locator(".bl-editor"), page.locator(".bl-stepper")

    def drop(content):
        dragged = page.evaluate_handle(DRAGGED, b64encode(content).decode())
        editor.get_by_role("grid").dispatch_event("drop", {"dataTransfer": dragged})

    drop(b"no picture")
    expect(editor.locator(".bl-banner")).to_contain_text("picture")
    drop(screenshot(FIVE_CLUES.with_cells({(2, 3): 0}).with_signs({((5, 0), (5, 1)): "x"})))
    editor.get_by_role("gridcell", name="r3c4 sun, given").click()
    editor.locator('.bl-copy [data-edge="r6c1-r6c2"]').click(click_count=2)
    notebook.button("Edit the puzzle").click()
    expect(editor.get_by_role("grid", name="Editor")).to_be_focused()
    assert notebook.evaluate("str(editor.puzzle)") == str(FIVE_CLUES)

    with page.expect_file_chooser() as choosing:
        stepper.get_by_role("button", name="Choose a picture").click()
    large = tmp_path / "shot.png"
    large.write_bytes(screenshot() + bytes(11 * 2**20))  # more than one message can carry
    choosing.value.set_files(large)
    notebook.button("Explain").click()
    expect(stepper.get_by_role("grid", name="Steps")).to_be_visible()
    assert notebook.evaluate("str(steps.trace.puzzle)") == str(STUCK)
