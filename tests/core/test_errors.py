"""Bad input in a notebook is reported in a few lines."""

import re
import subprocess
import sys

CELL = """
import binairo_lab as bl
bl.search("0.../..../..../....", choose=lambda position: (0, 0))
"""


def test_ipython_shows_the_users_line_and_the_message_and_none_of_our_code(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    command = [sys.executable, "-m", "IPython", "-c", CELL]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    shown = re.sub(r"\x1b\[[\d;]*m", "", run.stdout)
    assert re.search(r"-> \d bl.search", shown)
    assert "InputError: " in shown.strip().splitlines()[-1]
    assert "File " not in shown
