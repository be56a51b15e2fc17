"""The readers of grid files."""
