"""Every reader gives the same table, whose cells know where they came from."""

import csv
import hashlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playaid.clean.coverage import cited_lines, unaccounted_lines
from playaid.clean.derive import derive
from playaid.core.game import Game
from playaid.core.place import Box, Place
from playaid.core.sheet import format_sheet, parse_sheet
from playaid.core.spec import Spec
from playaid.core.table import SourceCell, source_lines
from playaid.sources.readers import FORMS, ScanForm, html, tabs

SEPARATED = {
    "Die;Odds, low;Odds, high\n1-3;1,5;2,5\n": [
        ["Die", "Odds, low", "Odds, high"],
        ["1-3", "1,5", "2,5"],
    ],
    "Die;Odds, low, high\n1-3;1,5\n4-6;2,5\n": [
        ["Die", "Odds, low, high"],
        ["1-3", "1,5"],
        ["4-6", "2,5"],
    ],
    "Die;Units\n1-3;a, b, c, d\n4-6;e, f, g, h\n": [
        ["Die", "Units"],
        ["1-3", "a, b, c, d"],
        ["4-6", "e, f, g, h"],
    ],
    "Terrain,Cost; note\nWoods,2; stop\nRoad,1; fast\n": [
        ["Terrain", "Cost; note"],
        ["Woods", "2; stop"],
        ["Road", "1; fast"],
    ],
    "Die\tLow, high\n1-3\t1,5\n4-6\t2,5\n": [["Die", "Low, high"], ["1-3", "1,5"], ["4-6", "2,5"]],
}


def sheet_cells(text):
    sheet = parse_sheet(text, Path("chart.csv"))
    return [list(row.cells) for row in (sheet.header, *sheet.body)]


@pytest.mark.parametrize("text", SEPARATED)
def test_a_chart_is_cut_at_its_separator_and_not_its_punctuation(text):
    assert sheet_cells(text) == SEPARATED[text]


@pytest.mark.parametrize("name", ["t.csv", "t.txt"])
@pytest.mark.parametrize("text", SEPARATED)
def test_an_import_is_cut_as_a_chart_is(run, tmp_path, text, name):
    (tmp_path / name).write_text(text)
    ran = run("import", tmp_path / name, "--game", "g", "--tables", tmp_path / "games")
    assert ran.status == 0, ran.err
    with (tmp_path / "games/g/t.csv").open(newline="") as file:
        assert list(csv.reader(file)) == SEPARATED[text]


@given(
    st.lists(st.sampled_from(["a", "1,5", "a, b", "a;b", "a; b", "a | b"]), min_size=4, max_size=4)
)
def test_a_csv_that_playaid_wrote_reads_back(cells):
    rows = [["Die", *cells[:2]], ["1", *cells[2:]]]
    assert sheet_cells(format_sheet(rows)) == rows


def test_a_box_survives_from_a_reader_through_clean(make_game, monkeypatch):
    def box(row, column):
        return Box(1, column * 10, row * 10, column * 10 + 10, row * 10 + 10)

    def read_picture(scan, keys):
        return [
            [
                SourceCell(cell.text, (cell.places[0]._replace(box=box(row, column)),))
                for column, cell in enumerate(cells)
            ]
            for row, cells in enumerate(tabs.read_grid(scan, keys))
        ]

    monkeypatch.setitem(FORMS, "picture", ScanForm(read_picture))
    scan = "\tInfantry\nTerrain\tLine\nWoods\tZ\n"
    chart = 'title = "T"\n[[scan]]\nform = "picture"\nlines = "1-3"\nheader_rows = 2\n'
    folder = make_game("", chart) / "invented"
    (folder / "scan.txt").write_text(scan)
    pin = hashlib.sha256(scan.encode()).hexdigest()
    with (folder / "game.toml").open("a") as game:
        game.write(f'scans = {{ "scan.txt" = "sha256:{pin}" }}\n')
    (folder / "corrections.toml").write_text(
        '[[correction]]\nchart = "chart"\nrow = "Woods"\nwas = "Z"\nnow = "2"\nreason = "A 2."\n'
    )
    spec = Spec(Game(folder), "chart")
    derived = derive(spec)
    heading, cell = (row[1] for row in derived.rows)
    assert heading.text == "Infantry | Line"
    assert [place.box for place in heading.places] == [box(0, 1), box(1, 1)]
    assert cell == SourceCell("2", (Place("scan.txt", 3, box(2, 1)),))
    assert list(unaccounted_lines(spec.game, cited_lines(spec, derived))) == []


def parsed(page):
    return html.parse(tuple(source_lines(page, "page.html")), as_shown=True)


@pytest.mark.parametrize(
    ("markup", "text", "lines"),
    [
        ("\n<b>DR", "DR", [3]),
        ("<i><b>D</i>R</b>", "DR", [2]),
        ("<!-- a\nb -->DR", "DR", [3]),
        ("<a\nhref=x>D</a\n>R", "DR", [3, 4]),
        ("<pre>\nD\nR</pre>", "D R", [3, 4]),
        ("1&frac12;&nbsp;&#150;", "1½ –", [2]),
        ("2<sup>a</sup> 2<sup>nd</sup>", "2 ^a 2nd", [2]),
        ('<span style="display: none">0\n</span><img alt=DR>', "DR", [3]),
        ('<script>"<td>"</script><![if x]>DR<![endif]>', "DR", [2]),
        ("<font>" * 3_000 + "DR", "DR", [2]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_html_cell_has_the_text_that_is_shown_and_its_lines(markup, text, lines):
    (table,) = parsed(f"<table><tr><td>Die<td>A\n<tr><td>1<td>{markup}</table>")
    cell = table.rows[1][1]
    assert " ".join(cell.text.split()) == text
    assert [place.line for place in cell.places] == lines


def test_text_between_rows_keeps_its_line():
    page = "Combat\n<table>\n<tr><td>1<td>AE</tr>\n<tr><td>2<td>DE</tr>\nDE = Out\n</table>"
    title, note, table = parsed(page)
    assert (title.text, title.lines) == ("Combat", (1,))
    assert (note.text, note.lines) == ("DE = Out", (5,))
    assert (table.first_line, table.last_line) == (2, 6)


def test_a_layout_table_is_counted_and_its_cells_are_text():
    outer, title, inner, legend = parsed(
        "<table><td><h2>Fire</h2><table><td>1<td>K</table><p>K = Kill</td></table>"
    )
    assert outer.rows == []
    assert (title.text, title.is_heading) == ("Fire", True)
    assert [cell.text for cell in inner.rows[0]] == ["1", "K"]
    assert legend.text == "K = Kill"
