"""Follow the manual's walk-through, with Enter pressed for each doubt of its review."""

import re
import shutil
from pathlib import Path

from pypdf import PdfReader

from playaid.review.request import Request
from playaid.review.server import ReviewServer
from reader import MANUAL, Reader, blocks

PAGE = MANUAL / "walkthrough.md"


def accept_every_doubt(server):
    """In place of serving the page, which has its own tests. Enter takes the first offer."""
    (review,) = server.reviews.values()
    state = review.state()
    while state["questions"]:
        reading, actions = (state["questions"][0][key] for key in ("reading", "actions"))
        if reading:
            change = reading["change"] | {"text": reading["candidates"][0]}
        else:
            change = actions[0]["change"]
        before, state = state, review.change(Request(change | {"version": state["version"]}))
        assert len(state["questions"]) == len(before["questions"]) - 1


def test_the_walkthrough(run, tmp_path, monkeypatch, models):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(ReviewServer, "serve_forever", accept_every_doubt)
    reader = Reader(run)
    for block in blocks(PAGE):
        if "import card.jpg" in block.body:
            shutil.copy(MANUAL / "images" / "card.jpg", ".")
        reader.take(block)
    outputs = re.findall(r"`(dist/\S+?)`", PAGE.read_text("utf-8"))
    assert [path for path in outputs if not Path(path).is_file()] == []
    assert "Defender eliminated" in Path(outputs[1]).read_text("utf-8")
    assert "Prohibited" in "".join(sheet.extract_text() for sheet in PdfReader(outputs[2]).pages)
