"""The Python package on a board of 26 points."""

from pathlib import Path

import pytest

from moulin import Database, InputError, Outcome, Position

LADDER = Path(__file__).parents[1] / "data" / "ladder-board.json"
# White flies a2-l1, between its stones on the points 23 and 25, and leaves Black two stones.
BEFORE_MILL = "WBB.B......../..........W.W w 0 0 0"


def test_the_last_points_count(moulin):
    moulin("solve", "--db", moulin.home, "--board", LADDER, "--max-stones", 6)
    database = Database(moulin.home)
    position = Position(BEFORE_MILL, rules=database.rules)
    assert position.text() == BEFORE_MILL
    best = database.rate_moves(position)[0]
    assert (str(best.move)[:6], database.probe(position).outcome) == ("a2-l1x", Outcome.WIN)
    outcome, distance = database.probe_batch(1 | 1 << 23 | 1 << 25, 0b10110)
    assert (outcome, distance) == (1, 1)
    with pytest.raises(InputError, match="must be from 0 to"):
        database.probe_batch(1 | 1 << 23 | 1 << 26, 0b10110)
