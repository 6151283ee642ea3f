"""The game without its widget: moves, mistakes, the clock, saves and statistics."""
