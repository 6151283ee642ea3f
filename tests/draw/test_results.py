from base64 import b64decode

from IPython.core.formatters import DisplayFormatter

from binairo_lab.core.drawn import Drawn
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
