#!/usr/bin/env python3
"""Times queries, the opening tree, summaries, puzzles, exports and samples.

usage: bench/study.py --db DIR WORK

DIR is the whole of `nine`. The first run plays 10,000 games into the folder WORK, which takes some
minutes; the export needs 6 GB there.
"""

import argparse
import functools
import json
import subprocess
import time
from pathlib import Path
from statistics import median

import numpy as np
from compare import Timing, measure

FORCING = Path(__file__).parents[1] / "tests" / "data" / "forcing.tsv"
GAMES = 10_000
PUZZLES = 1000
SECTOR = "7-7"
SAMPLE = 200_000
POLICY_SAMPLE = 1_000_000
STONES = 9


def report(title: str, timing: Timing, remark: str = "") -> None:
    print(f"{title:28} {timing.wall:7.2f} s {timing.memory / 2**20:6.0f} MiB  {remark}")


def time_summaries(program: str, db: list[str], work: Path) -> None:
    levels = ["beginner", "easy", "medium", "hard"]
    options = ["--rounds", str(GAMES // 6 + 1), "--seed", "1", "--out", str(work / "tournament")]
    measure([program, "tournament", *db, *levels, *options], 1)
    games = [path.read_text() for path in sorted(work.glob("tournament/games/*"))]
    seconds: list[float] = []
    for count in (GAMES // 10, GAMES):
        file = work / f"{count}.pgn"
        file.write_text("".join(games[:count]))
        timing = measure([program, "analyze", *db, "--summary", str(file)], 1)
        seconds.append(timing.wall)
        report(
            f"summary of {count} games", timing, f"{timing.wall / seconds[0]:.1f} times the first"
        )


def time_queries(program: str, db: list[str]) -> None:
    """Whole processes, for placing positions that are won or lost, against no search."""
    positions = [row.partition("\t")[0] for row in FORCING.read_text().splitlines()[1:]]

    def seconds(*words: str) -> float:
        start = time.perf_counter()
        subprocess.run([program, "query", *db, *words], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    pairs = [(seconds(each), seconds(each, "--horizon", "0")) for each in positions]
    searched, plain = zip(*pairs, strict=True)
    print(
        f"query while placing: median {median(searched):.3f} s, longest {max(searched):.3f} s; "
        f"{median(searched) / median(plain):.1f} times the median with no search"
    )


def time_puzzles(program: str, db: list[str]) -> None:
    call = [program, "puzzles", *db, "--count", str(PUZZLES)]
    timing, boards = measure(call, 1), measure([*call, "--sector", SECTOR], 1)
    report(f"{PUZZLES} puzzles", timing, f"{timing.wall / boards.wall:.1f} times those of {SECTOR}")


def time_export(program: str, db: list[str], work: Path) -> None:
    file = work / "sector.npy"
    timing = measure([program, "export", *db, "--sector", SECTOR, str(file)], 1)
    rate = len(np.load(file, mmap_mode="r")) / timing.wall / 1e6
    report(f"export of {SECTOR}", timing, f"{rate:.1f} million positions a second")
    plain = ["dd", "if=/dev/zero", f"of={file}", "bs=1M", f"count={file.stat().st_size >> 20}"]
    file.unlink()
    disk = measure([*plain, "conv=fsync"], 1)
    report(
        "as many bytes by dd", disk, f"the export takes {timing.wall / disk.wall:.2f} times that"
    )
    file.unlink()


def time_moves(program: str, db: list[str]) -> None:
    call = [program, "sample", *db, "--count", str(POLICY_SAMPLE), "--format", "npy"]

    def discarded(*more: str) -> Timing:
        return measure(["sh", "-c", 'exec "$@" >/dev/null', "sh", *call, *more], 1)

    plain, timing = discarded(), discarded("--moves")
    ratio = timing.wall / plain.wall
    report(f"{POLICY_SAMPLE} with moves", timing, f"{ratio:.1f} times as long as without")


def time_derived(program: str, work: Path) -> None:
    db = ["--db", str(work / "six")]
    measure([program, "solve", *db, "--variant", "six", "--distance", "end"], 1)
    measure([program, "repack", *db, "--smallest", "--search", "8"], 1)
    timings = {
        call[0]: measure([program, *call, *db, "--sector", "4-4-2-2"], 1)
        for call in (["zugzwangs"], ["export", "--force", str(work / "derived.npy")])
    }
    unpacking = measure([program, "repack", *db, "--level", "1"], 1)
    for name, timing in timings.items():
        ratio = timing.wall / unpacking.wall
        report(f"{name}, derived", timing, f"{ratio:.1f} times as long as unpacking all of six")


def count_impossible(program: str, db: list[str]) -> None:
    """A lower bound: boards with more standing mills than the captures can account for."""

    def output(*words: str) -> str:
        return subprocess.run([program, *words], check=True, capture_output=True, text=True).stdout

    rules = json.loads(output("variants", "nine", "--json"))
    points = rules["points"].split()
    mills = [{points.index(point) for point in line.split("-")} for line in rules["lines"]]

    @functools.cache
    def fewest_captures(stones: frozenset[int]) -> int:
        mill = next((mill for mill in mills if mill <= stones), None)
        return 1 + min(fewest_captures(stones - {point}) for point in mill) if mill else 0

    def is_impossible(position: str) -> bool:
        board, _, white, black, _ = position.replace("/", "").split()
        return any(
            fewest_captures(frozenset(i for i, stone in enumerate(board) if stone == own))
            > STONES - board.count(other) - int(hand)
            for own, other, hand in (("W", "B", black), ("B", "W", white))
        )

    choices: list[list[str]] = [[], ["--all-boards"]]
    for options in choices:
        call = ["sample", *db, "--count", str(SAMPLE), *options]
        rows = output(*call).splitlines()[1:]
        share = sum(is_impossible(row.partition(",")[0]) for row in rows) / len(rows)
        title = " ".join(["sample", *options])
        report(title, measure([program, *call], 1), f"{share:.1%} have too many mills")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--db", required=True)
    parser.add_argument("--program", default=str(Path(__file__).parents[1] / "build" / "moulin"))
    arguments = parser.parse_args()
    program, db = arguments.program, ["--db", arguments.db]
    time_queries(program, db)
    report("tree of 6 plies", measure([program, "openings", *db, "--plies", "6", "--tsv"], 1))
    time_summaries(program, db, arguments.work)
    time_puzzles(program, db)
    time_export(program, db, arguments.work)
    time_moves(program, db)
    time_derived(program, arguments.work)
    count_impossible(program, db)


if __name__ == "__main__":
    main()
