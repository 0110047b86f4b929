"""The site as a player uses it, from disk, on a phone."""

import pytest

import playaid

pytestmark = pytest.mark.xdist_group("browser")

DESKTOP = {"width": 1366, "height": 800}


def test_the_header_and_labels_stay_pinned_as_the_table_scrolls(open_page):
    page = open_page("acw-cavalry/assault.html#table", viewport={"width": 360, "height": 500})
    page.eval_on_selector(".scroller", "box => box.scrollTo(300, 200)")
    assert page.eval_on_selector(".scroller", "box => box.scrollLeft > 250 && box.scrollTop > 150")
    edge = page.locator(".corner").bounding_box()["width"]
    starts = page.eval_on_selector_all(
        "th[id^=c]", "all => all.map((th) => th.getBoundingClientRect().x)"
    )
    assert any(abs(start - edge) < 3 for start in starts), "a column is half under the labels"
    view = page.locator(".scroller").bounding_box()
    assert page.locator("thead").bounding_box()["y"] == pytest.approx(view["y"], abs=2)
    assert page.locator("#r8").bounding_box()["x"] == pytest.approx(view["x"], abs=2)


def test_a_tap_tells_a_cell_s_meaning_chance_and_scan(open_page):
    page = open_page("acw-cavalry/fire.html#table")
    page.click("#r3c6")
    told = page.inner_text("#cell")
    for words in ("roll 5 · strength 14-18", "Lose 2 SP", "morale", "This roll: 4 in 36"):
        assert words in told
    # 2* stands on rolls 5 and 11, in both scans.
    for words in ("column: 6 in 36", "Line 113", "Line 460", "Matches the scan"):
        assert words in told
    assert (
        page.locator("[data-row='3'] td:not(.crossed), [data-column='6']:not(.crossed)").count()
        == 0
    )
    assert page.url.endswith("#r3c6")


def test_a_tap_explains_a_scan_s_line_that_has_another_label(open_page):
    told = open_page("acw-cavalry/assault.html#r6c5").inner_text("#cell")
    assert "Line 19: 7 ¦ Att:" in told
    assert 'Label corrected: "7" to "8".' in told


def test_a_cost_by_night_starts_a_line_of_its_own(open_page):
    cell = open_page("last-full-measure/terrain.html#table").inner_text("#r0c0")
    assert [line.strip() for line in cell.split("\n")] == ["1", "night/rain: 2"]


def test_a_long_result_is_its_number_on_a_bar_of_odds(open_page):
    page = open_page("gettysburg-1863/activation.html")
    assert page.locator(".bars").first.locator("i").all_text_contents() == ["0", "1", "2", "3"]


def test_a_laptop_shows_every_shipped_table_whole(open_page, site):
    page = open_page("index.html", viewport={"width": 1280, "height": 800})
    for chart in playaid.chart_ids():
        page.goto((site / f"{chart}.html").as_uri() + "#table")
        assert page.eval_on_selector(".scroller", "it => it.scrollWidth - it.clientWidth") < 2, (
            chart
        )


def test_a_cell_s_link_shows_it_clear_of_the_header_and_the_sheet(open_page):
    page = open_page("acw-cavalry/assault.html#r8c10")
    cell, header, sheet = (
        page.locator(each).bounding_box() for each in ("#r8c10", "thead", "#cell")
    )
    assert header["y"] >= 0
    assert header["y"] + header["height"] <= cell["y"] <= sheet["y"] - 2 * cell["height"]
    assert 0 < cell["x"] < 360 - cell["width"]


def test_inferred_and_unknown_cells_look_so_and_say_so(open_page):
    page = open_page("south-mountain/terrain.html#table")
    looks = """(cell) => ['textDecorationLine', 'backgroundImage']
        .map((style) => getComputedStyle(cell)[style] !== 'none')"""
    assert [page.eval_on_selector(f"#r{row}c0", looks) for row in range(3)] == [
        [False, False],
        [False, True],
        [True, False],
    ]
    page.click("#r2c0")
    assert "Inferred: The scan is shredded" in page.inner_text("#cell")


def test_a_battle_once_picked_hides_the_others_and_fills_the_forms(open_page):
    page = open_page("acw-cavalry/index.html")
    page.select_option("#battle", "gettysburg")
    assert page.is_visible("text=Range Effects: Gettysburg")
    assert not page.is_visible("text=Range Effects: Virginia")
    page.click("text=Fire Combat Results")
    page.wait_for_load_state()
    assert page.inner_text("#resolve .battle") == "Horse Soldiers at Gettysburg"
    page.click(".views [href='#table']")
    assert page.locator("a[href$='.pdf']:visible").count() == 2


def test_a_chart_works_by_keyboard_alone(open_page):
    page = open_page("acw-cavalry/morale.html", viewport=DESKTOP)

    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("(s) => document.activeElement.matches(s)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("#dayNight")
    page.keyboard.press("Enter")
    assert page.get_attribute("body", "data-md-color-scheme") == "slate"
    tab_to("td")
    page.keyboard.press("ArrowDown")
    assert "Disordered" in page.inner_text("#cell")
    page.keyboard.press("Escape")
    assert not page.is_visible("#cell")


def test_without_scripts_the_chart_its_key_and_its_odds_still_read(open_page):
    page = open_page("acw-cavalry/fire.html", java_script_enabled=False)
    assert page.inner_text("#r0c13") == "6*"
    assert page.is_visible("#key") and page.is_visible(".compare")
    assert not page.is_visible("#resolve") and not page.is_visible("#searchBox")


def test_markup_in_a_game_stays_text(open_page, shelves):
    page, shelf = open_page("index.html"), shelves["markup"]
    (grid,) = shelf.grids()
    assert shelf.game.title in page.locator(".card h2").all_inner_texts()
    page.fill("#searchBox", "signs")
    page.click("#hit-0")
    page.wait_for_load_state()
    assert page.title() == f"{grid.spec.title} - {shelf.game.title} - playaid"
    page.click(".views [href='#table']")
    assert page.locator("td[id]").all_inner_texts() == [
        *("1*/2*", "1** or 2**", "{{ 7*7 }} {% raw %}"),
        *("- a_b_c `x`", "<img id=leak src=x>", "[link](x) &amp; <!--"),
    ]
    page.click(".views [href='#resolve']")
    page.click("[name=kind][value='2']")
    page.click("[name=roll][value='4']")
    assert page.inner_text("#answer .result") == "<img id=leak src=x>"
    page.click(".views [href='#log']")
    page.click(".views [href='#table']")
    page.click("#r1c1")
    assert page.locator("#leak").count() == 0
