import shlex
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, Phase, settings

from clew.cli import run

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False, max_examples=2000)
settings.register_profile("unshrunk", settings.get_profile("seeded"), phases=[Phase.generate])
settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    """Say once for each cause why tests were skipped."""
    for cause, times in Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])).items():
        terminalreporter.line(f"{times} {cause}")


@pytest.fixture(scope="session")
def data():
    """Public data sets that are too large, or not ours, to keep in the repository."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not here")
    return folder


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def shell(tmp_path, monkeypatch, capsys):
    """Run `clew` in an empty folder, with a command line and any further arguments."""
    monkeypatch.chdir(tmp_path)

    def clew(line, *more):
        code = run([*shlex.split(line), *map(str, more)])
        return Outcome(code, *capsys.readouterr())

    return clew
