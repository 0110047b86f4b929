"""The page in a real browser: from a picture to a working form, with no file opened."""

from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from benchmarks.drawn.draw import draw_chart
from benchmarks.drawn.invent import InventedChart
from benchmarks.drawn.style import plain_style
from PIL import Image
from playwright.sync_api import expect

from papers import RAID, drawn, with_cell

pytestmark = pytest.mark.xdist_group("browser")
expect.set_options(timeout=60_000)

NOTES = [
    "AE = Attacker eliminated",
    "AR = Attacker retreats",
    "D1 = Defender loses one step",
    "D2 = Defender loses two steps",
    "DE = Defender eliminated",
    "+1 to the die roll for air support.",
]
MARKUP = '<img src=x onerror="document.title=1">'


@pytest.fixture
def open_review(browser, serve):
    contexts, errors = [], []

    def open_it(editor, width=1280, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(serve(editor.review).address)
        page.wait_for_selector("#desk h2")
        return page

    yield open_it
    for context in contexts:
        context.close()
    assert errors == []


def saving(page, act, status=200):
    """Do something, and wait until the page shows what the server says of it."""
    with page.expect_response("**/change") as answer:
        act()
    assert answer.value.status == status
    page.wait_for_selector("main[aria-busy=false]", state="attached")


def press(page, key):
    saving(page, lambda: page.keyboard.press(key))


def click(page, words):
    saving(page, page.get_by_role("button", name=words, exact=True).click)


def faults_of(page):
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    faults = [(each["id"], [node["html"] for node in each["nodes"][:3]]) for each in found]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("wider than the screen")
    return faults


def sheet_with_a_small_table(path):
    """A combat table with DF for one DE, over a table too small for `import` to take for one."""
    combat = drawn(with_cell(6, 2, "DF"), NOTES)
    rows = [["1-4", "Clear"], ["5-6", "Rain"]]
    weather = draw_chart(InventedChart("Weather", rows), plain_style(), Random(1))
    sheet = Image.new("RGB", (combat.width, combat.height + weather.height + 200), "white")
    sheet.paste(combat)
    sheet.paste(weather, (70, combat.height + 100))
    sheet.save(path)
    return (combat.height + 50) / sheet.height


def test_from_a_picture_to_a_working_form(run, models, tmp_path, editor_of, open_review):
    top_of_weather = sheet_with_a_small_table(tmp_path / "card.png")
    tables = ("--tables", tmp_path / "tables")
    ran = run("import", tmp_path / "card.png", "--game", "Raid", *tables)
    assert "Added 1 chart" in ran.out and run("check", *tables).status == 1
    editor = editor_of(tmp_path / "tables" / "raid")
    page = open_review(editor)
    assert page.inner_text(".left").split()[0] == ran.out.splitlines()[-1].split()[0]
    assert faults_of(page) == []

    # The doubt's crop, and the picture beside the chart, light up the same print.
    expect(page.locator("#question h2")).to_contain_text("roll 6, column 1-1")
    lit = [page.get_attribute(f"{part} rect.lit", "x") for part in ("#question", ".source")]
    assert lit[0] == lit[1]
    page.keyboard.type("D2")
    press(page, "Enter")
    assert editor.csv()[6] == "6,D1,D2,DE"
    press(page, "Control+z")
    expect(page.locator("#question input")).to_have_value("DE")
    while not page.locator("#question .piece", has_text="Air support").count():
        press(page, "Enter")
    page.keyboard.press("c")
    expect(page.locator("#question textarea")).to_be_focused()
    while not page.locator("#question.done").count():
        press(page, "Enter")
    assert editor.csv() == [",".join(row) for row in RAID]

    # The arrows move the light along the printed row.
    page.locator("td").first.click()
    before = page.locator(".source rect.lit").bounding_box()
    page.keyboard.press("ArrowRight")
    after = page.locator(".source rect.lit").bounding_box()
    assert after["x"] > before["x"] + before["width"] and abs(after["y"] - before["y"]) < 3

    page.get_by_text("Add a shift").click()
    page.keyboard.type("Surprise")
    page.keyboard.press("Tab")
    page.keyboard.type("+1")
    press(page, "Enter")

    page.get_by_role("button", name="Try this chart as a player").click()
    form = page.frame_locator("iframe")
    form.get_by_role("button", name="air support").click()
    form.get_by_role("button", name="Surprise").click()
    for name in ("attacker", "defender", "roll"):
        form.locator(f'button[name="{name}"][value="4"]').click()
    expect(form.locator(".readout .result")).to_have_text("DE")  # Column 2-1, row 5.

    page.get_by_role("button", name="Box a missed table").click()
    page.wait_for_selector(".boxable img[src]")
    page.locator(".boxable img").evaluate("image => image.decode()")
    sheet = page.locator(".boxable").bounding_box()
    page.mouse.move(sheet["x"] + 3, sheet["y"] + top_of_weather * sheet["height"])
    page.mouse.down()
    page.mouse.move(sheet["x"] + sheet["width"] - 3, sheet["y"] + sheet["height"] - 3)
    page.mouse.up()
    click(page, "Read this box")
    expect(page.locator(".chart h2")).to_have_text("Weather")
    assert editor.text("weather.csv").splitlines()[1:] == ["1-4,Clear", "5-6,Rain"]
    assert run("check", "--strict", *tables).status == 0


def test_a_scan_of_text_on_a_phone_in_the_dark(imported, open_review):
    text = f"{MARKUP}\nDie→Sky→Wind\n1-2→Clear→Calm\n3-4→{MARKUP}→Calm\n5-6→Rain→Gale\n"
    editor = imported(text, "Junk\nDie→A→B\n1-3→0→1\n4-6→1→2\n", suffix=".tsv")
    editor.type(0, 1, MARKUP)
    editor.fill("Title", title=MARKUP)
    editor.fill("Add a note", text=MARKUP)
    editor.type(3, 0, "6")
    page = open_review(editor, width=340, color_scheme="dark")
    expect(page.locator("#question h2")).to_contain_text(MARKUP)
    page.get_by_text("Dice: 1d6").last.click()
    assert faults_of(page) == []
    assert page.locator("img").count() == 0

    page.get_by_role("gridcell", name="Gale").click()
    expect(page.locator(".source .line.lit mark")).to_have_text("Gale")
    page.keyboard.type("Storm")
    press(page, "Enter")
    expect(page.locator("td:focus")).to_contain_text("Storm")

    page.locator(".source .line.lit").click()
    page.locator(".source input").fill("5-6 | Rain | Gale")
    press(page, "Enter")
    assert editor.csv()[3] == "5-6,Rain,Storm"

    page.get_by_role("button", name="Junk").click()
    expect(page.locator(".chart h2")).to_have_text("Junk")
    click(page, "Drop this chart")
    assert not (editor.folder / "junk.csv").exists()
    click(page, "Bring back junk")

    editor.edit_by_hand("junk.toml", '"Junk"', '"Losses"')
    saving(page, page.get_by_role("button", name="Drop this chart").click, 409)
    expect(page.locator("#notice")).to_contain_text("nothing was saved")
    expect(page.locator(".chart h2")).to_have_text("Losses")
