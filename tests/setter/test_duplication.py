import numpy as np
import pytest

import binairo_lab as bl
from tests.reference import full_grids


@pytest.mark.parametrize(("side", "classes"), [(4, 10), (6, 321)])
def test_full_grids_fall_into_the_known_classes(side, classes):
    found = bl.duplicates(full_grids(side, side))
    assert found.total - sum(len(group) - 1 for group in found) == classes


def test_a_turned_rectangle_with_swapped_symbols_is_found_in_a_file(tmp_path):
    puzzle, other = (bl.generate("easy", size=(6, 8), seed=seed) for seed in (1, 2))
    turned = np.rot90([list(row) for row in puzzle.text.split("/")])
    disguised = "/".join(map("".join, turned)).translate(str.maketrans("01", "10"))
    file = tmp_path / "collection.txt"
    file.write_text(f"{puzzle}\n{other}\n{puzzle}+twins\n{disguised}\n", encoding="utf-8")
    assert list(bl.duplicates(file)) == list(bl.duplicates(str(file))) == [(0, 3)]
    found = bl.duplicates(bl.read(file))
    assert repr(found) == "<Duplicates: 1 repeat among 4 puzzles>"
    assert "[3]" in found._repr_mimebundle_()[0]["image/svg+xml"]


def test_a_collection_without_repeats_is_empty():
    assert not bl.duplicates([])
    assert not bl.duplicates(["00../...1/.0../....", "01../...1/.0../...."])


@pytest.mark.parametrize("puzzles", [3, None, ["00../...1/.0../...", "0"], "missing.txt"])
def test_what_is_no_collection_is_refused(puzzles):
    with pytest.raises(bl.InputError):
        bl.duplicates(puzzles)


def test_signs_turn_with_a_puzzle_and_tell_puzzles_apart():
    rows, turned = "0.../..../..../....", "...1/..../..../...."
    signs = ["+r1c1=r1c2", "+r1c1xr1c2", "+r1c2=r1c3", ""]
    puzzles = [*(rows + each for each in signs), turned + "+r1c4=r2c4"]
    assert list(bl.duplicates(puzzles)) == [(0, 4)]
