"""Each kind of long work stops on a kernel's interrupt, and the kernel goes on working."""

import time
from queue import Empty

import pytest
from jupyter_client.manager import start_new_kernel

from tests.browser.harness import PATIENCE, jupyter_environment

LONG_WORK = [
    "bl.count(empty(12), time_limit=600)",
    "bl.count(empty(12), method='search', time_limit=600)",
    "bl.search(empty(20), by='none', time_limit=600)",
    "bl.estimate_count(empty(14), samples=10**8, time_limit=600)",
    "bl.model(size=12).count(time_limit=600)",
    "bl.diagnose(empty(16), time_limit=600)",
    "bl.edit(empty(16), time_limit=600).repair()",
    "bl.fewest_givens(size=8, time_limit=600)",
    "bl.fewest_givens(size=(6, 8), signs=True, time_limit=600)",
    "bl.book(size=14, count=3000)",
    "bl.page(size=14, count=3000)",
    "bl.certificate(bl.Grid(6, 16, '.' * 96), time_limit=600)",
    "display(tree)",
    "bl.study(size=12, count=10**6, jobs=2)",
]
COMPILED_WORK = {
    "bl.count(empty(4), method='search')": "bl.count(empty(12), method='search', time_limit=600)",
    "bl.study(size=6, count=1, jobs=1)": "bl.study(size=12, count=10**6, jobs=1)",
}
"""Each after a short call that waits for the compiler."""


@pytest.mark.notebook
def test_long_work_stops_and_the_kernel_goes_on(tmp_path):
    pytest.importorskip("pysat")
    manager, client = start_new_kernel(env=jupyter_environment(tmp_path), cwd=tmp_path)
    dropped = []

    def reply(patience=PATIENCE):
        while (message := client.get_shell_msg(timeout=patience))["msg_type"] != "execute_reply":
            pass
        return message["content"]

    def run(code, patience=PATIENCE):
        client.execute(code)
        assert reply(patience)["status"] == "ok", code

    def interrupt(work):
        client.execute(f"print('under way', flush=True)\nwhile True: {work}", stop_on_error=False)
        while "under way" not in client.get_iopub_msg(PATIENCE)["content"].get("text", ""):
            pass
        time.sleep(1)
        manager.interrupt_kernel()
        try:
            answer = reply(PATIENCE / 2)
        except Empty:  # Python itself drops an interrupt that arrives while a finalizer runs
            manager.interrupt_kernel()
            answer = reply(PATIENCE / 2)
            dropped.append(work)
        assert answer.get("ename") == "KeyboardInterrupt", work
        run(f"assert bl.prove('00../...1/.0../....').verdict == 'unique'  # after {work}")

    try:
        run(
            "import os, binairo_lab as bl\n"
            "[getattr(bl, name) for name in bl.__all__], bl.edit(size=4).diagnosis\n"
            "empty = lambda side: bl.Grid(side, side, '.' * side**2)\n"
            "display(bl.certificate(empty(4)))\n"
            "tree = bl.search(empty(20), by='none', time_limit=1)",
            3 * PATIENCE,
        )
        for work in LONG_WORK:
            interrupt(work)
        run("os.environ['BINAIRO_LAB_COMPILE'] = 'always'")
        for short, work in COMPILED_WORK.items():
            run(short, 10 * PATIENCE)
            interrupt(work)
        assert len(dropped) <= 1, dropped
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
