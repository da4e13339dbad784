"""`moulin query`: its answers, and each way in which it refuses to give one."""

import json
import shutil

import pytest

EMPTY = ".../.../.../....../.../.../..."
# Three against three, where everyone flies. White has a7 and d7, and Black cannot close a mill.
MILL_IN_ONE = "WW./.../B../....B./..W/B../... w 0 0"
# Black must block g7, but White threatens a1 too, and the block leaves that open.
FORK = "WW./.../B../W...B./.../B../... b 0 0"
# On the 16 points: White's three stones in the corner have no free neighbour.
BLOCKED = "WWB/.B./WB../.../B.. w 0 0"


@pytest.fixture
def nine(solved):
    return solved("nine", "--max-stones", 7)


@pytest.fixture
def five(solved):
    return solved("five")


@pytest.fixture
def three(solved):
    return solved("three", "--distance", "end")


def result(answer):
    return answer["value"], answer["distance"]


def by_move(answer):
    return {move["move"]: move for move in answer["moves"]}


def test_the_object_has_the_promised_keys(moulin, nine):
    answer = moulin.json("query", "--db", nine, MILL_IN_ONE)
    assert answer["position"] == MILL_IN_ONE + " 0"
    assert (result(answer), answer["distance_to"]) == (("win", 1), "capture")
    assert (answer["to_move"], answer["ending"], answer["spoilt"]) == ("white", None, None)
    assert len(answer["moves"]) == 3 * 18 + 2
    assert {move["move"] for move in answer["moves"][:3]} == {"e3-g7xc5", "e3-g7xf4", "e3-g7xb2"}
    assert result(answer["moves"][0]) == ("win", 1)
    assert answer["moves"][0]["reasons"] == ["closes_mill"]


def test_moves_come_best_first(moulin, three):
    answer = moulin.json("query", "--db", three, "--moves", "a2")
    ranks = [
        {"win": (0, plies), "draw": (1, 0), "loss": (2, -(plies or 0))}[value]
        for value, plies in map(result, answer["moves"])
    ]
    assert ranks == sorted(ranks)
    assert len(set(ranks)) > 2
    assert result(answer["moves"][0]) == result(answer)


def test_a_position_may_be_typed_loosely(moulin, nine):
    clean = moulin.json("query", "--db", nine, MILL_IN_ONE)
    assert moulin.json("query", "--db", nine, *MILL_IN_ONE.replace("/", "").split()) == clean
    fen = "***O***@/**@**@**/O******O w m s 3 0 3 0 0 0 0 0 0 0 0 0 1"
    assert moulin.json("query", "--db", nine, fen) == clean


def test_the_words_say_who_wins_and_how(moulin, three):
    text = moulin("query", "--db", three).stdout
    assert "White wins in 9 plies." in text
    line = next(row for row in text.splitlines() if row.startswith("Best line:")).split()[2:]
    assert (line[0], len(line)) == ("b2", 9)
    assert "the only move that wins" in text
    end = moulin.json("query", "--db", three, "--moves", " ".join(line))
    assert (end["ending"], end["to_move"], result(end)) == ("mill", "black", ("loss", 0))
    assert "White wins in 8 plies." in moulin("query", "--db", three, "--moves", "b2").stdout
    assert "Draw with best play." in moulin("query", "--db", three, "--moves", "a1").stdout


def test_the_line_is_in_the_object_on_request(moulin, three):
    assert "line" not in moulin.json("query", "--db", three)
    assert len(moulin.json("query", "--db", three, "--line")["line"]) == 9


def test_a_side_that_must_place_has_no_distance(moulin, solved):
    answer = moulin.json("query", "--db", solved("three"))
    assert result(answer) == ("win", None)
    assert {move["distance"] for move in answer["moves"]} == {None}
    assert "White wins.\n" in moulin("query", "--db", solved("three")).stdout


@pytest.mark.parametrize(
    ("quiet", "expected"), [(0, ("loss", 2)), (98, ("loss", 2)), (99, ("draw", None))]
)
def test_a_capture_on_the_last_ply_still_counts(moulin, nine, quiet, expected):
    assert result(moulin.json("query", "--db", nine, f"{FORK} {quiet}")) == expected


def test_a_spoilt_win_is_named(moulin, nine):
    answer = moulin.json("query", "--db", nine, f"{FORK} 99")
    assert answer["spoilt"] == {"by": "move_limit", "value": "loss", "distance": 2, "proved": True}
    assert {move["value"] for move in answer["moves"]} == {"draw"}
    text = moulin("query", "--db", nine, f"{FORK} 99").stdout
    assert "White's win is spoilt by the move limit. It needs 2 plies, with 1 left." in text


@pytest.mark.parametrize(
    ("position", "ending", "expected"),
    [
        ("WW./.../B.B./.../B.. w 0 0", "two_stones", ("loss", 0)),
        ("WW./.../B.B./.../B.. b 0 0", "two_stones", ("win", 0)),
        (BLOCKED, "blocked", ("loss", 0)),
        (f"{BLOCKED} 100", "blocked", ("loss", 0)),
        ("WW./.../W..B/.../B.B w 0 0 100", "move_limit", ("draw", None)),
    ],
)
def test_a_finished_game_has_no_moves(moulin, five, position, ending, expected):
    answer = moulin.json("query", "--db", five, position)
    assert (answer["ending"], result(answer), answer["moves"]) == (ending, expected, [])
    assert "The game is over." in moulin("query", "--db", five, position).stdout


def test_the_third_time_is_a_draw(moulin, nine):
    there_and_back = ["c5-d5", "a4-b4", "d5-c5", "b4-a4"]

    def after(plies):
        moves = " ".join((there_and_back * 2)[:plies])
        return moulin.json("query", "--db", nine, FORK, "--moves", moves)

    assert by_move(after(3))["b4-a4"]["value"] == "win"
    repeating = by_move(after(7))["b4-a4"]
    assert (result(repeating), repeating["spoilt"]["by"]) == (("draw", None), "repetition")
    assert result(after(7)) == ("win", 1)
    assert (after(8)["ending"], result(after(8))) == ("repetition", ("draw", None))


def test_a_pending_capture_gets_its_captures_rated(moulin, nine):
    by_moves = moulin.json("query", "--db", nine, MILL_IN_ONE, "--moves", "e3-g7")
    fen = "*******@/**@**@**/OO*****O w m r 3 0 3 0 1 0 0 0 0 0 0 0 1"
    for answer in (by_moves, moulin.json("query", "--db", nine, fen)):
        assert (answer["capture_pending"], result(answer)) == (True, ("win", 1))
        assert set(by_move(answer)) == {"xc5", "xf4", "xb2"}
    assert "White to capture." in moulin("query", "--db", nine, fen).stdout
    assert moulin.json("query", "--db", nine, fen, "--moves", "xc5")["ending"] == "two_stones"


def test_a_seed_orders_only_equals(moulin, three):
    def order(*options):
        moves = moulin.json("query", "--db", three, *options)["moves"]
        return tuple(move["move"] for move in moves), [result(move) for move in moves]

    orders = [order("--seed", seed) for seed in range(4)]
    assert len({moves for moves, _ in orders}) > 1
    assert all(values == order()[1] for _, values in orders)
    assert order("--seed", 2) == orders[2]


def test_traps_order_equals_and_are_shown(moulin, five):
    call = ("query", "--db", five, "--moves", "a5 c4 e1")
    assert "traps" not in moulin.json(*call)["moves"][0]
    moves = moulin.json(*call, "--traps")["moves"]
    figures = [move["traps"] or 0 for move in moves if result(move) == result(moves[0])]
    assert figures == sorted(figures, reverse=True)
    assert 1 >= figures[0] > figures[-1] >= 0
    assert {move["traps"] for move in moves if move["value"] == "loss"} == {None}
    assert f"{100 * figures[0]:.0f}%" in moulin(*call, "--traps").stdout


def refused(moulin, status, cause, *arguments):
    for style in ((), ("--json",)):
        done = moulin("query", *arguments, *style, status=status)
        assert done.stdout == ""
        assert cause in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nonsense"], "position"),
        ([""], "blank"),
        ([f"{EMPTY} w 5 5"], "cannot arise"),
        ([f"{EMPTY} w 10 10"], "10"),
        (["WWW/WWW/WWW/W...../BBB/.../... w 0 0"], "10"),
        ([MILL_IN_ONE, "--moves", "a7-d7"], "a7-d7"),
        ([MILL_IN_ONE, "--moves", "e3-g7xc5 f4-g4"], "over"),
        ([MILL_IN_ONE, "--batch"], "--batch"),
        (["--seed", "x"], "--seed"),
        (["--distance", "end", "--move-limit", "50"], "limit"),
    ],
)
def test_a_wrong_call_has_status_2(moulin, nine, arguments, cause):
    refused(moulin, 2, cause, "--db", nine, *arguments)


def test_a_missing_database_names_the_remedy(moulin):
    refused(moulin, 1, "moulin solve --variant six", "--variant", "six")


def test_an_unsolved_sector_has_status_1(moulin, nine):
    refused(moulin, 1, "not solved", "--db", nine)


@pytest.mark.parametrize("option", [("--variant", "six"), ("--move-limit", "none")])
def test_a_database_for_other_rules_has_status_1(moulin, nine, option):
    refused(moulin, 1, "rules", "--db", nine, MILL_IN_ONE, *option)


@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: bytes(len(data)), lambda _: b""]
)
def test_a_damaged_file_has_status_1(moulin, nine, tmp_path, damage):
    db = shutil.copytree(nine, tmp_path / "db")
    (file,) = db.glob("3-3-0-0*")
    file.write_bytes(damage(file.read_bytes()))
    refused(moulin, 1, file.name, "--db", db, FORK)
    done = moulin("query", "--db", db, "--batch", stdin=FORK, status=1)
    assert done.stdout.startswith("error\t")


def test_batch_answers_each_line_in_order(moulin, nine):
    pending = "*******@/**@**@**/OO*****O w m r 3 0 3 0 1 0 0 0 0 0 0 0 1"
    lines = [FORK, pending, f"{FORK} 99", MILL_IN_ONE]
    done = moulin("query", "--db", nine, "--batch", stdin="\n".join(lines))
    assert done.stdout == "loss\t2\nwin\t1\ndraw\t\nwin\t1\n"


@pytest.mark.parametrize(
    ("bad", "status"),
    [("non\tsense\x1b[2J", 2), ("", 2), ("W" * 100_000, 2), (f"{EMPTY} w 9 9", 1)],
    ids=["malformed", "blank", "long", "unsolved"],
)
def test_batch_goes_on_after_a_bad_line(moulin, nine, bad, status):
    lines = f"{FORK}\n{bad}\n{MILL_IN_ONE}\n"
    done = moulin("query", "--db", nine, "--batch", stdin=lines, status=status)
    first, error, last = done.stdout.splitlines()
    assert (first, last) == ("loss\t2", "win\t1")
    word, cause = error.split("\t")
    assert (word, cause.isprintable(), 0 < len(cause) < 500) == ("error", True, True)


def test_batch_keeps_comments_and_refusals_in_their_places(moulin, nine):
    lines = [f"# {FORK}", FORK, "", "W" * 5000, "#\tnote", f"{FORK} ban:c5-d5", MILL_IN_ONE, ""]
    done = moulin("query", "--db", nine, "--batch", stdin="\n".join(lines) + "\n", status=2)
    comment, loss, blank, long, note, ban, win = done.stdout.splitlines()
    assert (comment, loss, note, win) == (lines[0], "loss\t2", lines[4], "win\t1")
    assert (blank, "4096 bytes" in long) == ("error\tthe line is blank", True)
    assert ban.endswith("that needs the rule --shuttle banned")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_batch_reads_a_file_as_it_is_saved(moulin, nine, encoding):
    saved = f"  {FORK.lower()} \r\n{MILL_IN_ONE.upper()}\r\n\r\n".encode(encoding)
    assert moulin("query", "--db", nine, "--batch", stdin=saved).stdout == b"loss\t2\nwin\t1\n"


def test_batch_keeps_its_order_over_many_chunks(moulin, nine):
    lines = f"{FORK}\n{FORK} 99\n{MILL_IN_ONE}\n" * 50_000
    answers = moulin("query", "--db", nine, "--batch", stdin=lines).stdout
    assert answers.replace("loss\t2\ndraw\t\nwin\t1\n", ".") == "." * 50_000


def test_batch_answers_before_its_input_ends(moulin, nine):
    with moulin.start("query", "--db", nine, "--batch") as process:
        for position, answer in ((FORK, "loss\t2\n"), (MILL_IN_ONE, "win\t1\n")):
            print(position, file=process.stdin, flush=True)
            assert process.stdout.readline() == answer
    assert process.returncode == 0


def test_batch_of_objects(moulin, nine):
    done = moulin("query", "--db", nine, "--batch", "--json", stdin=f"?\n{FORK}\n", status=2)
    error, answer = map(json.loads, done.stdout.splitlines())
    assert list(error) == ["error"]
    assert answer == moulin.json("query", "--db", nine, FORK)
