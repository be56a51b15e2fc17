"""The spaces that are open. Any of them can be read again from its source, so the oldest make room for new ones."""

import threading
from itertools import chain

from clew.errors import BadInput
from clew.web import limits, reading
from clew.web.adapters import Adapter, adapter_for
from clew.web.code import Preamble, reading_of
from clew.web.files import Files
from clew.web.work import Source, Stroke

PAINTED = "grid.npy"


class Opened:
    """A space as it was read, and as it was last painted."""

    def __init__(self, read: reading.Reading) -> None:
        self.name, self._preamble = read.name, read.preamble
        self.adapter = adapter_for(read.space)
        self._painted: tuple[dict[int, str], Adapter] = {}, self.adapter

    def painted(self, strokes: list[Stroke]) -> tuple[Adapter, Preamble]:
        """Return the space with these strokes on it, and how to get that. Only what is new is applied."""
        if not strokes:
            return self.adapter, self._preamble
        runs = [run for stroke in strokes for run in stroke.runs]
        if not all(0 <= run.start <= run.stop <= self.adapter.size for run in runs):
            raise BadInput("a stroke runs off the grid")
        limits.check(sum(map(len, runs)), limits.PAINTED, "painted cells")
        wanted = {cell: stroke.brush for stroke in strokes for cell in chain(*stroke.runs)}
        before, adapter = self._painted
        if not before.keys() <= wanted.keys():
            before, adapter = {}, self.adapter
        adapter = adapter.painted(dict(wanted.items() - before.items()))
        self._painted = wanted, adapter
        return adapter, reading_of(PAINTED, adapter.array_options())._replace(downloads=(PAINTED,))


class Shelf:
    """Opens each source once, however many requests ask for it at the same time."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._open: dict[Source, Opened] = {}  # the one that was used last is last
        self._reading: dict[Source, threading.Lock] = {}
        self._lock = threading.Lock()

    def __getitem__(self, source: Source) -> Opened:
        with self._lock:
            turn = self._reading.setdefault(source, threading.Lock())
        try:
            with turn:
                opened = self._open.get(source) or Opened(reading.read(source, self._files))
                self._keep(source, opened)
        finally:
            self._reading.pop(source, None)
        return opened

    def _keep(self, source: Source, opened: Opened) -> None:
        with self._lock:
            self._open.pop(source, None)
            self._open[source] = opened
            while len(self._open) > 1 and (
                len(self._open) > limits.OPEN_SPACES
                or sum(other.adapter.bulk for other in self._open.values()) > limits.OPEN_CELLS
            ):
                del self._open[next(iter(self._open))]
