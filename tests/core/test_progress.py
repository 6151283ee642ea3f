import sys

import pytest

from binairo_lab.core import progress


@pytest.mark.parametrize("terminal", [True, False])
def test_every_item_passes_and_only_a_terminal_gets_a_bar(terminal, monkeypatch, capsys):
    monkeypatch.setattr(progress, "_DELAY_SECONDS", -1)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert list(progress.progress("abc", 10, done=7)) == list("abc")
    printed = capsys.readouterr()
    assert (printed.out, "8/10" in printed.err) == ("", terminal)
