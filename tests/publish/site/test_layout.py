"""Every kind of page but the play screen: it fits the narrowest phone, and anyone can use it."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

pytestmark = pytest.mark.xdist_group("browser")

LOOKING = Path(__file__).with_name("looking.js")
NARROW = {"width": 320, "height": 568}
ON_ITS_SIDE = {"width": 750, "height": 342}

KINDS = (
    "index.html",
    "acw-cavalry/index.html",
    "koeniggraetz/sources.html",
    "acw-cavalry/elevations.html#r0c0",  # A chart with no form, and the sheet of a cell.
    "koeniggraetz/combat.html#table",  # With a form and odds.
    "south-mountain/terrain.html#table",  # With inferred and unknown cells.
    "manual/playing.html",
)
# What only a served site, a long shelf or a link shows.
SHOW_ALL = """() => {
    for (const each of $$("#offline, #offline button, .filter, .linked")) each.hidden = false;
    for (const button of $$("#offline button")) button.textContent = "Save with PDFs (1.0 MB)";
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
SET_SCHEME = "(scheme) => { document.body.dataset.mdColorScheme = scheme; }"


def looking(open_page, window):
    page = open_page("index.html", viewport=window)
    page.add_init_script(path=LOOKING)
    return page


def axe_faults(page):
    """In light and then in dark, where only the colours are new."""
    found = []
    for scheme, rules in (("default", {}), ("slate", {"runOnly": COLOUR_RULES})):
        page.evaluate(SET_SCHEME, scheme)
        page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
        result = Axe().run(page, options={"resultTypes": ["violations"], **rules})
        for each in result.response["violations"]:
            found.append((scheme, each["id"], [node["html"] for node in each["nodes"][:3]]))
    return found


def test_no_page_has_an_error_or_a_missing_file_or_scrolls_sideways(open_page, site):
    page, failed, faults = looking(open_page, NARROW), [], {}
    page.on("requestfailed", lambda request: failed.append((request.failure, request.url)))
    for path in sorted(site.rglob("*.html")):
        page.goto(path.as_uri() + "#table")
        if found := page.evaluate("[...faultsOfWidth(), ...$$('#leak').map((it) => it.outerHTML)]"):
            faults[path.relative_to(site).as_posix()] = found
    assert faults == {}
    assert [each for each in failed if "ABORTED" not in each[0]] == []


@pytest.mark.parametrize("window", [NARROW, ON_ITS_SIDE], ids=["narrow", "on its side"])
def test_nothing_covers_a_control(open_page, site, window):
    page, faults = looking(open_page, window), {}
    for address in KINDS:
        page.goto(f"{site.as_uri()}/{address.removesuffix('#r0c0')}")
        page.evaluate(SHOW_ALL)
        if found := page.evaluate("[...faultsOfWidth(), ...faultsOfCover()]"):
            faults[address] = found
    assert faults == {}


def test_axe_finds_nothing_in_light_or_dark(open_page, site):
    page, faults = looking(open_page, NARROW), {}
    for address in KINDS:
        page.goto(f"{site.as_uri()}/{address}")
        page.evaluate(SHOW_ALL)
        if address == "acw-cavalry/index.html":
            page.fill("#searchBox", "woods")
            page.wait_for_selector("[role=option]")
        if found := axe_faults(page):
            faults[address] = found
    assert faults == {}


def test_the_colours_follow_the_device(open_page):
    for device, scheme in (("light", "default"), ("dark", "slate")):
        page = open_page("index.html", color_scheme=device)
        assert page.get_attribute("body", "data-md-color-scheme") == scheme


@pytest.fixture(scope="module")
def long_shelf(build, tmp_path_factory):
    """Twelve games. One has battles, a word longer than a phone is wide, and an assumed rule."""
    work = tmp_path_factory.mktemp("shelf")
    titles = ["Łódź 1914", "Frigates of the Line", *(f"Campaign {count}" for count in range(9))]
    files = {f"game-{count}": f'title = "{title}"' for count, title in enumerate(titles)}
    files["rivers"] = f"""title = "Rivers {"Donaudampfschiff" * 4}"
        aliases = ["ROTW"]
        battles = {{ hill = {{ title = "Cold Hill", aliases = ["Kaltberg"] }} }}"""
    for name, text in files.items():
        (work / name).mkdir()
        (work / name / "game.toml").write_text(f"format = 1\n{text}\n", "utf-8")
        (work / name / "chart.csv").write_text(f"Die,{'Open' * 20},Cover\n1-3,M,M\n4-6,H,M\n")
        (work / name / "chart.toml").write_text('title = "Shooting"\nrows = { dice = "1d6" }\n')
    with (work / "rivers/chart.toml").open("a") as chart:
        chart.write('legend = { M = "miss", H = "hit" }\n')
        chart.write('assumed = [{ key = "legend.H", why = "read from the card\'s foot" }]\n')
    return build(work, *(work / name for name in files))


def test_a_long_shelf_is_filtered_by_game_or_battle(open_page, serve, long_shelf):
    with serve(long_shelf) as host:
        page = open_page(f"{host}/index.html", service_workers="block")

        def shown(words):
            page.fill(".filter input", words)
            return [title.split()[0] for title in page.locator("h2:visible").all_inner_texts()]

        assert page.inner_text(".filter [role=status]") == "12 games"
        assert shown("lodz") == ["Łódź"]
        assert shown("firgate") == shown("frigates of") == ["Frigates"]
        assert shown("coldhill") == shown("kaltb") == shown("rotw") == ["Rivers"]
        assert shown("campaign 7") == ["Campaign"]
        assert page.inner_text(".filter [role=status]") == "1 of 12 games"
        assert shown("zzz") == [] and page.is_visible("text=No game has that name.")
        assert shown("") == [*["Campaign"] * 9, "Frigates", "Rivers", "Łódź"]
        shown("1914")
        page.keyboard.press("Enter")
        page.wait_for_url("**/game-0/index.html")
        page.go_back()
        assert page.locator("h2:visible").all_inner_texts() == ["Łódź 1914"]


def test_an_assumed_rule_is_marked_from_the_game_s_page_to_its_sources(
    open_page, serve, long_shelf
):
    with serve(long_shelf) as host:
        page = open_page(f"{host}/index.html", viewport=NARROW, service_workers="block")
        page.add_init_script(path=LOOKING)
        for link in ("h2 >> text=Rivers", "text=assumed rules", ".views >> text=Table"):
            page.click(link)
            page.wait_for_load_state()
            assert page.evaluate("faultsOfWidth()") == [], page.url
        assert page.locator("#key li:has(mark)").all_inner_texts() == ["H hit (assumed)"]
        assert axe_faults(page) == []
        page.click("text=See what they were read from")
        assert "Read from the card's foot" in page.inner_text(":target")


def test_a_draft_s_pages_fit_and_pass_too(open_page, serve, make_game, run, tmp_path):
    make_game("Die,Open\n1-3,M\n4-6,H\n", 'title = "Sound"\nrows = { dice = "1d6" }', "sound")
    header = ",".join(f"Column {count}" for count in range(12))
    faulty = f"Die,{header}\n1-3{',M' * 12}\n5-6{',H' * 12}\n"  # No row has a 4.
    tables = make_game(faulty, 'title = "Gappy"\nrows = { dice = "1d6" }', "gappy")
    assert run("build", "--drafts", "--tables", tables, "--out", tmp_path / "out").status == 0
    with serve(tmp_path / "out/site") as host:
        page = open_page(f"{host}/index.html", viewport=NARROW, service_workers="block")
        page.add_init_script(path=LOOKING)
        page.goto(f"{host}/invented/index.html")
        assert page.evaluate("[...faultsOfWidth(), ...faultsOfCover()]") == []
        page.fill("#searchBox", "gappy")
        page.click("[role=option]:has-text('Gappy (draft)')")
        page.wait_for_url("**/gappy.html")
        assert page.evaluate("[...faultsOfWidth(), ...faultsOfCover()]") == []
        assert axe_faults(page) == []
