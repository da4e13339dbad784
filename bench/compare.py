#!/usr/bin/env python3
"""Times whole solves and a proof, one after another, and prints their ratios to a baseline.

usage: bench/compare.py [options] [BASELINE] [-- SOLVE OPTIONS]
"""

import argparse
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

RUNS = ("solve", "verify", "query", "one-thread", "avx2", "portable", "ranks")


@dataclass
class Timing:
    wall: float
    cpu: float
    memory: int  # The peak of the largest process, in bytes.


def measure(command: list[str], threads: int) -> Timing:
    print(f"$ {shlex.join(command)}", file=sys.stderr)
    environment = {**os.environ, "OMP_NUM_THREADS": str(threads)}
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=log, stderr=log, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        print(*log.read().decode(errors="replace").splitlines()[-5:], sep="\n", file=sys.stderr)
    if process.returncode != 0:
        sys.exit(f"{command[0]} failed with status {process.returncode}")
    timing = Timing(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)
    print(f"{wall:.3f} s, {timing.cpu:.3f} s of CPU, {timing.memory >> 20} MiB", file=sys.stderr)
    return timing


def digest(folder: Path) -> str:
    total = hashlib.sha256()
    for path in sorted(folder.iterdir()):
        total.update(path.name.encode())
        with path.open("rb") as file:
            while piece := file.read(1 << 20):
                total.update(piece)
    return total.hexdigest()


def time_runs(
    options: argparse.Namespace, solve_options: list[str], folder: Path
) -> dict[str, Timing]:
    moulin, threads = str(options.moulin), options.threads
    first, other = folder / "first", folder / "other"

    def solve(db: Path, count: int = threads) -> list[str]:
        return [moulin, "solve", "--db", str(db), "--threads", str(count), *solve_options]

    commands = {
        "solve": solve(first),
        "verify": [moulin, "verify", "--db", str(first), "--threads", str(threads)],
        "query": [moulin, "query", "--db", str(first)],
        "one-thread": solve(other, 1),
        "avx2": [*solve(other), "--isa", "avx2"],
        "portable": [*solve(other), "--isa", "portable"],
        "ranks": ["mpirun", "-n", str(threads), *solve(other, 1)],
    }
    timings = {"solve": measure(commands["solve"], threads)}
    if options.baseline:
        timings["baseline"] = measure(shlex.split(options.baseline), threads)
    expected = digest(first)
    for name in RUNS[1:]:
        if name not in options.runs:
            continue
        timings[name] = measure(commands[name], threads)
        if other.exists():
            if digest(other) != expected:
                sys.exit(f"the run {name} wrote other bytes than the first")
            shutil.rmtree(other)
    print(f"The database takes {sum(path.stat().st_size for path in first.iterdir()):,} bytes.")
    if options.keep:
        shutil.move(first, options.keep)
    return timings


def print_table(timings: dict[str, Timing]) -> None:
    print("| run | wall, s | CPU, s | memory, MiB | time ÷ solve | baseline ÷ time |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, run in timings.items():
        solves = name not in ("query", "verify") and "baseline" in timings
        gain = f"{timings['baseline'].wall / run.wall:.2f}" if solves else ""
        print(
            f"| {name} | {run.wall:.3f} | {run.cpu:.3f} | {run.memory >> 20} "
            f"| {run.wall / timings['solve'].wall:.2f} | {gain} |"
        )


def main() -> None:
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("baseline", nargs="?", help="a command line; OMP_NUM_THREADS is set for it")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument(
        "--runs",
        type=lambda text: text.split(","),
        default=RUNS[:-1],
        help=f"some of {','.join(RUNS)}",
    )
    parser.add_argument("--moulin", type=Path, default=Path(__file__).parents[1] / "build/moulin")
    parser.add_argument("--scratch", type=Path, help="where to put the databases while it runs")
    parser.add_argument("--keep", type=Path, help="move the first database to this new folder")
    options = parser.parse_args(words[:split])
    if unknown := set(options.runs) - set(RUNS):
        parser.error(f"no such run: {', '.join(sorted(unknown))}")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} exists already")
    with tempfile.TemporaryDirectory(dir=options.scratch) as folder:
        print_table(time_runs(options, words[split + 1 :], Path(folder)))


if __name__ == "__main__":
    main()
