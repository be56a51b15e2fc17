"""One folder for each kind of space, with its readers and any search that only it can use."""
