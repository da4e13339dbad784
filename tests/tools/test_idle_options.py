"""An option that can have no effect is refused, with a remedy that works."""

import json
import re
import shutil
from pathlib import Path

import pytest

# The game, the idle option, and what would give it an effect.
IDLE_RULES = [
    ("six", "--fly-at 4", "--flying on"),
    ("nine --flying off", "--fly-at 4", None),
    ("nine --stones 3", "--fly-at 4", None),
    ("nine", "--fly-while-placing off", "--slide-while-placing on"),
    ("six --slide-while-placing on", "--fly-while-placing off", "--flying on"),
    ("four", "--flying on", "--fly-at 4"),
    ("nine --first-mill-wins on", "--flying off", None),
    ("three", "--mill-capture never", None),
    ("three", "--captures each-mill", None),
    ("five --stones 4", "--captures each-mill", None),
    ("four", "--shuttle banned", None),
    ("five --stones 4", "--shuttle banned", None),
    ("nine", "--full-board draw", None),
    ("twelve --stones 11", "--full-board loss", None),
    ("nine", "--endgame-limit 100", "--move-limit none"),
    ("nine --move-limit 20", "--endgame-limit 30", None),
    ("four", "--endgame-limit 10", None),
    ("four --stones 5", "--move-limit 20", "--slide-while-placing on"),
    ("three --endgame-limit 10", "--move-limit 20", "--slide-while-placing on"),
]


@pytest.mark.parametrize(("game", "idle", "cure"), IDLE_RULES)
def test_an_idle_rule_is_refused_and_each_remedy_works(moulin, game, idle, cure):
    call = ("solve", "--dry-run", "--variant", *game.split())
    error = moulin(*call, *idle.split(), status=2).stderr
    assert f"{idle} has no effect" in error
    assert f"leave out {idle.split()[0]}" in error
    assert re.findall("add `(.*)`", error) == ([cure] if cure else [])
    moulin("variants", *game.split())
    if cure:
        moulin("variants", *game.split(), *idle.split(), *cure.split())


@pytest.mark.parametrize(
    "game",
    [
        "six --flying off --fly-at 3 --full-board loss",  # It only repeats the variant.
        "twelve --stones 9",  # The variant's rule on a full board is idle, but was not asked for.
        "morabaraba-gar --move-limit 10",
        "seven --stones 4 --captures each-mill",  # Two of its mills share two points.
        "four --stones 5 --move-limit none",
        "four --distance end",
    ],
)
def test_other_rules_are_accepted_and_read_back_from_their_board_file(moulin, game):
    rules = moulin.json("variants", *game.split())
    assert moulin.json("variants", "--board", "-", stdin=json.dumps(rules)) == rules


def test_an_idle_key_of_a_board_file_is_refused(moulin, tmp_path):
    board = tmp_path / "mine.json"
    board.write_text(json.dumps({**moulin.json("variants", "six"), "name": "mine", "fly_at": 4}))
    error = moulin("variants", "--board", board, status=2).stderr
    assert error.endswith(f"delete 'fly_at' from {board}, or add `--flying on`\n")
    assert moulin.json("variants", "--board", board, "--flying", "on")["fly_at"] == 4
    assert "fly_at" not in moulin.json("variants", "--board", board, "--fly-at", 3)


def test_what_version_1_stored_under_an_idle_rule_still_opens(moulin, paste, solved):
    golden = Path(__file__).parent / "golden" / "idle-rule-1.0.0"
    record, rules = golden / "game.pgn", ("--variant", "three", "--fly-at", 4)
    # The record needs no more than a database of the same game.
    paste(moulin("analyze", record, status=1).stderr)
    paste(moulin("analyze", record, "--variant", "four", "--db", solved("four"), status=2).stderr)
    assert moulin.json("analyze", record, "--variant", "three")["moves"]
    assert moulin.json("analyze", record)["moves"]

    [stored] = golden.glob("three-*")
    folder = shutil.copytree(stored, moulin.home / stored.name)
    for options in (rules, ("--db", folder), ("--db", folder, *rules)):
        assert moulin.json("query", *options)["value"] == "win"
        assert moulin.json("analyze", record, *options)["moves"]
    (folder / "manifest.json").unlink()
    paste(moulin("query", "--db", folder, status=1).stderr)
    assert (folder / "manifest.json").read_bytes() == (stored / "manifest.json").read_bytes()


def test_distances_to_the_end_drop_an_endgame_limit_only_when_told_to(moulin):
    call = ("variants", "morabaraba-gar", "--distance", "end")
    [cure] = re.findall("add `(.*)`", moulin(*call, status=2).stderr)
    rules = moulin.json(*call, *cure.split())
    assert (rules["shuttle"], rules["move_limit"], rules.get("endgame_limit")) == (
        "banned",
        None,
        None,
    )


@pytest.mark.parametrize(
    ("call", "idle"),
    [
        ("query --svg", "--line"),
        ("query --svg", "--horizon 3"),
        ("verify --quick", "--seed 1"),
        ("verify --exhaustive", "--seed 1"),
        ("analyze --summary -", "--horizon 3"),
        ("analyze --summary --tsv -", "--top 3"),
        ("puzzles --plies 3 --count 1", "--notation openspiel"),
        ("play --white easy --black easy", "--engine-time 2"),
        ("tournament easy hard", "--engine-log log"),
        ("play --white easy --black easy", "--move-time 5"),
        ("tournament easy hard", "--move-time 5"),
        ("play --white person --black person", "--seed 1"),
        ("perft 2", "--move-limit 100"),
        ("perft 2", "--endgame-limit 10"),
        ("perft 2", "--distance capture"),
        ("analyze -", "--tsv"),
        ("solve", "--file-wait 5"),
        ("verify --quick", "--file-wait 5"),
        ("sample --from-play", "--all-boards"),
    ],
)
def test_an_idle_option_of_a_command_is_refused(moulin, three, tmp_path, call, idle):
    done = moulin(*call.split(), *idle.split(), "--db", three, status=2, cwd=tmp_path)
    assert (done.stdout, done.stderr.endswith(f"leave out {idle.split()[0]}\n")) == ("", True)
    moulin(*call.split(), "--db", three, stdin="1. b2 a3", cwd=tmp_path)


def test_an_export_to_standard_output_has_nothing_to_force(moulin, three):
    done = moulin("export", "-", "--force", "--db", three, "--sector", "3-3", status=2)
    assert (done.stdout, done.stderr.endswith("leave out --force\n")) == ("", True)


def test_a_tournament_that_began_with_an_idle_option_goes_on(moulin, three, tmp_path):
    call = ("tournament", "easy", "hard", "--db", three, "--out", tmp_path)
    moulin(*call, "--move-time", 5, status=2)
    moulin(*call, "--rounds", 1)
    terms = tmp_path / "tournament.json"
    stored = json.loads(terms.read_text())
    terms.write_text(json.dumps({**stored, "move_time": stored["move_time"] / 12}))
    assert len(moulin.json(*call, "--move-time", 5)["games"]) == 2
