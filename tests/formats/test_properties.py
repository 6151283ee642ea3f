"""What holds for all puzzles, and for all input."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from binairo_lab.api.reading import convert, entries_in, parse_entry
from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import Grid
from binairo_lab.formats.entry import Entry
from binairo_lab.formats.writers import TEXT_FORMS

PIECES = [
    *"012.x-_ \t,;|/\n\n\r\"'[]{}():#zA\0☀…²",
    *[
        "+twins",
        "puzzle",
        "distinct",
        "10\n",
        "4 4\n",
        "|---|",
        "1.0",
        "bl1-",
        "4x4u:",
        "A B C D\n",
    ],
    *["A B C D\n", "00..\n", "0,,1,\n", " 1 0\n", "00../...1/.0../....", "................\n"],
]
options = st.fixed_dictionaries(
    {}, optional={"size": st.sampled_from([4, 6, (4, 6)]), "empty": st.sampled_from("02x#")}
)


@st.composite
def grids(draw):
    """Any grid, sound or not, with the widths that have two readings well represented."""
    rows = draw(st.sampled_from([4, 4, 4, 6, 8, 16, 36, 40]))
    cols = draw(st.sampled_from([4, 6, 8, 8, 12, 16, 36, 40]))
    marks = draw(st.sampled_from([".", "01", "1", "01..", "01" + "." * 60]))
    cells = draw(st.randoms(use_true_random=True)).choices(marks, k=rows * cols)
    return Grid(rows, cols, "".join(cells), distinct=draw(st.booleans()))


@settings(max_examples=150)
@given(st.lists(grids(), min_size=1, max_size=4), st.sampled_from(TEXT_FORMS))
def test_what_is_written_reads_back_with_no_doubt(batch, form):
    found = list(entries_in(convert(batch, to=form).encode()))
    assert [getattr(each, "grid", each) for each in found] == batch
    assert not any(entry.note for entry in found)


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join), options)
def test_no_text_raises_anything_but_an_input_error(text, options):
    assert all(isinstance(each, Entry | InputError) for each in entries_in(text, **options))
    with suppress(InputError):
        assert isinstance(parse_entry(text, **options).grid, Grid)


@settings(max_examples=200)
@given(st.sampled_from([b"", b"\xff\xfe", b"\x1f\x8b\x08", b"PK\x03\x04", b"PAR1"]), st.binary())
def test_any_bytes_give_a_puzzle_or_a_reason(start, rest):
    found = list(entries_in(start + rest))
    assert found
    assert all(isinstance(each, Entry | InputError) for each in found)


@settings(max_examples=200)
@given(grids(), st.sampled_from(["text", "grid", "code"]), st.data())
def test_a_lost_character_never_gives_another_puzzle(grid, form, data):
    text = convert(grid, to=form)
    at = data.draw(st.integers(0, len(text.removesuffix("+twins")) - 1))
    with suppress(InputError):
        assert parse_entry(text[:at] + text[at + 1 :]).grid == grid
