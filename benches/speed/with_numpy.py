"""Simulates one house rule over the default grid in vectorised NumPy, for the benchmark."""

import itertools
import json
import sys
import time

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.int16]
COUNT = 10
# The lowest Turn number of each tier, its base, minimum level and penalty.
TIERS = [
    (13, 0, 9, 1000),
    (12, 10, 9, 1000),
    (10, 25, 7, 25),
    (9, 35, 5, 20),
    (8, 40, 5, 20),
    (7, 50, 0, 0),
    (5, 60, 0, 0),
    (0, 80, 0, 0),
]

generator = np.random.default_rng(1)


def roll(count: int, sides: int, trials: int) -> Column:
    dice = generator.integers(1, sides + 1, (count, trials), dtype=np.int16)
    return np.asarray(dice.sum(axis=0, dtype=np.int16))


def tally(first: Column, first_destroyed: Column, removed: Column, destroyed: Column, attempts: Column) -> list[float]:
    for column in (first, removed, destroyed, attempts):
        np.square(column).sum()
    columns = (first > 0, first_destroyed > 0, first, removed == COUNT, removed, destroyed, attempts)
    return [float(column.mean()) for column in columns]


def until_failure(sides: int, edge: int, destroys: int, hd: int, trials: int) -> list[float]:
    removed, destroyed, attempts = (np.zeros(trials, np.int16) for _ in range(3))
    firsts: list[Column] = []
    going = np.arange(trials)
    while going.size:
        attempts[going] += 1
        margin = roll(1, sides, going.size) + edge
        going, margin = going[margin >= 0], margin[margin >= 0]
        reached = np.minimum(np.maximum(roll(2, 6, going.size) // hd, 1), COUNT - removed[going])
        removed[going] += reached
        destroyed[going] += reached * (margin >= destroys)
        firsts = firsts or [removed.copy(), destroyed.copy()]
        going = going[removed[going] < COUNT]
    return tally(firsts[0], firsts[1], removed, destroyed, attempts)


def percentile(level: int, turn: int, trials: int) -> list[float]:
    base, minimum, penalty = next(tier[1:] for tier in TIERS if turn >= tier[0])
    chance = max(0, base + 5 * level - penalty * max(0, minimum - level))
    check = roll(1, 100, trials)
    destroyed, turned = np.zeros(trials, np.int16), np.zeros(trials, np.int16)
    critical, clear = check <= chance // 5, check < chance - 10
    normal, marginal = clear & ~critical, (check <= chance) & ~clear & ~critical
    if turn < 12:
        destroyed[critical] = roll(level, 4, int(critical.sum()))
    turned[critical] = roll(level, 12, int(critical.sum())) + level
    turned[normal] = roll(level, 6, int(normal.sum()))
    turned[marginal] = roll(1, 4, int(marginal.sum()))
    removed = np.minimum(destroyed + turned, COUNT)
    destroyed = np.where(clear & (turn <= 4), removed, np.minimum(destroyed, COUNT))
    return tally(removed, destroyed, removed, destroyed, np.ones(trials, np.int16))


def main(rule: str, trials: int) -> None:
    start = time.perf_counter()
    figures: list[float] = []
    for level, turn, hd in itertools.product(range(1, 15), range(3, 17), range(1, 13)):
        if rule == "d6":
            figures += until_failure(6, level - turn, 3, hd, trials)
        elif rule == "d20":
            figures += until_failure(20, 3 * level - (3 * turn - 2), 9, hd, trials)
        else:
            figures += percentile(level, turn, trials)
    json.dump({"seconds": time.perf_counter() - start, "figures": figures}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
