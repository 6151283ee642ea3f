"""What was written or stored with the first release works with this version.

The release comes from the git history. Its manual and notebooks must run, though a seed may give
other puzzles, and a sentence other words. The slow checks need BINAIRO_WHOLE_CORPUS.
"""

import json
import os
import re
import shlex
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest

from binairo_lab.cli.main import main
from tests import release
from tests.notebooks import executed
from tests.test_docs import blocks

ROOT = Path(__file__).parent.parent
slow = pytest.mark.skipif(
    not os.environ.get("BINAIRO_WHOLE_CORPUS"), reason="slow: set BINAIRO_WHOLE_CORPUS"
)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return release.unpack(tmp_path_factory.mktemp("release"))


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")
    yield
    plt.close("all")


def program(checkout, *arguments):
    """What `released_program.py` prints with the package in a checkout."""
    pytest.importorskip("pyarrow")
    return json.loads(release.python(checkout, ROOT / "tests/released_program.py", *arguments))


@pytest.mark.parametrize("name", release.files("*.md"))
def test_its_manual_runs(name, released):
    names = {"__name__": "example"}
    for block in blocks(released / name, "python"):
        exec(compile(block, name, "exec"), names)
    for command in re.findall(r"(?m)^\$ (.*)", "".join(blocks(released / name, "console"))):
        assert main(shlex.split(command, comments=True)[1:]) == 0, command


@slow
@pytest.mark.notebook
@pytest.mark.parametrize("name", release.files("*.ipynb"))
def test_its_notebook_runs(name, released, tmp_path):
    assert executed(released / name, tmp_path).cells


@pytest.mark.parametrize(
    ("notebook", "last"), [("02", "drill"), ("04", "misprinted"), ("07", "next(step")]
)
def test_a_seed_gives_what_its_notebook_takes_for_granted(notebook, last, released):
    """These notebooks pick a cell or a step from a seeded puzzle, and fail if it is not there."""
    (file,) = released.glob(f"notebooks/{notebook}-*")
    cells = [each.source for each in nbformat.read(file, 4).cells if each.cell_type == "code"]
    end = max(at for at, cell in enumerate(cells) if last in cell and "seed=" in cell)
    exec(compile("\n".join(cells[: end + 1]), file.name, "exec"), {"__name__": "example"})


def test_its_saves_codes_and_studies_open_whole(released):
    stored = program(released, "store")
    assert (len(stored["games"]), stored["trouble"]) == (4, "")
    opened = program(ROOT, "open")
    assert {name: opened.get(name) for name in stored} == stored


@slow
def test_its_types_columns_keys_and_statuses_stay(released):
    surface = released / "tests/fixtures/surface.txt"
    then, now = (set(program(checkout, "shapes", surface)) for checkout in (released, ROOT))
    assert "Proof.verdict is field 1" in then
    assert sorted(then - now) == []


def test_its_samples_are_unchanged(released):
    for old in (released / "tests/fixtures").rglob("*.*"):
        if old.name != "surface.txt":
            assert (ROOT / old.relative_to(released)).read_bytes() == old.read_bytes(), old.name


def test_its_surface_has_changed_only_where_that_breaks_no_call(released):
    """`distinct=None` means True without signs, and `--paper` takes any size."""
    name = "tests/fixtures/surface.txt"
    then, now = (set((each / name).read_text("utf-8").splitlines()) for each in (released, ROOT))
    lost = {line.replace("distinct = True", "distinct = None") for line in then - now} - now
    assert lost == {"binairo-lab book --paper a4", "binairo-lab book --paper letter"}
