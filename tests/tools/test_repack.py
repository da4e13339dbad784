"""What docs/repack.md promises."""

import fcntl
import json
import os
import random
import resource
import shutil
import signal
import subprocess

import format_reader
import pytest
from xxhash import xxh3_64_intdigest as xxh3

MANIFEST = "manifest.json"
LIMITED = ("five", "--stones", 4, "--move-limit", 9)
FREE = ("five", "--stones", 4, "--move-limit", "none")
END = ("five", "--stones", 4, "--distance", "end")
LASKER = ("five", "--stones", 4, "--slide-while-placing", "on", "--move-limit", 9)
LEAST = ("--smallest", "--values-only")


def search(plies):
    return ("--smallest", "--search", plies)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def size(folder):
    return sum(map(len, contents(folder).values()))


def sectors(folder):
    return format_reader.Database(folder).sectors()


def file_of(sector):
    return sector.database.folder / ("-".join(map(str, sector.counts)) + ".mdb")


@pytest.fixture(scope="module")
def repacked(session_moulin, solved, tmp_path_factory):
    """`repacked(game, *options)` is a shared folder that has been through one repack."""
    folders = {}

    def repack(game, *options):
        if (game, options) not in folders:
            folder = shutil.copytree(solved(*game), tmp_path_factory.mktemp("repacked") / "db")
            session_moulin("repack", "--db", folder, *options)
            folders[game, options] = folder
        return folders[game, options]

    return repack


@pytest.fixture
def copy(tmp_path):
    return lambda folder: shutil.copytree(folder, tmp_path / "db")


@pytest.fixture
def answers(moulin, solved):
    """`answers(game, folder)` is (value, distance) for the same positions from every sector."""
    samples = {}

    def ask(game, folder):
        if game not in samples:
            options = ("--count", 2000, "--seed", 1, "--balance-sectors")
            rows = moulin("sample", "--db", solved(*game), *options).stdout.splitlines()[1:]
            samples[game] = "".join(row.split(",")[0] + "\n" for row in rows)
        lines = moulin("query", "--batch", "--db", folder, stdin=samples[game]).stdout.splitlines()
        assert len(lines) == 2000
        return [tuple(line.split("\t")) for line in lines]

    return ask


def counts(moulin, folder):
    header, *rows = (
        line.split("\t") for line in moulin("stats", "--tsv", "--db", folder).stdout.splitlines()
    )
    return {name: [row[n] for row in rows] for n, name in enumerate(header) if name != "bytes"}


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (FREE, ()),
        *((game, ("--smallest",)) for game in (FREE, LIMITED, END)),
        *((game, search(3)) for game in (LIMITED, END, LASKER)),
    ],
)
def test_commands_say_the_same_of_a_smaller_database(
    moulin, solved, repacked, answers, game, options
):
    before, after = solved(*game), repacked(game, *options)
    assert size(after) < size(before)
    assert answers(game, after) == answers(game, before)
    assert counts(moulin, after) == counts(moulin, before)
    for command in (
        ("query", "--json", "--line", "--moves", "c5 c4 a5"),
        ("sample", "--count", 50, "--seed", 2, "--value", "loss"),
        ("puzzles", "--plies", 3, "--count", 2, "--seed", 3),
        ("verify", "--quick"),
    ):
        assert moulin(*command, "--db", after).stdout == moulin(*command, "--db", before).stdout
    assert moulin.json("verify", "--db", after) == moulin.json("verify", "--db", before)


@pytest.mark.parametrize("game", [FREE, END])
@pytest.mark.parametrize("options", [("--values-only",), LEAST, (*search(3), "--values-only")])
def test_values_only_keeps_the_values(moulin, solved, repacked, answers, game, options):
    before, after = solved(*game), repacked(game, *options)
    assert size(after) < size(before)
    assert [value for value, _ in answers(game, after)] == [v for v, _ in answers(game, before)]
    assert {distance for _, distance in answers(game, after)} <= {"", "0"}
    old, new = counts(moulin, before), counts(moulin, after)
    assert all(new[name] == old[name] for name in old if not name.startswith("longest"))
    moulin("verify", "--quick", "--db", after)


@pytest.mark.parametrize(
    "command",
    [
        ("query", "--line"),
        ("verify",),
        ("puzzles", "--plies", 3),
        ("stats", "--histogram"),
        ("play", "--white", "perfect", "--black", "perfect"),
    ],
    ids=lambda command: command[0],
)
def test_what_needs_distances_says_so(moulin, repacked, command):
    assert "needs distances" in moulin(*command, "--db", repacked(FREE, *LEAST), status=1).stderr


@pytest.mark.parametrize(("game", "plies"), [(LIMITED, 1), (END, 3), (LASKER, 3)])
def test_level_one_is_the_way_back(moulin, solved, repacked, copy, game, plies):
    db = copy(repacked(game, *search(plies)))
    moulin("repack", "--db", db, "--level", 1)
    assert contents(db) == contents(solved(*game))


def plies_left_out(folder):
    """The most derived sectors with stones in hand that a run of placements passes through."""
    derived = {sector.counts for sector in sectors(folder) if sector.derived}

    def run(mover, opponent, hand, other_hand):
        if hand == 0 or (mover, opponent, hand, other_hand) not in derived:
            return 0
        return 1 + max(run(opponent - taken, mover + 1, other_hand, hand - 1) for taken in (0, 1))

    return max(run(*counts) for counts in derived)


def test_a_deeper_search_leaves_out_more_plies(repacked):
    folders = [repacked(END, *search(plies)) for plies in (1, 2, 3)]
    assert [plies_left_out(folder) for folder in folders] == [1, 2, 3]
    assert size(folders[0]) > size(folders[1]) > size(folders[2])


def test_only_the_manifest_of_a_deeper_search_is_version_two(solved, repacked):
    assert contents(repacked(END, *search(1))) == contents(repacked(END, "--smallest"))
    assert contents(repacked(END, *search(1)))[MANIFEST] == contents(solved(*END))[MANIFEST]
    files = contents(repacked(END, *search(2)))
    assert json.loads(files.pop(MANIFEST))["version"] == 2
    assert {data[8:10] for data in files.values()} == {b"\1\0"}


def test_endgames_have_no_plies_to_leave_out(repacked):
    game = (*END, "--max-stones", 7)
    assert contents(repacked(game, *search(3))) == contents(repacked(game, "--smallest"))


@pytest.mark.parametrize("game", [END, LASKER])
def test_the_depth_can_be_changed_either_way(moulin, repacked, copy, game):
    db = copy(repacked(game, *search(1)))
    for plies in (3, 2, 8, 1):
        moulin("repack", "--db", db, *search(plies))
        assert contents(db) == contents(repacked(game, *search(plies)))


def test_a_plain_repack_keeps_the_depth(moulin, repacked, copy):
    db = copy(repacked(END, *search(3)))
    assert "Repacked 0 of" in moulin("repack", "--db", db).stdout
    assert contents(db) == contents(repacked(END, *search(3)))


@pytest.mark.parametrize("plies", [2, 3, 8])
def test_the_smallest_form_keeps_a_deeper_search(moulin, repacked, copy, plies):
    db = copy(repacked(END, *search(plies)))
    moulin("repack", "--db", db, "--smallest")
    assert contents(db) == contents(repacked(END, *search(plies)))


def test_a_repair_finds_the_manifest_of_a_deeper_search(moulin, repacked, copy):
    db = copy(repacked(END, *search(3)))
    (db / MANIFEST).unlink()
    moulin("solve", "--db", db, "--variant", *END, "--repair")
    assert contents(db) == contents(repacked(END, *search(3)))


def test_chains_need_the_manifest_that_allows_them(moulin, solved, repacked, copy):
    db = copy(repacked(END, *search(2)))
    shutil.copy(solved(*END) / MANIFEST, db)
    assert "too many sectors" in moulin("verify", "--quick", "--db", db, status=1).stderr


def head_alone(sector):
    """The sector's file as if it were derived."""
    head = bytearray(sector.data[: 50 + 27 * len(sector.entries)])
    head[14] |= 2
    head[44:50] = bytes(6)
    return head + xxh3(head).to_bytes(8, "little")


def test_a_circle_of_derived_sectors_is_damage(moulin, solved, repacked, copy, answers):
    db = copy(repacked(FREE, *search(2)))
    for sector in sectors(db):
        if sector.counts in ((3, 4, 0, 0), (4, 3, 0, 0), (4, 4, 0, 0)):
            file_of(sector).write_bytes(head_alone(sector))
    options = ("--count", 1, "--sector", "4-4-0-0", "--value", "draw")
    position = moulin("sample", "--db", solved(*FREE), *options).stdout.split("\n")[1].split(",")[0]
    for command in (("query", position), ("verify",), ("repack", "--level", 1)):
        assert "too many sectors" in moulin(*command, "--db", db, status=1).stderr
    moulin("solve", "--db", db, "--repair")
    moulin("verify", "--db", db)
    assert answers(FREE, db) == answers(FREE, solved(*FREE))


@pytest.mark.parametrize("plies", [1, 3])
def test_distances_can_be_dropped_from_the_smallest_form(moulin, repacked, copy, plies):
    db = copy(repacked(END, *search(plies)))
    moulin("repack", "--db", db, "--values-only")
    assert any(sector.derived for sector in sectors(db))
    expected = sectors(repacked(END, "--values-only"))
    assert [sector.checksum() for sector in sectors(db)] == [s.checksum() for s in expected]


@pytest.mark.parametrize("options", [(), ("--smallest",)])
def test_a_second_repack_changes_nothing(moulin, repacked, copy, options):
    db = copy(repacked(FREE, "--smallest"))
    assert "Repacked 0 of" in moulin("repack", "--db", db, *options).stdout
    assert contents(db) == contents(repacked(FREE, "--smallest"))


def test_threads_change_no_byte(moulin, solved, repacked, copy):
    db = copy(solved(*LIMITED))
    moulin("repack", "--db", db, "--smallest", "--threads", 3, env={"OMP_WAIT_POLICY": "passive"})
    assert contents(db) == contents(repacked(LIMITED, "--smallest"))


@pytest.mark.parametrize(
    ("game", "options"), [(LIMITED, ("--smallest",)), (FREE, LEAST), (END, LEAST)]
)
def test_solve_extends_a_repacked_database(moulin, solved, repacked, copy, answers, game, options):
    db = copy(solved(*game, "--max-stones", 7))
    moulin("repack", "--db", db, *options)
    assert any(sector.derived for sector in sectors(db))
    moulin("solve", "--db", db)
    whole = repacked(game, *options)
    assert [sector.checksum() for sector in sectors(db)] == [s.checksum() for s in sectors(whole)]
    moulin("repack", "--db", db, *options)
    moulin("verify", "--quick", "--db", db)
    assert answers(game, db) == answers(game, whole)


@pytest.mark.parametrize("plies", [1, 3])
def test_a_repair_rebuilds_a_sector_that_others_are_derived_from(
    moulin, solved, repacked, copy, answers, plies
):
    db = copy(repacked(LIMITED, *search(plies)))
    for sector in sectors(db):
        if sector.method == 1:
            file_of(sector).write_bytes(sector.data[:-1])
    moulin("solve", "--db", db, "--repair")
    assert answers(LIMITED, db) == answers(LIMITED, solved(*LIMITED))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--values-only",), "refused under a move limit"),
        (("--level", 0), "from 1 to 22"),
        (("--level", 23), "from 1 to 22"),
        (("--level", 3, "--smallest"), "either it or --level"),
        (search(0), "from 1 to 8"),
        (search(9), "from 1 to 8"),
        (search("deep"), "--search"),
        (("--search", 2), "add --smallest"),
        (("--search", 2, "--level", 3), "replace --level with --smallest"),
        (("--memory", "1M"), "needs --memory"),
        (("--threads", 0), "number of threads"),
    ],
)
def test_a_wrong_call_touches_nothing(moulin, solved, copy, options, message):
    db = copy(solved(*LIMITED))
    assert message in moulin("repack", "--db", db, *options, status=2).stderr
    assert contents(db) == contents(solved(*LIMITED))


def test_there_must_be_a_database(moulin, tmp_path):
    assert "no database" in moulin("repack", "--db", tmp_path / "none", status=1).stderr
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize("harm", ["flip", "remove"])
def test_a_database_with_a_bad_file_is_not_touched(moulin, solved, copy, harm):
    db = copy(solved(*FREE))
    file = db / "3-4-0-0.mdb"
    data = file.read_bytes()
    file.unlink()
    if harm == "flip":
        file.write_bytes(data[:-20] + bytes([data[-20] ^ 1]) + data[-19:])
    before = contents(db)
    assert file.name in moulin("repack", "--db", db, *LEAST, status=1).stderr
    assert contents(db) == before


def test_another_writer_keeps_it_out(moulin, solved, copy):
    db = copy(solved(*FREE))
    folder = os.open(db, os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    assert "another moulin is writing" in moulin("repack", "--db", db, *LEAST, status=1).stderr
    os.close(folder)
    assert contents(db) == contents(solved(*FREE))


def test_a_failed_write_loses_nothing(moulin, solved, copy, answers):
    db = copy(solved(*FREE))

    def limit_files():
        # LLVM's OpenMP makes a file of this size when it starts.
        resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))

    failed = moulin("repack", "--db", db, "--smallest", status=1, preexec_fn=limit_files)
    assert "cannot write" in failed.stderr
    assert not list(db.glob("*.part"))
    assert answers(FREE, db) == answers(FREE, solved(*FREE))


@pytest.mark.parametrize(
    "call", ["/^rename", pytest.param("pwrite64,fsync", marks=pytest.mark.slow)]
)
@pytest.mark.parametrize(
    ("begun", "options"),
    [((), LEAST), (search(2), search(3)), (search(3), search(1))],
    ids=["values only", "deeper", "shallower"],
)
def test_a_killed_repack_loses_nothing_and_goes_on(
    moulin, solved, repacked, copy, answers, call, begun, options
):
    if not shutil.which("strace") or subprocess.run(["strace", "-o/dev/null", "true"]).returncode:
        pytest.skip("needs strace, and leave to trace")
    db = copy(repacked(FREE, *begun) if begun else solved(*FREE))
    command = moulin.command("repack", "--db", db, *options)
    values = [value for value, _ in answers(FREE, db)]
    generator = random.Random(1)
    kills = 0
    while True:
        inject = f"inject={call}:signal=KILL:when={generator.randint(1, 6)}"
        status = subprocess.run(
            ["strace", "-o/dev/null", "-e", inject, *command],
            capture_output=True,
            env={**moulin.env, "ASAN_OPTIONS": "detect_leaks=0"},  # It fails under a tracer.
        ).returncode
        if status == 0:
            break
        assert status == -signal.SIGKILL
        kills += 1
        moulin("verify", "--quick", "--db", db)
        assert [value for value, _ in answers(FREE, db)] == values
    assert kills >= (1 if begun else 4)
    assert contents(db) == contents(repacked(FREE, *options))


def scramble(sector, generator):
    """The sector's file with noise for weights or blocks, under checksums that hold."""
    head = bytearray(sector.data[: sector.model.stop])
    blocks = [
        sector.data[a : b - 8] for a, b in zip(sector.offsets, sector.offsets[1:], strict=False)
    ]
    if generator.random() < 0.5:
        blocks = [generator.randbytes(len(block)) for block in blocks]
    else:
        count = len(next(format_reader.frames(sector.data[sector.model])))
        weights = generator.choice(
            [generator.randbytes(count), b"\x80" * count, b"\x7f" * count, b"1"]
        )
        head[sector.model] = model = format_reader.zstandard.compress(weights)
        head[46:50] = len(model).to_bytes(4, "little")
    parts = [(bytes(head), 0), *((block, sector.seed ^ n) for n, block in enumerate(blocks))]
    return b"".join(part + xxh3(part, seed).to_bytes(8, "little") for part, seed in parts)


@pytest.mark.parametrize("cases", [12, pytest.param(200, marks=pytest.mark.slow)])
def test_noise_under_valid_checksums_is_found_out(moulin, repacked, copy, cases):
    db = copy(repacked(END, "--smallest"))
    modelled = [sector for sector in sectors(db) if sector.method == 1]
    generator = random.Random(2)
    for _ in range(cases):
        sector = generator.choice(modelled)
        file_of(sector).write_bytes(scramble(sector, generator))
        assert "damaged" in moulin("repack", "--db", db, "--level", 1, status=1).stderr
        for each in modelled:
            file_of(each).write_bytes(each.data)


def test_a_repack_keeps_links_and_modes(moulin, three, tmp_path):
    real, linked = shutil.copytree(three, tmp_path / "real"), tmp_path / "linked"
    linked.mkdir()
    for file in real.iterdir():
        file.chmod(0o600)
        (linked / file.name).symlink_to(file)
    before = (real / "3-3-0-0.mdb").read_bytes()
    moulin("repack", "--db", linked, "--level", 5)
    assert (real / "3-3-0-0.mdb").read_bytes() != before
    assert all(file.is_symlink() for file in linked.iterdir())
    assert {file.stat().st_mode & 0o777 for file in real.iterdir()} == {0o600}


def test_a_file_of_values_only_among_distances_is_damaged(moulin, solved, repacked, copy):
    db = copy(solved(*FREE))
    shutil.copy(repacked(FREE, "--values-only") / "3-3-0-0.mdb", db)
    for command in ("verify", "repack", "solve"):
        assert "it holds values only" in moulin(command, "--db", db, status=1).stderr
    moulin("solve", "--db", db, "--repair")
    assert contents(db) == contents(solved(*FREE))
