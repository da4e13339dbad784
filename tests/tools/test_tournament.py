"""`moulin tournament`, with built-in levels, people, and engines both sound and broken."""

import csv
import json
import re
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

# Misbehaves in its first life, and is `moulin uci` from then on.
FLAWED_ENGINE = """#!/bin/sh
[ -e "$0.pid" ] && exec {sound}
echo $$ > "$0.pid"
while read -r command rest; do
    echo "$command $rest" >> "$0.log"
    case $command in
        uci) {on_uci} ;;
        isready) echo readyok ;;
        go) {on_go} ;;
    esac
done
"""


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def flawed(moulin, solved, tmp_path):
    def player(on_go, on_uci="echo uciok", variant="three"):
        sound = shlex.join(moulin.command("uci", "--db", solved(variant)))
        script = tmp_path / "engine"
        script.write_text(FLAWED_ENGINE.format(sound=sound, on_go=on_go, on_uci=on_uci))
        script.chmod(0o755)
        return f"flawed=uci:{shlex.quote(str(script))}"

    return player


@pytest.fixture
def tournament(moulin, solved, out):
    def run(*arguments, variant="three", **options):
        return moulin.json(
            "tournament", "--db", solved(variant), "--out", out, *arguments, **options
        )

    return run


def rows(results):
    return {row["name"]: row for row in results["standings"]}


def records(folder):
    """Without the date, which changes at midnight."""
    return {
        path.name: [line for line in path.read_text().splitlines() if "[Date " not in line]
        for path in sorted((folder / "games").glob("*.pgn"))
    }


def wait_for(condition):
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid_file):
    try:
        state = Path("/proc", pid_file.read_text().strip(), "stat").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False
    return state.rpartition(")")[2].split()[0] != "Z"


def test_all_play_all_with_both_colours(moulin, solved, tournament, out):
    results = tournament("beginner", "easy", "perfect", "--seed", 1, variant="five")
    names = ["beginner", "easy", "perfect"]
    assert results["finished"]
    assert sorted((game["white"], game["black"]) for game in results["games"]) == [
        (white, black) for white in names for black in names if white != black
    ]
    assert [game["round"] for game in results["games"]] == [1, 1, 1, 2, 2, 2]

    points = dict.fromkeys(names, 0)
    mistakes = dict.fromkeys(names, 0)
    for game in results["games"]:
        score = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}[game["result"]]
        points[game["white"]] += score
        points[game["black"]] += 1 - score
        plies = moulin.json("analyze", "--db", solved("five"), game["record"])["moves"]
        assert len(plies) == game["plies"]
        for number, ply in enumerate(plies):
            mistakes[game["black" if number % 2 else "white"]] += ply["before"] != ply["after"]
    assert {name: row["points"] for name, row in rows(results).items()} == points
    assert {name: row["mistakes"] for name, row in rows(results).items()} == mistakes
    assert mistakes["perfect"] == 0 < mistakes["beginner"]
    for name, row in rows(results).items():
        for side, order in ("white", 1), ("black", -1):
            own = [game["result"] for game in results["games"] if game[side] == name]
            counts = [own.count(result) for result in ("1-0", "1/2-1/2", "0-1")][::order]
            assert [row[f"{side}_{key}"] for key in ("wins", "draws", "losses")] == counts
    assert results["match"] is None

    with (out / "standings.csv").open(encoding="utf-8-sig") as table:
        for saved, row in zip(csv.DictReader(table), results["standings"], strict=True):
            assert {key: type(row[key])(value) for key, value in saved.items()} == row


def test_two_players_get_a_score_with_its_interval(moulin, solved, out):
    """White always wins, so the margin is 1.96 ** 2 / 2 / (10 + 1.96 ** 2) for ten pairs."""
    options = ("--db", solved("three"), "--out", out, "--rounds", 20)
    printed = moulin("tournament", "A=perfect", "B=perfect", *options).stdout
    assert re.search(r"\+10 =0 -0 +\+0 =0 -10 ", printed)
    assert "A scores 50.0% against B; the 95% confidence interval is 36.1% to 63.9%." in printed


@pytest.mark.parametrize(
    ("rules", "start"),
    [
        (["five"], []),
        (["five"], ["--first", "black"]),
        (["nine", "--max-stones", 6], ["--position", "W../.W./..W/B...../.B./..B/... w 0 0"]),
    ],
)
def test_moulin_uci_plays_as_an_outside_engine(moulin, solved, out, rules, start):
    database = solved(*rules)
    engine = "uci:" + shlex.join(moulin.command("uci", "--db", database, "--seed", 1))
    options = ("--db", database, "--out", out, "--rounds", 6, "--move-time", 600, "--seed", 1)
    results = moulin.json("tournament", f"outside={engine}", "beginner", *options, *start)
    outside = rows(results)["outside"]
    assert (outside["games"], outside["mistakes"], outside["forfeits"]) == (6, 0, 0)
    assert "two_stones" in [game["termination"] for game in results["games"]]


@pytest.mark.parametrize(
    ("on_go", "termination", "detail"),
    [
        ("exit 3", "engine_failure", "the engine has ended"),
        ("kill -KILL $$", "engine_failure", "the engine has ended"),
        ("echo bestmove none", "engine_failure", "the engine gave no move"),
        ("echo bestmove draw", "engine_failure", "the engine gave no move"),
        ("echo info string sorry; exit", "engine_failure", "it last said: sorry"),
        ("cat /dev/zero", "engine_failure", "longer than the limit"),
        ("echo bestmove b2", "illegal_move", "'b2'"),
        ("echo info score 5 bestmove xa1", "illegal_move", "'xa1'"),
        (r"printf 'bestmove \033[2J\377\n'", "illegal_move", "'\ufffd[2J"),
    ],
)
def test_an_engine_that_fails_forfeits_that_game_only(
    tournament, flawed, on_go, termination, detail
):
    results = tournament(flawed(on_go), "beginner", "--rounds", 3, "--move-time", 600)
    first, _, third = results["games"]
    assert (first["result"], first["termination"]) == ("0-1", termination)
    assert detail in first["detail"]
    assert (third["white"], third["result"], third["termination"]) == ("flawed", "1-0", "mill")
    assert rows(results)["flawed"]["forfeits"] == 1


@pytest.mark.parametrize(
    "hang",
    [
        "while sleep 0.05; do echo info nodes 1; done",
        pytest.param("sleep 9999", marks=pytest.mark.slow),
    ],
)
def test_an_engine_that_hangs_forfeits_that_game_only(tournament, flawed, tmp_path, hang):
    engine = flawed(f'({hang}) & echo $! > "$0.child"; wait')
    results = tournament(engine, "beginner", "--move-time", 4)
    first, second = results["games"]
    assert (first["result"], first["termination"]) == ("0-1", "time")
    assert second["termination"] not in ("time", "engine_failure", "illegal_move")
    wait_for(lambda: not is_running(tmp_path / "engine.child"))


@pytest.mark.slow
def test_an_engine_that_never_gets_ready_forfeits(tournament, flawed):
    results = tournament(flawed(":", on_uci=":"), "beginner", "--move-time", 1, "--rounds", 1)
    assert results["games"][0]["detail"] == "the engine did not get ready"


def test_an_engine_that_ends_between_games_loses_nothing(tournament, flawed):
    options = ("--position", "WW./BB./... w 1 1", "--rounds", 3, "--move-time", 600)
    results = tournament(flawed("echo bestmove c3; exit"), "beginner", *options)
    assert [game["termination"] for game in results["games"]] == ["mill"] * 3


@pytest.mark.parametrize("first", ["white", "black"])
def test_an_engine_is_told_the_rules_and_a_game_that_white_began(
    tournament, flawed, tmp_path, first
):
    listed = "".join(f"echo option name {name} type spin; " for name in ("NMoveRule", "SkillLevel"))
    moves = 'set -- ${left:-a5 c5 e5 xa1 none}; echo "bestmove $1"; shift; left=$*'
    engine = flawed(moves, on_uci=f"echo Banner; {listed} echo uciok", variant="five")
    options = ("--rounds", 1, "--move-time", 600, "--engine-time", 0.25, "--first", first)
    players = [f"{engine};SkillLevel=7", "person"][:: 1 if first == "white" else -1]
    tournament(*players, *options, variant="five", stdin="a1\nc1\na3\n")
    told = (tmp_path / "engine.log").read_text().splitlines()
    assert [line for line in told if line.startswith("setoption")] == [
        "setoption name NMoveRule value 100",
        "setoption name SkillLevel value 7",
    ]
    assert [line for line in told if line.startswith("position")][-2:] == [
        "position startpos moves a5 a1 c5 c1 e5",
        "position startpos moves a5 a1 c5 c1 e5 xa1 a3",
    ]
    assert "go movetime 250" in told


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("B../.../... w 3 2", "W../.../... b 2 3 0"),
        ("W../.../... b 2 3", "W../.../... b 2 3 0"),
        ("WW./BBW/B.. b 0 0 4", "WW./BBW/B.. b 0 0 4"),
    ],
)
def test_an_engine_is_told_a_position_that_white_began(moulin, flawed, tmp_path, given, sent):
    side = "--white" if " w " in given else "--black"
    other = "--black" if " w " in given else "--white"
    moulin("play", "--variant", "three", side, flawed("exit"), other, "person", "--position", given)
    assert f"position fen {sent}" in (tmp_path / "engine.log").read_text().splitlines()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_tournament_goes_on_as_if_it_had_not_been(moulin, solved, tmp_path, out, stop):
    command = ("tournament", "--db", solved("three"), "beginner", "easy", "--json", "--rounds")
    restore = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with moulin.start(*command, 100_000, "--out", out, **restore) as running:
        wait_for((out / "games" / "000003.pgn").exists)
        running.send_signal(stop)
        output, progress = running.communicate()
    assert running.returncode == -stop
    played = len(records(out))
    if stop == signal.SIGINT:
        assert not json.loads(output)["finished"]
        assert f"Stopped after {played} of 100000 games" in progress

    rest = moulin(*command, played + 3, "--out", out)
    assert rest.stderr.startswith(f"Game {played + 1} of ")
    resumed = json.loads(rest.stdout)
    unbroken = tmp_path / "unbroken"
    whole = moulin(*command, played + 3, "--out", unbroken, "--seed", resumed["seed"])
    assert json.loads(whole.stdout)["standings"] == resumed["standings"]
    assert records(unbroken) == records(out)


def test_stopping_ends_a_thinking_engine_and_costs_it_nothing(
    moulin, solved, tournament, flawed, tmp_path, out
):
    players = (flawed('touch "$0.thinks"; sleep 9999'), "beginner", "--move-time", 600)
    with moulin.start("tournament", "--db", solved("three"), "--out", out, *players) as running:
        wait_for((tmp_path / "engine.thinks").exists)
        busy = moulin("tournament", "--db", solved("three"), "--out", out, *players, status=1)
        running.terminate()
        running.communicate()
    assert "another moulin is writing here" in busy.stderr
    assert not is_running(tmp_path / "engine.pid")
    assert rows(tournament(*players))["flawed"]["forfeits"] == 0


def test_people_go_on_in_the_middle_of_a_game(moulin, solved, tournament, out):
    people = ("Ann=person", "Bo=person", "--move-time", "none")
    command = ("tournament", "--db", solved("three"), "--out", out, *people)
    first = moulin(*command, stdin="a3\nhint\nundo\na2\nb3\nquit\n")
    assert "there is no hint in a tournament" in first.stderr
    assert "there is no undo in a tournament" in first.stderr
    games = tournament(*people, stdin="b2\nc3\nresign\n")["games"]
    assert [(game["white"], game["plies"], game["termination"]) for game in games] == [
        ("Ann", 5, "mill"),
        ("Bo", 0, "resignation"),
    ]
    assert tournament(*people)["games"] == games


def test_a_folder_from_the_first_release_goes_on(moulin, solved, out):
    """It holds a finished game and one of two plies, under house rules that neither states."""
    shutil.copytree(Path(__file__).parent / "golden" / "tournament", out)
    database = solved("three", "--flying", "on", "--move-limit", 40)
    options = ("--db", database, "--out", out, "--move-time", "none")
    games = moulin.json("tournament", *options, "easy", "Ann=person", stdin="resign\n")["games"]
    assert [(game["white"], game["plies"], game["result"]) for game in games] == [
        ("easy", 1, "1-0"),
        ("Ann", 2, "0-1"),
    ]


@pytest.mark.parametrize("rounds", [2, 3])
def test_edited_standings_are_left_alone(moulin, solved, out, rounds):
    command = ("tournament", "--db", solved("three"), "--out", out, "easy", "hard")
    moulin(*command)
    table = out / "standings.csv"
    edited = table.read_bytes().replace(b"easy", b"Ann")
    table.write_bytes(edited)
    assert "standings.csv: warning: left as it is" in moulin(*command, "--rounds", rounds).stderr
    assert table.read_bytes() == edited
    table.unlink()
    assert "warning" not in moulin(*command, "--rounds", rounds).stderr
    assert b"easy" in table.read_bytes()


def test_standings_that_a_crash_left_behind_are_replaced(tournament, out):
    table = out / "standings.csv"
    tournament("A,1=easy", "hard", "--rounds", 1)
    early = table.read_bytes()
    tournament("A,1=easy", "hard", "--rounds", 3)
    late = table.read_bytes()
    table.write_bytes(early)
    tournament("A,1=easy", "hard", "--rounds", 3)
    assert table.read_bytes() == late != early


def test_a_folder_is_never_taken_from_another_tournament(moulin, solved, tournament, out):
    tournament("easy", "easy", "--seed", 1)
    before = records(out)
    command = ("tournament", "--out", out, "--db")
    for arguments, key in [
        ((solved("three"), "easy", "hard"), "players"),
        ((solved("five"), "easy", "easy"), "rules"),
        ((solved("three"), "easy", "easy", "--seed", 2), "seed"),
        ((solved("three"), "easy", "easy", "--move-time", 5), "move_time"),
    ]:
        assert f'differs in "{key}"' in moulin(*command, *arguments, status=2).stderr
    (out / "tournament.json").unlink()
    assert "is there already" in moulin(*command, solved("three"), "easy", "easy", status=2).stderr
    assert records(out) == before


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("games/000001.pgn", lambda text: ""),
        ("games/000001.pgn", lambda text: text[: text.index("3.")]),
        ("games/000001.pgn", lambda text: text.replace("perfect", "someone")),
        ("games/000001.pgn", lambda text: text.replace("WhiteMistakes", "Other")),
        ("tournament.json", lambda text: text[:50]),
        ("tournament.json", lambda text: "[" * 100_000),
    ],
)
def test_a_damaged_file_is_named(moulin, solved, out, name, damage):
    command = ("tournament", "--db", solved("three"), "--out", out, "perfect", "easy")
    moulin(*command)
    (out / name).write_text(damage((out / name).read_text()))
    assert f"{name}: " in moulin(*command, status=1).stderr


def test_the_remedy_for_a_damaged_record_works(moulin, solved, tmp_path):
    out = tmp_path / "Ann's $club"
    command = ("tournament", "--db", solved("three"), "--out", out, "perfect", "easy")
    moulin(*command)
    before = records(out)
    (out / "games" / "000001.pgn").write_text("")
    remedy = re.search("`(.*)`", moulin(*command, status=1).stderr)[1]
    subprocess.run(remedy, shell=True, check=True)
    moulin(*command)
    assert records(out) == before


def test_names_stay_text(moulin, solved, tournament, out):
    names = {
        '=HYPERLINK("x","y")': '\'=HYPERLINK("x","y")',
        "@sum;-1": "'@sum;'-1",
        '<b>"] [Result "0-1"] {\\': '<b>"] [Result "0-1"] {\\',
        "\x1b[2J\n1. b2\u202e": "\ufffd[2J 1. b2\ufffd",
        "Zoë 李": "Zoë 李",
    }
    players = [f"{name}=easy" for name in names]
    results = tournament(*players, "--rounds", 1)
    with (out / "standings.csv").open(encoding="utf-8-sig") as table:
        assert {row["name"] for row in csv.DictReader(table)} == set(names.values())

    again = moulin("tournament", "--db", solved("three"), "--out", out, *players, "--rounds", 1)
    assert again.stderr == ""  # Every record has been read back, with its players and result.
    assert "\x1b" not in again.stdout
    assert [len(line) + line.count("李") for line in again.stdout.splitlines()] == [
        len(again.stdout.splitlines()[0])
    ] * 6
    for game in results["games"]:
        text = Path(game["record"]).read_text(encoding="utf-8")
        assert "\x1b" not in text
        assert [line for line in text.splitlines() if line.startswith("[Result")] == [
            f'[Result "{game["result"]}"]'
        ]


@pytest.mark.parametrize(
    ("players", "complaint"),
    [
        (["easy"], "from 2 to 100 players"),
        (["A=easy", "A=hard"], "two players are named 'A'"),
        (["=easy", "hard"], "a player's name must have from 1 to 100 bytes"),
        (["easy", "uci:"], "must be followed by the engine's command"),
        (["easy", "uci:./no-such-engine"], "cannot start the engine './no-such-engine'"),
        (["easy", "uci:echo $(echo x)"], "put shell code in a script"),
        (["easy", "hard", "--rounds", "0"], "from 1 to 100000 rounds"),
    ],
)
def test_a_wrong_call_makes_no_folder(moulin, solved, out, players, complaint):
    done = moulin("tournament", "--db", solved("three"), "--out", out, *players, status=2)
    assert complaint in done.stderr
    assert not out.exists()


def assert_perfect_loses_none_of_1000(moulin, database, folder, opponents):
    games = 0
    for opponent, rounds in opponents.items():
        options = ("--db", database, "--out", folder / opponent, "--rounds", rounds, "--seed", 1)
        row = rows(moulin.json("tournament", "perfect", opponent, *options, timeout=None))[
            "perfect"
        ]
        assert (row["losses"], row["mistakes"]) == (0, 0)
        games += row["games"]
    assert games == 1000


def test_perfect_loses_none_of_1000_games_of_five(moulin, solved, tmp_path):
    opponents = {"beginner": 900, "easy": 60, "medium": 20, "hard": 20}
    assert_perfect_loses_none_of_1000(moulin, solved("five"), tmp_path, opponents)


@pytest.mark.slow
def test_perfect_loses_none_of_1000_games_of_nine(moulin, whole_database, tmp_path):
    opponents = {"beginner": 400, "easy": 300, "medium": 200, "hard": 100}
    assert_perfect_loses_none_of_1000(moulin, whole_database("nine-100"), tmp_path, opponents)
