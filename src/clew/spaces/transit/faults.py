"""What was wrong with a feed, and what was done about it. A planner cannot mend a feed, so it is read all the same."""

from clew.messages import count


class Faults:
    """A count of each kind of fault, with its first example."""

    def __init__(self) -> None:
        self.found: dict[tuple[str, str, str, str], tuple[int, str]] = {}

    def add(self, table: str, verb: str, number: int, noun: str, why: str, example: str) -> None:
        """Count some rows or values, as in "left out 2 trips whose times go back"."""
        if number:
            earlier, example = self.found.get((table, verb, noun, why), (0, example))
            self.found[table, verb, noun, why] = earlier + int(number), example

    def update(self, later: "Faults") -> None:
        """Add those of a later batch of rows."""
        for (table, verb, noun, why), (number, example) in later.found.items():
            self.add(table, verb, number, noun, why, example)

    def notes(self) -> tuple[str, ...]:
        """Return a line for each kind."""
        return tuple(
            f"{table}.txt: {verb} {count(number, noun)} {why} ({'first: ' * (number > 1)}{example})"
            for (table, verb, noun, why), (number, example) in self.found.items()
        )
