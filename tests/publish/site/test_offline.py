"""Served under a sub-path, the site installs, outlives its server and picks up corrections."""

import os
import shutil
import threading
import time

import pytest
from playwright.sync_api import expect

from playaid.publish.site import offline
from playaid.publish.site.offline import write_file_list

pytestmark = pytest.mark.xdist_group("browser")

CSV = "Die,Open,Cover\n1-3,Miss,Miss\n4-6,{},Pin\n"
TOML = 'title = "Shooting"\nrows = { dice = "1d6" }\ncolumns = { name = "ground" }\n'
PDF = "opened/opened-a4.pdf"
SAVED_TEXTS = """async (url) => {
    const [name] = await caches.keys();
    const copies = await (await caches.open(name)).matchAll(url, { ignoreSearch: true });
    return Promise.all(copies.map((copy) => copy.text()));
}"""
FETCH = "(url) => fetch(url).then((response) => response.text(), () => null)"
SLOW = 20_000


@pytest.fixture(scope="module")
def editions(build, tmp_path_factory):
    """A shelf too large to save at once, before and after a correction, by the cell's text."""
    sites = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(offline, "MAX_BYTES_SAVED_AT_ONCE", 0)
        for result in ("Hit", "Kill"):
            work = tmp_path_factory.mktemp(result)
            for game in ("opened", "unopened"):
                (work / game).mkdir()
                (work / game / "game.toml").write_text('format = 1\ntitle = "Invented"\n')
                (work / game / "chart.toml").write_text(TOML)
                (work / game / "chart.csv").write_text(CSV.format(result))
            site = sites[result] = build(work, work / "opened", work / "unopened")
            (site / PDF).write_text(f"%PDF {result}")
            version = (site / "index.html").read_text("utf-8").partition("site.js?v=")[2][:10]
            write_file_list(site, version)
    return sites


@pytest.fixture
def publish(editions, tmp_path):
    """Put an edition under /charts of a host's folder, and give that folder."""

    def put(result):
        shutil.copytree(editions[result], tmp_path / "charts", dirs_exist_ok=True)
        when = 1_000_000 * (1 + list(editions).index(result))
        for path in tmp_path.rglob("*"):  # The test's server tells old from new by whole seconds.
            os.utime(path, (when, when))
        return tmp_path

    return put


def status_says(page, words):
    expect(page.locator("#offline [role=status]")).to_contain_text(words, timeout=SLOW)


def save_with_pdfs(page):
    status_says(page, "The charts are saved on this device. The PDFs are not.")
    page.click("text=Save with PDFs")
    status_says(page, "Saved on this device, with its PDFs")


def wait_until(is_so, what):
    deadline = time.monotonic() + SLOW / 1000
    while not is_so():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)


def wait_until_saved(page, address, text):
    wait_until(lambda: page.evaluate(SAVED_TEXTS, address) == [text], f"{text} in {address}")


def test_one_visit_saves_every_chart_for_a_poor_signal_or_none(
    open_page, serve, build, shelves, tmp_path
):
    site = build(tmp_path, *(shelves[name].game.folder for name in ("koeniggraetz", "odd-shapes")))
    signal = threading.Event()
    with serve(site.parent, signal) as host:
        page = open_page(f"{host}/site/")
        page.wait_for_function("navigator.serviceWorker.controller")
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert manifest["parsed"]["scope"] == f"{host}/site/"
        signal.clear()
        page.goto(f"{host}/site/koeniggraetz/terrain.html#r2c1")
        assert "Prohibited" in page.inner_text("#cell")
    page.goto(f"{host}/site/odd-shapes/charge.html")
    page.fill("#searchBox", "Königgrätz crt")
    page.click("[role=option]:has-text('Combat Results Table')")
    assert page.wait_for_selector("#resolve [name=attacker]").is_visible()


@pytest.mark.parametrize("drops_html", [False, True])
def test_a_game_is_saved_with_its_pdfs(open_page, serve, publish, drops_html):
    with serve(publish("Hit"), drops_html=drops_html) as host:
        page = open_page(f"{host}/charts/opened/index.html")
        assert page.url.endswith("/" if drops_html else "/index.html")
        save_with_pdfs(page)
        assert "seven days" in page.inner_text("#offline")
        assert "Add to Home Screen" in page.inner_text("#offline")
    page.reload()
    status_says(page, "with its PDFs")
    assert page.evaluate(FETCH, f"{host}/charts/{PDF}") == "%PDF Hit"
    for chart in ("chart.html", "chart"):
        page.goto(f"{host}/charts/opened/{chart}?ground=open&roll=5")
        assert page.inner_text("#answer .result") == "Hit"
    page.goto(f"{host}/charts/unopened/chart.html")
    assert page.inner_text("h1") == "Not saved"
    page.goto(f"{host}/charts/opened")
    page.click("text=Remove the saved PDFs")
    status_says(page, "The PDFs are not.")
    assert page.evaluate(FETCH, f"{host}/charts/{PDF}") is None


def test_a_page_left_open_takes_a_correction_and_so_do_its_pdfs(open_page, serve, publish):
    with serve(publish("Hit")) as host:
        page = open_page(f"{host}/charts/opened/index.html")
        save_with_pdfs(page)
        page.goto(f"{host}/charts/opened/chart.html?ground=open&roll=5")
        assert page.inner_text("#answer .result") == "Hit"
        page.context.set_offline(True)
        publish("Kill")
        page.context.set_offline(False)
        expect(page.locator("#answer .result")).to_have_text("Kill", timeout=SLOW)
        expect(page.locator(".news")).to_contain_text("just been updated")
        wait_until_saved(page, f"{host}/charts/{PDF}", "%PDF Kill")
        assert page.evaluate(SAVED_TEXTS, f"{host}/charts/unopened/chart.html") == []
    page.reload()
    assert page.inner_text("#answer .result") == "Kill"
    assert page.locator(".news").count() == 0


@pytest.mark.parametrize("saving", ["ends", "drags on"])
def test_a_corrected_page_waits_a_little_for_the_new_worker(open_page, serve, publish, saving):
    """WebKit may lose a reload that meets the change from one worker to the next."""
    is_installing = "navigator.serviceWorker.ready.then((it) => it.installing !== null)"
    signal = threading.Event()
    with serve(publish("Hit"), signal, held=".pdf") as host:
        page = open_page(f"{host}/charts/opened/index.html")
        save_with_pdfs(page)
        page.clock.install(time=0)
        page.goto(f"{host}/charts/opened/chart.html#table")
        page.clock.pause_at(60)
        signal.clear()
        publish("Kill")
        page.evaluate("dispatchEvent(new Event('online'))")
        wait_until(lambda: page.evaluate(is_installing), "a new worker")
        page.wait_for_timeout(500)
        assert page.inner_text("#r1c0") == "Hit"
        if saving == "ends":
            signal.set()
        else:
            page.clock.fast_forward(5000)
        expect(page.locator("#r1c0")).to_have_text("Kill", timeout=SLOW)


def test_a_saved_page_shown_for_want_of_a_signal_gives_way_to_the_corrected_one(
    open_page, serve, publish
):
    signal = threading.Event()
    with serve(publish("Hit"), signal) as host:
        page = open_page(f"{host}/charts/opened/index.html")
        status_says(page, "The charts are saved")
        signal.clear()
        publish("Kill")
        page.goto(f"{host}/charts/opened/chart.html#table")
        assert page.inner_text("#r1c0") == "Hit"
        signal.set()
        expect(page.locator("#r1c0")).to_have_text("Kill", timeout=SLOW)


def test_saving_that_is_cut_short_says_so_and_goes_on_later(open_page, serve, publish):
    folder = publish("Hit")
    with serve(folder) as host:
        page = open_page(f"{host}/charts/opened/index.html")
        status_says(page, "The charts are saved")
        (folder / "charts" / PDF).unlink()
        page.click("text=Save with PDFs")
        status_says(page, "The rest could not be fetched")
        publish("Hit")
        page.click("text=Try again")
        status_says(page, "with its PDFs")


def test_a_host_caught_half_way_through_an_upload_does_not_freeze_the_old_file(
    open_page, serve, publish, editions
):
    update = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        return new Promise((resolve) => {
            installing.onstatechange = () => resolve(installing.state);
        });
    }"""
    folder = publish("Hit")
    with serve(folder) as host:
        page = open_page(f"{host}/charts/opened/index.html")
        save_with_pdfs(page)
        publish("Kill")
        shutil.copyfile(editions["Hit"] / PDF, folder / "charts" / PDF)
        os.utime(folder / "charts" / PDF, (1, 1))
        assert page.evaluate(update) == "redundant"
        publish("Kill")
        assert page.evaluate(update) == "installed"
        wait_until_saved(page, f"{host}/charts/{PDF}", "%PDF Kill")


def test_a_list_of_files_that_is_still_empty_on_the_host_loses_nothing(open_page, serve, publish):
    update = "navigator.serviceWorker.ready.then((it) => it.update()).then(() => '', String)"
    folder = publish("Hit")
    with serve(folder) as host:
        page = open_page(f"{host}/charts/opened/index.html")
        save_with_pdfs(page)
        (folder / "charts/assets/files.js").write_text("")
        assert "TypeError" in page.evaluate(update)
    page.goto(f"{host}/charts/opened/chart.html?ground=open&roll=5")
    assert page.inner_text("#answer .result") == "Hit"
