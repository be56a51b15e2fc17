"""How far everything is from here."""

from typing import Any

from clew.files.text import is_table
from clew.messages import flag
from clew.queries.asking import EVERYWHERE, as_space, ask
from clew.queries.signatures import DistancesOf, HasDistances, QueueName, Raw


def distances(
    space: HasDistances[DistancesOf] | Raw,
    source: Any = None,
    *,
    reverse: bool = False,
    queue: QueueName | None = None,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
    weighted: bool = False,
    max_states: int | None = None,
) -> DistancesOf:
    """Find the cost from `source` to every node or, with `reverse=True`, from every node to `source`.

    A set of sources, a table of them or a boolean mask means whichever is nearest. With a `limit` on a street map,
    the `area` of the result is an isochrone.

    >>> distances({"A": {"B": 4, "C": 1}, "C": {"B": 2}}, "A")["B"]
    3
    """
    reverse = flag("reverse", reverse)
    searched = as_space(space, weighted)
    if not isinstance(source, str) and is_table(source):  # a text is a node
        from clew.queries.places import read_places

        source = set(read_places(source, searched).canonical(searched.codec))
    query = ask(
        searched,
        source,
        EVERYWHERE,
        None,
        avoid,
        limit,
        timeout,
        queue=queue,
        max_states=max_states,
        reverse=reverse,
    )
    found: DistancesOf = query.space.distances_type(query, reverse)
    return found
