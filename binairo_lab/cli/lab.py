"""`binairo-lab` with no command: JupyterLab, open on the first notebook."""

import os
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_documents_path

from binairo_lab.cli.notebooks import copy_notebooks
from binairo_lab.cli.output import tell
from binairo_lab.core.resources import in_checkout, shipped


def open_lab(arguments: Sequence[str]) -> int:
    """Serve the notebooks until the user stops it. `arguments` go to JupyterLab."""
    folder = shipped("notebooks") if in_checkout() else _users_folder()
    first, notices = (min(folder.glob("*.ipynb")), []) if in_checkout() else copy_notebooks(folder)
    for notice in notices:
        tell(notice)
    tell(
        f"The notebooks are in {first.parent}. Shift+Enter twice starts the game; Ctrl-C ends this."
    )

    from jupyterlab.labapp import LabApp

    ours = []
    if not any(each.startswith(("--notebook-dir", "--ServerApp.root_dir")) for each in arguments):
        ours.append(f"--ServerApp.root_dir={folder}")
        if not any("default_url" in each for each in arguments):
            ours.append(f"--LabApp.default_url=/lab/tree/{first.relative_to(folder).as_posix()}")
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in arguments:
        ours.append("--allow-root")  # as in a container, where there is no other user
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # the kernel that has this package
    LabApp.launch_instance([*ours, *arguments])  # type: ignore[no-untyped-call]
    return 0


def _users_folder() -> Path:
    home = os.environ.get("BINAIRO_LAB_HOME")
    return Path(home).expanduser() / "notebooks" if home else user_documents_path() / "Binairo Lab"
