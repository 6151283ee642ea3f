from playwright.sync_api import expect

CODE = """import binairo_lab as bl

study = bl.load_study().query("number < 40")
explorer = bl.explore(study)
explorer"""
HARDEST = """(explorer._axes.transData + explorer._axes.figure.transFigure.inverted()).transform(
explorer._spots.nlargest(1, "effort")[["x", "y"]].to_numpy(float))[0].tolist()"""


def test_filters_change_the_chart_and_a_click_opens_the_puzzle_under_it(open_notebook):
    notebook = open_notebook(CODE, height=1400)
    page, chart = notebook.page, notebook.page.locator(".bl-chart img")

    def choose(group, name):
        button = notebook.role("group", name=group).get_by_role("button", name=name, exact=True)
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")

    choose("Size", "8x8")
    assert notebook.evaluate("list(explorer.rows.rows)") == [8] * 40
    box = chart.bounding_box()
    chart.click(position={"x": box["width"] - 30, "y": box["height"] / 5})  # the legend
    expect(page.locator(".bl-explorer")).to_contain_text("There is no puzzle there")
    assert notebook.evaluate("explorer.puzzle is None")
    x, y = notebook.evaluate(HARDEST)
    chart.click(position={"x": x * box["width"], "y": (1 - y) * box["height"]})
    expect(page.locator(".bl-stepper")).to_contain_text("8x8")
    expect(page.locator(".bl-ring")).to_be_visible()
    assert notebook.evaluate("bl.grade(explorer.puzzle).effort == int(explorer.rows.effort.max())")

    for name, finding in [("Scales", "two scales"), ("Waves", "waves"), ("Techniques", "steps")]:
        choose("Chart", name)
        expect(notebook.role("img", name=finding)).to_be_visible()
    choose("Game level", "hard")
    notebook.button("Open one at random").click()
    expect(page.locator(".bl-explorer")).to_contain_text("of game level hard")
    expect(page.locator(".bl-stepper")).to_have_count(1)
    choose("Book label", "easy")
    expect(page.locator(".bl-explorer")).to_contain_text("No puzzle passes these filters.")
