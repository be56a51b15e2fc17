"""Mazes: grids that know their start and goal, read from pictures and text or made from a seed."""
