"""The API with a capture for each mill, the shuttle ban, an endgame limit and a handicap."""

import pytest
from described import validate
from serving import serving

MIXED = ("--captures", "each-mill", "--shuttle", "banned", "--endgame-limit", 10)
# White's a5 closes two mills. Black's stones form two mills that share d4, so any may be taken
# first; the second victim must be one that the first has left loose.
DOUBLE = ".WW/BBB/W.B./..B/W.. w 1 1 0"
# White's c5-c4 goes from the mill on the fifth rank into one on the fourth.
SHUTTLE = "WWW/W.W/...B/B.B/B.B w 0 0 0"
BOUND = "W.W/WWW/..../B.B/.BB w 0 0 1 ban:c4-c5"
BAN = {"side": "white", "move": "c4-c5", "from": "c4", "to": "c5"}


@pytest.fixture(scope="module")
def api(session_moulin, solved, tmp_path_factory):
    home = tmp_path_factory.mktemp("offered")
    (home / "a-mixed").symlink_to(solved("six", *MIXED))
    (home / "odds").symlink_to(solved("five", "--stones", "5:4"))
    (home / "plain").symlink_to(solved("five"))
    with serving(session_moulin, env={"MOULIN_HOME": str(home)}) as server:
        yield server


def victim_sets(names):
    return sorted(" ".join(sorted(name.split("x")[1:])) for name in names)


def test_a_move_lists_all_its_victims(api):
    legal = [move for move in api.get("game", position=DOUBLE)["legal"] if move["step"] == "a5"]
    expected = ["b4 c4", "b4 d4", "c4 d4", "d2 d3", "d2 d4", "d3 d4"]
    assert sorted(" ".join(sorted(move["victims"])) for move in legal) == expected
    assert victim_sets(move["move"] for move in legal) == expected


@pytest.mark.parametrize(
    ("moves", "owed", "removable"),
    [
        ("", 0, ""),
        ("a5", 2, "b4 c4 d4 d3 d2"),
        ("a5xb4", 1, "c4"),
        ("a5xd4", 1, "b4 c4 d3 d2"),
        ("a5xd4xb4", 0, ""),
    ],
)
@pytest.mark.parametrize("route", ["game", "position"])
def test_the_next_victims_follow_the_board_as_it_stands(api, route, moves, owed, removable):
    answer = api.get(route, position=DOUBLE, moves=moves)
    assert (answer["captures_owed"], answer["removable"]) == (owed, removable.split())


def test_a_begun_move_leads_step_by_step_to_the_names_of_whole_turns(api):
    names = [each["move"] for each in api.get("game", position=DOUBLE)["legal"]]
    begun = api.get("game", position=DOUBLE, moves="a5")["begun"]
    assert (begun["position"], begun["back"]) == ("WWW/BBB/W.B./..B/W.. w 0 1 0 xx", None)
    first = {each["victim"]: each for each in begun["next"]}
    assert victim_sets(first["b4"]["turns"]) == ["b4 c4"]
    assert victim_sets(first["d4"]["turns"]) == ["b4 d4", "c4 d4", "d2 d4", "d3 d4"]

    ends = set()
    for one, other in (("b4", "c4"), ("c4", "b4")):
        begun = api.get("game", position=DOUBLE, moves=first[one]["move"])["begun"]
        assert (begun["victims"], begun["owed"], begun["back"]) == ([one], 1, "a5")
        (last,) = begun["next"]
        assert last["move"] == f"a5x{one}x{other}"
        ends.update(last["turns"])
    (name,) = ends
    assert name in names


def test_a_setup_counts_its_captures_and_reads_back(api):
    state = api.get("setup", position=DOUBLE, moves="a5xd4")["state"]
    assert (state["captures_owed"], "d4" in state["stones"]) == (1, False)
    text = api.get("game", position=DOUBLE, moves="a5xd4")["begun"]["position"]
    assert api.get("position", position=text)["removable"] == ["b4", "c4", "d3", "d2"]


@pytest.mark.parametrize("route", ["game", "position"])
def test_the_way_back_is_banned_for_one_move(api, route):
    def ask(moves):
        answer = api.get(route, position=SHUTTLE, moves=moves)
        return answer.get("state", answer)["bans"], answer["banned"], answer

    assert ask("")[:2] == ([], None)
    assert ask("c5-c4xe3")[:2] == ([BAN], None)
    bans, banned, answer = ask("c5-c4xe3 a1-c1")
    assert (bans, answer["position"]) == ([BAN], BOUND)
    assert banned.items() >= {**BAN, "code": "shuttle_banned"}.items()
    assert "straight back" in banned["reason"]
    listed = answer.get("legal", answer["moves"])
    assert not any(each["move"].startswith("c4-c5") for each in listed)
    assert ask("c5-c4xe3 a1-c1 a5-a3")[:2] == ([], None)


def test_the_banned_move_is_refused_by_name(api):
    refusal = api.get("game", position=BOUND, moves="c4-c5xb2", status=400)
    assert refusal["code"] == "shuttle_banned"
    impossible = api.get("setup", position=BOUND.replace("c4-c5", "b4-b3"), status=400)
    assert impossible["code"] == "bad_ban"


def test_a_setup_in_parts_keeps_a_bad_ban_in_its_text_and_drops_it_in_its_cure(api):
    parts = {"white": "a5 e5 b4 c4 d4", "black": "b2 d2 c1 e1", "to_move": "white"}
    report = api.get("setup", **parts, quiet_plies=1, bans="c4-c5")
    assert (report["text"], report["problem"]) == (BOUND, None)
    report = api.get("setup", **parts, bans="c4-c5 b2-b3")
    assert report["text"].endswith(" 0 ban:c4-c5 ban:b2-b3")
    assert (report["problem"]["code"], report["problem"]["cure"]["bans"]) == ("bad_ban", [BAN])


def test_a_setup_offers_the_bans_that_it_could_have(api):
    # Black's c1-c2 would close the second rank.
    black = {"side": "black", "move": "c1-c2", "from": "c1", "to": "c2"}
    assert api.get("setup", position=BOUND)["possible_bans"] == [BAN, black]


@pytest.mark.parametrize(
    ("position", "limit"),
    [(SHUTTLE, 100), ("WWW/W.W/..../B../B.B w 0 0 0", 10), (DOUBLE, 100)],
)
def test_the_limit_is_that_of_the_position(api, position, limit):
    assert api.get("position", position=position)["move_limit"] == limit
    assert api.get("game", position=position)["state"]["move_limit"] == limit


def test_the_statistics_give_each_sector_its_limit(api):
    found = api.get("stats")
    assert (found["move_limit"], found["endgame_limit"]) == (100, 10)
    for row in found["sectors"]:
        placed = row["hand_mover"] + row["hand_opponent"] == 0
        endgame = placed and 3 in (row["mover"], row["opponent"])
        assert row["move_limit"] == (10 if endgame else 100)


@pytest.mark.parametrize(
    "game",
    [
        {"start": BOUND, "moves": [{"move": "a5-a3"}], "pending": None},
        {"start": DOUBLE, "moves": [], "pending": "a5xd4"},
        {"start": DOUBLE, "moves": [{"move": "a5xd4xb4"}], "pending": None},
    ],
)
def test_a_record_keeps_bans_and_victims(api, game):
    text = api.post("record", {"game": game})["record"]
    (read,) = api.post("read", text.encode())["games"]
    assert (read["start"], read["pending"]) == (game["start"], game["pending"])
    assert [ply["move"] for ply in read["moves"]] == [ply["move"] for ply in game["moves"]]


def test_both_orders_of_two_victims_are_read_as_one_name(api):
    names = set()
    for move in ("a5xb4xc4", "a5xc4xb4"):
        (read,) = api.post("read", f'[Position "{DOUBLE}"]\n1. {move} *'.encode())["games"]
        names.add(read["moves"][0]["move"])
    (name,) = names
    assert name in [each["move"] for each in api.get("game", position=DOUBLE)["legal"]]


def test_a_handicap_may_start_with_either_colour(api):
    odds = next(each for each in api.get("databases") if each["name"] == "odds")
    assert (odds["variant"], odds["based_on"], odds["rules"]["stones"]) == (None, "five", [5, 4])
    assert odds["start_state"]["in_hand"] == {"white": 5, "black": 4}
    text = api.post("record", {"game": {"first": "black", "moves": [{"move": "c5"}]}}, db="odds")
    (read,) = api.post("read", text["record"].encode(), db="odds")["games"]
    assert read["start"] == ".../.../..../.../... b 5 4 0"


def test_morabaraba_is_known_by_its_rules(moulin):
    for name, options in {
        "a": ("--variant", "twelve", "--shuttle", "banned", "--endgame-limit", 20),
        "b": ("--variant", "morabaraba-gar", "--distance", "end", "--endgame-limit", "none"),
        "c": ("--variant", "morabaraba-gar", "--endgame-limit", "none"),
    }.items():
        moulin("solve", "--db", moulin.home / name, "--max-stones", 6, *options)
    with serving(moulin) as api:
        listed = api.get("databases")
    assert [each["variant"] for each in listed] == ["morabaraba-gar", "morabaraba-gar", None]
    assert {each["based_on"] for each in listed} == {"morabaraba-gar"}
    changed = [rule["key"] for rule in listed[2]["rule_list"] if not rule["usual"]]
    assert changed == ["endgame_limit"]


@pytest.mark.parametrize("route", ["game", "position", "setup", "stats"])
def test_a_reply_has_the_same_keys_under_any_rules(api, route):
    plain, mixed = api.get(route, db="plain"), api.get(route)
    assert list(plain) == list(mixed)
    assert list(plain.get("state", {})) == list(mixed.get("state", {}))


@pytest.mark.parametrize(
    ("route", "question"),
    [
        ("databases", {}),
        ("stats", {}),
        *(
            (route, question)
            for route in ("game", "position", "setup", "review")
            for question in ({"position": BOUND}, {"position": DOUBLE, "moves": "a5xd4"})
        ),
    ],
)
def test_the_description_fits(api, route, question):
    description = api.get("openapi.json")
    reply = description["paths"][f"/api/{route}"]["get"]["responses"]["200"]
    validate(description, api.get(route, **question), reply)
