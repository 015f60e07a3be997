"""Solves the d6 rule over the default grid in Icepool, for the benchmark.

Only the creatures left are in the chain's state. The other means are sums over the rounds, which
is several times quicker than a state that carries them. Like cells are solved once, as they are
in turnodds.
"""

import functools
import itertools
import json
import sys
import time

import icepool  # type: ignore[import-untyped]

COUNT = 10


@functools.cache
def solve(edge: int, hd: int) -> list[float]:
    margin = icepool.d6 + edge
    succeeds, destroys = float(margin.probability(">=", 0)), float(margin.probability(">=", 3))
    reached = (2 @ icepool.d6).map(lambda pool: max(1, pool // hd))
    affected = succeeds * float(reached.map(lambda most: min(most, COUNT)).mean())
    # `left` is given that every attempt so far has succeeded, and `unbroken` is the chance of that.
    left, unbroken = icepool.Die([COUNT]), 1.0
    cleared = removed = attempts = 0.0
    while unbroken and left.max_outcome() > 0:
        after = icepool.map(lambda were, most: max(0, were - most), left, reached)
        attempts += unbroken * float(left.probability(">", 0))
        unbroken *= succeeds
        removed += unbroken * float(left.mean() - after.mean())
        cleared += unbroken * float(after.probability(0) - left.probability(0))
        left = after
    destroyed = removed * destroys / succeeds if succeeds else 0.0
    return [succeeds, destroys, affected, cleared, removed, destroyed, attempts]


def main() -> None:
    start = time.perf_counter()
    cells = itertools.product(range(1, 15), range(3, 17), range(1, 13))
    # Past these edges the roll can never succeed, or must destroy.
    problems = ((min(max(level - turn, -7), 2), hd) for level, turn, hd in cells)
    figures = [figure for problem in problems for figure in solve(*problem)]
    json.dump({"seconds": time.perf_counter() - start, "figures": figures}, sys.stdout)


if __name__ == "__main__":
    main()
