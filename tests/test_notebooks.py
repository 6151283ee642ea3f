import re
from itertools import groupby

import nbformat
import pytest

from tests.notebooks import NOTEBOOKS, WIDGET, executed, outputs

each_notebook = pytest.mark.parametrize("file", NOTEBOOKS, ids=lambda file: file.stem)


def prose(file):
    cells = nbformat.read(file, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@pytest.mark.notebook
@each_notebook
def test_run_all_twice_raises_nothing_warns_of_nothing_and_leaves_no_file(file, tmp_path):
    shown = outputs(executed(file, tmp_path, runs=2))
    assert any("image/png" in output.get("data", {}) for output in shown)
    assert [output.text for output in shown if output.get("name") == "stderr"] == []
    assert [path.name for path in tmp_path.iterdir() if path.name != ".home"] == []


@each_notebook
def test_it_reads_on_a_code_host(file):
    notebook = nbformat.read(file, as_version=4)
    nbformat.validate(notebook)
    assert re.match(r"# .*\?\n", notebook.cells[0].source), "the title is a question"
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    shown = [output.get("data", {}) for output in outputs(notebook)]
    assert any("image/png" in data for data in shown)
    assert not any(WIDGET in data for data in shown)
    assert "widgets" not in notebook.metadata


def test_the_first_lists_the_others_and_every_link_leads_somewhere():
    """A user's folder holds the notebooks alone, so a link to any other file would be dead."""
    names = {file.name for file in NOTEBOOKS}
    links = [set(re.findall(r"\]\((?!https://)([^)]+)\)", prose(file))) for file in NOTEBOOKS]
    assert links[0] == names - {NOTEBOOKS[0].name}
    assert set().union(*links) <= names


def test_the_names_put_them_in_order_by_user():
    numbers, users = zip(*(file.name.split("-")[:2] for file in NOTEBOOKS[1:]), strict=True)
    assert list(map(int, numbers)) == list(range(2, len(NOTEBOOKS) + 1))
    assert [user for user, _ in groupby(users)] == ["player", "teacher", "setter", "researcher"]
