"""`moulin export`, samples as data sets, and `moulin zugzwangs`."""

import csv
import io
import json
import os
import pty
import shutil
import subprocess
from collections import Counter
from itertools import permutations
from math import comb

import numpy as np
import pytest
from rings import SYMMETRIES, class_of

VALUES = {1: "win", 0: "draw", -1: "loss"}


def exported(moulin, db, sector):
    return np.load(
        io.BytesIO(moulin("export", "-", "--db", db, "--sector", sector, stdin=b"").stdout)
    )


def images(mover, opponent, points):
    """A row for each symmetry, with both sides' stones in one number."""

    def turned(bits, symmetry):
        return sum((bits.astype(np.int64) >> i & 1) << j for i, j in enumerate(symmetry))

    return np.array([turned(mover, s) << 32 | turned(opponent, s) for s in SYMMETRIES[points]])


def text_of(row, points):
    stones = (
        "W" if row["mover"] >> i & 1 else ".B"[row["opponent"] >> i & 1] for i in range(points)
    )
    return f"{''.join(stones)} w {row['hand_mover']} {row['hand_opponent']}"


def agree_with_query(moulin, db, rows, points):
    positions = "\n".join(text_of(row, points) for row in rows)
    assert moulin("query", "--db", db, "--batch", stdin=positions).stdout.splitlines() == [
        f"{VALUES[row['value']]}\t{'' if row['distance'] == -1 else row['distance']}"
        for row in rows
    ]


def test_three_against_three_can_be_mapped(moulin, endgame, tmp_path):
    file = tmp_path / "3-3.npy"
    assert "169626 positions" in moulin("export", file, "--db", endgame, "--sector", "3-3").stdout
    rows = np.load(file, mmap_mode="r")
    boards = Counter()
    all_images = images(rows["mover"], rows["opponent"], 24)
    assert len(np.unique(all_images.min(axis=0))) == len(rows)
    sizes = 16 // (all_images == all_images[0]).sum(axis=0)
    for value in VALUES:
        boards[value] = sizes[rows["value"] == value].sum()
    assert boards == {1: 2232160, 0: 4112, -1: 455648}
    assert rows["distance"].max() == 26
    agree_with_query(moulin, endgame, rows[::497], 24)
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("form", [(), ("--smallest", "--search", 3, "--values-only")])
def test_every_form_of_a_database_exports_what_query_says(moulin, solved, tmp_path, form):
    db = shutil.copytree(solved("five", "--move-limit", "none"), tmp_path / "five")
    if form:
        moulin("repack", "--db", db, *form)
    for sector in ("0-0-5-5", "2-2-3-3", "3-4-2-1", "4-5-1-0", "5-4"):
        rows = exported(moulin, db, sector)
        mover, opponent = map(int, sector.split("-")[:2])
        boards = images(rows["mover"], rows["opponent"], 16)
        assert len(np.unique(boards.min(axis=0))) == len(rows)
        assert len(np.unique(boards)) == comb(16, mover) * comb(16 - mover, opponent)
        agree_with_query(moulin, db, rows[:: len(rows) // 300 + 1], 16)


def test_a_standing_mill_has_ended_the_game_where_the_first_wins(moulin, three):
    rows = exported(moulin, three, "3-3")
    assert (rows["distance"] == 0).any()
    agree_with_query(moulin, three, rows, 9)
    assert moulin.json("zugzwangs", "--db", three, "--sector", "3-3")["counts"]["mutual"] == 0


def test_stats_count_a_standing_mill_as_a_finished_game(moulin, three):
    """Against the mills as counted here, and the value of every board."""
    lines = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]
    boards = sorted({"".join(board) for board in permutations("WWWBBB...")})
    white, black = (
        {board for board in boards if {i for i in range(9) if board[i] == side} in lines}
        for side in "WB"
    )
    asked = "".join(f"{board} w 0 0 0\n" for board in boards)
    answers = moulin("query", "--db", three, "--batch", stdin=asked).stdout.split()
    total = moulin.json("stats", "--db", three, "--sector", "3-3")["total"]
    assert (total["win_histogram"][0], total["loss_histogram"][0]) == (
        len(white - black),
        len(black),
    )
    assert [total[key] for key in ("wins", "draws", "losses")] == [
        answers.count(value) for value in ("win", "draw", "loss")
    ]


def test_a_failed_export_leaves_the_old_file(moulin, five, tmp_path):
    db = shutil.copytree(five, tmp_path / "five")
    content = bytearray((db / "5-5-0-0.mdb").read_bytes())
    content[-20] ^= 1
    (db / "5-5-0-0.mdb").write_bytes(content)
    out = tmp_path / "out"
    out.mkdir()
    (out / "old.npy").write_text("old")
    for sector, status, cause in [("5-5", 1, "checksum"), ("9-9", 2, "cannot arise")]:
        call = ("export", out / "old.npy", "--force", "--db", db, "--sector", sector)
        done = moulin(*call, status=status)
        assert cause in done.stderr
        assert [file.read_text() for file in out.iterdir()] == ["old"]


def test_no_bytes_go_to_a_terminal(moulin, five):
    ends = pty.openpty()
    call = moulin.command("sample", "--db", five, "--format", "npy")
    done = subprocess.run(call, stdout=ends[1], stderr=subprocess.PIPE, check=False)
    for end in ends:
        os.close(end)
    assert (done.returncode, b"> FILE.npy" in done.stderr) == (2, True)


@pytest.mark.parametrize("options", [(), ("--from-play", "--no-repeats")])
def test_a_sample_has_the_same_rows_as_an_array(moulin, five, options):
    call = ("sample", "--db", five, "--count", 300, "--seed", 4, *options)
    rows = np.load(io.BytesIO(moulin(*call, "--format", "npy", stdin=b"").stdout))
    table = list(csv.DictReader(moulin(*call).stdout.splitlines()))
    assert len(rows) == 300
    for row, written in zip(rows, table, strict=True):
        board, side, *_ = written["position"].replace("/", "").split()
        board = board if side == "w" else board.translate(str.maketrans("WB", "BW"))
        hands = f"{written['hand_mover']} {written['hand_opponent']}"
        assert text_of(row, 16) == f"{board} w {hands}"
    agree_with_query(moulin, five, rows, 16)


def test_positions_from_play_can_arise(moulin, three):
    # With one line to each position, the whole game of `three` is a small tree.
    tree = moulin.json("openings", "--db", three, "--plies", 100)
    rows = moulin("sample", "--db", three, "--from-play", "--count", 400).stdout.splitlines()[1:]

    def images_of(position):
        board, *rest = position.split()[:4]
        grid = np.array([list(rank) for rank in board.split("/")])
        turns = [np.rot90(each, k) for each in (grid, grid.T) for k in range(4)]
        return (min("".join(each.flat) for each in turns), *rest)

    reachable = {images_of(each["position"]) for each in [tree, *tree["positions"]]}
    drawn = {images_of(row.split(",")[0]) for row in rows}
    assert len(drawn) > 30
    assert drawn <= reachable


def test_with_no_repeats_a_sector_can_be_drawn_to_its_end(moulin, five):
    call = ("sample", "--db", five, "--sector", "1-1-4-4", "--no-repeats", "--count")
    classes = len(exported(moulin, five, "1-1-4-4"))
    for source in ((), ("--from-play",)):
        count = 8 if source else classes
        rows = moulin(*call, count, *source).stdout.splitlines()[1:]
        assert len({class_of(row.split(",")[0]) for row in rows}) == count
    refused = moulin(*call, classes + 1, status=2)
    assert (refused.stdout, f"only {classes} such positions" in refused.stderr) == ("", True)


def test_three_against_three_has_three_zugzwangs(moulin, endgame, rate):
    found = moulin.json("zugzwangs", "--db", endgame, "--sector", "3-3")
    assert found["counts"]["mutual"] == 3
    positions = [each["position"] for each in found["positions"] if each["kind"] == "mutual"]
    both = positions + [position.replace(" w ", " b ") for position in positions]
    assert [answer["value"] for answer in rate(endgame, both)] == ["loss"] * 6
    text = moulin("zugzwangs", "--db", endgame, "--sector", "3-3", "--list", 1).stdout
    assert f"whichever side moves: 3\n  {positions[0]}" in text
    assert "and 2 more" in text


@pytest.mark.parametrize(("sector", "mirror"), [("4-4", "4-4"), ("4-5", "5-4"), ("3-3-2-2",) * 2])
def test_zugzwangs_are_those_of_the_exported_values(moulin, five, sector, mirror):
    own, theirs = exported(moulin, five, sector), exported(moulin, five, mirror)
    keys = images(theirs["opponent"], theirs["mover"], 16).min(axis=0)
    passed = dict(zip(keys, theirs["value"], strict=True))
    kinds = {(-1, -1): "mutual", (-1, 0): "costs_draw", (0, -1): "costs_win"}
    expected = {
        (class_of(text_of(row, 16)), kinds[row["value"], passed[key]])
        for row, key in zip(own, images(own["mover"], own["opponent"], 16).min(axis=0), strict=True)
        if (row["value"], passed[key]) in kinds
    }
    call = ("zugzwangs", "--db", five, "--sector", sector)
    rows = list(csv.DictReader(moulin(*call, "--tsv").stdout.splitlines(), delimiter="\t"))
    assert sorted((class_of(row["position"]), row["kind"]) for row in rows) == sorted(expected)
    assert expected or sector == "3-3-2-2"
    counted = json.loads(moulin(*call, "--json", "--list", 0).stdout)
    assert (+Counter(counted["counts"]), counted["positions"]) == (
        Counter(kind for _, kind in expected),
        [],
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("export a.npy", "--sector is required"),
        ("export . --sector 3-3", "no file's name"),
        ("export /dev/null --sector 3-3", "no file's name"),
        ("zugzwangs --sector 1-2-4-3 --json", "never the other side's turn"),
        ("zugzwangs --sector 9-9 --tsv", "cannot arise"),
        ("sample --from-play --balance-sectors", "no effect with --from-play"),
        ("sample --no-repeats --count 20000001 --format npy", "at most 20000000"),
    ],
)
def test_a_wrong_call_has_status_2(moulin, five, tmp_path, call, cause):
    done = moulin(*call.split(), "--db", five, cwd=tmp_path, status=2)
    assert (done.stdout, cause in done.stderr, list(tmp_path.iterdir())) == ("", True, [])
