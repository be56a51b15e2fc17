"""Spaces that are described by a function, whose states are numbered as they are met."""
