"""The shipped games' aids, judged from the PDFs alone against the CSVs and TOMLs."""

import csv
import io
import re
import tomllib
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy
import pytest
from PIL import Image
from pypdf import PdfReader

from playaid.core.game import Game
from playaid.publish.pdf.aids import PAPERS
from playaid.publish.pdf.press import battle_pdfs
from publish.pdf.printed import (
    assert_inside_margins,
    needs_poppler,
    pages_of,
    poppler,
    spaced,
    squeezed,
    strip_of,
    tag_tree,
)

pytestmark = [needs_poppler, pytest.mark.xdist_group("shipping")]

TABLES = Path(__file__).parents[3] / "source_tables"
BATTLES = ("kellys-ford", "brandy-station", "trevilians-station", "gettysburg")
SITE = "https://riverside.example.org/wargame-charts/"
PAGES = {
    **{("acw-cavalry", battle): 4 for battle in BATTLES},
    ("gettysburg-1863", None): 1,
    ("koeniggraetz", None): 2,
    ("last-full-measure", None): 1,
    ("south-mountain", None): 2,
}
each_aid = pytest.mark.parametrize(("game", "battle"), PAGES)


BUILT = {}  # Each PDF of the shipped build, by its file's name.


@pytest.fixture(scope="module", autouse=True)
def _read_the_build(shipped_build):
    BUILT.update({path.name: path.read_bytes() for path in (shipped_build / "pdf").iterdir()})


def aid(game, battle=None, paper="letter"):
    return BUILT["-".join(filter(None, (game, battle, paper))) + ".pdf"]


@cache
def cards(game, battle=None):
    """Each chart's card, by its title."""
    sections = tag_tree(aid(game, battle)).all("Sect")
    return {squeezed(next(card.all("H3")).text): card for card in sections}


def toml(game, name):
    return tomllib.loads((TABLES / game / f"{name}.toml").read_text("utf-8"))


def charts(game, battle):
    """The title, TOML and CSV of each of a battle's charts, in the order of game.toml."""
    names = [name for each in toml(game, "game").get("sections", []) for name in each["charts"]]
    for name in names or [path.stem for path in (TABLES / game).glob("*.csv")]:
        keys = toml(game, name)
        if battle in keys.get("battles", [battle]):
            title = keys["title"] + (f"({keys['rule']})" if "rule" in keys else "")
            with (TABLES / game / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
                yield squeezed(title), keys, list(csv.reader(file))


def lines_of(card):
    """The cells of each line of the table's body, without the lines that name a group."""
    lines = [line.children for body in card.all("TBody") for line in body.all("TR")]
    return [cells for cells in lines if len(cells) > 1]


def width_of(cell):
    return cell.attributes.get("/ColSpan", 1)


@each_aid
def test_pages_are_few_full_and_inside_the_margins(game, battle):
    letter, a4 = (pages_of(aid(game, battle, paper)) for paper in PAPERS)
    assert [(page.width, page.height) for page in letter] == [(612, 792)] * PAGES[game, battle]
    assert {(round(page.width), round(page.height)) for page in a4} == {(595, 842)}
    assert [sorted(page.text) for page in letter] == [sorted(page.text) for page in a4]
    assert_inside_margins(letter + a4)
    for page in letter[:-1]:
        assert max(word.y for word in page.words if word.y < 750) > 0.7 * page.height


@each_aid
def test_a_battle_has_its_own_charts_whole_and_each_on_one_page(game, battle):
    whole = [title for title in cards(game, battle) if not title.endswith("extract")]
    assert sorted(whole) == sorted(title for title, _, _ in charts(game, battle))
    for card in cards(game, battle).values():
        assert {part.page for part in card.all("TR", "P")} == {card.page}


@pytest.mark.parametrize("battle", BATTLES)
def test_everything_for_a_shot_is_on_one_side_and_so_is_an_assault(battle):
    pages = {}
    for title, card in cards("acw-cavalry", battle).items():
        pages.setdefault(card.page, []).append(re.sub(r":\w+|\([\d.ab]+\)", "", title))
    assert pages[1] == [
        "FireCombatResults",
        "RangeEffects",
        "DensityAdjustments",
        "DensityPoints",
        "TerrainEffectsonCombat–extract",
        "ArtilleryOvershoot",
    ]
    assert pages[2] == ["AssaultCombatResults", "TerrainEffectsonCombat"]


def test_the_fire_side_has_every_terrain_that_shifts_fire_with_its_notes():
    """Lines 154-177 of the scan."""
    extract = cards("acw-cavalry", "gettysburg")["TerrainEffectsonCombat(9.56)–extract"]
    assert {spaced(label): squeezed(cell.text) for label, cell in lines_of(extract)} == {
        **dict.fromkeys(["Woods", "Rough", "Marsh", "Ridge"], "1Left"),
        **dict.fromkeys(["Wooded Marsh", "Wooded Rough"], "2Left"),
        **dict.fromkeys(["Stone Wall", "Breastworksd"], "2b/1Left"),
        "Rifle Pit": "1,2,3leftc",
    }
    assert [note.text[0] for note in extract.all("P")][:3] == ["b", "c", "d"]
    assert "counter" not in extract.text


def test_the_steps_of_a_shot_give_its_limit_its_shifts_and_what_follows():
    steps = strip_of(cards("acw-cavalry", "brandy-station")["FireCombatResults(9.89)"])
    assert steps[:5] == [
        "1 Multiply each weapon's SP by its figure on Range Effects: Virginia (9.27a). "
        "The total gives the column.",
        # Line 248 of the scan.
        "Cap small-arms SP through each hexside (8.19), by the firers' hex: "
        "8 in Clear, Light Woods, Marsh, Rifle Pit; 6 in Wooded Marsh; 4 in Woods",
        "2 Shift the column (net 4 at most) by Density Adjustments (8.36) "
        "and Terrain Effects on Combat (9.56).",
        "3 If called for, roll first for overshoot (16.65).",
        "4 Roll 2d6.",
    ]
    assert "morale check (14.26)" in steps[-1] and "leader casualty (17.76)" in steps[-1]


def test_morale_lists_its_six_modifiers_under_the_roll():
    steps = strip_of(cards("acw-cavalry", "gettysburg")["MoraleCheckResults(14.26)"])
    assert [step.split()[0] for step in steps] == ["1", "2", "−1", *["+1"] * 5, "3"]
    assert steps[2] == "−1 stacked with a leader"


@each_aid
def test_every_procedure_has_steps_and_no_editors_reason_is_printed(game, battle):
    printed = squeezed("".join(card.text for card in cards(game, battle).values()))
    for title, keys, _ in charts(game, battle):
        assert bool(strip_of(cards(game, battle)[title])) == ("procedure" in keys), title
        for rule in keys.get("house_rules", {}).values():
            assert squeezed(rule["gap"]) not in printed
            assert f"round{rule['default']}" in printed or rule["default"] == "stop"
    for entries in toml(game, "corrections").values():
        assert not [each for each in entries if squeezed(each["reason"]) in printed]


@pytest.mark.parametrize("battle", sorted(BATTLES, reverse=True))
@pytest.mark.sweep(keep=1)
def test_each_pages_qr_code_opens_its_procedure_in_that_battle(battle):
    cv2 = pytest.importorskip("cv2")
    game = Game(TABLES / "acw-cavalry")
    (pdf,) = battle_pdfs(game, game.battle(battle), ["a4"], SITE).values()
    pages = pages_of(pdf)
    assert len(pages) == PAGES["acw-cavalry", battle]
    assert_inside_margins(pages)
    for number, chart in enumerate(("movement", "fire", "assault", "morale"), 1):
        corner = ("-x", "2000", "-y", "100", "-W", "480", "-H", "400", "-r", "300")
        picture = poppler(
            "pdftoppm", "-gray", *corner, "-f", str(number), "-singlefile", "-", pdf=pdf
        )
        address, _, _ = cv2.QRCodeDetectorAruco().detectAndDecode(
            numpy.array(Image.open(io.BytesIO(picture)))
        )
        assert address == f"{SITE}acw-cavalry/{chart}.html?battle={battle}#resolve"
    assert "/Annots" not in PdfReader(io.BytesIO(aid("koeniggraetz"))).pages[0]


@each_aid
def test_every_cell_is_painted_in_its_row_and_column(game, battle):
    for title, keys, (header, *rows) in charts(game, battle):
        lines = lines_of(cards(game, battle)[title])
        labels = 2 if "side_labels" in keys else 1
        assert len(lines) == len(rows)
        heights, columns = [], {}
        for row, line in zip(rows, lines, strict=True):
            painted = [cell for cell in line if cell.tag == "TD" for _ in range(width_of(cell))]
            wanted = [squeezed(text).replace("unknown", "") for text in row[labels:]]
            if (game, keys["title"]) == ("koeniggraetz", "Terrain Effects Chart"):
                entries = zip(header[4:], row[4:], strict=True)
                wanted[3:] = [squeezed("".join(f"{name}:{text}" for name, text in entries if text))]
            painted = painted[: len(wanted)]
            assert [squeezed(cell.text).removesuffix("?") for cell in painted] == wanted
            if line[0].attributes.get("/RowSpan", labels) == labels == 1:
                label = "•" if keys.get("kind") == "list" else row[0].split(" | ")[-1]
                assert squeezed(line[0].text).removesuffix("?").endswith(squeezed(label))
            heights.append([span.y for cell in painted for span in cell.spans])
            for column, cell in enumerate(painted):
                if width_of(cell) == 1:
                    columns.setdefault(column, []).extend(span.x for span in cell.spans)
        assert all(min(upper) > max(lower) for upper, lower in pairwise(heights)), title
        assert all(max(left) < min(right) for left, right in pairwise(columns.values())), title


@pytest.mark.parametrize("paper", PAPERS)
def test_a_finger_run_along_a_row_and_down_a_column_finds_the_scanned_result(paper):
    """Roll 8 on the Fire table, as the scan has it, with no help from the PDF's tags."""
    page = next(p for p in pages_of(aid("acw-cavalry", "gettysburg", paper)) if p.find("68+"))
    label = min((word for word in page.words if word.text.endswith("SA")), key=lambda w: w.y)
    row = [word for word in page.words if abs(word.y - label.y) < 6]
    for heading, result in {"5-8": "—", "9-13": "1*", "32-38": "2*", "57-67": "1*"}.items():
        (column,) = page.find(heading)
        assert [word.text for word in row if abs(word.x - column.x) < 8] == [result]


@each_aid
def test_every_note_mark_and_meaning_is_on_its_chart(game, battle):
    for title, keys, _ in charts(game, battle):
        marks = {} if "scales" in keys.get("columns", {}) else keys.get("marks", {})
        notes = [note if isinstance(note, str) else note["text"] for note in keys.get("notes", [])]
        notes += [mark if isinstance(mark, str) else mark["means"] for mark in marks.values()]
        # Koeniggraetz's legend is set in pairs, and has a test of its own.
        legend = {} if game == "koeniggraetz" else keys.get("legend", {})
        for code, entry in legend.items():
            entry = {"means": entry} if isinstance(entry, str) else entry
            if "{" not in code and entry.get("listed", True) and entry.get("in_cells", True):
                notes.append(entry.get("means", ""))
        printed = squeezed(cards(game, battle)[title].text)
        assert [note for note in notes if squeezed(note) not in printed] == []


def test_mirrored_results_share_a_line_and_those_in_no_cell_are_left_out():
    card = cards("koeniggraetz")["CombatResultsTable"]
    legend = dict(spaced(line).split(" = ") for line in card.all("P") if " = " in spaced(line))
    assert list(legend) == ["NE", "Ar / Dr", "Ac / Dc", "Ax / Dx", "Dm", "Ex"]
    assert legend["Ac / Dc"] == (
        "the attacker's / defender's primary unit checks morale, and failure is Ar / Dr"
    )


def test_words_that_every_unit_shares_are_said_once_and_statements_are_apart():
    card = cards("last-full-measure")["StandardTerrainEffectsChart"]
    _, cost, effect = next(line for line in lines_of(card) if line[0].text == "River hex")
    assert (cost.text, width_of(cost)) == ("Can only cross at fords or bridges", 5)
    assert [span.text for span in effect.spans] == ["No Combat", "Ranged Artillery Only"]


@each_aid
def test_cells_are_9_point_and_nothing_is_under_8(game, battle):
    for card in cards(game, battle).values():
        assert min(span.size for span in card.spans) >= 7.995
        for cell in card.all("TD", "TH"):
            assert not cell.spans or cell.spans[0].size >= 8.995, cell.text


@each_aid
def test_every_page_names_its_game_battle_number_and_data(game, battle):
    keys = toml(game, "game")
    named = keys["battles"][battle] if battle else ""
    pages = pages_of(aid(game, battle)) + pages_of(aid(game, battle, "a4"))
    count = len(pages) // 2
    for index, page in enumerate(pages):
        assert keys["title"] in page.text
        assert (named if isinstance(named, str) else named["title"]) in page.text
        assert f"Page {index % count + 1} of {count}" in page.text
    assert len({re.search(r"Data (\w{4}-\w{4})", page.text)[1] for page in pages}) == 1


def test_each_battle_reads_its_own_overshoot_ranges():
    virginia, gettysburg = (
        cards("acw-cavalry", battle)["ArtilleryOvershoot(16.65)"].text
        for battle in ("brandy-station", "gettysburg")
    )
    assert "6-89-1112+" in virginia and "13-16" not in virginia
    assert "9-1213-1617+" in gettysburg and "9-11" not in gettysburg


def test_rolls_have_their_chances_in_the_margin_unless_they_are_all_the_same():
    assert "%" not in cards("acw-cavalry", "gettysburg")["MoraleCheckResults(14.26)"].text
    assert "%" not in cards("koeniggraetz")["CombatResultsTable"].text
    lines = lines_of(cards("acw-cavalry", "gettysburg")["SeeingtheElephant(14.17)"])
    ways = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)
    assert [line[-1].text for line in lines] == [f"{way / 36:.0%}" for way in ways]
    assert "12 (3%)" in cards("acw-cavalry", "gettysburg")["LeaderCasualties(17.76)"].text


def test_signs_are_true_minuses_and_ranges_are_not():
    density = cards("acw-cavalry", "gettysburg")["DensityAdjustments(8.36)"]
    assert [cell.text for cell in density.all("TD")] == ["−2", "−1", "0", "+1", "+2", "+3"]
    assert "11-14" in density.text


def test_inferred_cells_are_marked_in_a_way_that_survives_grey():
    rows = {line[0].text: line for line in lines_of(cards("south-mountain")["TerrainEffectsChart"])}
    inferred, scanned = rows["Rail-Road?"][1], rows["Clear"][1]
    assert (inferred.text, scanned.text) == ("1", "1")
    # A row of inferred cells has one mark, on its label. A lone cell has its own.
    assert rows["Bridge"][-1].text == "Attacker +1 DRM?"
    assert cards("south-mountain")["TerrainEffectsChart"].text.count("?") == 8 + 3 + 1
    assert "Italic" in inferred.spans[0].font and "Italic" not in scanned.spans[0].font
    assert "italics mark what is inferred" in cards("south-mountain")["TerrainEffectsChart"].text


def grey_page(pdf, number):
    pages = ("-f", str(number), "-l", str(number))
    return Image.open(io.BytesIO(poppler("pdftoppm", "-gray", "-r", "144", *pages, "-", pdf=pdf)))


def test_an_unknown_cell_is_an_empty_box_with_room_to_write():
    picture, page = grey_page(aid("south-mountain"), 2), pages_of(aid("south-mountain"))[1]
    assert "unknown" not in page.text
    x, y = page.find("Cavalry")[0].x, page.find("Trail")[0].y
    down = [picture.getpixel((int(x * 2), int(y * 2) + dy)) for dy in range(-24, 25)]
    edges = [index for index, shade in enumerate(down) if shade < 90]
    assert edges[0] < 14 and edges[-1] > 34 and min(down[16:33]) == 255


def test_each_arrival_has_a_tick_box_and_no_terrain_has():
    arrivals, terrain = cards("south-mountain").values()
    assert [line[-1].text for line in lines_of(arrivals)] == ["☐"] * 18
    assert "☐" not in terrain.text


def test_in_grey_each_pair_of_attacker_and_defender_shares_a_band():
    pdf = aid("acw-cavalry", "kellys-ford")
    number, page = next((n, p) for n, p in enumerate(pages_of(pdf), 1) if p.find("Rplsd"))
    picture = grey_page(pdf, number)
    sides = sorted(page.find("Att") + page.find("Def"), key=lambda word: word.y)
    sides = [word for word in sides if page.beside(word)[1].text != "="]
    shades = [picture.getpixel((int(word.left * 2) - 2, int(word.y * 2))) for word in sides]
    assert len(shades) == 22 and shades[::2] == shades[1::2]
    assert all(abs(upper - lower) >= 15 for upper, lower in pairwise(shades[::2]))


def test_it_is_a_real_pdf_with_title_bookmarks_tags_and_embedded_fonts():
    reader = PdfReader(io.BytesIO(aid("acw-cavalry", "kellys-ford", "a4")))
    assert reader.metadata.title == "Civil War cavalry battles: Kelly's Ford"
    assert reader.root_object["/MarkInfo"]["/Marked"] and reader.root_object["/Lang"] == "en"
    sections, marks = reader.outline[::2], [mark for own in reader.outline[1::2] for mark in own]
    declared = toml("acw-cavalry", "game")["sections"]
    assert [mark.title for mark in sections] == [section["title"] for section in declared]
    own = cards("acw-cavalry", "kellys-ford")
    found = {squeezed(mark.title): reader.get_destination_page_number(mark) for mark in marks}
    assert found == {title: card.page for title, card in own.items()}
    assert "Seeing the Elephant (14.17)" in [mark.title for mark in marks]
    for font in reader.pages[0]["/Resources"]["/Font"].values():
        descriptor = font["/DescendantFonts"][0]["/FontDescriptor"]
        assert "playaid-" in descriptor["/FontName"] and descriptor["/FontFile2"].get_data()
