"""The Python package, as built in build/python."""

import ast
import copy
import csv
import pickle
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import moulin
from moulin import Cause, Color, Database, Evaluation, Move, Outcome, Position, Reason, Rules

# Black, to move, wins in 3 plies by b2-c4.
FLYING_WIN = "*******@/*****@**/*OOO**@* b m p 3 0 3 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes"
# Black has closed a4-b4-c4, and may take a7, b6 or d1.
OWES_CAPTURE = "******@*/******@O/****O*@O b p r 3 6 3 6 0 1 0 0 0 0 0 0 1"


@pytest.fixture(scope="module")
def three(solved):
    return Database(solved("three", "--distance", "end"))


@pytest.fixture(scope="module")
def endgame(solved):
    return Database(solved("nine", "--max-stones", "6"))


def after(moves, rules="nine"):
    position = Position(rules=rules)
    position.push_moves(moves)
    return position


def perft(position, depth):
    if depth == 1:
        return len(position.legal_moves)
    total = 0
    for move in position.legal_moves:
        position.push(move)
        total += perft(position, depth - 1)
        assert position.pop() == move
    return total


def test_push_and_pop_walk_the_tree():
    assert perft(Position(), 3) == 24 * 23 * 22
    assert perft(after("a7 b6 d7 d6 a4 f6xa4"), 1) == 21


def test_a_position_describes_itself():
    position = after("a7 b6 d7 d6 a4 f6xa4")
    assert position.turn is Color.WHITE
    assert position.stones(Color.WHITE) == ["a7", "d7"]
    assert position.stones(Color.BLACK) == ["b6", "d6", "f6"]
    assert position.in_hand(Color.BLACK) == 6
    assert position.numbers() == (0b11, 0b111000, 6, 6, 0)
    assert position.move_stack[-2:] == [Move(None, "a4"), Move(None, "f6", "a4")]
    assert position.text() == "WW./BBB/.../....../.../.../... w 6 6 0"
    assert (str(position).count("W"), str(position).count("B")) == (2, 3)
    assert Position(position.fen()) == position != Position()
    assert after("d6 f4").fen(move_number=2, fields=12) == (
        "********/O*@*****/******** w p p 1 8 1 8 0 0 0 2"
    )


def test_a_bad_move_changes_nothing():
    position = after("d6")
    with pytest.raises(moulin.InputError, match="a7"):
        position.push("d6")
    with pytest.raises(ValueError, match="f4"):
        position.push_moves("f4 b4 f4")
    assert position.move_stack == [Move(None, "d6")]
    with pytest.raises(IndexError):
        Position().pop()


@pytest.mark.parametrize("text", ["", "nonsense", "." * 24 + " w 5 5"])
def test_a_bad_position_is_refused(text):
    with pytest.raises(moulin.InputError):
        Position(text)


def test_a_capture_may_be_pending():
    position = Position(OWES_CAPTURE)
    assert position.capture_pending
    assert position.move_stack == []
    assert sorted(map(str, position.legal_moves)) == ["xa7", "xb6", "xd1"]
    position.push(Move(None, None, "b6"))
    assert position.stones(Color.WHITE) == ["a7", "d1"]
    assert pickle.loads(pickle.dumps(position)) == position
    assert str(position.pop()) == "xb6"
    assert position == Position(OWES_CAPTURE)

    position = after("a7 b6 d7 d6 a4 f6")
    assert (position.capture_pending, position.turn) == (True, Color.BLACK)
    assert str(position.pop()) == "f6"
    assert position == after("a7 b6 d7 d6 a4")


def test_repetition_ends_the_game(endgame):
    position = Position("W../..W/B../B...../.../B../.W. b 0 0")  # b2-c4 threatens two mills.
    position.push_moves("c5-d5 f6-f4 d5-c5 f4-f6 " * 2)
    assert position.ending() == moulin.Ending(Cause.REPETITION, None)
    assert position.legal_moves == []
    assert endgame.probe(position).outcome is Outcome.DRAW
    assert endgame.probe(position.text()).outcome is Outcome.WIN


@pytest.mark.parametrize(
    "twin", [Position.copy, copy.deepcopy, lambda p: pickle.loads(pickle.dumps(p))]
)
def test_a_copy_has_the_history_and_a_life_of_its_own(twin):
    position = after("b2 a3", "three")
    other = twin(position)
    assert other == position
    other.pop()
    assert (len(other.move_stack), len(position.move_stack)) == (1, 2)


def test_rules():
    rules = Rules("tapatan", distance="end")
    assert (rules.name, rules.stones, rules.move_limit, rules.distance) == ("three", 3, None, "end")
    assert " ".join(rules.points) == "a3 b3 c3 a2 b2 c2 a1 b1 c1"
    assert len(rules.lines) == 8
    assert rules.coordinates("c2") == (2, 1)
    assert len({rules, Rules.from_json(rules.to_json()), Rules("three")}) == 2
    for bad in [{"variant": "chess"}, {"stones": 99}, {"stoens": 5}]:
        with pytest.raises(moulin.InputError):
            Rules(**bad)


def test_the_picture_shows_each_stone_in_its_place():
    picture = ElementTree.fromstring(after("a7 g1")._repr_svg_())
    stones = {shape.get("class"): shape for shape in picture if shape.get("class")}
    assert stones.keys() == {"white a7", "black g1"}
    for axis in "cx", "cy":
        assert int(stones["white a7"].get(axis)) < int(stones["black g1"].get(axis))
    assert sum(shape.tag.endswith("polyline") for shape in picture) == 16


def test_the_first_moves_of_three_are_as_published(three):
    start = Position(rules=three.rules)
    rated = three.rate_moves(start)
    assert three.probe(start) == Evaluation(Outcome.WIN, 9)
    assert rated[0] == moulin.RatedMove(
        Move(None, "b2"), Outcome.WIN, 9, None, (Reason.ONLY_MOVE,), None
    )
    assert {str(r.move) for r in rated if r.outcome is Outcome.DRAW} == {"a1", "a3", "c1", "c3"}
    assert [f"{r.outcome}" for r in rated[5:]] == ["loss"] * 4
    assert 0 <= three.rate_moves(after("a1", three.rules), traps=True)[0].traps <= 1
    assert len({three.rate_moves(start, seed=seed)[1].move for seed in range(20)}) > 1


def test_the_best_line_wins(endgame):
    position = Position(FLYING_WIN)
    line = endgame.best_line(position)
    assert len(line) == 3
    assert endgame.best_line(position, max_plies=1) == line[:1]
    for move in line[:2]:
        position.push(move)
    position.push(Move(line[2].from_point, line[2].to_point))
    assert endgame.probe(position) == Evaluation(Outcome.WIN, 1)
    assert all(str(rated.move).startswith("x") for rated in endgame.rate_moves(position))
    position.push(*endgame.best_line(position))
    assert position.ending() == moulin.Ending(Cause.TWO_STONES, Color.BLACK)


def test_forced_gains_are_found_within_the_horizon_and_the_budget(solved):
    """With distance to capture, placements have no distance. The game takes 9 plies."""
    database = Database(solved("three"))
    start = Position(rules=database.rules)
    assert (database.rate_moves(start)[0].forced, len(database.best_line(start))) == (None, 9)
    best = database.rate_moves(start, horizon=9, merge_symmetric=True)[0]
    assert (best.distance, best.forced, best.gain, best.cut_short) == (None, 9, "game", False)
    cut = database.rate_moves(start, horizon=9, blocks=0)[0]
    assert (cut.outcome, cut.forced, cut.gain, cut.cut_short) == (Outcome.WIN, None, None, True)
    assert len(database.best_line(start, blocks=0)) < 9
    for call in database.rate_moves, database.best_line:
        for options in {"horizon": -1}, {"horizon": 26}, {"blocks": -1}:
            with pytest.raises(moulin.InputError):
                call(start, **options)


@pytest.mark.slow
def test_forced_gains_are_those_of_the_reference(whole_database, reference_data):
    database = Database(whole_database("nine-100"))
    with (reference_data / "forcing.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["plies"] and int(row["plies"]) <= 7:
                best = database.rate_moves(row["position"])[0]
                assert (str(best.outcome), best.forced) == (row["value"], int(row["plies"]))


def test_the_text_keeps_a_pending_capture_on_a_board_without_a_fen():
    position = after("a5 a1 c5 c1 e5", "six")
    assert position.text() == "WWW/.../..../.../BB. w 3 4 0 x"
    assert Position(position.text(), "six") == position
    for numbers in position.numbers, position.numbers_with_bans:
        with pytest.raises(moulin.InexpressibleError, match="pending"):
            numbers()


def test_the_move_limit_spoils_a_win(endgame):
    late = Position(FLYING_WIN).text().removesuffix("0") + "98"
    spoilt = moulin.Spoilt(Cause.MOVE_LIMIT, Outcome.WIN, 3, proved=True)
    assert endgame.probe(late) == Evaluation(Outcome.DRAW, None, spoilt)


def test_a_batch_broadcasts(endgame):
    mover, opponent, *_ = Position(FLYING_WIN).numbers()
    quiet = np.array([[0, 0, 98], [97, 0, 99]], np.uint8)[:, ::2]
    outcomes, distances = endgame.probe_batch([[mover], [mover]], opponent, quiet_plies=quiet)
    assert (outcomes.dtype, outcomes.tolist()) == (np.int8, [[1, 0], [1, 0]])
    assert (distances.dtype, distances.tolist()) == (np.int16, [[3, -1], [3, -1]])
    assert endgame.probe_batch(mover, opponent) == (1, 3)
    assert endgame.probe_batch([], [])[0].shape == (0,)


@pytest.mark.parametrize("mover", [0b11100, -1, 1 << 32 | 0b111000, np.uint64(1 << 63)])
def test_a_batch_refuses_impossible_stones(endgame, mover):
    with pytest.raises(moulin.InputError):
        endgame.probe_batch(mover, 0b111)


def test_a_batch_refuses_fractions(endgame):
    with pytest.raises(TypeError, match="float64"):
        endgame.probe_batch([56.5], [7])


def test_batches_from_many_threads_agree_with_the_reference(solved, reference_data):
    with (reference_data / "truth" / "five-end-positions.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))

    def bits(row, letter):
        return sum(1 << i for i, stone in enumerate(row["board"]) if stone == letter)

    columns = np.array(
        [(bits(r, "X"), bits(r, "O"), int(r["hand_mover"]), int(r["hand_opponent"])) for r in rows]
    ).T
    database = Database(solved("five", "--distance", "end"), cache_bytes=1 << 16)
    with ThreadPoolExecutor(4) as pool:
        for outcomes, distances in pool.map(lambda _: database.probe_batch(*columns), range(4)):
            assert [str(Outcome(o)) for o in outcomes] == [row["value"] for row in rows]
            assert distances.tolist() == [int(row["distance"] or -1) for row in rows]


def test_a_batch_releases_the_gil(endgame):
    # With so long a switch interval, the other thread runs only if the call lets go of the lock.
    rows = np.tile(Position(FLYING_WIN).numbers_with_bans(), (300_000, 1))
    results = np.empty((300_000, 2), np.int16)
    go = threading.Event()
    ran = []
    other = threading.Thread(target=lambda: (go.wait(), ran.append(True)))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        for _ in range(100):
            if not ran:
                endgame._core.probe_batch(rows, results)  # NumPy's own calls release it too.
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_each_fault_has_its_own_error(endgame, three, tmp_path):
    with pytest.raises(moulin.NoDatabaseError, match="caf"):
        Database(tmp_path / "caf\udce9")
    with pytest.raises(moulin.NotSolvedError):
        endgame.probe(Position())
    with pytest.raises(moulin.WrongRulesError):
        three.probe(Position(rules="three"))

    folder = shutil.copytree(endgame.folder, tmp_path / "copy")
    for file in folder.iterdir():
        if file.name != "manifest.json":
            file.write_bytes(file.read_bytes()[:100])
    with pytest.raises(moulin.DamagedError):
        Database(folder).probe(FLYING_WIN)


def test_a_database_is_found_where_the_command_puts_it(endgame, tmp_path, monkeypatch):
    monkeypatch.setenv("MOULIN_HOME", str(tmp_path))
    for name in "nine-100", "nine-none":
        (tmp_path / name).symlink_to(endgame.folder)
    assert pickle.loads(pickle.dumps(Database())).probe(FLYING_WIN).distance == 3
    with pytest.raises(moulin.WrongRulesError):
        Database(Rules(move_limit=None))


def test_the_stub_names_all_that_the_extension_has():
    stub = ast.parse(Path(moulin.__file__).with_name("_core.pyi").read_text())
    classes = [node for node in stub.body if isinstance(node, ast.ClassDef)]
    assert len(classes) == 3
    for node in classes:
        public = {name for name in vars(getattr(moulin._core, node.name)) if name[0] != "_"}
        assert {method.name for method in node.body} == public | {"__init__"}


def test_the_benchmark_counts_what_it_probes(endgame):
    script = Path(__file__).parents[2] / "bindings/python/bench/batch_probe.py"
    arguments = ["--db", endgame.folder, "--stones", "3", "3", "--count", "1000", "--runs", "1"]
    output = subprocess.check_output(
        [sys.executable, script, *arguments],
        env={"PYTHONPATH": str(Path(moulin.__file__).parents[1])},
        text=True,
    )
    assert sum(int(word) for word in output.split() if word.isdigit()) == 1000


def test_a_level_tells_whether_its_move_is_exact(three, endgame):
    assert three.choose_move(Position(rules=three.rules)) == (Move(None, "b2"), True)
    assert endgame.choose_move(after("a7 b2 d7")) == (Move(None, "g7"), False)
    capture, _ = endgame.choose_move(OWES_CAPTURE, "easy")
    assert str(capture) in ("xa7", "xb6", "xd1")
