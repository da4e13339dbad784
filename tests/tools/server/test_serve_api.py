"""What the routes of `moulin serve` answer."""

import json
import shutil
from urllib.parse import urljoin

import pytest
from described import validate
from serving import serving

# Black flies b2-c4 and wins in 3 plies: it then threatens both c3 and b4.
FLIGHT = "..W/.../B../B....W/.../B../..W b 0 0 0"
FLIGHT_FEN = "*******@/*****@**/*OOO**@* b m p 3 0 3 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes"
MARKUP = '<img src=x onerror="alert(1)">'


def names(moves):
    return [each["move"] for each in moves]


@pytest.fixture(scope="module")
def home(solved, tmp_path_factory):
    home = tmp_path_factory.mktemp("offered")
    (home / "nine-100").symlink_to(solved("nine", "--max-stones", 6))
    (home / "five-100").symlink_to(solved("five"))
    (home / "three-end").symlink_to(solved("three", "--distance", "end"))
    return home


@pytest.fixture(scope="module")
def api(session_moulin, home):
    with serving(session_moulin, env={"MOULIN_HOME": str(home)}) as server:
        yield server


def test_lists_every_database_with_the_standard_game_first(api):
    nine, five, three = api.get("databases")
    assert [nine["name"], five["name"], three["name"]] == ["nine-100", "five-100", "three-end"]
    assert (nine["sectors"], nine["solved_sectors"]) == (318, 1)
    assert (three["variant"], three["start"]) == ("three", ".../.../... w 3 3 0")
    assert three["board"]["points"][0] == {"name": "a3", "file": 0, "rank": 2}
    assert len(three["board"]["lines"]) == 8


@pytest.mark.parametrize("position", [FLIGHT, FLIGHT_FEN])
def test_rates_a_position_from_the_first_database(api, position):
    answer = api.get("position", position=position)
    assert (answer["position"], answer["value"], answer["distance"]) == (FLIGHT, "win", 3)
    assert len(answer["moves"]) >= 3 * 18
    (flight,) = (each for each in answer["moves"] if each["move"] == "b2-c4")
    assert (flight["value"], flight["distance"]) == ("win", 3)


def test_position_is_the_object_of_query_by_get_and_by_post(api, moulin, home):
    printed = moulin.json(
        "query", "--db", home / "five-100", "--moves", "a5 b4 c5", "--traps", "--line", "--seed", 7
    )
    question = {"db": "five-100", "moves": "a5 b4 c5", "traps": True, "line": True, "seed": 7}
    assert api.get("position", **question) == printed
    assert api.post("position", question) == printed


@pytest.mark.parametrize(
    ("route", "parameters", "cause"),
    [
        ("position", {"position": "nonsense"}, "nonsense"),
        ("position", {"position": b"\xff\xfe\x00"}, "cannot be decoded"),
        ("position", {"position": "." * 24 + " w 5 5"}, "arise"),
        ("position", {"db": "three-end", "moves": "b2 b2"}, "b2"),
        ("position", {"db": "nine"}, "nine-100, five-100, three-end"),
        ("position", {"move": "d6"}, "unknown parameter 'move'"),
        ("position", {"traps": "maybe"}, "true or false"),
        ("position", {"seed": "-1"}, "whole number"),
        ("position", {"seed": "9" * 30}, "whole number"),
        ("batch", {}, "POST a body"),
        ("batch", {"positions": FLIGHT}, "array"),
        ("game", {"forfeit": "boredom"}, "time or resignation"),
        ("move", {"level": "godlike"}, "beginner"),
        ("move", {"db": "three-end", "moves": "a1 a2 b1 b2 c1"}, "over"),
        ("record", {}, "POST a body"),
        ("position", {"horizon": 26}, "at most 25"),
        ("line", {"db": "three-end"}, "whole turn"),
        ("setup", {"white": "a7"}, "white or black"),
        ("setup", {"to_move": "white", "white": "a7", "black": "a7"}, "no empty point"),
        ("setup", {"to_move": "white", "position": FLIGHT}, "not both"),
        ("read", {}, "no game"),
        ("puzzle", {"plies": 2**32 + 3}, "at most"),
        ("puzzle", {"db": "three-end", "plies": 4}, "odd"),
    ],
)
def test_a_wrong_request_gets_400_and_the_cause(api, route, parameters, cause):
    answer = api.get(route, status=400, **parameters)
    assert list(answer) in (["error"], ["error", "code", "arguments"])
    assert cause in answer["error"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "not a JSON object"),
        (b"[]", "not a JSON object"),
        (b'{"positions": ["\xff"]}', "not a JSON object"),
        (b"[" * 500_000, "nested"),
        ({"positions": [1]}, "only strings"),
        ({"positions": [FLIGHT] * 10_001}, "at most 10000"),
        ({"positions": [""] * 30_000}, "25000 values"),
        ({str(key): None for key in range(2000)}, "keys"),
        ({"db": "five-100", "positions": []}, "given twice"),
        (b'{"positions": ["x"], "positions": []}', "'positions' is given twice"),
        (b'{"game": {"moves": [{"a": 1}, {"a": 1, "b": 2, "b": 3}]}}', "'b' is given twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_body_gets_400_and_the_cause(api, body, cause):
    assert cause in api.post("batch", body, status=400, db="nine-100")["error"]


def test_a_sector_that_is_not_solved_is_not_the_callers_mistake(api):
    assert api.get("position", status=404)["fault"] == "not_solved"


def test_batch_answers_in_order_and_goes_on_after_a_bad_position(api):
    after_flight = "..W/.../B../B.B..W/.../.../..W w 0 0 1"
    win, loss = {"value": "win", "distance": 3}, {"value": "loss", "distance": 2}
    assert api.post("batch", {"positions": [FLIGHT, after_flight] * 5000}) == {
        "results": [win, loss] * 5000
    }
    mixed = [FLIGHT, "nonsense", "." * 24 + " w 9 9", after_flight]
    first, bad, unsolved, last = api.post("batch", {"positions": mixed})["results"]
    assert (first, last) == (win, loss)
    assert "nonsense" in bad["error"]
    assert "fault" not in bad
    assert unsolved["fault"] == "not_solved"


def test_game_needs_no_solved_sector_and_may_stop_before_a_capture(api):
    game = api.get("game", moves="1. A7 b6 2. d7 d6 3. a4 f6")
    assert game["moves"] == ["a7", "b6", "d7", "d6", "a4"]
    assert (game["pending"], game["to_move"]) == ("f6", "black")
    assert sorted(names(game["legal"])) == ["f6xa4", "f6xa7", "f6xd7"]
    game = api.get("game", moves="a7 b6 d7 d6 a4 f6xa4")
    assert (game["mills"], len(game["legal"])) == ([["b6", "d6", "f6"]], 21)


@pytest.mark.parametrize(
    ("question", "cause", "result"),
    [
        ({"position": FLIGHT, "moves": "b2-c4 g7-c3 c5-b4xg1"}, "two_stones", "0-1"),
        ({"position": "WWB/.B./.../W..B../.../.../B.. w 0 0"}, None, None),
        ({"position": "WWB/.B./.../WB..../.../.B./WWB w 0 0"}, "blocked", "0-1"),
        ({"position": FLIGHT[:-1] + "99", "moves": "b2-d2"}, "move_limit", "1/2-1/2"),
        ({"position": FLIGHT, "moves": "b2-d2 g7-d7 d2-f2 d7-a7 f2-b2"}, None, None),
        ({"db": "five-100", "moves": "a5", "forfeit": "time"}, "time", "1-0"),
        ({"db": "three-end", "moves": "a1 a2 b1 b2 c1", "forfeit": "time"}, "mill", "1-0"),
        (
            {
                "position": "W.W/.../B../B..W../.../B../... b 0 0",
                "moves": "b2-d2 a7-a1 d2-b2 a1-a7 " * 2,
            },
            "repetition",
            "1/2-1/2",
        ),
    ],
)
def test_game_calls_the_ending(api, question, cause, result):
    game = api.get("game", **question)
    ending = game["ending"] or {}
    assert (ending.get("cause"), ending.get("result")) == (cause, result)
    assert bool(game["legal"]) == (cause is None)


def test_game_numbers_its_plies_and_looks_one_move_ahead(api):
    game = api.get("game", position=FLIGHT, moves="b2-c4 g7-c3", ahead=True)
    numbers = [(each["side"], each["number"]) for each in game["numbering"]]
    assert numbers == [("black", 1), ("white", 2), ("black", 2)]
    (capture,) = (each for each in game["legal"] if each["move"] == "c5-b4xg1")
    assert sorted(capture["stones"]) == ["a4", "b4", "c3", "c4", "g4"]
    (mill,) = game["mill_steps"]
    assert mill == api.get("game", position=FLIGHT, moves="b2-c4 g7-c3 c5-b4")["begun"]
    assert mill["mills"] == [["a4", "b4", "c4"]]


def test_a_line_follows_the_last_move_to_its_gain(api):
    # Black leaves White's mill open.
    line = api.get("line", db="five-100", moves="a5 b4 c5 c4", to_gain=True)
    assert (line["value"], line["forced"], line["gain"]) == ("loss", 2, "stone")
    assert [(each["side"], each["number"], each["move"][:3]) for each in line["plies"]] == [
        ("black", 2, "c4"),
        ("white", 3, "e5x"),
    ]
    assert api.get("line", db="five-100", moves="a5 b4 c5 c4", horizon=0)["forced"] is None
    assert len(api.get("line", db="three-end", moves="b2")["plies"]) == 9


def test_a_summary_lists_its_mistakes_on_request(api):
    text = b'[White "Ann"]\n1. b2 a1 2. a2 *\n\n[Black "Bo"]\n1. a1 b2 *\n'
    summary = api.post("summary", text, db="three-end", mistakes="true", top=1)
    assert (summary["position_count"], len(summary["positions"])) == (2, 1)
    assert summary["mistakes"] == [
        {"player": "Ann", "game": 1, "ply": 3, "side": "white", "number": 2, "move": "a2"},
        {"player": "White", "game": 2, "ply": 1, "side": "white", "number": 1, "move": "a1"},
    ]
    description = api.get("openapi.json")
    validate(description, summary, description["paths"]["/api/summary"]["post"]["responses"]["200"])


def test_puzzles_come_from_variations_too(api, moulin, home):
    # In the variation White threatens e5, and Black must block it.
    text = "1. a5 b4 2. c4 (2. c5 c4) *"
    puzzles = api.post("puzzles", text.encode(), db="five-100")["puzzles"]
    aside = next(puzzle for puzzle in puzzles if puzzle["record"]["variation"])
    assert (aside["position"], aside["move"]) == ("WW./B../..../.../... b 3 4 0", "e5")
    assert (aside["record"]["number"], aside["record"]["played"]) == (2, "c4")
    missed = api.post("puzzles", text.encode(), db="five-100", missed="true")["puzzles"]
    assert not any(puzzle["record"]["variation"] for puzzle in missed)
    printed = moulin("puzzles", "--db", home / "five-100", "--from", "-", stdin=text)
    assert "in a variation at move 2" in printed.stdout


def test_the_perfect_level_finds_the_one_winning_move(api):
    assert api.get("move", db="three-end", level="Perfect") == {"move": "b2", "exact": True}
    assert api.get("move", moves="a7 b2 d7") == {"move": "g7", "exact": False}
    assert api.get("move", moves="a7 b2 d7 e5 g7")["move"] in ("g7xb2", "g7xe5")
    moves = {api.get("move", level="beginner", seed=seed)["move"] for seed in range(10)}
    assert len(moves) > 1


def test_review_names_the_move_that_would_have_held(api):
    (move,) = api.get("review", db="three-end", moves="a2")["moves"]
    assert {"move": "a2", "before": "win", "after": "loss", "best": ["b2"]}.items() <= move.items()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_reads_games_as_people_save_them(api, encoding):
    text = '[White "Zoé"]\r\n\r\n1. D6 {bien} f4 1-0\r\n\r\n[White "B"]\r\n\r\n1. d6 d6 *\r\n'
    good, bad = api.post("read", text.encode(encoding))["games"]
    assert (good["tags"], good["result"]) == ({"White": "Zoé"}, "1-0")
    assert [(each["move"], each["comment"]) for each in good["moves"]] == [
        ("d6", "bien"),
        ("f4", ""),
    ]
    assert "game 2" in bad["error"]


def test_reads_a_bare_position_even_with_a_capture_pending(api):
    (game,) = api.post("read", FLIGHT.encode())["games"]
    assert (game["start"], game["moves"]) == (FLIGHT, [])
    fen = b"******@*/******@O/****O*@O b p r 3 6 3 6 0 1 0 0 0 0 0 0 1"
    (game,) = api.post("read", fen)["games"]
    moves = names(api.get("game", position=game["start"], moves=game["pending"])["legal"])
    assert sorted(move[-3:] for move in moves) == ["xa7", "xb6", "xd1"]


def test_refuses_a_text_of_too_many_games(api):
    assert len(api.post("read", b"1. d6 *\n" * 1000)["games"]) == 1000
    assert "over 1000 games" in api.post("read", b"1. d6 *\n" * 1001, status=400)["error"]


def test_names_and_comments_stay_text_in_a_saved_record(api):
    tags = {"White": MARKUP, "Black": '"] 1. a7 [Result "0-1'}
    comments = ["", "} g7 {", MARKUP]
    moves = [{"move": "d6", "comment": comments[1]}, {"move": "f4", "comment": comments[2]}]
    question = {"game": {"moves": moves, "tags": tags, "forfeit": "time"}}
    (game,) = api.post("read", api.post("record", question)["record"].encode())["games"]
    assert {**tags, "Termination": "time forfeit"}.items() <= game["tags"].items()
    assert [each["move"] for each in game["moves"]] == ["d6", "f4"]
    assert [game["comment"], *(each["comment"] for each in game["moves"])] == comments
    assert game["result"] == "0-1"


def test_a_puzzle_has_one_winning_move(api):
    puzzle = api.get("puzzle", plies=3, seed=5)
    first, second, *_ = api.get("position", position=puzzle["position"])["moves"]
    assert (first["move"], first["value"], first["distance"]) == (puzzle["move"], "win", 3)
    assert second["value"] != "win"
    assert puzzle == api.get("puzzle", plies=3, seed=5) != api.get("puzzle", plies=3, seed=6)


def test_statistics_are_those_of_the_command(api, moulin, home):
    answer = api.get("stats")
    assert answer == moulin.json("stats", "--db", home / "nine-100")
    (sector,) = answer["sectors"]
    assert (sector["wins"], sector["draws"], sector["losses"]) == (2232160, 4112, 455648)


def test_the_description_fits_every_route(api):
    description = api.get("openapi.json")
    examples = {
        "databases": {},
        "position": {
            "db": "five-100",
            "moves": "a5 b4 c5",
            "traps": True,
            "line": True,
            "merge_symmetric": True,
        },
        "batch": {"positions": [FLIGHT, "nonsense"]},
        "game": {"position": FLIGHT, "moves": "b2-c4 g7-c3", "ahead": True},
        "move": {"level": "easy"},
        "review": {"db": "three-end", "moves": "a1 a2 b1 b2 c1"},
        "read": b"1. d6 {good} (1. a7) *\n\n1. z9 *\n\n1. d6 d6 *",
        "record": {"game": {"moves": [{"move": "d6"}], "tags": {"White": "A"}}},
        "line": {"db": "five-100", "moves": "a5 b4 c5 c4", "to_gain": True},
        "setup": {"position": "W../.../.../....../.../.../... w 8 9"},
        "puzzle": {"plies": 3},
        "puzzles": b'[White "A"]\n' + FLIGHT.encode() + b"\nb2-d2 g7-d7 *\n\n1. z9 *",
        "summary": b'[White "A"]\n' + FLIGHT.encode() + b"\nb2-d2 g7-d7 *\n\n1. z9 *",
        "openings": {"db": "five-100", "plies": 3, "repertoire": "black", "sound": True},
        "zugzwangs": {"sector": "3-3", "list": 2},
        "puzzle_lengths": {"db": "three-end"},
        "stats": {"db": "five-100", "partial": True},
    }
    assert set(description["paths"]) == {f"/api/{route}" for route in examples}

    def resolve(part):
        _, _, kind, name = part["$ref"].split("/")
        return description["components"][kind][name]

    for route, example in examples.items():
        operations = description["paths"][f"/api/{route}"]
        if isinstance(example, dict) and example:
            validate(description, example, operations["post"]["requestBody"])
        answer = api.post(route, example)
        # A refusal lists the parameters that the route really takes.
        refusal = api.get(route, status=400, unknown=1)
        taken = set(refusal["error"].partition("takes ")[2].split(", ")) - {"none"}
        assert "post" in operations
        for method, operation in operations.items():
            validate(description, answer, operation["responses"]["200"])
            validate(description, refusal, resolve(operation["responses"]["400"]))
            described = {resolve(each)["name"] for each in operation.get("parameters", [])}
            if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
                described |= set(body["schema"]["properties"])
            assert described == taken, (route, method)


def test_the_description_finds_the_routes_under_any_prefix(api):
    (server,) = api.get("openapi.json")["servers"]
    assert urljoin("https://x.test/mill/api/openapi.json", server["url"]) == "https://x.test/mill/"


def test_with_no_database_it_names_the_command_and_then_finds_the_result(moulin):
    with serving(moulin, "--variant", "three") as api:
        assert "moulin solve --variant three" in api.process.stderr.readline()
        assert api.get("databases") == []
        assert api.get("position", status=404)["command"] == "moulin solve --variant three"
        moulin("solve", "--variant", "three")
        assert api.get("position")["value"] == "win"


def test_a_damaged_database_takes_no_other_away(moulin, solved):
    for name in ("bad-manifest", "bad-sectors", "good"):
        shutil.copytree(solved("three"), moulin.home / name)
    (moulin.home / "bad-manifest" / "manifest.json").write_text("{")
    for file in (moulin.home / "bad-sectors").rglob("*"):
        if file.is_file() and file.name != "manifest.json":
            file.write_bytes(bytes(file.stat().st_size))
    with serving(moulin) as api:
        assert "left out" in api.process.stderr.readline()
        assert [each["name"] for each in api.get("databases")] == ["bad-sectors", "good"]
        assert api.get("position", status=500)["fault"] == "damaged"
        assert api.get("position", db="good")["value"] == "win"
    moulin("serve", "--port", 0, "--db", moulin.home / "bad-manifest", status=1)
    moulin("serve", "--port", 0, "--db", moulin.home / "good", "--variant", "six", status=1)


def test_no_request_reaches_a_file_outside_the_databases(moulin, solved, tmp_path):
    shutil.copytree(solved("three"), moulin.home / "offered")
    shutil.copytree(solved("three"), tmp_path / "private")
    (tmp_path / "notes.txt").write_text("private notes")
    upwards = f"../{tmp_path.name}"
    with serving(moulin, cwd=tmp_path) as api:
        for name in (tmp_path / "private", f"{upwards}/private", "private", "offered/.", "."):
            assert "no database" in api.get("position", status=400, db=name)["error"]
        for path in (
            "/notes.txt",
            f"/{upwards}/notes.txt",
            f"/style/%2e%2e/%2e%2e/{tmp_path.name}/notes.txt",
            f"/{tmp_path}/notes.txt",
            "/offered/manifest.json",
        ):
            response = api.send("GET", path)
            assert (response.status, list(json.loads(response.content))) == (404, ["error"])
        # libmicrohttpd refuses a zero byte itself in its newer versions.
        assert api.send("GET", "/index.html%00.txt").status in (400, 404)
