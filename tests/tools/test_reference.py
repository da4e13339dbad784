"""Every reference value, asked of the command.

The slow cases are named after the database that they read, so `-m slow -k twelve-100` picks one.
Those whose database is not in MOULIN_HOME are skipped.
"""

import csv
import re
from pathlib import Path

import pytest

# From a separate solver with no symmetry. `gar` lacks six stones against three.
HOUSE_RULES = Path(__file__).parents[1] / "data" / "rules"
# From the same solver. `sesotho` lacks six stones against three too.
BOARDS = HOUSE_RULES.with_name("boards")
COUNTS = ("mover", "opponent", "hand_mover", "hand_opponent")
RULES = {"100": (), "none": ("--move-limit", "none"), "end": ("--distance", "end")}
SMALL_ENDGAMES = 7  # Stones of both sides together.
MALOM_FILES = {
    "nine": "malom-positions.tsv",
    "twelve": "malom-positions-twelve.tsv",
    "lasker": "malom-positions-lasker.tsv",
}
MALOM_PREFIXES = {"nine": "std", "twelve": "mora", "lasker": "lask"}
# Malom has no move limit, but the default one changes none of its values for `twelve`.
MALOM_DATABASES = [
    *("nine-none", "nine-end"),
    *("twelve-100", "twelve-none", "twelve-end"),
    *("lasker-none", "lasker-end"),
]


def table(text):
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def read(path):
    return table(path.read_text())


def is_small_endgame(row):
    if int(row.get("hand_mover", 0)) or int(row.get("hand_opponent", 0)):
        return False
    if "board" in row:
        return len(row["board"].replace(".", "")) <= SMALL_ENDGAMES
    return int(row["mover"]) + int(row["opponent"]) <= SMALL_ENDGAMES


def position_of(row, white_moves):
    hands = (row["hand_mover"], row["hand_opponent"])
    if white_moves:
        return f"{row['board'].translate(str.maketrans('XO', 'WB'))} w {hands[0]} {hands[1]}"
    return f"{row['board'].translate(str.maketrans('XO', 'BW'))} b {hands[1]} {hands[0]}"


def check_positions(moulin, db, rows, distance="distance"):
    """Asks for each row in both colours. `distance` names the column to hold distances to."""
    assert rows
    asked = [(row, position_of(row, white)) for row in rows for white in (True, False)]
    lines = "".join(f"{position}\n" for _, position in asked)
    answers = moulin("query", "--db", db, "--batch", stdin=lines).stdout.splitlines()
    wrong = []
    for (row, position), answer in zip(asked, answers, strict=True):
        value, plies = answer.split("\t")
        # In a row that is decided and has an empty hand, an empty distance is just not known.
        known = distance and (row[distance] or value == "draw" or row["hand_mover"] != "0")
        if value != row["value"] or (known and plies != row[distance]):
            wrong.append((position, answer, row["value"], row.get(distance)))
    assert not wrong, f"{len(wrong)} of {len(asked)} differ: {wrong[:5]}"


def check_sectors(moulin, db, rows, complete=False):
    """Each row holds columns of `stats --tsv`, an empty one included."""
    assert rows
    stats = table(moulin("stats", "--db", db, "--tsv").stdout)
    found = {tuple(row[count] for count in COUNTS): row for row in stats}
    wanted = {tuple(row[count] for count in COUNTS): row for row in rows}
    assert {key: {name: found[key][name] for name in row} for key, row in wanted.items()} == wanted
    if complete:
        assert found.keys() == wanted.keys()


def truth(reference_data, name, kind):
    return read(reference_data / "truth" / f"{name}-{kind}.tsv")


def sector_classes(reference_data, with_distances):
    names = {
        "mover": "stones_mover",
        "opponent": "stones_opponent",
        "win_classes": "wins",
        "draw_classes": "draws",
        "loss_classes": "losses",
    }
    if with_distances:
        names |= {"longest_win": "deepest_win_plies", "longest_loss": "deepest_loss_plies"}
    return [
        {"hand_mover": "0", "hand_opponent": "0"} | {ours: row[its] for ours, its in names.items()}
        for row in read(reference_data / "sector-classes.tsv")
    ]


def malom_totals(reference_data, variant, with_distances):
    """The table of whole sectors in the notes on the data."""
    columns = [*COUNTS, "wins", "draws", "losses", "win_classes", "draw_classes", "loss_classes"]
    if with_distances:
        columns += ["longest_win", "longest_loss"]
    notes = (reference_data / "SOURCES.md").read_text()
    rows = re.findall(rf"^\| {MALOM_PREFIXES[variant]}_(.*)$", notes, re.MULTILINE)
    fields = [[f if f.isdigit() else "" for f in re.findall(r"[^\s|/_]+", row)] for row in rows]
    return [dict(zip(columns, row, strict=False)) for row in fields]


def solve_options(name):
    variant, rules = name.split("-")
    return variant, *RULES[rules]


def small(*variants):
    names = [f"{variant}-{rules}" for variant in variants for rules in ("100", "end")]
    return pytest.mark.parametrize("name", names)


@small("three", "four", "five", "six", "seven")
def test_small_variant_positions(moulin, solved, reference_data, name):
    check_positions(moulin, solved(*solve_options(name)), truth(reference_data, name, "positions"))


@small("five", "six", "seven")
def test_small_variant_counts(moulin, solved, reference_data, name):
    rows = truth(reference_data, name, "counts")
    check_sectors(moulin, solved(*solve_options(name)), rows, complete=True)


@pytest.mark.parametrize(
    ("variant", "value", "plies", "first_moves"),
    [
        ("three", "win", 9, {"win": "b2", "draw": "a1 a3 c1 c3", "loss": "a2 b1 b3 c2"}),
        ("four", "win", 11, {"win": "b2", "draw": ""}),
        ("five", "draw", None, {"win": ""}),
        ("six", "draw", None, {"win": ""}),
        ("seven", "win", 25, {"win": "c3", "draw": ""}),
    ],
)
def test_small_variant_start(moulin, solved, variant, value, plies, first_moves):
    answer = moulin.json("query", "--db", solved(variant, *RULES["end"]))
    assert (answer["value"], answer["distance"]) == (value, plies)
    for outcome, moves in first_moves.items():
        assert sorted(m["move"] for m in answer["moves"] if m["value"] == outcome) == moves.split()


@pytest.mark.parametrize("name", ["nine-100", "nine-none"])
def test_small_endgames(moulin, solved, reference_data, name):
    db = solved(*solve_options(name), "--max-stones", SMALL_ENDGAMES)
    positions, counts = (truth(reference_data, name, kind) for kind in ("positions", "counts"))
    check_positions(moulin, db, list(filter(is_small_endgame, positions)))
    check_sectors(moulin, db, list(filter(is_small_endgame, counts)), complete=True)


def test_small_endgames_to_the_end(moulin, solved, reference_data):
    db = solved(*solve_options("nine-end"), "--max-stones", SMALL_ENDGAMES)
    positions = read(reference_data / MALOM_FILES["nine"])
    check_positions(moulin, db, list(filter(is_small_endgame, positions)), "plies")
    for rows in (sector_classes(reference_data, True), malom_totals(reference_data, "nine", True)):
        check_sectors(moulin, db, list(filter(is_small_endgame, rows)))


def check_game(moulin, folder, game):
    """`game` is a row of the folder's index."""
    moulin("solve", "--db", moulin.home, *game["options"].split(), cwd=folder)
    check_positions(moulin, moulin.home, read(folder / f"{game['name']}-positions.tsv"))
    counts = read(folder / f"{game['name']}-counts.tsv")
    # An empty field there is not known.
    counts = [{name: field for name, field in row.items() if field} for row in counts]
    check_sectors(moulin, moulin.home, counts, complete="--max-stones" not in game["options"])


@pytest.mark.parametrize("game", read(HOUSE_RULES / "index.tsv"), ids=lambda game: game["name"])
def test_house_rules(moulin, game):
    check_game(moulin, HOUSE_RULES, game)


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(game, marks=[] if game["name"] == "sesotho-four" else pytest.mark.slow)
        for game in read(BOARDS / "index.tsv")
    ],
    ids=lambda game: game["name"],
)
def test_boards_of_25_points(moulin, game):
    check_game(moulin, BOARDS, game)


@pytest.fixture
def db(name, whole_database):
    return whole_database(name)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nine-100", "nine-none", "twelve-100"])
def test_whole_positions(moulin, reference_data, name, db):
    check_positions(moulin, db, truth(reference_data, name, "positions"))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nine-100", "nine-none", "twelve-100"])
def test_whole_counts(moulin, reference_data, name, db):
    check_sectors(moulin, db, truth(reference_data, name, "counts"))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nine-end"])
def test_the_metric_changes_no_value(moulin, reference_data, name, db):
    check_positions(moulin, db, truth(reference_data, "nine-none", "positions"), distance=None)
    counts = truth(reference_data, "nine-none", "counts")
    columns = (*COUNTS, "wins", "draws", "losses")
    check_sectors(moulin, db, [{column: row[column] for column in columns} for row in counts])


@pytest.mark.slow
@pytest.mark.parametrize("name", MALOM_DATABASES)
def test_malom_positions(moulin, reference_data, name, db):
    variant, rules = name.split("-")
    rows = read(reference_data / MALOM_FILES[variant])
    check_positions(moulin, db, rows, "plies" if rules == "end" else None)


@pytest.mark.slow
@pytest.mark.parametrize("name", MALOM_DATABASES)
def test_malom_totals(moulin, reference_data, name, db):
    variant, rules = name.split("-")
    check_sectors(moulin, db, malom_totals(reference_data, variant, rules == "end"))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nine-none", "nine-end"])
def test_sector_classes(moulin, reference_data, name, db):
    check_sectors(moulin, db, sector_classes(reference_data, name == "nine-end"))


STARTS = {
    "nine-100": ("draw", None),
    "nine-none": ("draw", None),
    "nine-end": ("draw", None),
    "eleven-100": ("win", None),
    "eleven-none": ("win", None),
    "twelve-100": ("win", None),
    "twelve-none": ("win", None),
    "twelve-end": ("win", 49),
    "lasker-none": ("draw", None),
    "lasker-end": ("draw", None),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", STARTS)
def test_whole_start(moulin, name, db):
    answer = moulin.json("query", "--db", db)
    assert (answer["value"], answer["distance"]) == STARTS[name]
    assert (answer["moves"][0]["value"], answer["moves"][0]["distance"]) == STARTS[name]
    assert len(answer["moves"]) == 24


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nine-none", "nine-end"])
def test_six_moves_hold_a_known_opening(moulin, name, db):
    answer = moulin.json("query", "--db", db, "--moves", "d6 f4 b4 g4 e4")
    values = {move["move"]: move["value"] for move in answer["moves"]}
    holding = {move for move, value in values.items() if value != "loss"}
    assert (answer["value"], answer["to_move"]) == ("draw", "black")
    assert holding == {"b6", "d2", "b2", "c4", "d5", "d3"}
    assert values["f6"] == "loss"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nine-100"])
def test_any_stone_may_go_when_all_stand_in_mills(moulin, name, db):
    answer = moulin.json("query", "--db", db, "--moves", "a7 b6 d7 d6 a4 f6xa4")
    assert len(answer["moves"]) == 21


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nine-end"])
def test_sanmill_puzzles(moulin, reference_data, name, db):
    """Some claimed lengths are too short; a plain search has shown that for the short ones."""
    for row in read(reference_data / "puzzles.tsv"):
        answer = moulin.json("query", "--db", db, row["fen"])
        moves = {move["move"]: move for move in answer["moves"]}
        assert answer["value"] == row["claimed_value"], row["id"]
        assert moves[row["first_move"]]["value"] == row["claimed_value"], row["id"]
        if row["length_check"] == "confirmed":
            assert answer["distance"] == 2 * int(row["claimed_win_moves"]) - 1, row["id"]
        elif row["length_check"] == "too_short":
            assert answer["distance"] > 2 * int(row["claimed_win_moves"]) - 1, row["id"]
