"""Graphs with the user's own labels, from memory and from files."""
