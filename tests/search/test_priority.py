import math
import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew

pytestmark = pytest.mark.parametrize("kind", [clew.PriorityQueue, clew.FibonacciHeap])

PRIORITIES = [
    lambda chance: chance.randrange(5),
    lambda chance: chance.choice([-math.inf, math.inf, 0.5, Fraction(1, 3), 10**400, chance.random()]),
    lambda chance: 2**62 + chance.randrange(9),
    lambda chance: (chance.randrange(3), chance.randrange(3)),
    lambda chance: chance.choice("abc"),
]


@given(seed=st.integers(), priority=st.sampled_from(PRIORITIES))
def test_behaves_as_a_sorted_dict_whose_ties_leave_in_order_of_arrival(kind, seed, priority):
    chance, queue, model = random.Random(seed), kind(), {}
    for clock in range(400):
        item, action = chance.randrange(60), chance.random()
        if action < 0.7:
            new = priority(chance)
            queue.push(item, new)
            if item not in model or model[item][0] != new:
                model[item] = new, clock
        elif action < 0.8 and item in model:
            queue.remove(item)
            del model[item]
        elif model:
            first = min(model, key=model.get)
            assert queue.peek() == (model[first][0], first)
            assert queue.pop() == (model.pop(first)[0], first)
        assert (len(queue), item in queue) == (len(model), item in model)


def test_items_are_never_compared(kind):
    queue, items = kind(), [object(), 1, "1", None, (2, object())]
    for item in items:
        queue.push(item, 0)
    assert [queue.pop()[1] for _ in items] == items


def test_an_empty_queue_and_a_missing_item_raise_as_containers_do(kind):
    with pytest.raises(IndexError):
        kind().pop()
    with pytest.raises(KeyError):
        kind().remove("a")


@pytest.mark.parametrize(("priority", "error"), [(math.nan, clew.BadInput), ("high", TypeError), (None, TypeError)])
def test_a_priority_without_an_order_is_refused_and_changes_nothing(kind, priority, error):
    queue = kind()
    queue.push("a", 1)
    with pytest.raises(error):
        queue.push("b", priority)
    assert (queue.pop(), len(queue)) == ((1, "a"), 0)
