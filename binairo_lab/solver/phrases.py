"""Moved to `words.phrases`."""

from binairo_lab.words.phrases import capital as capital
