"""A puzzle from a picture: find the lattice, straighten it, group the cells, name the groups."""
