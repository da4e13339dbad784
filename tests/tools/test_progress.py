"""The line of progress, as a terminal shows it.

No test depends on the machine's speed: a job either waits for input that the test holds back, or
would run for years.
"""

import os
import pty
import re
import select
import subprocess
from contextlib import suppress

import pytest

ERASE = "\r\033[K"
GAME = "1. a3 b2 *\n\n"
PATIENCE = 600  # Seconds: only a hang should ever meet it.


class Terminal:
    def __init__(self, moulin):
        self.moulin, self.text, self.process = moulin, "", None
        self.screen, self.device = pty.openpty()

    def start(self, *arguments, stdout=None, term="xterm"):
        self.process = self.moulin.start(
            *arguments, env={"TERM": term}, stdout=stdout or self.device, stderr=self.device
        )
        os.close(self.device)

    def read(self):
        """False once the program has closed the terminal."""
        assert select.select([self.screen], [], [], PATIENCE)[0]
        piece = b""
        with suppress(OSError):
            piece = os.read(self.screen, 1 << 16)
        self.text += piece.decode()
        return bool(piece)

    def wait_for(self, pattern):
        while not re.search(pattern, self.text):
            assert self.read(), self.text

    def finish(self, last_input=""):
        """What stays on the screen."""
        self.process.stdin.write(last_input)
        self.process.stdin.close()
        while self.read():
            pass
        self.process.wait(PATIENCE)
        return "\n".join(line.split(ERASE)[-1] for line in self.text.split("\r\n"))


@pytest.fixture
def terminal(moulin):
    made = Terminal(moulin)
    yield made
    with made.process:
        made.process.kill()
    os.close(made.screen)


def test_a_quick_job_shows_nothing_at_once(moulin, terminal):
    terminal.start("perft", 1)
    assert terminal.finish() == moulin("perft", 1).stdout
    assert "(0." not in terminal.text


def test_a_long_job_shows_its_count_and_time(terminal):
    terminal.start("perft", 20)
    terminal.wait_for(r"first moves counted: 0 of 24 \([1-9]")


@pytest.mark.parametrize("options", [(), ("--summary",)])
def test_results_and_warnings_take_the_place_of_the_line(moulin, terminal, three, options):
    call, games = ("analyze", "--db", three, *options, "-"), "1. a3 a3 *\n\n" + GAME
    terminal.start(*call)
    terminal.wait_for("games read")
    shown = terminal.finish(games)
    plain = moulin(*call, stdin=games, status=2)
    assert plain.stderr
    assert sorted(shown.splitlines()) == sorted((plain.stdout + plain.stderr).splitlines())


def test_it_goes_on_while_results_go_to_a_file(terminal, three, tmp_path):
    file = tmp_path / "values.tsv"
    with file.open("w") as output:
        terminal.start("query", "--db", three, "--batch", stdout=output)
    terminal.process.stdin.write("......... w 3 3 0\n" * 1000)
    terminal.process.stdin.flush()
    terminal.wait_for("lines answered: 1,000")
    assert terminal.finish() == ""
    assert re.fullmatch(r"(win\t\d+\n){1000}", file.read_text())


@pytest.mark.parametrize(("term", "piped"), [("dumb", False), ("xterm", True)])
def test_it_stays_off_a_dumb_terminal_and_one_that_a_pipe_may_feed(terminal, three, term, piped):
    output = subprocess.PIPE if piped else subprocess.DEVNULL
    terminal.start("query", "--db", three, "--batch", stdout=output, term=term)
    with pytest.raises(subprocess.TimeoutExpired):
        terminal.process.wait(1.5)
    assert terminal.finish() == ""
    assert piped or terminal.text == ""
    assert terminal.text.count("lines answered") <= 1
