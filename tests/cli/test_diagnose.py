import json

import pytest

import binairo_lab as bl
from binairo_lab.cli.main import main

SOUND = "1..0../..00.1/.00..1/....../00.1../.1..00"
MISPRINTED = SOUND[:-2] + "10"  # r6c5
ANSWER = "101010/010011/100101/011010/001101/110100"
# Rows 3 and 4 are 1001 and 0110, either way round.
AMBIGUOUS = "0011/1100/..../...."
TWIN_ROWS = "0011/0011/11../1..."


def check(capsys, *arguments):
    status = main(["check", *arguments, "--json"])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_each_verdict_has_its_keys(capsys):
    status, (none, multiple, unique) = check(capsys, "--diagnose", MISPRINTED, AMBIGUOUS, SOUND)
    assert status == 1
    assert none["flip"]["r6c5"] == none["clash"]["r6c5"] == 1
    assert len(none["remove"]) == 1
    assert multiple["count"] == len(bl.solutions(AMBIGUOUS))
    assert multiple["open"] == {f"r{row}c{col}": None for row in (3, 4) for col in (1, 2, 3, 4)}
    assert multiple["add"] == multiple["repair"]
    assert bl.prove(multiple["repaired"]).verdict == "unique"
    assert unique["redundant"]["r3c2"] == bl.grade(SOUND.replace("/.00", "/..0")).level
    assert unique["solutions"] == [ANSWER]
    assert [each["proved"] for each in (none, multiple, unique)] == [True] * 3


def test_a_sign_is_a_clue_in_the_json_and_on_the_board(capsys):
    wrong, spare = f"{SOUND}+r1c1=r1c2", f"{SOUND}+r1c1xr2c1"
    _, (none, unique) = check(capsys, "--diagnose", wrong, spare)
    assert none["clash"]["r1c1=r1c2"] == none["flip"]["r1c1=r1c2"] == "="
    assert (unique["redundant"]["r1c1xr2c1"], unique["repaired"]) == ("easy", None)
    _, (record,) = check(capsys, wrong, "--solution", ANSWER)
    assert (record["repair"], record["repaired"]) == ({"r1c1=r1c2": "x"}, f"{SOUND}+r1c1xr1c2")
    main(["check", "--diagnose", wrong, spare, "--symbols", "digits"])
    out = capsys.readouterr().out
    assert "[=] . " in out
    assert "\n      (x)\n" in out


def test_rule_3_is_said_first(capsys):
    _, (record,) = check(capsys, "--diagnose", TWIN_ROWS)
    assert record["without_rule_3"] == "unique"
    assert record["text"].startswith("With rule 3 off")


def test_the_text_draws_the_board_and_reads_back(tmp_path, capsys):
    puzzles = ["000./..../..../....", AMBIGUOUS, SOUND]
    assert main(["check", "--diagnose", *puzzles, "--symbols", "digits"]) == 1
    out = capsys.readouterr().out
    assert "1 [0][0][0] .\n" in out
    assert "3  ?  ?  ?  ?\n" in out
    assert "three 0s in a row" in out
    (tmp_path / "out").write_text(out, encoding="utf-8")
    assert list(map(str, bl.read(tmp_path / "out"))) == puzzles


@pytest.mark.parametrize(
    "arguments",
    [[MISPRINTED, "--solution", ANSWER], ["--diagnose", f"{MISPRINTED} {ANSWER}"]],
    ids=["option", "input"],
)
def test_the_printed_answer_names_the_misprint(arguments, capsys):
    _, (record,) = check(capsys, *arguments)
    assert record["answer"] == {"valid": True, "fits": False, "contradicts": {"r6c5": 1}}
    assert (record["repair"], record["repaired"]) == ({"r6c5": 0}, SOUND)


def test_a_file_of_answers_stays_in_step_past_unreadable_puzzles(tmp_path, capsys):
    file, small = tmp_path / "answers.txt", "0011/1100/1001/0110"
    file.write_text("\n".join([small, ANSWER, ANSWER, small]), encoding="utf-8")
    bad = "00../..../..."
    status, records = check(capsys, bad, SOUND, bad, AMBIGUOUS, SOUND, "--solution", str(file))
    assert status == 2
    assert ["error" in each for each in records] == [True, False, True, False, True]
    assert records[1]["answer"]["fits"]
    assert records[3]["answer"]["fits"]
    assert "no answer for puzzle 5" in records[4]["error"]


@pytest.mark.parametrize("answer", ["missing.txt", "", "01/10", f"{ANSWER}\n{ANSWER}"])
def test_a_bad_answer_is_bad_input(answer, capsys):
    status, records = check(capsys, SOUND, "--solution", answer)
    assert status == 2
    assert "answer" in records[-1]["error"]


def test_the_time_limit_is_owned_up_to(capsys):
    blank = "/".join(["." * 12] * 12)
    _, (record,) = check(capsys, "--diagnose", blank, "--time-limit", "0.5")
    assert record["proved"] is False


def test_duplicates_name_the_first_of_their_kind(tmp_path, capsys):
    file = tmp_path / "collection.txt"
    file.write_text(f"{AMBIGUOUS}\n{SOUND}\n{SOUND[::-1]}\n", encoding="utf-8")
    _, records = check(capsys, "--duplicates", str(file))
    assert [each["duplicate_of"] for each in records] == [None, None, f"{file}, line 2"]
