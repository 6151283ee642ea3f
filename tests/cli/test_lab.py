from binairo_lab.cli.lab import copy_notebooks
from tests.notebooks import NOTEBOOKS


def test_notebooks_are_copied_and_never_over_a_file_that_is_there(tmp_path):
    mine = tmp_path / NOTEBOOKS[0].name
    mine.write_text("my own work")
    copy_notebooks(tmp_path)
    assert mine.read_text() == "my own work"
    assert sorted(file.name for file in tmp_path.iterdir()) == [file.name for file in NOTEBOOKS]
    assert (tmp_path / NOTEBOOKS[-1].name).read_bytes() == NOTEBOOKS[-1].read_bytes()
