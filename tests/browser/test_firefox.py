"""The other browser tests run in Chromium. This one sees that Firefox works too."""

import pytest

from tests.browser.harness import IDLE, wait_for
from tests.game.playing import PUZZLE

CELLS = ["import binairo_lab as bl", f"bl.play({PUZZLE.code!r})", f"bl.stepper({PUZZLE.code!r})"]


@pytest.mark.filterwarnings("ignore:.telnetlib. is deprecated")  # inside Marionette
def test_a_tap_a_key_and_a_save(firefox, server, tmp_path):
    def script(source):
        return firefox.execute_script(f"return {source}", sandbox=None)

    def cell(label):
        return firefox.find_element("css selector", f'.bl-game [aria-label="{label}"]')

    with server.written(*CELLS) as (address, _, _):
        firefox.navigate(address)
        wait_for(lambda: script(f"{IDLE} && !document.querySelector('#jupyterlab-splash')"), "Lab")
        script("void jupyterapp.commands.execute('notebook:run-all-cells')")
        save = firefox.find_element("xpath", "//button[.='Board as SVG']")

        cell("r2c1 empty").click()
        assert cell("r2c1 sun").is_displayed()

        firefox.find_element("css selector", "[role=timer]").click()
        firefox.actions.sequence("key", "keyboard").send_keys("dd1").perform()
        assert cell("r2c3 moon").is_displayed()

        save.click()
        file = wait_for(lambda: next(tmp_path.glob("*.svg"), None), "the saved file")
        assert wait_for(file.read_text, "its content").startswith("<svg")
