from playwright.sync_api import expect

import binairo_lab as bl

SEARCH = 'bl.search("0.../..../..../....", by="constraints")'


def test_the_stepper_walks_a_search(open_notebook):
    nodes = eval(SEARCH, {"bl": bl}).nodes
    notebook = open_notebook(f"import binairo_lab as bl\n\nbl.stepper({SEARCH})")
    side = notebook.page.locator(".bl-search .bl-side")
    expect(side.get_by_role("img", name="The search tree")).to_be_visible()
    notebook.button("Next").click()
    expect(side).to_contain_text("Try a sun in r1c2")
    expect(notebook.cell(0, 2)).to_have_attribute("aria-label", "r1c3 moon")
    notebook.page.keyboard.press("End")
    expect(side).to_contain_text(f"Node {nodes} of {nodes}")
    expect(side).to_contain_text("this is a solution")
    notebook.role("slider").fill("0")
    expect(side).to_contain_text("The root")
