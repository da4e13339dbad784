"""`moulin site`. A stand-in does for the reader here; tests/js/ runs the real one."""

import base64
import hashlib
import json
import re
import shlex
import shutil
import struct

import pytest
import xxhash

LEDGER = ".moulin-site.json"


@pytest.fixture
def reader(tmp_path):
    folder = tmp_path / "reader"
    (folder / "site/style").mkdir(parents=True)
    for name in ("index.js", "site/main.js", "site/style/base.css", "site/service_worker.js"):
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


def index_of(folder):
    return json.loads((folder / "site.json").read_text())


def name_of(content):
    return hashlib.sha256(content).hexdigest()[:12]


def test_the_index_names_a_page_whose_service_worker_checks_every_file(site, out, three):
    assert "offers three" in site(three).stdout
    code = contents(out / index_of(out)["page"])
    assert set(code) == {"main.js", "style/base.css", "service_worker.js"}
    listed = re.search(rb"const integrities = (.*);", code.pop("service_worker.js"))[1]
    assert json.loads(listed) == {
        name: "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
        for name, content in code.items()
    }
    for icon in json.loads((out / "app.webmanifest").read_text())["icons"]:
        content = (out / icon["src"]).read_bytes()
        if icon["type"] == "image/png":
            assert icon["sizes"] == "{}x{}".format(*struct.unpack_from(">II", content, 16))


@pytest.mark.parametrize(
    ("stones", "passes"), [(8, 64 << 10), pytest.param(10, 1 << 20, marks=pytest.mark.slow)]
)
def test_the_pieces_are_named_by_their_contents_and_make_the_whole(
    site, out, solved, stones, passes
):
    database = solved("nine", "--max-stones", stones)
    site(database)
    [entry] = index_of(out)["databases"]
    text = (out / entry["listing"]).read_bytes()
    assert entry == {"name": "nine", "listing": f"databases/nine/{name_of(text)}.json"}
    assert (out / "databases/nine/files.json").read_bytes() == text

    listing = json.loads(text)
    assert any(file["size"] > passes for file in listing["files"].values())
    joined = {"manifest.json": listing["manifest"].encode()}
    for name, file in listing["files"].items():
        joined[name] = b""
        for part in file["parts"]:
            pieces = contents(out / "databases/nine" / part)
            assert max(map(len, pieces.values())) <= 64 << 10
            content = b"".join(pieces[f"64-{number}.bin"] for number in range(len(pieces)))
            assert name_of(content) == part
            joined[name] += content
    assert joined == contents(database)
    assert not list(out.rglob("*.mdb*"))


def test_a_limit_that_the_site_passes_is_refused_with_one_that_works(site, out, three):
    error = site(three, "--max-file-size", "1K", status=2).stderr
    assert not out.exists()
    limit = error.split("at least ")[1].split(",")[0]
    site(three, "--max-file-size", limit)
    limited = contents(out)
    assert max(map(len, limited.values())) <= int(limit[:-1]) << 10
    site(three)
    assert contents(out) == limited


def test_a_second_run_writes_nothing_and_mends_a_piece(site, out, three):
    site(three)
    fresh = contents(out)
    times = {path: path.stat().st_mtime_ns for path in out.rglob("[!.]*.*")}
    site(three)
    assert times == {path: path.stat().st_mtime_ns for path in out.rglob("[!.]*.*")}
    next(out.rglob("64-0.bin")).write_text("cut")
    site(three)
    assert contents(out) == fresh


def test_the_files_of_the_replaced_index_stay_for_one_run(
    moulin, site, out, three, reader, tmp_path
):
    database = shutil.copytree(three, tmp_path / "mine")
    site(database, "--also", three)
    before = contents(out)
    moulin("repack", "--db", database, "--smallest")
    (reader / "site/main.js").write_text("newer")
    assert "of the earlier site stay" in site(database).stdout
    after = contents(out)
    changed = {name for name in before if before[name] != after.get(name)}
    withdrawn = {name for name in before if name.startswith("databases/three/")}
    mutable = {LEDGER, "site.json", "service_worker.js", "databases/mine/files.json"}
    assert changed == withdrawn | mutable
    assert not (out / "databases/three").exists()

    site(database)
    moulin("site", tmp_path / "fresh", "--db", database, "--reader", reader)
    assert contents(out) == contents(tmp_path / "fresh")


def test_a_rewrite_keeps_what_the_owner_has_edited_or_added(site, out, three, reader, solved):
    site(three)
    style = index_of(out)["page"] + "style/base.css"
    part = next(out.rglob("64-0.bin")).parent.relative_to(out)
    mine = dict.fromkeys(("index.html", "CNAME", f"{part}/notes.txt", style), b"mine")
    for name, content in mine.items():
        (out / name).write_bytes(content)
    before = contents(out)
    assert site(three, status=2).stderr.endswith(f"again: {style}\n")
    assert contents(out) == before

    (reader / "site/main.js").write_text("newer")
    for _ in range(2):
        assert "Kept your own index.html" in site(solved("five")).stdout
    assert contents(out).items() >= mine.items()
    assert list(contents(out / "databases/three")) == [f"{part.name}/notes.txt"]


def test_a_file_of_the_owner_that_the_site_needs_stops_the_run(site, out, three, reader, solved):
    site(three)
    (out / "databases/five").mkdir()
    for name in ("databases/five/files.json", "service_worker.js"):
        (out / name).write_text("mine")
    before = contents(out)
    (reader / "site/main.js").write_text("newer")
    error = site(solved("five"), status=2).stderr
    assert error.endswith("again: databases/five/files.json, service_worker.js\n")
    assert contents(out) == before


def test_nothing_outside_the_folder_is_removed(site, out, three):
    site(three)
    outside = out.parent / "outside"
    outside.write_text("x")
    others = [["../outside", ""], [str(outside), ""]]
    (out / LEDGER).write_text(json.dumps({"last": [], "others": others}))
    site(three)
    assert outside.exists()


@pytest.fixture
def first_site(out, three):
    """A site as moulin 1.0 wrote it, with a shorter page and one split file."""
    page = {"index.html": "old", "main.js": "old", "service_worker.js": "__MOULIN_SITE_VERSION__"}
    folder = shutil.copytree(three, out / "databases/three")
    listing = json.dumps({"files": {path.name: {} for path in folder.glob("*.mdb")}})
    (folder / "files.json").write_text(listing)
    (folder / "3-3-0-0.mdb").rename(folder / "3-3-0-0.mdb.000")
    entry = {"name": "three", "listing": "databases/three/files.json", "url": "databases/three/"}
    index = {"format": "moulin-site", "files": list(page), "databases": [entry]}
    checksums = "".join(map(xxhash.xxh3_64_hexdigest, [*page.values(), listing]))
    version = xxhash.xxh3_64_hexdigest(checksums + json.dumps(index, separators=(",", ":")))
    (out / "site.json").write_text(json.dumps({**index, "version": version}))
    for name, text in page.items():
        (out / name).write_text(text.replace("__MOULIN_SITE_VERSION__", version))


@pytest.mark.usefixtures("first_site")
def test_a_site_of_the_first_release_is_replaced_whole(moulin, site, out, three, reader, tmp_path):
    assert "lies in the site" in site(out / "databases/three", status=2).stderr
    site(three)
    moulin("site", tmp_path / "fresh", "--db", three, "--reader", reader)
    assert contents(out) == contents(tmp_path / "fresh")


@pytest.mark.usefixtures("first_site")
def test_an_edited_page_of_the_first_release_is_not_lost(site, out, three):
    (out / "main.js").write_text("mine")
    for name in site(three, status=2).stderr.split("again: ")[1].strip().split(", "):
        (out / name).unlink()
    site(three)
    assert (out / "main.js").read_text() == "mine"


def test_a_database_at_another_address_is_listed_and_not_copied(site, out, three):
    site(three, "--db-url", "https://example.org/mill")
    [database] = index_of(out)["databases"]
    assert [f"databases/{name}" for name in contents(out / "databases")] == [database["listing"]]
    assert database["url"] == "https://example.org/mill/"


@pytest.mark.slow
def test_a_site_too_large_for_free_hosts_names_the_repack(site, out, whole_database):
    nine = whole_database("nine-100")
    advice = site(nine).stdout
    shutil.rmtree(out)
    assert "too large for free hosts" in advice
    assert shlex.split(advice.splitlines()[-1])[1:] == ["repack", "--db", str(nine), "--smallest"]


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
    [database] = index_of(out)["databases"]
    assert database["name"] == 'é #1?"'
    assert database["listing"].startswith("databases/%C3%A9%20%231%3F%22/")


@pytest.mark.parametrize("name", ["index.html", "site.json"])
def test_a_folder_of_other_files_is_left_alone(site, out, three, name):
    out.mkdir()
    (out / name).write_text("{}")
    assert "name a new or empty folder" in site(three, status=2).stderr
    assert contents(out) == {name: b"{}"}


def test_two_databases_may_not_share_a_name(site, three):
    assert "are named 'three'" in site(three, "--also", three, status=2).stderr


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
