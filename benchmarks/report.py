"""Turn the output of a run into the results in docs/benchmarks.md, a row for each kind of work, and their chart."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import click
import matplotlib.pyplot as plt
import numpy as np

from benchmarks.kinds import KINDS

DOCS = Path(__file__).parents[1] / "docs"
RESULTS = "\n## Results\n"
SECONDS = {"s": 1, "ms": 1e-3, "µs": 1e-6}
TIME = re.compile(r"([\d,.]+) (s|ms|µs)$")
NUMBER = re.compile(r"([+-]?\d(?:[\d,.]*\d)?)")
COUNTED = re.compile(r"(?:(?<=%)|(?<=^0)) of [\d,]+$")  # the size of a sample
NO_PEER = re.compile(r".*(clew|one search|importing|decod)")  # clew itself, or only a part of the work


class Row(NamedTuple):
    work: str
    ours: str
    rival: str
    ratio: str
    target: str


def rows_by_field(text):
    sections = (section.splitlines() for section in f"\n{text}".split("\n## ")[1:])
    cells = {title: [line[2:-2].split(" | ") for line in lines if line.startswith("| ")] for title, *lines in sections}
    return {title: [Row(*map(str.strip, row)) for row in rows[2:]] for title, rows in cells.items()}


def number(text):
    return float(NUMBER.search(text)[1].replace(",", ""))


def span(texts):
    """Give the range of some times, or of each figure in texts that are worded alike; or list them."""
    texts = list(dict.fromkeys(COUNTED.sub("", text) for text in texts if text))
    times = [TIME.search(text) for text in texts]
    if len(texts) > 1 and all(times):
        ordered = sorted((time[0] for time in times), key=lambda time: number(time) * SECONDS[time.split()[1]])
        return f"{ordered[0]} to {ordered[-1]}"
    wordings = {tuple(NUMBER.split(text)[::2]) for text in texts}
    if len(wordings) != 1:
        return "; ".join(texts)
    columns = (sorted(column, key=number) for column in zip(*map(NUMBER.findall, texts), strict=True))
    ranges = [" to ".join(dict.fromkeys([column[0], column[-1]])) for column in columns]
    return "".join(words + figures for words, figures in zip(wordings.pop(), [*ranges, ""], strict=True))


def rival_of(row):
    """Return a library's name without its method, or else what the run says."""
    name = re.sub(r"( [\d,]+ in)? [\d,.]+ (s|ms|µs)$", "", row.rival)
    library = re.match(r"w9-pathfinding|OR-Tools|CP-SAT", name)
    return library[0] if library else name


def merged(kind, rows):
    missed = sum(row.target.endswith("missed") for row in rows)
    target = span(row.target.removesuffix(", missed") for row in rows)
    verdict = "" if not missed else ", missed" if missed == len(rows) else f", missed on {missed}"
    rivals = ", ".join(dict.fromkeys(filter(None, map(rival_of, rows))))
    work = kind + f" ({len(rows)})" * (len(rows) > 1)
    return Row(work, span(row.ours for row in rows), rivals, span(row.ratio for row in rows), target + verdict)


def table(rows):
    kinds = defaultdict(list)
    for row in rows:
        kinds[next((kind for pattern, kind in KINDS.items() if re.search(pattern, row.work)), row.work)].append(row)
    head = Row("Work", "clew", "Beside", "Ratio", "Target"), ["---"] * 5
    return "".join(f"| {' | '.join(row)} |\n" for row in [*head, *map(merged, kinds, kinds.values())])


def draw(fields):
    """Show each race against a peer as a dot."""
    raced = {
        title: np.array([number(row.ratio) for row in rows if row.rival and row.ratio and not NO_PEER.match(row.rival)])
        for title, rows in fields.items()
    }
    raced = {title: ratios for title, ratios in raced.items() if len(ratios)}
    figure, axes = plt.subplots(figsize=(9, 0.36 * len(raced) + 1.1), layout="constrained")
    for row, ratios in enumerate(raced.values()):
        colours = np.select([ratios < 1, ratios < 2], ["#c0392b", "#e0a030"], "#2166ac")
        spread = np.random.default_rng(row).uniform(-0.22, 0.22, len(ratios))
        axes.scatter(ratios, row + spread, c=colours, s=22, alpha=0.8, linewidths=0)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.axvline(2, color="grey", linewidth=0.8, linestyle=":")
    axes.set(xscale="log", xlabel="times as fast as the fastest peer; one dot a race")
    axes.set_yticks(range(len(raced)), raced)
    axes.xaxis.set_major_formatter(lambda value, _: f"{value:,g}x")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(DOCS / "images/benchmarks.png", dpi=110)


@click.command()
@click.argument("run", type=click.File(encoding="utf-8"))
def main(run):
    """Rewrite the results from RUN, which holds what `python -m benchmarks` printed."""
    fields, page = rows_by_field(run.read()), DOCS / "benchmarks.md"
    tables = "".join(f"\n### {title}\n\n{table(rows)}" for title, rows in fields.items())
    page.write_text(page.read_text().partition(RESULTS)[0] + RESULTS + tables)
    draw(fields)


main()
