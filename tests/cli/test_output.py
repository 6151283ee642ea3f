"""Output on Windows: a code page without the symbols, and a closed pipe that is no EPIPE."""

import errno
import io
import re
import sys

from binairo_lab.cli.main import main


def test_a_code_page_without_suns_and_moons_gets_letters(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", stream)
    assert main(["check", "--diagnose", "0.0./.1../0.0./0..."]) == 1
    text = stream.buffer.getvalue().decode("cp1252")
    assert "\\u" not in text
    assert {"S", "M"} <= set(re.findall(r"\w+", text))


def test_a_closed_pipe_that_says_invalid_argument_ends_quietly(monkeypatch, capsys):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Closed())
    assert main(["convert", "00../...1/.0../...."]) == 141
    assert capsys.readouterr().err == ""
