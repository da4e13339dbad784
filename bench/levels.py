"""Times each level's moves through the C API:  levels.py LIBRARY DATABASE

Each level plays itself for ten games of up to 40 plies. Every game has a new handle, so its cache
starts cold, as an app's does. Times are of the processor, and so leave out any wait for the disk.
"""

import ctypes
import os
import statistics
import sys
import time
from pathlib import Path

LEVELS = ["beginner", "easy", "medium", "hard", "perfect"]
GAMES = 10
PLIES = 40


def require(status: int) -> None:
    if status != 0:
        sys.exit(f"the library returned status {status}")


def time_game(library: ctypes.CDLL, folder: str, level: int, seed: int) -> list[float]:
    database, game = ctypes.c_void_p(), ctypes.c_void_p()
    move, ending = (ctypes.c_int32 * 20)(), (ctypes.c_int32 * 4)()
    default_cache = ctypes.c_size_t(0)
    require(library.moulin_open(os.fsencode(folder), default_cache, ctypes.byref(database), None))
    require(library.moulin_game_new(database, None, ctypes.byref(game), None))
    seconds: list[float] = []
    while len(seconds) < PLIES and not ending[0]:
        move_seed = ctypes.c_uint64(seed * PLIES + len(seconds))
        start = time.process_time()
        require(library.moulin_choose_turn(game, level, move_seed, move, None))
        seconds.append(time.process_time() - start)
        require(library.moulin_game_play_turn(game, move, None))
        require(library.moulin_game_ending(game, ending, None))
    library.moulin_game_free(game)
    library.moulin_close(database)
    return seconds


def peak_mebibytes() -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    library = ctypes.CDLL(sys.argv[1])
    before = peak_mebibytes()
    for level, name in enumerate(LEVELS):
        games = [time_game(library, sys.argv[2], level, seed) for seed in range(GAMES)]
        times = [1000 * seconds for game in games for seconds in game]
        print(
            f"{name}: median {statistics.median(times):.2f} ms, longest {max(times):.1f} ms,"
            f" peak memory so far {peak_mebibytes() - before:.0f} MiB"
        )


if __name__ == "__main__":
    main()
