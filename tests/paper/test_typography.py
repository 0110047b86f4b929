"""Ways of setting a chart that readers and layouts are apt to get wrong."""

import pypdfium2
import pytest

from papers import RAID, drawn, html_table, write_pdf

COSTS = [
    ["Terrain", "Foot", "Horse", "Loss"],
    ["Clear", "1", "1", "25%"],
    ["Road", "½", "¼", "1/2"],
    ["Trail", "1½", "¾", "12"],
    ["Stream", "+½", "+1", "50%"],
    ["Hill", "All", "2", "1/4"],
]
STRAGGLERS = [
    ["Roll", "Infantry", "Light Horse", "Heavy Artillery", "Militia"],
    *([str(roll), *(str((roll + column) % 4) for column in range(4))] for roll in range(1, 7)),
]


def picture_of(pdf):
    return pypdfium2.PdfDocument(pdf)[0].render(scale=2.5).to_pil()


@pytest.mark.parametrize("family", ["DejaVu Sans", "DejaVu Serif"])
@pytest.mark.sweep(keep=1)
def test_small_fractions_are_told_from_figures_and_per_cents(paper, family):
    pdf = write_pdf("card.pdf", html_table(COSTS), css=f"body {{ font-family: {family} }}")
    paper.add_picture(picture_of(pdf))
    assert paper.rows == [COSTS]


def with_turned_headings(degrees):
    """The third heading takes two lines."""
    _, *names = STRAGGLERS[0]
    names[2] = names[2].replace(" ", "<br>")
    cells = "".join(f"<th><div>{name}</div>" for name in names)
    page = html_table(STRAGGLERS[1:], "Stragglers").replace("<table>", f"<table><th>Roll{cells}")
    css = f"""
        table {{ border-collapse: collapse; font-family: DejaVu Sans }}
        td, th {{ border: 1px solid; text-align: center; font-weight: normal }}
        th {{ height: 90pt; width: 36pt }}
        div {{ width: 90pt; margin: 0 -27pt; transform: rotate({degrees}deg) }}
    """
    return write_pdf("card.pdf", page, css=css)


@pytest.mark.parametrize("degrees", [-90, 90])
def test_headings_on_their_side_in_a_pdf(paper, degrees):
    paper.add(with_turned_headings(degrees))
    assert paper.rows == [STRAGGLERS]


@pytest.mark.parametrize("degrees", [-90, 90])
@pytest.mark.sweep(keep=1)
def test_headings_on_their_side_in_a_picture(paper, degrees):
    paper.add_picture(picture_of(with_turned_headings(degrees)))
    assert paper.rows == [STRAGGLERS]


def test_a_capital_i_and_a_small_l_are_told_apart_by_their_word(paper):
    rows = [
        ["Leader", "Foot", "Horse"],
        ["McIntosh", "All", "2"],
        ["VIIth Corps", "3", "Elim"],
        ["Infantry", "2", "4"],
        ["Hill", "1", "All"],
    ]
    paper.add_picture(drawn(rows))
    assert paper.rows == [rows]


def test_a_ligature_in_a_browsers_pdf_does_not_part_its_word(paper, browser):
    """PDFium breaks the line there when it takes the page's text to run downwards."""
    rows = [["Roll", "Carbine", "Rifle"], *([str(roll), "1", "2"] for roll in range(1, 7))]
    page = browser.new_page()
    style = "<style>body { font: 13px DejaVu Serif } td { padding: 0 80px }</style>"
    page.set_content(style + html_table(rows, "Range Modifiers"))
    page.pdf(path="card.pdf")
    page.close()
    paper.add("card.pdf")
    assert paper.rows == [rows]


@pytest.fixture(params=["pdf", "picture"])
def card(request, tmp_path):
    """Writes a page as a PDF with text, or as a picture of one."""

    def write(page, css=""):
        pdf = write_pdf(tmp_path / "card.pdf", page, css=css)
        if request.param == "pdf":
            return pdf
        picture_of(pdf).save(tmp_path / "card.png")
        return tmp_path / "card.png"

    return write


def test_a_cell_that_is_merged_down_is_given_to_each_row_as_a_doubt(paper, card):
    page = """<h3>Terrain Effects</h3><table>
        <tr><td>Terrain<td>Cost<td>Combat
        <tr><td>Clear<td>1<td rowspan=3>No effect
        <tr><td>Road<td>1
        <tr><td>Trail<td>2
        <tr><td>Woods<td>2<td rowspan=2>Defender<br>doubled
        <tr><td>Town<td>1
        <tr><td>Swamp<td>3<td>Attacker halved
    </table>"""
    css = "table { border-collapse: collapse } td { border: 1px solid; padding: 5pt 9pt }"
    out = paper.add(card(page, css))
    assert paper.rows == [
        [
            ["Terrain", "Cost", "Combat"],
            ["Clear", "1", "No effect"],
            ["Road", "1", "No effect"],
            ["Trail", "2", "No effect"],
            ["Woods", "2", "Defender doubled"],
            ["Town", "1", "Defender doubled"],
            ["Swamp", "3", "Attacker halved"],
        ]
    ]
    assert "printed down several rows" in out


def with_leaders(rows):
    return "".join(f"<div>{label}<i></i>{cell}</div>" for label, cell in rows)


LEADERS = "body { width: 260pt } i::after { content: leader('.'); font-style: normal }"


def test_dots_that_lead_to_a_cell_are_no_part_of_it(paper, card):
    rows = [
        ["Roll", "Result"],
        ["1-2", "Routed"],
        ["3", "Shaken"],
        ["4-5", "Holds"],
        ["6", "Rally"],
    ]
    paper.add(card("<h3>Rally Table</h3>" + with_leaders(rows), LEADERS))
    assert paper.rows == [rows]


@pytest.mark.parametrize(("title", "pages"), [("The Rules", "234479"), ("Index", "729434")])
def test_contents_and_an_index_are_no_charts(paper, card, title, pages):
    names = ["1.0 Basics", "2.0 Combat", "3.0 Movement", "4.0 Supply", "5.0 Victory", "6.0 Zones"]
    page = f"<h3>{title}</h3>" + with_leaders(zip(names, pages, strict=True))
    assert "no chart" in paper.refusal(card(page, LEADERS))


def test_a_title_in_spaced_letters_is_closed_up(paper):
    paper.add(write_pdf("card.pdf", html_table(RAID), css="h3 { letter-spacing: 4pt }"))
    assert paper.toml("raid-table")["title"] == "Raid Table"


BANDED = "table { border-collapse: collapse } td { border-bottom: 1px solid; text-align: center }"


def test_a_heading_that_ends_in_a_hyphen_or_a_comma_goes_on(paper):
    rows = [["Woods", "2", "3", "1"], ["Town", "1", "2", "4"], ["Marsh", "3", "4", "2"]]
    header = "<tr><td>Terrain<td>Guns<td>Horse-<br>Guns<td>Carts,<br>Mules,<br>Wagons"
    page = html_table(rows).replace("<table>", f"<table>{header}")
    paper.add(write_pdf("card.pdf", page, css=BANDED))
    assert paper.rows == [[["Terrain", "Guns", "Horse-Guns", "Carts, Mules, Wagons"], *rows]]


RULED = "table { border-collapse: collapse; width: 100% } td { border: 1px solid; padding: 5pt }"


def test_a_panel_of_notes_over_a_table_is_neither_its_header_nor_a_chart(paper, card):
    columns = [
        "Roll one die for each raid, and read it under the odds of that raid.",
        "+1 if the raiders set out by night<br>+1 if the target has no guard on watch",
        "-1 if the raiders had to cross a river<br>-2 in the two turns of deep winter",
    ]
    panel = "".join(f"<div style='width: 29%'>{column}</div>" for column in columns)
    page = html_table(RAID).replace("<table>", f"<aside>{panel}</aside><table>")
    css = """aside { display: flex; justify-content: space-between; border: 1px solid;
        padding: 4pt; font-size: 11pt }"""
    paper.add(card(page, RULED + css))
    assert paper.rows == [RAID]
    chart = paper.toml("raid-table")
    assert chart["title"] == "Raid Table"
    assert [each["amount"] for each in chart["procedure"]["modifiers"]] == [1, 1, -1, -2]
    assert columns[0] in [note["text"] for note in chart["notes"]]


def test_close_headings_are_parted_by_the_rules_that_start_under_them(paper, card):
    rows = [
        ["Hex", "1-4", "5-10", "11-16", "17-24", "25-40"],
        ["Shift", "+2", "+1", "0", "-1", "-2"],
    ]
    css = """table { border-collapse: collapse; table-layout: fixed; width: 246pt }
        td { border: 1px solid; padding: 5pt 0; text-align: center; white-space: nowrap }
        tr:first-child td { border: none }"""
    paper.add(card(html_table(rows, "Range Table"), css))
    assert paper.rows == [rows]


def test_wordy_headings_over_groups_of_columns_are_no_panel(paper, tmp_path):
    page = """<h3>Terrain Effects</h3><table>
        <tr class=groups><td>Kind of ground<td colspan=2>Points to enter it
        <td colspan=2>Shift for it
        <tr><td><td>Foot<td>Horse<td>Foot<td>Horse
        <tr><td>Clear<td>1<td>1<td>0<td>0
        <tr><td>Woods<td>2<td>3<td>1<td>2
        <tr><td>Swamp<td>3<td>4<td>1<td>3
    </table>"""
    css = ".groups td { border: none; text-align: center }"
    paper.add(write_pdf(tmp_path / "card.pdf", page, css=RULED + css))
    ((header, *_),) = paper.rows
    assert header[1:3] == ["Points to enter it | Foot", "Points to enter it | Horse"]


def test_a_long_title_with_a_remark_beside_it_is_still_the_title(paper, tmp_path):
    title = "Coastal Raid and Landing Results Table"
    aside = f"<div>{title}<br>Round the odds down.</div><div>Roll once for each raid.</div>"
    page = html_table(RAID, "").replace("<table>", f"<aside>{aside}</aside><table>")
    css = "aside { display: flex; justify-content: space-between }"
    paper.add(write_pdf(tmp_path / "card.pdf", page, css=RULED + css))
    assert paper.rows == [RAID]
    assert paper.toml("coastal-raid-and-landing-results-table")["title"] == title
