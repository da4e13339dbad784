"""Runs clang-tidy over sources of the build in build/:  tidy.py FILE...

Nearly all of its time goes to the libraries' headers, anew for each file. So files that the
build compiles as one translation unit are checked as one.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
PLATFORM_FOLDERS = ("db/storage/windows/", "solver/kernels/", "bindings/js/")
INCLUDE = re.compile(r'^#include "(.*)"', re.MULTILINE)

Flags = tuple[str, ...]


class Unit(NamedTuple):
    """What the files that are checked together share."""

    flags: Flags
    file: Path


def units_by_source() -> dict[Path, Unit]:
    found = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags = tuple(words[1 : words.index("-o")])
        file = Path(entry["file"])
        sources = INCLUDE.findall(file.read_text()) if file.parent.name == "Unity" else [file]
        for source in sources:
            found[Path(source).resolve()] = Unit(flags, file)
    return found


def clang_tidy(files: list[Path], flags: Flags) -> str:
    """Its findings in these files taken together; empty if it has none."""
    with tempfile.NamedTemporaryFile("w", suffix=files[0].suffix) as combined:
        combined.writelines(f'#include "{file}"  // NOLINT\n' for file in files)
        combined.flush()
        source = combined.name if len(files) > 1 else str(files[0])
        command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", source]
        command += ["--", *flags, "-Wno-unknown-warning-option", "-ferror-limit=0"]
        done = subprocess.run(command, cwd=BUILD, capture_output=True, text=True, check=False)
    if done.returncode == 0:
        return ""
    return f"{done.stdout}{done.stderr}clang-tidy ended with status {done.returncode}\n"


def main() -> int:
    unit_of = units_by_source()
    groups: dict[Unit, list[Path]] = defaultdict(list)
    findings = ""
    for name in sys.argv[1:]:
        file = Path(name).resolve()
        if file in unit_of:
            groups[unit_of[file]].append(file)
        elif name.startswith(PLATFORM_FOLDERS):
            print(f"{name} is for another platform, and is left out")
        else:
            findings += f"{name} is in no target; add it to other_builds in tests/CMakeLists.txt\n"

    units = sorted(groups, key=lambda unit: -len(groups[unit]))  # The largest first.
    with ThreadPoolExecutor(int(os.environ.get("JOBS") or os.cpu_count() or 1)) as pool:
        findings += "".join(pool.map(lambda unit: clang_tidy(groups[unit], unit.flags), units))
    print(findings, end="")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
