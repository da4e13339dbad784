"""The commands in the terminal under bans, several victims, endgame limits and handicaps."""

import json
from pathlib import Path

import pytest

RULES = ("--captures", "each-mill", "--shuttle", "banned")
TWO_PEOPLE = ("play", "--white", "Ann=person", "--black", "Bo=person")
# White's a5 closes two mills, and takes any two of b4, d4, b2 and d2.
TWO_MILLS = ".WW/B.B/W.../B.B/W.. w 1 1 0"
# White's c5-c4 leaves one mill and closes another.
BEFORE_SHUTTLE = "WWW/W.W/..../B.B/B.B w 0 0 0"
# After c5-c4xb2 d2-d3. White wins in 3 plies, and without the ban in 1.
BANNED = "W.W/WWW/..B./.../B.B w 0 0 1 ban:c4-c5"


@pytest.fixture
def five(solved) -> Path:
    return solved("five", *RULES)


@pytest.fixture
def odds(solved) -> Path:
    return solved("five", "--stones", "4:5", "--flying", "on", "--endgame-limit", 6, *RULES)


def rows(answer: str) -> list[str]:
    return answer.rpartition("\n\n")[2].splitlines()


def test_query_names_a_ban_and_leaves_the_move_out(moulin, five: Path) -> None:
    answer = moulin("query", "--db", five, BEFORE_SHUTTLE, "--moves", "c5-c4xb2 d2-d3").stdout
    assert f"\n{BANNED}\nWhite to move.\nc4-c5 is banned on White's next move: that" in answer
    moves = {row.split()[0] for row in rows(answer)[1:]}
    assert moves == {"a5-a3", "a5-c5", "e5-c5", "e5-e3", "b4-b3"}
    assert moulin("query", "--db", five, BANNED).stdout == answer
    refused = moulin("query", "--db", five, BANNED, "--moves", "c4-c5xa1", status=2)
    assert "may not go straight back" in refused.stderr


def test_a_batch_reads_bans_and_owed_captures(moulin, five: Path) -> None:
    lines = [
        BANNED,
        BANNED.removesuffix(" ban:c4-c5"),
        BANNED.replace("c4-c5", "b4-b3"),
        "WWW/B.B/W.../B.B/W.. w 0 0 0 xx",  # A placement has closed both, and leaves Black two.
    ]
    done = moulin("query", "--db", five, "--batch", stdin="\n".join(lines), status=2)
    banned, free, bad, owing = done.stdout.splitlines()
    assert (banned, free, owing) == ("win\t3", "win\t1", "win\t")
    assert bad.startswith("error\t")
    assert "is no ban" in bad


def test_query_and_perft_list_each_pair_of_victims_once(moulin, five: Path) -> None:
    table = rows(moulin("query", "--db", five, TWO_MILLS).stdout)
    assert sum(row.startswith("a5x") for row in table) == 6
    assert (
        "White to capture 2 stones."
        in moulin("query", "--db", five, TWO_MILLS, "--moves", "a5").stdout
    )
    second = rows(moulin("query", "--db", five, TWO_MILLS, "--moves", "a5xb4").stdout)
    assert {row.split()[0] for row in second[1:]} == {"xd4", "xb2", "xd2"}
    for position, count in (TWO_MILLS, 13), ("WWW/B.B/W.../B.B/W.. w 0 1 xx", 6), (BANNED, 5):
        assert moulin("perft", "--db", five, 1, position).stdout.split()[-1] == str(count)


def test_query_names_the_endgame_limit(moulin, odds: Path) -> None:
    # Whichever of a3 and e5 Black blocks, White flies to the other.
    answer = moulin("query", "--db", odds, "WW./.B./..B./B../W.. b 0 0 5").stdout
    assert "spoilt by the endgame limit. It needs 2 plies, with 1 left" in answer


@pytest.mark.parametrize(
    "lines", ["a5xb4xd2", "a5\nb4\nd2", "a5xb4\nxd2", "a5\nd2, b4", "a5\nb4xd2", "a5\na5xd2xb4"]
)
def test_a_person_takes_two_stones(moulin, lines: str) -> None:
    options = ("--variant", "five", *RULES, "--position", TWO_MILLS)
    assert "White plays a5xb4xd2." in moulin(*TWO_PEOPLE, *options, stdin=lines + "\n").stdout


def test_a_person_may_err_between_two_victims(moulin, five: Path) -> None:
    typed = "a5\nb4\nb4\nc4\nmoves\nhint\nundo\nc4\n"
    seen = moulin(*TWO_PEOPLE, "--db", five, "--position", TWO_MILLS, stdin=typed).stdout
    assert "take which stone (1 of 2)?> b4" in seen
    assert "take which stone (2 of 2)?> b4\nxb4 is not legal: Black has no stone on b4" in seen
    assert "Legal moves: xd4 xb2 xd2\n" in seen
    assert "Hint: x" in seen
    assert seen.endswith("Moves: c4\n")


def test_a_person_is_told_of_a_ban_also_after_loading(moulin, five: Path, tmp_path: Path) -> None:
    record = tmp_path / "game.pgn"
    begin = ("--position", BEFORE_SHUTTLE, "--save", record)
    for options, typed in (begin, "c5-c4xb2\nd2-d3\n"), (("--load", record), ""):
        seen = moulin(*TWO_PEOPLE, "--db", five, *options, stdin=typed + "c4-c5\n").stdout
        assert "c4-c5 is banned on White's next move" in seen
        assert "c4-c5 is not legal: the stone on c4 has just left the mill at c5" in seen


@pytest.mark.parametrize("first", ["white", "black"])
def test_a_tournament_keeps_its_rules(moulin, odds: Path, tmp_path: Path, first: str) -> None:
    command = ("tournament", "perfect", "beginner", "--first", first, "--out", tmp_path / "out")
    begun = moulin.json(*command, "--db", odds, "--seed", 1)
    terms = json.loads((tmp_path / "out" / "tournament.json").read_text())
    assert terms["position"].endswith(f" {first[0]} 4 5 0")
    wanted = {"stones": [4, 5], "captures": "each-mill", "shuttle": "banned", "endgame_limit": 6}
    assert wanted.items() <= terms["rules"].items()
    longer = moulin.json(*command, "--db", odds, "--rounds", 4)
    assert longer["games"][:2] == begun["games"]
    assert [row["mistakes"] for row in longer["standings"] if row["name"] == "perfect"] == [0]


def test_a_tournament_may_begin_with_a_ban(moulin, five: Path, solved, tmp_path: Path) -> None:
    command = ("tournament", "perfect", "perfect", "--out", tmp_path / "out")
    for _ in "begun", "read back":
        games = moulin.json(*command, "--db", five, "--position", BANNED)["games"]
        assert [(game["result"], game["plies"]) for game in games] == [("1-0", 3)] * 2
    refused = moulin(*command, "--db", solved("five"), status=2)
    assert 'differs in "rules"' in refused.stderr


def test_samples_and_puzzles_read_back_under_a_handicap(moulin, odds: Path) -> None:
    drawn = moulin("sample", "--db", odds, "--balance-sectors", "--count", 300).stdout
    samples = [line.split(",") for line in drawn.splitlines()[1:]]
    asked = moulin("query", "--db", odds, "--batch", stdin="\n".join(row[0] for row in samples))
    assert asked.stdout.splitlines() == ["\t".join(row[-2:]) for row in samples]
    found = moulin("puzzles", "--db", odds, "--plies", 3, "--count", 3, "--json").stdout
    for puzzle in map(json.loads, found.splitlines()):
        best, second, *_ = moulin.json("query", "--db", odds, puzzle["position"])["moves"]
        assert (best["move"], best["distance"]) == (puzzle["move"], 3)
        assert second["value"] != "win"
    refused = moulin("stats", "--db", odds, "--sector", "5-5", status=2)
    assert "cannot arise with 4 stones for White and 5 for Black" in refused.stderr
