"""Lessons, hints, drills, the worked example and a book's contents."""
