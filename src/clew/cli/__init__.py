"""The `clew` command."""

import gc
import os
import signal
import sys
import warnings
from contextlib import suppress
from pkgutil import resolve_name

import click

from clew.cli.printing import complain, say
from clew.errors import BadInput, ClewError, GaveUp
from clew.messages import in_shell

COMMANDS = {
    "solve": "clew.cli.mazes:solve",
    "open": "clew.cli.open:open_page",
    "generate": "clew.cli.mazes:generate",
    "route": "clew.cli.routes:route",
    "distances": "clew.cli.distances:distances",
    "corridor": "clew.cli.distances:corridor",
    "matrix": "clew.cli.matrix:matrix",
    "tour": "clew.cli.tours:tour",
    "agents": "clew.cli.agents:agents",
    "compare": "clew.cli.compare:compare",
    "prepare": "clew.cli.preparing:prepare",
    "journey": "clew.cli.transit:journey",
    "slide": "clew.cli.puzzles:slide",
    "pack": "clew.cli.packing:pack",
    "change": "clew.cli.packing:change",
    "sudoku": "clew.cli.sudoku:sudoku",
    "timetable": "clew.cli.timetables:timetable",
}
NO_ANSWER, BAD_INPUT, GAVE_UP, CRASHED, INTERRUPTED = 1, 2, 3, 70, 130


class Commands(click.Group):
    """Loads only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="clew")
def clew() -> None:
    """Find the best way through a maze, a grid, a graph, a street map, a timetable or a puzzle.

    Exits 0 with an answer, 1 when there is provably none, 2 on bad input and 3 when it gave up.
    """


def exit_code_of(error: ClewError) -> int:
    """Return the exit code that tells an error's kind."""
    return BAD_INPUT if isinstance(error, BadInput) else GAVE_UP if isinstance(error, GaveUp) else NO_ANSWER


def run(arguments: list[str]) -> int:
    """Run a command and return its exit code. Whatever goes wrong is told in one line."""
    manner = in_shell.set(True)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: say(f"clew: {message}", to_errors=True)
            return int(clew.main(arguments or ["--help"], "clew", standalone_mode=False) or 0)
    except click.ClickException as error:
        return complain(error.format_message(), BAD_INPUT)
    except click.Abort:
        return complain("interrupted", INTERRUPTED)
    except MemoryError:
        return complain("gave up: out of memory", GAVE_UP)
    except OSError as error:
        return complain(f"{error.filename or 'cannot print the answer'}: {error.strerror or error}", BAD_INPUT)
    except ClewError as error:
        return complain(str(error), exit_code_of(error))
    finally:
        in_shell.reset(manner)


def main() -> None:
    """Run the command that was typed."""
    # Starting BLAS's threads and sweeping the objects of a process that is about to end are a fifth of a short run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    # Python ends with 1 on a closed pipe and on a crash, but here 1 says that there is provably no answer.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if sys.stdout is None:
        sys.exit(complain("cannot print the answer: standard output is closed", BAD_INPUT))
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        exit_code = run(sys.argv[1:])
    except Exception:
        sys.excepthook(*sys.exc_info())
        exit_code = CRASHED
    with suppress(OSError):  # what could not be printed would be tried again on the way out
        sys.stdout.close()
    gc.freeze()
    sys.exit(exit_code)
