"""Real files, and real puzzles, from the corpus."""

import pytest

from binairo_lab.api.reading import convert, entries, entries_in
from binairo_lab.core.errors import InputError
from binairo_lab.formats.writers import TEXT_FORMS
from tests.corpus import corpus_folder, puzzle_of, records

ERRORS = {
    "bad-short-row.txt": (5, "7 cells, and the other rows have 8"),
    "bad-odd.txt": (1, "7x7, and both sides must be even"),
    "bad-symbol.txt": (3, "holds '7'"),
    "bad-nothing.txt": (None, "no puzzle"),
}


def test_every_file_reads_as_its_record_says():
    for record in records("files"):
        found = list(entries(corpus_folder() / "files" / record["file"]))
        if "error" in record:
            (error,) = found
            line, gist = ERRORS.get(record["file"], (error.line, ""))
            assert isinstance(error, InputError)
            assert (error.line, gist in error.reason) == (line, True), error
            continue
        assert not [each for each in found if isinstance(each, InputError)], record["file"]
        assert [entry.grid.text for entry in found] == record["puzzles"], record["file"]
        switches = record.get("distinct", [True] * len(found))
        assert [entry.grid.distinct for entry in found] == switches, record["file"]


def test_the_files_that_people_really_have():
    for record in records("more-files"):
        (found,) = entries(corpus_folder() / "more-files" / record["file"])
        if "error" in record:
            assert record["error"] in str(found)
            continue
        assert not isinstance(found, InputError), found
        assert [found.grid.text] == record["puzzles"], record["file"]
        assert found.grid.distinct == record.get("distinct", True), record["file"]
        assert (found.position and found.position.text) == record.get("position")


@pytest.mark.parametrize("form", [form for form in TEXT_FORMS if form != "unruly"])
def test_the_puzzles_with_signs_read_back_as_one_batch(form):
    grids = [puzzle_of(record) for record in records("signed") + records("signed-published")]
    assert [getattr(each, "grid", each) for each in entries_in(convert(grids, to=form))] == grids


@pytest.mark.parametrize("form", TEXT_FORMS)
def test_the_graded_puzzles_read_back_as_one_batch(form):
    grids = [puzzle_of(record) for record in records("graded") + records("extreme")]
    found = list(entries_in(convert(grids, to=form)))
    assert [getattr(entry, "grid", entry) for entry in found] == grids
    assert not any(entry.note for entry in found)


@pytest.mark.parametrize("name", ["graded", "extreme", "signed"])
def test_the_corpus_itself_is_a_file_of_puzzles(name):
    found = list(entries(corpus_folder() / f"{name}.jsonl"))
    assert [entry.grid for entry in found] == [puzzle_of(record) for record in records(name)]
    assert [entry.solution and entry.solution.text for entry in found] == [
        record["solution"] for record in records(name)
    ]
