"""`moulin play --load X --save X` keeps all that the record holds."""

import pytest

TAGS = """[Event "Club final"]
[White "Ann"]
[Black "Bo"]
[Date "2020.01.01"]
[Annotator "Coach"]
"""
ANNOTATED = TAGS + "\n1. d6! {my long analysis} (1. a7 g1 2. d7) 1... f4 2. b4?! g4 {hm} *\n"
RESIGNED = TAGS + '[Termination "resignation"]\n\n1. d6 f4 2. b4 1-0\n'
OWING = TAGS + "\n1. a7 a1 2. d7 d1 3. g7 *\n"
# White has closed g7-g4-g1 with three stones against three, so any capture ends the game.
STARTS_OWING = '[FEN "*******@/*****@**/*OOO**@* w m r 3 0 3 0 1 0 0 1"]\n*\n'


@pytest.fixture
def record(tmp_path):
    return tmp_path / "game.pgn"


@pytest.fixture
def resume(moulin, record):
    """Types the words into the game, and returns its record on one line."""

    def run(text, words, *options):
        if text:
            record.write_text(text)
        lines = "".join(f"{word}\n" for word in words.split())
        run.shown = moulin("play", "--load", record, "--save", record, *options, stdin=lines).stdout
        return " ".join(record.read_text().split())

    return run


@pytest.mark.parametrize("text", [ANNOTATED, RESIGNED, OWING, TAGS + "1. d6 1/2-1/2", "d6 f4"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_game_that_is_only_looked_at_keeps_its_bytes(moulin, record, text, encoding):
    record.write_bytes(text.encode(encoding))
    moulin("play", "--load", record, "--save", record, "--black", "person", stdin="save\nquit\n")
    assert record.read_bytes() == text.encode(encoding)


def test_a_move_is_added_to_all_that_was_there(resume):
    saved = resume(ANNOTATED + "Played in the rain.\n", "e4")
    assert saved.startswith(" ".join(TAGS.split()))
    assert saved.endswith(
        "1. d6! {my long analysis} (1. a7 g1 2. d7) 1... f4 "
        "2. b4?! g4 {hm Played in the rain.} 3. e4 *"
    )
    assert "Ann (White) against Bo (Black)" in resume.shown


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        ("undo g1", "2. b4?! g1 (2... g4 {hm}) *"),
        ("undo", "2. b4?! (2. b4 g4 {hm}) *"),
        ("undo g4 e4", "2. b4?! g4 {hm} 3. e4 *"),
        (
            "undo undo undo undo b2",
            "1. b2 (1. d6! {my long analysis} f4 2. b4?! g4 {hm}) (1. a7 g1 2. d7) *",
        ),
    ],
)
def test_what_is_taken_back_becomes_a_variation(resume, words, ending):
    assert resume(ANNOTATED, words).endswith(ending)


@pytest.mark.parametrize("text", [ANNOTATED, RESIGNED])
def test_a_game_that_is_taken_back_whole_stays_until_a_move_is_played(resume, text):
    saved = resume(text, "undo undo undo undo")
    assert "The record keeps its moves" in resume.shown
    assert saved.endswith(text.splitlines()[-1])
    assert "1. b2 (1. d6" in resume(None, "undo undo undo undo b2")


def test_a_result_stands_until_undo(moulin, resume, record, tmp_path):
    assert resume(RESIGNED, "g4").endswith("2. b4 1-0")
    assert "White wins: Black resigned. Type undo to play on." in resume.shown
    moulin("play", "--load", record, "--save", tmp_path / "copy.pgn")
    assert '[Result "1-0"]' in (tmp_path / "copy.pgn").read_text()
    saved = resume(None, "undo g4")
    assert saved.endswith("2. b4 {The game had ended 1-0: resignation.} g4 *")
    assert "[Termination" not in saved


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        ("a1", "3. g7xa1 *"),
        ("undo g1", "3. g1 (3. g7) *"),
        ("resign", "3. g7 0-1"),
    ],
)
def test_a_mill_goes_on_with_its_capture(resume, words, ending):
    assert resume(OWING, words).endswith(ending)
    assert "take which stone?" in resume.shown


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        ("a1", "d1 {slow} 3. g7xa1! {my mill} (3. g1) *"),
        ("resign", "d1 {slow} 3. g7! {my mill} (3. g1) 0-1"),
        ("undo b2", "d1 {slow} 3. b2 (3. g7! {my mill} (3. g1)) *"),
    ],
)
def test_a_mill_that_owes_its_capture_keeps_its_notes(resume, words, ending):
    text = OWING.replace("3. g7", "{slow} 3. g7! {my mill} (3. g1)")
    assert resume(text, words).endswith(ending)


def test_numbered_marks_are_kept(resume):
    saved = resume(TAGS + "1. d6 $1 $14 {good} f4 $7 *", "b4")
    assert saved.endswith("1. d6! {[%mark $14] good} f4 {[%mark $7]} 2. b4 *")


def test_a_capture_that_the_start_owes_is_made_by_anyone(moulin, resume, endgame):
    assert resume(STARTS_OWING, "undo c5 undo a4", "--black", "person").endswith("1. xa4 1-0")
    assert "nothing to take back" in resume.shown
    engine = f"uci:{moulin.binary} uci --db {endgame}"
    for player in ("beginner", engine):
        assert resume(STARTS_OWING, "", "--white", player, "--db", endgame).endswith(" 1-0")
        assert "White wins: Black has two stones left." in resume.shown


@pytest.mark.parametrize("white", ["perfect", "Deep=perfect"])
def test_each_side_keeps_its_player_and_the_game_its_rules(moulin, resume, record, white):
    moulin("solve", "--variant", "three")
    moulin("play", "--variant", "three", "--white", white, "--save", record)
    assert resume(None, "quit").endswith("1. b2 *")
    assert f"{white.partition('=')[0]} (White) against person (Black)" in resume.shown
    assert "1. b2 a1 2. " in resume(None, "a1")


def test_a_record_starts_no_engine(moulin, record, three):
    engine = f"uci:{moulin.binary} uci --db {three}"
    moulin("play", "--db", three, "--black", engine, "--save", record, stdin="b2\n")
    assert str(three) not in record.read_text()
    refused = moulin("play", "--db", three, "--load", record, status=2)
    assert "--black uci:COMMAND" in refused.stderr


def test_what_another_program_writes_meanwhile_is_left_alone(moulin, record):
    record.write_text(ANNOTATED)
    with moulin.start("play", "--load", record, "--save", record) as game:
        assert "against" in game.stdout.readline()
        record.write_text(RESIGNED)
        shown, _ = game.communicate("e4\n")
    assert (record.read_text(), game.returncode) == (RESIGNED, 1)
    assert "something else has changed it" in shown
    assert shown.endswith("Moves: d6 f4 b4 g4 e4\n")
