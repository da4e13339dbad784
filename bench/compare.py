#!/usr/bin/env python3
"""Times solves, a proof and probes one after another, and prints their ratios to another build.

usage: bench/compare.py [options] [BASELINE] [-- SOLVE OPTIONS]
"""

import argparse
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

USUAL_RUNS = ("solve", "verify", "query", "one-thread", "avx2", "portable", "memory")
OTHER_GAMES = ("end", "twelve")
RUNS = (*USUAL_RUNS, "ranks", *OTHER_GAMES, "probe")
PAIRED_RUNS = ("solve", "verify", "avx2", "portable", *OTHER_GAMES, "probe")
CACHED_PROBE = "probe_cached/any_sector"
PROBE_ROUNDS = 9  # A single round of probes can be off by half, so the builds take turns.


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


def median(runs: Sequence[Timing]) -> Timing:
    return sorted(runs, key=lambda run: run.wall)[len(runs) // 2]


def digest(folder: Path) -> str:
    total = hashlib.sha256()
    for path in sorted(folder.iterdir()):
        total.update(path.name.encode())
        with path.open("rb") as file:
            while piece := file.read(1 << 20):
                total.update(piece)
    return total.hexdigest()


class Runner:
    """Makes the runs in a scratch folder. The first solve's database serves the later ones."""

    def __init__(self, threads: int, solve_options: list[str], folder: Path) -> None:
        self.threads = threads
        self.solve_options = solve_options
        self.first = folder / "first"
        self.later = folder / "later"
        self.digests: dict[str, str] = {}

    def run_each(self, name: str, programs: list[Path]) -> list[Timing]:
        """The median run of each program."""
        count = PROBE_ROUNDS if name == "probe" else 1
        rounds = [[self.run(name, program) for program in programs] for _ in range(count)]
        return [median(runs) for runs in zip(*rounds, strict=True)]

    def run(self, name: str, moulin: Path) -> Timing:
        if name == "probe":
            return self.probe(moulin.parent / "bench/moulin_bench")
        if name == "verify":
            command = [str(moulin), "verify", "--threads", str(self.threads)]
            return measure([*command, "--db", str(self.first)], self.threads)
        if name == "query":
            return measure([str(moulin), "query", "--db", str(self.first)], self.threads)
        return self.solve(name, moulin)

    def solve(self, name: str, moulin: Path) -> Timing:
        more = {
            "avx2": ["--isa", "avx2"],
            "portable": ["--isa", "portable"],
            "memory": ["--memory", "2G"],
            "end": ["--distance", "end"],
            "twelve": ["--variant", "twelve"],
        }
        db = self.later if self.first.exists() else self.first
        threads = 1 if name in ("one-thread", "ranks") else self.threads
        command = [str(moulin), "solve", "--db", str(db), "--threads", str(threads)]
        if name == "ranks":
            command = ["mpirun", "-n", str(self.threads), *command]
        timing = measure([*command, *more.get(name, []), *self.solve_options], self.threads)

        found = digest(db)
        if self.digests.setdefault(name if name in OTHER_GAMES else "solve", found) != found:
            sys.exit(f"the run {name} of {moulin} wrote other bytes than the first")
        shutil.rmtree(self.later, ignore_errors=True)
        return timing

    def probe(self, bench: Path) -> Timing:
        """The time for one value from the cache, over the whole game."""
        output = subprocess.check_output(
            [str(bench), f"--benchmark_filter={CACHED_PROBE}", "--benchmark_format=json"],
            env={**os.environ, "MOULIN_BENCH_DB": str(self.first)},
        )
        (result,) = json.loads(output)["benchmarks"]
        return Timing(result["real_time"] * 1e-9, result["cpu_time"] * 1e-9, 0)


def print_row(name: str, solve: Timing, own: Timing, other: Timing | None = None) -> None:
    beside = f"{other.wall:.4g} | {other.wall / own.wall:.2f}" if other else "|"
    print(
        f"| {name} | {own.wall:.4g} | {own.cpu:.4g} | {own.memory >> 20 or ''} "
        f"| {own.wall / solve.wall:.2f} | {beside} |",
        flush=True,
    )


def compare(options: argparse.Namespace, runner: Runner) -> None:
    """Prints each row as soon as it is measured, for all of them take a long time."""
    print("| run | wall, s | CPU, s | memory, MiB | time ÷ solve | other, s | other ÷ time |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    solve = None
    for name in dict.fromkeys(["solve", *options.runs]):
        others = [options.other] if options.other and name in PAIRED_RUNS else []
        own, *other = runner.run_each(name, [options.moulin, *others])
        solve = solve or own
        print_row(name, solve, own, *other)
        if name == "solve" and options.baseline:
            baseline = measure(shlex.split(options.baseline), options.threads)
            print_row("solve, beside the baseline", solve, own, baseline)
    size = sum(path.stat().st_size for path in runner.first.iterdir())
    print(f"\nThe database takes {size:,} bytes.")
    if options.keep:
        shutil.move(runner.first, options.keep)


def main() -> None:
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("baseline", nargs="?", help="a command line; OMP_NUM_THREADS is set for it")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument(
        "--runs",
        type=lambda text: text.split(","),
        default=USUAL_RUNS,
        help=f"some of {','.join(RUNS)}",
    )
    parser.add_argument("--moulin", type=Path, default=Path(__file__).parents[1] / "build/moulin")
    parser.add_argument("--other", type=Path, help="the moulin of another build, to run beside it")
    parser.add_argument("--scratch", type=Path, help="where to put the databases while it runs")
    parser.add_argument("--keep", type=Path, help="move the first database to this new folder")
    options = parser.parse_args(words[:split])
    if unknown := set(options.runs) - set(RUNS):
        parser.error(f"no such run: {', '.join(sorted(unknown))}")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} exists already")
    # Path drops a leading "./", and a bare name would be looked up on PATH.
    options.moulin = options.moulin.resolve()
    options.other = options.other and options.other.resolve()
    with tempfile.TemporaryDirectory(dir=options.scratch) as folder:
        compare(options, Runner(options.threads, words[split + 1 :], Path(folder)))


if __name__ == "__main__":
    main()
