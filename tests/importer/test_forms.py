"""One chart, in each form that a tool or a browser might give it."""

import datetime

import pytest
from openpyxl import Workbook

CRT = [
    ["Die", "1:2", "1:1", "2:1", "3:1"],
    ["1", "AE", "AR", "EX", "DR"],
    ["2", "AE", "AR", "DR", "DR"],
    ["3", "AR", "EX", "DR", "DE"],
    ["4", "AR", "DR", "DR", "DE"],
    ["5", "EX", "DR", "DE", "DE"],
    ["6", "DR", "DE", "DE", "DE"],
]
BEFORE = "Combat is between adjacent units, and it is never required.\n\n[7.4] Combat Results\n\n"
AFTER = (
    "\n\nAE = Attacker eliminated\nAR = Attacker retreats\nEX = Exchange\n"
    "DR = Defender retreats\nDE = Defender eliminated\n"
)


def lines(between, start="", end="", rows=CRT, gap="\n"):
    return gap.join(start + between.join(row) + end for row in rows)


def ruled(rule, after=1):
    drawn = lines(" | ", "| ", " |").split("\n")
    return "\n".join([*drawn[:after], rule, *drawn[after:]])


def beside(labels, rows):
    return [[label, *row] for label, row in zip(labels, rows, strict=True)]


NO_CORNER = [CRT[0][1:], *CRT[1:]]
BOTH_ENDS = [[*row, row[0]] for row in CRT]
BLANK_CORNER = [["", *CRT[0][1:]], *CRT[1:]]
FORMS = {
    "tabs": lines("\t"),
    "tabs, double-spaced": lines("\t", gap="\n\n"),
    "tabs at the ends": lines("\t", "\t", "\t\t"),
    "tabs with spaces, as Firefox copies": lines(" \t"),
    "tabs that only line up": "Die\t1:2\t1:1\t2:1\t3:1\n"
    + "\n".join(row[0] + "\t" * (1 + int(row[0]) % 2) + "\t".join(row[1:]) for row in CRT[1:]),
    "tabs, no corner": lines("\t", rows=NO_CORNER),
    "tabs, labels at both ends": lines("\t", rows=BOTH_ENDS),
    "tabs, header repeated": lines("\t", rows=[*CRT[:4], CRT[0], *CRT[4:]]),
    "tabs, header below too": lines("\t", rows=[*CRT, CRT[0]]),
    "tabs, axis title": "\tCombat Odds\t\t\t\n" + lines("\t"),
    "tabs, copied with a spanning corner": "Die\tOdds\n" + lines("\t", rows=NO_CORNER),
    "tabs, two after each short label": "Die Roll\t1:2\t1:1\t2:1\t3:1\n"
    + lines("\t", rows=[[row[0], "", *row[1:]] for row in CRT[1:]]),
    "tabs, over a page break": lines("\t", rows=CRT[:4])
    + "\n\nPage 12\n\n"
    + lines("\t", rows=[CRT[0], *CRT[4:]]),
    "tabs, labels on the right alone": lines("\t", rows=[[*row[1:], row[0]] for row in CRT]),
    "tabs, DIE down the side": lines(
        "\t", rows=beside(["", "D", "I", "E", "", "", ""], BLANK_CORNER)
    ),
    "commas, a merged Die roll": lines(
        ",", rows=beside(["", "", "", "Die roll", "", "", ""], BLANK_CORNER)
    ),
    "commas, a data frame's index": lines(",", rows=beside(["", *"012345"], CRT)),
    "commas, a data frame's corner": "Unnamed: 0" + lines(",", rows=BLANK_CORNER),
    "html, a spreadsheet's own labels": "<table>"
    + lines("<td>", "<tr><td>", rows=beside(["", *"1234567"], [list("ABCDE"), *CRT]))
    + "</table>",
    "markdown, quoted": "> " + ruled("|-|-|-|-|-|").replace("\n", "\n> "),
    "markdown": ruled("|---|:-:|:-:|:-:|--:|"),
    "markdown, no rule": lines(" | ", "| ", " |"),
    "markdown, no outer bars": lines(" | "),
    "markdown, header below the rule": "| | | | | |\n" + ruled("|-|-|-|-|-|", 0),
    "markdown, bold": lines("** | **", "| **", "** |"),
    "box": lines(" │ ", "│ ", " │", gap="\n├───┼────┼────┼────┼────┤\n"),
    "ascii box": lines(" | ", "| ", " |", gap="\n+---+----+----+----+----+\n"),
    "html": "<table>\n" + lines("</td><td>", "<tr><td>", "</td></tr>") + "\n</table>",
    "html on one line": "<table>" + lines("<td>", "<tr><td>", gap="") + "</table>",
    "html, a cell a line": "<TABLE>\n" + lines("\n<TD align=center>", "<TR>\n<TD>") + "\n</TABLE>",
    "commas": lines(","),
    "commas and spaces": lines(", "),
    "semicolons": lines(";"),
    "spaces": lines(" "),
    "spaces, double-spaced": lines(" ", gap="\n\n"),
    "spaces, no corner": lines(" ", rows=NO_CORNER),
    "spaces, labels at both ends": lines(" ", rows=BOTH_ENDS),
    "spaces, ragged": "\n".join(
        "".join(cell + " " * (1 + (r * 2 + c * c) % 3) for c, cell in enumerate(row))
        for r, row in enumerate(CRT)
    ),
    "aligned": "\n".join("".join(f"{cell:<6}" for cell in row) for row in CRT),
    "aligned right, with a rule": "\n".join(
        "".join(f"{cell:>7}" for cell in row) for row in (CRT[0], ["-----"] * 5, *CRT[1:])
    ),
    "aligned, a wrapped corner": lines("    ", rows=[CRT[0], ["Roll"]])
    + "\n"
    + lines("     ", "  ", rows=CRT[1:]),
    "a cell a line": lines("\n"),
    "a cell a paragraph": lines("\n\n", gap="\n\n"),
    "a cell a line, no corner": lines("\n", rows=NO_CORNER),
    "tab-led": lines("\n\t", "\t", gap="\n\n"),
}


def assert_is_the_crt(game):
    rows = game.rows()
    assert (rows[0][1:], rows[1:]) == (CRT[0][1:], CRT[1:])
    assert game.text("roll=3 attacker=7 defender=3") == "DR"
    assert game.findings() == []


@pytest.mark.parametrize("form", FORMS)
def test_a_table_alone(imported, form):
    assert_is_the_crt(imported((FORMS[form] + "\n").encode()))


def test_a_spoilt_list_of_cells_is_still_imported(imported):
    turned = [list(column) for column in zip(*CRT, strict=True)]
    turned[3][0] = "2"
    game = imported((lines("\n", rows=turned[:4]) + "\n").encode())
    assert {len(row) for row in game.rows()} == {len(game.rows()[0])}
    assert "Not used" in game.out


@pytest.mark.parametrize("form", FORMS)
def test_a_table_among_text(imported, form):
    game = imported((BEFORE + FORMS[form] + AFTER).encode())
    assert_is_the_crt(game)
    assert (game.toml()["title"], game.toml()["rule"]) == ("Combat Results", "7.4")
    assert game.lookup("roll=1 odds=2:1")["meaning"] == "Exchange"
    assert 'scan.txt:1: "Combat is between' in game.out


@pytest.mark.parametrize(
    "form", ["tabs", "spaces", "aligned", "commas", "a cell a line", "markdown"]
)
def test_with_no_blank_line_around_it(imported, form):
    game = imported(f"COMBAT RESULTS TABLE\n{FORMS[form]}{AFTER[1:]}".encode())
    assert_is_the_crt(game)
    assert game.toml()["title"] == "Combat Results Table"
    assert game.lookup("roll=1 odds=2:1")["meaning"] == "Exchange"


@pytest.mark.parametrize(
    "data",
    [
        lines(separator, gap="\r\n").encode(encoding)
        for separator, encoding in zip(
            ",;\t|~", ["utf-8-sig", "cp1252", "utf-16", "utf-8", "utf-16-be"], strict=True
        )
    ]
    + [
        ("sep=;\n" + lines(";")).encode(),
        lines('","', '"', '"').encode(),
        ("Combat,,,,\n,,,,\n" + lines(",") + "\n,,,,\n,,,,\n").encode(),
        lines(",", ",", ",,", gap="\r").encode(),
    ],
)
def test_csv_as_it_is_saved(imported, data):
    game = imported(data, "crt.csv")
    assert_is_the_crt(game)
    assert (game.folder / "ocr/crt.csv").read_bytes() == data


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Gelände", "Forêt", "Marécage"]),
        ("mac_roman", ["Gelände", "Forêt – dense", "Marécage"]),
        ("cp1251", ["Местность", "Густой лес и кустарник", "Болото или широкая река"]),
        ("shift_jis", ["地形の種類", "森林とその周りの道", "湿地または大きな川"]),
    ],
)
def test_csv_in_a_national_encoding(imported, encoding, names):
    text = "{};A;B\n{};1;2\n{};3;4\n".format(*names)
    assert [row[0] for row in imported(text.encode(encoding), "t.csv").rows()] == names


def test_quoted_cells_keep_their_lines(imported):
    game = imported(
        'Terrain,Cost,Effect\nWoods,2,"Blocks sight,\nand halves fire"\nHill,3,"A 3"" rise"\n',
        "t.csv",
    )
    assert game.rows()[1:] == [
        ["Woods", "2", "Blocks sight,\nand halves fire"],
        ["Hill", "3", 'A 3" rise'],
    ]
    assert game.errors() == []


def test_markdown_keeps_asterisks_and_reads_inline_markup(imported):
    game = imported(
        r"""
        | Die | <1 | $\geq 1$ |
        |---|---|---|
        | 1-2 | 1*/2* | 1** or 2** |
        | 3-4 | **K** | a \| b |
        | 5-6 | 2\* | $\frac{1}{2}$<sup>a</sup> |
        """,
        "t.md",
    )
    assert game.rows() == [
        ["Die", "<1", "≥1"],
        ["1-2", "1*/2*", "1** or 2**"],
        ["3-4", "K", "a | b"],
        ["5-6", "2*", "1/2 ^a"],
    ]


def test_an_encyclopaedia_page(imported):
    game = imported(
        """
        <!DOCTYPE html><html><head><title>Kestrel</title><style>td { color: red }</style>
        <script>let row = "<table><tr><td>1";</script></head><body>
        <h2>Movement<span class="mw-editsection">[edit]</span></h2>
        <table class="wikitable"><caption>Terrain effects (5.2)</caption>
        <thead><tr><th rowspan="2">Terrain<th colspan=2>Cost<th rowspan="2">Combat
        <tr><th>Foot<th>Horse</thead>
        <tr><th><a href="/clear">Clear</a><td colspan="2">1<td>&mdash;
        <tr><th>Woods &amp; scrub<td><span style="display:none">002</span>2
            <td>3<sup class="reference"><a href="#n">[a]</a></sup><td rowspan=2>Defender<br>doubled
        <tr><th>Town<td>&frac12;<td>1&nbsp;
        </table>
        <p><sup>a</sup> Only by
        day.</p>
        <h2>See also</h2><ul><li>Other games</ul></body></html>
        """,
        "page.html",
    )
    assert game.rows() == [
        ["Terrain", "Cost | Foot", "Cost | Horse", "Combat"],
        ["Clear", "1", "1", "—"],
        ["Woods & scrub", "2", "3 ^a", "Defender\ndoubled"],
        ["Town", "½", "1", "Defender\ndoubled"],
    ]
    toml = game.toml()
    assert (toml["title"], toml["rule"]) == ("Terrain effects", "5.2")
    assert toml["marks"] == {"^a": "Only by day."}
    assert game.findings() == []


def test_tables_in_a_page_on_one_line_and_inside_a_layout_table(imported):
    crt = "<tr><th colspan=99>Combat Table" + lines("<td>", "<tr><td>", gap="")
    game = imported(
        f"<html><table><tr><td><table>{crt}<tr><td colspan=5>EX = Exchange. AE = Attacker out. "
        "AR = Attacker back. DR = Defender back. DE = Defender out.</table><td><h3>Weather</h3>"
        "<table><tr><th>Roll<th>Sky<tr><td>1-4<td>Clear<tr><td>5-6<td>Rain</table></table>",
        "page.html",
    )
    assert game.charts == ["combat-table", "weather"]
    assert game.rows("combat-table") == CRT
    assert game.lookup("roll=1 odds=2:1", "combat-table")["meaning"] == "Exchange"
    assert game.text("roll=5", "weather") == "Rain"
    assert game.findings() == []


def test_html_with_an_axis_title_on_each_side(imported):
    body = lines("<td>", "<tr><td>", rows=CRT[1:]).replace("<tr>", "<tr><th rowspan=6>Die roll", 1)
    game = imported(
        "<table><tr><th colspan=2 rowspan=2><th colspan=4>Odds\n"
        f"<tr><th>1:2<th>1:1<th>2:1<th>3:1\n{body}</table>",
        "t.html",
    )
    assert_is_the_crt(game)


TERRAIN = [
    ["Terrain", "Foot", "Horse", "Effect on combat"],
    ["Clear", "1", "1", "No effect"],
    ["Light Woods", "2", "3", "Shift 1 left"],
    ["Salt Marsh", "3", "P", "Attacker halved"],
    ["Town", "1", "1", "Defender doubled"],
]


@pytest.mark.parametrize(
    "text",
    [
        lines("\t", rows=TERRAIN),
        lines("  ", rows=TERRAIN),
        lines("\n", rows=TERRAIN),
        lines(",", rows=TERRAIN),
        "\n".join("{:<12}{:^7}{:^7}{}".format(*row) for row in TERRAIN),
    ],
)
def test_cells_of_several_words(imported, text):
    game = imported(f"Terrain Effects Chart\n\n{text}\n\nP = Prohibited\n")
    assert game.rows() == TERRAIN
    assert game.lookup("terrain=salt~marsh column=horse")["meaning"] == "Prohibited"
    assert game.findings() == []


def test_labels_of_several_words_between_single_spaces(imported):
    rows = [row[:3] for row in TERRAIN]
    assert imported(lines(" ", rows=rows)).rows() == rows


def test_open_ends_and_prose_between_single_spaces(imported):
    game = imported(
        """
        Morale Table
        Die Roll Less than 3 3 to 5 6 or more
        1 or less R R D
        2-4 R D -
        5 or more D - -

        Random Events
        2d6 Event
        2-4 Heavy rain falls all day
        5-9 Nothing happens
        10-12 A general is 1 turn late
        """
    )
    assert game.rows("morale-table")[:2] == [
        ["Die Roll", "Less than 3", "3 to 5", "6 or more"],
        ["1 or less", "R", "R", "D"],
    ]
    assert game.text("roll=11", "random-events") == "A general is 1 turn late"
    assert game.findings() == []


def test_aligned_columns_with_blank_and_wrapped_cells(imported):
    game = imported(
        """
                       Movement
        Terrain        Foot  Horse  Notes
        -------------  ----  -----  --------------------
        Clear          1     1
        Light Woods    2     3      Blocks sight unless
                                    the firer is higher
        Lake                 P      Frozen in winter
        Town           1     1
        """
    )
    assert game.rows()[1:] == [
        ["Clear", "1", "1", ""],
        ["Light Woods", "2", "3", "Blocks sight unless the firer is higher"],
        ["Lake", "", "P", "Frozen in winter"],
        ["Town", "1", "1", ""],
    ]
    assert "Inferred" in game.lookup("terrain=light~woods column=notes")["notes"][0]
    assert game.errors() == []


def test_a_long_table_printed_in_two_parts(imported):
    game = imported("d6→Event→d6→Event\n1→Fog→4→Mud\n2→Rain→5→Snow\n3→Hail→6→Sun\n")
    assert [row[1] for row in game.rows()] == ["Event", "Fog", "Rain", "Hail", "Mud", "Snow", "Sun"]
    assert game.findings() == []


def test_a_workbook_with_titles_merged_cells_and_several_sheets(game):
    book = Workbook()
    sheet = book.active
    sheet["B2"], sheet["B4"], sheet["C4"] = "7.4 Combat Results", "Die", "Odds"
    for cells in ("B2:F2", "B4:B5", "C4:F4"):
        sheet.merge_cells(cells)
    for r, row in enumerate(CRT, 5):
        for c, text in enumerate(row, 2):
            if (r, c) != (5, 2):
                sheet.cell(r, c, int(text) if text.isdigit() else text)
    for r, row in enumerate([["Roll", "Weather"], ["1-4", "Clear"], ["5-6", "Rain"]], 4):
        sheet.cell(r, 8, row[0]), sheet.cell(r, 9, row[1])
    key = book.create_sheet("Key")
    for line in AFTER.strip().split("\n"):
        key.append(line.split(" = "))
    costs = book.create_sheet("Costs")
    for row in (
        ["Terrain", "Foot", "Horse"],
        ["Road", 0.5, 1.0],
        ["Lake", "No entry"],
        ["Hill", 1, "=1+1"],
    ):
        costs.append(row)
    costs.merge_cells("B3:C3")
    costs["B4"].number_format = "+0;-0"
    book.save("charts.xlsx")
    game.add("charts.xlsx")
    combat, weather, costs = game.charts
    assert game.rows(combat) == CRT
    assert game.lookup("roll=1 odds=2:1", combat)["meaning"] == "Exchange"
    assert game.text("roll=6", weather) == "Rain"
    assert game.rows(costs)[1:] == [
        ["Road", "0.5", "1"],
        ["Lake", "No entry", "No entry"],
        ["Hill", "+1", "unknown"],
    ]
    assert game.toml(combat)["scan"][0]["lines"] == "4-11"
    assert game.errors() == []


def test_odds_that_a_spreadsheet_turned_into_dates_and_times(game):
    book = Workbook()
    book.active.append(["Die", datetime.time(1, 2), datetime.time(1, 1), "2:1", "3:1"])
    for row in CRT[1:]:
        book.active.append(row)
    book.save("crt.xlsx")
    game.add("crt.xlsx")
    assert '"1:02:00" was "1:2"' in game.out
    game.accept()
    assert_is_the_crt(game)


@pytest.mark.parametrize("cells", [["A Elim", "Exchange", "D back 2"], ["2 / 0", "1 / 1", "- / 2"]])
def test_results_with_spaces_in_them_between_single_spaces(imported, cells):
    rows = [["Die", "1-2", "1-1", "2-1"], ["1-3", *cells], ["4-6", *cells[::-1]]]
    assert imported(lines(" ", rows=rows)).rows() == rows


def test_a_page_from_a_pdf_with_wrapped_headings(imported):
    game = imported(
        """
        8.6 COMBAT RESULTS TABLE

                       Combat Differential
        Die     -3 or     -2 to +2    +3 or
        Roll    less                  more
        1-2      Ae        Ar          Dr
        3-4      Ar        Dr          Dr
        5-6      Dr        Dr          De

        Ae: Attacker eliminated.      Ar: Attacker retreats.
        Dr: Defender retreats.        De: Defender eliminated.
        """
    )
    assert game.rows()[0] == ["Die Roll", "-3 or less", "-2 to +2", "+3 or more"]
    assert game.lookup("roll=6 differential=9")["meaning"] == "Defender eliminated"
    assert game.findings() == []


def test_a_legend_in_the_margin_of_a_sheet(imported):
    game = imported(
        "Die,1:1,2:1,\n1-3,AR,DR,AR = Attacker back\n4-6,DR,DR,DR = Defender back\n", "t.csv"
    )
    assert game.rows()[1] == ["1-3", "AR", "DR"]
    assert game.legend() == {"AR": "Attacker back", "DR": "Defender back"}


def test_rolls_with_colons(imported):
    game = imported("Random Events (roll 1d6)\n1: Rain\n2-5: No event\n6: Fog, then rain\n")
    assert game.text("roll=6") == "Fog, then rain"
    assert game.findings() == []
