"""The play screen fits a small phone either way up, hides no control, and passes axe."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from tests.publish.site.thumb import CARBINE, FIRE, SHOT, Thumb

pytestmark = pytest.mark.xdist_group("browser")

SMALL = {"width": 320, "height": 568}
SIZES = [SMALL, {"width": 740, "height": 360}, {"width": 1280, "height": 800}]
MIN_KEY = 32  # In pixels. The links on a label's line are the smallest.

PLAYED = f"{SHOT}&rating=3&roll=8&morale-check.roll=6&leader-casualty.roll=5"
SCREENS = [
    f"{FIRE}&weapon=SC,TB&sp=4,2&range=1,9&terrain=stone-wall&cover=all&_pinned.strength=5",
    f"{SHOT}&roll=8",
    "acw-cavalry/assault.html?attacker=8&defender=3&attacker_rating=2&defender_rating=4",
    "acw-cavalry/movement.html?unit=mounted-column&path=clear,woods%2Bstream,road:3",
    "gettysburg-1863/units.html?attack=assault&sp=12&to_hit=5&roll=1+6",
    "south-mountain/arrivals.html?time=9+AM",
    "river-crossing/crossing.html?attacker=6&defender=2&shifts=pontoons&modifiers=smoke",
]

UNFOLD = """() => {
    const closed = '.play :is(.fold-head, .unfold)[aria-expanded=false]';
    for (let key; (key = document.querySelector(closed)); ) key.click();
}"""

# Each control is scrolled to as the keyboard would, and must then be what a tap on it reaches.
FAULTS = """(least) => [...document.querySelectorAll('.views a, .play :is(button, input, a)')]
    .filter((key) => key.checkVisibility())
    .flatMap((key) => {
        key.scrollIntoView({ block: 'nearest' });
        const { x, y, width, height, right } = key.getBoundingClientRect();
        const isReached = (share) =>
            key.contains(document.elementFromPoint(x + width / 2, y + height * share));
        const faults = [];
        if (![0.2, 0.8].every(isReached)) faults.push('is covered');
        if (x < 0 || right > innerWidth) faults.push('is off the side');
        if (Math.min(width, height) < least) faults.push('is small');
        if (key.scrollWidth > key.clientWidth + 1) faults.push('is clipped');
        return faults.map((fault) => `${key.ariaLabel ?? key.textContent} ${fault}`);
    })"""


@pytest.mark.parametrize("address", SCREENS)
def test_nothing_scrolls_sideways_or_covers_a_control(play, address):
    page = play(address)
    page.evaluate(UNFOLD)
    for size in SIZES:
        page.set_viewport_size(size)
        page.evaluate("new Promise(requestAnimationFrame)")
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        assert page.evaluate(FAULTS, MIN_KEY) == [], size


def test_a_phone_opens_ready_to_play_and_a_laptop_has_the_table_beside_it(play):
    page = play(FIRE, viewport={"width": 390, "height": 664})
    tray = page.locator(".tray").bounding_box()
    for name in ("weapon", "sp", "range", "terrain"):
        key = page.locator(f"[name={name}]").first.bounding_box()
        assert key["y"] + key["height"] <= tray["y"], name
    assert not page.is_visible("table.chart")
    page.set_viewport_size(SIZES[-1])
    table, screen = (page.locator(each).bounding_box() for each in ("table.chart", "#resolve"))
    assert table["x"] + table["width"] <= screen["x"] and abs(table["y"] - screen["y"]) < 10


@pytest.mark.parametrize("window", [{"width": 375, "height": 700}, {"width": 390, "height": 664}])
def test_the_dice_do_not_open_over_the_terrain(play, window):
    page = play(FIRE, viewport=window)
    Thumb(page).choose(weapon=CARBINE, sp=4, range=1)
    page.evaluate("new Promise(requestAnimationFrame)")
    tray = page.locator(".tray:has(.die)").bounding_box()
    for name in ("range", "terrain"):
        key = page.locator(f"[name={name}]").first.bounding_box()
        assert 0 < key["y"] <= tray["y"] - key["height"], name


def test_a_whole_fight_ends_on_one_screen(play):
    thumb = Thumb(play(f"{SHOT}&rating=3&target=infantry", viewport={"width": 390, "height": 760}))
    for stage, roll in [("", 5), ("morale-check", 6), ("leader-casualty", 4)]:
        thumb.choose(stage, roll=roll)
    first, last = (thumb.page.locator(each).bounding_box() for each in (".setup", "#next"))
    assert first["y"] >= 0 and last["y"] + last["height"] <= 760


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_on_any_part_of_the_screen(play, site, scheme, all_cases):
    page = play(SHOT, color_scheme=scheme)
    page.click(".die[value='8']")
    options = {"resultTypes": ["violations"]}
    part = None if all_cases else ".views, .play"  # test_layout.py has the rest of the page.
    if scheme == "dark" and not all_cases:  # Only the colours differ.
        options["runOnly"] = ["color-contrast", "link-in-text-block"]
    for address in (f"{PLAYED}#log", PLAYED, SCREENS[0], *SCREENS[3:]):
        page.goto(f"{site.as_uri()}/{address}")
        found = Axe().run(page, part, options).response["violations"]
        faults = [(each["id"], [node["html"] for node in each["nodes"][:3]]) for each in found]
        assert faults == [], address
