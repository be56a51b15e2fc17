"""What the page takes on. Python and the other commands go further."""

from clew.errors import BadInput

UPLOAD = 256 << 20  # bytes of one file, packed or unpacked
ALL_UPLOADS = 1 << 30  # bytes; beyond this the files that were used longest ago are dropped
UPLOADS = 200  # files, likewise
REQUEST = 4 << 20  # bytes of any other request
PIXELS = 120_000_000  # of a picture
CELLS = 50_000_000  # of one grid
EDGES = 2_000_000  # of one graph
OPEN_SPACES = 12
OPEN_CELLS = 80_000_000  # of all open spaces, where a node of a graph counts as `CELLS_A_NODE`
CELLS_A_NODE = 25
PAINTED = 500_000  # cells
RACED = 5_000_000  # cells or nodes of a space on which searches are played back
STEPPED = 3_000  # cells or nodes of a space on which the queue is shown
STEPS = 6_000  # of such a search, which may come back to a node
RACERS = 9
ROUTES = 5  # that differ from each other
AGENTS = 200
WORKERS = 3  # requests that are worked on at once


def check(amount: float, most: int, what: str, taker: str = "the page") -> None:
    """Refuse an amount that is past its limit."""
    if amount > most:
        raise BadInput(f"{amount:,} {what} are too many: {taker} takes up to {most:,}")
