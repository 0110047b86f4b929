"""A scan's line as a page shows it, and the mark on the cell that was read from it."""

import pytest

from playaid.publish.site.provenance import Provenance
from playaid.publish.site.scan_lines import shown_line, spans_of


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("<p>Clear: 1</p> <p>Town: 2</p>\t<i>Road</i>", "Clear: 1 ↵ Town: 2 ¦ Road"),
        ('<tr><td>3</td><td align="left">A&amp;D<sup>a</sup><br>x</td></tr>', "3 ¦ A&D^a ↵ x"),
        ("<tr><th>2<td>NE<td>1<sup>1</sup>/<sub>2</sub>", "2 ¦ NE ¦ 1 1/2"),
        ("<1\t>4\t<b and c> R&D", "<1 ¦ >4 ¦ <b and c> R&D"),
    ],
)
def test_tags_are_taken_out_and_other_text_is_not(line, shown):
    assert shown_line(line) == shown


@pytest.mark.parametrize(
    ("cells", "line", "marked"),
    [
        (["5", "D", "D", "D"], "5 ¦ D ¦ D ¦ D ¦ 11%", "5 ¦ D ¦ [D] ¦ D ¦ 11%"),
        (["1", "AE", "2^a", "DE"], "| 1 | AE | 2a | DE |", "| 1 | AE | [2a] | DE |"),
        (["1", "-", "-", "-", "-"], "- ¦ - ¦ 1 ¦ - ¦ -", "- ¦ [-] ¦ 1 ¦ - ¦ -"),
        (["Woods", "2", "No entry", "2"], 'Woods,2,"No entry",2', 'Woods,2,"[No entry]",2'),
        (["2", "R", "", "R"], "2 ¦ R ¦  ¦ R", None),
        (["a", "b", "c"], "x y z", None),
    ],
)
def test_the_third_cell_is_found_by_its_place(cells, line, marked):
    span = spans_of(cells, line)[2]
    assert (span and f"{line[: span[0]]}[{line[span[0] : span[1]]}]{line[span[1] :]}") == marked


@pytest.mark.xdist_group("browser")
def test_every_cell_of_the_fire_table_is_marked_in_its_own_column_of_both_scans(shelves):
    shelf = shelves["acw-cavalry"]
    grid, provenance = shelf.grid("fire"), Provenance(shelf.game)
    for cell in grid:
        lines = provenance.cell_lines(grid, cell.row, cell.column)
        spans = provenance.cell_spans(grid, cell.row, cell.column)
        tabs = [line.text[:start].count("¦") for line, (start, _) in zip(lines, spans, strict=True)]
        assert tabs == [cell.column + 1] * 2
