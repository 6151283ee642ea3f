"""Takes a puzzle from a picture or from taps, for the game, the editor and the stepper."""
