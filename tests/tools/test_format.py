"""docs/format.md, held against a reader that was written from it."""

import random
import shutil

import format_reader
import pytest

OUTCOMES = {"loss": -1, "draw": 0, "win": 1}
SMALL = ("five", "--stones", 4)
END = (*SMALL, "--distance", "end")
HOUSE_RULES = ("--flying", "on", "--fly-at", 4, "--endgame-limit", 5)


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


def random_positions(database, count):
    generator = random.Random(1)
    for sector in database.sectors():
        movers, opponents, *hands = sector.counts
        for _ in range(count):
            stones = generator.sample(sorted(database.points), movers + opponents)
            mover, opponent = frozenset(stones[:movers]), frozenset(stones[movers:])
            yield format_reader.Position(mover, opponent, *hands)


def text_of(database, position):
    board = "".join(
        "W" if point in position.mover else "B" if point in position.opponent else "."
        for point in sorted(database.points)
    )
    return f"{board} w {position.hand_mover} {position.hand_opponent}\n"


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (END, ()),
        ((*SMALL, "--move-limit", 9), ("--smallest",)),
        ((*SMALL, "--move-limit", 9), ("--smallest", "--search", 2)),
        (("five", "--stones", "5:4", *HOUSE_RULES), ("--smallest",)),
        slow(("five", "--captures", "each-mill", "--shuttle", "banned"), ("--smallest",)),
        slow(END, ("--smallest",)),
        slow(END, ("--smallest", "--search", 3)),
        slow(END, ("--smallest", "--values-only")),
        slow(("lasker", "--stones", 3), ("--smallest",)),
        slow(("sesotho", "--max-stones", 6), ("--smallest",)),
        slow(("twelve", "--max-stones", 6), ("--smallest",)),
    ],
    ids=lambda words: " ".join(map(str, words)),
)
def test_another_reader_finds_the_same_values(moulin, solved, tmp_path, game, options):
    folder = shutil.copytree(solved(*game), tmp_path / "db")
    if options:
        moulin("repack", "--db", folder, *options)
    database = format_reader.Database(folder)
    assert any(sector.method == 1 for sector in database.sectors()) == bool(options)
    if options and game[0] == "five":
        assert any(sector.derived for sector in database.sectors())
    assert database.chained == ("--search" in options)

    positions = list(random_positions(database, 20))
    lines = "".join(text_of(database, position) for position in positions)
    answers = moulin("query", "--batch", "--db", folder, stdin=lines).stdout.splitlines()
    for position, answer in zip(positions, answers, strict=True):
        outcome, distance = answer.split("\t")
        found = database.value(position)
        assert found == (OUTCOMES[outcome], int(distance or found[1])), position


def test_another_reader_finds_the_same_checksums(moulin, solved):
    sectors = format_reader.Database(solved(*END)).sectors()
    assert [sector.compute_digest() for sector in sectors] == [sector.digest for sector in sectors]
    contents = sum(sector.checksum() for sector in sectors) % 2**64
    assert f"{contents:016x}" in moulin("verify", "--quick", "--db", solved(*END)).stdout
