"""Studies: draw many puzzles, measure each, keep the rows safe, and say what they show."""
