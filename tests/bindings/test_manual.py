"""The README and the guides print what they show, and the manual's links lead somewhere.

A block marked `file=NAME` is saved under that name. In a `console` block, each line after `$ ` is
run, and must print the lines below it, where `…` stands for any text. One that is marked
`needs=DATABASE` reads a whole database, and is slow. The `sh` blocks build or install, and are left
to the tests of the scripts and of packaging.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import moulin as package

ROOT = Path(__file__).resolve().parents[2]
GUIDES = [ROOT / "README.md", *sorted(ROOT.glob("docs/guide-*.md"))]
SHOWN_HOME = "/home/you/.local/share/moulin"
BLOCK = re.compile(r"^```(\w*) ?(.*?)\n(.*?)^```$", re.M | re.S)
# Times depend on the machine, and sizes on the version of zstd or the number of threads.
MEASURE = re.compile(r"\b[\d.]+ (s|kB|MB)\b")


@pytest.fixture
def shell(moulin, tmp_path):
    """Runs a line in a folder that stands for a clone, with everything built and installed."""
    libraries = moulin.binary.parent / "bindings" / "c"
    programs = {
        "build/moulin": f'"{moulin.binary}"',
        "build/python3": f'"{sys.executable}"',
        "scripts/solve": "moulin solve",
    }
    for name, command in programs.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (tmp_path / name).chmod(0o755)
    (tmp_path / "moulin-c.pc").write_text(
        f"Name: moulin-c\nDescription: as built\nVersion: 0\nCflags: -I{ROOT / 'include'}\n"
        f"Libs: -L{libraries} -Wl,-rpath,{libraries} -lmoulin_c\n"
    )
    env = moulin.env | {
        "PATH": f"{tmp_path / 'build'}:{os.environ['PATH']}",
        "PKG_CONFIG_PATH": str(tmp_path),
        "PYTHONPATH": str(Path(package.__file__).parents[1]),
    }

    def run(line):
        done = subprocess.run(
            ["sh", "-c", line], cwd=tmp_path, env=env, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, (line, done.stderr)
        return done.stdout.replace(str(moulin.home), SHOWN_HOME)

    return run


def replay(shell, session):
    commands = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.M)
    assert commands
    for line, shown in commands:
        parts = MEASURE.sub("N", shown).split("…\n")
        printed = MEASURE.sub("N", shell(line))
        assert re.fullmatch(".*".join(map(re.escape, parts)), printed, re.S), (line, printed)


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.name)
def test_a_guide_prints_what_it_shows(page, shell, tmp_path):
    sessions = 0
    for language, mark, text in BLOCK.findall(page.read_text()):
        if mark.startswith("file="):
            (tmp_path / mark.removeprefix("file=")).write_text(text)
        elif (language, mark) == ("console", ""):
            replay(shell, text)
            sessions += 1
        else:
            assert language == "sh" or mark.startswith("needs="), "no test runs this block"
    assert sessions > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "session"),
    [
        pytest.param(mark.removeprefix("needs="), text, id=f"{page.name}-{mark}")
        for page in GUIDES
        for _, mark, text in BLOCK.findall(page.read_text())
        if mark.startswith("needs=")
    ],
)
def test_a_guide_prints_what_it_shows_of_a_whole_game(moulin, name, session, shell, whole_database):
    (moulin.home / name).symlink_to(whole_database(name))
    replay(shell, session)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in *ROOT.glob("*.md"), *ROOT.glob("docs/*.md"):
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", BLOCK.sub("", page.read_text())):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []
