"""Steps, sides and QR codes, on invented and imported games."""

import io
import re

import numpy
import pytest
from PIL import Image

from playaid.core.game import Game
from playaid.core.spec import Spec
from playaid.publish.parts import game_digest
from playaid.publish.pdf.links import link_to
from publish.pdf.printed import (
    assert_inside_margins,
    needs_poppler,
    pages_of,
    poppler,
    render_aids,
    spaced,
    squeezed,
    strip_of,
    tag_tree,
)

pytestmark = needs_poppler

CRT = "Die,1:2,1:1,2:1\n1-3,AR,AR,DR\n4-6,AR,DR,DE"
ODDS = """
title = "Combat"
[rows]
dice = "1d6"
modified = true
[columns]
name = "odds"
type = "ratios"
"""
BY_TERRAIN = """
[procedure.inputs]
terrain = { label = "Terrain", rows_of = "terrain" }
[[procedure.shifts]]
input = "terrain"
chart = "terrain"
column = "Shift"
field = "shift"
"""
TERRAIN = """
title = "Terrain"
kind = "records"
[columns.labels]
Story = { cells = "text" }
[legend]
"{shift:signed}" = { means = "shift {shift}", listed = false }
"""


def cards_of(tables):
    (pdf,) = render_aids(Game(tables / "invented"), "a4").values()
    assert_inside_margins(pages_of(pdf))
    return {spaced(next(card.all("H3"))): card for card in tag_tree(pdf).all("Sect")}


def test_an_imported_chart_prints_its_shifts_and_modifiers_as_assumed(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = "".join(f"| {roll} | Ar | Ar | Dr |\n" for roll in range(1, 7))
    (tmp_path / "card.md").write_text(
        f"## Combat\n\n| Die | 1-2 | 1-1 | 2-1 |\n|---|---|---|---|\n{rows}\n"
        "Odds above 2-1 count as 2-1.\n\n"
        "Die roll modifiers:\n+1 Air support\n-1 Out of supply\n\n"
        "Column shifts:\n2L Defender in a fort\n1R Engineers attack\n"
    )
    assert run("import", "card.md", "--game", "invented").status == 0
    card = cards_of(tmp_path / "source_tables")["Combat"]
    first, *steps = strip_of(card)
    assert first.endswith("Higher counts as 2-1 ◊.")
    assert steps == [
        "2 Shift the column:",
        "2 left Defender in a fort ◊",
        "1 right Engineers attack ◊",
        "3 Roll 1d6 and add:",
        "+1 Air support ◊",
        "−1 Out of supply ◊",
        "4 Read the result. Lower counts as 1, and higher as 6 ◊.",
    ]
    assert "◊ marks an assumed rule" in card.text


def test_a_rule_is_printed_with_the_conditions_that_its_label_leaves_out(make_game):
    rules = """
    [procedure]
    max_modifier = 2
    [procedure.inputs]
    arm = { label = "Arm", choices = { foot = "Infantry", horse = "Cavalry" } }
    night = { label = "It is night", type = "yes-no", default = "no" }
    guns = { label = "Batteries in support", minimum = 0 }
    [[procedure.strengths]]
    of = "defender"
    label = "dug in"
    how = "times"
    amount = 2
    except = { arm = "horse" }
    [[procedure.shifts]]
    label = "charging"
    amount = 1
    only = { arm = "horse" }
    [[procedure.modifiers]]
    label = "at night"
    amount = -1
    only = { night = "yes" }
    [[procedure.modifiers]]
    label = "support"
    amount = 1
    per = "guns"
    """
    card = cards_of(make_game(CRT, ODDS + rules))["Combat"]
    assert [step for step in strip_of(card) if "odds" not in step] == [
        "1 Adjust the defender's strength:",
        "×2 dug in (but not Cavalry)",
        "3 Shift the column:",
        "1 right charging: Cavalry",
        "4 Roll 1d6 and add (net 2 at most):",
        "−1 at night",
        "+1 for each of the batteries in support",
        "5 Read the result.",
    ]
    assert "◊" not in card.text


def terrain(rows, story):
    lines = [f"Ground{row},{-(row % 2)},{story}" for row in range(rows)]
    return "\n".join(["Terrain,Shift,Story", *lines])


def test_a_chart_joins_the_procedure_that_reads_it_from_another_section(make_game):
    make_game(terrain(4, "Open"), TERRAIN, name="terrain")
    filler = "\n".join(["Row,Text", *(f"r{row},{'words ' * 15}" for row in range(45))])
    make_game(filler, 'title = "Filler"', name="filler")
    tables = make_game(CRT, ODDS + BY_TERRAIN, name="combat")
    with (tables / "invented" / "game.toml").open("a") as file:
        for chart in ("terrain", "filler", "combat"):
            file.write(f'\n[[sections]]\ntitle = "{chart}"\ncharts = ["{chart}"]')
    cards = cards_of(tables)
    assert list(cards) == ["Filler", "Combat", "Terrain"]
    assert cards["Combat"].page == cards["Terrain"].page == 1
    assert "1 left Ground1 or Ground3" in strip_of(cards["Combat"])


def test_a_chart_too_big_to_share_the_side_lends_one_column_and_is_also_printed_whole(make_game):
    make_game(terrain(24, "A long story of this ground. " * 9), TERRAIN, name="terrain")
    cards = cards_of(make_game(CRT, ODDS + BY_TERRAIN, name="combat"))
    extract = cards.pop("Terrain – extract")
    assert extract.page == cards.pop("Combat").page
    shifts = {row.children[0].text: row.children[1].text for row in extract.all("TR")}
    assert all(shifts[f"Ground{row}"] == "−1" for row in range(1, 24, 2))
    assert "story" not in extract.text
    assert sum(squeezed(card.text).count("Alongstory") for card in cards.values()) == 24 * 9


def test_more_modifiers_than_a_page_holds_are_all_printed(make_game):
    label = "with a long account of when it applies " * 5
    rules = [
        f'[[procedure.modifiers]]\nname = "m{n}"\nlabel = "Case{n} {label}"\namount = 1\n'
        for n in range(60)
    ]
    printed = " ".join(
        card.text for card in cards_of(make_game(CRT, ODDS + "".join(rules))).values()
    )
    assert re.findall(r"Case(\d+)", printed) == [str(number) for number in range(60)]


def test_a_doubted_cell_is_marked_without_its_reason_and_a_charts_own_unknown_stays(make_game):
    tables = make_game("Unit,Note\nSpy,Strength unknown\nScout,Fast", 'title = "Units"')
    (tables / "invented" / "corrections.toml").write_text(
        '[[correction]]\nchart = "chart"\nrow = "Scout"\ncolumn = "Note"\nreason = "Smudged."'
    )
    card = cards_of(tables)["Units"]
    assert [cell.text for cell in card.all("TD")] == ["Strength unknown", "Fast?"]
    assert "Smudged" not in card.text and "mark what is inferred" in card.text


@pytest.mark.parametrize("site", ["https://a.example/", f"https://a.example/{'long-path/' * 28}"])
def test_the_qr_code_is_readable_at_any_length_of_address(run, make_game, tmp_path, site):
    cv2 = pytest.importorskip("cv2")
    tables = make_game(CRT, ODDS)
    (tables.parent / "playaid.toml").write_text(f'title = "Club"\naddress = "{site}"')
    assert run("print", "invented", "--tables", tables, "-o", tmp_path / "aid.pdf").status == 0
    pdf = (tmp_path / "aid.pdf").read_bytes()
    corner = ("-r", "400", "-x", "2600", "-W", "800", "-H", "700")
    picture = Image.open(io.BytesIO(poppler("pdftoppm", "-gray", *corner, "-", pdf=pdf)))
    address, _, _ = cv2.QRCodeDetectorAruco().detectAndDecode(numpy.array(picture))
    assert address == f"{site}invented/chart.html#resolve"


def test_a_build_makes_the_aids_again_when_the_address_changes(make_game):
    folder = make_game(CRT, ODDS) / "invented"
    digests = [game_digest(folder)]
    for site in ("https://a.example/", "https://b.example/"):
        (folder.parent.parent / "playaid.toml").write_text(f'title = "Club"\naddress = "{site}"')
        digests.append(game_digest(folder))
    assert len(set(digests)) == 3


def test_a_cell_of_two_results_says_whose_each_is(make_game):
    toml = """
        title = "Losses"
        sides = ["attacker", "defender"]
        separator = "/"
        rows.dice = "1d6"
        legend = { "{loss}" = { means = "loses {loss}", listed = false } }
    """
    card = cards_of(make_game("Die,Open\n1-3,1/0\n4-6,0/2", toml))["Losses"]
    assert "Eachcell:attacker/defender" in "".join(card.text.split())


def test_a_qr_code_holds_only_ascii(make_game):
    spec = Spec(Game(make_game(CRT, ODDS) / "invented"), "chart")
    link = link_to("https://a.example/caf%C3%A9/é/", spec, None, "")
    assert link.address == "https://a.example/caf%C3%A9/%C3%A9/invented/chart.html"
