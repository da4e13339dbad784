"""What docs/reliability.md promises of stops, failed writes, locks and damage.

strace stops the program, or fails a system call, at a chosen call: so no test depends on timing.
"""

import fcntl
import itertools
import json
import os
import random
import re
import resource
import shutil
import signal
import subprocess
import time

import pytest

GAME = ("five", "--stones", 4)
SOLVE = ("solve", "--variant", *GAME)
ENDGAME = "WW.W..B..B....B. w 0 0"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def stamps(folder):
    """Of each finished file: they change if it is written again."""
    files = (file for file in folder.glob("*") if file.suffix != ".part")
    return {file.name: (file.stat().st_ino, file.stat().st_mtime_ns) for file in files}


def flip(file, at):
    data = bytearray(file.read_bytes())
    data[at] ^= 4
    file.write_bytes(data)


@pytest.fixture(scope="module")
def clean(solved):
    return contents(solved(*GAME))


@pytest.fixture
def db(tmp_path):
    return tmp_path.resolve() / "db"


@pytest.fixture
def copy(solved, db):
    return shutil.copytree(solved(*GAME), db)


@pytest.fixture(scope="module")
def strace():
    if not shutil.which("strace") or subprocess.run(["strace", "-o/dev/null", "true"]).returncode:
        pytest.skip("needs strace, and leave to trace")


@pytest.fixture
def traced(strace, moulin, db, tmp_path):
    """Starts the solve under strace, which writes to `trace`. No process outlives the test."""
    started = []

    def start(*options, threads=1):
        process = subprocess.Popen(
            ["strace", "-f", "-y", "-o", tmp_path / "trace", *options]
            + moulin.command(*SOLVE, "--db", db, "--threads", threads),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            # LeakSanitizer cannot work under a tracer.
            env={**moulin.env, "ASAN_OPTIONS": "detect_leaks=0", "OMP_WAIT_POLICY": "passive"},
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        started.append(process)
        return process

    yield start
    for process in started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@pytest.fixture
def inject(traced):
    """Runs the solve with a fault at the nth of some system call. Returns status and errors."""

    def run(call, fault, nth, threads=1):
        process = traced(
            "-e", f"trace={call}", "-e", f"inject={call}:{fault}:when={nth}", threads=threads
        )
        errors = process.communicate(timeout=600)[1]
        return process.returncode, errors

    return run


@pytest.mark.parametrize("kills", [12, pytest.param(200, marks=pytest.mark.slow)])
def test_a_killed_solve_loses_nothing(moulin, inject, clean, db, kills):
    choose = random.Random(kills)
    calls = {"pwrite64": 24, "fsync": 24, "/^rename": 12, "pread64": 150, "openat": 150}
    killed = 0
    while killed < kills:
        shutil.rmtree(db, ignore_errors=True)
        finished = {}
        for _ in range(choose.randint(1, min(8, kills - killed))):
            call, most = choose.choice(list(calls.items()))
            status, errors = inject(
                call, "signal=KILL", choose.randint(1, most), choose.randint(1, 2)
            )
            assert status in (0, -signal.SIGKILL), errors
            killed += status != 0
            assert stamps(db).items() >= finished.items()
            finished = stamps(db)
            assert all((db / name).read_bytes() == clean[name] for name in finished)
        moulin(*SOLVE, "--db", db)
        assert stamps(db).items() >= finished.items()
        assert contents(db) == clean


@pytest.mark.parametrize("name", ["INT", "TERM"])
def test_ctrl_c_stops_at_once_and_says_how_to_go_on(moulin, inject, clean, db, name):
    status, errors = inject("/^rename", f"signal={name}", 5)
    assert status == -signal.Signals[f"SIG{name}"]
    assert "the same command goes on" in errors
    assert len(stamps(db)) == 5
    assert "the others were there already" in moulin(*SOLVE, "--db", db).stdout
    assert contents(db) == clean


@pytest.mark.parametrize("threads", [1, 2])
def test_data_is_synced_before_its_rename_and_the_folder_after(
    traced, clean, db, tmp_path, threads
):
    assert (
        traced("-e", "trace=pwrite64,fsync,/^rename,/^mkdir", threads=threads).wait(timeout=600)
        == 0
    )
    calls = re.findall(
        r'^\d+ +(pwrite|fsync|rename|mkdir)[^/]*(/[^">]*)', (tmp_path / "trace").read_text(), re.M
    )
    assert calls[:2] == [("mkdir", str(db)), ("fsync", str(db.parent))]
    for name in clean:
        part = f"{db / name}.part"
        own = [call for call, path in calls if path == part]
        assert [call for call, _ in itertools.groupby(own)] == ["pwrite", "fsync", "rename"]
        assert calls[calls.index(("rename", part)) + 1] == ("fsync", str(db))


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("name", "fault", "message"),
    [
        ("manifest.json.part", "pwrite64:error=ENOSPC", "cannot write: No space left on device"),
        ("4-4-0-0.mdb.part", "pwrite64:error=ENOSPC", "cannot write: No space left on device"),
        ("0-0-4-4.mdb.part", "pwrite64:error=EIO", "cannot write: Input/output error"),
        ("4-3-0-0.mdb.part", "fsync:error=EDQUOT", "cannot sync: Disk quota exceeded"),
        ("3-3-1-1.mdb.part", "/^rename:error=EROFS", "cannot replace: Read-only file system"),
        ("", "fsync:error=EIO:when=2+", "cannot sync: Input/output error"),
    ],
)
def test_a_failed_write_is_named_and_loses_nothing(
    moulin, traced, clean, db, name, fault, message, threads
):
    process = traced("-P", db / name, "-e", f"inject={fault}", threads=threads)
    errors = process.communicate(timeout=600)[1]
    assert process.returncode == 1
    named = re.escape(str(db / name.removesuffix(".part")))
    assert re.search(rf"{named}(\.part)?: {message}", errors), errors
    assert contents(db).items() <= clean.items()
    if ".mdb" in name:
        assert moulin.json("verify", "--db", db, "--sample", 10)["sectors_proved"] > 0
    moulin(*SOLVE, "--db", db)
    assert contents(db) == clean


def test_a_file_system_that_cannot_sync_folders_will_do(traced, clean, db):
    assert traced("-P", db, "-e", "inject=fsync:error=EINVAL").wait(timeout=600) == 0
    assert contents(db) == clean


def test_a_file_that_outgrows_its_limit_is_named(moulin, clean, db):
    limit = max(map(len, clean.values())) - 1
    errors = moulin(
        *SOLVE,
        "--db",
        db,
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    ).stderr
    assert ".mdb.part: cannot write: File too large" in errors
    moulin(*SOLVE, "--db", db)
    assert contents(db) == clean


def test_a_read_only_folder_can_be_read_and_not_solved_in(moulin, db):
    moulin(*SOLVE, "--db", db, "--max-stones", 6)
    before = contents(db)
    db.chmod(0o555)
    as_user = ["setpriv", "--inh-caps=-all", "--bounding-set=-all"] if os.geteuid() == 0 else []

    def run(*arguments):
        command = as_user + moulin.command(*arguments, "--db", db)
        return subprocess.run(command, capture_output=True, text=True, timeout=600)

    refused = run(*SOLVE)
    assert refused.returncode == 1
    assert ".mdb.part: cannot create: Permission denied" in refused.stderr
    assert run("query", ENDGAME).returncode == run("verify").returncode == 0
    assert contents(db) == before
    db.chmod(0o755)


def test_a_writer_on_another_machine_is_kept_out(moulin, clean, db):
    """All that NFS shows of that writer is its lock on the file, and not that on the folder."""
    db.mkdir()
    with (db / ".lock.part").open("w") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert "another moulin is writing here" in moulin(*SOLVE, "--db", db, status=1).stderr
        assert contents(db) == {".lock.part": b""}
    moulin(*SOLVE, "--db", db)
    assert contents(db) == clean


def test_a_running_solve_keeps_out_writers_and_not_readers(moulin, traced, solved, clean, db):
    first = traced("-e", "inject=/^rename:signal=STOP:when=3")
    while len(stamps(db)) < 3:
        assert first.poll() is None
        time.sleep(0.01)

    assert "another moulin is writing here" in moulin(*SOLVE, "--db", db, status=1).stderr
    answer = moulin.json("query", "--db", db, ENDGAME)
    assert answer == moulin.json("query", "--db", solved(*GAME), ENDGAME)
    assert "is not solved yet" in moulin("query", "--db", db, status=1).stderr

    os.killpg(first.pid, signal.SIGKILL)
    first.communicate(timeout=600)  # Its output ends when the solve itself has died.
    moulin(*SOLVE, "--db", db)
    assert contents(db) == clean


@pytest.mark.parametrize("repair", [(), ("--repair",)])
def test_a_folder_with_other_files_is_not_touched(moulin, db, repair):
    db.mkdir()
    files = {"3-3-0-0.mdb.part": b"mine", "notes.txt": b"mine too"}
    for name, data in files.items():
        (db / name).write_bytes(data)
    assert str(db) in moulin(*SOLVE, "--db", db, *repair, status=1).stderr
    assert contents(db) == files


@pytest.mark.parametrize("repair", [(), ("--repair",)])
def test_a_database_with_other_rules_is_not_touched(moulin, copy, repair):
    (copy / "3-3-0-0.mdb.part").write_bytes(b"left over")
    before = contents(copy)
    errors = moulin("solve", "--db", copy, "--move-limit", 40, *repair, status=1).stderr
    assert "made for other rules" in errors
    assert "move limit 100, not 40" in errors
    assert contents(copy) == before


def test_verify_lists_all_bad_files_and_repair_rebuilds_just_those(moulin, solved, clean, copy):
    bad = ["3-3-0-0", "4-3-0-0", "4-4-0-0", "3-3-1-1", "2-2-2-2", "1-1-3-3", "3-4-1-0"]
    block, head, cut, empty, missing, swapped, foreign = (copy / f"{name}.mdb" for name in bad)
    flip(block, -20)
    flip(head, 60)
    os.truncate(cut, 1000)
    os.truncate(empty, 0)
    missing.unlink()
    shutil.copy(copy / "0-1-4-3.mdb", swapped)
    shutil.copy(solved(*GAME, "--move-limit", 40) / foreign.name, foreign)
    before = stamps(copy)

    for options in ((), ("--quick",)):
        report = moulin.json("verify", "--db", copy, *options, status=1)
        assert (report["ok"], report["start"]) == (False, None)
        assert sorted(re.search(r"([\d-]+)\.mdb", line)[1] for line in report["errors"]) == sorted(
            bad
        )
    assert "--repair" in moulin("solve", "--db", copy, status=1).stderr
    assert stamps(copy) == before

    assert "Solved 7 of" in moulin("solve", "--db", copy, "--repair").stdout
    assert contents(copy) == clean
    assert {name for name, _ in stamps(copy).items() - before.items()} == {f"{n}.mdb" for n in bad}


def test_a_list_with_a_damaged_database_ends_with_status_one(moulin, solved):
    for name in ("damaged", "sound"):
        shutil.copytree(solved(*GAME), moulin.home / name)
    moulin("list")
    os.truncate(moulin.home / "damaged" / "3-3-0-0.mdb", 1000)
    assert "verify --quick" in moulin("list", status=1).stdout
    assert ["error" in each for each in moulin.json("list", status=1)] == [True, False]


def test_endgames_pass_and_are_not_called_complete(moulin, db):
    moulin(*SOLVE, "--db", db, "--max-stones", 7)
    report = moulin.json("verify", "--db", db)
    assert (report["ok"], report["complete"], report["sectors_proved"]) == (True, False, 3)
    assert "not solved yet" in moulin("verify", "--db", db, "--quick").stdout


def test_solve_does_not_build_on_a_damaged_block(moulin, clean, db):
    moulin(*SOLVE, "--db", db, "--max-stones", 6)
    flip(db / "3-3-0-0.mdb", -20)
    before = stamps(db)
    assert "3-3-0-0.mdb: damaged: block" in moulin(*SOLVE, "--db", db, status=1).stderr
    assert stamps(db) == before
    moulin(*SOLVE, "--db", db, "--repair")
    assert contents(db) == clean


@pytest.mark.parametrize("text", [None, "", '{"format": "moulin"'])
def test_a_lost_manifest_is_rebuilt_only_with_the_right_rules(moulin, clean, copy, text):
    manifest = copy / "manifest.json"
    manifest.unlink() if text is None else manifest.write_text(text)
    before = stamps(copy)
    moulin("query", "--db", copy, status=1)
    assert "--repair" in moulin(*SOLVE, "--db", copy, status=1).stderr
    assert "give the rule options" in moulin("solve", "--db", copy, "--repair", status=1).stderr
    assert stamps(copy) == before
    assert "Solved 0 of" in moulin(*SOLVE, "--db", copy, "--repair").stdout
    assert contents(copy) == clean


def test_a_newer_format_is_neither_read_nor_repaired(moulin, copy):
    manifest = copy / "manifest.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "version": 5}))
    before = stamps(copy)
    for command in (["query"], ["verify"], [*SOLVE, "--repair"]):
        assert "install a later one" in moulin(*command, "--db", copy, status=1).stderr
    assert stamps(copy) == before


DISTANCES = [(), ("--move-limit", "none"), ("--distance", "end")]


@pytest.mark.parametrize("rules", DISTANCES, ids=["100", "none", "end"])
@pytest.mark.parametrize(
    "variant",
    ["three", "four", "five", *(pytest.param(v, marks=pytest.mark.slow) for v in ("six", "seven"))],
)
def test_a_rebuild_is_proved_and_has_the_published_checksum(moulin, solved, variant, rules):
    report = moulin.json("verify", "--db", solved(variant, *rules), "--sample", 50)
    assert report["checksum"] == report["published_checksum"] is not None
    assert report["start"] == ("draw" if variant in ("five", "six") else "win")
    assert report["sectors_proved"] == report["sectors"]


def test_an_exhaustive_proof_samples_every_position(moulin, solved):
    report = moulin.json("verify", "--db", solved("four"), "--exhaustive")
    classes = moulin.json("stats", "--db", solved("four"))["total"]
    least = sum(classes[f"{value}_classes"] for value in ("win", "draw", "loss"))
    assert report["positions_sampled"] == report["positions_proved"] >= least > 0
