"""A study that an earlier version left, finished or not, opens whole and goes on."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import binairo_lab as bl
from binairo_lab.cli.main import main
from binairo_lab.studies.journal import Journal

FIXTURES = Path(__file__).parent.parent / "fixtures/studies"
ASKED = {"size": 6, "count": 3, "seed": 1, "cp_sat": True, "jobs": 1}
PUZZLE = "00../...1/.0../...."


def copied(name, folder):
    return Path(shutil.copy(FIXTURES / name, folder))


def test_a_journal_of_format_1_opens_as_the_first_rows_of_its_finished_file(tmp_path):
    with (journal := copied("format-1.csv.partial", tmp_path)).open("a") as file:
        file.write('[["a torn li')
    whole = bl.load_study(FIXTURES / "format-1.csv")
    pd.testing.assert_frame_equal(bl.load_study(journal), whole[:2])
    with pytest.raises(bl.InputError, match=r"unfinished, and .*\.partial has its rows"):
        bl.load_study(tmp_path / "format-1.csv")


def test_a_journal_of_format_2_opens_and_a_later_version_goes_on_from_it(tmp_path, monkeypatch):
    begun = bl.load_study(journal := copied("format-2.csv.partial", tmp_path))
    assert list(begun.version) == ["0.1.0", "0.1.0", "0.2.0"]
    assert [bl.prove(each).solutions[0].text for each in begun.puzzle] == list(begun.solution)
    monkeypatch.setattr(bl, "__version__", "10.0.0")
    with pytest.warns(UserWarning, match=r"3 of its 4 rows .* version 0\.1\.0 and 0\.2\.0"):
        study = bl.study(**ASKED | {"count": 4}, out=journal.with_suffix(""))
    assert list(study.puzzle[:3]) == list(begun.puzzle)


def test_it_goes_on_from_the_first_release_and_says_whose_rows_are_whose(tmp_path, monkeypatch):
    old = bl.load_study(journal := copied("format-1.csv.partial", tmp_path))
    with monkeypatch.context() as patch:  # stopped once more, just after the migration
        patch.setattr(Journal, "add", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            bl.study(**ASKED, out=journal.with_suffix(""))
    assert bl.load_study(journal)[list(old)].equals(old)
    for _ in range(2):
        with pytest.warns(UserWarning, match=r"2 of its 3 rows were made by version 0\.1\.0"):
            study = bl.study(**ASKED, out=journal.with_suffix(""))
    kept = list(old.columns.drop("parameters"))
    pd.testing.assert_frame_equal(study[kept][:2], old[kept])
    pd.testing.assert_frame_equal(study[kept][2:], bl.study(**ASKED)[kept][2:])
    assert list(study.conflicts_to_first.isna()) == [True, True, False]
    assert [file.name for file in tmp_path.glob("*format-1*")] == ["format-1.csv"]


@pytest.mark.parametrize("name", ["format-1.csv", "format-1.parquet"])
def test_a_finished_file_of_the_first_release_is_returned_untouched(name, tmp_path, capsys):
    pytest.importorskip("pyarrow")
    file = copied(name, tmp_path)
    with pytest.warns(UserWarning, match="3 of its 3 rows"):
        assert bl.study(**ASKED, out=file).equals(bl.load_study(FIXTURES / name))
    assert main(["study", "--size=6", "--count=3", "--seed=1", "--cp-sat", f"--out={file}"]) == 0
    assert "made by version 0.1.0" in capsys.readouterr().err
    assert file.read_bytes() == (FIXTURES / name).read_bytes()


@pytest.mark.parametrize(
    ("name", "old", "new", "reason"),
    [
        ("format-1.csv.partial", '"seed\\":1', '"seed\\":2', "its seed is 2, not 1"),
        ("format-1.csv.partial", '0.1.0",', '99.0",', "its version is '99.0'"),
        ("format-1.csv.partial", '"True","6",', '"True",', "damaged"),
        ("format-1.csv.partial", '[["0.1', "[[0.1", "damaged"),
        ("format-1.csv", ",effort,", ",note,", "columns are not the same"),
        ("format-1.csv", ",0.1.0,", ",99.0,", "its version is '99.0'"),
    ],
)
def test_what_cannot_be_taken_up_is_left_as_it_is(name, old, new, reason, tmp_path):
    (file := tmp_path / name).write_text(text := (FIXTURES / name).read_text().replace(old, new))
    with pytest.raises(bl.InputError, match=reason):
        bl.study(**ASKED, out=tmp_path / "format-1.csv")
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], text)


def test_rows_that_a_users_technique_made_cannot_be_checked_so_are_refused(tmp_path, monkeypatch):
    options = {"size": 4, "count": 1, "order": [lambda _: (), "pair"], "out": tmp_path / "s.csv"}
    bl.study(**options)
    monkeypatch.setattr(bl, "__version__", "10.0.0")
    with pytest.raises(bl.InputError, match="its version is"):
        bl.study(**options)


def test_a_users_own_columns_in_format_1_are_numbered_and_get_their_names_back(tmp_path):
    mine = pd.DataFrame({"puzzle": PUZZLE, "page": ["007", "008"], "level": ["a", "b"]})
    first = bl.study(mine, out=tmp_path / "now.csv")
    asked = json.loads(first.parameters[0])
    del asked["checksum"]
    stamp = {"format": "1", "version": "0.1.0", "parameters": json.dumps(asked)}
    row = (tmp_path / "now.csv").read_text().splitlines()[1].split(",1,0.")[0].split(",")
    (journal := tmp_path / "s.csv.partial").write_text(
        f"{json.dumps(stamp)}\n{json.dumps([row])}\n"
    )
    assert bl.load_study(journal)[["input_1", "input_2"]].to_numpy().tolist() == [["007", "a"]]
    with pytest.warns(UserWarning, match="1 of its 2 rows"):
        bl.study(mine, out=tmp_path / "s.csv")
    assert list(bl.load_study(tmp_path / "s.csv").page) == ["007", "008"]
