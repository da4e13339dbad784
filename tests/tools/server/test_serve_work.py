"""`moulin serve` shows its clients no path, and works for none that has left."""

import contextlib
import shutil
import socket

import pytest
from serving import read_to_end, serving, statuses


@pytest.mark.parametrize("chosen", [False, True])
@pytest.mark.parametrize("harm", ["no sector", "bad sector", "bad manifest", "no manifest"])
def test_a_fault_shows_no_path_and_its_remedy_works(moulin, paste, solved, harm, chosen):
    place = moulin.home / "Ann's databases" if chosen else moulin.home
    folder = shutil.copytree(solved("three"), place / "my game")
    with serving(moulin, *(["--db", folder] if chosen else [])) as server:
        file = folder / ("0-0-3-3.mdb" if "sector" in harm else "manifest.json")
        file.unlink() if harm.startswith("no") else file.write_text("torn")
        for path in ("position", "stats?partial=true", "databases", "zugzwangs?sector=0-0-3-3"):
            reply = server.send("GET", f"/api/{path}").content.decode()
            assert str(moulin.home.parent) not in reply
        if harm == "no manifest" and not chosen:
            return  # The folder is then no database, and the remedy would solve the standard game.
        error = server.get("position", status=404 if harm.startswith("no") else 500)
        assert error["error"].startswith("my game")
        assert ("command" in error) != chosen
        paste(
            next(line for line in server.process.stderr if "`" in line)
            if chosen
            else error["error"]
        )
        assert server.get("position")["value"] == "win"


def test_work_stops_for_a_client_that_has_left(moulin, solved):
    """Only four such requests run at once, and each would take far longer than the first check."""
    request = b"GET /api/zugzwangs?sector=4-4 HTTP/1.1\r\nHost: localhost\r\n\r\n"
    db = solved("nine", "--max-stones", 8)
    with serving(moulin, "--db", db) as server, contextlib.ExitStack() as stack:
        clients = [stack.enter_context(server.connect()) for _ in range(12)]
        for client in clients:
            client.sendall(request)
            client.shutdown(socket.SHUT_WR)
        replies = [read_to_end(client) for client in clients]
        assert any(b"the client closed" in reply for reply in replies)
        assert all(len(statuses(reply)) == 1 for reply in replies)
        assert server.get("zugzwangs", sector="3-3")["sector"] == "3-3-0-0"
