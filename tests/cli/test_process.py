"""The command as a real process: signals, pipes and what it loads."""

import os
import signal
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "binairo_lab"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
ENDLESS = ["generate", "--count", "1000000", "--level", "easy"]


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
@pytest.mark.parametrize("arguments", [ENDLESS, ["check", *["." * 1600] * 200]])
def test_ctrl_c_ends_quietly(arguments):
    def heed_ctrl_c():  # a test run in the background would hand down "ignore"
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([*COMMAND, *arguments], preexec_fn=heed_ctrl_c, **PIPES) as run:
        assert run.stdout.readline()
        run.send_signal(signal.SIGINT)
        assert (run.communicate()[1], run.returncode) == ("", 130)


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen([*COMMAND, *ENDLESS, "--no-proof"], **PIPES) as run:
        assert run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == ("", 141)


def test_explaining_canonical_text_loads_no_other_reader():
    script = """if True:
        import sys
        from binairo_lab.cli.main import main
        main(["explain", ".0.1/01../..10/1.0."])
        print({"binairo_lab.formats.values", "binairo_lab.formats.lines"} & set(sys.modules))
    """
    run = subprocess.run([sys.executable, "-c", script], check=True, **PIPES)
    assert "unique" in run.stdout
    assert run.stdout.splitlines()[-1] == "set()"


def test_grading_by_techniques_loads_no_heavy_library():
    script = """if True:
        import sys
        import binairo_lab as bl
        from binairo_lab.cli.main import main
        main(["grade", str(bl.generate("crazy", seed=1, proof=False)), "--json"])
        print({"ortools", "pandas", "matplotlib", "ipywidgets", "numpy"} & set(sys.modules))
    """
    run = subprocess.run([sys.executable, "-c", script], check=True, **PIPES)
    assert run.stdout.splitlines()[-1] == "set()"
