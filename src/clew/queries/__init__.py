"""The questions that can be asked of any space."""
