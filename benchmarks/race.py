"""One piece of work, done by clew and by each rival in the same run."""

import gc
import math
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import numpy as np

COMMAND = str(Path(sys.executable).with_name("clew"))
PATIENCE = 0.4  # seconds spent on repeating a quick entrant


@dataclass
class Entrant:
    """`run` is timed. `answer` turns its result into numbers that can be compared, and is not."""

    run: Callable
    answer: Callable = lambda result: result


@dataclass
class Race:
    """The first entrant is clew. `target` is the least ratio of the fastest rival's time to clew's, if any."""

    work: str
    target: float | None
    entrants: dict[str, Entrant]
    tolerance: float = 1e-9
    group: tuple[str, float] | None = None  # a name and a target for the geometric mean of several races


@dataclass
class Timed:
    """A race whose entrants keep their own time, as one in another process must. `measure` gives their seconds."""

    work: str
    target: float
    measure: Callable[[], dict[str, float]]
    group: None = None


@dataclass
class Memory:
    """The peak memory of a process, for each unit of its input, beyond that of `baseline`."""

    work: str
    command: list[str]
    units: int
    unit: str
    target: float
    baseline: list[str] | None = None


@dataclass
class Figure:
    """Something that is measured only if it is asked for, and has no target."""

    work: str
    measure: Callable[[], str]


def best_time(entrant, hopeless=math.inf):
    """Return the least time of several runs, and the answer. A run that is hopelessly slow is not repeated."""
    times = []
    gc.collect()
    while not times or (min(times) < hopeless and len(times) < 1000 and (sum(times) < PATIENCE or len(times) < 2)):
        result = None
        began = perf_counter()
        result = entrant.run()
        times.append(perf_counter() - began)
    return min(times), np.asarray(entrant.answer(result), float)


def run_race(race):
    """Return each entrant's time. Raises if an answer differs from clew's."""
    (name, ours), *rivals = race.entrants.items()
    seconds, expected = best_time(ours)
    times, fastest = {name: seconds}, math.inf
    for name, rival in rivals:
        times[name], answer = best_time(rival, max(2 * fastest, PATIENCE / 2))
        fastest = min(fastest, times[name])
        np.testing.assert_allclose(answer, expected, rtol=race.tolerance, err_msg=f"{name} disagrees on: {race.work}")
    return times


def process(*command, answer=lambda output: 0):
    """Make an entrant of a whole process."""
    words = [str(word) for word in command]
    return Entrant(lambda: subprocess.run(words, check=True, capture_output=True, text=True).stdout, answer)


def peak_bytes(command):
    """Return the peak resident memory of a command. A small go-between keeps this process's own out of it."""
    go_between = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == 'darwin' else 1024))"
    )
    return int(subprocess.check_output([sys.executable, "-c", go_between, *map(str, command)]))


def growth(set_up, sizes):
    """Describe the time of some work at several sizes, and the most memory that it adds, as Python and NumPy see it.

    `set_up` takes a size and returns the work. Each measure gets its own, so that nothing is cached.
    """
    figures = []
    for size in sizes:
        work, began = set_up(size), perf_counter()
        work()
        seconds, work = perf_counter() - began, set_up(size)
        tracemalloc.start()
        work()
        figures.append(f"{1000 * seconds:,.0f} ms and {tracemalloc.get_traced_memory()[1] / 1e6:,.1f} MB")
        tracemalloc.stop()
    return "; ".join(figures)
