"""Records as people save and paste them, through `analyze`, `query` and the API."""

import csv
import json
import re
import shlex
from pathlib import Path

import pytest
from serving import serving

# The moves and answers in expected.tsv were worked out apart from moulin.
INPUTS = Path(__file__).parents[1] / "data" / "inputs"
CASES = list(csv.DictReader((INPUTS / "expected.tsv").read_text().splitlines(), delimiter="\t"))
GAMES = [case for case in CASES if case["status"] == "0" and "analyze" in case["arguments"]]
# Black flies b2-c4 and wins in 3 plies.
FLIGHT = "..W/.../B../B....W/.../B../..W b 0 0 0"
FLIGHT_FEN = "*******@/*****@**/*OOO**@* b m p 3 0 3 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"]
STUDY = (
    '[White "Al"]\n[Termination "time forfeit"]\n[Result "0-1"]\n\n'
    "{start} 1. a3! {why} (1. b2 a3 (1... b3? {worse}) 2. c3) b2 (so so) 0-1\n"
)


def file_of(case):
    return case["file"]


def moves_of(games):
    return [ply["move"] for game in games for ply in game["moves"]]


def warnings_of(case):
    return int(case["file"].startswith("remark-move"))


@pytest.fixture(scope="module")
def api(session_moulin, solved):
    with serving(session_moulin, "--db", solved("nine", "--max-stones", 6)) as server:
        yield server


def check_case(moulin, database, case):
    path, status = INPUTS / case["file"], int(case["status"])
    arguments = [*case["arguments"].split(), "--db", database]
    if arguments[0] == "query":
        lines = moulin(*arguments, stdin=path.read_text(), status=status).stdout.splitlines()
        answers = [line for line in lines if not line.startswith("#")]
        assert " ".join(answers).split() == case["result"].split()
        assert len(lines) == len(path.read_text().splitlines())
    elif status == 0:
        done = moulin(*arguments, path)
        assert moves_of(map(json.loads, done.stdout.splitlines())) == case["result"].split()
        assert len(done.stderr.splitlines()) == warnings_of(case)
    else:
        done = moulin(*arguments, path, status=status)
        assert re.search(case["result"], done.stderr.replace(str(path), ""))
        assert json.loads(done.stdout)["moves"] == []


@pytest.mark.parametrize("case", [case for case in CASES if case not in GAMES], ids=file_of)
def test_the_samples_that_need_no_whole_database(moulin, endgame, case):
    check_case(moulin, endgame, case)


@pytest.mark.slow
@pytest.mark.parametrize("case", GAMES, ids=file_of)
def test_the_sample_games_are_reviewed(moulin, whole_database, case):
    check_case(moulin, whole_database("nine-100"), case)


@pytest.mark.parametrize("case", GAMES, ids=file_of)
def test_the_sample_games_are_read_by_the_api(api, case):
    notation = case["arguments"].partition("--notation ")[2]
    reply = api.post("read", (INPUTS / case["file"]).read_bytes(), notation=notation)
    assert moves_of(reply["games"]) == case["result"].split()
    assert not any(game.get("error") for game in reply["games"])
    assert len(reply["warnings"]) == warnings_of(case)


def saved_as(encoding, text):
    """Windows begins every file in UTF-16 with a byte-order mark."""
    return (("\ufeff" if encoding.startswith("utf-16") else "") + text).encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["Müller", "José", "João", "Åsa", "Šimon", "O’Neil", "Al…"])
def test_one_letter_tells_the_encoding(api, encoding, name):
    """The file ends as one from DOS does."""
    saved = f'[White "{name}"]\r\n\r\n1. d6 f4 *\r\n\x1a'.encode(encoding)
    assert api.post("read", saved)["games"][0]["tags"] == {"White": name}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_a_character_may_lie_across_two_reads(api, encoding):
    for blanks in range(4):
        start = 32_768 // len(" ".encode(encoding)) - 12 + blanks
        saved = saved_as(encoding, " " * start + '[White "🎲🎲"]\n\n1. d6 *\n')
        assert api.post("read", saved)["games"][0]["tags"] == {"White": "🎲🎲"}


@pytest.mark.parametrize(
    "saved",
    [
        "1. b2 a3 *\n".encode("utf-16-le"),
        b"PK\x03\x04\x14\x00\x00\x00",
        b"1. b2 {\x81} *\n",
        "1. b2 a3 *".encode("utf-16")[:-1],
    ],
    ids=["UTF-16 with no mark", "zip", "not in Windows-1252", "cut short"],
)
def test_what_cannot_be_decoded_is_refused(moulin, three, saved):
    done = moulin("analyze", "-", "--db", three, stdin=saved, status=2)
    assert b"cannot be decoded" in done.stderr


def test_a_batch_goes_on_after_a_line_that_cannot_be_decoded(moulin, endgame):
    lines = f"{FLIGHT}\n\0\xff\n{FLIGHT}\n".encode("latin-1")
    done = moulin("query", "--batch", "--db", endgame, stdin=lines, status=2)
    first, error, last = done.stdout.decode().splitlines()
    assert (first, "cannot be decoded" in error, last) == ("win\t3", True, "win\t3")


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("blank_lines", [0, 40_000])
def test_a_record_reads_alike_in_every_encoding(moulin, endgame, encoding, blank_lines):
    text = "\n" * blank_lines + f'[White "Zoé €"]\r\n{FLIGHT}\r\nb2\N{EN DASH}c4 {{à}}'
    done = moulin("analyze", "-", "--db", endgame, "--json", stdin=saved_as(encoding, text))
    game = json.loads(done.stdout)
    assert (game["tags"], game["moves"][0]["move"]) == ({"White": "Zoé €"}, "b2-c4")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp1252"])
def test_a_batch_answers_line_by_line_in_every_encoding(moulin, endgame, encoding):
    with moulin.start("query", "--batch", "--db", endgame, encoding=None) as process:
        process.stdin.write(saved_as(encoding, ""))
        for line, answer in ((FLIGHT, "win\t3"), ("# é\tü", "# é\tü"), (FLIGHT, "win\t3")):
            process.stdin.write(f"{line}\n".encode(encoding))
            process.stdin.flush()
            assert process.stdout.readline().decode() == answer + "\n"
    assert process.returncode == 0


def test_query_takes_what_people_paste(moulin, endgame, api):
    command = f"position fen {FLIGHT_FEN} moves b2-c4"
    expected = moulin.json("query", FLIGHT, "--moves", "b2-c4", "--db", endgame)
    assert (expected["value"], expected["distance"]) == ("loss", 2)
    for arguments in (
        [command],
        [f"MayFly = true\n{command}\n1... b2-c4"],
        ["--moves", command],
        [f'"{FLIGHT}"', "--moves", '["b2-c4"]'],
        [FLIGHT, "--moves", "MOVE;B2;C4"],
        [FLIGHT, "--moves", "467", "--notation", "openspiel"],
    ):
        assert moulin.json("query", *arguments, "--db", endgame) == expected, arguments
    assert api.get("position", position=command) == expected
    assert api.post("batch", {"positions": [command]})["results"][0]["distance"] == 2
    batch = moulin("query", "--batch", "--db", endgame, stdin=f'{command}\n"{FLIGHT}",\n')
    assert batch.stdout == "loss\t2\nwin\t3\n"
    refused = moulin("query", f"MayFly = false\n{command}", "--db", endgame, status=2)
    assert "flying" in refused.stderr


def test_a_note_may_follow_a_position_in_a_batch(moulin, endgame):
    notes = [" # mate in 3", "; easy", " {b2-c4}", "\tBlack wins", ",note", " (so)", " - easy"]
    lines = [position + note for position in (FLIGHT, FLIGHT_FEN) for note in notes]
    done = moulin("query", "--batch", "--db", endgame, stdin="\n".join(lines))
    assert done.stdout == "win\t3\n" * len(lines)
    moulin("query", "--batch", "--db", endgame, stdin=f"{FLIGHT} then b2-c4", status=2)


def test_the_plies_before_an_illegal_move_are_reviewed(moulin, three):
    text = '[Termination "resignation"]\n1. a3 b2 2. b2 c1 1-0'
    done = moulin("analyze", "-", "--db", three, "--json", stdin=text, status=2)
    game = json.loads(done.stdout)
    assert [(ply["move"], ply["mistake"]) for ply in game["moves"]] == [("a3", True), ("b2", False)]
    assert (game["result"], game["forfeit"]) == ("*", None)
    assert "move 2 of White" in game["error"]
    annotated = moulin("analyze", "-", "--db", three, "--annotate", stdin=text, status=2).stdout
    assert "cut short" in annotated
    assert "1-0" not in annotated
    assert "resignation" not in annotated


def test_a_move_in_a_remark_is_reported(moulin, three):
    done = moulin("analyze", "-", "--db", three, stdin="1. a3 b2\nPerhaps c1 would have been next")
    assert "warning: line 2" in done.stderr


def test_the_remedy_for_other_rules_works_when_pasted(moulin, three, tmp_path):
    path = tmp_path / "my game.pgn"
    path.write_text(moulin("analyze", "-", "--db", three, "--annotate", stdin="b2").stdout)
    moulin("solve", "--variant", "three")
    refused = moulin("analyze", path, "--variant", "three", status=2)
    assert "move limit none, not 100" in refused.stderr
    moulin("solve", "--variant", "three", "--move-limit", "none")
    remedy = shlex.split(refused.stderr.split("`")[1])
    assert "no move limit" in moulin(*remedy[1:]).stdout


@pytest.mark.parametrize("tags", ["", '[Variant "Five Men\'s Morris"]\n'])
def test_the_remedy_for_a_double_capture_works_when_pasted(moulin, solved, tmp_path, tags):
    path = tmp_path / "my game.pgn"
    path.write_text(f"{tags}1. a5 b4 2. c5 d4 3. e3 b2 4. e1 c2 5. e5xb4xd4 a1 *")
    refused = moulin("analyze", path, "--db", solved("five"), status=2).stderr
    assert "move 5 of White: xd4 is a second capture" in refused
    remedy = shlex.split(refused.split("`")[1])
    assert remedy[2:-1] == ["--variant", "five", "--captures", "each-mill"]
    moulin("solve", *remedy[2:-1])
    assert moulin.json(*remedy[1:])["moves"][8]["move"] == "e5xb4xd4"
    annotated = moulin(*remedy[1:], "--annotate").stdout
    assert "captures=each-mill" in annotated
    assert moulin(*remedy[1:-1], "-", "--annotate", stdin=annotated).stdout == annotated


def test_a_double_capture_in_a_list_of_moves_names_its_rule(moulin, solved):
    moves = "a5 b4 c5 d4 e3 b2 e1 c2 e5xb4xd4"
    refused = moulin("query", "--db", solved("five"), "--moves", moves, status=2)
    assert refused.stderr.endswith("--captures each-mill\n")


@pytest.mark.parametrize(
    ("variant", "options"),
    [
        ("Twelve Men's Morris", "--variant twelve --full-board loss"),
        ("Morabaraba", "--variant morabaraba-gar --endgame-limit 10"),
        ("Lasker Morris", "--variant lasker --fly-while-placing off"),
    ],
)
def test_sanmills_games_are_sent_to_the_rules_that_equal_them(moulin, endgame, variant, options):
    text = f'[Site "Sanmill"]\n[Variant "{variant}"]\n[FEN "{FLIGHT_FEN}"]\n\n1... b2-c4 *'
    refused = moulin("analyze", "-", "--db", endgame, stdin=text, status=2).stderr
    assert refused.endswith(f" analyze {options} -`\n")
    moulin("solve", *options.split(), "--max-stones", 6)
    assert moulin("analyze", "-", *options.split(), stdin=text).stderr == ""


def test_sanmills_flying_gets_one_warning_under_other_flying(moulin, solved):
    database = solved("five", "--stones", 3, "--flying", "on", "--slide-while-placing", "on")
    game = '[Site "Sanmill"]\n\n1. a5 b4 *\n\n'
    done = moulin("analyze", "-", "--db", database, "--json", stdin=game * 2)
    assert len(done.stdout.splitlines()) == 2
    (warning,) = done.stderr.splitlines()
    assert "warning: game 1: Sanmill lets no side fly" in warning
    assert warning.endswith("--fly-while-placing off -`")


def test_analyze_shows_and_keeps_all_that_a_record_holds(moulin, three):
    shown = moulin("analyze", "-", "--db", three, stdin=STUDY).stdout
    assert "! {why}\n" in shown
    assert "(1. b2 a3 (1... b3? {worse}) 2. c3)\n" in shown
    assert "Black wins: White ran out of time." in shown
    assert moulin.json("analyze", "-", "--db", three, stdin=STUDY)["forfeit"] == "time"
    annotated = moulin("analyze", "-", "--db", three, "--annotate", stdin=STUDY).stdout
    for kept in ("{start}", "[%mark !] why}", "(1... b3? {worse})", "(so so)}", "time forfeit"):
        assert kept in annotated
    assert moulin("analyze", "-", "--db", three, "--annotate", stdin=annotated).stdout == annotated


def test_the_api_gives_back_the_game_that_it_was_given(api):
    def ply(move, *variations, mark="", comment=""):
        return {"move": move, "mark": mark, "comment": comment, "variations": list(variations)}

    def line(*moves, comment="", pending=None):
        return {"comment": comment, "moves": list(moves), "pending": pending}

    aside = line(ply("a1", line(ply("g1", mark="?"))), comment="or", pending="f6")
    moves = [ply("d6", comment="a } b"), ply("f4"), ply("b6", mark="!"), ply("d2", aside)]
    game = {**line(*moves, pending="f6"), "result": "1-0", "forfeit": "resignation"}
    text = api.post("record", {"game": game})["record"]
    (read,) = api.post("read", text.encode())["games"]
    assert game.items() <= read.items()
    assert "move_limit=100" in read["tags"]["Rules"]
    assert api.post("record", {"game": read})["record"] == text
    # Sanmill reads nothing after a semicolon.
    assert ";" not in text

    cut = {**read, "moves": moves[:1], "pending": None, "result": "*", "forfeit": None}
    assert "resignation" not in api.post("record", {"game": cut})["record"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": {"moves": [{"move": "d6"}, {"move": "d6"}]}}, "d6 is not empty"),
        ({"game": {"moves": [{"move": "d6", "remark": "x"}]}}, "unknown key 'remark'"),
        ({"game": {"moves": ["d6"]}}, "must be an object"),
        ({"game": {"moves": [{"move": "d6", "variations": [{}]}]}}, "must have a move"),
        ({"game": {"pending": "d6"}}, "whole turn"),
        ({"game": {"tags": {"White": 1}}}, "string"),
        ({"game": {"forfeit": "boredom"}}, "resignation"),
        ({"game": {}, "moves": "d6"}, "unknown parameter 'moves'"),
        ({"game": "d6"}, "object"),
        (b'{"game": {"moves": ' + b"[" * 600 + b"]" * 600 + b"}}", "nested"),
    ],
)
def test_a_game_that_cannot_be_written_is_refused(api, body, cause):
    assert cause in api.post("record", body, status=400)["error"]


def test_the_api_gives_the_plies_before_a_fault(api):
    (game,) = api.post("read", b"1. d6 f4 2. f4 1-0")["games"]
    assert ([ply["move"] for ply in game["moves"]], game["result"]) == (["d6", "f4"], "*")
    assert (game["code"], game["arguments"]["number"]) == ("point_taken", "2")
    assert api.post("read", b"Put Ring One", status=400)["code"] == "unknown_notation"
