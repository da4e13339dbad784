"""`moulin stats`, `sample` and `puzzles`."""

import csv
import json
from collections import Counter
from math import comb

import pytest


@pytest.fixture
def five(solved):
    return solved("five", "--distance", "end")


def rows_of(done, delimiter=","):
    return list(csv.DictReader(done.stdout.splitlines(), delimiter=delimiter))


def ask(moulin, db, positions):
    answers = moulin("query", "--db", db, "--batch", stdin="\n".join(positions)).stdout
    return [tuple(line.split("\t")) for line in answers.splitlines()]


def test_stats_count_every_board_once(moulin, five):
    for row in moulin.json("stats", "--db", five)["sectors"]:
        boards = comb(16, row["mover"]) * comb(16 - row["mover"], row["opponent"])
        assert row["wins"] + row["draws"] + row["losses"] == boards
        assert sum(row["win_histogram"]) == row["wins"]
        assert sum(row["loss_histogram"]) == row["losses"]


@pytest.mark.parametrize("variant", ["three", "five"])
def test_the_longest_wins_are_as_long_as_stated(moulin, solved, variant):
    db = solved(variant, "--distance", "end")
    rows = rows_of(moulin("stats", "--db", db, "--tsv"), "\t")
    for value in ("win", "loss"):
        named = [row for row in rows if row[f"longest_{value}_position"]]
        assert named
        answers = ask(moulin, db, [row[f"longest_{value}_position"] for row in named])
        assert answers == [(value, row[f"longest_{value}"]) for row in named]


def test_stats_give_no_distance_for_placing(moulin, solved):
    rows = moulin.json("stats", "--db", solved("five"))["sectors"]
    placing = [row for row in rows if row["hand_mover"] and row["wins"]]
    assert placing
    assert all((row["longest_win"], row["win_histogram"]) == (None, []) for row in placing)


def test_the_forms_of_stats_agree(moulin, five):
    call = ("stats", "--db", five, "--sector", "3-3", "--sector", "3-4-0-0")
    total = moulin.json(*call)["total"]
    assert (total["wins"], total["longest_loss"]) == (70696 + 65368, 26)
    assert total["bytes"] == sum(f.stat().st_size for f in five.glob("3-[34]-0-0*"))
    text = moulin(*call, "--histogram").stdout
    lines = [line.split() for line in text.splitlines()]
    assert ["3-3-0-0", "70696", "58952", "30512", "15", "14"] in [line[:6] for line in lines]
    assert ["1", str(total["win_histogram"][1]), "0"] in [line[:3] for line in lines]
    histogram = rows_of(moulin(*call, "--histogram", "--tsv"), "\t")
    assert sum(int(row["losses"]) for row in histogram) == total["losses"]


def test_a_sample_agrees_with_query_in_both_formats(moulin, five):
    call = ("sample", "--db", five, "--count", 300, "--balance-sectors")
    rows = rows_of(moulin(*call))
    assert len(rows) == 300
    answers = ask(moulin, five, [row["position"] for row in rows])
    assert answers == [(row["value"], row["distance"]) for row in rows]
    objects = map(json.loads, moulin(*call, "--format", "jsonl").stdout.splitlines())
    assert [{k: "" if v is None else str(v) for k, v in o.items()} for o in objects] == rows


def test_a_seed_fixes_the_sample_and_a_count_extends_it(moulin, five):
    def sample(seed, count):
        options = ("--seed", seed, "--count", count, "--value", "draw")
        return moulin("sample", "--db", five, *options).stdout

    assert sample(1, 50).startswith(sample(1, 20))
    assert sample(1, 20) != sample(2, 20)


def test_a_sample_has_the_true_frequencies(moulin, five):
    rows = rows_of(
        moulin("sample", "--db", five, "--sector", "3-3", "--count", 5000, "--all-boards")
    )
    counts = Counter(row["value"] for row in rows)
    for value, boards in {"win": 70696, "draw": 58952, "loss": 30512}.items():
        assert counts[value] / 5000 == pytest.approx(boards / 160160, abs=0.025)


@pytest.mark.parametrize(
    ("options", "share"), [((), 30512 / (30512 + 335032)), (("--balance-sectors",), 0.5)]
)
def test_sectors_are_drawn_by_size_or_alike(moulin, five, options, share):
    call = ("sample", "--db", five, "--sector", "3-3", "3-4", "--value", "loss", "--count", 3000)
    rows = rows_of(moulin(*call, *options, "--all-boards"))
    assert {row["value"] for row in rows} == {"loss"}
    assert sum(row["opponent"] == "3" for row in rows) / 3000 == pytest.approx(share, abs=0.03)


def has_mill(position, stone):
    board = position.split()[0].replace("/", "")
    rings = [
        (0, 1, 2),
        (13, 14, 15),
        (0, 6, 13),
        (2, 9, 15),
        (3, 4, 5),
        (10, 11, 12),
        (3, 7, 10),
        (5, 8, 12),
    ]
    return any(all(board[point] == stone for point in line) for line in rings)


@pytest.mark.parametrize("options", [(), ("--all-boards",)])
def test_mills_that_took_nothing_are_drawn_only_on_request(moulin, five, options):
    rows = rows_of(moulin("sample", "--db", five, "--sector", "4-4-1-1", "--count", 500, *options))
    mills = [row for row in rows if any(has_mill(row["position"], stone) for stone in "WB")]
    assert bool(mills) == bool(options)


@pytest.mark.parametrize("options", [(), ("--value", "loss"), ("--no-repeats",)])
def test_sectors_stay_balanced_however_many_boards_are_left_out(moulin, five, options):
    """In 3-4-1-1 Black has taken a stone and lost none, so few boards fit: those with its mill."""
    call = ("sample", "--db", five, "--sector", "3-4-1-1", "4-4", "--balance-sectors", *options)
    text = moulin(*call, "--count", 1000).stdout
    placing = [row for row in csv.DictReader(text.splitlines()) if row["hand_mover"] == "1"]
    assert len(placing) == pytest.approx(500, abs=50)
    assert all(has_mill(row["position"], "B") for row in placing)
    assert text.startswith(moulin(*call, "--count", 70).stdout)


def test_a_sample_with_no_repeats_finds_every_class_that_can_arise(moulin, five):
    """Black's three stones must be a mill, and all eight mills are images of one."""
    call = ("sample", "--db", five, "--sector", "2-3-2-2", "--no-repeats", "--count")
    # The mirror that keeps the mill fixes 3 other points, and swaps 5 pairs of them.
    classes = (comb(13, 2) + comb(3, 2) + 5) // 2
    assert len(rows_of(moulin(*call, classes))) == classes
    assert f"only {classes} such" in moulin(*call, classes + 1, status=2).stderr


def test_a_puzzle_has_one_winning_move_and_its_length(moulin, five):
    call = ("puzzles", "--db", five, "--plies", 7, "--count", 5, "--seed", 3)
    puzzles = [json.loads(line) for line in moulin(*call, "--json").stdout.splitlines()]
    assert len({puzzle["position"] for puzzle in puzzles}) == 5
    for puzzle in puzzles:
        answer = moulin.json("query", "--db", five, puzzle["position"])
        wins = [(m["move"], m["distance"]) for m in answer["moves"] if m["value"] == "win"]
        assert wins == [(puzzle["move"], 7)]
        line = " ".join(puzzle["line"])
        end = moulin.json("query", "--db", five, puzzle["position"], "--moves", line)
        assert (end["value"], end["distance"], end["to_move"]) == ("loss", 0, "black")
    text = moulin(*call).stdout
    assert text.count("White to move and win in 7 plies") == 5
    assert f"Solution: {line}\n" in text


def test_too_few_puzzles_are_reported(moulin, five):
    done = moulin("puzzles", "--db", five, "--count", 1000, "--tries", 100, "--json")
    assert f"found {len(done.stdout.splitlines())} of 1000" in done.stderr


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("stats --tsv --json", "not both"),
        ("stats --sector 3", "not a sector"),
        ("stats --sector 3-x", "not a sector"),
        ("sample --sector 9-9", "cannot arise"),
        ("sample --sector 3-4 --value draw", "no position"),
        ("sample --value tie", "--value"),
        ("sample --count -1", "--count"),
        ("puzzles --plies 4", "odd"),
        ("puzzles --plies 999", "longest"),
        ("puzzles --plies 0", "at least one"),
    ],
)
def test_a_wrong_call_has_status_2(moulin, five, call, cause):
    done = moulin(*call.split(), "--db", five, status=2)
    assert (done.stdout, cause in done.stderr) == ("", True)


@pytest.mark.parametrize("command", ["stats", "sample", "puzzles"])
def test_an_unsolved_sector_has_status_1(moulin, solved, command):
    done = moulin(command, "--db", solved("nine", "--max-stones", 7), "--sector", "9-9", status=1)
    assert (done.stdout, "not solved" in done.stderr) == ("", True)
