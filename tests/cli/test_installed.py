import json
import subprocess

from tests import installed


def test_the_installed_commands_work_outside_the_checkout(tmp_path):
    def run(*arguments):
        command = [installed.COMMAND, *arguments]
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True).stdout

    (tmp_path / "mine.txt").write_bytes(run("generate", "--level", "hard"))
    assert json.loads(run("grade", "mine.txt", "--json"))["level"] == "hard"
    run("book", "mine.txt", "--out", "book.pdf")
    run("study", "mine.txt", "--out", "study.csv")
    assert (tmp_path / "book.pdf").read_bytes().startswith(b"%PDF")
    assert ",hard,whole-line," in (tmp_path / "study.csv").read_text()
