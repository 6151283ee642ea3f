"""Making puzzles: fill a grid, dig givens out of it, keep it if its label is right."""
