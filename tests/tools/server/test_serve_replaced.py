"""A running `moulin serve` answers from the database that is on the disk now."""

import json
import os
import shutil

import pytest
from serving import serving

# White wins this if neither side may fly, and draws it otherwise.
POSITION = ".../BB./B.W./.W./.W. w 0 0 0"
ENDGAME = ("five", "--max-stones", 6, "--move-limit", "none")


@pytest.fixture(params=["home", "db"])
def served(request, moulin, solved):
    """A server and its database's folder, with the position already in the cache."""
    folder = shutil.copytree(solved(*ENDGAME), moulin.home / "game")
    with serving(moulin, *(["--db", folder] if request.param == "db" else [])) as server:
        assert value(server) == "win"
        yield server, folder


def value(server, **parameters):
    return server.get("position", position=POSITION, **parameters)["value"]


def test_deleted_and_solved_under_other_rules(served, moulin):
    server, folder = served
    shutil.rmtree(folder)
    assert server.get("position", status=404, position=POSITION)["fault"] == "no_database"
    moulin("solve", "--db", folder, "--variant", *ENDGAME, "--flying", "on")
    assert value(server, db="game") == value(server) == "draw"


@pytest.mark.parametrize("own_board", [False, True])
def test_the_remedy_for_a_deleted_folder_solves_the_same_game(moulin, paste, tmp_path, own_board):
    board = tmp_path / "board.json"
    lines = ["a1-b1-c1", "a2-b2-c2", "a1-a2"]
    board.write_text(json.dumps({"points": "a1 b1 c1 a2 b2 c2", "lines": lines, "stones": 3}))
    game = ["--board", board] if own_board else ["--variant", "three"]
    folder = tmp_path / "my game"
    moulin("solve", "--db", folder, *game, "--move-limit", 20)
    manifest = (folder / "manifest.json").read_text()
    with serving(moulin, "--db", folder) as server:
        before = server.get("position")
        shutil.rmtree(folder)
        assert "has printed the command" in server.get("position", status=404)["error"]
        error = next(line for line in server.process.stderr if "`" in line)
        assert game[0] in error  # Before it is pasted, since the standard game takes minutes.
        paste(error)
        assert server.get("position") == before
    assert (folder / "manifest.json").read_text() == manifest


@pytest.mark.parametrize("how", ["renamed", "linked", "overwritten"])
def test_replaced_by_files_of_the_same_age(served, solved, tmp_path, how):
    server, folder = served
    times = {name: (folder / name).stat().st_mtime_ns for name in ("manifest.json", ".")}
    other = shutil.copytree(solved(*ENDGAME, "--flying", "on"), tmp_path / "other")
    if how == "overwritten":
        shutil.copytree(other, folder, dirs_exist_ok=True)
    elif how == "renamed":
        folder.rename(tmp_path / "former")
        other.rename(folder)
    else:
        folder.rename(tmp_path / "former")
        folder.symlink_to(other)
    for name, time in times.items():
        os.utime(folder / name, ns=(time, time))
    assert value(server) == "draw"


@pytest.mark.parametrize("option", [["--level", 19], ["--smallest"], ["--values-only"]])
def test_repacked(served, moulin, option):
    server, folder = served
    before = server.get("stats")
    moulin("repack", "--db", folder, *option)
    assert server.get("stats") == moulin.json("stats", "--db", folder) != before
    assert server.get("position", position=POSITION) == moulin.json(
        "query", "--db", folder, POSITION
    )


def test_replaced_by_one_that_contradicts_the_options(moulin, solved):
    folder = shutil.copytree(solved(*ENDGAME), moulin.home / "game")
    with serving(moulin, "--db", folder, "--flying", "off") as server:
        assert value(server) == "win"
        shutil.copytree(solved(*ENDGAME, "--flying", "on"), folder, dirs_exist_ok=True)
        assert server.get("position", status=500, position=POSITION)["fault"] == "wrong_rules"


def test_the_default_is_always_the_first_on_offer(moulin, solved):
    shutil.copytree(solved(*ENDGAME), moulin.home / "b")
    with serving(moulin) as server:
        assert value(server) == "win"
        shutil.copytree(solved(*ENDGAME, "--flying", "on"), moulin.home / "a")
        assert (value(server), value(server, db="b")) == ("draw", "win")
        shutil.rmtree(moulin.home / "a")
        assert value(server) == "win"
        assert "on offer are b" in server.get("position", status=400, db="a")["error"]
