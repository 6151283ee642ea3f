"""The forms that hold signs apart from canonical text: a lattice, and lists of clues."""
