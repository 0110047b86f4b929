"""What players type, and a page that must be among the first three hits."""

import pytest

pytestmark = pytest.mark.xdist_group("browser")

QUERIES = {
    "12.9": "acw-cavalry/assault",
    "9.27a": "acw-cavalry/range-virginia",
    "9.27b": "acw-cavalry/range-gettysburg",
    "9.27": "acw-cavalry/range-gettysburg",
    "9.89": "acw-cavalry/fire",
    "14.26": "acw-cavalry/morale",
    "5.19": "acw-cavalry/movement",
    "8.19": "acw-cavalry/stacking-virginia",
    "[17.76]": "acw-cavalry/leader-casualties",
    "9.83": "acw-cavalry/fire",
    "C2R2": "acw-cavalry/assault",
    "kr2": "acw-cavalry/assault",
    "Rplsd": "acw-cavalry/assault",
    "Rpls": "acw-cavalry/leader-casualties",
    "D/R": "acw-cavalry/fire",
    "S-1": "acw-cavalry/overshoot",
    "3*": "acw-cavalry/fire",
    "-7": "acw-cavalry/assault",
    "−7": "acw-cavalry/assault",
    "+16": "acw-cavalry/assault",
    "68+": "acw-cavalry/fire",
    "9-13": "acw-cavalry/fire",
    "1/4**": "south-mountain/terrain",
    "Dm": "koeniggraetz/combat",
    "Ac (NE)": "koeniggraetz/combat",
    "⑦": "acw-cavalry/range-virginia",
    "3:1": "odd-shapes/charge",
    "1-2": "odd-shapes/charge",
    "7.4": "odd-shapes/charge",
    "OR": "odd-shapes/charge",
    "0006": "south-mountain/arrivals",
    "3338": "south-mountain/arrivals",
    "Hooker": "south-mountain/arrivals",
    "Garnett": "south-mountain/arrivals",
    "McClellan": "south-mountain/arrivals",
    "15PA Cav": "south-mountain/arrivals",
    "reinforcements": "south-mountain/arrivals",
    "Napoleon": "acw-cavalry/range-virginia",
    "Parrott": "acw-cavalry/range-gettysburg",
    "spencer": "acw-cavalry/range-virginia",
    "stone wall": "acw-cavalry/combat-terrain",
    "rifle-pit": "acw-cavalry/movement",
    "Breastworks": "acw-cavalry/movement",
    "sunken road": "south-mountain/terrain",
    "chateau": "koeniggraetz/terrain",
    "Château": "koeniggraetz/terrain",
    "Königgrätz": "koeniggraetz/index",
    "Koniggratz": "koeniggraetz/index",
    "koeniggraetz crt": "koeniggraetz/combat",
    "Königgrätz terrain": "koeniggraetz/terrain",
    "south mountain woods": "south-mountain/terrain",
    "kellys ford": "acw-cavalry/index",
    "gettysburg range": "acw-cavalry/range-gettysburg",
    "melee": "acw-cavalry/assault",
    "morale": "acw-cavalry/morale",
    "fire table": "acw-cavalry/fire",
    "activation": "gettysburg-1863/activation",
    "eleph": "acw-cavalry/elephant",
    "asault": "acw-cavalry/assault",
    "assualt": "acw-cavalry/assault",
    "overshoott": "acw-cavalry/overshoot",
    "elefhant": "acw-cavalry/elephant",
    "moral": "acw-cavalry/morale",
    "Longstreet Hookre": "south-mountain/arrivals",
    "Königgräts": "koeniggraetz/index",
    "south mountain corrections": "south-mountain/sources",
}


def search_box(page):
    page.fill("#searchBox", "zzzzqq")
    page.wait_for_selector("text=Nothing found.")  # Until the index is whole, it says Loading.
    return page.locator("#searchBox")


def test_each_query_finds_its_chart_in_the_first_three(open_page, site):
    page = open_page("index.html")
    box, missed = search_box(page), {}
    for query, chart in QUERIES.items():
        box.fill(query)
        hits = page.eval_on_selector_all("[role=option]", "hits => hits.map((a) => a.pathname)")
        first = [hit.partition(f"{site.name}/")[2].rpartition("site/")[2] for hit in hits[:3]]
        if f"{chart}.html" not in first:
            missed[query] = first
    assert missed == {}


def test_a_hit_opens_at_its_cell_by_keyboard(open_page):
    page = open_page("koeniggraetz/combat.html")
    page.keyboard.press("/")
    page.keyboard.type("Garnett")
    page.wait_for_selector("[role=option]")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    assert page.wait_for_selector("td.lit").inner_text().startswith("Garnet* Kemper*")


def test_the_open_game_s_charts_come_first(open_page):
    page = open_page("south-mountain/index.html")
    search_box(page).fill("clear")
    assert "South Mountain" in page.inner_text("#hit-0")


def test_punctuation_is_never_a_pattern(open_page):
    page = open_page("index.html")
    box = search_box(page)
    for query in ("(((", "\\w", ".*.*", "zzzzqq", "?" * 500):
        box.fill(query)
        assert page.inner_text(".found") == "Nothing found."
