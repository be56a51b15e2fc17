"""The public priority queues."""

import heapq
import itertools
import random

from heapdict import heapdict
from iheap import PQDict
from pqdict import pqdict

import clew
from benchmarks.race import Entrant, Race


def with_clew(kind, pushes):
    queue = kind()
    for item, priority in pushes:
        queue.push(item, priority)
    return [queue.pop()[0] for _ in range(len(queue))]


def with_mapping(kind, pushes):
    queue = kind()
    for item, priority in pushes:
        queue[item] = priority
    return [queue.popitem()[1] for _ in range(len(queue))]


def with_heapq(pushes):
    heap, latest, tickets = [], {}, itertools.count()
    for item, priority in pushes:
        latest[item] = ticket = next(tickets)
        heapq.heappush(heap, (priority, ticket, item))
    entries = (heapq.heappop(heap) for _ in range(len(heap)))
    return [priority for priority, ticket, item in entries if latest[item] == ticket]


def races(seed, data, scratch):
    chance = random.Random(seed)
    for size in 1000, 300_000:
        pushes = [(chance.randrange(size // 2), chance.random()) for _ in range(size)]
        rivals = {
            "heapq": Entrant(lambda pushes=pushes: with_heapq(pushes)),
            "iheap": Entrant(lambda pushes=pushes: with_mapping(PQDict, pushes)),
            "pqdict": Entrant(lambda pushes=pushes: with_mapping(pqdict, pushes)),
            "heapdict": Entrant(lambda pushes=pushes: with_mapping(heapdict, pushes)),
        }
        for kind in clew.PriorityQueue, clew.FibonacciHeap:
            ours = Entrant(lambda kind=kind, pushes=pushes: with_clew(kind, pushes))
            yield Race(f"`{kind.__name__}`, {size:,} pushes and changes, then all popped", 2, {"clew": ours} | rivals)
