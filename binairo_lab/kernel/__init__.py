"""The techniques, propagation, search and digging, on bits. One source, interpreted or compiled."""
