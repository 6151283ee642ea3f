"""The setter's desk: why a puzzle fails, what mends it, and how few givens it needs."""
