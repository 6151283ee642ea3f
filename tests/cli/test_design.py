import json

import pytest

import binairo_lab as bl
from binairo_lab.cli.main import main

ANSWER = "101010/010011/100101/011010/001101/110100"


def test_the_first_of_a_series_is_the_puzzle_that_python_makes(capsys):
    order = ["--level", "hard", "--symmetry", "half-turn", "--givens", "26", "--seed", "4"]
    assert main(["generate", *order, "--count", "3"]) == 0
    made = [bl.parse(line) for line in capsys.readouterr().out.splitlines()]
    assert made[0] == bl.design("hard", symmetry="half-turn", givens=26, seed=4)
    assert len(set(made)) == 3
    for puzzle in made:
        given = [mark != "." for mark in puzzle.cells]
        assert (given, sum(given)) == (given[::-1], 26)


@pytest.mark.parametrize("in_a_file", [False, True])
def test_a_chosen_solution(in_a_file, tmp_path, capsys):
    file = tmp_path / "answer.txt"
    file.write_text(ANSWER.replace("/", "\n"), encoding="utf-8")
    assert main(["generate", "--solution", str(file) if in_a_file else ANSWER, "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert (record["solution"], record["level"]) == (ANSWER, "normal")


@pytest.mark.parametrize(
    "order",
    [
        ["--givens", "0"],
        ["--givens", "21", "--symmetry", "mirror"],
        ["--solution", "missing.txt"],
        ["--solution", ""],
        ["--solution", ANSWER, "--size", "8"],
    ],
)
def test_a_bad_order_is_one_line_on_standard_error(order, capsys):
    assert main(["generate", *order]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
