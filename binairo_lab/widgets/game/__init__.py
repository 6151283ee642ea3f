"""The game as a widget. Its rules are in `binairo_lab.game`."""
