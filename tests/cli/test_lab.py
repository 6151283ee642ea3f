import json
import shutil
from pathlib import Path

import pytest

from binairo_lab.cli import notebooks
from binairo_lab.cli.notebooks import copy_notebooks
from tests import release
from tests.notebooks import NOTEBOOKS


def test_notebooks_are_copied_and_never_over_a_file_that_is_there(tmp_path):
    mine = tmp_path / NOTEBOOKS[0].name
    mine.write_text("my own work")
    copy_notebooks(tmp_path)
    assert mine.read_text() == "my own work"
    assert sorted(file.name for file in tmp_path.glob("[!.]*")) == [file.name for file in NOTEBOOKS]
    assert (tmp_path / NOTEBOOKS[-1].name).read_bytes() == NOTEBOOKS[-1].read_bytes()


def edit(file):
    file.write_text(file.read_text(encoding="utf-8").replace("import", "import os,", 1), "utf-8")


def test_a_newer_version_is_named_and_a_users_edit_is_not(tmp_path, monkeypatch):
    package, mine = tmp_path / "package", tmp_path / "mine"
    package.mkdir()
    first = Path(shutil.copy(NOTEBOOKS[0], package)).name
    monkeypatch.setattr(notebooks, "shipped", lambda _: package)
    assert copy_notebooks(mine).notices == []
    edit(mine / first)
    edited = (mine / first).read_bytes()
    assert copy_notebooks(mine).notices == []

    edit(package / first), edit(package / first)
    assert copy_notebooks(mine).notices == [
        f"{first} has a newer version. To get it, rename yours and start again.",
    ]
    assert (mine / first).read_bytes() == edited
    (mine / first).rename(mine / "my notes.ipynb")
    assert copy_notebooks(mine).notices == []
    assert (mine / first).read_bytes() == (package / first).read_bytes()


def test_copies_with_no_record_are_judged_by_their_text(tmp_path):
    for file in NOTEBOOKS[:2]:
        shutil.copy(file, tmp_path)
    edit(tmp_path / NOTEBOOKS[1].name)
    (tmp_path / ".binairo-lab-copies.json").write_text("[damaged")
    notices = copy_notebooks(tmp_path).notices
    assert [notice.split()[0] for notice in notices] == [NOTEBOOKS[1].name]


def test_a_record_of_version_1_is_read(tmp_path, monkeypatch):
    package, mine = tmp_path / "package", tmp_path / "mine"
    for folder, text in (package, "# Sample"), (mine, "# Sample, with my notes"):
        folder.mkdir()
        (folder / "01-sample.ipynb").write_text(json.dumps({"cells": [{"source": text}]}))
    monkeypatch.setattr(notebooks, "shipped", lambda _: package)
    assert len(copy_notebooks(mine).notices) == 1
    record = Path(__file__).parents[1] / "fixtures" / "notebook-copies-v1.json"
    shutil.copy(record, mine / ".binairo-lab-copies.json")
    assert copy_notebooks(mine).notices == []


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


@pytest.fixture
def released(tmp_path):
    """A user's folder as the first release leaves it."""
    return release.unpack(tmp_path) / "notebooks"


def test_the_releases_copies_stay_as_they_are_and_each_is_told_its_newer_version(released):
    edit(released / "06-which-encoding-is-fastest.ipynb")
    before = contents(released)
    first, notices = copy_notebooks(released)
    assert len(before) == 12
    assert contents(released) == before
    assert first == released / "course-2" / NOTEBOOKS[0].name
    assert all((first.parent / file.name).read_bytes() == file.read_bytes() for file in NOTEBOOKS)
    assert f"newer version in {first.parent}" in notices[0]
    assert [" ".join(line.split()) for line in notices[1:-1]] == [
        "your 01 -> 01-can-you-solve-this-one.ipynb",
        "your 02 -> 03-player-how-do-i-solve-one.ipynb",
        "your 03 -> 04-teacher-how-do-i-print-a-book.ipynb",
        "your 04 -> 07-setter-is-my-puzzle-sound.ipynb",
        "your 05, 06 -> 05-teacher-how-should-i-encode-the-rules.ipynb",
        "your 07, 10 -> 10-researcher-what-is-a-technique-worth.ipynb",
        "your 08 -> 08-setter-how-few-givens.ipynb",
        "your 09, 11, 12 -> 09-setter-what-makes-a-puzzle-hard.ipynb",
    ]

    edit(first)
    edited = first.read_bytes()
    assert copy_notebooks(released) == (first, notices)
    for name in before:
        (released / name).unlink()
    assert copy_notebooks(released) == (first, [])
    assert (contents(released), first.read_bytes()) == ({}, edited)


def test_an_old_notebook_brought_into_the_new_course_does_not_move_the_course(tmp_path):
    first, _ = copy_notebooks(tmp_path)
    (tmp_path / "12-what-do-labels-mean.ipynb").write_text("mine")
    again, notices = copy_notebooks(tmp_path)
    assert again == first == tmp_path / NOTEBOOKS[0].name
    assert [line.split() for line in notices[1:-1]] == [["your", "12", "->", NOTEBOOKS[8].name]]
