"""Long work is done in slices. Between two of them Python answers Ctrl-C, the clock is read, and a monitor is heard."""

from math import inf
from time import monotonic
from typing import Protocol

from clew.errors import BadInput, GaveUp
from clew.messages import count, option, quote
from clew.search.monitor import report

SLICE = 1 << 18  # steps of work: a few milliseconds
AGES = 10**300  # seconds; a larger whole number would not fit in a float


class Job(Protocol):
    """Work that can be done a slice at a time."""

    @property
    def expanded(self) -> int:
        """How far it has got."""

    def advance(self, work: int) -> bool:
        """Do about this many steps, and say whether it is done."""


class Deadline:
    """The time that a query has left."""

    def __init__(self, timeout: float | None = None) -> None:
        if timeout is not None and not (hasattr(timeout, "__float__") and timeout >= 0):
            raise BadInput(f"{option('timeout')} takes a number of seconds, not {quote(timeout)}")
        self.timeout = timeout
        self.moment = inf if timeout is None else monotonic() + float(min(timeout, AGES))

    def __reduce__(self) -> tuple[type, tuple[float | None]]:
        # Another machine has another clock, so what travels is the time that is left.
        return Deadline, (self.left,)

    @property
    def left(self) -> float | None:
        """The seconds that remain, if there is a timeout."""
        return None if self.timeout is None else max(self.moment - monotonic(), 0)

    def check(self, expanded: int | None = None) -> None:
        """Raise GaveUp if time is up, and Cancelled if a monitor says so."""
        report("searching", expanded)
        if monotonic() > self.moment:
            so_far = "" if expanded is None else f", after expanding {count(expanded, 'node')}"
            raise GaveUp(f"gave up at the timeout of {self.timeout} s{so_far}")

    def stop(self) -> None:
        """Make every thread that shares this deadline give up."""
        self.moment = -inf

    def run(self, job: Job) -> None:
        """Advance a job to its end."""
        while not job.advance(SLICE):
            self.check(job.expanded)


NO_DEADLINE = Deadline()
