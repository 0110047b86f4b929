"""The site as a player uses it, from disk, on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

import playaid
from playaid.publish.site.form import form_place

pytestmark = pytest.mark.xdist_group("browser")

DESKTOP = {"width": 1366, "height": 800}
FIRE = "acw-cavalry/fire.html?battle=brandy-station&weapon=SC&sp=4&range=1&density=12"


def test_no_page_has_an_error_a_missing_file_or_is_wider_than_a_phone(open_page, site):
    page, failed = open_page("index.html"), []
    page.on("requestfailed", lambda request: failed.append((request.failure, request.url)))
    for path in sorted(site.rglob("*.html")):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert page.locator("#leak").count() == 0, path
    assert [each for each in failed if "ABORTED" not in each[0]] == []


@pytest.mark.parametrize(
    ("address", "scheme"),
    [
        ("index.html", "light"),
        ("acw-cavalry/index.html", "dark"),
        (f"{FIRE}&roll=8#r6c6", "light"),
        ("acw-cavalry/assault.html?attacker=9&defender=4&roll=3#r1c7", "dark"),
        ("south-mountain/terrain.html?unit=infantry&path=woods", "light"),
        ("koeniggraetz/sources.html", "dark"),
        ("manual/site.html", "light"),
    ],
)
def test_axe_finds_nothing_serious(open_page, address, scheme):
    page = open_page(address, color_scheme=scheme)
    assert page.get_attribute("body", "data-md-color-scheme") == (
        "slate" if scheme == "dark" else "default"
    )
    if address == "index.html":
        page.fill("#searchBox", "woods")
        page.wait_for_selector("[role=option]")
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], [node["html"] for node in each["nodes"][:3]]) for each in serious] == []


def test_the_header_and_labels_stay_pinned_as_the_table_scrolls(open_page):
    page = open_page("acw-cavalry/assault.html", viewport={"width": 360, "height": 500})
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
    page = open_page("acw-cavalry/fire.html")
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
    cell = open_page("last-full-measure/terrain.html").inner_text("#r0c0")
    assert [line.strip() for line in cell.split("\n")] == ["1", "night/rain: 2"]


def test_a_long_result_is_its_number_on_a_bar_of_odds(open_page):
    page = open_page("gettysburg-1863/activation.html")
    assert page.locator(".bars").first.locator("i").all_text_contents() == ["0", "1", "2", "3"]


def test_a_laptop_shows_every_shipped_table_whole(open_page, site):
    page = open_page("index.html", viewport={"width": 1280, "height": 800})
    for chart in playaid.chart_ids():
        page.goto((site / f"{chart}.html").as_uri())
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
    page = open_page("south-mountain/terrain.html")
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
    assert page.input_value("[name=battle]") == "gettysburg"
    assert page.locator("a[href$='.pdf']:visible").count() == 2


def test_fire_is_resolved_by_taps_and_carried_to_the_morale_check(open_page):
    page = open_page("acw-cavalry/fire.html")
    page.select_option("[name=battle]", "brandy-station")
    page.select_option("[name=weapon]", "SC (Breech-load Carbine)")
    for _ in range(4):
        page.click("[aria-label='Strength points firing: more']")
    page.click("[aria-label='Range in hexes: more']")
    page.select_option("[name=target]", "mounted-cavalry")
    assert page.inner_text("#answer") == "Roll on column 9-13."
    page.check("[name=roll][value='8']")
    page.click("summary:text('More')")
    page.select_option("[name=rating]", "3")
    page.reload()
    assert page.inner_text("#answer .result") == page.inner_text("td.lit") == "1*"
    assert "4 SP x 3 = 12, column 9-13" in page.inner_text("#working")
    page.click("text=Next: morale check")
    page.wait_for_load_state()
    page.check("[name=roll][value='6']")
    assert "mounted cavalry: P becomes D" in page.inner_text("#working")


def test_a_next_check_is_filled_in_by_its_short_name(open_page):
    page = open_page(f"{FIRE}&roll=8")
    page.click("text=Next: leader casualty")
    page.wait_for_load_state()
    page.check("[name=roll][value='5']")
    assert page.inner_text("#answer .result") == "Wounded"


def test_several_firers_and_a_picked_column(open_page):
    page = open_page("acw-cavalry/fire.html?battle=kellys-ford&weapon=sc&sp=4,2&range=1")
    assert "4 SP x 3 + 2 SP x 3 = 18" in page.inner_text("#working")
    page.click("text=Remove the last")
    assert page.inner_text("#answer") == "Roll on column 9-13."
    page.click("text=Add another")
    assert "fill this in" in page.inner_text("#answer")
    page.select_option("[name=strength]", "68+")
    page.check("[name=roll][value='2']")
    assert page.inner_text("#answer .result") == "6*"
    page.click("#clear")
    assert page.url.endswith("fire.html?battle=kellys-ford#resolve")


def test_each_firer_s_weapon_is_the_chosen_battle_s(open_page):
    page = open_page("acw-cavalry/fire.html?battle=gettysburg&weapon=TB,PA&sp=1&range=1")
    assert page.inner_text("#working").count("(9.27b)") == 2


def test_a_choice_that_the_chart_leaves_is_asked_for(open_page):
    page = open_page(f"{FIRE}&terrain=stone-wall")
    assert "Stone Wall leaves you a choice" in page.inner_text("#answer")
    page.check("[name=cover][value=all]")
    assert page.inner_text("#answer") == "Roll on column 5-8."


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ("&terrain=wods&roll=8", "terrain=wods"),
        ("&terain=woods&roll=8", "terain=woods"),
        ("&roll=13", "roll=13"),
        ("&shift=x&roll=8", "“x” is not a number"),
        ("&density=3&roll=8", "density=12 and density=3"),
        ("&range=3&roll=8", "maximum range of 2, so it cannot reach 3"),
    ],
)
def test_a_bad_address_gets_a_reason_and_no_result(open_page, asked, words):
    page = open_page(FIRE + asked)
    assert words in page.inner_text("#answer")
    assert page.locator("#answer .result, td.lit").count() == 0


def test_roll_for_me_throws_each_die(open_page):
    page = open_page("acw-cavalry/elephant.html")
    page.evaluate("() => { const throws = [0, 0.999]; Math.random = () => throws.pop(); }")
    page.click("#throw")
    assert "Threw 6, 1" in page.inner_text("#answer")
    assert "roll=7" in page.url


def test_clear_empties_every_form(open_page, site, shelves):
    page = open_page("index.html")
    for game in shelves.values():
        for name in game.game.chart_names:
            for plan in game.plans(name):
                page.goto((site / game.game.id / f"{name}.html").as_uri() + form_place(plan))
                untouched = page.inner_text("#answer")
                for button in page.locator("#resolve [data-step='1']:visible").all()[:2]:
                    button.click()
                page.click("#clear")
                assert page.inner_text("#answer") == untouched, plan.chart


def test_an_attack_is_built_part_by_part(open_page):
    page = open_page("koeniggraetz/combat.html?attacker=8&defender=3&terrain=light-woods")
    page.click("text=Add another")
    second = page.locator(".part").nth(1)
    second.locator("[name=attacker]").fill("12")
    second.locator("summary:has-text('Attacks across')").click()
    for hexside in ("Bridge", "Slope"):
        second.locator(f"[name=across][value={hexside}]").check()
    page.reload()
    # 8 is halved by the woods. 12 is halved by the bridge and by the slope, and not by the woods.
    assert "attacker 4 + 3 = 7" in page.inner_text("#working")


def test_a_pool_is_thrown_die_by_die(open_page):
    page = open_page("gettysburg-1863/units.html?attack=bombardment&sp=3")
    assert page.inner_text("#answer .result") == "3 dice"
    page.click("#throw")
    assert "Fill in the number needed to hit" in page.inner_text("#answer")
    page.select_option("[name=to_hit]", "5")
    page.evaluate("() => { const throws = [0, 0.7, 0.999]; Math.random = () => throws.pop(); }")
    page.click("#throw")
    assert page.input_value("[name=roll]") == "6 5 1"
    assert page.inner_text("#answer .result") == "2 hits"


def test_a_chart_s_second_procedure_has_its_own_form(open_page):
    page = open_page("last-full-measure/terrain.html")
    page.click("#resolve >> text=Terrain in a combat")
    page.click("summary")
    page.check("[name=defender][value=Swamp]")
    page.reload()
    assert page.inner_text("#answer .result") == "Attacker +1 DRM"
    page.click("#resolve >> text=Cost a move")
    page.wait_for_selector("[name=path]")


def test_a_path_is_tapped_in(open_page):
    page = open_page("acw-cavalry/movement.html?unit=mounted-column")
    for key in ("Clear", "Woods", "+ same hex", "Stream", "River", "Undo"):
        page.click(f"form >> text='{key}'")
    page.reload()
    assert page.input_value("[name=path]") == "Clear, Woods+Stream"
    assert page.inner_text("#answer .result") == "4 MP of 8, 4 left"


def test_a_chart_and_its_form_work_by_keyboard_alone(open_page):
    page = open_page("acw-cavalry/morale.html", viewport=DESKTOP)

    def tab_to(selector):
        for _ in range(30):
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
    tab_to("[name=rating]")
    page.keyboard.press("Space")
    tab_to("[name=modifier]")
    page.keyboard.press("ArrowUp")
    tab_to("[name=roll]")
    page.keyboard.press("Space")
    assert "roll 1 +1 = 2: D" in page.inner_text("#working")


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
    assert page.locator("td[id]").all_inner_texts() == [
        *("1*/2*", "1** or 2**", "{{ 7*7 }} {% raw %}"),
        *("- a_b_c `x`", "<img id=leak src=x>", "[link](x) &amp; <!--"),
    ]
    page.select_option("[name=kind]", "2")
    page.check("[name=roll][value='4']")
    page.click("#r1c1")
    assert page.inner_text("#answer .result") == "<img id=leak src=x>"
    assert page.locator("#leak").count() == 0
