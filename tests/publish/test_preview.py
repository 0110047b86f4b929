"""The preview's site as files are saved, with no server."""

import io
import shutil

import pypdf
import pytest

from playaid.publish.serve import games
from playaid.publish.serve.preview import Preview

CSV = "Die,Weather\n1-4,Fair\n5-6,Rain\n"
TOML = (
    'title = "Weather"\nrows.dice = "1d6"\nlegend = { Fair = "dry", Rain = "wet", Hail = "ice" }\n'
)


@pytest.fixture
def shelf(make_game, tmp_path):
    make_game(CSV, TOML, game="first")
    tables = make_game(CSV, TOML, game="second")
    preview = Preview(tables, {}, tmp_path / "scratch", lambda words: None)
    preview.refresh()
    return tables, preview


def page(preview, address):
    return (preview.site / address).read_text("utf-8")


def test_a_save_redoes_its_own_game_and_shows_its_page_first(shelf, monkeypatch):
    tables, preview = shelf
    write_pages, seen = games.write_pages, []

    def watched(edition, part):
        seen.append((edition.folder.name, page(preview, "second/chart.html")))
        write_pages(edition, part)

    monkeypatch.setattr(games, "write_pages", watched)
    for cell, shown in (("Rian", "<mark>Rian</mark>"), ("Hail", ">Hail</td>")):
        (tables / "second/chart.csv").write_text(CSV.replace("Rain", cell) + "\n" * len(shown))
        seen.clear()
        preview.refresh()
        preview.refresh()
        assert seen == [("second", page(preview, "second/chart.html"))]
        assert shown in seen[0][1]
        assert bool(preview.download("second", "chart.csv")) == (cell == "Hail")
        assert ("No chart is fit" in page(preview, "index.html")) == (cell == "Rian")


def test_games_come_and_go_and_the_settings_are_followed(shelf):
    tables, preview = shelf
    shutil.move(tables / "second", tables / "First")  # It now clashes with "first".
    preview.refresh()
    assert not (preview.site / "second").exists()
    assert "No chart is fit" in page(preview, "index.html")
    shutil.rmtree(tables / "First")
    (tables.parent / "playaid.toml").write_text("title = ")
    preview.refresh()
    assert "playaid.toml:1" in preview.problem
    (tables.parent / "playaid.toml").write_text('title = "Riverside"\ngames = "tables"\n')
    preview.refresh()
    assert "Riverside" in page(preview, "first/chart.html") and not preview.problem
    assert "draft" not in page(preview, "index.html").lower()
    (tables.parent / "playaid.toml").write_text('title = "Riverside"\ngames = "charts"\n')
    preview.refresh()
    assert "playaid.toml:2" in preview.problem and "Start `serve` again" in preview.problem


def test_a_play_aid_follows_the_settings(shelf):
    tables, preview = shelf
    for credit in ("By Millrace.", "By Weir and Sons."):
        settings = f'title = "Riverside"\ngames = "tables"\ncredit = "{credit}"'
        (tables.parent / "playaid.toml").write_text(settings)
        preview.refresh()
        pdf = io.BytesIO(preview.download("first", "first-a4.pdf"))
        assert credit in pypdf.PdfReader(pdf).pages[0].extract_text()
