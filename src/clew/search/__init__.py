"""Queues and algorithms over numbered nodes. Nothing here knows a file, a label or a picture."""
