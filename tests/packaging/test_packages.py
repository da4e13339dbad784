"""Each way of getting moulin works outside the checkout.

The builds here repeat the compiler's command lines of build/, so with ccache they compile little.
For that, each builds in build/ under its own copy of the sources, with the same settings.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy
import pytest

pytestmark = pytest.mark.packaging
on_debian = pytest.mark.skipif(not Path("/etc/debian_version").exists(), reason="needs Debian")

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"

# Three men's morris is won by b2 alone, a corner draws, and an edge loses.
FIRST_MOVES = sorted(
    ["b2 win"]
    + [f"{corner} draw" for corner in ("a1", "a3", "c1", "c3")]
    + [f"{edge} loss" for edge in ("a2", "b1", "b3", "c2")]
)


def setting(name):
    return re.search(rf"^{name}:\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M)[1]


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    return tmp_path_factory.mktemp("packaging")


@pytest.fixture(scope="module")
def run(work):
    """Runs a command in the work folder, and returns what it prints."""
    common = {
        **{name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
        "CCACHE_BASEDIR": str(work),
        "CXX": setting("CMAKE_CXX_COMPILER"),
        "CMAKE_GENERATOR": "Ninja",
        "CMAKE_BUILD_TYPE": "Release",
        "MOULIN_HOME": str(work / "home"),
        "TMPDIR": str(work),
    }

    def run_command(*command, **env):
        done = subprocess.run(
            list(map(str, command)),
            cwd=work,
            env=common | {name: str(value) for name, value in env.items()},
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run_command


@pytest.fixture(scope="module")
def warnings_setting():
    return f"-DMOULIN_WARNINGS_AS_ERRORS={setting('MOULIN_WARNINGS_AS_ERRORS')}"


@pytest.fixture(scope="module")
def repository(work, run):
    """A git repository of the tree as it stands, committed or not."""
    folder = work / "repository"
    names = run("git", "-C", ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", "--all")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=Snapshot")
    return folder


@pytest.fixture(scope="module")
def prefix(work, run):
    """An installation that has been moved since, as one in a tarball would be."""
    run("cmake", "--install", BUILD, "--prefix", work / "staged")
    return (work / "staged").rename(work / "prefix")


@pytest.fixture(scope="module")
def three(solved):
    return solved("three")


def assert_solves(run, program, folder):
    run(program, "solve", "--variant", "three", "--distance", "end", "--db", folder)
    answer = json.loads(run(program, "query", "--json", "--db", folder))
    assert (answer["value"], answer["distance"], answer["moves"][0]["move"]) == ("win", 9, "b2")


def assert_rates_first_moves(output):
    assert output.splitlines()[0] == "b2 win"
    assert sorted(output.splitlines()) == FIRST_MOVES


def test_the_installed_command_solves(prefix, run, tmp_path):
    assert_solves(run, prefix / "bin" / "moulin", tmp_path / "db")
    assert (prefix / "share/man/man1/moulin.1").read_text() == run(prefix / "bin/moulin", "manual")
    assert [path.name for path in (prefix / "include").iterdir()] == ["moulin"]


def test_the_manual_and_the_examples_are_installed(prefix, repository):
    installed = prefix / "share/doc/moulin"
    examples = [path for path in (repository / "examples").rglob("*") if path.is_file()]
    assert examples
    for path in examples:
        assert (installed / path.relative_to(repository)).read_bytes() == path.read_bytes()
    assert all((installed / name).is_file() for name in ("guide-moves.md", "openapi.json"))


def test_find_package_from_cpp(prefix, repository, run, three, tmp_path):
    run("cmake", "-S", repository / "examples/cpp", "-B", tmp_path, CMAKE_PREFIX_PATH=prefix)
    run("cmake", "--build", tmp_path)
    assert_rates_first_moves(run(tmp_path / "best_moves", three))


def test_find_package_from_c(prefix, repository, run, three, tmp_path):
    no_cpp = "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON"
    run("cmake", "-S", repository / "examples/c", "-B", tmp_path, no_cpp, CMAKE_PREFIX_PATH=prefix)
    run("cmake", "--build", tmp_path)
    assert run(tmp_path / "best_move", three) == "b2 win\n"
    assert run(tmp_path / "best_move", three, "a1 a2 b1 b2 c1") == "the game is over\n"
    game = run(tmp_path / "self_play", 4, 2, *three.iterdir()).splitlines()
    assert (game[0], game[-1]) == ("b2", "White wins")


@pytest.mark.parametrize(
    ("package", "compiler", "standard", "source"),
    [("moulin", "c++", "c++20", "cpp/best_moves.cpp"), ("moulin-c", "cc", "c99", "c/best_move.c")],
)
def test_pkg_config(prefix, repository, run, three, package, compiler, standard, source):
    libraries = prefix / setting("CMAKE_INSTALL_LIBDIR")
    flags = run(
        "pkg-config", "--cflags", "--libs", package, PKG_CONFIG_PATH=libraries / "pkgconfig"
    )
    run(compiler, f"-std={standard}", repository / "examples" / source, *flags.split(), "-o", "app")
    assert run("./app", three, LD_LIBRARY_PATH=libraries).startswith("b2 win\n")


def test_the_examples_are_still_those_of_the_first_release(repository):
    """The tests here run them, and so show that its programs work. Put new ones in new files."""
    names = [
        "c/CMakeLists.txt",
        "c/best_move.c",
        "c/self_play.c",
        "c/utf8.manifest",
        "cpp/CMakeLists.txt",
        "cpp/best_moves.cpp",
        "fetch/CMakeLists.txt",
        "python/best_moves.py",
    ]
    joined = b"".join((repository / "examples" / name).read_bytes() for name in names)
    assert hashlib.sha256(joined).hexdigest().startswith("e1c28a396e367c4c")


RELEASED_SNIPPETS = dict(
    re.findall(
        r"## (\S+)\n\n```\w+\n(.*?)```",
        Path(__file__).with_name("released_snippets.md").read_text(),
        re.S,
    )
)
CPP_PROGRAM = """
#include <iostream>
#include <moulin/moulin.hpp>
int main() {
#include "library.cpp"
}
"""
# It prints the best move as the first snippet finds it. It then opens the same files through
# callbacks, and closes a mill that takes b2, which is point 18.
C_PROGRAM = r"""
#include <moulin/moulin.h>
#include <stdio.h>
static FILE* open_at(const char* file, long offset, int whence) {
    char path[99];
    sprintf(path, "nine-100/%s", file);
    FILE* opened = fopen(path, "rb");
    fseek(opened, offset, whence);
    return opened;
}
int64_t size(void* context, const char* file) { return ftell(open_at(file, 0, SEEK_END)); }
int64_t read(void* context, const char* file, uint64_t offset, void* bytes, size_t count) {
    return fread(bytes, 1, count, open_at(file, offset, SEEK_SET));
}
static void draw(moulin_state state) { printf(" %u", state.position.mover); }
static int ask_for_one_of(uint32_t victims) { return 18; }
int main(void) {
#include "library.c"
    char text[MOULIN_TEXT_SIZE];
    moulin_turn_text(database, &best.turn, text, sizeof text, &error);
    fputs(text, stdout);
    void *context = NULL, (*release)(void*) = NULL;
#include "source.c"
    const int from = MOULIN_NONE, to = 2;
    moulin_game_new(database, NULL, &game, &error);
    moulin_game_play_text(game, "a7 b2 d7 f2", &error);
#include "pending.c"
    return error.status;
}
"""


def test_the_snippets_of_the_first_release_run(prefix, run, solved, work):
    """With three stones a side, which stands in for the whole game under its folder's name."""
    database = solved("nine", "--stones", 3)
    (work / "home").mkdir(exist_ok=True)
    for folder in work, work / "home":
        (folder / "nine-100").symlink_to(database)
    for name, text in (RELEASED_SNIPPETS | {"main.cpp": CPP_PROGRAM, "main.c": C_PROGRAM}).items():
        (work / name).write_text(text)
    query = run(prefix / "bin/moulin", "query", "--json", "--db", database, "--moves", "d6 f4 b4")
    best = json.loads(query)["moves"][0]

    libraries = prefix / setting("CMAKE_INSTALL_LIBDIR")
    # White's mill is the points 0 to 2, and Black is left with f2, which is point 20.
    for package, compiler, printed in [
        ("moulin", ["c++", "-std=c++20", "main.cpp"], f"{best['move']} {best['value']}"),
        ("moulin-c", ["cc", "-std=c99", "main.c"], f"{best['move']} {0b111} {1 << 20}"),
    ]:
        flags = run(
            "pkg-config", "--cflags", "--libs", package, PKG_CONFIG_PATH=libraries / "pkgconfig"
        )
        run(*compiler, *flags.split(), "-o", "app")
        assert run("./app", LD_LIBRARY_PATH=libraries) == printed

    # Python checks a folder's rules, so there three stones are made the default.
    program = [
        "import functools, moulin, numpy",
        "moulin.Database = functools.partial(moulin.Database, 'nine-100')",
        "moulin.Position = functools.partial(moulin.Position, rules=moulin.Database().rules)",
        *(RELEASED_SNIPPETS[name] for name in ("README.py", "library.py")),
        "positions = [position]",
        RELEASED_SNIPPETS["batch.py"],
        "print(moulin.Outcome(outcomes[0]))",
    ]
    lines = run(sys.executable, "-c", "\n".join(program), PYTHONPATH=BUILD / "python").splitlines()
    assert (lines[0], lines[2]) == (best["move"], best["value"])
    assert lines[1].startswith(f"{best['move']} {best['value']} ")


def test_the_libraries_hold_no_solver_and_export_only_the_api(prefix, run):
    libraries = prefix / setting("CMAKE_INSTALL_LIBDIR")
    wanted = run("nm", "--undefined-only", libraries / "libmoulin.a")
    assert "ZSTD_" in wanted
    assert not re.search(
        r"\b(GOMP_|omp_|__kmpc_|MPI_|exit$|stdout$|stderr$|_ZSt4c(out|err))", wanted, re.M
    )

    shared = libraries / "libmoulin_c.so"
    header = (prefix / "include/moulin/moulin.h").read_text()
    exported = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", shared)
    assert {symbol.partition("@")[0] for symbol in exported.split()} - {"MOULIN_2"} == set(
        re.findall(r"\b(moulin_\w+)\(", header)
    )
    assert re.search(r"SONAME\s+libmoulin_c\.so\.2\n", run("objdump", "-p", shared))


def test_fetch_content(repository, run, three, work, warnings_setting):
    configure = [
        *("cmake", "-S", repository / "examples/fetch", warnings_setting),
        f"-DMOULIN_URL={repository.as_uri()}",
        f"-DFETCHCONTENT_BASE_DIR={work / 'fetched'}",
        "-DCMAKE_DISABLE_FIND_PACKAGE_OpenMP=ON",
        "-DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON",
    ]
    # The first run fetches the sources, under which the build folder has to lie for ccache.
    run(*configure, "-B", work / "fetch")
    build = work / "fetched" / "moulin-src" / "build"
    # So must the generated units, as they do in build/. ccache follows these links.
    build.mkdir()
    for layer in "game", "records", "indexing", "db", "analysis":
        generated = work / "fetched" / "moulin-build" / layer
        generated.rename(build / layer)
        generated.symlink_to(build / layer)
    run(*configure, "-B", build)
    run("cmake", "--build", build, "--target", "best_moves")
    assert_rates_first_moves(run(build / "best_moves", three))


@on_debian
def test_the_debian_package(run, tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    (package,) = tmp_path.glob("moulin_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends")
    assert all(name in depends for name in ("libzstd1", "libmagic1", "libmicrohttpd"))
    run("apt-get", "install", "--simulate", package)

    run("dpkg-deb", "--extract", package, tmp_path / "root")
    usr = tmp_path / "root" / "usr"
    assert_solves(run, usr / "bin" / "moulin", tmp_path / "db")
    for name in "bash-completion/completions/moulin", "zsh/vendor-completions/_moulin":
        assert "--move-limit" in (usr / "share" / name).read_text()


@pytest.fixture(scope="module")
def pip_build(warnings_setting):
    """Options and environment with which pip builds, offline if the backend is at hand."""
    options = ["--no-deps", "--config-settings=build-dir=build"]
    env = {"CMAKE_ARGS": warnings_setting}
    if backend := os.environ.get("MOULIN_BUILD_BACKEND"):
        options += ["--no-build-isolation", "--no-index"]
        env["PYTHONPATH"] = backend
    return options, env


@pytest.fixture
def python(run, tmp_path):
    """That of a new environment, which takes pip and NumPy from the system."""
    run(sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", tmp_path / "venv")
    return tmp_path / "venv" / "bin" / "python"


def assert_package_works(run, python, repository, folder):
    program = python.with_name("moulin")
    assert_solves(run, program, folder)
    assert_rates_first_moves(run(python, repository / "examples/python/best_moves.py", folder))

    facts = (
        "import importlib.metadata, moulin, sys;"
        "print(moulin.__path__[0], moulin.__version__, importlib.metadata.version('moulin'),"
        " moulin.Database(sys.argv[1]).probe_batch(0, 0, 3, 3)[1])"
    )
    place, version, declared_version, distance = run(python, "-c", facts, folder).split()
    assert Path(place).is_relative_to(python.parents[1])
    assert all((Path(place) / name).is_file() for name in ("py.typed", "_core.pyi"))
    assert version == declared_version == run(program, "--version").split()[1]
    assert distance == "9"


@pytest.fixture(scope="module")
def wheel(pip_build, repository, run, work):
    options, env = pip_build
    run(sys.executable, "-m", "pip", "wheel", *options, "--wheel-dir", work, repository, **env)
    shutil.rmtree(repository / "build")
    (built,) = work.glob("moulin-*.whl")
    return built


def libraries_of(run, *binaries):
    """The files that these load, by their names."""
    found = re.findall(r"\s(/\S+) \(0x", run("ldd", *binaries))
    return {Path(path).name: Path(path) for path in found}


def test_the_wheel(python, repository, run, tmp_path, wheel):
    run(python, "-m", "pip", "install", "--no-index", wheel)
    assert_package_works(run, python, repository, tmp_path / "db")


@on_debian
def test_the_wheel_carries_its_libraries_and_their_licences(run, tmp_path, wheel):
    assert wheel.stat().st_size < 12_000_000
    run(
        *(sys.executable, "-m", "pip", "install", "--no-index", "--no-deps"),
        *("--target", tmp_path, wheel),
    )
    (module,) = tmp_path.glob("moulin/_core*.so")
    loaded = libraries_of(run, tmp_path / "bin/moulin", module)
    carried = {name for name, path in loaded.items() if path.resolve().is_relative_to(tmp_path)}
    outside = {name.split(".so")[0] for name in loaded.keys() - carried}
    assert {name for name in outside if not name.startswith("ld-")} <= {
        *("libc", "libm", "libgcc_s", "libstdc++")
    }
    assert "libzstd-moulin.so.1" in carried

    with zipfile.ZipFile(wheel) as archive:
        licences = {
            Path(name).name: archive.read(name).decode()
            for name in archive.namelist()
            if "/licenses/bundled/" in name
        }
    assert all(f"{name.replace('-moulin', '')}: " in licences["SOURCES"] for name in carried)
    assert "Copyright" in licences["libzstd1"]
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in licences["LGPL-2.1"]


@pytest.fixture
def run_bare(run, tmp_path):
    """Like `run`, where the system's library folder holds only the C++ runtime, and what Python
    and NumPy load."""
    namespace = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else [])]
    if subprocess.run([*namespace, "true"], capture_output=True, check=False).returncode:
        pytest.skip("needs a mount namespace")
    runtime = run("c++", "-print-file-name=libstdc++.so.6").strip()
    kept = {"libstdc++.so.6": Path(runtime)}
    kept |= libraries_of(run, runtime, sys.executable, *Path(numpy.__path__[0]).rglob("*.so"))
    bare = tmp_path / "bare"
    bare.mkdir()
    for name, path in kept.items():
        shutil.copy(path, bare / name)
    assert not re.search("zstd|xxhash|fmt|magic|microhttpd|gnutls", " ".join(kept))
    script = 'mount --bind "$1" "$2" && shift 2 && exec "$@"'
    system = kept["libc.so.6"].resolve().parent
    shutil.copytree(system / "gconv", bare / "gconv")  # The C library's own tables for iconv.
    return lambda *command: run(*namespace, "sh", "-c", script, "sh", bare, system, *command)


@on_debian
def test_the_wheel_on_a_machine_without_the_libraries(
    python, repository, run_bare, tmp_path, wheel
):
    with pytest.raises(AssertionError, match="error while loading shared libraries"):
        run_bare(BUILD / "moulin", "--version")

    run_bare(python, "-m", "pip", "install", "--no-index", wheel)
    assert_package_works(run_bare, python, repository, tmp_path / "db")
    # These need libmagic without its database.
    for encoding in "cp1252", "utf-16", "utf-8":
        record = tmp_path / "game.pgn"
        record.write_text('[White "Zoé €"]\n\n1. b2 a3\n', encoding=encoding)
        review = run_bare(
            python.with_name("moulin"), "analyze", record, "--json", "--db", tmp_path / "db"
        )
        assert json.loads(review)["tags"] == {"White": "Zoé €"}


def test_pip_install_from_git(pip_build, python, repository, run, tmp_path):
    options, env = pip_build
    url = f"git+{repository.as_uri()}"
    run(python, "-m", "pip", "install", "--no-cache-dir", *options, url, **env)
    assert_package_works(run, python, repository, tmp_path / "db")
