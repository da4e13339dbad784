"""The keys of each command's JSON never go away. Those of the HTTP API are in web/openapi.json."""

import json
import re
from pathlib import Path

import pytest

GOLDEN = Path(__file__).parents[1] / "db" / "golden"
SMALL = ("--db", GOLDEN / "small")
NINE = ("--db", GOLDEN / "nine")
SPOILT = "WW./.../B../W...B./.../B../... b 0 0 99"
FLIGHT = "..W/.../B../B....W/.../B../..W b 0 0 0"
ONE_WINS = ".W./.W./BW./...B.B/.../.../... w 0 0 0"
OWES_CAPTURE = "*******@/*****@**/*OOO**@* w m r 3 0 3 0 1 0 0 60"

# The arguments and input that together bring out every key.
CALLS = {
    "query": [
        (["--json", *NINE, SPOILT], ""),
        (["--json", *NINE, SPOILT.replace(" b ", " w ")], ""),
        (["--json", *SMALL, "--line", "--traps", "--merge-symmetric"], ""),
        (["--json", *SMALL, "--batch"], "nonsense\n# a note\n"),
    ],
    "analyze": [
        (["--json", *SMALL, "-"], "1. c4 c2 *\n1. c4 c4 *\n"),
        (["--json", *NINE, "-"], OWES_CAPTURE),
    ],
    "analyze+summary": [(["--json", "--summary", *NINE, "-"], f"{FLIGHT}\nb2-d2")],
    "openings": [(["--json", *SMALL], "")],
    "zugzwangs": [(["--json", *NINE, "--sector", "3-3"], "")],
    "stats": [(["--json", "--reachable", *SMALL], "")],
    "compare": [(["--json", GOLDEN / "small", GOLDEN / "values-only"], "")],
    "verify": [(["--json", *SMALL], "")],
    "sample": [(["--format", "jsonl", *SMALL, "--count", 1, "--moves"], "")],
    "puzzles": [
        (["--json", *SMALL, "--count", 1, "--plies", 3], ""),
        (["--json", *NINE, "--from", "-"], ONE_WINS),
    ],
    "variants": [(["--json", "three"], "")],
    "tournament": [(["--json", *SMALL, "--rounds", 1, "--out", "out", "perfect", "medium"], "")],
}


def paths(value, prefix=""):
    """Such as `moves.spoilt.by`; a list adds nothing to a path."""
    if isinstance(value, list):
        for item in value:
            yield from paths(item, prefix)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield prefix + key
            if key not in ("rules", "first_moves"):  # A board file, and an object by move.
                yield from paths(item, f"{prefix}{key}.")


def printed_keys(moulin, command, folder):
    keys = set()
    for arguments, stdin in CALLS[command]:
        output = moulin(
            command.partition("+")[0], *arguments, stdin=stdin, status=None, cwd=folder
        ).stdout
        for text in re.split(r"\n(?={)", output):
            keys.update(paths(json.loads(text)))
    return keys


def pinned_keys(name):
    entries = re.split(r"\n(?=\S)", Path(__file__).with_name("json_keys.txt").read_text())
    return set(next(entry.split()[1:] for entry in entries if entry.startswith(f"{name}:")))


@pytest.mark.parametrize("command", CALLS)
def test_the_keys_are_those_that_are_pinned(moulin, command, tmp_path):
    assert printed_keys(moulin, command, tmp_path) == pinned_keys(command)


def test_a_ban_has_the_keys_that_are_pinned(moulin, solved):
    database = solved("five", "--captures", "each-mill", "--shuttle", "banned")
    printed = moulin.json("query", "--db", database, "W.W/WWW/..../B.B/.BB w 0 0 0 ban:c4-c5")
    assert set(paths(printed)) - pinned_keys("query") == pinned_keys("query+bans")
