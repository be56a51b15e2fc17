"""Grids of cells in two or three dimensions, and the searches that only they can use."""
