"""Puzzles from text, files and Python values, and back to text.

Reading starts in `sources`, goes to `files` or `values`, and from both to `text`, which hands each
stretch of lines to the reader of its form. Only what none of them takes is guessed at in `layout`.
"""
