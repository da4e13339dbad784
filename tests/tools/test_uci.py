"""`moulin uci`, as an interface sees it."""

import pytest

ENDGAMES = ("nine", "--max-stones", 6, "--distance", "end")
# White g7 g4 g1, Black c5 b2 a4 to move: b2-c4 and c5-b4 each threaten two mills.
FEN = "*******@/*****@**/*OOO**@* b m p 3 0 3 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes"
# White has a7 d7 g4 and Black c3 b2 d2.
MILL_IN_ONE = "WW./.../.../.....W/B../BB./... w 0 0"


@pytest.fixture
def talk(moulin, solved):
    def answers(*commands, rules=ENDGAMES):
        lines = "\n".join(commands) + "\n"
        return moulin("uci", "--db", solved(*rules), "--seed", 1, stdin=lines).stdout.splitlines()

    return answers


def test_it_introduces_itself_with_the_rules_of_its_database(talk):
    lines = talk("uci", "isready", "quit", "isready")
    assert lines[0].startswith("id name moulin ")
    assert "option name PiecesCount type spin default 9 min 9 max 9" in lines
    assert "option name HasDiagonalLines type check default false" in lines
    assert lines[-2:] == ["uciok", "readyok"]


def test_it_answers_before_its_input_ends(moulin, solved):
    with moulin.start("uci", "--db", solved("three")) as engine:
        print("go", file=engine.stdin, flush=True)
        assert engine.stdout.readline().endswith(" bestmove b2\n")


def test_the_score_is_from_whites_side(talk):
    (line,) = talk(f"position fen {FEN}", "go depth 4")
    assert line.startswith("info depth 1 score mate -2 ")
    assert line.split()[-2:] in (["bestmove", "b2-c4"], ["bestmove", "c5-b4"])


def test_a_capture_is_an_action_of_its_own(talk):
    start = f"position fen {MILL_IN_ONE}"
    mill, fen, moves, capture, end = talk(
        *(start, "go"),
        *(f"{start} moves g4-g7", "fen", "moves", "go"),
        *(f"{start} moves g4-g7 xb2", "go"),
    )
    assert mill.endswith(" bestmove g4-g7")
    assert fen.startswith("fen *****@**/****@@**/OO*****O w m r 3 0 3 0 1 0 ")
    assert sorted(moves.split()) == ["moves", "xb2", "xc3", "xd2"]
    assert capture.split()[-1] in moves.split()[1:]
    assert end.endswith(" bestmove none")
    assert talk(f"position {fen}", "go")[0].split()[-1] in moves.split()[1:]


def test_two_captures_are_two_actions(talk):
    # White's e5 closes two mills. Black's stones are b4 d4 b2 c2, and one is in hand.
    start = "position startpos moves a5 b4 c5 d4 e3 b2 e1 c2 e5"
    first, one, second, other, after, error = talk(
        *(start, "moves", "go"),
        *(f"{start} xd4", "moves", "go"),
        *(f"{start} xd4 xb4", "fen"),
        f"{start} xd4 xb4 xb2",
        rules=["five", "--captures", "each-mill"],
    )
    assert (first, second) == ("moves xb4 xd4 xb2 xc2", "moves xb4 xb2 xc2")
    assert one.split()[-1] in first.split()[1:]
    assert other.split()[-1] in second.split()[1:]
    assert after == "fen WWW/.../...W/BB./..W b 0 1 0"
    assert "xb2 is one capture too many" in error


def test_a_ban_comes_from_the_moves_or_from_the_fen(talk):
    # White's d7-d6 goes from one mill into another.
    start = "position fen WWW/W.W/.../....../B.B/.B./B.B w 0 0 moves d7-d6 xa1 g1-g4"
    fen = "fen ***@*@**/OO**@**O/*O@****O w m s 5 0 4 0 0 0 24 16 0 0 0 1 1"
    written, moves, read, error = talk(
        *(start, "fen", "moves"),
        *(f"position {fen}", "moves"),
        f"position {fen} moves d6-d7",
        rules=["nine", "--shuttle", "banned", "--max-stones", 6],
    )
    assert written == fen
    assert moves == read == "moves a7-d7 a7-a4 g7-d7 b6-b4 d6-d5 f6-f4"
    assert "may not go straight back" in error


def test_the_house_rules_are_options(talk):
    rules = ["morabaraba-gar", "--captures", "each-mill", "--fly-at", 4, "--max-stones", 6]
    assert {
        "option name MayRemoveMultiple type check default true",
        "option name RestrictRepeatedMillsFormation type check default true",
        "option name EndgameNMoveRule type spin default 20 min 20 max 20",
        "option name FlyPieceCount type spin default 4 min 4 max 4",
    } <= set(talk("uci", rules=rules))
    assert "contradicts" in talk("setoption name EndgameNMoveRule value 10", rules=rules)[0]


def test_a_handicap_is_not_taken_for_an_even_start(talk):
    start, error, answer = talk(
        *("position startpos", "fen"),
        *("setoption name PiecesCount value 4", "position startpos"),
        *("position fen .../.../..../.../... b 3 4", "go"),
        rules=["five", "--stones", "4:3"],
    )
    assert start == "fen .../.../..../.../... w 4 3 0"
    assert "the handicap 4:3" in error
    assert answer.startswith("info depth 1 ")


def test_a_third_repetition_is_a_draw(talk):
    shuffle = " a7-a1 c3-c5 a1-a7 c5-c3"
    (line,) = talk(f"position fen {MILL_IN_ONE} moves{shuffle * 2}", "go")
    assert line == "info depth 0 score cp 0 nodes 0 bestmove draw"


def test_go_infinite_waits_for_stop(talk):
    lines = talk("go infinite", "isready", "stop", "stop", "isready", rules=["three"])
    assert [line.split()[-1] for line in lines] == ["readyok", "b2", "readyok"]


@pytest.mark.parametrize(
    "line",
    ["joho", "debug on", "register name go", "setoption name Hash value 1", "ponderhit", "d"],
)
def test_go_infinite_goes_on_through(talk, line):
    lines = talk("go infinite", line, "isready", "stop", rules=["three"])
    assert lines[-2] == "readyok"
    assert [line for line in lines if "bestmove" in line] == lines[-1:]


def test_go_ponder_ends_with_ponderhit(talk):
    lines = talk("go ponder", "isready", "ponderhit", "isready", rules=["three"])
    assert [line.split()[-1] for line in lines] == ["readyok", "b2", "readyok"]


def test_unknown_words_before_a_command_are_skipped(talk):
    commands = ("position startpos moves a3 b2 b3", "go infinite", "isready", "stop", "quit", "go")
    lines = talk(*(f"joho 1 {command}" for command in commands), rules=["three"])
    assert [line.split()[-1] for line in lines] == ["readyok", "c3"]


def test_a_position_does_not_depend_on_the_one_before(talk):
    games = ["a3", "a3 b2", "a3 b2 b3 c3", "a3 b2 b3 c3 c3", "a3 b2 b3 c3 a1", "a3", "a3 a2", "b2"]
    games += ["b2 a1 c3 a3 a2 c2", "b2 a1 c3 a3 a2 c2 c3-b3"]
    commands = [(f"position startpos moves {moves}", "fen") for moves in games]
    in_a_row = talk(*(line for pair in commands for line in pair), rules=["three"])
    afresh = talk(*(line for pair in commands for line in ("ucinewgame", *pair)), rules=["three"])
    assert in_a_row == afresh
    assert in_a_row[2] == "fen WWB/.B./... w 1 1 0"


@pytest.mark.parametrize(
    ("name", "wrong", "right"),
    [
        ("PiecesCount", 12, 9),
        ("piece count", "many", 9),
        ("HasDiagonalLines", "true", "false"),
        ("MayMoveInPlacingPhase", "true", "false"),
        ("MAYFLY", "false", "TRUE"),
        ("flyPieceCount", 4, 3),
        ("PiecesAtLeastCount", 4, 3),
        ("MayRemoveFromMillsAlways", "true", "false"),
        ("MayRemoveMultiple", "true", "false"),
        ("NMoveRule", 100, 0),
        ("EndgameNMoveRule", 10, 0),
        ("ThreefoldRepetitionRule", "false", "true"),
        ("StalemateAction", 4, 0),
        ("MillFormationActionInPlacingPhase", 1, 3),
        ("IsDefenderMoveFirst", "true", "false"),
        ("RestrictRepeatedMillsFormation", "true", "false"),
        ("OneTimeUseMill", "true", "false"),
        ("CustodianCaptureEnabled", "true", "false"),
        ("InterventionCaptureEnabled", "true", "false"),
        ("LeapCaptureEnabled", "true", "false"),
    ],
)
def test_it_gives_no_move_while_an_option_contradicts_the_database(talk, name, wrong, right):
    report, reminder, refusal, answer = talk(
        *(f"setoption name {name} value {wrong}", f"position fen {MILL_IN_ONE}", "go"),
        *(f"setoption name {name} value {right}", "go"),
    )
    assert report.startswith("info string error: ")
    assert f"'{wrong}' contradicts the database" in report
    assert reminder == report
    assert refusal == "bestmove none"
    assert answer.endswith(" bestmove g4-g7")


def test_a_rule_that_never_applies_contradicts_nothing(talk):
    assert talk("setoption name BoardFullAction value 4") == []  # 18 stones cannot fill 24 points.
    assert talk("setoption name FlyPieceCount value 4", rules=["five"]) == []
    assert talk("setoption name EndgameNMoveRule value 200", rules=["five"]) == []
    assert "contradicts" in talk("setoption name EndgameNMoveRule value 99", rules=["five"])[0]


@pytest.mark.parametrize(
    "position",
    ["startpos moves b2 b2", "fen nonsense", "fen", "startpos b2", "", "startpos " + "x" * 2**20],
    ids=lambda position: position[:20],
)
def test_it_gives_no_move_after_a_bad_position(talk, position):
    *errors, refusal, answer = talk(
        f"position {position}", "go", "ucinewgame", "go", rules=["three"]
    )
    assert len(errors) == 2
    assert all(line.startswith("info string error: ") for line in errors)
    assert refusal == "bestmove none"
    assert answer.endswith(" bestmove b2")


def test_where_the_database_lacks_the_position_it_searches_and_says_so(talk):
    remark, answer, error = talk("position startpos moves a7 b2 d7", "go", "eval")
    assert (remark.startswith("info string not exact"), answer) == (True, "bestmove g7")
    assert "moulin solve" in error
    # White has four stones. It closes a mill, and leaves Black two.
    (proved,) = talk("position fen WW./.../.../.....W/B../BB./W.. w 0 0", "go")
    assert (proved.split()[3:6], proved.split()[-1]) == (["score", "cp", "1000"], "g4-g7")


def test_what_it_does_not_know_is_reported_as_text(talk):
    lines = talk("setoption name Hash value 16", "\x1b[2J", "setoption name Level value highest")
    assert lines[0] == "info string unsupported setoption: 'Hash'"
    assert lines[1] == "info string unknown command: '\ufffd[2j'"
    assert lines[2].startswith("info string error: there is no level")


def test_the_level_can_be_set(talk):
    def replies(level):
        threat = "position startpos moves a3 b2 b3"
        lines = talk(f"setoption name Level value {level}", threat, *["go"] * 20, rules=["three"])
        return {line.split()[-1] for line in lines}

    assert replies("perfect") == {"c3"}
    assert replies("beginner") - {"c3"}


def test_with_no_database_it_names_the_command_that_makes_one(moulin):
    assert "`moulin solve`" in moulin("uci", stdin="uci\n", status=1).stderr
