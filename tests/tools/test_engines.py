"""Outside engines get a fair game: their options, their stray output, and the log."""

import re
import shlex
import signal
import time
from pathlib import Path

import pytest

MOCK = """#!/bin/sh
while read -r command rest; do
    echo "$command $rest" >> "$0.told"
    case $command in
        uci) cat "$0.options"; echo uciok ;;
        isready) {on_isready} ;;
        go) {on_go} ;;
    esac
done
"""

# The ranges are those that Sanmill 7.4 states.
OPTIONS = {
    "SkillLevel": "spin default 1 min 0 max 30",
    "MoveTime": "spin default 1 min 0 max 60",
    "PiecesCount": "spin default 9 min 9 max 12",
    "HasDiagonalLines": "check default false",
    "MayMoveInPlacingPhase": "check default false",
    "MayRemoveFromMillsAlways": "check default false",
    "BoardFullAction": "spin default 0 min 0 max 4",
    "MayFly": "check default true",
    "MayRemoveMultiple": "check default false",
    "RestrictRepeatedMillsFormation": "check default false",
    "NMoveRule": "spin default 100 min 10 max 200",
    "EndgameNMoveRule": "spin default 100 min 5 max 200",
}


def without(*names):
    return {name: kind for name, kind in OPTIONS.items() if name not in names}


@pytest.fixture
def mock(tmp_path):
    def player(options=OPTIONS, on_go="echo bestmove d6", on_isready="echo readyok"):
        script = tmp_path / "an engine"
        script.write_text(MOCK.format(on_go=on_go, on_isready=on_isready))
        script.chmod(0o755)
        lines = (f"option name {name} type {kind}\n" for name, kind in options.items())
        (tmp_path / "an engine.options").write_text("".join(lines))
        return f"Mock=uci:{shlex.quote(str(script))}"

    return player


@pytest.fixture
def told(tmp_path):
    return lambda: (tmp_path / "an engine.told").read_text().splitlines()


@pytest.mark.parametrize("answer", ["echo readyok", "echo 'readyok*****/***'; echo"])
def test_readyok_is_found_in_the_middle_of_a_board(moulin, mock, answer):
    moves = 'set -- ${left:-d6 b6}; echo "info score 0 bestmove $1"; shift; left=$*'
    engine = mock(on_go=f"{moves}; printf '| |\\nFen: '", on_isready=answer)
    output = moulin("play", "--white", engine, "--move-time", 20, stdin="f4\n").stdout
    assert output.endswith("Moves: d6 f4 b6\n")


def test_an_answer_given_twice_is_not_taken_for_the_next(moulin, mock):
    moves = 'set -- ${left:-d6 b6}; echo "info bestmove $1"; echo "bestmove $1"; shift; left=$*'
    output = moulin("play", "--white", mock(on_go=moves), stdin="f4\n").stdout
    assert output.endswith("Moves: d6 f4 b6\n")


@pytest.mark.parametrize(
    ("rules", "options", "given", "complaint"),
    [
        (["--stones", 8], OPTIONS, "", "PiecesCount (stones) takes from 9 to 12, not 8"),
        (["--variant", "five"], OPTIONS, "", "takes from 9 to 12, not 5"),
        (["--variant", "six", "--stones", 9], OPTIONS, "", "no value of its option HasDiagonal"),
        (["--move-limit", 300], OPTIONS, "", "NMoveRule (move limit) takes from 10 to 200"),
        (["--mill-capture", "never"], OPTIONS, "", "no value of its option MayRemoveFromMills"),
        (["--mill-capture", "never"], {}, "", "no option for the rule on capture from a mill"),
        (["--flying", "off"], without("MayFly"), "", "lists no option MayFly"),
        (["--variant", "twelve"], without("BoardFullAction"), "", "no option BoardFullAction"),
        (["--variant", "lasker"], {}, "", "MayMoveInPlacingPhase"),
        (["--move-limit", 50], without("NMoveRule"), "", "lists no option NMoveRule"),
        (["--endgame-limit", 4], OPTIONS, "", "(endgame limit) takes from 5 to 200, not 4"),
        (["--endgame-limit", 4, "--move-limit", "none"], OPTIONS, "", "from 5 to 200, not 4"),
        (["--endgame-limit", 100, "--move-limit", 150], without("EndgameNMoveRule"), "", "Endgame"),
        (["--fly-at", 4], OPTIONS, "", "lists no option FlyPieceCount"),
        (["--captures", "each-mill"], {}, "", "lists no option MayRemoveMultiple"),
        (["--stones", "8:5"], OPTIONS, "", "PiecesCount (stones) takes from 9 to 12, not 8"),
        ([], OPTIONS, ";PiecesCount=12", "'PiecesCount=12', which contradicts the rules of nine"),
        ([], {}, ";may fly=false", "contradicts"),
        ([], OPTIONS, ";EndgameNMoveRule=10", "contradicts"),
        ([], OPTIONS, ";SkillLevel=31", "'SkillLevel=31', but takes from 0 to 30"),
    ],
)
def test_an_engine_that_cannot_play_the_game_is_refused(
    moulin, mock, told, rules, options, given, complaint
):
    done = moulin("play", "--white", mock(options) + given, *rules, status=2)
    assert done.stderr.startswith("moulin: Mock ")
    assert complaint in done.stderr
    assert done.stdout == ""
    assert [line.split()[0] for line in told()] == ["uci", "quit"]


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ([], {}),
        (["--variant", "twelve"], OPTIONS),
        (["--variant", "ten"], {"PiecesCount": OPTIONS["PiecesCount"]}),
        (["--move-limit", 150], without("EndgameNMoveRule")),
        (["--move-limit", "none"], {}),
    ],
)
def test_an_engine_needs_no_option_for_a_rule_that_is_standard(moulin, mock, rules, options):
    done = moulin("play", "--white", mock(options), *rules)
    assert (done.stdout.splitlines()[-1], done.stderr) == ("Moves: d6", "")


def test_the_remedy_for_missing_options_works(moulin, mock, told):
    play = ("play", "--variant", "lasker", "--white")
    remedy = re.search("`(.*)`", moulin(*play, mock({}), status=2).stderr)[1]
    assert moulin(*play, *shlex.split(remedy)).stdout.endswith("Moves: d6\n")
    assert "setoption name PiecesCount value 10" in told()
    assert "setoption name MayMoveInPlacingPhase value true" in told()


def test_with_no_move_limit_an_engine_gets_its_longest(moulin, mock, told):
    errors = moulin("play", "--white", mock(), "--move-limit", "none").stderr
    assert (
        errors == "moulin: Mock cannot be told that there is no move limit; it is told 200 plies\n"
    )
    assert "setoption name NMoveRule value 200" in told()
    assert "setoption name EndgameNMoveRule value 200" in told()


@pytest.mark.parametrize(
    ("seconds", "whole", "milliseconds"), [(0.25, 1, 250), (2.5, 2, 2500), (100, 60, 60000)]
)
def test_the_time_is_set_within_the_stated_ranges(moulin, mock, told, seconds, whole, milliseconds):
    options = {**OPTIONS, "MoveTimeMs": "spin default 1000 min 0 max 60000"}
    moulin("play", "--white", mock(options), "--engine-time", seconds)
    assert [line for line in told() if "MoveTime" in line] == [
        f"setoption name MoveTime value {whole}",
        f"setoption name MoveTimeMs value {milliseconds}",
    ]


def test_a_clock_too_short_for_whole_seconds_gets_a_warning(moulin, mock):
    play = ("play", "--white", "person", "--black", mock(), "--move-time")
    assert "Mock thinks in whole seconds" in moulin(*play, 2).stderr
    assert moulin(*play, 2.5).stderr == ""


@pytest.mark.parametrize(
    ("ours", "its", "complaint"),
    [
        (["three"], ["five"], "takes only 5, not 3"),
        (["five"], ["five", "--flying", "on"], "refuses its options: MayFly 'false' contradicts"),
        (["three", "--move-limit", "none"], ["three"], "takes only 100, not 0"),
    ],
)
def test_moulin_uci_with_another_database_is_refused(
    moulin, solved, tmp_path, ours, its, complaint
):
    engine = "uci:" + shlex.join(moulin.command("uci", "--db", solved(*its)))
    out = tmp_path / "out"
    done = moulin("tournament", "--db", solved(*ours), "--out", out, "easy", engine, status=2)
    assert complaint in done.stderr
    assert not out.exists()


def test_a_flight_with_stones_in_hand_is_left_out_of_the_game(moulin, mock, told):
    start = ("--variant", "lasker", "--position", "WW./.../.../....../B../BB./B.. w 1 1")
    engine = mock(on_go='echo bestmove "${move:-d6}"; move=f6')
    moulin("play", *start, "--black", engine, stdin="a7-g4\nd7-g7\n")
    first, second = (line for line in told() if line.startswith("position"))
    # With equal hands, the side to move is sent as White.
    assert first.startswith("position fen *****O**/****OO**/@*@**O** w ")
    assert second == f"{first} moves d6 d7-g7"


def answering(*actions):
    return f'set -- ${{left:-{" ".join(actions)}}}; echo "bestmove $1"; shift; left=$*'


def test_each_move_has_the_whole_limit_and_getting_ready_is_off_the_clock(moulin, mock, tmp_path):
    log = tmp_path / "engines.log"
    engine = mock(on_go=f"sleep 0.2; {answering('d6', 'b6')}", on_isready="sleep 0.2; echo readyok")
    times = ("--move-time", 3600, "--engine-time", 3600)
    moulin("play", "--white", engine, *times, "--engine-log", log, stdin="f4\n")
    entries = [line.split() for line in log.read_text().splitlines()]
    commands = [entry[3] for entry in entries]
    assert commands.count("ucinewgame") == 1
    assert commands.count("go") == 2
    # A turn's clock starts after the line before its `position`, however slow the machine is.
    befores = [entries[i - 1] for i, command in enumerate(commands) if command == "position"]
    searches = [entry for entry in entries if entry[3] == "go"]
    for before, search in zip(befores, searches, strict=True):
        used = 3600 - int(search[-1]) / 1000 * 5 / 2  # It is given two fifths of what is left.
        rounding = 0.005
        assert 0.2 - rounding <= used <= float(search[0]) - float(before[0]) + rounding


def test_an_engine_is_asked_for_each_capture(moulin, mock, told):
    engine = mock(on_go=answering("a7", "d7", "g4", "g1", "g7", "xe5", "xd1", "c3"))
    play = ("play", "--captures", "each-mill", "--white", engine)
    output = moulin(*play, stdin="b6\nd6\ne5\nd1\na1\n").stdout
    assert output.endswith(" g7xe5xd1 a1 c3\n")
    assert "setoption name MayRemoveMultiple value true" in told()
    positions = [line.partition(" d1 ")[2] for line in told() if line.startswith("position")]
    assert positions[-3:] == ["g7", "g7 xe5", "g7 xe5 xd1 a1"]
    assert "under 3.5" in moulin(*play, "--move-time", 3).stderr


def test_an_engine_is_told_a_ban_and_must_keep_it(moulin, mock, told):
    start = ("--position", "W.W/WWW/.../.....B/B.B/.B./... w 0 0 1 ban:d6-d7")
    engine = mock(on_go=answering("d6-d7"))
    output = moulin("play", "--variant", "morabaraba-gar", *start, "--white", engine).stdout
    assert "'d6-d7'" in output
    assert {
        "setoption name RestrictRepeatedMillsFormation value true",
        "setoption name EndgameNMoveRule value 20",
        "position fen ***@*@**/OO**@**O/*O@****O w m s 5 0 4 0 0 0 24 16 0 0 0 1 1",
    } <= set(told())


@pytest.mark.parametrize(("stones", "fields"), [("9:7", "b p p 0 7 0 9"), ("7:9", "w p p 0 7 0 9")])
def test_a_handicap_is_sent_as_a_fen_in_which_black_places_last(moulin, mock, told, stones, fields):
    assert moulin("play", "--stones", stones, "--white", mock()).stdout.endswith("Moves: d6\n")
    assert "setoption name PiecesCount value 9" in told()
    assert f"position fen ********/********/******** {fields} 0 0 0 0 0 0 0 0 1" in told()


def test_a_mill_with_nothing_left_to_take_is_left_out_of_the_game(moulin, mock, told):
    rules = ("--variant", "lasker", "--captures", "each-mill")
    start = ("--position", "WW./.../.../.....W/.../B../..W w 3 3")
    moulin("play", *rules, *start, "--black", mock(), stdin="g7xb2\n")
    (position,) = (line for line in told() if line.startswith("position"))
    assert position.startswith("position fen ********/********/OOOO***O b p p 5 2 0 3 ")
    assert "moves" not in position


def test_moulin_uci_plays_under_the_house_rules(moulin, solved, tmp_path):
    rules = ("--stones", "5:4", "--captures", "each-mill", "--shuttle", "banned")
    database = solved("five", *rules, "--endgame-limit", 10)
    engine = "uci:" + shlex.join(moulin.command("uci", "--db", database))
    options = ("--db", database, "--out", tmp_path / "out", "--rounds", 10, "--seed", 1)
    result = moulin.json("tournament", *options, f"Us={engine}", "beginner")
    (ours,) = (row for row in result["standings"] if row["name"] == "Us")
    assert (ours["games"], ours["mistakes"], ours["forfeits"]) == (10, 0, 0)


def test_a_stop_while_an_engine_starts_ends_both(moulin, mock, tmp_path):
    started = tmp_path / "an engine.started"
    engine = mock(on_isready='touch "$0.started"')
    with moulin.start("play", "--white", engine) as game:
        while not started.exists() and game.poll() is None:
            time.sleep(0.01)
        game.terminate()
        assert game.communicate() == ("", "")
    assert game.returncode == -signal.SIGTERM
    assert (tmp_path / "an engine.told").read_text().split()[-1] == "quit"


def test_an_engine_does_not_inherit_our_signals(moulin, mock):
    for name in ("TERM", "PIPE"):
        engine = mock(on_go=f"kill -{name} $$; echo bestmove d6")
        assert "the engine has ended" in moulin("play", "--white", engine).stdout


def test_the_log_holds_the_exchange_and_is_added_to(moulin, solved, mock, tmp_path):
    out = tmp_path / "out"
    log = out / "engines.log"
    engine = mock({}, on_go=r"printf 'a\033[2J\nbestmove z9\n'")
    command = ("tournament", "--db", solved("three"), "--out", out, engine, "easy")
    moulin(*command, "--engine-log", log, "--rounds", 1)
    first = log.read_text(encoding="utf-8")
    entries = [re.fullmatch(r"\d+\.\d{3} Mock (.*)", line)[1] for line in first.splitlines()]
    assert entries[:2] == ["> uci", "< uciok"]
    assert entries[-7:] == [
        "> position startpos",
        "> isready",
        "< readyok",
        "> go movetime 1000",
        "< a\ufffd[2J",
        "< bestmove z9",
        "! illegal_move 'z9'",
    ]
    moulin(*command, "--engine-log", log, "--rounds", 2)
    both = log.read_text(encoding="utf-8")
    assert both.startswith(first)
    assert both.count("> uci\n") == 2


def test_a_log_that_cannot_be_opened_is_an_error(moulin, mock, tmp_path):
    done = moulin("play", "--white", mock(), "--engine-log", tmp_path, status=1)
    assert done.stderr == f"moulin: {tmp_path}: cannot write the log: Is a directory\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_log_ends_no_game(moulin, mock):
    done = moulin("play", "--white", mock(), "--engine-log", "/dev/full", status=1)
    assert done.stderr == "moulin: /dev/full: cannot write the log: No space left on device\n"
    assert done.stdout.endswith("Moves: d6\n")
