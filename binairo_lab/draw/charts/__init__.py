"""Charts of studies, in matplotlib."""
