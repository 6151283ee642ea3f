"""The stepper and a drill, with real clicks and keys."""

import re

from playwright.sync_api import expect

import binairo_lab as bl
from binairo_lab.teaching.drills import make_drill

SMALL = "00../...1/.0../...."


def test_the_stepper(open_notebook):
    puzzle = bl.generate("crazy", size=8, seed=1)
    steps = bl.trace(puzzle)
    notebook = open_notebook(f"import binairo_lab as bl\n\nbl.stepper({puzzle.code!r})")
    page, sources = notebook.page, notebook.sources()
    side = page.locator(".bl-stepper .bl-side")

    def expect_step(number):
        expect(side).to_contain_text(f"Step {number} of {len(steps)}")
        expect(side).to_contain_text(steps[number - 1].summary)
        expect(notebook.role("slider")).to_have_value(str(number))

    notebook.button("Next").click()
    expect_step(1)
    for key in ["ArrowRight"] * 5 + ["ArrowLeft", "a", "d", "d"]:
        page.keyboard.press(key)
    expect_step(5)
    assert notebook.sources() == sources
    notebook.button("Back").click()
    expect_step(4)
    notebook.role("grid").click()
    page.keyboard.press("ArrowRight")
    expect_step(5)
    notebook.role("slider").fill("9")
    expect_step(9)

    notebook.button("Last").click()
    expect(side).to_contain_text("Solved")
    expect(notebook.role("gridcell", name="empty")).to_have_count(0)
    notebook.button("Next Two lines").click()
    hard = [step.technique for step in steps].index("two-lines") + 1
    expect_step(hard)
    expect(side.locator(".bl-evidence")).to_contain_text("But then")
    for kind, start in [("SVG", b"<svg"), ("PNG", b"\x89PNG")]:
        with page.expect_download() as download:
            notebook.button(f"Step as {kind}").click()
        assert download.value.suggested_filename == f"binairo-step-{hard}.{kind.lower()}"
        assert download.value.path().read_bytes().startswith(start)

    notebook.button("First").click()
    expect(side).to_contain_text("The puzzle")
    notebook.role("slider").fill(str(len(steps) - 1))
    expect_step(len(steps) - 1)
    notebook.button("Autoplay").click()
    expect(side).to_contain_text("Solved")
    expect(notebook.button("Autoplay")).to_be_visible()

    notebook.button("Another puzzle").click()
    notebook.role("textbox", name="Puzzle").fill(SMALL.replace("/", "\n"))
    notebook.button("Explain it").click()
    expect(side).to_contain_text("4x4, 4 givens")
    for name in ("Book's", "Hide each step", "Next", "Give a clue"):
        notebook.button(name).click()
    expect(side).to_contain_text("Look at row 1.")
    expect(notebook.cell(0, 2)).to_have_accessible_name("r1c3 empty")
    notebook.button("Show the step").click()
    expect(side).to_contain_text("Rule A: Pair")
    expect(notebook.cell(0, 2)).to_have_accessible_name("r1c3 moon")


def test_a_drill(open_notebook):
    drill, following = (make_drill("one-left", seed=1, number=number) for number in (0, 1))
    notebook = open_notebook('import binairo_lab as bl\n\nbl.drill("one-left", seed=1)')
    side = notebook.page.locator(".bl-drill .bl-side")

    unsettled = next(cell for cell in drill.position.empties() if cell not in drill.cells)
    notebook.cell(*unsettled).click()
    expect(side).to_contain_text(f"Not that cellRow {unsettled[0] + 1} needs")
    cell, symbol = list(drill.cells.items())[-1]
    notebook.cell(*cell).click()
    notebook.button(["Sun", "Moon"][symbol]).click()
    expect(side.get_by_role("heading", name="Right")).to_be_visible()
    expect(side.locator(".bl-evidence")).to_contain_text("to finish")

    notebook.button("Next position").click()
    expect(side).to_contain_text("position 2 of seed 1")
    cell, symbol = next(iter(following.cells.items()))
    notebook.cell(*cell).click()
    notebook.page.keyboard.press(str(symbol))
    expect(side).to_contain_text("Right first time in 1 of 2.")


def test_a_drill_judges_the_board_that_it_shows(open_notebook):
    drill = make_drill("full-count", seed=1)
    notebook = open_notebook('import binairo_lab as bl\n\nbl.drill("full-count", seed=1)')
    page, side = notebook.page, notebook.page.locator(".bl-drill .bl-side")
    found, symbol = next(iter(drill.cells.items()))
    notebook.cell(*found).click()
    page.keyboard.press(str(symbol))
    expect(notebook.cell(*found)).to_have_accessible_name(re.compile("empty, found"))
    page.keyboard.press(str(1 - symbol))
    expect(side).to_contain_text("Not that symbol")

    others = set(drill.position.empties()) - set(drill.cells)
    row, col = min(others, key=lambda cell: (cell[0] != found[0] and cell[1] != found[1], cell))
    notebook.cell(row, col).click()
    expect(side).to_contain_text("Not that cell")
    for line, name in [(f"Row {row + 1}", rf"r{row + 1}c\d"), (f"Column {col + 1}", f"c{col + 1}")]:
        shown = [
            notebook.role("gridcell", name=re.compile(f"{name} {word}")).count()
            for word in ("sun", "moon")
        ]
        suns, moons = (["no", "one", "two"][count] for count in shown)
        expect(side).to_contain_text(re.compile(f"{line} has {suns} suns? and {moons} moon"))


def test_the_stepper_takes_slips_of_the_hand(open_notebook):
    puzzle = bl.generate("crazy", size=8, seed=1)
    notebook = open_notebook(
        f"import binairo_lab as bl\n\ns = bl.stepper({puzzle.code!r}, at=3)\ns"
    )
    page, side = notebook.page, notebook.page.locator(".bl-stepper .bl-side")

    notebook.button("Game's").click()
    notebook.button("Next").click()
    expect(side).to_contain_text("Step 4 of")

    for take_over in (
        lambda: notebook.role("grid").press("ArrowLeft"),
        notebook.button("Next Two lines").click,
    ):
        notebook.button("Autoplay").click()
        expect(notebook.button("Pause")).to_be_visible()
        take_over()
        assert notebook.button("Autoplay").is_visible()

    notebook.start("import time\nwith s.lock: time.sleep(1.5)")
    with page.expect_download() as download:
        notebook.button("Step as SVG").click()
        page.locator(".jp-InputArea-editor").last.click()
    assert b"filled by this step" in download.value.path().read_bytes()
