import gc
import os
import signal

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Whether a test waits for the compiler must not depend on the machine's speed.
os.environ.setdefault("BINAIRO_LAB_COMPILE", "never")

# The workers fill the cores already, and idle threads of NumPy's would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Without this, each of the many kernels and commands would compile pandas anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# With so many libraries loaded, each full collection of garbage is slow.
gc.set_threshold(50_000)

# A shell's background job ignores Ctrl-C, as do its children, and some tests send one.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers(config):
    """One more than the cores, as some tests wait. Tests that are named run in this process."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    whole_suite = config.args_source != config.ArgsSource.ARGS
    return min(cores + 1, 6) if whole_suite else 0


@pytest.fixture
def both_ways(monkeypatch):
    """Gives what a function returns with the kernel interpreted, and with it compiled."""

    def run(work):
        results = []
        for way in "never", "always":
            with monkeypatch.context() as patch:
                patch.setenv("BINAIRO_LAB_COMPILE", way)
                results.append(work())
        return results

    return run


@pytest.fixture(autouse=True)
def lab_home(tmp_path, monkeypatch):
    """No test reads or writes the user's own saves."""
    home = tmp_path / "lab-home"
    monkeypatch.setenv("BINAIRO_LAB_HOME", str(home))
    return home
