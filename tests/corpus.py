"""The corpus of graded and published puzzles, found through BINAIRO_CORPUS."""

import json
import os
from functools import cache
from pathlib import Path

import pytest

from tests.reference import grid_of


def corpus_folder():
    """The corpus's folder. Without one, the test that asks is skipped."""
    folder = os.environ.get("BINAIRO_CORPUS")
    if not folder:
        pytest.skip("BINAIRO_CORPUS names no corpus")
    return Path(folder)


@cache
def records(name):
    """The rows of one of its files, such as `graded` or `signed`."""
    text = (corpus_folder() / f"{name}.jsonl").read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()]


def puzzle_of(record):
    return grid_of(record["puzzle"], record.get("distinct", True))
