import json

import pytest

import binairo_lab as bl
from binairo_lab.cli.main import COMMANDS, main
from tests import reference
from tests.corpus import corpus_folder, records

UNIQUE = "00../...1/.0../...."
MULTIPLE = "00../..../..../...."
NONE = "000./..../..../...."
LABELS = ["solution", "level", "hardest", "book", "tightest"]


@pytest.fixture
def run(capsys):
    """The status of a command line, and the objects that it prints with --json."""

    def run(*arguments):
        status = main([*arguments, "--json"])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.mark.parametrize("command", ["check", "grade", "explain"])
def test_verdicts_come_in_order_and_set_the_status(command, run):
    assert run(command, UNIQUE)[0] == 0
    status, found = run(command, UNIQUE, MULTIPLE, NONE)
    assert (status, [each["verdict"] for each in found]) == (1, ["unique", "multiple", "none"])
    assert [(each["puzzle"], each["distinct"]) for each in found[:1]] == [(UNIQUE, True)]
    status, found = run(command, MULTIPLE, UNIQUE[:-1], UNIQUE)
    assert (status, ["error" in each for each in found]) == (2, [False, True, False])


def test_check_lists_up_to_two_true_solutions(run):
    for found in run("check", UNIQUE, MULTIPLE, NONE)[1]:
        truth = {grid.text for grid in reference.solutions(bl.parse(found["puzzle"]))}
        assert set(found["solutions"]) <= truth
        assert len(set(found["solutions"])) == min(2, len(truth))


def test_a_time_limit_is_never_taken_for_a_proof(run):
    status, [found] = run("check", "." * 1600, "--time-limit", "0.001")
    assert (status, found["verdict"]) == (1, "unknown")


def test_grade_prints_the_labels_of_the_corpus(run):
    found = run("grade", str(corpus_folder() / "graded.jsonl"))[1]
    for ours, theirs in zip(found, records("graded"), strict=True):
        assert {key: ours[key] for key in ["verdict", *LABELS]} == {
            key: theirs.get(key) for key in ["verdict", *LABELS]
        }
        assert (ours["effort"] is None) == (ours["verdict"] != "unique")


def test_the_switch_in_the_input_outranks_the_flag(run):
    found = run("grade", "--no-distinct", UNIQUE, bl.parse(UNIQUE).code)[1]
    assert [each["distinct"] for each in found] == [False, True]


@pytest.mark.parametrize("order", ["game", "book"])
def test_the_cells_of_explain_fill_in_the_solution(order, run):
    [found] = run("explain", UNIQUE, "--order", order, "--symbols", "circles")[1]
    puzzle = bl.parse(UNIQUE)
    [solution] = reference.solutions(puzzle)
    assert {name: symbol for step in found["steps"] for name, symbol in step["cells"].items()} == {
        f"r{row + 1}c{col + 1}": solution[row, col] for row, col in puzzle.empties()
    }
    assert all("circle" in step["text"] or "cross" in step["text"] for step in found["steps"])


def test_generate_repeats_by_seed_with_or_without_the_proof(run, capsys):
    arguments = ["generate", "--level", "hard", "--size", "6x8", "--count", "3", "--seed", "5"]
    status, found = run(*arguments)
    assert (status, [each["level"] for each in found]) == (0, ["hard"] * 3)
    main([*arguments, "--no-proof"])
    assert capsys.readouterr().out.split() == [each["puzzle"] for each in found]
    assert found[0]["code"] == bl.generate("hard", size=(6, 8), seed=5).code
    assert found[0]["effort"] == bl.grade(found[0]["code"]).effort


@pytest.mark.parametrize(
    ("arguments", "gist"),
    [
        ("generate --size 7", "must be even"),
        ("generate --size 6x16", "14 valid lines"),
        ("generate --count -1", "0 or more"),
        ("generate --level beyond", "invalid choice"),
        ("generate --level easy --book easy", "not allowed"),
        (f"check {UNIQUE} --time-limit nan", "seconds above 0"),
        ("check", "PUZZLE"),
        ("solve", "invalid choice"),
    ],
)
def test_bad_usage_has_status_2_and_a_reason(arguments, gist, capsys):
    with pytest.raises(SystemExit) as end:
        raise SystemExit(main(arguments.split()))
    out, err = capsys.readouterr()
    assert (end.value.code, out) == (2, "")
    assert gist in err


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(command, capsys):
    with pytest.raises(SystemExit) as end:
        main([command, "--help"])
    assert end.value.code == 0
    assert capsys.readouterr().out.startswith(f"usage: binairo-lab {command}")
