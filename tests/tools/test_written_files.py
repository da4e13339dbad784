"""No command loses a file of the user's: each that writes one meets the same kinds of file."""

import fcntl
import os
import shutil
import stat

import pytest

PEOPLE = ("--white", "person", "--black", "person")
ENGINE = "uci:sh -c 'exit'"


@pytest.fixture
def db(three, tmp_path_factory):
    return shutil.copytree(three, tmp_path_factory.mktemp("copy") / "three")


@pytest.fixture(params=["export", "play"])
def write(request, moulin, db):
    """Runs a command that takes the name of a file and `--force`."""

    def run(file, *options, **how):
        before = ("--sector", "3-3") if request.param == "export" else (*PEOPLE, "--save")
        return moulin(request.param, "--db", db, *options, *before, file, **how)

    run.magic = b"\x93NUMPY" if request.param == "export" else b"[Event "
    return run


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_file_is_replaced_only_by_force(write, tmp_path):
    file = tmp_path / "mine"
    file.write_text("precious")
    assert "--force" in write(file, status=2).stderr
    assert contents(tmp_path) == {"mine": b"precious"}
    write(file, "--force")
    assert file.read_bytes().startswith(write.magic)


def test_links_modes_and_parts_are_kept(write, tmp_path):
    real, link, part = tmp_path / "real", tmp_path / "link", tmp_path / "link.part"
    for file in (real, part, tmp_path / "real.part"):
        file.write_text("precious")
    real.chmod(0o640)
    link.symlink_to("real")
    write(link, "--force")
    assert (link.is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o640)
    found = contents(tmp_path)
    assert found.pop("real").startswith(write.magic)
    assert found.pop("link").startswith(write.magic)
    assert found == {"link.part": b"precious", "real.part": b"precious"}


def test_a_new_file_follows_the_umask_and_a_link_to_nothing(write, tmp_path):
    name = "n" * 255
    (tmp_path / "link").symlink_to(name)
    write("link", cwd=tmp_path, umask=0o027)
    assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o640
    assert (tmp_path / "link").is_symlink()


def test_a_second_writer_is_refused_and_a_dead_one_is_cleared_away(write, tmp_path):
    draft = tmp_path / ".file.moulin-part"
    draft.write_text("half")
    with draft.open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert "another moulin is writing" in write(tmp_path / "file", status=1).stderr
        assert contents(tmp_path) == {draft.name: b"half"}
    write(tmp_path / "file")
    assert list(contents(tmp_path)) == ["file"]


def test_exports_at_the_same_time_leave_one_whole_file(moulin, endgame, three, tmp_path):
    calls = [("export", "--db", db, "--sector", "3-3") for db in (endgame, three)]
    whole = [moulin(*call, "-", stdin=b"").stdout for call in calls]
    running = [moulin.start(*call, tmp_path / "file") for call in calls]
    for process in running:
        process.communicate()
    (winner,) = (i for i, process in enumerate(running) if process.returncode == 0)
    assert contents(tmp_path) == {"file": whole[winner]}


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write any file")
def test_a_read_only_file_stays(write, tmp_path):
    file = tmp_path / "mine"
    file.write_text("precious")
    file.chmod(0o444)
    assert "Permission denied" in write(file, "--force", status=1).stderr
    assert contents(tmp_path) == {"mine": b"precious"}


def test_no_force_replaces_a_file_of_the_database(write, db, tmp_path):
    before = contents(db)
    (tmp_path / "link").symlink_to(db / "3-3-0-0.mdb")
    for file in (db / "manifest.json", "manifest.json", tmp_path / "link", db / "9-9-0-0.mdb"):
        assert "belongs to a database" in write(file, "--force", cwd=db, status=2).stderr
    assert contents(db) == before


def test_nor_does_export_replace_a_sector_that_lies_elsewhere(moulin, db, tmp_path):
    moved = shutil.move(db / "3-3-0-0.mdb", tmp_path / "moved")
    (db / "3-3-0-0.mdb").symlink_to(moved)
    moulin("export", moved, "--force", "--db", db, "--sector", "3-3", status=2)
    moulin("verify", "--db", db)


def test_the_save_prompt_keeps_a_part_and_then_the_mode(moulin, tmp_path):
    (tmp_path / "a.pgn.part").write_text("precious")
    with moulin.start("play", *PEOPLE, cwd=tmp_path) as game:
        print("save a.pgn", file=game.stdin, flush=True)
        assert any("Saved in" in line for line in game.stdout)
        (tmp_path / "a.pgn").chmod(0o600)
        game.communicate("d6\n")
    assert "1. d6 *" in (tmp_path / "a.pgn").read_text()
    assert stat.S_IMODE((tmp_path / "a.pgn").stat().st_mode) == 0o600
    assert (tmp_path / "a.pgn.part").read_text() == "precious"


def test_a_tournament_keeps_links_modes_parts_and_notes(moulin, three, tmp_path):
    out = tmp_path / "out"
    call = ("tournament", "--db", three, "--out", out, "Zoë=person", "Bo=person", "--rounds", 1)
    moulin(*call, stdin="b2\nquit\n")
    record, table = out / "games" / "000001.pgn", tmp_path / "table.csv"
    record.write_text(record.read_text().replace("b2", "b2! {the centre}"))
    record.chmod(0o600)
    (out / "standings.csv").rename(table)
    (out / "standings.csv").symlink_to(table)
    (out / "standings.csv.part").write_text("precious")
    moulin(*call, stdin="resign\n")
    assert "1. b2! {the centre} 1-0" in record.read_text()
    assert stat.S_IMODE(record.stat().st_mode) == 0o600
    assert table.read_bytes().startswith(b"\xef\xbb\xbfrank,")
    assert '1,"Zoë",1,' in table.read_text(encoding="utf-8")
    assert (out / "standings.csv.part").read_text() == "precious"


@pytest.mark.parametrize("command", [("play", "--white"), ("tournament", "easy")])
def test_a_log_is_added_to_nothing_but_a_log(moulin, db, tmp_path, command):
    (tmp_path / "game.pgn").write_text("1. b2 *\n")
    (tmp_path / "busy.log").write_text("0.001 A > uci\n")
    before = contents(tmp_path), contents(db)
    call = (*command, ENGINE, "--db", db, "--engine-log")
    for file in ("game.pgn", db / "manifest.json", db / "9-9-0-0.mdb"):
        assert "choose another name" in moulin(*call, file, cwd=tmp_path, status=2).stderr
    with (tmp_path / "busy.log").open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert "another moulin" in moulin(*call, "busy.log", cwd=tmp_path, status=1).stderr
    assert (contents(tmp_path), contents(db)) == before


def test_the_log_and_the_record_are_two_files(moulin, tmp_path):
    call = ("play", *PEOPLE, "--save", "game", "--force", "--engine-log", "./game")
    assert "the same file" in moulin(*call, cwd=tmp_path, status=2).stderr
    assert contents(tmp_path) == {}
