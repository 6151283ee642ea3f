"""Rows of plain marks, whose separators, labels and edges have to be guessed."""
