"""The CP-SAT judge: how many solutions a puzzle has. It knows nothing of techniques."""
