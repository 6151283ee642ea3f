import subprocess
import sys
from base64 import b64decode
from dataclasses import fields

import pytest
from IPython.core.formatters import DisplayFormatter

import binairo_lab as bl
from binairo_lab.core.drawn import Drawn
from binairo_lab.draw.charts.style import off_screen
from binairo_lab.draw.display import chart_of
from tests.reference import grid_of


def test_a_grid_shows_as_svg_and_png():
    data, metadata = DisplayFormatter().format(grid_of("00../...1/.0../...."))
    assert data["text/plain"] == "<Grid 4x4, 4 givens>"
    assert data["image/svg+xml"].startswith("<svg")
    assert b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert metadata["image/png"]["width"] < 200


def test_a_result_without_a_picture_shows_its_repr():
    class Plain(Drawn):
        pass

    plain = Plain()
    assert plain._repr_mimebundle_() == ({"text/plain": repr(plain)}, {})


def test_showing_a_grid_or_a_trace_loads_no_heavy_library():
    program = """
import sys
import binairo_lab as bl
grid = bl.parse("00../...1/.0../....")
for shown in grid, bl.trace(grid), bl.hint(grid):
    assert "image/svg+xml" in shown._repr_mimebundle_()[0]
print(*sys.modules)
"""
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert not {"ortools", "pandas", "matplotlib", "scipy", "cv2"} & set(run.stdout.split())


def test_a_subclass_of_a_result_keeps_its_picture():
    class Mine(bl.Grade):
        pass

    graded = bl.grade("00../...1/.0../....")
    mine = Mine(*[getattr(graded, each.name) for each in fields(graded)])
    assert "Game level" in mine._repr_mimebundle_()[0]["image/svg+xml"]


@pytest.mark.parametrize("sample", ["level easy", "easy 4x4 puzzles", "easy, 4×4"])
def test_the_caption_of_a_comparison_names_the_size_once(sample):
    compared = bl.compare_encodings(2 * ["00../...1/.0../...."], lines="clauses", sample=sample)
    axes, _ = off_screen(chart_of(compared), "svg")
    said = " ".join(" ".join(each.get_text() for each in axes.texts).split())
    assert sample in said
    assert said.replace("×", "x").count("4x4") == 1
