"""A network as it is today: at other speeds, or with some roads closed."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.messages import listing, option, quote
from clew.search.arrays import Costs
from clew.spaces.roads.network import Network, lane_arcs
from clew.spaces.roads.parts import Mask, Moves, joined_parts
from clew.spaces.roads.profiles import Trait

EXCLUDABLE = {"toll": Trait.TOLL, "motorway": Trait.MOTORWAY, "ferry": Trait.FERRY}
PLURALS = {"tolls": "toll", "motorways": "motorway", "ferries": "ferry"}


def excluded_traits(exclude: Any) -> int:
    """Return the traits that one or several words name."""
    given = exclude if isinstance(exclude, Iterable) and not isinstance(exclude, str) else [exclude]
    traits = 0
    for word in (word for words in given for word in str(words).lower().replace(",", " ").split()):
        if (trait := EXCLUDABLE.get(PLURALS.get(word, word))) is None:
            raise BadInput(f"{option('exclude')} takes {listing(EXCLUDABLE)}, not {quote(word)}")
        traits |= int(trait)
    return traits


def at_speeds(network: Network, speeds: Costs) -> Network:
    """Return the network with these km/h on its lanes, where 0 closes a road. Turns take as long as they did."""
    pace, arcs = np.divide(3.6, speeds, out=network.pace.copy(), where=speeds > 0), network.arcs
    if network.weight == "time":
        lengths = network.lengths[arcs.edge // 2]
        turns = np.maximum(arcs.cost[:-1] - lengths * network.pace[arcs.edge], 0)
        arcs = arcs._replace(cost=np.append(turns + lengths * pace[arcs.edge], 0))
    return closing(replace(network, pace=pace, arcs=arcs), speeds[::2] + speeds[1::2] == 0)


def closing(network: Network, stretches: Mask) -> Network:
    """Return the network without the arcs of some stretches. They are still drawn, but no point is snapped to them."""
    arcs, kept = network.arcs, ~stretches[network.arcs.edge // 2]
    if kept.all():
        return network
    if not kept.any():
        raise BadInput("that closes every road of this map")
    nodes = np.arange(network.size, dtype=np.int32)
    moves = Moves(nodes.repeat(np.diff(arcs.first))[kept], arcs.head[:-1][kept], arcs.edge[kept], nodes)
    parts, large_parts = joined_parts(moves, network.onto, network.lengths)
    return replace(
        network,
        traits=network.traits | stretches * np.uint16(Trait.CLOSED),
        parts=parts,
        large_parts=large_parts,
        arcs=lane_arcs(network.size, moves.tail, moves.head, arcs.cost[:-1][kept], moves.lane),
    )
