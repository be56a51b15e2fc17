"""Sliding-tile puzzles."""
