"""`moulin play`, driven through pipes and through a terminal."""

import os
import pty
import re
import select
import shlex
import signal
import subprocess
import time

import pytest

TWO_PEOPLE = ("play", "--white", "Ann=person", "--black", "Bo=person")
# White can fly from g4 to g7 and close a mill.
THREE_EACH = "WW./.../.../.....W/B../BB./... w 0 0"
# Black sits in the corners, and can still reach d1.
CORNERED = "BWB/.../.../W....W/.../.W./B.B w 0 0"


def typed(words):
    return words.replace(", ", "\n") + "\n"


def read_until(descriptor, pattern):
    seen = b""
    while not re.search(pattern, seen):
        assert select.select([descriptor], [], [], 600)[0], seen
        more = os.read(descriptor, 4096)
        assert more, seen
        seen += more
    return seen


@pytest.mark.parametrize(
    ("options", "moves", "call"),
    [
        (["--position", THREE_EACH], "g4-g7xb2", "White wins: Black has two stones left."),
        (["--position", CORNERED], "d2-d1", "White wins: Black cannot move."),
        (["--position", CORNERED + " 99"], "d2-d3", "Draw: the move limit is reached."),
        (
            ["--position", CORNERED],
            ", ".join(["d2-d3, a1-d1, d3-d2, d1-a1"] * 2),
            "Draw: the position stands for the third time.",
        ),
        (
            ["--variant", "twelve", "--position", ".WW/WWW/WWW/WWWWBB/BBB/BBB/BBB b 0 1"],
            "a7",
            "Draw: the board is full.",
        ),
        (
            ["--variant", "three", "--first", "black"],
            "a3, a2, b3, b2, c3",
            "Black wins: the first mill is closed.",
        ),
        ([], "d6, resign", "White wins: Black resigned."),
    ],
)
def test_every_ending_is_called(moulin, options, moves, call):
    output = moulin(*TWO_PEOPLE, *options, stdin=typed(moves)).stdout
    assert call in output.splitlines()
    assert output.count(" plays ") == len(moves.replace(", resign", "").split())


def test_running_out_of_time_loses(moulin, tmp_path):
    record = tmp_path / "game.pgn"
    with moulin.start(*TWO_PEOPLE, "--move-time", 0.2, "--save", record) as game:
        read_until(game.stdout.fileno(), rb"Black wins: White ran out of time\.")
    assert '[Termination "time"]' in record.read_text()
    assert '[Result "0-1"]' in record.read_text()


def test_a_level_is_not_timed(moulin, solved):
    # Nothing is typed, so Black's time runs out on a machine of any speed.
    play = ("play", "--db", solved("three"), "--white", "perfect", "--move-time", 0.001)
    with moulin.start(*play) as game:
        seen = read_until(game.stdout.fileno(), rb"wins: \w+ ran out of time\.")
    assert b"White plays b2." in seen
    assert b"White wins: Black ran out of time." in seen


def test_a_command_that_changes_nothing_wins_no_time(moulin):
    # The pauses add up to five times the limit, and a slow machine only makes them longer.
    with moulin.start(*TWO_PEOPLE, "--move-time", 0.5) as game:
        seen = read_until(game.stdout.fileno(), rb"Ann \(White\)> ")
        for _ in range(50):
            if b"White ran out of time" in seen:
                return
            time.sleep(0.05)
            print("undo", file=game.stdin, flush=True)
            seen = read_until(game.stdout.fileno(), rb"take back|out of time")
    pytest.fail("the clock began again")


def test_the_clock_ticks_on_a_terminal_without_losing_what_is_typed(moulin):
    ours, theirs = pty.openpty()
    options = {"stdin": theirs, "stdout": theirs, "env": {"TERM": "xterm"}}
    with moulin.start(*TWO_PEOPLE, "--move-time", 590, **options) as game:
        try:
            read_until(ours, rb"\[\d:\d\d\] Ann \(White\)> ")
            os.write(ours, b"d")
            read_until(ours, rb"\x1b7\r\[\d:\d\d\] \x1b8")
            os.write(ours, b"6\nquit\n")
            read_until(ours, rb"Moves: d6")
        finally:
            game.terminate()
            os.close(ours)
            os.close(theirs)


@pytest.mark.parametrize("capture", ["g4-g7xb2", "G4-G7 x B2", "g4-g7, b2", "g4-g7, xb2"])
def test_a_capture_is_typed_with_its_move_or_after_it(moulin, capture):
    output = moulin(*TWO_PEOPLE, "--position", THREE_EACH, stdin=typed(capture)).stdout
    assert output.endswith("Moves: g4-g7xb2\n")
    assert ("take which stone?" in output) == (", " in capture)


def test_what_cannot_be_played_is_refused_and_the_game_goes_on(moulin):
    lines = typed(f"d6, d6, \x1b[2J, {'x' * 100_000}, help, moves, f4")
    output = moulin(*TWO_PEOPLE, stdin=lines).stdout
    assert "longer than the limit" in output
    assert "\x1b" not in output
    assert "Legal moves: a7 d7 g7 b6 f6 " in output
    assert output.endswith("Moves: d6 f4\n")


def test_undo_takes_back_one_ply_between_people_and_two_against_a_level(moulin, solved):
    assert moulin(*TWO_PEOPLE, stdin=typed("d6, f4, undo, b4")).stdout.endswith("Moves: d6 b4\n")
    output = moulin("play", "--db", solved("three"), stdin=typed("undo, a1, undo, b2")).stdout
    assert "There is nothing to take back." in output
    assert re.search(r"Moves: b2 \w\w\n$", output)


def test_undo_works_before_a_capture_and_after_the_end(moulin):
    lines = typed("g4-g7, undo, g4-g7xb2, undo, g4-f4")
    output = moulin(*TWO_PEOPLE, "--position", THREE_EACH, stdin=lines).stdout
    assert output.endswith("Moves: g4-f4\n")


def test_beyond_a_partial_database_hints_and_moves_are_said_to_be_inexact(moulin, solved):
    options = ("--db", solved("nine", "--max-stones", 6), "--moves", "b2 a7 e5 d7")
    # The seed decides between this capture and d6, which makes sure of one.
    output = moulin("play", *options, "--seed", 3, stdin="hint\nc3\n").stdout
    assert "Hint: g7, not exact" in output
    assert re.search("The next move is not exact: .*\nBlack plays g7x", output)


def test_a_hint_names_the_winning_move(moulin, solved):
    output = moulin("play", "--db", solved("three", "--distance", "end"), stdin="hint\n").stdout
    assert "Hint: b2, a win (9 plies to the end)" in output


def test_the_database_moves_first_with_either_colour(moulin, solved):
    play = ("play", "--db", solved("three"))
    assert "White plays b2." in moulin(*play, "--white", "perfect").stdout
    assert "Black plays b2." in moulin(*play, "--first", "black").stdout


def test_a_seed_fixes_a_game(moulin, solved):
    play = ("play", "--db", solved("five"), "--white", "beginner", "--black", "easy", "--seed")
    assert moulin(*play, 1).stdout == moulin(*play, 1).stdout != moulin(*play, 2).stdout


def test_a_saved_game_goes_on(moulin, tmp_path):
    record = tmp_path / "my game.pgn"
    moulin(*TWO_PEOPLE, "--first", "black", stdin=typed(f"d6, save {record}, f4"))
    moulin(*TWO_PEOPLE, "--load", record, "--save", record, stdin=typed("b4"))
    output = moulin(*TWO_PEOPLE, "--load", record).stdout
    assert "Bo (Black)>" not in output
    assert output.endswith("Moves: d6 f4 b4\n")


def test_saving_replaces_no_other_file(moulin, tmp_path):
    other = tmp_path / "game.pgn"
    other.write_text("precious")
    assert "is there already" in moulin(*TWO_PEOPLE, "--save", other, status=2).stderr
    lines = typed("d6, save game.pgn, save missing/game.pgn, save")
    output = moulin(*TWO_PEOPLE, stdin=lines, cwd=tmp_path).stdout
    assert "is there already" in output
    assert "cannot create" in output
    assert other.read_text() == "precious"
    assert "1. d6 *" in (tmp_path / "game-2.pgn").read_text()


def test_the_remedy_for_a_file_that_is_there_works(moulin, tmp_path):
    play = (*TWO_PEOPLE, "--save", tmp_path / "Ann's game.pgn")
    moulin(*play, stdin="d6\n")
    remedy = re.search("`(.*)`", moulin(*play, status=2).stderr)[1]
    moulin(*play, *shlex.split(remedy), stdin="f4\n")
    assert "1. d6 f4 *" in play[-1].read_text()


@pytest.mark.parametrize(
    ("command", "line", "answer"),
    [
        (TWO_PEOPLE, "hint", "Hint: "),
        (("play", "--white", "perfect"), "quit", "White plays "),
        (("tournament", "easy", "easy"), "", "Rank "),
        (("uci",), "go", "info depth 1 "),
    ],
)
@pytest.mark.parametrize("begun", [False, True])
def test_the_remedy_for_a_missing_or_unfinished_database_works(
    moulin, tmp_path, command, line, answer, begun
):
    options = ("--db", "Ann's $db", "--variant", "five")
    if begun:
        moulin("solve", *options, "--max-stones", 6, cwd=tmp_path)
    first = moulin(*command, *options, stdin=typed(line), status=None, cwd=tmp_path)
    assert answer not in first.stdout or "not exact" in first.stdout
    remedy = re.search("`(.*)`", first.stdout + first.stderr)[1]
    path = {"PATH": f"{moulin.binary.parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(remedy, shell=True, check=True, cwd=tmp_path, env={**moulin.env, **path})
    second = moulin(*command, *options, stdin=typed(line), cwd=tmp_path).stdout
    assert (answer in second, "not exact" in second) == (True, False)


def test_no_remedy_names_an_option_of_another_command(moulin, solved):
    nine = ("--db", solved("nine", "--max-stones", 6))
    for errors in (
        moulin(*TWO_PEOPLE, "--moves", "0, 5, 7", status=2).stderr,
        moulin(*TWO_PEOPLE, stdin="0\n").stdout,
        moulin("uci", *nine, stdin="position startpos moves 0, 5, 7\n").stdout,
    ):
        assert "is not legal" in errors
        assert "--notation" not in errors


def test_an_interrupted_game_leaves_its_moves(moulin):
    with moulin.start(*TWO_PEOPLE, "--moves", "d6 f4") as game:
        read_until(game.stdout.fileno(), rb"Ann \(White\)> ")
        game.send_signal(signal.SIGTERM)
        assert game.stdout.read().endswith("Moves: d6 f4\n")
    assert game.returncode == -signal.SIGTERM


def test_with_no_database_it_names_the_command_that_makes_one(moulin):
    assert "`moulin solve`" in moulin("play", status=1).stderr
    assert "`moulin solve --variant six`" in moulin("play", "--variant", "six", status=1).stderr
    assert "`moulin solve`" in moulin(*TWO_PEOPLE, stdin="hint\n").stdout


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--white", "grandmaster"], "'grandmaster' is not a player"),
        (["--move-time", "0"], "--move-time takes seconds"),
        (["--move-time", "nan"], "--move-time takes seconds"),
        (["--move-time", "1,5"], "--move-time takes seconds"),
        (["--first", "black", "--position", THREE_EACH], "not both"),
        (["--moves", "d6 d6"], "d6"),
        (["--load", "no-such-file"], "no-such-file: cannot be read"),
    ],
)
def test_a_wrong_call_is_refused(moulin, options, complaint):
    assert complaint in moulin("play", "--black", "person", *options, status=2).stderr
