"""Reading the tree that a search leaves behind. Each node points to the one before it, and a start to itself."""

import numpy as np

from clew.search.arrays import Costs, Ints, Numbers, Reals, view, zeros


def path_to(came_from: Ints, node: int) -> Numbers:
    """Return the nodes from the start to `node`."""
    steps, at = 0, node
    while came_from[at] != at:
        steps, at = steps + 1, came_from[at]
    numbers = np.empty(steps + 1, np.int32)
    path = view(numbers)
    for step in range(steps, -1, -1):
        path[step] = node
        node = came_from[node]
    return numbers


def roots(came_from: Ints) -> Numbers:
    """Return the start that each node's way began at."""
    numbers = np.full(len(came_from), -1, np.int32)
    root_of = view(numbers)
    for node in range(len(came_from)):
        root = node
        while root_of[root] < 0 and came_from[root] != root:
            root = came_from[root]
        root = root if root_of[root] < 0 else root_of[root]
        at = node
        while root_of[at] < 0:
            root_of[at] = root
            at = came_from[at]
    return numbers


def find_cycle(came_from: Ints, nodes: Ints) -> list[int]:
    """Return a cycle behind any of `nodes`, in the direction of travel and with its first node repeated, or []."""
    walk_of = zeros(len(came_from))
    for walk in range(1, len(nodes) + 1):
        node = nodes[walk - 1]
        while walk_of[node] == 0:
            walk_of[node] = walk
            node = came_from[node]
        if walk_of[node] == walk and came_from[node] != node:
            first, cycle = node, [node]
            while (node := came_from[node]) != first:
                cycle.append(node)
            return [first, *reversed(cycle)]
    return []


def sums(came_from: Ints, values: Reals) -> Costs:
    """Return the sum of the values along each node's way. A start's own value does not count."""
    found = np.zeros(len(came_from))
    total, known, stack = view(found), zeros(len(came_from), np.uint8), zeros(len(came_from))
    for node in range(len(came_from)):
        at, height = node, 0
        while not known[at] and came_from[at] != at:
            stack[height], height, at = at, height + 1, came_from[at]
        for place in range(height - 1, -1, -1):
            at = stack[place]
            total[at], known[at] = total[came_from[at]] + values[at], 1
    return found
