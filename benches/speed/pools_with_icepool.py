"""Solves one pool of dice in Icepool, for the benchmark. Its caches start empty in each run."""

import json
import sys
import time

from icepool import Pool, d, d10, d20  # type: ignore[import-untyped]

POOLS = {
    "matches(30d10)": lambda: d10.pool(30).largest_count(),
    "middle(9d20)": lambda: d20.middle(9),
    "keep_highest(5d12+5d10+5d8+5d6,5)": lambda: Pool({d(sides): 5 for sides in (12, 10, 8, 6)}).highest(5).sum(),
}


def main() -> None:
    start = time.perf_counter()
    figures = [float(chance) for chance in POOLS[sys.argv[1]]().probabilities()]
    json.dump({"seconds": time.perf_counter() - start, "figures": figures}, sys.stdout)


if __name__ == "__main__":
    main()
