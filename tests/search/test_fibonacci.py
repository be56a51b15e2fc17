"""The shape of the trees, which no order of pops can show."""

import random

import clew
from clew.search.fibonacci import Fibonacci


class Watched(clew.FibonacciHeap):
    def _make_queue(self, ties):
        self.inner = Fibonacci(16, ties)
        return self.inner


def ring(heap, first):
    members = [] if first < 0 else [first]
    while members and heap.right[members[-1]] != first:
        members.append(heap.right[members[-1]])
    return members


def filled(count):
    queue = Watched()
    for item in range(count):
        queue.push(item, item)
    return queue


def test_pushes_are_lazy_and_a_pop_consolidates():
    queue = filled(100)
    assert len(ring(queue.inner, queue.inner.least)) == 100
    queue.pop()
    assert sorted(queue.inner.degree[root] for root in ring(queue.inner, queue.inner.least)) == [0, 1, 5, 6]  # 99


def test_cascading_cuts_keep_every_subtree_at_least_fibonacci_sized():
    queue, chance, fibonacci = filled(1025), random.Random(1), [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144]
    heap = queue.inner
    queue.pop()
    for turn, item in enumerate(chance.sample(range(1, 1025), 700)):
        if heap.degree[item] == 0:
            queue.push(item, -turn)

    def size(node):
        total = 1 + sum(map(size, ring(heap, heap.child[node])))
        assert total >= fibonacci[heap.degree[node]]
        return total

    roots = ring(heap, heap.least)
    assert sum(map(size, roots)) == 1024
    assert sum(heap.key[root] > 0 for root in roots) > 1  # only a cascade makes a root of a node that was not lowered
