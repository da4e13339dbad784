#!/usr/bin/env python3
"""Plots, as SVG, what a position of each sliding pair cost in a solve that ran without a stop.

usage: bench/plot_sectors.py DATABASE > plot.svg

The times are those between the files' last changes, so the folder must not be a copy.
"""

import math
import struct
import sys
from pathlib import Path

POSITIONS_OFFSET = 24  # In a sector's head; see docs/format.md.
WIDTH, HEIGHT, MARGIN = 720, 300, 48


def pairs(folder: Path) -> list[tuple[str, int, float]]:
    """For each pair in which no side flies: its name, positions and seconds, smallest first."""
    totals: dict[str, tuple[int, float]] = {}
    paths = sorted(folder.iterdir(), key=lambda path: path.stat().st_mtime_ns)
    for before, path in zip(paths, paths[1:], strict=False):
        *stones, hand, other_hand = map(int, path.stem.split("-"))
        if hand or other_hand or min(stones) < 4 or sum(stones) < 9:
            continue
        with path.open("rb") as file:
            (size,) = struct.unpack_from("<Q", file.read(POSITIONS_OFFSET + 8), POSITIONS_OFFSET)
        name = f"{max(stones)}-{min(stones)}"
        positions, seconds = totals.get(name, (0, 0.0))
        totals[name] = (positions + size, seconds + path.stat().st_mtime - before.stat().st_mtime)
    return sorted(((name, *total) for name, total in totals.items()), key=lambda row: row[1])


def plot(rows: list[tuple[str, int, float]]) -> str:
    costs = [seconds / positions * 1e9 for _, positions, seconds in rows]
    top = 5 * math.ceil(max(costs) / 5)
    step = (WIDTH - MARGIN) / len(rows)

    def height(cost: float) -> float:
        return HEIGHT - MARGIN - cost / top * (HEIGHT - 2 * MARGIN)

    def text(x: float, y: float, words: object) -> str:
        return f'<text x="{x:.0f}" y="{y:.0f}">{words}</text>'

    parts = [text(WIDTH / 2, 24, "Nanoseconds of wall time a position, by pair of sectors")]
    for mark in range(0, top + 1, 5):
        parts.append(f'<path d="M{MARGIN} {height(mark):.0f}H{WIDTH}" stroke="#ddd"/>')
        parts.append(text(MARGIN / 2, height(mark) + 4, mark))
    for place, ((name, positions, _), cost) in enumerate(zip(rows, costs, strict=True)):
        x = MARGIN + (place + 0.5) * step
        bar = f"M{x:.0f} {height(0):.0f}V{height(cost):.0f}"
        parts.append(f'<path d="{bar}" stroke="#3b6ea5" stroke-width="{0.7 * step:.0f}"/>')
        parts += [text(x, height(0) + 16, name), text(x, height(0) + 32, round(positions / 1e6))]
    parts += [text(MARGIN / 2, height(0) + 32, "million")]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        'font-family="sans-serif" font-size="11" text-anchor="middle">\n'
        '<rect width="100%" height="100%" fill="white"/>\n' + "\n".join(parts) + "\n</svg>"
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(plot(pairs(Path(sys.argv[1]))))
