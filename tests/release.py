"""The first release, taken from the git history. Without that, a test that asks for it skips."""

import io
import os
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path

import pytest

COMMIT = "efa2297"
_ROOT = Path(__file__).parent.parent


@cache
def _archive():
    command = ["git", "-C", _ROOT, "archive", "--format=zip", "-0", COMMIT]
    try:
        packed = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        packed = b""
    return zipfile.ZipFile(io.BytesIO(packed)) if packed else None


def files(pattern):
    """The names of the release's files that match, as parameters of a test."""
    if _archive() is None:
        return [pytest.param(None, marks=pytest.mark.skip(reason=f"git has no commit {COMMIT}"))]
    return [name for name in _archive().namelist() if Path(name).match(pattern)]


def unpack(folder):
    if _archive() is None:
        pytest.skip(f"git has no commit {COMMIT}")
    _archive().extractall(folder)
    return folder


def python(checkout, *arguments):
    """What Python prints when `binairo_lab` is the package in that checkout."""
    environment = os.environ | {"PYTHONPATH": os.fspath(checkout)}
    command = [sys.executable, *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout
