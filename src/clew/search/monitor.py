"""Following long work, and cancelling it, from outside."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple, Self

from clew.errors import Cancelled


class Progress(NamedTuple):
    """How far some work has got. A search cannot know its `total`, and its `done` counts expanded nodes.

    >>> Progress("finding costs", 50, 200).share
    0.25
    """

    task: str
    done: float
    total: float | None = None

    @property
    def share(self) -> float | None:
        """The part that is done, from 0 to 1, if the total is known."""
        return min(self.done / self.total, 1) if self.total else None


class Monitor:
    """Follows everything that clew does inside a `with` block, and can cancel it.

    Every few milliseconds of long work, `progress` is brought up to date and `callback` is called with it, on the
    thread that does the work. After `cancel()`, from any thread, the work raises `Cancelled` at the next such moment.

    >>> import clew
    >>> with Monitor(lambda progress: monitor.cancel()) as monitor:
    ...     clew.route(lambda number: [number + 1], 0, -1)
    Traceback (most recent call last):
    clew.errors.Cancelled: cancelled while searching
    """

    def __init__(self, callback: Callable[[Progress], object] | None = None) -> None:
        self.progress: Progress | None = None
        self.cancelled = False
        self._callback = callback

    def cancel(self) -> None:
        """Stop the work that is running, and any that follows in the block."""
        self.cancelled = True

    def __enter__(self) -> Self:
        ACTIVE.set((*ACTIVE.get(), self))
        return self

    def __exit__(self, *error: object) -> None:
        ACTIVE.set(ACTIVE.get()[:-1])


ACTIVE: ContextVar[tuple[Monitor, ...]] = ContextVar("monitors", default=())
COUNTED: ContextVar[bool] = ContextVar("counted", default=False)  # inside work that knows its total


def report(task: str, done: float | None = None, total: float | None = None) -> None:
    """Tell the monitors how far some work has got, and raise if one cancels it. Work with a total hides its parts."""
    for monitor in ACTIVE.get():
        if done is not None and (total is not None or not COUNTED.get()):
            monitor.progress = Progress(task, done, total)
            if monitor._callback is not None:
                monitor._callback(monitor.progress)
        if monitor.cancelled:
            raise Cancelled(f"cancelled while {task}")
