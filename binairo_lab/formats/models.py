"""The Lab's own models for other solvers, whose first line is a comment that holds the puzzle."""

import re
from dataclasses import replace

from binairo_lab.core.errors import InputError
from binairo_lab.formats.canonical import read_canonical
from binairo_lab.formats.entry import Entry
from binairo_lab.formats.lines import Lines
from binairo_lab.formats.options import Options

MODEL_START = re.compile(r"\s*[c%] Binairo ([01.]+/\S+)\s*$")


def read_model(lines: Lines, options: Options) -> Entry:
    """The puzzle of the model that starts on the next line, moving past the whole model."""
    text = MODEL_START.sub(r"\1", lines[0].raw)
    lines.skip()
    while not lines[0].is_end and not MODEL_START.match(lines[0].raw):
        lines.skip()
    if not (entry := read_canonical(text, options)):
        raise InputError("the puzzle in this model's first line is damaged. Write the model again.")
    return replace(entry, note="this is a model, and only the puzzle in its first line was read.")
