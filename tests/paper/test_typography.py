"""Ways of setting a chart that readers and layouts are apt to get wrong."""

import pypdfium2
import pytest

from papers import drawn, html_table, write_pdf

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
    rows = [["Roll", "Carbine", "Rifle"], *([str(roll), "1", "2"] for roll in range(1, 7))]
    page = browser.new_page()
    style = "<style>body { font: bold 13px DejaVu Serif } td { padding: 2px 12px }</style>"
    page.set_content(style + html_table(rows, "Range Modifiers"))
    page.pdf(path="card.pdf")
    page.close()
    paper.add("card.pdf")
    assert paper.rows == [rows]
    assert paper.toml("range-modifiers")["title"] == "Range Modifiers"
