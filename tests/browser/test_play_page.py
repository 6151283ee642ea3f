"""`binairo-lab play`, from the command to a move."""

import re
import signal
import socket
import sys

import psutil
from playwright.sync_api import expect

from tests.browser import harness


def test_the_game_is_served_as_a_plain_page_to_this_machine_alone(browser, tmp_path):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "binairo_lab", "play", "--no-browser", f"--port={port}"]
    command += ["--symbols=circles", "--theme=dark"]
    log = tmp_path / "log"
    with harness.running(command, harness.jupyter_environment(tmp_path), log) as server:
        address = harness.wait_for(lambda: re.search(r"http\S+\n", log.read_text()), "the address")
        listening = psutil.Process(server.pid).net_connections()
        assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
        with browser.new_context() as context:
            context.set_default_timeout(harness.PATIENCE * 1000)
            page = context.new_page()
            page.goto(address[0].partition("?")[0])
            assert "/login" in page.url

            page.goto(address[0].strip())
            page.get_by_role("button", name="Play", exact=True).click()
            page.get_by_role("gridcell", name="empty").first.click()
            expect(page.get_by_role("gridcell", name=re.compile("circle$"))).to_have_count(1)
            expect(page.locator(".bl-game")).to_have_css("color-scheme", "dark")
            assert "import" not in page.inner_text("body")
        if sys.platform != "win32":
            server.send_signal(signal.SIGTERM)
            assert server.wait(harness.PATIENCE) == 0
    assert "Traceback" not in log.read_text()
