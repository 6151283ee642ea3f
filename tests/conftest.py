import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def lab_home(tmp_path, monkeypatch):
    """No test reads or writes the user's own saves."""
    home = tmp_path / "lab-home"
    monkeypatch.setenv("BINAIRO_LAB_HOME", str(home))
    return home
