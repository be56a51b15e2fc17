"""What all spaces share: the contract of a space, a checked query, the methods, and the results."""
