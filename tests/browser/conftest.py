"""One JupyterLab server and one Chromium for all the browser tests of a pytest process."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.browser import harness


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser():
    if not harness.find_chromium():
        reason = "no Chromium on the PATH; install it, or name one in BINAIRO_CHROMIUM"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with harness.jupyter_lab(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture
def open_notebook(browser, server):
    """`open_notebook(*cells, **options)` runs the cells, and gives a `harness.Notebook`."""
    with ExitStack() as stack:
        yield lambda *cells, **options: stack.enter_context(
            server.notebook(browser, *cells, **options)
        )
