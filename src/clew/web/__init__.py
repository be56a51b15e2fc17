"""The page that `clew open` serves, and the same viewer in one saved file.

The browser holds the whole of the user's work and sends it with each request, so the server keeps only files and a
cache of open spaces. An adapter turns one kind of space, and the results on it, into what `static/` draws.
"""
