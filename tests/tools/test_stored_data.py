"""What users stored with a release opens whole. The files in golden/ never change.

tests/db/ holds every value of the golden databases to the oracle.
"""

import json
import shutil
from pathlib import Path

import pytest

GOLDEN = Path(__file__).parent / "golden"
DATABASES = Path(__file__).parents[1] / "db" / "golden"
HOUSE_RULES = ("--db", DATABASES / "house-rules")


def game_in(moulin, record):
    game = moulin.json("analyze", record, *HOUSE_RULES)
    moves = " ".join(ply["move"] for ply in game["moves"])
    return game["tags"]["White"], game["tags"]["Black"], moves, game["result"]


@pytest.mark.parametrize(("name", "version"), [("small", 1), ("chained", 2), ("house-rules", 3)])
def test_a_database_of_each_format_passes_the_proof(moulin, name, version):
    assert json.loads((DATABASES / name / "manifest.json").read_text())["version"] == version
    moulin("verify", "--db", DATABASES / name)


def test_a_finished_game_is_read(moulin):
    game = game_in(moulin, GOLDEN / "finished-1.0.0.pgn")
    assert game == ("medium", "beginner", "d4 e3 b2 c5 d2 a3 c2xe3", "1-0")


def test_a_saved_game_goes_on(moulin, tmp_path):
    record = shutil.copy(GOLDEN / "saved-1.0.0.pgn", tmp_path)
    assert game_in(moulin, record) == ("easy", "Zoë", "e3 b4 b3", "*")
    players = ("--white", "easy", "--black", "Zoë=person")
    moulin("play", *HOUSE_RULES, *players, "--load", record, "--save", record, stdin="a1\nquit\n")
    white, black, moves, _ = game_in(moulin, record)
    assert (white, black, moves.split()[:4]) == ("easy", "Zoë", ["e3", "b4", "b3", "a1"])


def test_a_tournament_goes_on(moulin, tmp_path):
    """Of its six games the first is finished, and the second has stopped at Zoë's third move."""
    out = shutil.copytree(GOLDEN / "tournament-1.0.0", tmp_path / "out")
    options = ("--openings", GOLDEN / "openings.txt", "--move-time", "none", "--out", out)
    players = ("easy", "medium", "Zoë=person")
    found = moulin.json("tournament", *HOUSE_RULES, *options, *players, stdin="resign\n" * 3)
    assert (found["finished"], found["seed"], len(found["games"])) == (True, 7, 6)

    first, second = "games/000001.pgn", "games/000002.pgn"
    assert (out / first).read_bytes() == (GOLDEN / "tournament-1.0.0" / first).read_bytes()
    assert game_in(moulin, out / first) == ("medium", "Zoë", "a5 b4 e1 c5 a1", "1-0")
    assert game_in(moulin, out / second) == ("Zoë", "easy", "a5 b4 c5 e5", "0-1")
    assert (found["standings"][-1]["name"], found["standings"][-1]["losses"]) == ("Zoë", 4)
    assert '3,"Zoë",0,4,0,0,4,' in (out / "standings.csv").read_text(encoding="utf-8")
