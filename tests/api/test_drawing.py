import pytest

import binairo_lab as bl

PUZZLE = "00../...1/.0../...."


def test_svg_takes_text_or_a_code_and_marks_rule_breaks():
    assert bl.svg(PUZZLE) == bl.svg(bl.parse(PUZZLE).code)
    assert "data-mark" not in bl.svg(PUZZLE)
    assert 'data-mark="three"' in bl.svg("000./...1/.0../....", givens=PUZZLE)


@pytest.mark.parametrize(
    ("options", "gist"),
    [
        ({"givens": "1.../..../..../...."}, "lacks the given 1 at r1c1"),
        ({"givens": "/".join(["......"] * 6)}, "givens are 6x6"),
        ({"palette": "theme"}, "light, dark or print"),
    ],
)
def test_bad_options_are_refused(options, gist):
    with pytest.raises(bl.InputError, match=gist):
        bl.svg(PUZZLE, **options)
