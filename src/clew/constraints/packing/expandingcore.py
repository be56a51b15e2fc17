"""The 0-1 knapsack by an expanding core (Pisinger, 1997).

Take the densest items until one does not fit. The best choice differs from that mostly in items of about the same
density, so reconsider items outward from that cut. A state is a weight and a value that the items reconsidered so far
can give. It is dropped if a lighter one is worth as much, or if not even fractions of the other items could make it
the best. Once the states fill their memory, combinations of the other items are tried depth first, and each is
matched with its best state (Horowitz and Sahni, 1974).
"""

from clew.constraints.packing.bigints import words

try:
    import cython
except ImportError:
    from clew.constraints.packing import bigints as cython


def _gcd(a: int, b: int) -> int:
    while b and a != 1:
        a, b = b, a % b
    return a


def cross(a: int, b: int, c: int, d: int) -> int:
    """Return a * b - c * d, in 128 bits."""
    first, second = a, c
    return first * b - second * d


class Ranking:
    """Items by falling density, sorted only where they are looked at. A `settled` item is in its final position."""

    def __init__(self, most: int) -> None:
        self.value, self.weight, self.place, self.settled = [words(most, cython.compiled) for _ in range(4)]
        self.size = self.cut = self.room = self.worth = self.random = 0

    def add(self, value: int, weight: int, place: int) -> None:
        at, self.size = self.size, self.size + 1
        self.value[at], self.weight[at], self.place[at], self.settled[at] = value, weight, place, 0

    def split(self, capacity: int) -> int:
        """Find the `cut` before which all items fit, and return what they and a fraction of the next are worth."""
        self.cut, self.room, self.worth, self.random, high = 0, capacity, 0, 1, self.size
        while self.cut < high:
            pivot, weight, value = self._partition(self.cut, high), 0, 0
            for at in range(self.cut, pivot):
                weight, value = weight + self.weight[at], value + self.value[at]
            if weight > self.room:
                high = pivot
                continue
            self.cut, self.room, self.worth = pivot, self.room - weight, self.worth + value
            while self.cut < high and self.settled[self.cut]:
                if self.weight[self.cut] > self.room:
                    return self.worth + cross(self.room, self.value[self.cut], 0, 0) // self.weight[self.cut]
                self.room, self.worth = self.room - self.weight[self.cut], self.worth + self.value[self.cut]
                self.cut += 1
        return self.worth

    def most(self, items: "Ranking", limit: int, by_value: bool) -> int:
        """Return the most items whose weights, or values, stay within a limit."""
        self.size = 0
        for at in range(items.size):
            self.add(1, items.value[at] if by_value else items.weight[at], at)
        return self.split(limit)

    def taxed(self, items: "Ranking", tax: int, capacity: int) -> int:
        """Return the most that fractions of the items are worth when each pays a tax."""
        self.size = 0
        for at in range(items.size):
            if items.value[at] > tax:
                self.add(items.value[at] - tax, items.weight[at], at)
        return self.split(capacity)

    def intercept(self, at: int) -> int:
        """Return the value at weight 0 of the line through an item and the one at the cut."""
        run = self.weight[self.cut] - self.weight[at]
        return run and cross(self.value[at], self.weight[self.cut], self.value[self.cut], self.weight[at]) // run

    def along_line(self, upper_bound: int) -> int:
        """Lower an upper bound if the values lie on a line: no more items fit, so room can only buy heavier ones."""
        value, weight = self.value[self.cut], self.weight[self.cut]
        rise, run = value - self.value[0], weight - self.weight[0]
        for at in range(self.size):
            if run <= 0 or cross(value - self.value[at], run, weight - self.weight[at], rise):
                return upper_bound
        return min(upper_bound, self.worth + cross(self.room, max(rise, 0), 0, 0) // run)

    def settle(self, at: int) -> None:
        while not self.settled[at]:
            low, high = at, at + 1
            while low and not self.settled[low - 1]:
                low -= 1
            while high < self.size and not self.settled[high]:
                high += 1
            self._partition(low, high)

    def _partition(self, low: int, high: int) -> int:
        """Settle a random item, and return its position. If none is denser, settle its equals too."""
        self.random = (self.random * 1103515245 + 12345) & 0x7FFFFFFF
        self._swap(low + (self.random * (high - low) >> 31), high - 1)
        pivot = self._gather(low, high - 1, high - 1, 1)
        self._swap(pivot, high - 1)
        for at in range(pivot, self._gather(low + 1, high, low, 0) if pivot == low else pivot + 1):
            self.settled[at] = 1
        return pivot

    def _gather(self, low: int, high: int, pivot: int, margin: int) -> int:
        value, weight = self.value[pivot], self.weight[pivot]
        for at in range(low, high):  # without a branch, since the comparison is a coin toss
            denser = cross(self.value[at], weight, value, self.weight[at]) >= margin
            self._swap(at, low)
            low += denser
        return low

    def _swap(self, a: int, b: int) -> None:
        self.value[a], self.value[b] = self.value[b], self.value[a]
        self.weight[a], self.weight[b] = self.weight[b], self.weight[a]
        self.place[a], self.place[b] = self.place[b], self.place[a]


class ExpandingCore:
    """The search. States are triples of weight, value and history, by rising weight.

    A history's low 32 bits tell which of the latest items were flipped. The rest points to the history before them.
    """

    def __init__(self, values: list[int], weights: list[int], capacity: int) -> None:
        self.size = most = len(values)
        self.items, self.spare = Ranking(most), Ranking(most)
        self.states, self.merged, self.trail = [words(768, cython.compiled) for _ in range(3)]
        self.flipped, self.taken = [words(most, cython.compiled) for _ in range(2)]  # positions by turn; marks by place
        # Items outside the core: those being tried, by position and by turn, and the places of those in the best.
        self.stack, self.path, self.extras = [words(most, cython.compiled) for _ in range(3)]
        self.most_states, self.most_trail = 1 << (21 if cython.compiled else 19), 1 << 23
        self._load(values, weights, capacity)

    def _load(self, values: list[int], weights: list[int], capacity: int) -> None:
        self.total = self.total_weight = grain = weight_grain = 0
        for place in range(self.size):
            value, weight = values[place], weights[place]
            if value > 0 and weight <= capacity:
                self.items.add(value, weight, place)
                self.total, self.total_weight = self.total + value, self.total_weight + weight
                grain, weight_grain = _gcd(grain, value), _gcd(weight_grain, weight)
        self.capacity, self.grain = capacity - capacity % max(weight_grain, 1), max(grain, 1)
        bound = self.items.split(self.capacity)
        self.upper_bound = self.items.along_line(bound) if self.items.cut < self.items.size else bound
        self.best, self.left, self.right = self.items.worth, self.items.cut - 1, self.items.cut
        self.states[0], self.states[1], self.states[2] = self.capacity - self.items.room, self.best, 0
        self.count, self.frozen, self.expanded, self.steps, self.listed, self.trail_size = 1, False, 0, 0, 0, 0
        self.best_history = self.best_steps = self.best_depth = self.depth = self.candidate = 0
        self.extra_weight = self.extra_value = 0

    def advance(self, work: int) -> bool:
        """Try about this many states, and say whether the best is proven."""
        until = self.expanded + work
        while self._open() and self.expanded < until:
            self.frozen = self.frozen or self.count > self.most_states or self.trail_size > self.most_trail
            if not self.frozen and self._cramped():
                self.states = words(12 * self.count + 768, cython.compiled, self.states[: 3 * self.count])
                self.merged = words(12 * self.count + 768, cython.compiled)
                self.trail = words(2 * (self.trail_size + self.count), cython.compiled, self.trail[: self.trail_size])
            with cython.nogil:
                while self._open() and self.expanded < until and (self.frozen or not self._cramped()):
                    if self.frozen:
                        self._combine()
                    else:
                        self._widen()
        return not self._open()

    def pair(self) -> bool:
        """Match each item outside the core with its best state. Often that ends the search: say whether it did."""
        for at in range(0 if self.frozen else self.items.size):
            if (at <= self.left or at >= self.right) and self._promising(self._weight(at), self._value(at)):
                self.stack[0] = at
                self._match(self._weight(at), self._value(at), 1)
        return not self._open()

    def chosen(self) -> list[int]:
        """Return the places of the best items so far."""
        for place in range(self.size):
            self.taken[place] = 0
        for at in range(self.items.cut):
            self.taken[self.items.place[at]] = 1
        for at in range(self.best_depth):
            self.taken[self.extras[at]] ^= 1
        history = self.best_history
        for step in range(self.best_steps - 1, -1, -1):
            self.taken[self.items.place[self.flipped[step]]] ^= history >> (step & 31) & 1
            if step and not step & 31:
                history = self.trail[history >> 32]
        return [place for place in range(self.size) if self.taken[place]]

    def _open(self) -> bool:
        return self.count > 0 and self.best + self.grain <= self.upper_bound

    def _cramped(self) -> bool:
        return self.count > min(self.most_states, len(self.merged) // 6, len(self.trail) - self.trail_size)

    def _weight(self, at: int) -> int:
        return -self.items.weight[at] if at < self.items.cut else self.items.weight[at]

    def _value(self, at: int) -> int:
        return -self.items.value[at] if at < self.items.cut else self.items.value[at]

    def _promising(self, weight: int, value: int) -> bool:
        """Say whether flips that add this much could be part of a better choice (Dembo and Hammer, 1980)."""
        cut, short = self.items.cut, self.best + self.grain - self.items.worth - value
        return cross(self.items.room - weight, self.items.value[cut], short, self.items.weight[cut]) >= 0

    def _list_next(self) -> bool:
        """Add the nearest promising item to `flipped`, from each side in turn. With none left, the search is over."""
        while self.left >= 0 or self.right < self.items.size:
            if self.left < 0 or (self.right < self.items.size and (self.right - self.left) & 1):
                at, self.right = self.right, self.right + 1
            else:
                at, self.left = self.left, self.left - 1
            self.items.settle(at)
            if self._promising(self._weight(at), self._value(at)):
                self.flipped[self.listed], self.listed = at, self.listed + 1
                return True
        self.count = 0
        return False

    def _widen(self) -> None:
        if not self._list_next():
            return
        if self.steps and not self.steps & 31:
            for state in range(self.count):
                self.trail[self.trail_size] = self.states[3 * state + 2]
                self.states[3 * state + 2] = self.trail_size << 32
                self.trail_size += 1
        at, bit, self.steps = self.flipped[self.steps], 1, self.steps + 1
        self._merge(self._weight(at), self._value(at), bit << ((self.steps - 1) & 31))

    def _merge(self, more_weight: int, more_value: int, bit: int) -> None:
        """Merge the states with their flipped copies, and keep those that may still win."""
        gain, gain_weight, loss, loss_weight = 0, 1, 1, 0  # the best densities at which to add and to remove
        if self.right < self.items.size:
            self.items.settle(self.right)
            gain, gain_weight = self.items.value[self.right], self.items.weight[self.right]
        if self.left >= 0:
            self.items.settle(self.left)
            loss, loss_weight = self.items.value[self.left], self.items.weight[self.left]
        old, new, kept, copied, end, top = self.states, self.merged, 0, 0, 0, -1
        old[3 * self.count] = 2 * self.total_weight + 1  # heavier than any state, flipped or not
        for _ in range(2 * self.count):
            flip = old[copied] + more_weight < old[kept]
            at = copied if flip else kept
            kept, copied = kept + 3 * (1 - flip), copied + 3 * flip
            weight, value, history = old[at] + flip * more_weight, old[at + 1] + flip * more_value, old[at + 2]
            if value <= top:
                continue
            top, room, history = value, self.capacity - weight, history | flip * bit
            if room >= 0 and value > self.best:
                self.best, self.best_history, self.best_steps, self.best_depth = value, history, self.steps, 0
            short = self.best + self.grain - value
            if cross(room, gain if room >= 0 else loss, short, gain_weight if room >= 0 else loss_weight) >= 0:
                end -= 3 * (end > 0 and new[end - 3] == weight)
                new[end], new[end + 1], new[end + 2] = weight, value, history
                end += 3
        self.expanded += 2 * self.count
        self.states, self.merged, self.count = new, old, end // 3

    def _combine(self) -> None:
        """Take one step through the combinations of the items outside the core, nearest items first."""
        self.expanded += 1
        if self.candidate < (self.path[self.depth - 1] if self.depth else self.listed - self.steps):
            at = self.flipped[self.steps + self.candidate]
            weight, value = self.extra_weight + self._weight(at), self.extra_value + self._value(at)
            self.candidate += 1
            if self._promising(weight, value):
                self.path[self.depth], self.stack[self.depth] = self.candidate - 1, at
                self.depth, self.candidate, self.extra_weight, self.extra_value = self.depth + 1, 0, weight, value
                self._match(weight, value, self.depth)
        elif self.depth:
            self.depth -= 1
            at, self.candidate = self.stack[self.depth], self.path[self.depth] + 1
            self.extra_weight -= self._weight(at)
            self.extra_value -= self._value(at)
        else:
            self._list_next()

    def _match(self, weight: int, value: int, depth: int) -> None:
        """Join the items on the stack to the heaviest state that has room for them."""
        low, size, room = 0, self.count, self.capacity - weight
        while size > 1:
            low += (size >> 1) * (self.states[3 * (low + (size >> 1))] <= room)
            size -= size >> 1
        if size and self.states[3 * low] <= room and self.states[3 * low + 1] + value > self.best:
            self.best, self.best_history = self.states[3 * low + 1] + value, self.states[3 * low + 2]
            self.best_steps, self.best_depth = self.steps, depth
            for at in range(depth):
                self.extras[at] = self.items.place[self.stack[at]]
