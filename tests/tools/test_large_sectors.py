"""Sectors of over 2^31 and 2^32 positions, whose files are made up from docs/format.md.

A position's made-up value tells how many of the opponent's stones stand on key points. The index is
in that order, so a number that is cut to 32 bits leads to a wrong value.
"""

import csv
import json
import random
import struct
from collections import Counter
from functools import cache
from itertools import accumulate
from math import comb

import format_reader
import pytest
import zstandard
from xxhash import xxh3_64_intdigest as xxh3

STONES = 8  # Of each side.
SHIFT = 20
VALUES = [("loss", -1, 4), ("loss", -1, 6), ("draw", 0, 0), ("win", 1, 3)]
BOARDS_A_VALUE = 5 << 32
POINTS = [f"{file}{rank}" for file in "abcdefghijklm" for rank in (1, 2)]
NO_SYMMETRY = {"points": POINTS, "lines": [POINTS[:25], [POINTS[2], POINTS[25]]], "stones": STONES}


def count_rows(database):
    """By both sides' stones on key points, with Burnside's lemma."""
    fixed = Counter()
    for symmetry in database.symmetries:
        ways, left = Counter({(0, 0): 1}), set(database.key_points)
        while left:
            point, length = min(left), 0
            while point in left:
                left.remove(point)
                point, length = symmetry[point], length + 1
            for (ours, theirs), count in list(ways.items()):
                ways.update({(ours + length, theirs): count, (ours, theirs + length): count})
        fixed += ways
    return {stones: count // len(database.symmetries) for stones, count in fixed.items()}


def write_sector(database):
    """Returns the number of positions."""
    lanes, sizes = len(database.lane_points), [0] * (STONES + 1)
    for (ours, theirs), rows in count_rows(database).items():
        if max(ours, theirs) <= STONES:
            width = comb(lanes, STONES - ours) * comb(lanes - STONES + ours, STONES - theirs)
            sizes[theirs] += rows * width
    ends = list(accumulate(sizes))

    @cache
    def frame(stops):
        """`stops` are the `ends`, within the block."""
        codes = 0
        for theirs, (first, stop) in enumerate(zip((0, *stops), stops, strict=False)):
            codes |= theirs % 4 * (4 ** (stop - first) // 3) << 2 * first
        return zstandard.compress(codes.to_bytes((stops[-1] + 3) // 4, "little"))

    seed = database.fingerprint ^ (STONES + (STONES << 4) + (SHIFT << 16)) << 32
    blocks = []
    for number, first in enumerate(range(0, ends[-1], 1 << SHIFT)):
        data = frame(tuple(min(max(end - first, 0), 1 << SHIFT) for end in ends))
        blocks.append(data + struct.pack("<Q", xxh3(data, seed ^ number)))
    head = b"MOULINDB" + struct.pack("<H6B", 1, STONES, STONES, 0, 0, 0, SHIFT)
    head += struct.pack("<QQQIBBI", database.fingerprint, ends[-1], 0, len(VALUES), 0, 1, 0)
    for _, *value in VALUES:
        head += struct.pack("<bHQQII", *value, BOARDS_A_VALUE, ends[-1] // 4, 0xFF, 0xFF << 17)
    head += struct.pack(f"<{len(blocks)}I", *map(len, blocks))
    file = database.folder / f"{STONES}-{STONES}-0-0.mdb"
    file.write_bytes(b"".join([head, struct.pack("<Q", xxh3(head)), *blocks]))
    return ends[-1]


@pytest.mark.parametrize(
    ("game", "bits"), [(("--variant", "sesotho"), 31), (("--board", "-"), 32)], ids=["25", "26"]
)
def test_a_sector_is_read_and_counted_past_32_bits(moulin, game, bits):
    db = ("--db", moulin.home)
    moulin("solve", *db, *game, "--max-stones", 6, stdin=json.dumps(NO_SYMMETRY))
    database = format_reader.Database(moulin.home)
    positions = write_sector(database)
    assert positions > 2**bits

    generator, lines, expected = random.Random(1), [], []
    for theirs in list(range(STONES + 1)) * 10:
        black = generator.sample(sorted(database.key_points), theirs)
        black += generator.sample(sorted(database.lane_points), STONES - theirs)
        white = generator.sample(sorted(database.points - set(black)), STONES)
        board = ("W" if p in white else "B" if p in black else "." for p in sorted(database.points))
        lines.append("".join(board) + " w 0 0")
        outcome, _, distance = VALUES[theirs % 4]
        expected.append(f"{outcome}\t{distance or ''}")
    assert moulin("query", *db, "--batch", stdin="\n".join(lines)).stdout.splitlines() == expected

    sector = ("--sector", f"{STONES}-{STONES}")
    [counted] = csv.DictReader(
        moulin("stats", *db, *sector, "--tsv").stdout.splitlines(), delimiter="\t"
    )
    assert int(counted["losses"]) == 2 * BOARDS_A_VALUE
    assert int(counted["loss_classes"]) == 2 * (positions // 4)

    with moulin.start("export", *db, *sector, "-", encoding=None) as export:
        head = export.stdout.read(256)
        export.kill()
    assert f"'shape': ({positions // 4 * 4},)".encode() in head
