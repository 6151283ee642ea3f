"""The installation on which notebooks and the launcher are tested.

It is this one, unless BINAIRO_INSTALLED names another virtual environment, such as a wheel's.
"""

import os
import shutil
import sys
import sysconfig

_OTHER = os.environ.get("BINAIRO_INSTALLED")
_SCRIPTS = sysconfig.get_path("scripts", vars={"base": _OTHER} if _OTHER else None)

PYTHON = shutil.which("python", path=_SCRIPTS) if _OTHER else sys.executable
COMMAND = shutil.which("binairo-lab", path=_SCRIPTS)
