"""The vocabulary that every other folder shares: grids, lines, rules, symmetries, codes."""
