"""Which files `analyze` and `puzzles --from` read, and with which database."""

import json
import shutil

import pytest

THREE = '[Variant "three"]\n1. b2 a1 *\n'
FIVE = '[Variant "five"]\n1. a5 b4 c5 *\n'


def plies(done):
    return [len(json.loads(line)["moves"]) for line in done.stdout.splitlines()]


def test_each_file_is_reviewed_under_the_rules_that_it_states(moulin, five, paste, tmp_path):
    (moulin.home / "five-100").symlink_to(five)
    (tmp_path / "a.pgn").write_text(THREE * 2)
    (tmp_path / "b.pgn").write_text(FIVE)
    first = moulin("analyze", tmp_path, "--json", status=1)
    assert plies(first) == [0, 3]
    assert first.stderr.endswith(" solve --variant three`\n")
    paste(first.stderr)
    assert plies(moulin("analyze", tmp_path, "--json")) == [2, 2, 3]
    long = THREE.replace("b2", "b2 {" + "word " * 20_000 + "}")
    assert plies(moulin("analyze", "-", "--json", stdin=long * 3)) == [2] * 3
    mixed = moulin("analyze", tmp_path, "--json", "--summary", status=2)
    assert (json.loads(mixed.stdout)["games"], "--variant five" in mixed.stderr) == (2, True)


def test_a_game_that_states_no_rules_is_of_the_default_game(moulin):
    assert moulin("analyze", "-", stdin="d6 f4", status=1).stderr.endswith(" solve`\n")
    assert "no game found" in moulin("analyze", "-", status=2).stderr


@pytest.mark.parametrize(
    "options",
    [
        ("--variant", "three", "--distance", "end"),
        ("--variant", "three", "--move-limit", 30),
        ("--variant", "five", "--stones", 3, "--flying", "on"),
        ("--board", "ring.json"),
    ],
)
def test_a_saved_game_finds_the_database_that_played_it(moulin, tmp_path, options):
    board = {"points": "a3 b3 c3 a2 c2 a1 b1 c1", "stones": 3, "name": "ring"}
    board["lines"] = ["a1-b1-c1", "c1-c2-c3", "a3-b3-c3", "a1-a2-a3"]
    (tmp_path / "ring.json").write_text(json.dumps(board))
    moulin("solve", "--variant", "three")
    moulin("solve", *options, cwd=tmp_path)
    moulin("play", *options, "--white", "easy", "--black", "easy", "--save", "a", cwd=tmp_path)
    for call in (("analyze", "a"), ("analyze", "--summary", "a"), ("puzzles", "--from", "a")):
        assert moulin(*call, cwd=tmp_path).stdout == moulin(*call, *options, cwd=tmp_path).stdout


def test_a_file_counts_once_however_it_is_named(moulin, five, tmp_path):
    (tmp_path / "a.pgn").write_text(FIVE)
    (tmp_path / "copy.pgn").write_text(FIVE)
    (tmp_path / "link.pgn").symlink_to("a.pgn")
    (tmp_path / "same.pgn").hardlink_to(tmp_path / "a.pgn")
    names = ("a.pgn", "./a.pgn", ".", tmp_path, "copy.pgn")
    done = moulin("analyze", "--db", five, "--summary", "--json", *names, cwd=tmp_path)
    assert (json.loads(done.stdout)["games"], done.stderr) == (2, "")


def test_a_tournaments_own_files_get_no_warning(moulin, five, club, tmp_path):
    folder = shutil.copytree(club, tmp_path / "club")
    (folder / "engines.txt").write_text("0.001 A > position startpos moves a5\n")
    done = moulin("analyze", "--db", five, "--summary", "--json", tmp_path)
    assert (json.loads(done.stdout)["games"], done.stderr) == (24, "")
    (folder / "photo.png").write_text("x")
    assert moulin("analyze", "--db", five, "--summary", folder).stderr.endswith(": photo.png\n")


def test_a_worksheet_shows_no_folder(moulin, five, club):
    sheet = moulin("puzzles", "--db", five, "--from", club, "--count", 3, "--html").stdout
    assert "Game 1 of 00000" in sheet
    assert "club" not in sheet


@pytest.mark.parametrize("call", ["analyze", "analyze --summary", "puzzles --from"])
def test_a_file_that_cannot_be_read_asks_for_no_solve(moulin, tmp_path, call):
    (tmp_path / "wide.pgn").write_bytes("1. d6 f4 *\n".encode("utf-16-le"))
    for name, cause in [("wide.pgn", "cannot be decoded"), ("missing.pgn", "cannot be read")]:
        error = moulin(*call.split(), tmp_path / name, status=2).stderr
        assert cause in error
        assert "solve`" not in error


def test_a_pasted_game_is_queried_under_the_rules_that_it_states(moulin, paste):
    game = '[Variant "three"]\n\n1. b2 a1 *'
    rules = ("--variant", "three", "--moves", "b2 a1")
    assert moulin("query", "--svg", game).stdout == moulin("query", "--svg", *rules).stdout
    paste(moulin("query", game, status=1).stderr)
    assert moulin.json("query", game) == moulin.json("query", *rules)
    assert moulin.json("query", "--moves", game) == moulin.json("query", *rules)
    moulin("query", game, "--svg", "--variant", "six", status=2)
