"""What queries give back. A result never changes once returned, and its numbers are Python's own."""
