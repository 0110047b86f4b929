"""A short version of the browser tests in WebKit, which every iPhone has, and in Firefox.

`make test` leaves them out. Run them with `make test-engines`.
"""

import json
import os
import shutil
from pathlib import Path

import pytest

from playaid.publish.site.offline import write_file_list

NARROW, UPRIGHT, ON_ITS_SIDE = (320, 568), (390, 664), (750, 342)
ENTER = "\ue007"
# Each page keeps its errors where the next one can still read them.
WATCH = """for (const kind of ["error", "unhandledrejection"]) addEventListener(kind, (event) => {
    sessionStorage.errors = `${sessionStorage.errors ?? ""}${event.message ?? event.reason}\\n`;
});"""
HAS_ONE_WORKER = """navigator.serviceWorker.ready.then(
    ({ installing, waiting, active }) => !installing && !waiting && active.state === "activated"
)"""
IN_A_FRAME = """async (width, height, src, checks) => {
    const frame = Object.assign(document.createElement("iframe"), { width, height, src });
    frame.style = "position: fixed; inset: 0; border: 0; z-index: 9";
    await new Promise((loaded) => {
        frame.onload = loaded;
        document.body.append(frame);
    });
    const faults = [];
    for (const check of checks) faults.push(...(await frame.contentWindow[`faultsOf${check}`]()));
    frame.remove();
    return faults;
}"""


@pytest.fixture(scope="module")
def watched_site(build, shelves, tmp_path_factory):
    site = build(tmp_path_factory.mktemp("engines"), shelves["acw-cavalry"].game.folder)
    script = WATCH + (Path(__file__).parents[1] / "looking.js").read_text("utf-8")
    for page in site.rglob("*.html"):
        charset = '<meta charset="utf-8">'
        watched = page.read_text("utf-8").replace(charset, f"{charset}<script>{script}</script>")
        page.write_text(watched, "utf-8")
    relist(site)
    return site


def relist(site):
    version = (site / "index.html").read_text("utf-8").partition("site.js?v=")[2][:10]
    write_file_list(site, version)


@pytest.fixture
def page(engine):
    engine.resize(*UPRIGHT)
    yield engine
    assert engine.evaluate("sessionStorage.errors") is None


@pytest.fixture
def game(serve, watched_site):
    """The game's address. Each test has a port of its own, and so starts with nothing stored."""
    with serve(watched_site) as host:
        yield f"{host}/acw-cavalry"


def faults_in(page, window, address, *checks):
    """In a frame of that size, since WebKit's own window is never as narrow as a phone."""
    page.resize(800, 700)
    return page.evaluate(f"(({IN_A_FRAME})(...{json.dumps([*window, address, checks])}))")


def test_a_shot_and_its_morale_check_last_through_reload_and_back(page, game):
    page.goto(f"{game}/fire.html")
    page.tap("[name=battle][value=brandy-station]")
    page.tap("[name=weapon][value^='SC']")
    page.tap("[name=sp][value='4']")
    page.tap("[name=range][value='1']")
    assert "9-13" in page.text("#answer .position")  # 4 SP, times 3 at one hex.
    page.tap("[data-stage=''] [name=roll][value='8']")
    assert page.text("#answer .result") == "1*"
    page.tap("[data-stage=morale-check] [name=rating][value='3']")
    page.tap("[data-stage=morale-check] [name=roll][value='6']")
    summary = page.wait_for(
        "/Morale check/.test($('#summary').innerText) && $('#summary').innerText"
    )
    page.reload()
    assert page.text("#summary") == summary
    page.evaluate("history.back()")
    page.wait_for("!$('[data-stage=morale-check] [name=roll][aria-pressed=true]')")
    assert page.text("#answer .result") == "1*"


def test_search_forgives_and_follows_the_battle(page, game):
    page.goto(f"{game}/index.html?battle=gettysburg")
    assert page.evaluate("$$('.rows [href^=range-]').filter((a) => a.offsetWidth).length") == 1
    page.tap("#searchBox")
    page.type("parott?")
    assert "Range Effects: Gettysburg" in page.text("#hit-0")
    page.type(ENTER)
    page.wait_for("location.pathname.endsWith('range-gettysburg.html') && $('.crossed') !== null")
    assert "Parrot Rifle" in page.text("th.crossed")
    assert page.wait_for("shows($('th.crossed')) && shows($('#c0'))")


@pytest.mark.parametrize("window", [UPRIGHT, ON_ITS_SIDE])
def test_a_wide_table_keeps_its_headings_and_a_tapped_cell_in_view(page, game, window):
    page.goto(f"{game}/index.html")
    assert faults_in(page, window, "assault.html#table", "Headings", "Taps") == []


def test_no_kind_of_page_is_too_wide_or_has_a_control_covered(page, game):
    page.goto(f"{game}/index.html")
    for address in ("../index.html", "index.html", "sources.html", "fire.html#table"):
        assert faults_in(page, NARROW, address, "Width", "Cover") == [], address


def test_a_saved_game_takes_a_correction_and_outlives_its_host(page, serve, watched_site, tmp_path):
    site = Path(shutil.copytree(watched_site, tmp_path / "site"))
    chart = site / "acw-cavalry/elevations.html"
    with serve(site, drops_html=True) as host:
        page.goto(f"{host}/acw-cavalry/index.html")
        page.wait_for("$('#offline').innerText.includes('The PDFs are not')")
        page.tap("#offline button")
        page.wait_for("$('#offline').innerText.includes('with its PDFs')")
        page.goto(f"{host}/acw-cavalry/elevations.html")
        text = chart.read_text("utf-8").replace("</h1>", " mended</h1>")
        chart.write_text(text.replace('data-edition="', 'data-edition="new'), "utf-8")
        relist(site)
        for changed in (chart, site / "assets/files.js"):  # The server counts in whole seconds.
            os.utime(changed, (4e9, 4e9))
        page.evaluate("dispatchEvent(new Event('online'))")
        page.wait_for("$('h1').innerText.includes('mended') && $('.news') !== null")
        page.wait_for(HAS_ONE_WORKER)
    page.reload()
    assert "mended" in page.text("h1")
    page.goto(f"{host}/acw-cavalry/fire?strength=12&roll=8")
    assert page.text("#answer .result") == "1*"
    pdf = "fetch('acw-cavalry-gettysburg-a4.pdf').then((response) => response.text())"
    assert page.evaluate(pdf) == "%PDF"
