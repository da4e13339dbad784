"""`moulin analyze --summary`, and folders of games."""

import csv
import json
import os
import subprocess
from collections import Counter, defaultdict

import pytest
from rings import class_of

import moulin as moulin_package

FLIGHT = "..W/.../B../B....W/.../B../..W b 0 0 0"
MIRRORED = "W../.../..B/W....B/.../..B/W.. b 0 0 0"


def test_the_summary_adds_up_the_reviews(moulin, five, club):
    reviews = moulin("analyze", "--db", five, "--json", club).stdout.splitlines()
    players = defaultdict(Counter)
    places = Counter()
    rules = moulin_package.Rules("five")
    for game in map(json.loads, reviews):
        players[game["white"]]["games"] += 1
        players[game["black"]]["games"] += 1
        for move in game["moves"]:
            player = players[game[move["side"]]]
            player["moves"] += 1
            legal = moulin_package.Position(move["position"], rules).legal_moves
            player["chances"] += len(move["best"]) < len(legal)
            hand = move["position"].split()[2 if move["side"] == "white" else 3]
            player["moving" if hand == "0" else "placing"] += move["mistake"]
            places[class_of(move["position"])] += move["mistake"] and hand != "0"

    summary = moulin.json("analyze", "--db", five, "--summary", "--top", 1000, club)
    assert summary["games"] == 24
    assert [player["name"] for player in summary["players"]] == ["Cy", "Bo", "Ann"]
    shares = [player["taken"] for player in summary["players"]]
    assert shares == sorted(shares, reverse=True)
    for player in summary["players"]:
        counted = players[player["name"]]
        mistakes = counted["placing"] + counted["moving"]
        assert player == {
            "name": player["name"],
            "taken": pytest.approx(1 - mistakes / counted["chances"]),
            "chances": counted["chances"],
            "games": 16,
            "moves": counted["moves"],
            "kept": pytest.approx(1 - mistakes / counted["moves"]),
            "mistakes": mistakes,
            "mistakes_by_phase": {
                phase: counted[phase] for phase in ("placing", "moving", "flying")
            },
        }
    counts = [each["mistakes"] for each in summary["positions"]]
    assert counts == sorted(counts, reverse=True)
    listed = {class_of(each["position"]): each["mistakes"] for each in summary["positions"]}
    assert (+places).items() <= listed.items()
    assert max(places.values()) > 1


def test_what_was_played_and_what_would_have_held_fit_the_position(moulin, five, club, rate):
    positions = moulin.json("analyze", "--db", five, "--summary", "--top", 50, club)["positions"]
    for each, answer in zip(positions, rate(five, [p["position"] for p in positions]), strict=True):
        values = {move["move"]: move["value"] for move in answer["moves"]}
        assert each["best"] == [move for move, value in values.items() if value == each["value"]]
        assert all(
            values[move["move"]] == move["value"] != each["value"] for move in each["played"]
        )
        assert sum(move["times"] for move in each["played"]) == each["mistakes"]
    first = positions[0]["first"]
    move = moulin.json("analyze", "--db", five, first["file"])["moves"][first["ply"] - 1]
    assert move["mistake"]
    assert class_of(move["position"]) == class_of(positions[0]["position"])


def test_mirrored_mistakes_are_one_and_a_side_with_no_name_has_its_colour(moulin, endgame):
    games = f"{FLIGHT}\nb2-d2 *\n\n{MIRRORED}\nf2-d2 *\n"
    summary = moulin.json("analyze", "--db", endgame, "--summary", "-", stdin=games)
    black, white = summary["players"]
    assert (black["name"], black["kept"], black["mistakes_by_phase"]["flying"]) == ("Black", 0, 2)
    assert (white["name"], white["games"], white["kept"]) == ("White", 2, None)
    [position] = summary["positions"]
    assert (position["position"], position["value"]) == (FLIGHT, "win")
    assert [(move["move"], move["times"]) for move in position["played"]] == [("b2-d2", 2)]
    assert "b2-c4" in position["best"]
    text = moulin("analyze", "--db", endgame, "--summary", "-", stdin=games).stdout
    assert f"2 mistakes in {FLIGHT}\n" in text


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ('\\"@x\\"', '"\'@x"'),
        ("Smith, -Ann;+1", "Smith, '-Ann;'+1"),
        ("a\tb\x1b[2J", "a b\ufffd[2J"),
    ],
)
def test_a_name_stays_text(moulin, five, name, cell):
    call = ("analyze", "--db", five, "--summary", "-")
    game = f'[White "{name}"]\n[Black "Bo"]\n1. a5 b4 *'
    table = moulin(*call, "--tsv", stdin=game).stdout
    rows = list(csv.DictReader(table.splitlines(), delimiter="\t"))
    assert {row["name"]: row["moves"] for row in rows} == {cell: "1", "Bo": "1"}
    assert "\x1b" not in moulin(*call, stdin=game).stdout


def test_every_review_names_its_file_and_players(moulin, five, club):
    lines = moulin("analyze", "--db", five, "games", cwd=club).stdout.splitlines()
    headings = [line for line in lines if line.startswith("Game")]
    assert len(set(headings)) == 24
    assert headings[0].startswith("Game 1 of games/000001.pgn: Bo - Cy, ")


def test_a_folder_is_read_whole_and_what_is_left_out_is_named(moulin, five, tmp_path):
    for name, text in {
        "b/late.PGN": "1. a5 b4 *\n\n1. a5 a5 *\n\n1. z9 *",
        "a.txt": "c5 c4",
        "puzzles.json": '{"line": ["a5"]}',
        "photo.png": "a5",
        "notes.txt": "Bring the boards on Monday",
        ".hidden/c.txt": "a5",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    os.mkfifo(tmp_path / "pipe")
    done = moulin("analyze", "--db", five, "--summary", "--json", tmp_path, status=2)
    summary = json.loads(done.stdout)
    assert (summary["games"], sorted(player["moves"] for player in summary["players"])) == (
        3,
        [2, 3],
    )
    assert "late.PGN: game 2" in done.stderr
    assert "late.PGN: game 3" in done.stderr
    assert done.stderr.endswith(": notes.txt, photo.png, pipe, puzzles.json\n")


def test_the_output_is_not_read_back(moulin, five, tmp_path):
    (tmp_path / "a.pgn").write_text("1. a5 b4 *")
    for source, status, games in [(tmp_path, 0, 1), (tmp_path / "b.pgn", 2, 1)]:
        with (tmp_path / "b.pgn").open("a") as output:
            call = moulin.command("analyze", "--db", five, "--annotate", source)
            done = subprocess.run(call, stdout=output, stderr=subprocess.PIPE, timeout=60)
        assert (done.returncode, b"send it to another" in done.stderr) == (status, status == 2)
        assert (tmp_path / "b.pgn").read_text().count("[Annotator") == games


def test_a_start_that_is_no_position_leaves_a_json_game_its_own(moulin, endgame):
    game = json.dumps({"start": 1700000000, "position": FLIGHT, "moves": ["b2-c4"]})
    assert (
        moulin.json("analyze", "--db", endgame, "-", stdin=game)["moves"][0]["position"] == FLIGHT
    )


def test_a_game_of_other_rules_names_the_call_that_reads_it(moulin, five, paste, tmp_path):
    moulin("solve", "--variant", "three")
    (tmp_path / "a.pgn").write_text('[Variant "three"]\n1. b2 a1 *')
    for call in (["analyze", "--summary"], ["puzzles", "--from"]):
        done = moulin(call[0], "--db", five, call[1], tmp_path / "a.pgn", status=2)
        assert (done.stdout, call[1] in done.stderr) == ("", True)
        paste(done.stderr)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("--summary --annotate -", "not both"),
        ("--summary --json --tsv -", "not both"),
        ("--top 3 -", "no effect without --summary"),
        ("--summary .", "no game found in this folder"),
    ],
)
def test_a_wrong_call_has_status_2(moulin, five, tmp_path, call, cause):
    done = moulin("analyze", "--db", five, *call.split(), cwd=tmp_path, status=2)
    assert (done.stdout, cause in done.stderr) == ("", True)
