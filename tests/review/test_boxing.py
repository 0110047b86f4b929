"""A table that the import missed is read from a box, on any page of the original."""

import pytest

from papers import RAID, html_table, write_pdf
from playaid.core.errors import PlayaidError
from playaid.importer.run import import_files

WEATHER = html_table([["1-4", "Clear"], ["5-6", "Rain"]], "Weather")


def test_a_page_of_a_pdf_that_had_no_chart(tmp_path, models, editor_of):
    rules = write_pdf(tmp_path / "rules.pdf", html_table(RAID), WEATHER)
    editor = editor_of(import_files([rules], "game", tmp_path / "tables").folder)
    before = editor.everything()
    _, second = editor.state["sheets"]
    assert editor.review.picture(second["file"], second["page"])[1] == "image/jpeg"
    box = {"file": second["file"], "page": 2, "left": 500, "right": 5000}

    with pytest.raises(PlayaidError, match="No table could be read in that box"):
        editor.do("box", **box, top=5000, bottom=7000)
    with pytest.raises(PlayaidError, match="too small"):
        editor.do("box", **box, top=5000, bottom=5010)
    assert editor.everything() == before

    assert editor.do("box", **box, top=500, bottom=2500)["chart"]["title"] == "Weather"
    assert editor.text("weather.csv").splitlines()[1:] == ["1-4,Clear", "5-6,Rain"]
    assert editor.findings() == []
    editor.do("undo")
    assert editor.everything() == before
