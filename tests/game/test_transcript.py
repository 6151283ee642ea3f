from binairo_lab.core.grid import empty_grid
from binairo_lab.game.transcript import Transcript, transcript_of
from tests.game.playing import PUZZLE

EDGE = ((0, 2), (0, 3))
READ = transcript_of(PUZZLE, PUZZLE.with_cells({(3, 0): 1}), doubtful=((3, 0), (0, 2), (0, 3)))


def test_a_mended_entry_stays_an_entry_through_empty_and_is_no_longer_in_doubt():
    mended = READ.tap((3, 0)).tap((3, 0))
    assert (mended.puzzle, mended.position[3, 0], mended.doubtful) == (PUZZLE, 0, set(EDGE))


def test_a_symbol_of_the_other_kind_first_changes_its_kind():
    once = READ.tap((0, 0), "entry")
    assert (once.puzzle[0, 0], once.position[0, 0]) == (None, 0)
    assert once.tap((0, 0), "entry").position[0, 0] == 1
    assert once.tap((0, 0), "given").puzzle == PUZZLE


def test_rule_3_follows_the_signs_until_the_player_chooses():
    copied, seen = Transcript(empty_grid(4, 4)), []
    for _ in range(3):
        copied = copied.tap_edge(EDGE)
        seen.append((copied.puzzle.signs.get(EDGE), copied.puzzle.distinct))
    assert seen == [("=", False), ("x", False), (None, True)]
    assert copied.tap_edge(EDGE).switch_rule_3().tap_edge(EDGE).puzzle.distinct
