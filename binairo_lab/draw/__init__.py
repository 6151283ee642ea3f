"""Records as SVG, PNG, charts and PDF. Nothing here computes a record."""
