"""Merge reciprocal nearest neighbours for as long as the candidate lists make them certain.

Every decision is made here, in float64, with pairs ordered by (cost, smaller slot, larger slot).
"""

import numpy as np

from wordstrata.arithmetic.compiling import compiled
from wordstrata.clustering.forest import Forest, join, merge_cost

UNCERTAIN = -1
FREE, CHAINED, BLOCKED = 0, 1, 2
ROUNDING = 1.0 - 1e-10  # keeps a bound that was derived by arithmetic on the safe side


@compiled()
def _drop(forest: Forest, a: int, entry: int) -> None:
    last = forest.listed[a] - 1
    forest.candidate[a, entry] = forest.candidate[a, last]
    forest.bound[a, entry] = forest.bound[a, last]
    forest.exact_at[a, entry] = forest.exact_at[a, last]
    forest.listed[a] = last


@compiled()
def _refresh(forest: Forest, a: int) -> None:
    """Point each candidate at the cluster that now holds it, and list each cluster once."""
    candidate, bound, parent = forest.candidate[a], forest.bound[a], forest.parent
    for entry in range(forest.listed[a] - 1, -1, -1):
        root = candidate[entry]
        if parent[root] == root:
            continue
        while parent[root] != root:
            parent[root] = parent[parent[root]]
            root = parent[root]
        twin = -1
        for other in range(forest.listed[a]):
            if candidate[other] == root:
                twin = other
        if twin >= 0:
            bound[twin] = min(bound[twin], bound[entry])
            _drop(forest, a, entry)
        else:
            candidate[entry], forest.exact_at[a, entry] = root, 0


@compiled()
def _nearest_listed(forest: Forest, a: int) -> tuple[int, float]:
    """Return the nearest cluster and its cost, working out only the costs that could be lowest."""
    _refresh(forest, a)
    candidate, bound = forest.candidate[a], forest.bound[a]
    while forest.listed[a]:
        best = 0
        for entry in range(1, forest.listed[a]):
            if (bound[entry], candidate[entry]) < (bound[best], candidate[best]):
                best = entry
        b = candidate[best]
        if forest.exact_at[a, best] == forest.size[b]:
            return b, bound[best]
        bound[best] = merge_cost(forest.centroid, forest.size, a, b)
        forest.exact_at[a, best] = forest.size[b]
        if bound[best] >= forest.radius[a]:
            _drop(forest, a, best)
    return UNCERTAIN, np.inf


@compiled()
def _offer(forest: Forest, a: int, b: int, bound: float) -> None:
    """List a candidate if it is among the lowest, and lower the radius to whatever falls out."""
    if bound >= forest.radius[a]:
        return
    entry = forest.listed[a]
    if entry == forest.bound.shape[1]:
        entry = np.argmax(forest.bound[a])
        forest.radius[a] = max(bound, forest.bound[a, entry])
        if bound >= forest.bound[a, entry]:
            return
    else:
        forest.listed[a] += 1
    forest.candidate[a, entry], forest.bound[a, entry], forest.exact_at[a, entry] = b, bound, 0


@compiled()
def _nearest_of_all(forest: Forest, a: int, alive: np.ndarray) -> tuple[int, float]:
    """Search every cluster directly. This settles ties, which no bound can."""
    forest.listed[a], forest.radius[a] = 0, np.inf
    nearest, lowest = UNCERTAIN, np.inf
    for b in alive:
        if b != a and forest.size[b]:
            cost = merge_cost(forest.centroid, forest.size, a, b)
            _offer(forest, a, b, cost)
            if cost < lowest:
                nearest, lowest = b, cost
    return nearest, lowest


@compiled()
def _merge(forest: Forest, a: int, b: int, cost: float) -> None:
    """Merge `b` into `a`, and carry their bounds over by the Lance-Williams formula."""
    _refresh(forest, a)
    _refresh(forest, b)
    radius_a, radius_b = forest.radius[a], forest.radius[b]
    others = np.empty(2 * forest.bound.shape[1], np.int64)
    to_a, to_b = np.full(len(others), radius_a), np.full(len(others), radius_b)
    count = forest.listed[a]
    for entry in range(count):
        others[entry], to_a[entry] = forest.candidate[a, entry], forest.bound[a, entry]
    for entry in range(forest.listed[b]):
        place = 0
        while place < count and others[place] != forest.candidate[b, entry]:
            place += 1
        others[place], to_b[place] = forest.candidate[b, entry], forest.bound[b, entry]
        count = max(count, place + 1)

    size_a, size_b = forest.size[a], forest.size[b]
    single = ((size_a + 1) * radius_a + (size_b + 1) * radius_b - cost) / (size_a + size_b + 1)
    forest.radius[a] = ROUNDING * min(single, radius_a + radius_b - cost)
    forest.listed[a] = 0
    for place in range(count):
        other = others[place]
        if other != a and other != b:
            size = forest.size[other]
            weighted = (size_a + size) * to_a[place] + (size_b + size) * to_b[place] - size * cost
            _offer(forest, a, other, ROUNDING * weighted / (size_a + size_b + size))
    join(forest, a, b, cost)


@compiled()
def merge_certain(forest: Forest, alive: np.ndarray, searches: int) -> None:
    """Follow nearest-neighbour chains from every cluster, until each ends at an uncertain one.

    Up to `searches` uncertain clusters are searched directly, and as many more as the first merge
    takes, so every call makes progress.
    """
    state = np.zeros(len(forest.size), np.int8)
    chain, link = np.empty(len(alive), np.int64), np.empty(len(alive))
    before = forest.merged[0]
    for turn in range(len(alive) + 1):
        start, last_turn = alive[turn % len(alive)], turn == len(alive)
        if last_turn and forest.merged[0] == before:
            state[:] = FREE
        length = 0
        while length or (forest.size[start] and state[start] == FREE):
            if forest.merged[0] == len(forest.merges):
                return
            if length == 0:
                chain[0], link[0], state[start], length = start, np.inf, CHAINED, 1
            a = chain[length - 1]
            b, cost = _nearest_listed(forest, a)
            if b == UNCERTAIN and (searches > 0 or (last_turn and forest.merged[0] == before)):
                searches -= 1
                b, cost = _nearest_of_all(forest, a, alive)
            previous = chain[max(length - 2, 0)]
            if b == UNCERTAIN or state[b] == BLOCKED:
                # Costs only grow, so whatever waits for an uncertain cluster waits for good.
                for place in range(length):
                    state[chain[place]] = BLOCKED
                length = 0
            elif state[b] == FREE and (cost, b) < (link[length - 1], previous):
                chain[length], link[length], state[b] = b, cost, CHAINED
                length += 1
            else:
                _merge(forest, min(a, previous), max(a, previous), link[length - 1])
                state[a] = state[previous] = FREE
                length -= 2
