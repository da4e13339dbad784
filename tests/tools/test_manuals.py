"""The flags never go away, and the manual page and the completions know them all."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def helps(session_moulin):
    """Each command's --help."""
    commands = re.findall(r"^  ([a-z]+)  ", session_moulin("--help").stdout, re.M)
    return {command: session_moulin(command, "--help").stdout for command in commands}


def flags_in(text):
    return set(re.findall(r"^ {2,10}(--[a-z-]+)", text, re.M))


@pytest.fixture(scope="module")
def flags(helps):
    """Each command's flags, as its own --help lists them."""
    return {command: flags_in(text) for command, text in helps.items()}


@pytest.fixture(scope="module")
def pinned():
    found = {}
    for entry in re.split(r"\n(?=\S)", Path(__file__).with_name("flags.txt").read_text()):
        if not entry.startswith("#"):
            name, *words = entry.split()
            found[name.rstrip(":")] = set(words)
    return found


def run(program, *arguments, **options):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    done = subprocess.run(
        [program, *arguments], capture_output=True, text=True, check=True, timeout=600, **options
    )
    assert done.stderr == ""
    return done.stdout


def test_no_pinned_flag_has_gone(flags, pinned):
    for command in pinned.keys() - {"RULES"}:
        words = pinned[command]
        wanted = (words - {"RULES"}) | (pinned["RULES"] if "RULES" in words else set())
        assert wanted <= flags[command], command


def test_the_commands_are_grouped_by_task(moulin):
    text = moulin("--help").stdout
    play = re.search(r"^Play:\n((?:  .*\n)+)", text, re.M)[1]
    assert re.findall(r"^  ([a-z]+)  ", play, re.M) == ["play", "tournament", "uci"]
    assert "subcommands:" not in text.lower()


def test_the_rule_options_stand_apart_below_a_commands_own(helps, pinned):
    for command in pinned.keys() - {"RULES"}:
        rules = flags_in(helps[command].partition("\nRule options:\n")[2])
        assert rules == (pinned["RULES"] - {"--db"} if "RULES" in pinned[command] else set())


def test_each_command_has_an_example_that_parses(moulin, helps):
    for command, text in helps.items():
        words = shlex.split(re.search(r"^Example: moulin ([^|\n]*)", text, re.M)[1])
        assert words[0] == command
        # An unknown option is the last fault to be reported, and keeps the command from running.
        error = moulin(*words, "--unknown", status=2).stderr
        assert "argument was not expected: --unknown;" in error


def test_the_manual_page_has_every_flag(moulin, flags):
    page = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", input=moulin("manual").stdout)
    commands, rules = page.partition("\nENVIRONMENT")[0].split("\nRULE OPTIONS")
    sections = re.split(r"^   moulin ([a-z]+)", commands, flags=re.M)
    listed = {
        command: set(
            re.findall(r"^ {5,7}(--[a-z-]+)", text + rules * ("rule options too" in text), re.M)
        )
        for command, text in zip(sections[1::2], sections[2::2], strict=True)
    }
    assert listed == flags
    assert "moulin perft DEPTH [POSITION...]" in page
    assert "--distance capture|end" in page


# Each reads the script in ./script, and prints what it offers for each line of $LINES_TYPED.
COMPLETERS = {
    "bash": r"""
        source ./script
        compopt() { :; }
        while IFS= read -r line; do
            read -ra COMP_WORDS <<<"$line"
            [[ $line == *' ' ]] && COMP_WORDS+=('')
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _moulin moulin "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
            echo "${COMPREPLY[*]}"
        done <<<"$LINES_TYPED"
    """,
    "fish": r"""
        source script
        for line in (string split \n -- $LINES_TYPED)
            echo (complete -C $line | string split -f 1 \t)
        end
    """,
    # Zsh completes only at a terminal. There, Tab runs a widget that notes what compadd is given.
    "zsh": r"""
        zmodload zsh/zpty
        zpty shell zsh -f -i
        print -r -- '
            autoload -U compinit && compinit -u -D && source ./script
            compadd() {
                local -a found
                if [[ -z ${(M)@[1,(i)(-|--)]:#-[ODA]} ]]; then builtin compadd -O found "$@"; fi
                offered+=($found)
                builtin compadd "$@"
            }
            note() { offered=(); zle complete-word; print -r -- $offered >>offers; BUFFER= }
            unsetopt auto_list auto_menu
            zle -N note && bindkey "^I" note
        ' >setup
        zpty -w shell 'source ./setup; echo READY$?'
        zpty -r shell output '*READY[0-9]*'
        for line in "${(@f)LINES_TYPED}"; do zpty -w -n shell "$line"$'\t'; done
        zpty -w shell exit
        while zpty -r shell output; do :; done
        cat offers
    """,
}


@pytest.mark.parametrize("shell", COMPLETERS)
def test_a_shell_completes_commands_flags_and_values(moulin, flags, shell, tmp_path):
    expected = {
        "moulin per": {"perft"},
        "moulin perft --distance ": {"capture", "end"},
        "moulin perft --variant t": {"three", "ten", "twelve"},
        "moulin perft --variant m": {"morabaraba-gar"},
        "moulin perft --captures ": {"one", "each-mill"},
        "moulin perft --shuttle ": {"allowed", "banned"},
        "moulin completion z": {"zsh"},
        **{f"moulin {command} --": words | {"--help"} for command, words in flags.items()},
    }
    (tmp_path / "script").write_text(moulin("completion", shell).stdout)
    env = {"PATH": os.environ["PATH"], "HOME": tmp_path, "LINES_TYPED": "\n".join(expected)}
    offers = run(shell, "-c", COMPLETERS[shell], cwd=tmp_path, env=env).splitlines()
    assert dict(zip(expected, (set(line.split()) for line in offers), strict=True)) == expected
