"""The loops that run once, while a map is read. A point is a latitude and a longitude in 1e-7 degrees."""

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Ints, Numbers, view, zeros
from clew.spaces.graphs.positions import EARTH

if not cython.compiled:
    from math import asin, cos, sin, sqrt

NOWHERE = 2**31 - 1  # the point of a node that the file does not hold
_DIAMETER, _RADIANS = 2 * EARTH, np.pi / 180e7


def scan_nodes(text: bytes) -> tuple[NDArray[np.int64], Numbers]:
    """Return the ids and points in OPL's lists of nodes: `n12x7.42y43.7,n13xy`."""
    ids, points = np.zeros(text.count(b"n"), np.int64), np.full((text.count(b"n"), 2), NOWHERE, np.int32)
    letters, id_of, point_of = text, view(ids), view(points)
    node, at = -1, 0
    while at < len(letters):
        field, sign, value, digits, point = letters[at], 1, 0, 0, -1
        at += 1
        while at < len(letters) and ord("-") <= letters[at] <= ord("9"):
            if letters[at] == ord("-"):
                sign = -1
            elif letters[at] == ord("."):
                point = digits
            else:
                value, digits = 10 * value + letters[at] - ord("0"), digits + 1
            at += 1
        if field == ord("n"):
            node += 1
            id_of[node] = sign * value
        elif digits and node >= 0:
            for _ in range(7 if point < 0 else 7 - digits + point):
                value *= 10
            point_of[node, 1 if field == ord("x") else 0] = sign * value
    return ids, points


def metres_between(north: float, east: float, other_north: float, other_east: float) -> float:
    """Return the distance between two points along a great circle."""
    up, across = sin((other_north - north) * _RADIANS / 2), sin((other_east - east) * _RADIANS / 2)
    haversine = up * up + cos(north * _RADIANS) * cos(other_north * _RADIANS) * across * across
    return _DIAMETER * asin(sqrt(min(haversine, 1.0)))


def measure(points: Any, first: Ints) -> NDArray[np.float32]:
    """Return how many metres along its stretch each point lies."""
    metres = np.zeros(len(points), np.float32)
    along = view(metres)
    with cython.nogil:
        for stretch in range(len(first) - 1):
            so_far = 0.0
            for at in range(first[stretch] + 1, first[stretch + 1]):
                so_far += metres_between(points[at - 1, 0], points[at - 1, 1], points[at, 0], points[at, 1])
                along[at] = so_far
    return metres


def hilbert_order(points: Any) -> Numbers:
    """Return the order of some points along a Hilbert curve, in which neighbours mostly stand close together."""
    codes = np.empty(len(points), np.uint64)
    code_of = view(codes)
    for at in range(len(points)):
        y, x, code = points[at, 0], points[at, 1], 0
        for bit in range(31, 7, -1):
            right, up = x >> bit & 1, y >> bit & 1
            code = code << 2 | (3 * right ^ up)
            swapped, mirrored = (x ^ y) & (up - 1), -right & (up - 1)  # each lower quadrant holds the curve turned
            x, y = x ^ swapped ^ mirrored, y ^ swapped ^ mirrored
        code_of[at] = code
    return np.argsort(codes, kind="stable").astype(np.int32)


def box_tree(points: Any, pieces: Any) -> Numbers:
    """Return the south, west, north and east of each node of a binary tree. Node `n` holds `2n` and `2n + 1`.

    Its leaves are the pieces, each a first point and a last.
    """
    leaves = len(pieces)
    tree = np.zeros((2 * leaves, 4), np.int32)
    boxes = view(tree)
    for node in range(2 * leaves - 1, 0, -1):
        for axis in range(2):
            if node < leaves:
                low = min(boxes[2 * node, axis], boxes[2 * node + 1, axis])
                high = max(boxes[2 * node, axis + 2], boxes[2 * node + 1, axis + 2])
            else:
                low = high = points[pieces[node - leaves, 0], axis]
                for at in range(pieces[node - leaves, 0], pieces[node - leaves, 1] + 1):
                    low, high = min(low, points[at, axis]), max(high, points[at, axis])
                if high - low > 1_800_000_000:  # it crosses the antimeridian
                    low, high = -1_800_000_000, 1_800_000_000
            boxes[node, axis], boxes[node, axis + 2] = low, high
    return tree


def finishing_order(first: Ints, head: Ints) -> Numbers:
    """Return the nodes of a graph, those first that a depth-first search finishes last."""
    size = len(first) - 1
    finished = np.empty(size, np.int32)
    order, stack, tried, left = view(finished), zeros(size), zeros(size), size
    for root in range(size):
        depth = 0 if tried[root] else 1
        stack[0], tried[root] = root, 1  # one more than the arcs that were tried, so that 0 means unseen
        while depth:
            node = stack[depth - 1]
            arc = first[node] + tried[node] - 1
            tried[node] += 1
            if arc == first[node + 1]:
                depth, left = depth - 1, left - 1
                order[left] = node
            elif not tried[head[arc]]:
                stack[depth], tried[head[arc]] = head[arc], 1
                depth += 1
    return finished


def flood(first: Ints, head: Ints, seeds: Ints) -> Numbers:
    """Return, for each node of a graph, the earliest of the seeds that leads to it, or -1."""
    found = np.full(len(first) - 1, -1, np.int32)
    seed_of, stack = view(found), zeros(len(first))
    for place in range(len(seeds)):
        seed = seeds[place]
        if seed_of[seed] < 0:
            seed_of[seed], stack[0], depth = seed, seed, 1
            while depth:
                depth -= 1
                node = stack[depth]
                for arc in range(first[node], first[node + 1]):
                    if seed_of[head[arc]] < 0:
                        seed_of[head[arc]], stack[depth] = seed, head[arc]
                        depth += 1
    return found
