"""The QR code at the head of a page, which opens the play screen of that page's procedure."""

import string
from typing import NamedTuple
from urllib.parse import quote, urlencode

import segno
from markupsafe import Markup

from playaid.core.spec import Spec

_LEAST_SIDE = 42  # In points: about 15 mm.
_LEAST_MODULE = 1.04  # In points. A phone misreads smaller squares from an office printer.
_QUIET_MODULES = 4  # The blank that a reader needs around the code.


class Link(NamedTuple):
    address: str
    caption: str

    @property
    def _modules(self) -> int:
        return int(segno.make_qr(self.address, error="l").symbol_size(border=0)[0])

    @property
    def side(self) -> float:
        return max(_LEAST_SIDE, self._modules * _LEAST_MODULE)

    @property
    def room(self) -> float:
        """Its side, and the blank that it needs on one side."""
        return self.side * (1 + _QUIET_MODULES / self._modules)

    def svg(self) -> Markup:
        code = segno.make_qr(self.address, error="l")
        return Markup(code.svg_inline(border=0, omitsize=True, title=self.caption))


def link_to(site: str, chart: Spec, battle: str | None, procedure: str) -> Link:
    """To the play screen of the procedure so titled, or with none, to the chart's page."""
    # A QR code does not say how its letters are encoded, so a phone can be sure only of ASCII.
    site = quote(site, safe=string.punctuation)
    address = f"{site}{quote(chart.game.id)}/{quote(chart.name)}.html"
    if battle:
        address += "?" + urlencode({"battle": battle})
    if procedure:
        return Link(f"{address}#resolve", f"On your phone: {procedure}")
    return Link(address, f"On your phone: {chart.title}")
