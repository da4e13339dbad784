#!/usr/bin/env python3
"""Loads `moulin serve` on loopback with the positions of recorded games. Needs wrk, and Linux.

It starts a server of its own with a cold cache, asks it to rate all moves of positions picked at
random, and fails unless the rate is met with no error and level memory.
"""

import argparse
import contextlib
import http.client
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

HOST = "127.0.0.1"
MAX_SECONDS = 600
LEVEL_GROWTH = 0.05  # What memory may gain over the second half of the run.


@contextlib.contextmanager
def serving(command: list[str]) -> Iterator[tuple[int, int]]:
    """Yields the process id and the port."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline() if server.stdout else ""
            if not address:
                sys.exit("the server did not start")
            yield server.pid, int(address.rstrip("/\n").rpartition(":")[2])
        finally:
            server.terminate()


class Api:
    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection(HOST, port)

    def __call__(self, route: str, body: bytes = b"", **parameters: object) -> Any:
        self.connection.request("POST", f"/api/{route}", body or json.dumps(parameters).encode())
        reply = json.load(self.connection.getresponse())
        if "error" in reply:
            sys.exit(reply["error"])
        return reply


def play_games(binary: str, database: list[str], count: int, folder: Path) -> list[Path]:
    """The records of a seeded tournament between two built-in levels."""
    command = [binary, "tournament", "easy", "medium", "--rounds", str(count), "--seed", "1"]
    done = subprocess.run(
        [*command, "--out", str(folder), *database], capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        sys.exit(done.stderr)
    return sorted(folder.glob("games/*.pgn"))


def read_games(api: Api, files: list[Path]) -> Iterator[tuple[str, list[str]]]:
    for file in files:
        for game in api("read", file.read_bytes())["games"]:
            if "error" in game:
                sys.exit(f"{file}: {game['error']}")
            yield game["start"], [each["move"] for each in game["moves"]]


def paths_to_ask(api: Api, games: list[tuple[str, list[str]]]) -> list[str]:
    positions = (
        api("game", position=start, moves=" ".join(moves[:plies]))["position"]
        for start, moves in games
        for plies in range(len(moves) + 1)
    )
    return [f"/api/position?{urlencode({'position': position})}" for position in positions]


def resident_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def load(pid: int, port: int, paths: list[str], options: argparse.Namespace) -> dict[str, Any]:
    """wrk's figures, and the server's memory second by second."""
    with tempfile.NamedTemporaryFile("w") as listing:
        listing.write("\n".join(paths))
        listing.flush()
        command = ["wrk", "--threads", "1", "--connections", str(options.connections)]
        command += ["--duration", f"{options.seconds}s", "--timeout", "10s"]
        command += ["--script", str(Path(__file__).with_suffix(".lua"))]
        command += [f"http://{HOST}:{port}", "--", listing.name]
        memory = []
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as wrk:
            while wrk.returncode is None:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    wrk.wait(1)
                memory.append(resident_megabytes(pid))
            output = wrk.communicate()[0]
    if wrk.returncode != 0:
        sys.exit("wrk failed")
    return {**json.loads(output.splitlines()[-1]), "memory": memory}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="build/moulin")
    parser.add_argument("--db", help="the database (default: the standard game's)")
    parser.add_argument("--records", type=Path, nargs="+", help="files of games, each under 1 MiB")
    parser.add_argument("--games", type=int, default=300, help="how many to play, with no records")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--connections", type=int, default=64)
    parser.add_argument("--rate", type=int, default=5000, help="the requests a second to meet")
    parser.add_argument("--cache", type=int, help="the server's --cache")
    options = parser.parse_args()
    if not 1 <= options.seconds <= MAX_SECONDS:
        parser.error(f"--seconds must be from 1 to {MAX_SECONDS}")
    return options


def main() -> int:
    options = parse_options()
    database = ["--db", options.db] if options.db else ["--variant", "nine"]
    command = [options.binary, "serve", "--host", HOST, "--port", "0", *database]
    command += ["--cache", str(options.cache)] if options.cache else []
    with tempfile.TemporaryDirectory() as folder, serving(command) as (_, port):
        files = options.records or play_games(options.binary, database, options.games, Path(folder))
        api = Api(port)
        games = list(read_games(api, files))
        paths = paths_to_ask(api, games)
    with serving(command) as (pid, port):
        result = load(pid, port, paths, options)

    rate = result["requests"] / result["seconds"]
    halfway, last = result["memory"][len(result["memory"]) // 2], result["memory"][-1]
    print(f"games      {len(games)}, with {len(paths)} positions, {len(set(paths))} different")
    print(f"requests   {result['requests']} over {options.connections} connections")
    print(f"rate       {rate:.0f} a second for {result['seconds']:.0f} s")
    print(f"latency    median {result['median_ms']:.1f} ms, 99% under {result['p99_ms']:.1f} ms")
    print(f"errors     {result['errors']}")
    print(f"memory     {halfway:.0f} MB halfway, {last:.0f} MB at the end")
    met = rate >= options.rate and result["errors"] == 0 and last <= halfway * (1 + LEVEL_GROWTH)
    print("passed" if met else "FAILED")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
