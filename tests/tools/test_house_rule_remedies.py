"""Under the house rules, errors lead on and a database is found again."""

import shutil

import pytest


def test_values_only_under_an_endgame_limit(moulin, paste, solved, tmp_path):
    game = solved("five", "--stones", 4, "--endgame-limit", 4, "--move-limit", "none")
    db = shutil.copytree(game, tmp_path / "db")
    error = moulin("repack", "--db", db, "--values-only", status=2).stderr
    assert "under an endgame limit" in error
    paste(error)
    moulin("repack", "--db", tmp_path / "db-2", "--values-only")


@pytest.mark.parametrize("rule", [("--stones", "5:3"), ("--endgame-limit", "10")])
def test_a_lost_manifest(moulin, solved, tmp_path, rule):
    db = shutil.copytree(solved("five", *rule), tmp_path / "db")
    (db / "manifest.json").unlink()
    assert " ".join(rule) in moulin("solve", "--db", db, "--repair", status=None).stderr


def test_two_names_for_one_game_share_a_folder(moulin):
    limit = ("--endgame-limit", 10, "--max-stones", 6)
    moulin("solve", "--variant", "twelve", "--shuttle", "banned", *limit)
    moulin("solve", "--variant", "morabaraba-gar", *limit)
    assert len(list(moulin.home.iterdir())) == 1


@pytest.mark.parametrize("name", ["", '[Variant "five"]\n'])
def test_a_handicap_is_told_from_the_start(moulin, solved, name):
    record = f'{name}[Position ".../.../..../.../... w 5 3 0"]\n1. a5 c4\n'
    assert moulin("analyze", "-", "--db", solved("five", "--stones", "5:3"), stdin=record).stdout
    error = moulin("analyze", "-", "--db", solved("five"), stdin=record, status=2).stderr
    assert "--stones 5:3" in error


@pytest.mark.parametrize("tag", ['[Captures "White 3, Black 2"]', '[Shuttle "7"]'])
def test_a_tag_that_only_shares_a_name_with_a_rule(moulin, solved, tag):
    review = moulin.json("analyze", "-", "--db", solved("five"), stdin=f"{tag}\n1. a5 c4\n")
    assert len(review["moves"]) == 2


@pytest.mark.parametrize(
    ("position", "rule"),
    [
        ("W.W/WWW/..B./.../B.B w 0 0 1 ban:c4-c5", "--shuttle banned"),
        ("WWW/B.B/W.../B.B/W.. w 0 1 0 xx", "--captures each-mill"),
    ],
)
def test_a_position_names_the_rule_that_it_needs(moulin, position, rule):
    assert rule in moulin("perft", 1, "--variant", "five", position, status=2).stderr
    moulin("perft", 1, "--variant", "five", *rule.split(), position)
