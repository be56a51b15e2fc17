"""Single processor instructions and C's mathematics. Compiled code gets the real ones from machine.pxd."""

from math import exp, sqrt

__all__ = ["exp", "leading_zeros", "lowest_bit", "prefetch", "sqrt", "word_at"]


def prefetch(address: object) -> None:
    """Hint that this memory will be read soon."""


def lowest_bit(word: int) -> int:
    """Return the position of the lowest set bit. The word must not be 0."""
    return (word & -word).bit_length() - 1


def leading_zeros(word: int) -> int:
    """Count the clear bits above the highest set one in a 64-bit word, which must not be 0."""
    return 64 - word.bit_length()


def word_at(text: bytes, at: int) -> int:
    """Return eight bytes as one number, the first lowest."""
    return int.from_bytes(text[at : at + 8], "little")
