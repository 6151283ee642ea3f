"""A board found and read in a screenshot or a photograph. `scanning.scan` is the way in.

A cell's *ground* is its background colour, and its *mark* is whatever stands out from that. A
*naming* says which cells are 0, 1 and empty. A *reading* is a naming and the signs, for one place
where the board may lie.
"""
