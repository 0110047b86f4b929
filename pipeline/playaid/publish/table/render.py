"""Write a table, and the key that explains it, as HTML."""

from collections.abc import Callable

from markupsafe import Markup

from playaid.core.explanations import explanations
from playaid.core.grid import Grid
from playaid.publish.table.typography import true_minus
from playaid.publish.table.view import DEFAULT_OPTIONS, Options, TableView
from playaid.publish.templating import templates


def render_view(view: TableView, options: Options = DEFAULT_OPTIONS) -> Markup:
    template = templates().get_template("table.html")
    return Markup(template.render(view=view, anchors=options.anchors, text=_typesetter(options)))


def render_key(grid: Grid, options: Options = DEFAULT_OPTIONS, with_doubts: bool = True) -> Markup:
    """The legend, marks, modifiers, notes, house rules and doubts."""
    typeset = _typesetter(options)
    template = templates().get_template("key.html")
    key = explanations(grid)
    html = template.render(
        key=key if with_doubts else key._replace(doubts=()),
        standings={cell.standing for cell in grid},
        text=typeset,
        prose=lambda words: options.prose(typeset(words)),
    )
    return Markup(html)


def _typesetter(options: Options) -> Callable[[str], str]:
    return true_minus if options.true_minus else str
