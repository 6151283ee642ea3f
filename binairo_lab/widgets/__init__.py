"""Boards and panels for notebooks. They hold no rule of the game."""
