"""`moulin sample --moves`, and the canonical form of a position."""

import io
import json

import numpy as np
import pytest
from rings import SYMMETRIES

import moulin as package
from moulin import study

HOUSE = ("five", "--captures", "each-mill", "--shuttle", "banned")
NUMBERS = {"win": 1, "draw": 0, "loss": -1}


def decoded(number, points):
    """The way from a number to its move, as docs/data.md gives it."""
    to, origin, taken = number % 26, number // 26 % 27, number // 702
    victims = [taken - 1] if taken <= 26 else [i for i in range(26) if (taken - 27) >> i & 1]
    move = package.Move(points[origin - 1] if origin else None, points[to])
    return move.taking(*(points[i] for i in victims if i >= 0))


@pytest.mark.parametrize(
    ("game", "count", "sectors"),
    [
        (("five",), 300, []),
        (("five", "--move-limit", 6, "--slide-while-placing", "on"), 300, []),
        (("three", "--distance", "end"), 100, []),
        (HOUSE, 1000, ["4-4-1-1", "5-4"]),  # With double mills, and with shuttles.
        (("nine", "--max-stones", 6), 20, []),
    ],
)
def test_every_move_has_the_value_that_rating_gives(moulin, solved, game, count, sectors):
    database = package.Database(solved(*game))
    call = ["sample", "--db", database.folder, "--count", count, "--balance-sectors"]
    call += [f"--sector={sector}" for sector in sectors]
    options = {"sectors": sectors, "balance_sectors": True}
    objects = [json.loads(line) for line in moulin(*call, "--moves").stdout.splitlines()]
    rows = np.load(io.BytesIO(moulin(*call, "--moves", "--format", "npy", stdin=b"").stdout))
    assert np.array_equal(rows, study.sample(database, count, **options, moves=True))
    plain = study.sample(database, count, **options)
    assert all(np.array_equal(rows[name], plain[name]) for name in plain.dtype.names)
    assert rows["moves"].shape[1] == max(len(each["moves"]) for each in objects)

    for each, row in zip(objects, rows, strict=True):
        rated = {r.move: r for r in database.rate_moves(each["position"], horizon=0)}
        numbers = [move["number"] for move in each["moves"]]
        assert numbers == sorted(set(numbers))
        expected = [rated.pop(decoded(number, database.rules.points)) for number in numbers]
        assert not rated
        assert [(move["move"], move["value"], move["distance"]) for move in each["moves"]] == [
            (str(r.move), str(r.outcome), r.distance) for r in expected
        ]
        padding = [-1] * (len(row["moves"]) - len(numbers))
        assert row["moves"].tolist() == numbers + padding
        assert row["move_values"].tolist() == [r.outcome for r in expected] + padding
        assert row["move_distances"].tolist() == [r.distance or -1 for r in expected] + padding
        assert max(r.outcome for r in expected) == NUMBERS[each["value"]]
    assert (rows["moves"].max() >= 27 * 702) == (game == HOUSE)


def test_a_sample_with_moves_may_be_empty_but_not_huge_nor_csv(moulin, five):
    assert len(study.sample(package.Database(five), 0, moves=True)) == 0
    for options, cause in (("--format", "csv"), "jsonl"), (("--count", 20_000_001), "at most"):
        done = moulin("sample", "--db", five, "--moves", *options, status=2)
        assert (done.stdout, cause in done.stderr) == ("", True)


def test_the_canonical_form_is_the_least_image(solved):
    database = package.Database(solved(*HOUSE))
    banned = "W.W/WWW/..B./.../B.B b 0 0 1 ban:c4-c5"
    for text in banned, "W../B.B/.W../.../..W b 2 3 0", ".../.../..../.../... w 5 5 0":
        position = package.Position(text, database.rules)
        canonical = position.canonical()
        mover, opponent, *counts, own_ban, other_ban = position.numbers_with_bans()
        sets = mover, opponent, own_ban, other_ban
        least = min(
            [sum((bits >> i & 1) << j for i, j in enumerate(symmetry)) for bits in sets]
            for symmetry in SYMMETRIES[16]
        )
        assert canonical.numbers_with_bans() == (*least[:2], *counts, *least[2:])
        assert (canonical.turn, canonical.canonical()) == ("white", canonical)
        assert database.probe(canonical) == database.probe(position)
    with pytest.raises(package.InexpressibleError, match="pending"):
        package.Position("WWW/.../..../.../BB. w 3 4 0 x", "six").canonical()
