"""`moulin analyze`. Games from other programs need a whole database, and are slow tests."""

import json
import re

import pytest

# In three men's morris b2 wins, a corner draws and an edge loses.
WON = "1. b2 a3 *\n"
DRAWN = "1. a3 b2 *\n"
LOST = "1. b3 b2 *\n"
# White has just closed g7-g4-g1 with three stones against three, so any capture ends the game.
OWING = "*******@/*****@**/*OOO**@* w m r 3 0 3 0 1 0 0 1"

# Each file's plies, and how it ends, as its source describes them.
GAMES = {
    "playok-01.txt": (39, "blocked", "black"),
    "sanmill-tagged-01.pgn": (40, "two_stones", "white"),
    "sanmill-tagged-02.pgn": (37, None, "black"),
    "sanmill-tagged-03.pgn": (4, None, "white"),
    "sanmill-list-01.txt": (49, "two_stones", "black"),
    "sanmill-list-02.txt": (60, "two_stones", "white"),
    "sanmill-list-03.txt": (31, None, "black"),
    "sanmill-list-04.txt": (42, None, "white"),
    "sanmill-list-05.txt": (38, None, "white"),
    "sanmill-list-06.txt": (18, "blocked", "white"),
    "sanmill-list-07.txt": (36, None, "white"),
    "sanmill-list-08.txt": (43, "two_stones", "black"),
    "sanmill-list-09.txt": (32, None, "white"),
}
OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


def variations(text):
    """The same game as people save and type it."""
    yield text.replace("\n", "\r\n").encode()
    yield text.encode("utf-8-sig")
    yield text.encode("utf-16")
    yield text.upper().encode()
    yield re.sub(r"(?<![\w.\"])\d+\.(?=\s)", "", text).encode()
    yield text.replace("\n", "\n\n\n").encode()
    yield f"My game of 3 May, round 2\n\n{text}".encode()
    yield re.sub(r"(?m)(?<=\d)$", " {a note} ; and another", text).encode()
    yield text.replace("-", "\N{EN DASH}").encode()
    yield re.sub(r"x(?=[a-g]?\d)", "\N{MULTIPLICATION SIGN}", text).encode()


def reviews(moulin, database, text, **options):
    done = moulin("analyze", "-", "--db", database, "--json", stdin=text, **options)
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_each_move_has_its_values_and_what_would_have_held(moulin, three):
    games = reviews(moulin, three, WON + DRAWN + LOST)
    first_moves = [game["moves"][0] for game in games]
    assert [game["game"] for game in games] == [1, 2, 3]
    assert first_moves[0] == {
        "number": 1,
        "side": "white",
        "position": ".../.../... w 3 3 0",
        "move": "b2",
        "before": "win",
        "after": "win",
        "distance_before": 9,
        "distance_after": 9,
        **dict.fromkeys(("forced_before", "forced_after", "gain_before", "gain_after")),
        "mistake": False,
        "refutation": [],
        "best": ["b2"],
    }
    assert [(move["after"], move["mistake"], move["best"]) for move in first_moves[1:]] == [
        ("draw", True, ["b2"]),
        ("loss", True, ["b2"]),
    ]


def test_the_table_marks_mistakes_and_keeps_names_harmless(moulin, three):
    text = '[White "Al\x1b[2J"]\n[Black "Bo"]\n' + DRAWN + "b2 a3 c3 b3 a1"
    shown = moulin("analyze", "-", "--db", three, stdin=text).stdout
    assert "Game 1 of standard input: Al\ufffd[2J - Bo\n" in shown
    assert re.search(r"1\. +a3\? +win in 9 +draw +throws away the win; it holds with b2\n", shown)
    assert "White made 1 mistake: 1. a3.\nBlack made no mistake.\n" in shown
    assert "The record stops with White to move; with best play it is a draw." in shown
    assert "White wins: the first mill is closed." in shown


def test_an_annotated_record_reads_back_and_annotates_to_itself(moulin, three):
    text = '[White "Al"]\n1. b3 {my idea} b2! ; or } so\n' + DRAWN
    annotated = moulin("analyze", "-", "--db", three, "--annotate", stdin=text).stdout
    assert "1. b3?? {[%value loss in" in annotated
    assert "[%mistake throws away the win; it holds with b2] [%refutation Black wins" in annotated
    assert "] my idea} b2! {" in annotated
    assert moulin("analyze", "-", "--db", three, "--annotate", stdin=annotated).stdout == annotated
    before, after = (reviews(moulin, three, each) for each in (text, annotated))
    assert [game["moves"] for game in after] == [game["moves"] for game in before]


def test_a_bad_move_leaves_the_other_games(moulin, three, tmp_path):
    path = tmp_path / "games.txt"
    path.write_text(WON + "1. b2 a3 2. c3 b2 3. a1\n" + LOST)
    done = moulin("analyze", path, tmp_path / "missing", path, "--db", three, "--json", status=2)
    error = (
        f"{path}: game 2, line 2, move 2 of Black: b2 is not legal: b2 is not empty; "
        "the legal moves are b3 a2 c2 a1 b1 c1"
    )
    games = [json.loads(line) for line in done.stdout.splitlines()]
    assert [game.get("error") for game in games] == [None, error, None]
    assert error in done.stderr
    assert "missing: cannot be read" in done.stderr


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [
        ("", 2, "no game found"),
        ("Dear diary\n", 2, "no game found"),
        ("." * 24 + " w 5 5", 2, "game 1: these counts cannot arise"),
        ('[Variant "Lasker Morris"]\n1. d6', 2, "the variant lasker"),
        ("1. d6 f4", 1, "game 1: "),
    ],
)
def test_what_cannot_be_reviewed_is_an_error(moulin, endgame, text, status, cause):
    done = moulin("analyze", "-", "--db", endgame, stdin=text, status=status)
    assert cause in done.stderr
    assert done.stdout == ""


def test_a_pending_capture_is_rated(moulin, endgame):
    for text in (OWING, "WW./.../B../B....W/.../B../... w 0 0\n1. g4-g7"):
        (game,) = reviews(moulin, endgame, text)
        captures = {
            (each["move"], each["value"], each["distance"]) for each in game["end"]["captures"]
        }
        assert captures == {("xc5", "win", 1), ("xa4", "win", 1), ("xb2", "win", 1)}
    (game,) = reviews(moulin, endgame, f'[FEN "{OWING}"]\n1. xc5')
    assert (game["moves"][0]["move"], game["end"]["ending"]) == ("xc5", "two_stones")


def test_the_quiet_plies_of_the_game_count(moulin, endgame):
    # b2-c4 wins in three plies, which is one too many after 98 quiet ones.
    for quiet, value in ((97, "win"), (98, "draw")):
        (game,) = reviews(moulin, endgame, f"..W/.../B../B....W/.../B../..W b 0 0 {quiet}\nb2-c4")
        assert game["moves"][0]["after"] == value


def test_a_win_can_be_thrown_away_to_the_limit_or_by_repetition(moulin, endgame):
    # White could end the game with g4-g7, and plays a waiting move instead.
    start = "WW./.../B../.....W/..B/B../... w 0 0"
    shown = moulin("analyze", "-", "--db", endgame, stdin=f"{start} 99\ng4-g1").stdout
    assert "throws away the win to the move limit; it holds with g4-g7x" in shown
    shuffle = "g4-g1 b2-f6 g1-g4 f6-b2 " * 2
    (game,) = reviews(moulin, endgame, f"{start}\n{shuffle}")
    assert (game["moves"][-1]["after"], game["end"]["ending"]) == ("draw", "repetition")


def test_a_game_is_answered_before_the_input_ends(moulin, three):
    with moulin.start("analyze", "-", "--db", three, "--json") as process:
        process.stdin.write(WON)
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["game"] == 1
    assert process.returncode == 0


@pytest.mark.slow
def test_the_losing_move_of_a_known_opening(moulin, whole_database):
    (game,) = reviews(moulin, whole_database("nine-none"), "d6 f4 b4 g4 e4 f6")
    assert [move["mistake"] for move in game["moves"]] == [False] * 5 + [True]
    last = game["moves"][-1]
    assert (last["before"], last["after"]) == ("draw", "loss")
    assert set(last["best"]) == {"b6", "d2", "b2", "c4", "d5", "d3"}


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_real_games_in_every_variation(moulin, whole_database, reference_data, name):
    database = whole_database("nine-100")
    text = (reference_data / "games" / name).read_text()
    (game,) = reviews(moulin, database, text)
    moves = game["moves"]
    assert (len(moves), game["end"]["ending"], game["end"]["side"]) == GAMES[name]
    assert moves[0]["before"] == "draw"
    following = [move["before"] for move in moves[1:]] + [game["end"]["value"]]
    assert [OPPOSITE[move["after"]] for move in moves] == following

    annotated = moulin("analyze", "-", "--db", database, "--annotate", stdin=text).stdout
    for variation in (*variations(text), annotated):
        (same,) = reviews(moulin, database, variation)
        assert (same["moves"], same["result"]) == (moves, game["result"]), variation
