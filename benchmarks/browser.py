"""A notebook in real JupyterLab, for what must be timed inside the browser."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.figures import CannotRun
from tests.browser import harness


@contextmanager
def notebook_of(code: str, python: str = sys.executable) -> Iterator[harness.Notebook]:
    if not harness.find_browser("chromium"):
        raise CannotRun("install Chromium, or name one in BINAIRO_CHROMIUM.")
    with (
        tempfile.TemporaryDirectory() as folder,
        harness.chromium() as browser,
        harness.jupyter_lab(folder, python=python) as server,
        server.notebook(browser, f"import binairo_lab as bl\n\n{code}") as notebook,
    ):
        yield notebook
