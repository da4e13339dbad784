"""Forced gains, as the commands give them."""

import csv
import json
import shutil
from pathlib import Path

import pytest

# Placing positions of nine, with the plies and the best moves that a plain search found. The plies
# are empty where they are more than 9.
FORCING = Path(__file__).parents[1] / "data" / "forcing.tsv"


@pytest.mark.slow
@pytest.mark.parametrize("horizon", [7, 9])
def test_the_gains_of_nine_100_are_those_of_a_plain_search(moulin, whole_database, horizon):
    rows = list(csv.DictReader(FORCING.read_text().splitlines(), delimiter="\t"))
    options = ("--db", whole_database("nine-100"), "--batch", "--json", "--horizon", horizon)
    answers = moulin("query", *options, stdin="\n".join(row["position"] for row in rows)).stdout
    for row, answer in zip(rows, map(json.loads, answers.splitlines()), strict=True):
        plies = int(row["plies"] or 99)
        assert (answer["value"], answer["cut_at"]) == (row["value"], None)
        assert answer["forced"] == (plies if plies <= horizon else None), row
        if plies <= horizon:
            best = row["best"].split()
            assert {move["move"] for move in answer["moves"][: len(best)]} == set(best), row


def test_the_gain_is_said_in_words_and_in_json(moulin, solved):
    # Black must block at a2, and then loses to a double threat.
    call = ("query", "--db", solved("three"), "--moves", "b2 a3 c2")
    answer = moulin.json(*call)
    plies = {move["move"]: move["forced"] for move in answer["moves"] if move["value"] == "loss"}
    assert {plies[move] for move in plies if move != "a2"} == {2}
    assert answer["moves"][0]["move"] == "a2"
    assert "loses the game by force in 2 plies" in moulin(*call).stdout


def test_the_horizon_can_be_moved(moulin, solved):
    call = ("query", "--db", solved("three"))
    assert moulin.json(*call)["forced"] is None
    answer = moulin.json(*call, "--horizon", 9)
    assert (answer["forced"], answer["gain"]) == (9, "game")  # The game takes 9 plies.
    assert "from 0 to 25" in moulin(*call, "--horizon", 26, status=2).stderr


def test_a_position_with_a_distance_has_no_gain(moulin, three):
    answer = moulin.json("query", "--db", three, "--horizon", 9)
    assert {answer["forced"], *(move["forced"] for move in answer["moves"])} == {None}


def test_a_search_that_is_cut_short_says_so(moulin, solved):
    call = ("query", "--db", solved("five"), "--moves", "c4 c2 b4")
    assert moulin.json(*call)["cut_at"] is None
    assert moulin.json(*call, "--blocks", 0)["cut_at"] == 0
    assert "add --blocks 100." in moulin(*call, "--blocks", 0).stdout


def test_the_smallest_form_gives_the_same_gains(moulin, solved, tmp_path):
    smallest = shutil.copytree(solved("five"), tmp_path / "smallest")
    moulin("repack", "--db", smallest, "--smallest", "--search", 2)
    answers = [
        moulin.json("query", "--db", db, "--moves", "c4 c2 b4") for db in (solved("five"), smallest)
    ]
    assert answers[0] == answers[1]
    assert any(move["forced"] for move in answers[0]["moves"])


def test_a_review_gives_the_refutation_of_each_mistake(moulin, solved):
    game = "a3 b2 c3 a2"  # Black ignores the threat on b3.
    call = ("analyze", "-", "--db", solved("three"))
    mistake = json.loads(moulin(*call, "--json", stdin=game).stdout)["moves"][-1]
    assert (mistake["forced_after"], mistake["refutation"]) == (2, ["b3"])
    assert "loses the game by force in 2 plies: b3\n" in moulin(*call, stdin=game).stdout


def test_a_hint_names_the_gain(moulin, solved):
    players = ("--white", "person", "--black", "person")
    done = moulin("play", "--db", solved("three"), *players, stdin="a3\nb2\nc3\na2\nhint\nquit\n")
    assert "Hint: b3, a win; wins the game at once" in done.stdout + done.stderr


def test_a_placing_sector_has_puzzles_of_odd_lengths(moulin, solved):
    call = ("puzzles", "--db", solved("five"), "--sector", "2-2-3-3")
    found = moulin(*call, "--plies", 3, "--count", 2, "--json").stdout.splitlines()
    assert len(found) == 2
    for puzzle in map(json.loads, found):
        assert (puzzle["forced"], ["x" in move for move in puzzle["line"]][::2]) == (3, [0, 1])
    assert "a forced gain takes an odd number" in moulin(*call, "--plies", 4, status=2).stderr
