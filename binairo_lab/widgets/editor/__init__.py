"""The editor: a board to click givens into, with the verdict and the diagnosis beside it."""
