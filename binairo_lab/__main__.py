"""`python -m binairo_lab`, the same as `binairo-lab`."""

import sys

from binairo_lab.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
