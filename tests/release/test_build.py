"""The addresses that a build gives: files, anchors within pages, and a form's query."""

import csv
import re
import subprocess
import sys
from html import unescape

import pypdf
import pytest
from playwright.sync_api import expect

import playaid
from release.pinned import GAMES, RECORDED, losses, missing_addresses, read_json

pytestmark = pytest.mark.xdist_group("browser")


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    """One build of the pinned games, in the default folder."""
    folder = tmp_path_factory.mktemp("pinned")
    words = [sys.executable, "-m", "playaid", "build", "--tables", GAMES]
    ran = subprocess.run(words, cwd=folder, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return folder / "dist"


@pytest.fixture
def page(browser):
    context = browser.new_context()
    yield context.new_page()
    context.close()


def anchors(dist, name):
    html = (dist / "site" / f"{name}.html").read_text("utf-8")
    return {unescape(anchor) for anchor in re.findall(r'\sid="([^"]*)"', html)}


def test_every_file_keeps_its_address(dist):
    assert missing_addresses("addresses.txt", dist) == []


@pytest.mark.parametrize("id", playaid.chart_ids(GAMES))
def test_every_row_column_and_cell_has_its_anchor(dist, id):
    chart = playaid.load(id, GAMES)
    rows = [f"r{number}" for number in range(len(chart.rows))]
    columns = [f"c{number}" for number in range(len(chart.columns))]
    cells = [row + column for row in rows for column in columns]
    assert anchors(dist, id) >= {*rows, *columns, *cells}


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("volley", "table key resolve odds"),
        ("march", "table key resolve"),
        ("arrivals", "table key resolve"),
        ("sources", "correction inference unknown doubt as-printed house-rule typed set-aside"),
    ],
)
def test_the_parts_of_a_page_keep_their_anchors(dist, name, wanted):
    assert anchors(dist, f"lantern-war/{name}") >= set(wanted.split())


@pytest.mark.parametrize(
    ("address", "words"),
    [("volley.html#r4c5", "Lose 4 men"), ("storm.html#r3c3", "Defender: 2 killed; retreat 2")],
)
def test_a_link_to_a_cell_opens_its_meaning(dist, page, address, words):
    page.goto(f"{(dist / 'site').as_uri()}/lantern-war/{address}")
    expect(page.get_by_text(re.compile(words)).first).to_be_visible()


FORM_LINKS = {
    "volley.html?battle=saltmarsh&weapon=Bombard&men=4&range=1&crowd=6&roll=12": "Lose 4 men",
    "volley.html?battle=high-fell&weapon=bow,bombard&men=3,1&range=1&roll=9": "Lose 2 men",
    "volley.html?battle=high-fell&weapon=Sling&weapon=Longbow&men=1&men=3&range=1&roll=12": (
        "Lose 2 men"
    ),
    "volley.html?battle=high-fell&strength=3.5&rounding=up&shift=1&roll=12": "Lose 3 men",
    "volley.html?battle=high-fell&strength=8&unit=cart&roll=7": "Shaken, with no roll",
    "storm.html?attacker=8&defender=4&ground=dry-wall&crossing=3&roll=4": "Defender: retreat 1",
    "battle.html?attacker=2&defender=2&asleep=yes&guns=1&drm=2&roll=2": "Defender: eliminated",
    "nerve.html?grade=2&modifiers=flanked,banner&roll=4": "Flees",
    "march.html?unit=horse&path=highway%2Bthicket,thicket&night=yes": "4 1/2 MP of 8",
    "arrivals.html?unit=Wrenn": "Wrenn Lancers",
}


def test_a_link_with_inputs_opens_the_form_answered(dist, page):
    for address, words in FORM_LINKS.items():
        page.goto(f"{(dist / 'site').as_uri()}/lantern-war/{address}#resolve")
        expect(page.locator("#resolve"), address).to_contain_text(words)


def test_a_link_to_a_game_may_choose_the_battle(dist, page):
    page.goto(f"{(dist / 'site').as_uri()}/lantern-war/index.html?battle=saltmarsh")
    expect(page.locator("a[href$='range-coast.html']:visible").first).to_be_visible()
    expect(page.locator("a[href$='range-fells.html']:visible")).to_have_count(0)


@pytest.mark.parametrize(
    ("battle", "has", "lacks"),
    [("high-fell", "Longbow", "Harpoon"), ("saltmarsh", "Harpoon", "Longbow")],
)
def test_a_battles_pdf_has_its_own_charts(dist, battle, has, lacks):
    pages = pypdf.PdfReader(dist / "pdf" / f"lantern-war-{battle}-a4.pdf").pages
    text = " ".join(page.extract_text() for page in pages)
    assert has in text
    assert lacks not in text


@pytest.mark.parametrize("recording", sorted(RECORDED.glob("data/*")), ids=lambda path: path.stem)
def test_a_charts_json_keeps_its_fields_cells_and_sources(dist, recording):
    for folder in ("data", "site"):
        built = read_json(dist / folder / "lantern-war" / recording.name)
        assert losses(read_json(recording), built) == []


def test_a_charts_csv_is_the_games_own_in_utf_8(dist):
    for source in (GAMES / "lantern-war").glob("*.csv"):
        assert (dist / "data/lantern-war" / source.name).read_bytes() == source.read_bytes()
    built = (dist / "data/vieux-pont/terrain.csv").read_text("utf-8")
    assert built.startswith("Terrain,Coût,Défense\nForêt,2,×2\n")


def test_the_data_package_describes_every_csv(dist):
    resources = read_json(dist / "data" / "datapackage.json")["resources"]
    by_name = {resource["name"]: resource for resource in resources}
    for id in playaid.chart_ids(GAMES):
        with (dist / "data" / f"{id}.csv").open(encoding="utf-8", newline="") as file:
            header = next(csv.reader(file))
        described = {
            "path": f"{id}.csv",
            "format": "csv",
            "mediatype": "text/csv",
            "encoding": "utf-8",
            "schema": {"fields": [{"name": name, "type": "string"} for name in header]},
        }
        assert losses(described, by_name[id]) == []
    assert by_name["lantern-war/volley"]["title"] == "The Lantern War: Volley"
