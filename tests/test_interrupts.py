"""Each kind of long work stops on a kernel's interrupt, and the kernel goes on working."""

import time

import pytest
from jupyter_client.manager import start_new_kernel

from tests.browser.harness import PATIENCE, jupyter_environment

LONG_WORK = [
    "bl.count(empty(12), time_limit=600)",
    "bl.count(empty(12), method='search', time_limit=600)",
    "bl.search(empty(20), 'none', time_limit=600)",
    "bl.estimate_count(empty(14), samples=10**8, time_limit=600)",
    "bl.model(size=12).count(time_limit=600)",
    "bl.diagnose(empty(16), time_limit=600)",
    "bl.edit(empty(16), time_limit=600).repair()",
    "bl.fewest_givens(size=8, time_limit=600)",
    "bl.fewest_givens(size=(6, 8), signs=True, time_limit=600)",
    "bl.book(size=14, count=3000)",
    "bl.study(size=12, count=10**6, jobs=2)",
]


@pytest.mark.notebook
def test_long_work_stops_and_the_kernel_goes_on(tmp_path):
    manager, client = start_new_kernel(env=jupyter_environment(tmp_path), cwd=tmp_path)

    def reply():
        while (message := client.get_shell_msg(timeout=PATIENCE))["msg_type"] != "execute_reply":
            pass
        return message["content"]

    try:
        client.execute(
            "import binairo_lab as bl\n"
            "[getattr(bl, name) for name in bl.__all__], bl.edit(size=4).diagnosis\n"
            "empty = lambda side: bl.Grid(side, side, '.' * side**2)"
        )
        assert reply()["status"] == "ok"
        for work in LONG_WORK:
            client.execute(f"print('under way', flush=True)\n{work}", stop_on_error=False)
            while "under way" not in client.get_iopub_msg(PATIENCE)["content"].get("text", ""):
                pass
            time.sleep(1)
            manager.interrupt_kernel()
            assert reply().get("ename") == "KeyboardInterrupt", work
            client.execute("assert bl.prove('00../...1/.0../....').verdict == 'unique'")
            assert reply()["status"] == "ok", work
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
