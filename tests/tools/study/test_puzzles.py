"""Puzzles from play and from records, and their pictures."""

import json
import shutil
from html.parser import HTMLParser
from itertools import combinations
from xml.etree import ElementTree

import pytest
from rings import class_of

MILLS = [(0, 1, 2), (3, 4, 5), (10, 11, 12), (13, 14, 15), (0, 6, 13), (3, 7, 10), (5, 8, 12)]
MILLS.append((2, 9, 15))


def puzzles(moulin, db, *options):
    lines = moulin("puzzles", "--db", db, "--json", *options).stdout.splitlines()
    return [json.loads(line) for line in lines]


def has_mill_against_a_full_side(position):
    """In Five Men's Morris with empty hands, where it cannot arise."""
    board = position.split()[0].replace("/", "")
    return any(
        board.count(other) == 5 and all(board[point] == side for point in mill)
        for side, other in ("WB", "BW")
        for mill in MILLS
    )


@pytest.fixture
def check(replay, rate):
    """Holds puzzles to what they say of themselves."""

    def run(db, found):
        games = replay(db, [(puzzle["position"], " ".join(puzzle["line"])) for puzzle in found])
        answers = rate(db, [puzzle["position"] for puzzle in found])
        for puzzle, game, answer in zip(found, games, answers, strict=True):
            side, task, last = puzzle["to_move"], puzzle["task"], game["moves"][-1]
            best = [move["move"] for move in answer["moves"] if move["value"] == answer["value"]]
            assert best == [puzzle["move"]] == puzzle["line"][:1]
            assert len(answer["moves"]) > 1
            assert (puzzle["value"], puzzle["distance"]) == (answer["value"], answer["distance"])
            assert puzzle["forced"] == answer["forced"]
            assert len(puzzle["line"]) == (puzzle["distance"] or puzzle["forced"] or 1)
            assert not any(move["mistake"] for move in game["moves"])
            goal = "win" if answer["value"] == "win" else "hold the draw"
            assert task.startswith(f"{answer['to_move'].title()} to move and {goal}")
            ends = game["end"]["ending"] is not None
            captures = "x" in last["move"] and not ends and puzzle["distance"] is not None
            if puzzle["forced"]:
                assert (last["side"], "x" in last["move"] or ends) == (side, True)
                assert task.endswith(("at once", f"by force in {puzzle['forced']} plies"))
                continue
            assert ("ends the game" in task or " win in " in task) == (puzzle["ends_with"] == "end")
            assert puzzle["distance"] is None or (puzzle["ends_with"] == "end") == ends
            assert (f"{side.title()}'s capture" in task) == (captures and last["side"] == side)
            assert ("a capture by" in task) == (captures and last["side"] != side)

    return run


@pytest.mark.parametrize("plies", [1, 3, 7])
def test_puzzles_from_play_can_arise(moulin, five, check, plies):
    found = puzzles(moulin, five, "--plies", plies, "--count", 25)
    check(five, found)
    assert len({class_of(puzzle["position"]) for puzzle in found}) == len(found) > 5
    assert (found[0]["source"], {puzzle["to_move"] for puzzle in found}) == ("play", {"white"})
    assert not any(has_mill_against_a_full_side(puzzle["position"]) for puzzle in found)


def test_puzzles_from_play_are_varied_and_fixed_by_the_seed(moulin, solved):
    db = solved("six")
    found = puzzles(moulin, db, "--count", 40)
    assert {puzzle["source"] for puzzle in found} == {"play"}
    boards = [puzzle["position"].split()[0] for puzzle in found]
    assert len({(board.count("W"), board.count("B")) for board in boards}) >= 4
    # Two turns of one game would often differ by one move of each side, or less.
    alike = [pair for pair in combinations(boards, 2) if sum(map(str.__ne__, *pair)) <= 4]
    assert len(alike) < 10
    assert puzzles(moulin, db, "--count", 5) == found[:5]
    assert puzzles(moulin, db, "--count", 5, "--seed", 1) != found[:5]


def test_a_sector_gives_its_boards_though_some_cannot_arise(moulin, five, check):
    found = puzzles(moulin, five, "--sector", "5-5", "--plies", 3, "--count", 100)
    check(five, found)
    assert {puzzle["source"] for puzzle in found} == {"board"}
    assert any(has_mill_against_a_full_side(puzzle["position"]) for puzzle in found)


def test_a_win_that_ends_with_the_losers_capture_says_so(moulin, solved, check):
    db = solved("six")
    found = puzzles(moulin, db, "--plies", 4, "--count", 3, "--sector", "6-6", "5-6", "6-5", "5-5")
    check(db, found)
    assert {puzzle["ends_with"] for puzzle in found} == {"opponent_capture"}


def test_a_length_that_few_games_reach_still_has_puzzles(moulin, endgame, check):
    done = moulin("puzzles", "--db", endgame, "--plies", 25, "--count", 2, "--json")
    found = [json.loads(line) for line in done.stdout.splitlines()]
    check(endgame, found)
    assert [puzzle["source"] for puzzle in found] == ["play", "board"]
    assert "from puzzle 2 on they are boards of the database" in done.stderr


def test_records_give_every_position_with_one_right_move(moulin, five, club, rate, check):
    reviews = moulin("analyze", "--db", five, "--json", club).stdout.splitlines()
    stood = [move for review in reviews for move in json.loads(review)["moves"]]
    diagrams = [move["position"].rpartition(" ")[0] + " 0" for move in stood]

    def colourless(position):
        board, side, white, black, _ = position.split()
        if side == "b":
            board, white, black = board.translate(str.maketrans("WB", "BW")), black, white
        return class_of(f"{board} w {white} {black}")

    wanted, missed = set(), set()
    for move, answer in zip(stood, rate(five, diagrams), strict=True):
        best, *others = answer["moves"]
        if others and others[0]["value"] != best["value"]:
            wanted.add(colourless(answer["position"]))
            if move["move"] != best["move"]:
                missed.add(colourless(answer["position"]))

    found = puzzles(moulin, five, "--from", club)
    check(five, found)
    assert sorted(colourless(puzzle["position"]) for puzzle in found) == sorted(wanted)
    kinds = {(puzzle["value"], not puzzle["position"].endswith(" 0 0 0")) for puzzle in found}
    assert kinds == {(value, placing) for value in ("win", "draw") for placing in (True, False)}
    wrong = puzzles(moulin, five, "--from", club, "--missed")
    assert {colourless(puzzle["position"]) for puzzle in wrong} == missed
    assert all(puzzle["record"]["played"] != puzzle["move"] for puzzle in wrong)
    assert puzzles(moulin, five, "--from", club, "--count", 3) == found[:3]
    short = puzzles(moulin, five, "--from", club, "--plies", 3)
    assert (
        short == [puzzle for puzzle in found if 3 in (puzzle["distance"], puzzle["forced"])] != []
    )


def test_records_need_no_distances(moulin, solved, tmp_path):
    five = solved("five", "--move-limit", "none")
    bare, club = shutil.copytree(five, tmp_path / "bare"), tmp_path / "club"
    moulin("tournament", "--db", five, "beginner", "easy", "--seed", 1, "--out", club)
    moulin("repack", "--db", bare, "--values-only")
    moves = [
        [(puzzle["position"], puzzle["move"]) for puzzle in puzzles(moulin, db, "--from", club)]
        for db in (five, bare)
    ]
    assert moves[0] == moves[1] != []


def test_a_puzzle_tells_of_the_waiting_sides_ban(moulin, solved, check, tmp_path):
    db = solved("five", "--captures", "each-mill", "--shuttle", "banned")
    file = tmp_path / "game.txt"
    file.write_text("W.W/WWW/...B/.B./BBB b 0 0 0 ban:c4-c5")
    (puzzle,) = puzzles(moulin, db, "--from", file)
    check(db, [puzzle])
    assert "banned on White's next move" in moulin("puzzles", "--db", db, "--from", file).stdout
    sheet = moulin("puzzles", "--db", db, "--from", file, "--html").stdout
    assert "Black to move; c4-c5 is banned" in sheet
    both = "W.W/WWW/..../BBB/B.B w 0 0 1 ban:c4-c5 ban:c2-c1"
    assert "c4-c5 and c2-c1 are banned" in moulin("query", "--db", db, "--svg", both).stdout


class Worksheet(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.sheets, self.answers = set(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "section":
            self.sheets.append(0)
        elif tag == "svg":
            self.sheets[-1] += 1
        elif tag == "li":
            self.answers.append([dict(attributes)["data-position"], ""])

    def handle_data(self, data):
        if self.answers:
            self.answers[-1][1] += data


def test_a_worksheet_has_the_answers_apart_and_names_stay_text(moulin, five, club, tmp_path):
    markup = "<script>alert(1)</script>&amp;"
    games = "".join(path.read_text() for path in sorted(club.glob("games/*")))
    file = tmp_path / "<img>.pgn"
    file.write_text(games.replace('"Ann"', f'"{markup}"'))
    found = puzzles(moulin, five, "--from", file, "--count", 20)
    text = moulin("puzzles", "--db", five, "--from", file, "--count", 20, "--html").stdout
    sheet = Worksheet(text)
    assert sheet.sheets == [6, 6, 6, 2, 0]
    assert not sheet.tags & {"script", "img"}
    assert any(markup in words for _, words in sheet.answers)
    for puzzle, (position, words) in zip(found, sheet.answers, strict=True):
        assert position == puzzle["position"]
        assert words.startswith(" ".join(puzzle["line"]) + "Game")
    assert moulin("query", "--db", five, "--svg", found[0]["position"]).stdout in text


@pytest.mark.parametrize(
    ("call", "caption", "dots"),
    [
        (["--moves", "a7 g1"], "White to move; in hand: White 8, Black 8", 1),
        (
            ["WWW/.../.../BB..../.../.../... w 6 7 0 x"],
            "White to capture; in hand: White 6, Black 7",
            0,
        ),
        (["WW./.../.../BBB.../.../.../... w 0 0"], "Black wins: White has two stones left", 0),
        (['[White "</svg><b>"] 1. a7 *'], "Black to move; in hand: White 8, Black 9", 1),
    ],
)
def test_a_picture_needs_no_database(moulin, call, caption, dots):
    picture = ElementTree.fromstring(moulin("query", "--svg", *call).stdout)
    assert picture[0].text == picture[-1].text == caption
    assert sum(shape.get("fill") == "#d2451e" for shape in picture) == dots
    assert "white a7" in [shape.get("class") for shape in picture]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("puzzles --json --html", "not both"),
        ("puzzles --missed", "needs --from"),
        ("puzzles --from - --seed 1", "leave out"),
        ("puzzles --from nowhere.pgn", "cannot be read"),
        ("puzzles --count 100001", "at most 100000"),
        ("query --svg --json", "not both"),
    ],
)
def test_a_wrong_call_has_status_2(moulin, five, call, cause):
    done = moulin(*call.split(), "--db", five, status=2)
    assert (done.stdout, cause in done.stderr) == ("", True)
