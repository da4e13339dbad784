"""Times `Database.probe_batch` on one thread, over random positions of one sector.

Each run opens the database anew, so its block cache is cold. The files are in the system's page
cache from the second run on.
"""

import argparse
import statistics
import time

import numpy as np
from numpy.typing import NDArray

import moulin


def random_boards(
    points: int, mover: int, opponent: int, count: int, seed: int
) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """Each side's stones as bits, every board of the sector being as likely as any other."""
    bits = np.tile(np.uint32(1) << np.arange(points, dtype=np.uint32), (count, 1))
    order = np.random.default_rng(seed).permuted(bits, axis=1)
    return (
        order[:, :mover].sum(axis=1, dtype=np.uint32),
        order[:, mover : mover + opponent].sum(axis=1, dtype=np.uint32),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", help="the database (default: that of the standard game)")
    parser.add_argument("--stones", type=int, nargs=2, default=(6, 6), help="(default: 6 6)")
    parser.add_argument("--count", type=int, default=1_000_000, help="(default: a million)")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    points = len(moulin.Database(options.db).rules.points)
    mover, opponent = options.stones
    boards = random_boards(points, mover, opponent, options.count, options.seed)
    rates = []
    for _ in range(options.runs):
        start = time.perf_counter()
        outcomes, _distances = moulin.Database(options.db).probe_batch(*boards)
        seconds = time.perf_counter() - start
        rates.append(options.count / seconds / 1e6)
        losses, draws, wins = np.bincount(outcomes + 1, minlength=3)
        print(f"{seconds:.3f} s: {wins} wins, {draws} draws, {losses} losses")
    print(f"median: {statistics.median(rates):.2f} million positions a second")


if __name__ == "__main__":
    main()
