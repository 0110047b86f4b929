"""Served under a sub-path, the site installs, outlives its server and picks up corrections."""

import os
import shutil
import threading
import time

import pytest

from playaid.publish.site import offline

pytestmark = pytest.mark.xdist_group("browser")

CSV = "Die,Open,Cover\n1-3,Miss,Miss\n4-6,{},Pin\n"
TOML = 'title = "Shooting"\nrows = { dice = "1d6" }\ncolumns = { name = "ground" }\n'
IS_SAVED = "(url) => caches.match(url, { ignoreSearch: true }).then(Boolean)"


def wait_until_saved(page, address):
    page.wait_for_function("navigator.serviceWorker.controller")
    deadline = time.monotonic() + 20
    while not page.evaluate(IS_SAVED, address):
        assert time.monotonic() < deadline, f"{address} was never saved"
        page.wait_for_timeout(50)


def test_one_visit_saves_every_chart_for_a_poor_signal_or_none(open_page, serve, site):
    signal = threading.Event()
    with serve(site.parent, signal) as host:
        page = open_page(f"{host}/{site.name}/")
        page.wait_for_function("navigator.serviceWorker.controller")
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert manifest["parsed"]["scope"] == f"{host}/{site.name}/"
        signal.clear()
        page.goto(f"{host}/{site.name}/acw-cavalry/fire.html?strength=12&roll=8")
        assert page.inner_text("#answer .result") == "1*"
    page.goto(f"{host}/{site.name}/acw-cavalry/assault.html?differential=-9&roll=8")
    assert page.inner_text("#answer .result") == "C2R2 / —"
    page.fill("#searchBox", "Königgrätz crt")
    page.click("[role=option]:has-text('Combat Results Table')")
    assert page.wait_for_selector("#r0c0").inner_text()


def test_a_large_shelf_saves_the_games_opened_and_takes_their_corrections(
    open_page, serve, build, make_game, tmp_path, monkeypatch
):
    monkeypatch.setattr(offline, "MAX_BYTES_SAVED_AT_ONCE", 0)
    published = tmp_path / "host" / "charts"

    def publish(result, when):
        for game in ("opened", "unopened"):
            tables = make_game(CSV.format(result), TOML, game=game)
        shutil.copytree(build(tmp_path / result, *tables.iterdir()), published, dirs_exist_ok=True)
        # The test's server tells old from new by whole seconds.
        for path in published.rglob("*"):
            os.utime(path, (when, when))

    publish("Hit", 1_000_000)
    with serve(published.parent) as host:
        chart = f"{host}/charts/opened/chart.html"
        page = open_page(f"{host}/charts/opened/index.html")
        wait_until_saved(page, chart)
        publish("Kill", 2_000_000)
        page.goto(chart)
        assert page.inner_text("#r1c0") == "Kill"
        assert not page.evaluate(IS_SAVED, f"{host}/charts/unopened/chart.html")
    page.goto(f"{chart}?ground=open&roll=5")
    assert page.inner_text("#r1c0") == page.inner_text("#answer .result") == "Kill"
