"""Provokes each error that prints a command, pastes that into a shell, and tries again."""

import json
import os
import re
import shutil
import subprocess

import pytest

ODD_NAMES = ["my games", "it's $HOME", "-x", "`id`", "a\x1b[31mb\nc", "ends\n", "é\udcff"]
BOARD = {
    "name": "it's mine",
    "points": "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "lines": ["a1-b1-c1", "a2-b2-c2", "a3-b3-c3", "a1-a2-a3", "c1-c2-c3"],
    "stones": 3,
}


@pytest.fixture
def cured(moulin, paste):
    """The call fails, and works once its remedy has been pasted. Returns what it then prints."""

    def run(*arguments, **options):
        paste(moulin(*arguments, status=1, **options).stderr)
        return moulin(*arguments, **options).stdout

    return run


def copy_of(database, folder):
    return shutil.copytree(database, folder)


def flip_last_byte(file):
    data = bytearray(file.read_bytes())
    data[-1] ^= 1
    file.write_bytes(data)


@pytest.mark.parametrize(
    "rules",
    [("--variant", "three"), ("--variant", "Three Men's Morris", "--move-limit", 9, "--stones", 4)],
)
def test_no_database(moulin, cured, rules):
    cured("query", *rules)
    assert len(list(moulin.home.iterdir())) == 1


def test_no_database_for_a_board_in_a_file_or_a_pipe(cured, tmp_path):
    (tmp_path / "my board.json").write_text(json.dumps(BOARD))
    cured("query", "--board", "my board.json", cwd=tmp_path)
    cured("query", "--board", "-", "--move-limit", 9, stdin=json.dumps(BOARD))


@pytest.mark.parametrize("name", ODD_NAMES, ids=ascii)
def test_a_folder_of_any_name(moulin, cured, tmp_path, name):
    cured("query", "--variant", "three", f"--db={name}", cwd=tmp_path)
    flip_last_byte(tmp_path / name / "0-0-3-3.mdb")
    cured("query", f"--db={name}", cwd=tmp_path)
    assert [entry.name for entry in tmp_path.iterdir()] == [name]
    assert not list(moulin.home.iterdir())


def test_a_sector_that_is_not_solved(cured, solved, tmp_path):
    db = copy_of(solved("three"), tmp_path / "db")
    (db / "0-0-3-3.mdb").unlink()
    assert "win" in cured("query", "--db", db)


@pytest.mark.parametrize("harm", [os.unlink, lambda file: file.write_text("{")])
@pytest.mark.parametrize(
    "rules", [("four", "--distance", "end"), ("three", "--flying", "on", "--move-limit", 7)]
)
def test_a_manifest_that_is_lost_or_damaged(cured, solved, tmp_path, rules, harm):
    db = copy_of(solved(*rules), tmp_path / "db")
    before = (db / "manifest.json").read_bytes()
    harm(db / "manifest.json")
    cured("query", "--db", db)
    assert (db / "manifest.json").read_bytes() == before


def test_the_manifest_of_a_board_file(moulin, cured, tmp_path):
    board, db = tmp_path / "board.json", tmp_path / "db"
    board.write_text(json.dumps(BOARD))
    moulin("solve", "--board", board, "--db", db)
    (db / "manifest.json").write_text("")
    unknown = moulin("query", "--db", db, status=1).stderr
    assert "repeat the solve that made it" in unknown and "`" not in unknown
    cured("query", "--db", db, "--board", board)


def test_a_folder_of_other_files_gets_no_command_that_would_be_refused(moulin, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    error = moulin("query", "--db", tmp_path, status=1).stderr
    assert "'notes.txt'" in error and "`" not in error


def test_values_only(moulin, paste, solved, tmp_path):
    db = copy_of(solved("three", "--move-limit", "none"), tmp_path / "db")
    moulin("repack", "--db", db, "--values-only")
    paste(moulin("uci", "--db", db, stdin="uci\n", status=1).stderr)
    assert "uciok" in moulin("uci", "--db", tmp_path / "db-2", stdin="uci\n").stdout


def test_a_program_that_is_not_installed(moulin, paste):
    folder = moulin.binary.parent
    typed = [f"{folder.name}/{moulin.binary.name}", "query", "--variant", "three"]
    options = {"cwd": folder.parent, "env": moulin.env, "capture_output": True, "text": True}
    paste(subprocess.run(typed, **options).stderr, installed=False)
    assert subprocess.run(typed, **options).returncode == 0


def test_the_position_offered_for_impossible_counts(moulin, solved):
    error = moulin("query", "--db", solved("three"), "W........ w 2 3", status=2).stderr
    assert "it must be Black's move" in error
    moulin("query", "--db", solved("three"), re.search('"(.*)"', error)[1])
