"""What players type, and a page that must be among the first three hits."""

import re

import pytest

from reader import MANUAL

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
    "3:2": "odd-shapes/charge",
    "1-2": "acw-cavalry/density",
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


# What must be the very first hit, by the kind of thing that is forgiven.
FORGIVEN = {
    "punctuation": {
        "woods? koeniggraetz": "koeniggraetz/terrain",
        "12.9.": "acw-cavalry/assault",
        "12,9": "acw-cavalry/assault",
        "§12.9": "acw-cavalry/assault",
        "(C2R2)!": "acw-cavalry/assault",
        "chateau?": "koeniggraetz/terrain",
        "“deep woods”…": "koeniggraetz/terrain",
        "3 to 1 charge": "odd-shapes/charge",
        "what does Dm mean?": "koeniggraetz/combat",
        "mount/dismount": "acw-cavalry/formation-changes",
    },
    "endings": {
        "leaders": "acw-cavalry/leader-casualties",
        "leader casualty": "acw-cavalry/leader-casualties",
        "assaults": "acw-cavalry/assault",
        "arrival": "south-mountain/arrivals",
        "overshooting": "acw-cavalry/overshoot",
    },
    "joined words": {
        "stonewall movement": "acw-cavalry/movement",
        "deepwoods": "koeniggraetz/terrain",
        "over shoot": "acw-cavalry/overshoot",
        "tree line": "koeniggraetz/terrain",
        "brandystation": "acw-cavalry/index",
    },
    "abbreviations": {
        "ldr casualties": "acw-cavalry/leader-casualties",
        "arty overshoot": "acw-cavalry/overshoot",
        "mvmt": "acw-cavalry/movement",
        "fcr": "acw-cavalry/fire",
        "koeniggraetz zoc": "koeniggraetz/terrain",
    },
    "slips": {
        "calvary battles": "acw-cavalry/index",
        "moarle": "acw-cavalry/morale",
        "wlephant": "acw-cavalry/elephant",
        "overshh": "acw-cavalry/overshoot",
        "arivals": "south-mountain/arrivals",
    },
    "a result before other cells": {"1*": "acw-cavalry/fire"},
}

TYPE_EACH = """(queries) => queries.map((query) => {
    const box = document.querySelector("#searchBox");
    box.value = query;
    box.dispatchEvent(new Event("input"));
    return [...document.querySelectorAll("[role=option]")].map((hit) => [hit.href, hit.innerText]);
})"""


def search_box(page):
    page.fill("#searchBox", "zzzzqq")
    page.wait_for_selector("text=Nothing found.")  # Until the index is whole, it says Loading.
    return page.locator("#searchBox")


def hits_for(page, queries):
    """Each query's hits, as the words that they show by the chart that they lead to."""
    search_box(page)
    found = page.evaluate(TYPE_EACH, list(queries))
    return {
        query: {re.search(r"([^/]+/[^/]+)\.html", link)[1]: words for link, words in hits}
        for query, hits in zip(queries, found, strict=True)
    }


def misses(page, wanted, places):
    first = {query: list(hits)[:places] for query, hits in hits_for(page, wanted).items()}
    return {query: first[query] for query, chart in wanted.items() if chart not in first[query]}


def test_each_query_finds_its_chart_in_the_first_three(open_page):
    assert misses(open_page("index.html"), QUERIES, 3) == {}


def test_search_forgives(open_page):
    page = open_page("index.html")
    missed = {kind: misses(page, wanted, 1) for kind, wanted in FORGIVEN.items()}
    assert missed == {kind: {} for kind in FORGIVEN}


def test_it_forgives_words_that_no_shipped_game_has(open_page, serve, build, make_game, tmp_path):
    names = ["Żółć", "Torpedo Batteries", "Sand Bank", "Minefield", "Sqdn", "Point Defence Fire"]
    names += ["Reconnaissance", "森林地形", "Болото", "Half ½", "Earthworks"]
    tables = make_game("Thing,Cost\n" + "".join(f"{name},1\n" for name in names), 'title = "Sea"')
    typed = ["zolc", "torpedoes battery", "sandbanks", "mine field", "squadron", "pdf"]
    typed += ["reconaisance", "地形", "болтоо", "1/2", "works"]
    with serve(build(tmp_path, tables / "invented")) as host:
        hits = hits_for(open_page(f"{host}/invented/index.html", service_workers="block"), typed)
    found = [hits[query].get("invented/chart", "").partition("Row: ")[2] for query in typed]
    assert found == names


def test_the_manual_s_examples(open_page):
    manual = (MANUAL / "site.md").read_text("utf-8")
    section = manual.partition("## Search")[2].partition("\n## ")[0]
    shown = dict(re.findall(r"(?m)^\| .* \| `(.*)` \| (.*) \|$", section))
    assert len(shown) == 8
    for query, hits in hits_for(open_page("acw-cavalry/index.html"), shown).items():
        assert shown[query].lower() in next(iter(hits.values())).lower(), query
    address = re.search(r"```text\n(.*)", manual)[1]
    assert open_page(address).inner_text("#answer .result") == "1*"


def test_a_number_is_never_taken_for_another(open_page):
    hits = hits_for(open_page("index.html"), ["12.8", "3339", "-77"])
    assert hits == {"12.8": {}, "3339": {}, "-77": {}}


@pytest.mark.parametrize(
    ("battle", "own", "other"),
    [("gettysburg", "gettysburg", "virginia"), ("kellys-ford", "virginia", "gettysburg")],
)
def test_the_chosen_battle_comes_first_from_any_page(open_page, battle, own, other):
    page = open_page("acw-cavalry/index.html")
    page.select_option("#battle", battle)
    for next_page in ("text=Fire Combat Results", ".brand"):
        page.click(next_page)
        page.wait_for_load_state()
        hits = hits_for(page, ["range", "8.19", f"range {other}"])
        assert next(iter(hits["range"])) == f"acw-cavalry/range-{own}"
        assert next(iter(hits["8.19"])) == f"acw-cavalry/stacking-{own}"
        chart, words = next(iter(hits[f"range {other}"].items()))
        assert chart == f"acw-cavalry/range-{other}" and "not for your battle" in words


def test_a_chart_s_name_opens_its_top_and_with_a_label_that_row(open_page):
    page = open_page("acw-cavalry/index.html")
    search_box(page)
    first = [hits[0][0] for hits in page.evaluate(TYPE_EACH, ["fire table", "marsh movement"])]
    assert [link.rpartition("/")[2] for link in first] == ["fire.html", "movement.html#r4"]


def test_a_row_and_a_column_lead_to_their_cell(open_page):
    page = open_page("index.html")
    search_box(page).fill("deep woods cavalry")
    page.keyboard.press("Enter")
    assert page.wait_for_selector("td.lit").inner_text() == "Prohibited"
    assert "Deep Woods · Cavalry" in page.inner_text("#cell")
    assert page.url.endswith("koeniggraetz/terrain.html#r2c1")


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
