"""Moved to `kernel.uses`."""

from binairo_lab.kernel.uses import Use as Use
