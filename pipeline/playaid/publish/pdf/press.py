"""Print an aid: make its cards, pack them onto pages, and hand the pages to WeasyPrint."""

from collections.abc import Sequence

from markupsafe import Markup

from playaid.core.errors import PlayaidError
from playaid.core.game import Battle, Game
from playaid.core.marks import Piece
from playaid.core.words import quoted
from playaid.publish.pdf.aids import Aid, aid_file_name, fingerprint, game_aid
from playaid.publish.pdf.corner import corner_line
from playaid.publish.pdf.engine import lay_out, load_weasyprint, pdf_on_paper
from playaid.publish.pdf.layout import Layout
from playaid.publish.pdf.pack import EMPTY_PAGE
from playaid.publish.pdf.paper import HEADING_HEIGHT, MARGIN, Frame, frame_for
from playaid.publish.pdf.runs import runs_of
from playaid.publish.pdf.text import Text
from playaid.publish.templating import templates

_LONGEST_NAME = 200  # In characters. No line holds more, so the rest need not be measured.


def battle_pdfs(
    game: Game,
    battle: Battle | None,
    papers: Sequence[str],
    site: str = "",
    credit: str = "",
    missing: Sequence[str] = (),
) -> dict[str, bytes]:
    """The aid of a battle, or of a game that has none, on each paper, by file name."""
    aid = game_aid(game, battle)._replace(site=site, credit=credit, missing=missing)
    pdfs = print_aid(aid, papers)
    return {aid_file_name(game, battle, paper): pdf for paper, pdf in pdfs.items()}


def print_aid(aid: Aid, papers: Sequence[str], large: bool = False) -> dict[str, bytes]:
    """A PDF for each paper. The papers must share a frame, as the aid is laid out only once."""
    load_weasyprint()
    (frame,) = {frame_for(paper, large) for paper in papers}
    document = lay_out(aid_html(aid, frame), aid.full_title)
    return {paper: pdf_on_paper(document, paper) for paper in papers}


def aid_html(aid: Aid, frame: Frame) -> str:
    layout = Layout(aid, frame)
    template = templates(__package__).get_template("aid.html")
    return template.render(
        aid=aid,
        pages=layout.pages() or [EMPTY_PAGE],
        has_headings=any(section.title for section in aid.sections),
        fingerprint=fingerprint(aid),
        frame=layout.frame,
        link_of=layout.link_of,
        margin=MARGIN,
        heading_height=HEADING_HEIGHT,
        one_line=_one_line,
        corner_line=corner_line,
    )


def _one_line(name: str, width: float, size: float) -> Markup:
    """The name of a game, battle or section. No other text is ever cut short to fit."""
    words = " ".join(name.split())[:_LONGEST_NAME]
    while True:
        try:
            text = Text(runs_of([Piece(words)]), "bold", size)
        except PlayaidError as error:
            raise PlayaidError(f"The title {quoted(name)} cannot be printed: {error}.") from None
        if text.widest <= width:
            return text.html(width)
        words = words.removesuffix("…")[:-1].rstrip() + "…"
