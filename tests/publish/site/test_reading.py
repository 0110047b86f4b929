"""Reading a chart on a small screen: its headings, a tapped cell, and the way to its sources."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.xdist_group("browser")

WINDOWS = {
    "narrow": {"width": 320, "height": 568},
    "upright": {"width": 390, "height": 664},
    "on its side": {"width": 750, "height": 342},
    "laptop": {"width": 1280, "height": 640},
}
CHARTS = ("acw-cavalry/movement", "acw-cavalry/assault", "koeniggraetz/terrain")

LOOKING = Path(__file__).with_name("looking.js")


def open_table(open_page, window):
    page = open_page("index.html", viewport=WINDOWS[window], has_touch=True)
    page.add_init_script(path=LOOKING)
    return page


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.sweep(keep=2)
def test_a_cell_in_view_has_its_headings_in_view_however_it_was_scrolled_to(
    open_page, site, window
):
    page = open_table(open_page, window)
    for chart in CHARTS:
        page.goto((site / f"{chart}.html").as_uri() + "#table")
        assert page.evaluate("faultsOfHeadings()") == [], chart


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.sweep(keep=2)
def test_a_tap_moves_nothing_and_the_sheet_leaves_the_cell_in_view(open_page, site, window):
    page = open_table(open_page, window)
    for chart in CHARTS:
        page.goto((site / f"{chart}.html").as_uri() + "#table")
        assert page.evaluate("faultsOfTaps()") == [], chart


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.sweep(keep=2)
def test_a_link_shows_its_row_column_or_cell_with_the_headings(open_page, site, window):
    page = open_table(open_page, window)
    for link, seen in {
        "acw-cavalry/movement.html#r19": "#r19, #c0",
        "acw-cavalry/assault.html#c11": "#c11, #r0c11",
        "acw-cavalry/range-virginia.html#r11": "#r11, #c0",
        "acw-cavalry/assault.html#r10c9": "#r10c9, #c9, #cell button",
        "koeniggraetz/terrain.html#r22c5": "#r22c5, #c5, #cell button",
    }.items():
        page.goto(f"{site.as_uri()}/{link}")
        page.evaluate("drawn()")
        hidden = "(seen) => $$(seen).filter((it) => !shows(it)).map((it) => it.id)"
        assert page.locator(seen).count() == len(seen.split(","))
        assert page.evaluate(hidden, seen) == [], link


def test_no_column_is_left_half_under_the_labels_at_the_far_end(open_page, site):
    page = open_table(open_page, "narrow")
    page.goto(f"{site.as_uri()}/acw-cavalry/assault.html#table")
    page.wait_for_selector(".more-columns:not([hidden])", state="attached")
    cut = page.evaluate("""async () => {
        await drawn();
        $(".scroller").scrollTo(9999, 0);
        await drawn();
        const edge = $(".corner").getBoundingClientRect().right;
        const boxes = $$("th[data-column]").map((th) => th.getBoundingClientRect());
        const cut = boxes.filter(({ left, right }) => left < edge - 2 && right > edge + 2);
        return { cut: cut.length, lastShows: boxes.at(-1).right <= innerWidth + 1 };
    }""")
    assert cut == {"cut": 0, "lastShows": True}
    assert page.locator(".more-columns[hidden]").count() == 1


def test_the_cell_is_marked_on_the_scan_s_line_among_its_equals(open_page):
    page = open_page("acw-cavalry/fire.html#r3c8")
    page.wait_for_selector("#cell mark")
    before = page.eval_on_selector("#cell mark", "mark => mark.previousSibling.textContent")
    assert page.locator("#cell mark").first.inner_text() == page.inner_text("#r3c8")
    assert before.count("¦") == 1 + 8


def test_a_scan_s_tags_are_not_shown_and_a_cell_marks_its_paragraph(open_page):
    page = open_page("koeniggraetz/terrain.html#r2c0")
    assert page.inner_text("#cell mark") == "Deep Woods: Inf 2 MP, Art & Cav Prohibited […]"
    assert "<" not in page.inner_text("#cell")
    page.click("#cell >> text=Sources")
    assert "<p>" not in page.inner_text(".page")


def test_sources_opens_at_the_chart_s_own_part(open_page):
    page = open_page("acw-cavalry/assault.html#r6c5")
    page.click("#cell >> text=Sources")
    part = page.locator(":target")
    assert part.locator("h2").inner_text() == "Assault Combat Results"
    assert "Correction" in part.inner_text()
    assert 0 <= part.bounding_box()["y"] < 100


def test_closing_a_cell_stays_on_the_table(open_page):
    page = open_page("acw-cavalry/fire.html?sp=4#r3c6")
    page.click("#cell button")
    page.reload()
    assert page.is_visible("#r3c6") and "sp=4" in page.url


def test_a_chart_gives_the_editor_s_reasons_with_the_cells_they_are_about(open_page):
    page = open_page("south-mountain/terrain.html", java_script_enabled=False)
    told = page.inner_text(".cautions")
    assert "Inferred. The scan is shredded" in told
    assert "Unknown. The scan does not give this cell." in told
    doubt = page.locator(".cautions li", has_text="It may be the cost of a trail")
    assert doubt.locator("a").get_attribute("href") == "#r1c0"
    assert page.inner_text(".page").count("It may be the cost of a trail") == 1


def shown_battle(page):
    lists = [page.is_visible(f"text=Range Effects: {name}") for name in ("Virginia", "Gettysburg")]
    return page.input_value("#battle"), lists


def test_after_back_the_picker_and_the_lists_agree(open_page):
    page = open_page("acw-cavalry/index.html")
    page.select_option("#battle", "kellys-ford")
    page.click("text=Fire Combat Results")
    page.click(".crumbs [href='index.html']")
    page.select_option("#battle", "gettysburg")
    page.go_back()
    page.go_back()
    assert shown_battle(page) == ("gettysburg", [False, True])


def test_a_link_shows_its_battle_and_leaves_the_player_s_own(open_page):
    page = open_page("acw-cavalry/index.html")
    home = page.url
    page.select_option("#battle", "kellys-ford")
    page.goto(f"{home}?battle=gettysburg")
    assert shown_battle(page) == ("gettysburg", [False, True])
    page.goto(home)
    assert shown_battle(page) == ("kellys-ford", [True, False])
    page.goto(f"{home}?battle=gettysburg")
    page.click("text=Make it my battle")
    page.goto(home)
    assert shown_battle(page) == ("gettysburg", [False, True])


def test_a_battle_that_is_gone_hides_nothing(open_page):
    page = open_page("acw-cavalry/index.html")
    page.evaluate("localStorage.setItem('playaid acw-cavalry battle', 'renamed')")
    page.reload()
    assert shown_battle(page) == ("", [True, True])
