"""`moulin list` and `moulin compare`, and the rules and version that results state."""

import io
import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import moulin as package
from moulin import study

WORDS = {1: "win", 0: "draw", -1: "loss"}
FREE = ("five", "--move-limit", "none")
FLYING = ("five", "--flying", "on")


def changes_of(found):
    return +Counter({(each["from"], each["to"]): each["positions"] for each in found["changes"]})


def changes_by_export(first, second, sectors):
    """Both exports list a sector's classes in the same order."""

    def values(database, sector):
        file = io.BytesIO()
        study.export(database, sector, file)
        return np.load(io.BytesIO(file.getvalue()))["value"]

    counts = Counter()
    for sector in sectors:
        pairs = 3 * values(first, sector) + values(second, sector) + 4
        for pair, count in enumerate(np.bincount(pairs)):
            counts[WORDS[pair // 3 - 1], WORDS[pair % 3 - 1]] += int(count)
    return +counts


def sectors_in(folder):
    return {file.stem for file in folder.glob("*.mdb")}


@pytest.fixture(scope="module")
def packed(session_moulin, solved, tmp_path_factory):
    """With chains of derived sectors, modelled blocks, and no distances."""
    folder = shutil.copytree(solved(*FREE), tmp_path_factory.mktemp("packed") / "five")
    session_moulin("repack", "--db", folder, "--smallest", "--search", 2, "--values-only")
    return folder


def test_flying_changes_half_of_six(moulin, solved):
    folders = solved("six"), solved("six", "--flying", "on")
    found = moulin.json("compare", *folders)
    assert (found["positions"], found["changed"]) == (3_101_821, 1_552_664)
    assert [rules["flying"] for rules in found["rules"]] == [False, True]
    for folder, outcomes in zip(folders, found["outcomes"], strict=True):
        total = moulin.json("stats", "--db", folder)["total"]
        assert outcomes == {word: total[f"{word}_classes"] for word in WORDS.values()}
    assert "changes in 1,552,664 of them (50.06%)" in moulin("compare", *folders).stdout


@pytest.mark.parametrize(
    "games",
    [
        (("five",), FLYING),
        (("five",), ("five", "--stones", "5:4")),
        (("five", "--max-stones", 8), FLYING),
        (("five",), ("six",)),
        (("four",), ("four", "--first-mill-wins", "off")),
    ],
    ids=["flying", "handicap", "partial", "stones", "first mill"],
)
def test_the_changes_are_those_of_the_exported_values(moulin, solved, games):
    folders = [solved(*game) for game in games]
    databases = [package.Database(folder) for folder in folders]
    found = moulin.json("compare", *folders)
    assert study.compare(*databases) == found

    expected = changes_by_export(*databases, sectors_in(folders[0]) & sectors_in(folders[1]))
    assert changes_of(found) == expected
    assert found["positions"] == sum(expected.values()) > 0
    assert found["changed"] == sum(count for (a, b), count in expected.items() if a != b)
    assert found["changed"] == sum(sector["changed"] for sector in found["sectors"])
    for change in found["changes"]:
        if change["positions"] and change["from"] != change["to"]:
            values = [str(database.probe(change["example"]).outcome) for database in databases]
            assert values == [change["from"], change["to"]]
    assert (found["start"][0] is None) == ("--max-stones" in games[0])


def test_the_starts_and_first_moves_are_as_published(moulin, solved):
    found = moulin.json("compare", solved("three"), solved("four"))
    moves = found["first_moves"]
    assert (found["start"], len(moves)) == (["win", "win"], 9)
    assert [moves["b2"], moves["a1"], moves["a2"]] == [["win"] * 2, ["draw", "loss"], ["loss"] * 2]
    text = moulin("compare", solved("three"), solved("four")).stdout
    assert "First moves, draw in A, loss in B: a3 c3 a1 c1\n" in text


def test_the_form_of_a_database_changes_nothing(moulin, solved, packed):
    def compared(first, second):
        return changes_of(moulin.json("compare", first, second))

    assert compared(solved(*FLYING), packed) == compared(solved(*FLYING), solved(*FREE))
    assert compared(packed, solved(*FREE)).keys() == {(word, word) for word in WORDS.values()}


def test_what_cannot_be_compared_is_refused(moulin, five, solved, tmp_path):
    done = moulin("compare", five, solved("three"), status=2)
    assert (done.stdout, "different boards" in done.stderr) == ("", True)
    assert "`moulin list`" in moulin("compare", five, "fiev-100", status=1).stderr

    damaged = shutil.copytree(five, tmp_path / "five")
    content = bytearray((damaged / "4-3-0-0.mdb").read_bytes())
    content[-20] ^= 1
    (damaged / "4-3-0-0.mdb").write_bytes(content)
    assert "checksum" in moulin("compare", damaged, solved(*FLYING), status=1).stderr


def test_the_list_shows_each_database_whatever_its_state(moulin, solved, packed):
    assert moulin.json("list") == []
    assert "no database" in moulin("list").stdout
    sources = {"a": solved("three"), "b": packed, "c": solved("five", "--max-stones", 8)}
    for name, folder in {**sources, "d": sources["a"], "e": sources["a"]}.items():
        shutil.copytree(folder, moulin.home / name)
    (moulin.home / "d" / "manifest.json").write_text("{")
    (moulin.home / "e" / "3-3-0-0.mdb").write_bytes(b"cut")
    (moulin.home / "notes").mkdir()

    listed = moulin.json("list", status=1)
    assert study.databases(moulin.home) == listed
    keys = "complete", "start", "smallest", "has_distances"
    assert [[each[key] for key in keys] for each in listed[:3]] == [
        [True, "win", False, True],
        [True, "draw", True, False],
        [False, None, False, True],
    ]
    assert [(each["complete"], "error" in each) for each in listed[3:]] == [(False, True)] * 2
    for each, name in zip(listed, "abcde", strict=True):
        assert each["folder"] == str(moulin.home / name)
        assert each["bytes"] == sum(file.stat().st_size for file in (moulin.home / name).iterdir())
    shown = moulin("list", status=1).stdout
    assert "whole, values only, the smallest form; the start is a draw" in shown
    assert moulin.json("compare", "b", "c")["changed"] == 0


@pytest.mark.parametrize(
    "call", [("stats",), ("verify", "--quick"), ("zugzwangs", "--sector", "3-3"), ("openings",)]
)
def test_a_result_states_its_rules_and_the_version(moulin, solved, call):
    db = solved(*FLYING)
    found = moulin.json(*call, "--db", db)
    optional = {"captures": "one", "shuttle": "allowed", "endgame_limit": None, "fly_at": 3}
    optional["fly_while_placing"] = True
    assert found["rules"] == json.loads((db / "manifest.json").read_text())["rules"] | optional
    assert moulin("--version").stdout == f"moulin {found['version']}\n"


def test_stats_say_what_they_count(moulin, five):
    assert study.stats(package.Database(five)) == moulin.json("stats", "--db", five)
    text = moulin("stats", "--db", five, "--sector", "3-3").stdout
    # Of the 16! / (3! 3! 10!) boards, 70,696 are won, 58,952 drawn and 30,512 lost.
    assert "160,160 boards: 44.14% won, 36.81% drawn, 19.05% lost\n" in text
    assert "\n996,011 symmetry classes: " in moulin("stats", "--db", five).stdout


def test_the_example_makes_a_table_and_a_plot(moulin, tmp_path):
    script = Path(__file__).parents[3] / "examples" / "python" / "rule_study.py"
    paths = {
        "PATH": f"{moulin.binary.parent}:{moulin.env['PATH']}",
        "PYTHONPATH": str(Path(package.__file__).parents[1]),
    }
    call = [sys.executable, script, tmp_path / "plot.svg"]
    table = subprocess.check_output(call, env=moulin.env | paths, text=True)
    rows = [line.removesuffix(r" \\").split(" & ") for line in table.splitlines()[3:6]]
    # Flying changes 1,552,664 of the 3,101,821 classes of `six`.
    assert [(row[0], row[5]) for row in rows[:2]] == [
        ("no flying", "0"),
        ("flying", "1552664"),
    ]
    plot = (tmp_path / "plot.svg").read_text()
    assert all(row[0] in plot for row in rows)


def test_a_listed_name_as_the_folder_leads_to_that_database_and_not_to_a_solve(moulin):
    moulin("solve", "--variant", "three")
    (listed,) = json.loads(moulin("list", "--json").stdout)
    refusal = moulin("stats", "--db", Path(listed["folder"]).name, status=1).stderr
    assert refusal.rstrip().endswith(f"--db {listed['folder']}")
    assert "solve" not in refusal
