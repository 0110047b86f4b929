import re
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from interrupts import heed_interrupts

CSV = "Die,Weather\n1-4,Fair\n5-6,Rain\n"
TOML = (
    'title = "Weather"\nrows.dice = "1d6"\nlegend = { Fair = "dry", Rain = "wet", Snow = "cold" }\n'
)


@pytest.fixture
def served(make_game):
    """The port of a running preview, and the CSV that it shows."""
    tables = make_game(CSV, TOML)
    words = [sys.executable, "-m", "playaid", "serve", "--port", "0", "--tables", tables]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, text=True, preexec_fn=heed_interrupts
    ) as server:
        try:
            line = next(line for line in server.stdout if line.startswith("Serving"))
            yield int(re.search(r"127\.0\.0\.1:(\d+)", line)[1]), tables / "invented" / "chart.csv"
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


def get(port, address, **headers):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", address, headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.read()


def test_a_save_reloads_the_page_and_a_bad_one_shows_findings(served, browser):
    port, csv = served
    with closing(browser.new_page()) as page:
        page.goto(f"http://127.0.0.1:{port}/invented/chart.html")
        csv.write_text(CSV.replace("Rain", "Rian"))
        expect(page.locator(".draft-notice")).to_contain_text("chart.csv:3", timeout=60_000)
        expect(page.locator("table.draft mark")).to_have_text("Rian")
        csv.write_text(CSV.replace("Rain", "Snow"))
        expect(page.locator("table.chart")).to_contain_text("Snow", timeout=60_000)
        expect(page.locator(".draft-notice")).to_have_count(0)


def test_it_serves_its_own_files_and_no_others(served):
    port, csv = served
    page = get(port, "/invented/chart.html")[1].decode()
    link = re.search(r'href="([^"]+-a4\.pdf)"', page)[1]
    assert get(port, f"/invented/{link}")[1].startswith(b"%PDF")
    assert get(port, "/invented/frames/chart.csv")[1].startswith(b"row,column,text")
    with urlopen(f"http://127.0.0.1:{port}/invented?battle=x") as folder:
        assert folder.url.endswith("/invented/?battle=x") and b"chart.html" in folder.read()
    assert get(port, "/" + "../" * 12 + str(csv))[0] == 404
    assert get(port, "/", Host="elsewhere.example")[0] == 403
