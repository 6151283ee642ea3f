"""For the setter: why a puzzle fails, what mends it, and how few clues it needs."""
