import pytest

from binairo_lab.game.clock import PageClock, clock_text


def test_the_page_clock_leaves_out_time_away_and_long_silences():
    clock = PageClock()
    for time in (50, 51, 52.5):
        clock.report(time)
    clock.look_away()
    for time in (54, 55, 3000, 3001):
        clock.report(time)
    assert clock() == 4.5


@pytest.mark.parametrize(("seconds", "text"), [(0, "0:00"), (65.9, "1:05"), (3845, "1:04:05")])
def test_clock_text(seconds, text):
    assert clock_text(seconds) == text
