"""Where machine code is kept: in the user's cache, under a hash of all the kernel's source."""

import os
import sys
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """It may not exist yet."""
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("binairo-lab", appauthor=False)
    return Path(root, f"kernel-{source_hash(Path(__file__).parent)}")


def receipt(function: str) -> Path:
    """A file that exists once the function of this name is compiled."""
    return cache_folder() / f"{function}.done"


@cache
def source_hash(folder: Path) -> str:
    digest = sha256(f"{folder} {sys.version} {version('numba')}".encode())
    for source in sorted(folder.glob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
