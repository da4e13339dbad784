"""`moulin stats --reachable`. tests/analysis holds its counts against a plain search."""

import csv
import io

import moulin as package
from moulin import study

KEYS = [f"reachable_{outcome}_classes" for outcome in ("win", "draw", "loss")]


def test_half_of_six_is_reachable(moulin, solved):
    found = moulin.json("stats", "--reachable", "--db", solved("six"))
    assert found["total"]["reachable_classes"] == 1_537_201
    assert sum(sector["reachable_classes"] for sector in found["sectors"]) == 1_537_201
    for counts in [found["total"], *found["sectors"]]:
        assert sum(counts[key] for key in KEYS) == counts["reachable_classes"]
        assert all(counts[key] <= counts[key.removeprefix("reachable_")] for key in KEYS)


def test_every_form_of_output_has_the_counts(moulin, solved):
    # A first stone goes to the centre, a corner or an edge, and the opponent loses, draws or wins.
    call = ("stats", "--reachable", "--db", solved("three"), "--sector", "0-1-3-2")
    (row,) = csv.DictReader(io.StringIO(moulin(*call, "--tsv").stdout), delimiter="\t")
    assert [row[key] for key in ["reachable_classes", *KEYS]] == ["3", "1", "1", "1"]
    total = "total 3 3 100.00% 1 1 1 33.33% 33.33% 33.33%"
    assert moulin(*call).stdout.splitlines()[-1].split() == total.split()
    database = package.Database(solved("three"))
    assert study.stats(database, "0-1-3-2", reachable=True) == moulin.json(*call)
    assert "reachable_classes" not in study.stats(database)["total"]
