"""Progress, for a monitor and as a bar: on standard error, on a terminal, for work that has already taken a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from clew.search.monitor import COUNTED, report

PATIENCE = 0.7  # seconds


@contextmanager
def progress(title: str, total: float) -> Iterator[Callable[[float], None]]:
    """Give a function to call with each amount of work that has been done."""
    began, done = monotonic(), 0.0
    show: Callable[[float], None] | None = None

    def advance(work: float) -> None:
        nonlocal done, show
        done += work
        report(title, done, total)
        if show is None and monotonic() - began > PATIENCE and sys.stderr is not None and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            bar = bars.enter_context(Progress(console=Console(stderr=True), transient=True, redirect_stdout=False))
            task = bar.add_task(title, total=total)
            show = lambda completed: bar.update(task, completed=completed)  # noqa: E731
        if show is not None:
            show(done)

    with ExitStack() as bars:
        bars.callback(COUNTED.set, COUNTED.get())
        COUNTED.set(True)
        yield advance
