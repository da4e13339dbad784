"""`moulin site`. A stand-in does for the reader here; tests/js/ runs the real one."""

import json
import shutil

import pytest


@pytest.fixture
def reader(tmp_path):
    folder = tmp_path / "reader"
    folder.mkdir()
    for name in ("wasm.bin", "index.js", "node.js", "package.json"):
        (folder / name).write_text(name)
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def site(moulin, reader, out):
    def run(database, *options, **more):
        return moulin("site", out, "--db", database, "--reader", reader, *options, **more)

    return run


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def test_a_site_holds_the_page_the_reader_and_the_database(site, out, three):
    assert "offers three" in site(three).stdout
    files = contents(out)
    described = json.loads(files.pop("site.json"))
    assert described["databases"] == [
        {"name": "three", "listing": "databases/three/files.json", "url": "databases/three/"}
    ]
    assert set(described["files"]) == {name for name in files if not name.startswith("databases/")}
    assert contents(out / "reader") == {"wasm.bin": b"wasm.bin", "index.js": b"index.js"}
    assert b'<meta name="moulin-site" />' in files["index.html"]
    assert not any(b"__MOULIN_SITE_VERSION__" in content for content in files.values())

    copied = contents(out / "databases/three")
    listing = json.loads(copied.pop("files.json"))
    assert copied == contents(three)
    assert listing["manifest"].encode() == copied.pop("manifest.json")
    assert {name: file["size"] for name, file in listing["files"].items()} == {
        name: len(content) for name, content in copied.items()
    }


def test_no_file_passes_the_limit_and_the_parts_make_the_whole(site, out, solved):
    database = solved("nine", "--max-stones", 8)
    site(database, "--max-file-size", "64K")
    files = contents(out)
    assert max(map(len, files.values())) == 64 << 10
    for name, whole in contents(database).items():
        parts = sorted(path for path in files if path.startswith(f"databases/nine/{name}"))
        assert b"".join(files[part] for part in parts) == whole


def test_a_limit_that_the_page_passes_is_refused_with_one_that_works(site, out, three):
    error = site(three, "--max-file-size", "1K", status=2).stderr
    assert not out.exists()
    site(three, "--max-file-size", error.split("at least ")[1].split(",")[0])


def test_a_second_run_gives_what_a_first_would_and_keeps_the_users_files(site, out, three, solved):
    database = solved("nine", "--max-stones", 8)
    site(database)
    fresh = contents(out)
    times = {path: path.stat().st_mtime_ns for path in out.rglob("*.*")}
    site(database)
    assert times == {path: path.stat().st_mtime_ns for path in out.rglob("*.*")}

    site(database, "--max-file-size", "64K", "--also", three)
    other = json.loads((out / "site.json").read_text())
    assert [each["name"] for each in other["databases"]] == ["nine", "three"]
    assert other["version"] != json.loads(fresh["site.json"])["version"]
    # As an older page, an interrupted run and the site's owner would leave them.
    other["files"] += ["old.js", "../outside"]
    (out / "site.json").write_text(json.dumps(other))
    for name in ("old.js", "../outside", "databases/nine/9-9-0-0.mdb.part", "CNAME"):
        (out / name).write_text("x")
    site(database)
    assert contents(out) == {**fresh, "CNAME": b"x"}
    assert (out.parent / "outside").exists()
    assert not (out / "databases/three").exists()


def test_a_database_at_another_address_is_listed_and_not_copied(site, out, three):
    site(three, "--db-url", "https://example.org/mill")
    assert list(contents(out / "databases")) == ["three/files.json"]
    [database] = json.loads((out / "site.json").read_text())["databases"]
    assert database["url"] == "https://example.org/mill/"


@pytest.mark.parametrize("url", ["", "example.org/x", "https://", "https://example.org/?a", "a b"])
def test_a_wrong_address_is_refused(site, three, url):
    assert "--db-url takes" in site(three, "--db-url", url, status=2).stderr


@pytest.mark.parametrize(
    "url",
    [
        "https://ann:secret@example.org/x",
        "https://secret@example.org",
        "//ann:secret@example.org/x",
        "https:///ann:secret@example.org/x",
        "https://ann:12/secret@example.org/x",
        "https://example.org/x?secret",
        "https://example.org/x#secret",
        "https://example.org/x;session=secret",
        "ftp://ann:secret@example.org/x",
    ],
)
def test_a_credential_in_the_address_is_neither_published_nor_repeated(site, out, three, url):
    error = site(three, "--db-url", url, status=2).stderr
    assert "--db-url takes" in error
    assert "secret" not in error
    assert not out.exists()


def test_a_site_holds_no_path_of_the_machine(moulin, site, out, three, tmp_path):
    board = tmp_path / "mine.json"
    rules = json.loads((three / "manifest.json").read_text())["rules"]
    del rules["name"]
    board.write_text(json.dumps(rules))
    moulin("solve", "--board", board, "--db", tmp_path / "mine")
    site(three, "--db-url", "https://example.org/mill@main/", "--also", tmp_path / "mine")
    for name, content in contents(out).items():
        for path in (tmp_path, three.parent):
            assert bytes(path) not in content, name


def test_a_name_stays_one_step_of_an_address(site, out, three, tmp_path):
    site(shutil.copytree(three, tmp_path / 'é #1?"'))
    [database] = json.loads((out / "site.json").read_text())["databases"]
    assert (database["name"], database["url"]) == ('é #1?"', "databases/%C3%A9%20%231%3F%22/")


@pytest.mark.parametrize("name", ["index.html", "site.json"])
def test_a_folder_of_other_files_is_left_alone(site, out, three, name):
    out.mkdir()
    (out / name).write_text("{}")
    assert "name a new or empty folder" in site(three, status=2).stderr
    assert contents(out) == {name: b"{}"}


def test_a_database_is_never_written_over(site, out, three):
    site(three)
    shutil.copytree(three, out / "databases/mine")
    before = contents(out)
    assert "lies in the site" in site(out / "databases/three", status=2).stderr
    mine = shutil.copytree(three, out.parent / "mine")
    assert "not the site's" in site(mine, status=2).stderr
    assert "are named 'three'" in site(three, "--also", three, status=2).stderr
    site(three)
    assert contents(out) == before


def test_a_damaged_database_is_not_published(site, out, three, tmp_path):
    file = shutil.copytree(three, tmp_path / "damaged") / "3-3-0-0.mdb"
    file.write_bytes(file.read_bytes()[:-9] + b"123456789")
    assert "fails its checksum" in site(file.parent, status=1).stderr
    assert not out.exists()


def test_the_reader_is_found_beside_the_program_or_its_script_is_named(
    moulin, reader, out, three, tmp_path
):
    def run(folder, status):
        (tmp_path / folder).mkdir(exist_ok=True)
        program = type(moulin)(shutil.copy(moulin.binary, tmp_path / folder), moulin.home)
        return program("site", out, "--db", three, status=status).stderr

    assert "run scripts/build-reader" in run("bin", 2)
    script = tmp_path / "scripts/build-reader"
    script.parent.mkdir()
    script.touch()
    assert f"`{script}`" in run("build", 2)
    assert not out.exists()
    shutil.copytree(reader, tmp_path / "build/reader")
    run("build", 0)
    shutil.copytree(reader, tmp_path / "share/moulin/reader")
    run("bin", 0)
