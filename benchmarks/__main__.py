"""Run the races and print a table."""

import statistics
import tempfile
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import click

from benchmarks.race import Figure, Memory, Timed, peak_bytes, run_race

FIELDS = [
    "mazes",
    "pictures",
    "grids",
    "grid_routes",
    "prepared_grids",
    "agents",
    "graphs",
    "questions",
    "hierarchy",
    "osm",
    "osrm",
    "street_queries",
    "transit",
    "tours",
    "states",
    "constraints",
    "packing",
    "colouring",
    "queues",
    "page",
]
TITLES = {
    "grid_routes": "Weights, hexagons and other rules on grids",
    "prepared_grids": "Prepared grids",
    "hierarchy": "Prepared graphs",
    "questions": "More questions about graphs",
    "street_queries": "Prepared street maps",
    "osm": "Street maps",
    "page": "The page",
    "osrm": "Street maps beside OSRM",
}


def duration(seconds):
    for unit, size in ("s", 1), ("ms", 1e-3), ("µs", 1e-6):
        if seconds >= size or unit == "µs":
            return f"{float(f'{seconds / size:.3g}'):g} {unit}"
    return None


def row(work, ours, rival, figure, target, met):
    print(f"| {work} | {ours} | {rival} | {figure} | {target}{'' if met else ', missed'} |", flush=True)


def report(race, groups, everyone):
    if isinstance(race, tuple):  # measured already, perhaps with a rival and a ratio
        work, figure, *beside, target, met = race
        row(work, figure, *(beside or ("", "")), target, met)
        return
    if isinstance(race, Figure):
        row(race.work, race.measure(), "", "", "", True)
        return
    if isinstance(race, Memory):
        each = (peak_bytes(race.command) - (peak_bytes(race.baseline) if race.baseline else 0)) / race.units
        row(race.work, f"{each:.3g} {race.unit}", "", "", f"{race.target:g}", each <= race.target)
        return
    (_, ours), *rivals = (race.measure() if isinstance(race, Timed) else run_race(race)).items()
    rivals.sort(key=lambda rival: rival[1])
    shown = "; ".join(f"{name} {duration(seconds)}" for name, seconds in rivals[: None if everyone else 1])
    ratio = rivals[0][1] / ours
    row(
        race.work,
        duration(ours),
        shown,
        f"{ratio:,.{1 if ratio >= 3 else 2}f}x",
        f"{round(race.target, 3):,g}x" if race.target else "",
        ratio >= (race.target or 0),
    )
    if race.group:
        groups[race.group].append(ratio)


@click.command()
@click.argument("fields", nargs=-1, type=click.Choice(FIELDS))
@click.option("--data", type=click.Path(exists=True, path_type=Path), help="A folder of real inputs to add.")
@click.option("--seed", default=1, help="For the generated inputs.")
@click.option("--only", default="", metavar="TEXT", help="Run just the races whose description holds this.")
@click.option("--everyone", is_flag=True, help="Show every rival, not only the fastest.")
def main(fields, data, seed, only, everyone):
    """Time clew beside its peers, after checking that their answers agree."""
    for field in fields or FIELDS:
        title = TITLES.get(field, field.capitalize())
        print(f"\n## {title}\n\n| Work | clew | Fastest rival | Ratio | Target |\n" + "| --- " * 5 + "|")
        groups = defaultdict(list)
        with tempfile.TemporaryDirectory() as scratch:
            for race in import_module(f"benchmarks.{field}").races(seed, data, Path(scratch)):
                if only in (race[0] if isinstance(race, tuple) else race.work):
                    report(race, groups, everyone)
        for (work, target), ratios in groups.items():
            mean = statistics.geometric_mean(ratios)
            row(work, "", "", f"{mean:.1f}x", f"{target}x", mean >= target)


main()
