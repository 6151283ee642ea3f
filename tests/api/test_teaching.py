from xml.etree import ElementTree

import pytest
from matplotlib.image import imread

import binairo_lab as bl

PUZZLE = "00../...1/.0../...."


@pytest.mark.parametrize("make", [str, bl.parse, bl.trace, bl.hint, lambda it: bl.trace(it)[0]])
def test_a_position_or_a_result_saves_as_svg_and_png(make, tmp_path):
    svg = ElementTree.parse(bl.save_picture(make(PUZZLE), tmp_path / "a.svg")).getroot()
    pixels = imread(bl.save_picture(make(PUZZLE), tmp_path / "a.PNG"))
    assert pixels.shape[1] == pytest.approx(2 * float(svg.get("width")), abs=2)
    assert pixels.std() > 0


def test_a_step_is_saved_in_the_words_of_the_symbols_asked_for(tmp_path):
    step = bl.trace(PUZZLE)[0]
    file = bl.save_picture(step, tmp_path / "a.svg", symbols="circles", palette="print")
    assert "pair of circles" in file.read_text(encoding="utf-8")


def test_a_stepper_saves_its_step_or_its_bare_board(tmp_path):
    stepper = bl.stepper(PUZZLE, at=1)
    assert "Pair" in stepper.save(tmp_path / "a.svg").read_text(encoding="utf-8")
    board = stepper.save(tmp_path / "b.svg", board_only=True).read_text(encoding="utf-8")
    assert board == bl.svg("001./...1/.0../....", givens=PUZZLE)


@pytest.mark.parametrize("name", ["a.jpg", "missing/a.svg", "folder.svg", "a\0.svg"])
def test_a_picture_that_cannot_be_written_leaves_nothing_behind(name, tmp_path):
    (tmp_path / "folder.svg").mkdir()
    with pytest.raises(bl.InputError):
        bl.save_picture(PUZZLE, tmp_path / name)
    assert [each.name for each in tmp_path.iterdir()] == ["folder.svg"]
