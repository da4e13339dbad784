"""The Python package under bans, several victims, endgame limits and handicaps."""

import copy
import dataclasses
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import moulin
from moulin import Color, Database, Evaluation, Move, Outcome, Position, Rules

RULES = Rules("five", captures="each-mill", shuttle="banned")
# White's a5 closes two mills, and takes any two of b4, d4, b2 and d2.
TWO_MILLS = ".WW/B.B/W.../B.B/W.. w 1 1 0"
# White's c5-c4 leaves one mill and closes another.
BEFORE_SHUTTLE = "WWW/W.W/..../B.B/B.B w 0 0 0"
# After c5-c4xb2 d2-d3. White wins in 3 plies, and without the ban in 1.
BANNED = "W.W/WWW/..B./.../B.B w 0 0 1 ban:c4-c5"


@pytest.fixture(scope="module")
def database(solved) -> Database:
    folder: Path = solved("five", "--captures", "each-mill", "--shuttle", "banned")
    return Database(folder)


def after(text: str, moves: str, rules: Rules = RULES) -> Position:
    position = Position(text, rules)
    position.push_moves(moves)
    return position


def test_a_move_with_one_victim_is_as_released() -> None:
    move = Move("d6", "d5", victim="g1")
    assert dataclasses.astuple(move) == ("d6", "d5", "g1")
    assert Move.__match_args__ == ("from_point", "to_point", "victim")
    assert (move.victims, Move(None, "d6").victims) == (("g1",), ())
    assert Move("d6", "d5").taking("g1") == move


def test_a_move_with_two_victims_is_never_half_of_itself() -> None:
    move = Move(None, "a5", "b4").taking("d2")
    assert (str(move), move.victims, move.to_point) == ("a5xb4xd2", ("b4", "d2"), "a5")
    assert {move, Move(None, "a5").taking("d2", "b4"), pickle.loads(pickle.dumps(move))} == {move}
    assert move != Move(None, "a5", "b4") != move
    assert copy.deepcopy(move) == move
    for half in lambda: move.victim, lambda: dataclasses.astuple(move):
        with pytest.raises(moulin.InexpressibleError, match="victims"):
            half()
    with pytest.raises(dataclasses.FrozenInstanceError):
        move.to_point = "c5"
    with pytest.raises(moulin.InputError, match="twice"):
        move.taking("b4")


def test_two_mills_take_two_stones(database: Database) -> None:
    position = Position(TWO_MILLS, RULES)
    assert len(position.legal_moves) == 7 + 6  # Seven other points, and two stones of four.
    assert {rated.move for rated in database.rate_moves(position)} == set(position.legal_moves)
    move = Move(None, "a5").taking("d2", "b4")
    position.push(move)
    assert position.stones(Color.BLACK) == ["d4", "b2"]
    assert pickle.loads(pickle.dumps(position)) == position
    assert position.pop() == move


def test_the_second_capture_may_be_pending(database: Database) -> None:
    position = after(TWO_MILLS, "a5")
    assert (position.captures_owed, len(position.legal_moves)) == (2, 6)
    assert position.text() == "WWW/B.B/W.../B.B/W.. w 0 1 0 xx"
    assert Position(position.text(), RULES) == position != Position(TWO_MILLS, RULES)
    position.push("xb4")
    assert position.move_stack == [Move(None, "a5", "b4")]
    for each, last in (position.copy(), "a5xb4xd2"), (Position(position.text(), RULES), "xd2"):
        assert (each.captures_owed, each.capturable) == (1, ["d4", "b2", "d2"])
        assert [str(move) for move in each.legal_moves] == ["xd4", "xb2", "xd2"]
        assert database.probe(each) == database.probe(position)
        assert database.best_line(each)[0] in each.legal_moves
        assert pickle.loads(pickle.dumps(each)) == each
        each.push("xd2")
        assert each.text() == "WWW/..B/W.../B../W.. b 0 1 0"
        assert pickle.loads(pickle.dumps(each)) == each
        assert str(each.pop()) == last


def test_a_second_victim_may_depend_on_the_first() -> None:
    # Black's mill is safe until the loose stone on b4 is gone.
    position = after(".WW/B../W.../BBB/W.. w 1 1", "a5")
    assert position.capturable == ["b4"]
    position.push("xb4")
    assert position.capturable == ["b2", "c2", "d2"]


def test_a_ban_is_kept_and_honoured(database: Database) -> None:
    position = after(BEFORE_SHUTTLE, "c5-c4xb2 d2-d3")
    assert position.text() == BANNED
    assert (position.ban(Color.WHITE), position.ban(Color.BLACK)) == (Move("c4", "c5"), None)
    free = Position(BANNED.removesuffix(" ban:c4-c5"), RULES)
    assert pickle.loads(pickle.dumps(position)) == Position(BANNED, RULES) == position != free
    assert database.probe(position) == database.probe(BANNED) == Evaluation(Outcome.WIN, 3)
    assert database.probe(free) == Evaluation(Outcome.WIN, 1)
    with pytest.raises(moulin.InputError, match="may not go straight back"):
        position.push("c4-c5xa1")
    marks = [shape.get("class") for shape in ElementTree.fromstring(position.svg())]
    assert "ban white c4-c5" in marks


def test_a_batch_takes_bans(database: Database) -> None:
    banned = Position(BANNED, RULES)
    with pytest.raises(moulin.InexpressibleError, match="numbers_with_bans"):
        banned.numbers()
    assert banned.numbers_with_bans()[5:] == (1 << 4 | 1 << 1, 0)
    waiting = after(BEFORE_SHUTTLE, "c5-c4xb2")
    free = Position(BANNED.removesuffix(" ban:c4-c5"), RULES)
    columns = np.array([each.numbers_with_bans() for each in (banned, free, waiting)]).T
    outcomes, distances = database.probe_batch(*columns)
    assert (outcomes.tolist(), distances.tolist()) == ([1, 1, -1], [3, 1, 4])
    for bad in 1 << 4, 1 << 3 | 1 << 7, 1 << 4 | 1 << 20, -1:
        with pytest.raises(moulin.InputError, match="ban_mover"):
            database.probe_batch(*free.numbers(), ban_mover=bad)


def test_the_house_rules_can_be_set_and_read() -> None:
    nine = Rules()
    assert (nine.captures, nine.shuttle, nine.fly_at) == ("one", "allowed", 3)
    assert (nine.endgame_limit, nine.fly_while_placing) == (None, True)
    gar = Rules("morabaraba-gar")
    assert (gar.stones, gar.shuttle, gar.endgame_limit) == (12, "banned", 20)
    assert Rules("morabaraba-gar", distance="end") == Rules(
        "twelve", shuttle="banned", distance="end"
    )
    assert Position("WWW/.../.../....../.../B.B/B.B w 0 0", gar).move_limit == 20
    assert Position(rules=gar).move_limit == 100

    odds = Rules(stones=(9, 7), fly_at=4)
    assert (odds.stones_of(Color.WHITE), odds.stones_of(Color.BLACK), odds.fly_at) == (9, 7, 4)
    assert Position(rules=odds).in_hand(Color.BLACK) == 7
    assert len({odds, pickle.loads(pickle.dumps(odds)), Rules(stones="9:7", fly_at=4)}) == 1
    with pytest.raises(moulin.InexpressibleError, match="stones_of"):
        _ = odds.stones
    for bad in {"captures": "two"}, {"stones": (9, 2)}, {"fly_at": 5}:
        with pytest.raises(moulin.InputError):
            Rules(**bad)
