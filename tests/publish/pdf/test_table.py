"""The renderer that the site and the PDFs share."""

from fractions import Fraction
from xml.etree import ElementTree

import pytest

from playaid.core.loading import load_grid
from playaid.publish.table import Options, percent, render_view, table_view, true_minus


def lines(tables, options=None):
    options = options or Options()
    view = table_view(load_grid("invented/chart", tables), options)
    table = ElementTree.fromstring(render_view(view, options))
    return [list(line) for line in table.iter("tr")]


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("-5 -6", "−5 −6"),
        ("(-10 VP)", "(−10 VP)"),
        ("- 50% if hidden", "− 50% if hidden"),
        ("+/- terrain", "+/− terrain"),
        ("1-2, S-1, 350'-400', 1*-2, -/1", "1-2, S-1, 350'-400', 1*-2, -/1"),
    ],
)
def test_only_a_sign_becomes_a_minus(written, printed):
    assert true_minus(written) == printed


def test_no_chance_is_rounded_to_never_or_always():
    chances = Fraction(0), Fraction(1, 216), Fraction(1, 8), Fraction(215, 216), Fraction(1)
    assert [percent(chance) for chance in chances] == ["", "<1%", "13%", ">99%", "100%"]


def test_a_row_with_no_group_is_not_left_under_anothers_heading(make_game):
    tables = make_game("Unit,MP\nFoot | Line,3\nFoot | Column,4\nGuns,2", 'title = "T"')
    assert [line[0].text for line in lines(tables)] == [
        "Unit",
        "Foot: Line",
        "Foot: Column",
        "Guns",
    ]


def test_anchors_name_each_cell_and_label_once(make_game):
    tables = make_game("Unit,A,B\nFoot,1,2", 'title = "T"')
    ids = [[cell.get("id") for cell in line] for line in lines(tables, Options(anchors=True))]
    assert ids == [[None, "c0", "c1"], ["r0", "r0c0", "r0c1"]]
    assert not any(cell.get("id") for line in lines(tables) for cell in line)
