"""A page for the web: one HTML file that plays puzzles or drills, with no Python."""
