"""A second reader of databases, written from docs/format.md. It is plain, and slow.

A set of points is a frozenset of their numbers; a value is (-1, 0 or 1, distance).
"""

import json
import math
import struct
from bisect import bisect_right
from collections import namedtuple
from functools import cache, cached_property
from itertools import accumulate, combinations

import zstandard
from xxhash import xxh3_64_intdigest as xxh3

Position = namedtuple("Position", "mover opponent hand_mover hand_opponent")
Row = namedtuple("Row", "start group mover opponent lanes")
Known = namedtuple("Known", "symbol grade threats tier", defaults=(0, 4, 0, 19))
UNKNOWN = Known()

OPTIONAL_KEYS = ("captures", "shuttle", "endgame_limit", "fly_at", "fly_while_placing")

TABLES = {
    "choice": (2, 32, 32),
    "copy": (2, 2, 1),
    **{f"note{n}": (12, 12, 5, 3) for n in range(4)},
    **{f"pattern{n}": (5, 5, 5, 5, 5, 3) for n in range(2)},
    **{f"rank{n}": (2, 20, 20, 16) for n in range(3)},
    "rank3": (2, 12, 12, 5, 16),
}
STARTS = dict(zip(TABLES, accumulate(map(math.prod, TABLES.values()), initial=0), strict=False))


def order(points):
    """Sorts sets of key points, or of lane points, as their numbers do."""
    return sum(1 << point for point in points)


def subsets(points, size):
    return sorted(map(frozenset, combinations(points, size)), key=order) if size >= 0 else []


def frames(data):
    while data:
        stream = zstandard.ZstdDecompressor().decompressobj()
        yield stream.decompress(data)
        data = stream.unused_data


@cache
def chance(total):
    odds = 2**32
    for _ in range(abs(total)):
        odds = odds * 15 // 16
    against = max(1, 65536 * odds // (odds + 2**32))
    return 65536 - against if total >= 0 else against


@cache
def place(table, *context):
    """Of the weight for node 0."""
    at = 0
    for index, size in zip((*context, 0), TABLES[table], strict=True):
        assert 0 <= index < size
        at = at * size + index
    return STARTS[table] + at


class Bits:
    def __init__(self, data, weights):
        self.bytes, self.weights, self.range = iter(data), weights, 2**32 - 1
        self.code = int.from_bytes(bytes(next(self.bytes, 0) for _ in range(4)), "big")

    def read(self, places, node):
        share = self.range * chance(sum(self.weights[at + node] for at in places)) // 65536
        bit = int(self.code < share)
        if bit:
            self.range = share
        else:
            self.range, self.code = self.range - share, self.code - share
        while self.range < 2**24:
            self.range, self.code = self.range * 256, self.code * 256 + next(self.bytes, 0)
        return bit

    def guide(self, which, kept):
        n = 1
        for _ in range(5):
            n = 2 * n + self.read([place("choice", which, min(len(kept), 31))], n)
        n -= 32
        return n, kept[-n] if 0 < n <= len(kept) else {}

    def rank(self, places, count):
        length = 0
        while 2 ** (length + 1) <= count and self.read(places, min(length, 6)):
            length += 1
        n = 1
        for _ in range(length):
            node = 6 + min(length, 6) if n == 1 else 11 + n if length == 2 else 15
            n = 2 * n + self.read(places, node)
        return n - 1


class Sector:
    def __init__(self, database, counts):
        self.database, self.counts = database, counts
        self.data = data = (database.folder / ("-".join(map(str, counts)) + ".mdb")).read_bytes()
        assert data[:14] == b"MOULINDB\1\0" + bytes(counts)
        flags, self.shift, fingerprint, self.size, self.digest, values, self.method, _, model = (
            struct.unpack_from("<BBQQQIBBI", data, 14)
        )
        assert fingerprint == database.fingerprint
        self.derived = bool(flags & 2)
        kind = sum(count << 4 * n for n, count in enumerate(counts))
        kind += (self.shift << 16) + ((flags & 1) << 24) + (self.method << 25)
        self.seed = fingerprint ^ kind << 32

        self.entries = [struct.unpack_from("<bHQ", data, 50 + 27 * n) for n in range(values)]
        self.values = [entry[:2] for entry in sorted(self.entries, key=lambda entry: -entry[2])]
        blocks = 0 if self.derived else -(-self.size >> self.shift)
        lengths = struct.unpack_from(f"<{blocks}I", data, 50 + 27 * values)
        end = 50 + 27 * values + 4 * blocks + model
        self.model = slice(end - model, end)
        assert xxh3(data[:end]).to_bytes(8, "little") == data[end : end + 8]
        self.offsets = list(accumulate(lengths, initial=end + 8))
        assert self.offsets[-1] == len(data)
        self.block = cache(self.block)

    @cached_property
    def rows(self):
        db, rows, start = self.database, [], 0
        movers, opponents = self.counts[:2]
        for theirs in range(opponents + 1):
            for opponent in subsets(db.key_points, theirs):
                images = [order(image) for image in db.images(opponent)]
                if order(opponent) != min(images):
                    continue
                for ours in range(movers + 1):
                    lanes = db.lanes(movers - ours, opponents - theirs)
                    for mover in subsets(db.key_points - opponent, ours) if lanes else ():
                        forms = zip(images, map(order, db.images(mover)), strict=True)
                        if min(forms) == (order(opponent), order(mover)):
                            rows.append(Row(start, (opponent, ours), mover, opponent, lanes))
                            start += len(lanes)
        assert start == self.size
        return rows

    @cached_property
    def row_of(self):
        return {(row.mover, row.opponent): row for row in self.rows}

    def index(self, position):
        db = self.database
        mover, opponent = min(
            zip(db.images(position.mover), db.images(position.opponent), strict=True),
            key=lambda form: (order(form[1] & db.key_points), order(form[0] & db.key_points)),
        )
        row = self.row_of[mover & db.key_points, opponent & db.key_points]
        return row.start + row.lanes.index((mover - row.mover, opponent - row.opponent))

    def value(self, position):
        number, offset = divmod(self.index(position), 1 << self.shift)
        return self.values[self.block(number)[offset]]

    def block(self, number):
        data = self.data[self.offsets[number] : self.offsets[number + 1]]
        assert xxh3(data[:-8], self.seed ^ number).to_bytes(8, "little") == data[-8:]
        first = number << self.shift
        positions = range(first, min(self.size, first + (1 << self.shift)))
        return (self.unpack, self.predict)[self.method](data[:-8], positions)

    def unpack(self, data, positions):
        packed, *rest = frames(data)
        codes = [byte >> at & 3 for byte in packed for at in (0, 2, 4, 6)][: len(positions)]
        if len(self.values) <= 4 or not rest:
            return codes
        rare = iter(memoryview(rest[0]).cast("B" if len(self.values) <= 256 else "H"))
        return [next(rare) if code == 3 else code for code in codes]

    @cached_property
    def grades(self):
        grades = {}
        for symbol, value in enumerate(self.values):
            grades.setdefault((value[0], value == (1, 1)), []).append(symbol)
        return list(grades.values())

    def predict(self, data, positions):
        bits = Bits(data, memoryview(next(frames(self.data[self.model]))).cast("b"))
        symbols, kept, group, copied = [], [], None, 0
        first = bisect_right(self.rows, positions.start, key=lambda row: row.start) - 1
        for row in self.rows[first:]:
            if row.start >= positions.stop:
                break
            if row.group != group:
                kept, group = [], row.group
            lanes = [i for i in range(len(row.lanes)) if row.start + i in positions]
            number, guide = bits.guide(0, kept)
            copied = bits.read([place("copy", int(number != 0), copied)], 0)
            if not copied:
                guide = self.predict_row(bits, row, lanes, guide, bits.guide(1, kept)[1])
                kept.append(guide)
            symbols += [guide.get(i, UNKNOWN).symbol for i in lanes]
        return symbols

    def predict_row(self, bits, row, lanes, first, second):
        own = {}
        all_near = self.database.near_lanes(row.lanes)
        for i in lanes:
            mover, opponent = row.lanes[i]
            t = self.database.threats(row.mover | mover, row.opponent | opponent, *self.counts[2:])
            a, b, c, d = (own.get(n, UNKNOWN) for n in all_near[i])
            f, fa, fc = (first.get(n, UNKNOWN) for n in (i, *all_near[i][::2]))
            s, sb, sd = (second.get(n, UNKNOWN) for n in (i, *all_near[i][1::2]))

            places = [place(f"note{n}", t, x.threats, x.grade) for n, x in enumerate((f, s, a, c))]
            places.append(place("pattern0", f.grade, fa.grade, fc.grade, a.grade, c.grade))
            places.append(place("pattern1", s.grade, sb.grade, sd.grade, b.grade, d.grade))
            grade = 0
            while grade < len(self.grades) - 1 and bits.read(places, grade):
                grade += 1

            members = self.grades[grade]
            w = int(self.values[members[0]][0] == 1)
            places = [
                place("rank0", w, f.tier, a.tier),
                place("rank1", w, s.tier, c.tier),
                place("rank2", w, b.tier, d.tier),
                place("rank3", w, t, f.threats, f.grade),
            ]
            symbol = members[bits.rank(places, len(members))]
            own[i] = Known(symbol, grade, t, symbol if symbol < 12 else min(9 + symbol // 4, 18))
        return own

    def compute_digest(self):
        symbols = [symbol for n in range(len(self.offsets) - 1) for symbol in self.block(n)]
        total = 0
        for n, first in enumerate(range(0, self.size, 8192)):
            piece = symbols[first : first + 8192]
            codes = sum(min(symbol, 3) << 2 * at for at, symbol in enumerate(piece))
            digest = xxh3(codes.to_bytes((len(piece) + 3) // 4, "little"), n)
            if len(self.values) > 4:
                width = 1 if len(self.values) <= 256 else 2
                digest = xxh3(b"".join(s.to_bytes(width, "little") for s in piece if s > 2), digest)
            total += digest
        return total % 2**64

    def checksum(self):
        values = b"".join(struct.pack("<bH", *entry[:2]) for entry in self.entries)
        return xxh3(bytes(self.counts) + values, self.digest)


class Database:
    def __init__(self, folder):
        self.folder = folder
        manifest = json.loads((folder / "manifest.json").read_text())
        self.chained = manifest.get("chained", False)
        self.rules, self.distances = manifest["rules"], manifest["distances"]
        optional = isinstance(self.rules["stones"], list) or self.rules.keys() & set(OPTIONAL_KEYS)
        version = 3 if optional else 2 if self.chained else 1
        if len(self.rules["points"].split()) > 24:
            version = 4
        assert (manifest["format"], manifest["version"]) == ("moulin", version)
        self.fingerprint = xxh3(self.rules_text())
        assert self.fingerprint == int(manifest["fingerprint"], 16)

        number = self.rules["points"].split().index
        self.points = frozenset(map(number, self.rules["points"].split()))
        self.lane_points = frozenset(map(number, manifest["lane_points"].split()))
        self.key_points = self.points - self.lane_points
        self.symmetries = [list(map(number, text.split())) for text in manifest["symmetries"]]
        lines = [list(map(number, line.split("-"))) for line in self.rules["lines"]]
        self.mills = [frozenset(line) for line in lines if len(line) == 3]
        edges = [set(line[at : at + 2]) for line in lines for at in range(len(line) - 1)]
        self.next_to = {p: {q for q in self.points if {p, q} in edges} for p in self.points}
        for name in ("sector", "images", "lanes", "near_lanes", "aims"):
            setattr(self, name, cache(getattr(self, name)))

    def rules_text(self):
        rules = {**self.rules, "move_limit": self.limit or 0}
        keys = "stones flying slide_while_placing first_mill_wins mill_capture full_board"
        if isinstance(rules["stones"], list):
            rules["stones"] = ":".join(map(str, rules["stones"]))
        words = [str(rules[key]).lower() for key in (*keys.split(), "move_limit", "distance")]
        words += [f"{key}={rules[key]}".lower() for key in OPTIONAL_KEYS if key in rules]
        lines = (line.replace("-", " ") for line in rules["lines"])
        return ",".join((rules["points"], *lines)) + ";" + " ".join(words)

    @property
    def limit(self):
        return self.rules["move_limit"] if isinstance(self.rules["move_limit"], int) else None

    def sector(self, counts):
        return Sector(self, counts)

    def sectors(self):
        names = sorted(file.stem for file in self.folder.glob("*.mdb"))
        return [self.sector(tuple(map(int, name.split("-")))) for name in names]

    def images(self, stones):
        return [frozenset(symmetry[point] for point in stones) for symmetry in self.symmetries]

    def lanes(self, movers, opponents):
        return tuple(
            (mover, opponent)
            for opponent in subsets(self.lane_points, opponents)
            for mover in subsets(self.lane_points - opponent, movers)
        )

    def near_lanes(self, lanes):
        number = {lane: n for n, lane in enumerate(lanes)}

        def two_best(n, side):
            found = []
            for old in lanes[n][side]:
                for new in self.lane_points - lanes[n][0] - lanes[n][1]:
                    other = list(lanes[n])
                    other[side] ^= {old, new}
                    found.append((new in self.next_to[old], number[tuple(other)]))
            return [*(m for _, m in sorted(found, reverse=True) if m < n), None, None][:2]

        return [two_best(n, 0) + two_best(n, 1) for n in range(len(lanes))]

    def aims(self, stones, in_hand):
        """With the points that the other side holds."""
        return {
            point
            for mill in self.mills
            if len(mill - stones) == 1
            for point in mill - stones
            if in_hand > 0 or len(stones) <= 3 or self.next_to[point] & (stones - mill)
        }

    def threats(self, mover, opponent, hand_mover, hand_opponent):
        theirs = self.aims(opponent, hand_opponent) - mover
        o = 3 if len(theirs) > 1 else sum(1 if self.next_to[p] & mover else 2 for p in theirs)
        return 4 * min(len(self.aims(mover, hand_mover) - opponent), 2) + o

    def in_mills(self, stones):
        return {point for mill in self.mills if mill <= stones for point in mill}

    def survivors(self, stones, captures):
        if captures <= 0 or not stones:
            return {stones}
        victims = stones - self.in_mills(stones) or stones
        return {rest for one in victims for rest in self.survivors(stones - {one}, captures - 1)}

    def moves(self, position):
        """Yields whether each is quiet, and where it leads. It knows the usual captures only."""
        mover, opponent, hand, other_hand = position
        empty = self.points - mover - opponent
        steps = [(None, point) for point in empty if hand > 0]
        if hand == 0 or self.rules["slide_while_placing"]:
            flies = self.rules["flying"] and len(mover) + hand <= self.rules.get("fly_at", 3)
            steps += [(a, b) for a in mover for b in empty if flies or b in self.next_to[a]]
        for origin, target in steps:
            moved, left = mover - {origin} | {target}, hand - (origin is None)
            mills = sum(target in mill and mill <= moved for mill in self.mills)
            if mills and opponent:
                earned = mills if "captures" in self.rules else 1
                for rest in self.survivors(opponent, min(earned, len(opponent) + other_hand - 2)):
                    yield False, Position(rest, moved, other_hand, left)
            else:
                yield origin is not None, Position(opponent, moved, other_hand, left)

    def value_of_move(self, quiet, position, link):
        outcome, distance = self.value(position, link)
        mover, opponent, *hands = position
        endgame = not any(hands) and 3 in (len(mover), len(opponent))
        limit = self.limit or math.inf
        limit = min(limit, self.rules.get("endgame_limit", limit)) if endgame else limit
        distance = distance + 1 if quiet or self.rules["distance"] == "end" else 1
        return (0, 0) if outcome == 0 or distance > limit else (-outcome, distance)

    def value(self, position, link=1):
        """`link` is the place in a chain that the position's sector has if it is derived."""
        mover, opponent, hand_mover, hand_opponent = position
        if len(mover) + hand_mover < 3 or not any(self.moves(position)):
            return -1, 0
        sector = self.sector((len(mover), len(opponent), hand_mover, hand_opponent))
        if sector.derived:
            assert link <= (9 if self.chained else 1)
            values = (self.value_of_move(*move, link + 1) for move in self.moves(position))
            outcome, distance = max(values, key=lambda value: (value[0], -value[0] * value[1]))
        else:
            outcome, distance = sector.value(position)
        return outcome, distance if self.distances else 0
