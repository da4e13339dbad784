"""How `moulin serve` starts, stops, and stands up to clients that misbehave."""

import contextlib
import gzip
import json
import re
import resource
import select
import signal
from email.utils import parsedate_to_datetime

import pytest
from serving import TIMEOUT, read_to_end, serving, statuses

GET = b"GET /api/position HTTP/1.1\r\nHost: localhost\r\n"
POST = b"POST /api/position HTTP/1.1\r\nHost: localhost\r\n"
LAST = GET + b"Connection: close\r\n\r\n"
MEBIBYTE = 1 << 20
MAX_CONNECTIONS = 400


@pytest.fixture(scope="module")
def server(session_moulin, solved):
    """So patient that no test passes by a time-out."""
    with serving(session_moulin, "--db", solved("three"), "--timeout", 3600) as server:
        yield server


def test_the_page_is_in_the_program_and_may_load_nothing_else(server):
    page = server.send("GET", "/?moves=b2")
    assert page.getheader("Content-Type") == "text/html; charset=utf-8"
    assert "default-src 'self'" in page.getheader("Content-Security-Policy")
    assert page.getheader("X-Content-Type-Options") == "nosniff"
    links = re.findall(r'(?:href|src)="([^"]+)"', page.content.decode())
    assert "main.js" in links
    assert {server.send("GET", f"/{link}").status for link in links} == {200}
    assert server.send("HEAD", "/").getheader("Content-Length") == str(len(page.content))


def test_replies_are_whole_and_plain(server):
    plain = server.send("GET", "/api/position").content
    for headers in ({"Accept-Encoding": "br, gzip"}, {"Range": "bytes=" + "0-," * 2000 + "0-"}):
        response = server.send("GET", "/api/position", headers=headers)
        assert (response.status, response.content) == (200, plain)


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "multipart/form-data"])
def test_a_body_of_the_greatest_size_is_read_whatever_its_type(server, kind):
    body = b'{"moves": "b2"}'.ljust(MEBIBYTE)
    response = server.send("POST", "/api/position", body, {"Content-Type": kind})
    assert b'"value":"loss"' in response.content


def test_takes_pipelined_requests_chunks_and_expect(server):
    assert statuses(server.exchange((GET + b"\r\n") * 50 + LAST)) == [200] * 51
    chunks = b'Transfer-Encoding: chunked\r\n\r\n9\r\n{"moves":\r\n5\r\n"b2"}\r\n0\r\n\r\n'
    assert re.search(rb'"value":"loss".*HTTP/1.1 200', server.exchange(POST + chunks + LAST), re.S)
    with server.connect() as connection:
        connection.sendall(POST + b"Expect: 100-continue\r\nContent-Length: 2\r\n\r\n")
        assert statuses(connection.recv(100)) == [100]
        connection.sendall(b"{}" + LAST)
        assert statuses(read_to_end(connection)) == [200, 200]


CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
BAD_REQUESTS = {
    "method": (b"DELETE /api/position HTTP/1.1\r\nHost: localhost\r\n\r\n", 405),
    "long URL": (b"GET /" + b"a" * 9000 + b" HTTP/1.1\r\nHost: localhost\r\n\r\n", 414),
    "long head": (GET + (b"X: " + b"a" * 4000 + b"\r\n") * 9 + b"\r\n", 431),
    "body too large": (POST + b"Content-Length: %d\r\n\r\n" % (MEBIBYTE + 1), 413),
    "body too large, expected": (
        POST + b"Expect: 100-continue\r\nContent-Length: 3000000\r\n\r\n",
        413,
    ),
    "body too large, sent": (POST + b"Content-Length: 3000000\r\n\r\n" + bytes(3000000), 413),
    "no length": (POST + b"\r\n", 411),
    "chunks in HTTP/1.0": (CHUNKED.replace(b"1.1", b"1.0") + b"0\r\n\r\n", 400),
    "body on GET": (GET + b"Content-Length: %d\r\n\r\n" % len(LAST), 400),
    "compressed": (
        POST + b"Content-Encoding: gzip\r\nContent-Length: 22\r\n\r\n" + gzip.compress(b"{}"),
        415,
    ),
}


@pytest.mark.parametrize("name", BAD_REQUESTS)
def test_a_bad_request_gets_one_refusal_and_is_closed(server, name):
    request, status = BAD_REQUESTS[name]
    received = server.exchange(request + LAST)
    assert statuses(received) == [status]
    head, _, body = received.partition(b"\r\n\r\n")
    assert b"\r\nDate: " in head
    assert list(json.loads(body)) == ["error"]
    assert server.get("position")["value"] == "win"


# libmicrohttpd refuses these itself, or does so in some versions. [] is a close with no reply.
# Version 0.9.75 writes the head of its refusal twice if Content-Length is not a number.
MALFORMED = {
    "garbage": (b"\x16\x03\x01\x02\x00\xff\r\n\r\n", [400], []),
    "no version": (b"GET /\r\n\r\n", [400]),
    "later version": (b"GET / HTTP/2.0\r\nHost: localhost\r\n\r\n", [505]),
    "endless URL": (b"GET /" + b"a" * MEBIBYTE, [414]),
    "endless parameters": (b"GET /?" + b"a&" * 4000 + b" HTTP/1.1\r\n\r\n", [431], []),
    "endless header": (GET + b"X: " + b"a" * MEBIBYTE, [431]),
    "endless headers": (GET + b"X: y\r\n" * 100_000, [431]),
    "blank in a name": (POST + b"Content-Length : 2\r\n\r\n{}", [400]),
    "endless length": (POST + b"Content-Length: %d\r\n\r\n" % 10**30, [400], [413], [413] * 2),
    "negative length": (POST + b"Content-Length: -1\r\n\r\n", [400], [400] * 2),
    "two lengths": (POST + b"Content-Length: 0\r\nContent-Length: 2\r\n\r\n{}", [400]),
    "length and chunks": (CHUNKED[:-2] + b"Content-Length: 5\r\n\r\n0\r\n\r\n", [400]),
    "chunks not last": (POST + b"Transfer-Encoding: chunked, gzip\r\n\r\n", [400], [501]),
    "other coding": (POST + b"Transfer-Encoding: gzip, chunked\r\n\r\n", [501], [400]),
    "bad chunk": (CHUNKED + b"zz\r\n", [400]),
}


@pytest.mark.parametrize("name", MALFORMED)
def test_what_follows_a_malformed_request_is_not_answered(server, name):
    request, *refusals = MALFORMED[name]
    assert statuses(server.exchange(request + LAST)) in refusals
    assert server.get("position")["value"] == "win"


def test_chunks_that_add_up_to_too_much_are_dropped_to_their_end(server):
    chunks = (b"80000\r\n" + bytes(MEBIBYTE // 2) + b"\r\n") * 3 + b"0\r\n\r\n"
    assert statuses(server.exchange(CHUNKED + chunks + LAST)) == [413, 200]


def test_a_client_that_sends_all_of_a_body_too_large_still_gets_the_reason(server):
    assert "1048576 bytes" in server.post("read", bytes(20 * MEBIBYTE), status=413)["error"]


@pytest.mark.parametrize(
    ("query", "moves"),
    [
        ("moves=b2?+a1", ["b2", "a1"]),
        ("moves=b2%3F%20a1", ["b2", "a1"]),
        ("&moves=b2&&position=&", ["b2"]),
        ("%6doves=b2", ["b2"]),
        ("", []),
    ],
)
def test_a_value_in_the_url_runs_to_the_next_ampersand(server, query, moves):
    assert json.loads(server.send("GET", f"/api/game?{query}").content)["moves"] == moves


@pytest.mark.parametrize(
    "query",
    ["moves=b2=a1", "moves=b2&moves=b2", "moves=b2%00a1", "moves=b2%", "=b2", "b2", "?moves=b2"],
)
def test_no_part_of_a_query_is_dropped(server, query):
    assert server.send("GET", f"/api/game?{query}").status == 400


def test_a_target_may_be_a_whole_url(server):
    assert b'"value":"loss"' in server.send("GET", "http://localhost/api/position?moves=b2").content
    assert server.send("GET", "HTTP://localhost:1?x=/y").content.startswith(b"<!doctype")


@pytest.mark.parametrize("path", ["/", "/api/position", "/api/nothing"])
def test_head_gets_the_headers_of_get_and_no_body(server, path):
    def ask(method):
        request = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
        head, _, body = server.exchange(request.encode()).decode().partition("\r\n\r\n")
        (date,) = re.findall(r"\r\nDate: ([^\r]*)", head)
        assert parsedate_to_datetime(date).tzname() == "UTC"
        return head.replace(date, ""), body

    head, body = ask("GET")
    assert body
    assert ask("HEAD") == (head, "")


def test_allow_lists_the_methods_of_the_path(server):
    for method, path, status, allowed in (
        ("PUT", "/api/game", 405, "GET, HEAD, POST, OPTIONS"),
        ("POST", "/index.html", 405, "GET, HEAD, OPTIONS"),
        ("OPTIONS", "/api/game", 204, "GET, HEAD, POST, OPTIONS"),
        ("OPTIONS", "*", 204, "GET, HEAD, POST, OPTIONS"),
    ):
        response = server.send(method, path)
        assert (response.status, response.getheader("Allow")) == (status, allowed)


def test_a_file_is_sent_again_only_if_its_tag_differs(server):
    script = server.send("GET", "/main.js")
    tag, other = script.getheader("ETag"), server.send("GET", "/").getheader("ETag")
    assert re.fullmatch(r'"\w+"', tag)
    for condition in (tag, f"W/{tag}", f"{other}, {tag}", "*"):
        response = server.send("GET", "/main.js", headers={"If-None-Match": condition})
        assert (response.status, response.getheader("ETag")) == (304, tag)
    assert (
        server.send("GET", "/main.js", headers={"If-None-Match": other}).content == script.content
    )
    for condition, status in ((tag, 200), (other, 412), (f"W/{tag}", 412)):
        assert server.send("GET", "/main.js", headers={"If-Match": condition}).status == status
    unchanged = b"GET /main.js HTTP/1.1\r\nHost: localhost\r\nIf-None-Match: *\r\n\r\n"
    assert b"\r\n\r\nHTTP/1.1 200" in server.exchange(unchanged + LAST)


def test_sixty_four_connections_are_served_side_by_side(server):
    with contextlib.ExitStack() as stack:
        connections = [stack.enter_context(server.connect()) for _ in range(64)]
        for connection in connections:
            connection.sendall(GET)
        # The last is finished first, while all that came before it are still open.
        for connection in reversed(connections):
            connection.sendall(b"\r\n" + (GET + b"\r\n") * 9 + LAST)
            assert statuses(read_to_end(connection)) == [200] * 11


def test_more_stalled_clients_than_it_has_room_for_stall_nobody(server):
    beginnings = [b"", b"GET /api/pos", POST + b"Content-Length: 100\r\n\r\n{"]
    with contextlib.ExitStack() as stack:
        stalled = []
        for number in range(MAX_CONNECTIONS + 30):
            stalled.append(stack.enter_context(server.connect()))
            stalled[-1].sendall(beginnings[number % 3])
        assert server.get("position")["value"] == "win"
        dropped, _, _ = select.select(stalled, [], [], TIMEOUT)
        assert 0 < len(dropped) < 100


def test_a_low_limit_on_open_files_keeps_no_newcomer_out(moulin, solved):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))

    with (
        serving(moulin, "--db", solved("three"), "--timeout", 3600, preexec_fn=limit) as server,
        contextlib.ExitStack() as stack,
    ):
        for _ in range(70):
            connection = stack.enter_context(server.connect())
            connection.sendall(GET + b"\r\n")
            assert statuses(connection.recv(100)) == [200]


def test_a_request_has_only_so_much_time_however_steadily_it_drips(moulin, solved):
    with (
        serving(moulin, "--db", solved("three"), "--timeout", 1) as server,
        server.connect() as silent,
        server.connect() as bodiless,
        server.connect() as dripping,
    ):
        bodiless.sendall(POST + b"Content-Length: 2\r\n\r\n{")
        dripping.sendall(GET + b"X: ")
        for _ in range(1000):
            if select.select([dripping], [], [], 0.2)[0]:
                break
            dripping.sendall(b"y")
        else:
            pytest.fail("the server is still listening")
        assert [read_to_end(client) for client in (dripping, bodiless, silent)] == [b""] * 3


def test_ctrl_c_stops_it_while_clients_are_connected(moulin):
    with serving(moulin) as server, server.connect() as connection:
        connection.sendall(GET)
        server.get("databases")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(TIMEOUT) == 0


def test_sigterm_ends_it_cleanly_while_answers_are_being_computed(moulin, solved):
    """The batches would take far longer to answer than the signal takes to arrive."""
    body = json.dumps({"positions": [".../.../... w 3 3 0"] * 10_000}).encode()
    head = b"POST /api/batch HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % len(body)
    with serving(moulin, "--db", solved("three")) as server, contextlib.ExitStack() as stack:
        connections = [stack.enter_context(server.connect()) for _ in range(100)]
        for part in (head + body[:-1], body[-1:]):
            for connection in connections:
                connection.sendall(part)
        server.process.terminate()
        assert server.process.wait(TIMEOUT) == 0
        assert b"" in map(read_to_end, connections)


def test_a_port_that_is_taken_is_an_error(server, moulin):
    assert "--port" in moulin("serve", "--port", server.port, status=2).stderr


@pytest.mark.usefixtures("server")
@pytest.mark.parametrize("option", [("--port", 65536), ("--timeout", 0), ("--cache", 0)])
def test_an_option_out_of_range_is_an_error(moulin, option):
    assert f"{option[0]} must be from" in moulin("serve", *option, status=2).stderr
