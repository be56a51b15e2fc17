"""Reading and writing that every format shares."""
