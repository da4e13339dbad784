"""What the API gives a page as data: positions, moves, rules, and what survives a fault."""

import shutil

import pytest
from serving import serving

# White's d7 closes the top line, and may take b6 or d6.
MILL = "a7 b6 g7 d6 d7"
EMPTY_RANKS = ".../.../....../.../.../..."


@pytest.fixture(scope="module")
def api(session_moulin, solved, tmp_path_factory):
    home = tmp_path_factory.mktemp("offered")
    (home / "nine-100").symlink_to(solved("nine", "--max-stones", 6))
    (home / "three-end").symlink_to(solved("three", "--distance", "end"))
    (home / "house").symlink_to(solved("three", "--flying", "on"))
    shutil.copytree(solved("five"), home / "damaged")
    (home / "damaged" / "4-3-0-0.mdb").write_bytes(b"not a sector")
    with serving(session_moulin, env={"MOULIN_HOME": str(home)}) as server:
        yield server


def test_a_game_gives_its_position_and_moves_as_data(api):
    game = api.get("game", moves=MILL)
    assert game["state"] == {
        "stones": {"a7": "white", "g7": "white", "b6": "black", "d6": "black"},
        "to_move": "white",
        "in_hand": {"white": 7, "black": 7},
        "quiet_plies": 0,
        "bans": [],
        "move_limit": 100,
    }
    assert game["last_move"] == {
        "move": "d6",
        "step": "d6",
        "from": None,
        "to": "d6",
        "victims": [],
    }
    assert game["legal"] == [
        {"move": f"d7x{victim}", "step": "d7", "from": None, "to": "d7", "victims": [victim]}
        for victim in ("b6", "d6")
    ]


def test_a_partial_game_keeps_the_moves_before_a_bad_one(api):
    assert "a7" in api.get("game", moves="a7 b6 a7 d6", status=400)["error"]
    game = api.get("game", moves="a7 b6 a7 d6", partial=True)
    assert game["moves"] == ["a7", "b6"]
    assert "a7 is not empty" in game["refused"]["error"]


def test_a_setup_is_read_though_it_cannot_arise_and_gets_its_cure(api):
    report = api.get("setup", position=f"W../{EMPTY_RANKS} w 8 9")
    assert report["state"]["stones"] == {"a7": "white"}
    assert report["problem"]["code"] == "wrong_turn"
    assert report["problem"]["cure"]["to_move"] == "black"
    assert api.get("setup", position=f"W../{EMPTY_RANKS} b 8 9")["problem"] is None


def test_a_setup_shows_a_waiting_mill_on_its_board(api):
    assert api.get("setup", moves="c3")["canonical"] == f"B../{EMPTY_RANKS} w 9 8 0"
    report = api.get("setup", moves=MILL)
    assert report["state"]["captures_owed"] == 1
    assert report["state"]["stones"]["d7"] == report["state"]["to_move"] == "white"
    assert report["state"]["in_hand"] == {"white": 6, "black": 7}
    assert (report["position"][:3], report["pending"]) == ("W.W", "d7")


def test_a_database_lists_its_rules_and_marks_the_house_rules(api):
    house = next(each for each in api.get("databases") if each["name"] == "house")
    assert (house["variant"], house["based_on"]) == (None, "three")
    rules = {rule["key"]: rule for rule in house["rule_list"]}
    assert [key for key, rule in rules.items() if not rule["usual"]] == ["flying"]
    assert rules["move_limit"]["words"] == "a move limit of 100 plies"
    assert all(rule["words"] for rule in rules.values())


def test_partial_statistics_outlast_a_damaged_sector(api):
    assert api.get("stats", db="damaged", status=500)["fault"] == "damaged"
    found = api.get("stats", db="damaged", partial=True)
    (lost,) = found["unreadable"]
    assert (lost["mover"], lost["opponent"], lost["fault"]) == (4, 3, "damaged")
    assert len(found["sectors"]) == found["sectors_in_game"] - 1


def test_the_lengths_on_offer_are_those_that_have_a_puzzle(api):
    lengths = api.get("puzzle_lengths", db="three-end")["lengths"]
    assert 9 in lengths  # The start, which b2 alone wins.
    for plies in (3, 5, 7, 9, 13):
        api.get("puzzle", db="three-end", plies=plies, status=200 if plies in lengths else 400)


def test_a_puzzle_is_not_the_one_before_nor_its_mirror_image(api):
    first = api.get("puzzle", db="three-end", plies=3, seed=1)["position"]
    board, rest = first.split(" ", 1)
    mirrored = "/".join(rank[::-1] for rank in board.split("/")) + f" {rest}"
    for unwanted in (first, mirrored):
        found = api.get("puzzle", db="three-end", plies=3, seed=1, **{"except": unwanted})
        assert found["position"] not in (first, mirrored)
