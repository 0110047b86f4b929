"""A web page is imported as a browser shows it, and a workbook as a spreadsheet shows it."""

import datetime
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

HEAD = "<tr><th>Die<th>1:1<th>2:1"
LOW = "<tr><td>1-3<td>A<td>N"
HIGH = "<tr><td>4-6<td>N<td>D"
CHART = [["Die", "1:1", "2:1"], ["1-3", "A", "N"], ["4-6", "N", "D"]]
DRAFT = "<td>Draft<td>9<td>9"


def table(*rows):
    return "\n".join(["<table>", *rows, "</table>"])


def costs(road):
    return table(
        "<tr><th>Terrain<th>Foot<th>Horse",
        f"<tr><td>Road<td>{road}<td>1",
        "<tr><td>Woods<td>2<td>3",
        "<tr><td>Marsh<td>3<td>4",
    )


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("<sup>1</sup>/<sub>2</sub>", "1/2"),
        ("<sup>1</sup>&frasl;<sub>3</sub>", "1/3"),
        ("<sup>1</sup>/4", "1/4"),
        ("1<sup>1</sup>/<sub>2</sub>", "1 1/2"),
        ("<small><sup>2</sup>&#8260;3</small>", "2/3"),
        ('1<span class="sr-only">+</span><span>1</span>&frasl;<span>2</span>', "1 1/2"),
        ("2<sup>1</sup>/3", "2 ^1/3"),
        ("<span hidden>0</span>1", "1"),
        ('<span style="DISPLAY : none">0</span>1', "1"),
    ],
)
def test_a_cell_of_a_page(imported, markup, shown):
    assert imported(costs(markup), "page.html").rows()[1][1] == shown


def test_a_raised_fraction_in_markdown(imported):
    text = "|Terrain|Foot|Horse|\n|Road|<sup>1</sup>/<sub>2</sub>|1|\n|Woods|2<sup>a</sup>|3|"
    assert [row[1] for row in imported(text, "costs.md").rows()] == ["Foot", "1/2", "2 ^a"]


@pytest.mark.parametrize(
    "page",
    [
        table(HEAD, LOW, f"<tr hidden>{DRAFT}", HIGH),
        table(HEAD, LOW, f'<tr style="color:red; display: none">{DRAFT}', HIGH),
        table(HEAD, LOW, f'<tr style="visibility:collapse">{DRAFT}', HIGH),
        table(HEAD, LOW, f"<tbody hidden><tr>{DRAFT}</tbody>", HIGH),
        table(HEAD, LOW, "<tr><td>4-6<td hidden>Old<td>N<td>D"),
    ],
)
def test_what_a_page_hides_is_left_out_and_reported(imported, page):
    game = imported(page, "page.html")
    assert game.rows() == CHART
    assert "page.html:4: left out the rows or cells that the page hides" in game.out
    assert game.errors() == []


@pytest.mark.parametrize(
    "page",
    [
        f'<div id="tab2" style="display:none">{table(HEAD, LOW, HIGH)}</div>',
        f"<section hidden><div>{table(HEAD, LOW, HIGH)}</div></section>",
        f"<details><summary>Open</summary>{table(HEAD, LOW, HIGH)}</details>",
        table(HEAD, "<tbody hidden>", LOW, HIGH),  # Folded shut.
        table(f"<thead>{HEAD}", f"<tfoot>{HIGH}", f"<tbody>{LOW}"),
        table(f"<tbody>{LOW}", HIGH, f"<thead>{HEAD}"),
        table("<thead><tr><th rowspan=2>Die<th>1:1<th>2:1", "<tbody>", LOW, HIGH),
        table("<thead><tr><th rowspan=0>Die<th>1:1<th>2:1", "<tbody>", LOW, HIGH),
    ],
)
def test_a_table_is_laid_out_as_a_browser_does(imported, page):
    game = imported(page, "page.html")
    assert game.rows() == CHART
    assert game.errors() == []


def test_a_legend_in_a_closed_tab_is_read(imported):
    legend = "<p>A = Attacker back<p>N = Nothing<p>D = Defender back"
    game = imported(
        f'{table(HEAD, LOW, HIGH)}\n<div role="tabpanel" hidden>{legend}</div>', "p.htm"
    )
    assert game.lookup("roll=6 odds=2:1")["meaning"] == "Defender back"


def test_a_scan_stored_without_as_shown_derives_what_it_did(imported):
    game = imported(costs("1").replace("</table>", "<tr hidden><td>Draft<td>9<td>9"), "page.html")
    assert game.rows()[-1][0] == "Marsh"
    (spec,) = (game.folder / f"{chart}.toml" for chart in game.charts)
    spec.write_text(spec.read_text("utf-8").replace("as_shown = true\n", ""), "utf-8")
    assert game.run("clean", "--force").status == 0
    assert game.rows()[-1] == ["Draft", "9", "9"]


@pytest.mark.parametrize(
    ("declared", "saved_as", "name"),
    [
        ("windows-1251", "cp1251", "Лес"),
        ("iso-8859-2", "iso-8859-2", "Łąka"),
        ("koi8-r", "koi8-r", "Лес"),
        ("shift_jis", "cp932", "森①"),
        ("iso-8859-1", "cp1252", "Bœuf"),  # A browser takes that name for Windows-1252.
        ("windows-1251", "utf-8", "Лес"),
    ],
)
def test_a_page_is_read_in_the_encoding_that_it_declares(imported, declared, saved_as, name):
    page = f'<meta charset="{declared}">\n' + costs("1").replace("Woods", name)
    assert imported(page.encode(saved_as), "page.html").rows()[2][0] == name


def costs_sheet():
    sheet = Workbook().active
    for row in (["Terrain", "Foot", "Horse"], ["Road", 1, 1], ["Woods", 2, 3], ["Marsh", 3, 4]):
        sheet.append(row)
    return sheet


def imported_sheet(game, sheet):
    sheet.parent.save("costs.xlsx")
    return game.add("costs.xlsx")


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (50, '0"%"', "50%"),
        (0.07, "0%", "7%"),
        (3, '0":1"', "3:1"),
        (2, '0"*"', "2*"),
        (2, '+0;-0;"NE"', "+2"),
        (-2, '+0;[Red]-0;"NE"', "-2"),
        (0, '+0;-0;"NE"', "NE"),
        (1.5, "0.00", "1.50"),
        (1.5, "# ?/?", "1 1/2"),
        (7, '[>5]"6+";0', "6+"),
        (2, '"x"0', "x2"),
        (5, ";;;", ""),
        (datetime.time(14), "h AM/PM", "2 PM"),
        (datetime.datetime(1944, 6, 6), "d mmmm yyyy", "6 June 1944"),
        (datetime.datetime(1863, 7, 1), "d mmm yyyy", "1 Jul 1863"),
    ],
)
def test_a_cell_of_a_workbook(game, value, number_format, shown):
    sheet = costs_sheet()
    sheet["B3"] = value
    sheet["B3"].number_format = number_format
    assert imported_sheet(game, sheet).rows()[2][1] == shown


def test_what_a_workbook_hides_is_left_out_and_reported(game):
    sheet = costs_sheet()
    for row in range(1, 5):
        sheet.cell(row, 4, "Old"), sheet.cell(row, 5, 9)
    sheet.column_dimensions.group("D", "E", hidden=True)
    sheet.row_dimensions[3].hidden = True
    sheet.parent.create_sheet("Notes").sheet_state = "hidden"
    imported_sheet(game, sheet)
    assert game.rows() == [["Terrain", "Foot", "Horse"], ["Road", "1", "1"], ["Marsh", "3", "4"]]
    assert "hides, in column D, column E and row 3." in game.out
    assert "[Notes] is a hidden sheet" in game.out


@pytest.mark.parametrize(
    ("value", "number_format", "why"),
    [
        ("=1+1", "General", "a formula has no stored result in B3"),
        ("#DIV/0!", "General", "the sheet shows an error in B3"),
        (2, '0"', "the format of B3 cannot be applied"),
    ],
)
def test_a_cell_that_a_workbook_does_not_give_is_unknown(game, value, number_format, why):
    sheet = costs_sheet()
    sheet["B3"] = value
    sheet["B3"].number_format = number_format
    assert imported_sheet(game, sheet).rows()[2][1] == "unknown"
    assert why in game.out


def test_a_formula_gives_its_stored_result_even_if_that_is_blank(game):
    sheet = costs_sheet()
    sheet["B3"], sheet["C3"] = "=1+1", '=""'
    sheet.parent.save("unsaved.xlsx")
    # As Excel stores results, which openpyxl cannot.
    with zipfile.ZipFile("unsaved.xlsx") as old, zipfile.ZipFile("costs.xlsx", "w") as new:
        for name in old.namelist():
            xml = old.read(name).replace(b"<v />", b"<v/>").replace(b"<v></v>", b"<v/>")
            xml = xml.replace(b"1+1</f><v/>", b"1+1</f><v>2</v>")
            new.writestr(name, xml.replace(b'<c r="C3">', b'<c r="C3" t="str">'))
    assert game.add("costs.xlsx").rows()[2] == ["Woods", "2", ""]


@pytest.mark.sweep(keep=0)
def test_a_rulebook_of_300_tables(game):
    parts = []
    for number in range(300):
        rows = [f"<tr><td>{rolls}<td>Event {number}{rolls[0]}" for rolls in ("1-2", "3-4", "5-6")]
        parts += [f"<h2>Region {number}</h2>", table("<tr><th>Die<th>Event", *rows)]
    Path("rules.html").write_text("\n".join(parts))
    game.add("rules.html")
    assert len(game.charts) == 300
    assert game.text("roll=4", "region-299") == "Event 2993"
