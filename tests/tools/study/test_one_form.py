"""The HTTP API and the Python package give what the commands print."""

import io
import json

import numpy as np
import pytest
from serving import serving

import moulin as package
from moulin import study


@pytest.fixture(scope="module")
def api(session_moulin, five):
    with serving(session_moulin, "--db", five) as server:
        yield server


@pytest.fixture(scope="module")
def database(five):
    return package.Database(five)


@pytest.fixture(scope="module")
def games(club):
    return "".join(path.read_text() for path in sorted(club.glob("games/*")))


def objects(done):
    """With no file's name, as for a text that comes from none."""
    lines = done.stdout.replace('"standard input"', "null").splitlines()
    return [json.loads(line) for line in lines]


def test_openings(moulin, five, api, database):
    call = ("openings", "--db", five, "--moves", "a5", "--plies", 3, "--repertoire", "black")
    printed = moulin.json(*call)
    assert api.get("openings", moves="a5", plies=3, repertoire="black") == printed
    position = package.Position(rules=database.rules)
    position.push("a5")
    assert study.openings(database, position, plies=3, repertoire="black") == printed
    assert study.openings(database, sound=True) == api.get("openings", sound=True)


def test_too_large_a_tree_names_a_depth_that_fits(api):
    refusal = api.get("openings", plies=2**40, status=400)
    assert "from 1 to 100" in refusal["error"]
    fitting = api.get("openings", plies=100, status=400)["arguments"]["plies"]
    assert 1000 < len(api.get("openings", plies=fitting)["positions"]) <= 10_000
    api.get("openings", plies=int(fitting) + 1, status=400)


def test_standings(moulin, five, database, tmp_path):
    call = ("tournament", "--db", five, "easy", "medium", "--rounds", 5, "--out", tmp_path)
    printed = moulin.json(*call)
    texts = {path.name: path.read_text() for path in sorted(tmp_path.glob("games/*"))}
    assert study.standings(database, texts) == {key: printed[key] for key in ("standings", "match")}


def test_summaries(moulin, five, api, database, games):
    [printed] = objects(moulin("analyze", "--db", five, "--summary", "--json", "-", stdin=games))
    assert study.summary(database, games) == printed
    assert api.post("summary", games.encode("utf-16")) == {**printed, "errors": [], "warnings": []}
    named = study.summary(database, {"a.pgn": games, "b.pgn": games}, top=1)
    assert (named["games"], named["positions"][0]["first"]["file"]) == (48, "a.pgn")


def test_faults_in_games_are_told(api, database):
    text = "1. a5 b4 *\n\nPerhaps b2 was better than all of that\n\n1. a5 a5 *"
    answer = api.post("summary", text.encode())
    assert [error["arguments"]["game"] for error in answer["errors"]] == ["2"]
    assert (answer["games"], len(answer["warnings"])) == (2, 1)
    with pytest.raises(package.InputError, match=r"club\.txt: game 2"):
        study.summary(database, {"club.txt": "1. a5 b4 *\n\n1. a5 a5 *"})
    with pytest.raises(TypeError, match="read_text"):
        study.summary(database, [text])
    with pytest.warns(UserWarning, match="b2"):
        study.summary(database, text.replace("a5 a5", "a5"))


def test_puzzles(moulin, five, api, database, games):
    call = ("puzzles", "--db", five, "--json")
    printed = objects(moulin(*call, "--from", "-", "--missed", stdin=games))
    assert api.post("puzzles", games.encode(), missed=True)["puzzles"] == printed
    assert study.puzzles_from(database, games, missed=True) == printed != []
    seeded = objects(moulin(*call, "--plies", 3, "--count", 2, "--seed", 7))
    assert study.puzzles(database, plies=3, count=2, seed=7) == seeded
    assert api.get("puzzle", plies=3, seed=7) == seeded[0]


def test_data_sets(moulin, five, api, database):
    printed = moulin.json("zugzwangs", "--db", five, "--sector", "4-4", "--list", 3)
    assert api.get("zugzwangs", sector="4-4", list=3) == printed
    assert study.zugzwangs(database, "4-4", listed=3) == printed

    file = io.BytesIO()
    rows = study.export(database, "4-4", file)
    assert (
        file.getvalue() == moulin("export", "-", "--db", five, "--sector", "4-4", stdin=b"").stdout
    )
    assert len(np.load(io.BytesIO(file.getvalue()))) == rows

    call = ("sample", "--db", five, "--from-play", "--value", "loss", "--format", "npy")
    drawn = study.sample(database, from_play=True, value=package.Outcome.LOSS)
    assert np.array_equal(drawn, np.load(io.BytesIO(moulin(*call, stdin=b"").stdout)))
    for options in ((), ("--all-boards",)):
        file = moulin("sample", "--db", five, "--format", "npy", *options, stdin=b"").stdout
        drawn = study.sample(database, all_boards=bool(options))
        assert np.array_equal(drawn, np.load(io.BytesIO(file)))


def test_merged_moves_and_the_picture(moulin, five, database):
    position = package.Position(rules=database.rules)
    position.push_moves("a5 e1")
    call = ("query", "--db", five, "--moves", "a5 e1")
    assert moulin(*call, "--svg").stdout == position.svg() + "\n"
    merged = database.rate_moves(position, merge_symmetric=True)
    assert [(str(each.move), list(map(str, each.symmetric))) for each in merged] == [
        (each["move"], each["symmetric"])
        for each in moulin.json(*call, "--merge-symmetric")["moves"]
    ]
