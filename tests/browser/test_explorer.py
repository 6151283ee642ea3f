from playwright.sync_api import expect

CODE = """import binairo_lab as bl

study = bl.load_study().query("number < 40")
explorer = bl.explore(study)
explorer"""


def test_filters_change_the_chart_and_a_click_opens_the_nearest_puzzle(open_notebook):
    notebook = open_notebook(CODE, height=1400)
    page, chart = notebook.page, notebook.page.locator(".bl-chart img")

    def choose(group, name):
        button = page.get_by_role("group", name=group).get_by_role("button", name=name, exact=True)
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")

    choose("Size", "8x8")
    assert notebook.evaluate("list(explorer.rows.rows)") == [8] * 40
    box = chart.bounding_box()
    chart.click(position={"x": 2, "y": box["height"] / 2})  # left of every point
    expect(page.locator(".bl-stepper")).to_contain_text("8x8")
    expect(page.locator(".bl-ring")).to_be_visible()
    assert notebook.evaluate("explorer.puzzle.givens <= int(explorer.rows.givens.min()) + 1")
    assert notebook.evaluate("str(explorer.puzzle) in set(study.puzzle)")

    for name, finding in [("Scales", "two scales"), ("Waves", "waves"), ("Techniques", "steps")]:
        choose("Chart", name)
        expect(page.get_by_role("img", name=finding)).to_be_visible()
    choose("Game level", "crazy")
    notebook.button("Open one at random").click()
    expect(page.locator(".bl-explorer")).to_contain_text("of game level crazy")
    expect(page.locator(".bl-stepper")).to_have_count(1)
    choose("Book label", "easy")
    expect(page.locator(".bl-explorer")).to_contain_text("No puzzle passes these filters.")
