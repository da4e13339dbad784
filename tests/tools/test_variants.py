"""`moulin variants`, `moulin perft` and the options that choose the rules."""

import json
from math import comb

import pytest

NAMES = ["three", "four", "five", "six", "seven", "nine", "ten", "eleven", "twelve"]
NAMES += ["morabaraba-gar", "sesotho", "lasker"]
TRIANGLE = {
    "name": "Dreieck à trois",
    "points": "c3 b2 c2 d2 a1 c1 e1",
    "lines": ["a1-b2-c3", "c3-d2-e1", "a1-c1-e1", "b2-c2-d2", "c3-c2-c1"],
    "stones": 3,
    "flying": False,
    "first_mill_wins": True,
}


def leaves(moulin, *arguments, **options):
    return int(moulin("perft", *arguments, **options).stdout.splitlines()[-1])


def test_every_variant_is_listed_with_a_picture(moulin):
    text = moulin("variants").stdout
    assert "twelve (morabaraba): Twelve Men's Morris\n" in text
    assert "17 points, 24 edges, 14 mills" in text
    assert text.count("7  a7----------d7----------g7\n") == 7
    assert [rules["name"] for rules in moulin.json("variants")] == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_a_printed_variant_is_a_board_file(moulin, name):
    printed = moulin("variants", name, "--json").stdout
    assert moulin("variants", "--board", "-", "--json", stdin=printed).stdout == printed


def test_house_rules_change_the_printed_rules(moulin):
    options = ["--stones", 12, "--flying", "OFF", "--mill-capture", "never", "--full-board", "draw"]
    rules = moulin.json("variants", "Mill", *options, "--move-limit", "None")
    expected = {
        "stones": 12,
        "flying": False,
        "mill_capture": "never",
        "full_board": "draw",
        "move_limit": None,
    }
    assert rules == moulin.json("variants", "nine") | expected


def test_the_federations_morabaraba_is_twelve_with_a_ban_and_a_limit(moulin):
    rules = moulin.json("variants", "twelve", "--shuttle", "banned", "--endgame-limit", 20)
    assert moulin.json("variants", "morabaraba-gar") == rules | {"name": "morabaraba-gar"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_board_file_may_be_saved_in_any_encoding(moulin, tmp_path, encoding):
    path = tmp_path / "board.json"
    text = json.dumps(TRIANGLE, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    path.write_bytes(text.encode(encoding))
    assert moulin.json("variants", "--board", path).items() >= {"name": TRIANGLE["name"]}.items()
    assert leaves(moulin, 3, "--board", path) == 7 * 6 * 5


def test_a_board_from_a_pipe_is_solved(moulin):
    moulin("solve", "--board", "-", stdin=json.dumps(TRIANGLE))
    answer = moulin.json(
        "query", "--board", "-", "--moves", "a1 b2 c1 c2", stdin=json.dumps(TRIANGLE)
    )
    assert (answer["value"], answer["moves"][0]["move"]) == ("win", "e1")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read: No such file"),
        ('{\n"stones": 3,\n"points" "a1"}', "line 3 is not valid JSON"),
        (" " * 100_000, "larger than the limit of 65536 bytes"),
    ],
    ids=["missing", "syntax", "large"],
)
def test_a_wrong_board_file_is_named(moulin, tmp_path, content, cause):
    path = tmp_path / "board.json"
    if content:
        path.write_text(content)
    error = moulin("variants", "--board", path, status=2).stderr
    assert f"{path}: " in error
    assert cause in error


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["variants", "eight"], "there is no variant 'eight'"),
        (["variants", "six", "--variant", "five"], "only once"),
        (["variants", "six", "--board", "x"], "not both"),
        (["variants", "--board", "."], "Is a directory"),
        (
            ["variants", "--stones", "many"],
            "--stones takes a number, or two such as 9:7, not 'many'",
        ),
        (["variants", "--distance", "end", "--move-limit", 50], "only with no move limit"),
        (["perft", 65], "from 0 to 64"),
        (["perft", 1, "." * 24, "w", 5, 5], "cannot arise"),
    ],
)
def test_a_wrong_call_is_refused(moulin, arguments, cause):
    assert cause in moulin(*arguments, status=2).stderr


@pytest.mark.parametrize(
    ("options", "counts"),
    [
        ((), [(w, b) for w in range(10) for b in range(10)]),
        (("--stones", 4), [(w, b) for w in range(5) for b in range(5)]),
        (("--stones", "5:3"), [(w, b) for w in range(6) for b in range(4)]),
        (("--max-stones", 7), [(3, 3), (3, 4), (4, 3)]),
    ],
)
def test_a_board_past_the_limit_is_refused_with_its_size(moulin, options, counts):
    points = [f"{file}{rank}" for file in "abc" for rank in range(1, 10)]
    board = json.dumps({"points": points, "lines": [points], "stones": 9})
    error = moulin("solve", "--board", "-", *options, stdin=board, status=2).stderr
    size = sum(comb(27, white) * comb(27 - white, black) for white, black in counts)
    assert "27 points, and the limit is 26" in error
    assert f"has {size:.2g} arrangements" in error
    assert not list(moulin.home.iterdir())


def test_perft_counts_from_any_position(moulin):
    assert [leaves(moulin, depth) for depth in range(5)] == [1, 24, 552, 12144, 255024]
    assert leaves(moulin, 1, "WW./BBB/.../....../.../.../... w 6 6") == 21
    owing = "******@*/******@O/****O*@O b p r 3 6 3 6 0 1 0 0 0 0 0 0 1"
    assert moulin("perft", 1, owing).stdout.split() == ["xa7", "1", "xb6", "1", "xd1", "1", "3"]


def test_a_board_file_contradicts_a_database_only_with_what_it_states(moulin, solved, tmp_path):
    db = solved("three", "--move-limit", "none")
    stated = moulin.json("variants", "three")
    assert stated["move_limit"] == 100
    file = tmp_path / "board.json"
    file.write_text(json.dumps(stated))
    error = moulin("query", "--db", db, "--board", file, status=1).stderr
    assert "move limit none, not 100" in error
    moulin("query", "--db", db, "--board", file, "--move-limit", "none")
    del stated["move_limit"]
    file.write_text(json.dumps(stated))
    moulin("query", "--db", db, "--board", file)


def test_a_relative_xdg_data_home_is_ignored(moulin, tmp_path):
    env = {"MOULIN_HOME": "", "XDG_DATA_HOME": "data", "HOME": str(tmp_path)}
    moulin("solve", "--variant", "three", env=env, cwd=tmp_path)
    assert [entry.name for entry in tmp_path.iterdir()] == [".local"]
