"""`convert --out`: files for a layout program."""

from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

import binairo_lab as bl
from binairo_lab.cli.main import main

SOUND, AMBIGUOUS = "00../...1/.0../....", "00..../....../....../......"


def test_each_puzzle_and_answer_has_a_file_with_its_number(tmp_path, capsys):
    (mine := tmp_path / "mine.txt").write_text(f"{AMBIGUOUS}\n00./.../...\n{SOUND}\n")
    out = tmp_path / "new" / "art"
    assert main(["convert", str(mine), "--to", "svg", "--out", str(out), "--solutions"]) == 2
    assert "puzzle 1 gets no solution's file: more than one" in capsys.readouterr().err
    names = ["puzzle-001.svg", "puzzle-003.svg", "solution-003.svg"]
    assert sorted(each.name for each in out.iterdir()) == names
    solved = bl.svg(bl.prove(SOUND).solutions[0], givens=SOUND)
    assert (out / names[2]).read_text().partition(">")[2] == solved.partition(">")[2]


@pytest.mark.parametrize(
    ("width", "svg", "pixels", "points"),
    [("601", "601", 601, 450.75), ("80mm", "80mm", 945, 226.77), ("2in", "50.8mm", 600, 144)],
)
def test_a_file_has_the_width_asked_for(width, svg, pixels, points, tmp_path):
    for kind in ("svg", "png", "pdf"):
        options = ["--to", kind, "--out", str(tmp_path), "--width", width, "--black"]
        assert main(["convert", AMBIGUOUS, *options]) == 0
    assert ElementTree.parse(tmp_path / "puzzle-001.svg").getroot().get("width") == svg
    with Image.open(tmp_path / "puzzle-001.png") as png:
        assert png.width == pixels
        assert png.height == pytest.approx(pixels * 4.16 / 6.16, abs=1)
        assert round(png.info.get("dpi", [0])[0]) == (0 if width == "601" else 300)
    (page,) = PdfReader(tmp_path / "puzzle-001.pdf").pages
    assert page.mediabox.width == pytest.approx(points, abs=0.01)
    assert not page.images


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--to png", "Add --out FOLDER"),
        ("--to svg --width 80mm", "Add --out FOLDER"),
        ("--out art", "Add --to svg"),
        ("--to png --out art --width wide", "a length such as"),
        ("--to png --out art --width 1,200", "a length such as"),
        ("--to png --out art --width 99999", "8,000 pixels"),
    ],
)
def test_options_that_cannot_work_are_refused(options, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["convert", SOUND, *options.split()]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_an_answer_left_by_an_earlier_run_is_named(tmp_path, capsys):
    options = ["--to", "svg", "--out", str(tmp_path)]
    for puzzle, more, is_named in [
        (SOUND, ["--solutions"], False),
        (SOUND[::-1], ["--solutions"], False),
        (SOUND, [], True),
        (AMBIGUOUS, ["--solutions"], True),
    ]:
        main(["convert", puzzle, *options, *more])
        assert ("solution-001.svg is from an earlier run" in capsys.readouterr().err) == is_named
