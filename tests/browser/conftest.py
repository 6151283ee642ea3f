"""One JupyterLab server, one Chromium and one page for all the browser tests."""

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
            if "server" in item.fixturenames:
                item.add_marker(pytest.mark.xdist_group("browser"))


def require(name):
    if not harness.find_browser(name):
        reason = f"no {name} on the PATH; install it, or name one in BINAIRO_{name.upper()}"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def browser():
    require("chromium")
    with harness.chromium() as browser:
        yield browser


@pytest.fixture
def firefox(tmp_path):
    require("firefox")
    with harness.firefox(tmp_path) as driver:
        yield driver


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with harness.jupyter_lab(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture(scope="session")
def lab_page(browser, server):
    """Loading JupyterLab takes longer than most tests, so they share a page."""
    with server.page(browser) as page:
        yield page


@pytest.fixture
def open_notebook(server, lab_page):
    """`open_notebook(*cells, **options)` runs the cells, and gives a `harness.Notebook`."""
    with ExitStack() as stack:
        yield lambda *cells, **options: stack.enter_context(
            server.opened(lab_page, *cells, **options)
        )


@pytest.fixture
def phone(browser, server):
    """`phone(*cells)` is the same on a small touch screen."""
    with ExitStack() as stack:
        yield lambda *cells: stack.enter_context(
            server.notebook(browser, *cells, width=390, height=844, has_touch=True)
        )
