"""Who may ask, and the command that starts the server."""

import json
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from interrupts import heed_interrupts


def ask(port, method, address, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    sent = {name.replace("_", "-"): value for name, value in headers.items() if value is not None}
    connection.request(method, address, body, sent)
    response = connection.getresponse()
    return response.status, response.read().decode(), response.headers


@pytest.fixture
def served(imported, serve):
    editor = imported()
    server = serve(editor.review)
    port = server.server_port
    token = re.search('name="playaid-token" content="(.+)"', ask(port, "GET", "/game/")[1])[1]

    def post(body=None, **headers):
        change = {"do": "text", "chart": "raid-table", "row": 5, "column": 3, "text": "DE"}
        body = body or json.dumps(change | {"version": editor.state["version"]})
        own = {"Origin": f"http://127.0.0.1:{port}", "X_Playaid_Token": token}
        return ask(port, "POST", "/game/change", body, **(own | headers))[0]

    return editor, server, post


def test_a_change_needs_the_host_the_origin_and_the_token(served):
    editor, server, post = served
    assert server.server_address[0] == "127.0.0.1"
    before = editor.everything()
    rebound = f"other.invalid:{server.server_port}"
    for headers in (
        {"X_Playaid_Token": None},
        {"X_Playaid_Token": "é" * 43},
        {"Origin": None},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "https://other.invalid"},
        {"Host": rebound},
        {"Host": rebound, "Origin": f"http://{rebound}"},
    ):
        assert post(**headers) == 403, headers
    assert editor.everything() == before
    assert (post(), editor.csv()[5]) == (200, "5,DR,DE,DE")


def test_a_request_that_is_too_large_or_no_change_is_refused(served):
    _, _, post = served
    assert post("{}", Content_Length="1000001") == 413
    assert post("{}", Content_Length="-1") == 411
    assert [post(body) for body in ("[]", "{", "[" * 100_000, b"\xff", "{}")] == [400] * 5


def test_another_site_can_read_nothing(served):
    port = served[1].server_port
    assert ask(port, "GET", "/game/", Host=f"other.invalid:{port}")[0] == 403
    assert ask(port, "GET", "/game/state", Sec_Fetch_Site="cross-site")[0] == 403
    policy = ask(port, "GET", "/game/")[2]["Content-Security-Policy"]
    assert "script-src 'self';" in policy and "frame-ancestors 'none'" in policy


def test_only_the_games_own_pictures_and_toml_are_served(served, tmp_path):
    (tmp_path / "secret.toml").write_text("secret = 1")
    (served[0].folder / "linked.toml").symlink_to(tmp_path / "secret.toml")
    for address in (
        "/game/toml?file=../../secret.toml",
        "/game/toml?file=linked.toml",
        "/game/picture?file=../../secret.toml",
        "/game/picture?file=game.toml&page=x",
        "/%2e%2e/state",
        "/game/%00",
    ):
        assert ask(served[1].server_port, "GET", address)[0] == 404, address


def test_with_several_games_the_first_page_lists_them(imported, make_game, editor_of, serve):
    other = make_game("Die,Sky\n1-6,Sun\n", 'title = "Sky"\n') / "invented"
    port = serve(imported().review, editor_of(other).review).server_port
    assert re.findall('<li><a href="(.*?)"', ask(port, "GET", "/")[1]) == ["/game/", "/invented/"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command_serves_until_it_is_stopped(imported, stop):
    tables = imported().folder.parent
    words = [sys.executable, "-m", "playaid", "review", "game", "--tables", tables]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, text=True, preexec_fn=heed_interrupts
    ) as process:
        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1])
            assert ask(port, "GET", "/")[2]["Location"] == "/game/"
            assert "Made from pipeline/browser/review" in ask(port, "GET", "/review.js")[1]
        finally:
            process.send_signal(stop)
    assert process.returncode == 0


def test_what_the_command_refuses(served, run, tmp_path, monkeypatch):
    editor, server, _ = served
    tables = ("--tables", editor.folder.parent)
    assert "Try --port" in run("review", "--port", server.server_port, *tables).err
    assert "game" in run("review", "gaem", *tables).err
    monkeypatch.chdir(tmp_path)
    assert "no games of yours" in run("review").err


def test_import_ends_with_the_count_that_the_review_starts_from(run, tmp_path, editor_of):
    scan = tmp_path / "sky.txt"
    scan.write_text("Die\tSky\n1-2\tClear\n4-6\tRain\n")
    ran = run("import", scan, "--game", "Sky", "--tables", tmp_path / "t")
    assert ran.out.splitlines()[-1] == (
        f"1 doubt to settle. To do that in a browser: playaid review sky --tables {tmp_path / 't'}"
    )
    (gap,) = editor_of(tmp_path / "t" / "sky").state["questions"]
    assert "Nothing covers roll 3" in gap["why"]
