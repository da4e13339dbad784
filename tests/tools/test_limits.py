"""What docs/reliability.md promises of memory, and of input that is too large."""

import os
import re
import resource
import sys
import threading
from pathlib import Path

import pytest

MIB = 1 << 20
DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def cap(binary):
    """`preexec_fn=cap(bytes)` has the kernel refuse more memory, or more seconds of CPU."""
    if sys.platform != "linux":
        pytest.skip("only Linux counts mapped memory against RLIMIT_DATA")
    if b"__sanitizer" in binary.read_bytes():
        pytest.skip("a sanitizer reserves terabytes")

    def make(memory, seconds=resource.RLIM_INFINITY):
        def apply():
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

        return apply

    return make


@pytest.mark.parametrize(
    "game",
    [
        ["--variant", "five"],
        ["--variant", "five", "--distance", "end", "--threads", 3],
        ["--board", DATA / "dense-board.json", "--max-stones", 6],
        ["--board", DATA / "long-distances-board.json", "--distance", "end", "--max-stones", 10],
        pytest.param(["--max-stones", 9], marks=pytest.mark.slow),
        pytest.param(["--max-stones", 9, "--distance", "end"], marks=pytest.mark.slow),
    ],
)
def test_a_small_budget_is_refused_with_the_least_that_will_do(moulin, cap, game):
    refusal = moulin("solve", *game, "--memory", "1M", status=2).stderr
    least = int(re.search(r"needs --memory (\d+)M", refusal)[1])
    moulin("solve", *game, "--memory", f"{least - 1}M", status=2)
    assert list(moulin.home.iterdir()) == []
    moulin("solve", *game, "--memory", f"{least}M", preexec_fn=cap(least * MIB))


def test_the_forecast_for_distances_to_the_end_is_near_the_measured_peak(moulin):
    output = moulin("solve", "--distance", "end", "--threads", 2, "--dry-run").stdout
    forecast = 1e9 * float(re.search(r"^memory +([\d.]+) GB", output, re.MULTILINE)[1])
    measured = 3.44 * 1024 * MIB  # See docs/performance.md.
    assert measured < forecast < 1.5 * measured


def test_the_default_budget_is_the_limit_that_the_process_has(moulin, cap):
    refusal = moulin("solve", status=1, preexec_fn=cap(200 * MIB)).stderr
    assert "200 MiB are to be had here" in refusal
    assert list(moulin.home.iterdir()) == []


@pytest.mark.slow
@pytest.mark.skipif("MOULIN_FULL_SIZE" not in os.environ, reason="MOULIN_FULL_SIZE is not set")
def test_nine_is_solved_within_two_gibibytes(moulin, cap):
    solved = moulin("solve", "--memory", "2G", preexec_fn=cap(2048 * MIB), timeout=None)
    assert "The start position is a draw." in solved.stdout
    report = moulin.json("verify", "--quick")
    assert report["checksum"] == report["published_checksum"]


def pour(process, head, filler):
    """Writes without end, until the process closes its input. Returns the number of bytes."""
    written = 0
    try:
        written += process.stdin.write(head)
        while written < 64 * MIB:
            written += process.stdin.write(filler * (65536 // len(filler)))
    except BrokenPipeError:
        pass
    return written


ENDLESS = {
    "line": ("analyze -", b"", b"x", "line is longer"),
    "record": ("analyze -", b"1. b2 {", b"a long comment\n", "limit of 4194304 bytes"),
    "tags": ("analyze -", b"", b'[Round "1"]\n', "1000 tags"),
    "variations": ("analyze -", b"1. b2 ", b"(\n", "nest"),
    "board": ("variants --board -", b'{"name": "', b"x", "larger than the limit"),
    "board-nesting": ("variants --board -", b"", b"[", "larger than the limit"),
}


@pytest.mark.parametrize(("command", "head", "filler", "cause"), ENDLESS.values(), ids=ENDLESS)
def test_input_without_end_is_refused_at_its_limit(
    moulin, solved, cap, command, head, filler, cause
):
    db = ["--db", solved("three")] if command.startswith("analyze") else []
    options = {"encoding": None, "bufsize": 0, "preexec_fn": cap(64 * MIB, seconds=10)}
    with moulin.start(*command.split(), *db, **options) as process:
        assert pour(process, head, filler) < 6 * MIB
        assert process.wait() == 2
        assert cause in process.stderr.read().decode()


def test_a_batch_skips_a_line_that_is_larger_than_its_memory(moulin, solved, cap):
    lines = b"W" * (40 * MIB) + b"\n......... w 3 3\n"
    options = {"stdin": lines, "status": 2, "preexec_fn": cap(32 * MIB, seconds=10)}
    refusal, answer = moulin("query", "--batch", "--db", solved("three"), **options).stdout.split(
        b"\n", 1
    )
    assert re.fullmatch(rb"error\t.*4096 bytes.*", refusal)
    assert answer == b"win\t\n"


@pytest.mark.parametrize(
    ("name", "head", "size", "cause"),
    [
        ("manifest.json", b"{", 1 << 34, "larger than 1 MiB"),
        ("manifest.json", b"[" * 500_000, 500_000, "nested deeper than the limit"),
        ("0-0-3-3.mdb", None, 1 << 34, "it has 17179869184 bytes"),
    ],
    ids=["manifest", "nesting", "sector"],
)
def test_a_swollen_database_file_is_not_read(moulin, cap, tmp_path, name, head, size, cause):
    moulin("solve", "--variant", "three", "--db", tmp_path)
    if head:
        (tmp_path / name).write_bytes(head)
    os.truncate(tmp_path / name, size)  # Sparse, so it takes no room.
    refusal = moulin("query", "--db", tmp_path, status=1, preexec_fn=cap(64 * MIB, seconds=10))
    (tmp_path / name).unlink()
    assert cause in refusal.stderr


@pytest.mark.parametrize("scale", [1, pytest.param(10, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("command", "item", "count"),
    [
        ("query --batch", "W../.B./... w 2 2\n", 70_000),
        ("analyze - --json", "1. b2 a1 2. c3 a3 *\n", 500),
    ],
    ids=["query", "analyze"],
)
@pytest.mark.usefixtures("cap")
def test_ten_times_the_input_takes_no_more_memory(moulin, solved, command, item, count, scale):
    with moulin.start(*command.split(), "--db", solved("three")) as process:

        def peak_after(items):
            def write():
                process.stdin.write(item * items)
                process.stdin.flush()

            writer = threading.Thread(target=write)
            writer.start()
            assert all("error" not in (process.stdout.readline() or "error") for _ in range(items))
            writer.join()
            status = Path(f"/proc/{process.pid}/status").read_text()
            return 1024 * int(re.search(r"VmHWM:\s+(\d+)", status)[1])

        first = peak_after(count * scale)
        # A batch may or may not have filled its chunk of lines in the first round.
        assert peak_after(9 * count * scale) < first + (16 if "batch" in command else 1) * MIB
