"""What a game keeps of a picture, and what its site shows."""

import base64
import io
import os
import subprocess
import sys

import pytest
from PIL import ExifTags, Image, ImageChops, ImageOps

from papers import RAID, drawn, html_table, ink_of_cell, write_pdf

HOME = b"12 Elm Street"
READING = {"cv2", "onnxruntime", "huggingface_hub", "pypdfium2", "playaid.paper"}


def with_location():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {
        ExifTags.GPS.GPSLatitude: (51.0, 30.0, 2.0),
        ExifTags.GPS.GPSMapDatum: HOME.decode(),
    }
    return {
        "exif": exif.tobytes(),
        "xmp": b"<x><exif:GPSAreaInformation>" + HOME + b"</exif:GPSAreaInformation></x>",
    }


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "avif", "tif"])
@pytest.mark.sweep(keep=3)
def test_where_a_photo_was_taken_is_not_stored(paper, suffix):
    paper.add_picture(drawn().rotate(90, expand=True), f"photo.{suffix}", **with_location())
    assert HOME in (paper.home / f"photo.{suffix}").read_bytes()
    assert [file for file in paper.folder.rglob("*.*") if HOME in file.read_bytes()] == []
    with Image.open(paper.folder / "ocr" / f"photo.{suffix}") as stored:
        assert not stored.getexif().get_ifd(ExifTags.IFD.GPSInfo)
        assert ImageOps.exif_transpose(stored).size == drawn().size


def test_nor_is_it_stored_from_a_photo_inside_a_pdf(paper):
    from pypdf import PdfWriter

    photo = io.BytesIO()
    drawn().save(photo, "JPEG", **with_location())
    writer = PdfWriter(write_pdf("text.pdf", html_table(RAID)))
    writer.add_attachment("photo.jpg", photo.getvalue())
    writer.write("scan.pdf")
    paper.add("scan.pdf")
    assert HOME in (paper.home / "scan.pdf").read_bytes()
    stored = paper.folder / "ocr" / "scan.pdf"
    assert HOME not in stored.read_bytes()
    assert "Raid Table" in PdfWriter(stored).pages[0].extract_text()


@pytest.mark.parametrize("name", ["card.png", "card.jpg"])
def test_a_picture_with_no_such_notes_is_stored_as_it_is(paper, name):
    paper.add_picture(drawn(), name)
    assert (paper.folder / "ocr" / name).read_bytes() == (paper.home / name).read_bytes()


@pytest.mark.parametrize("file", ["rules.pdf", "rules.page-1.webp", "rules.boxes.json"])
def test_check_finds_a_changed_file(paper, file):
    paper.add(write_pdf("rules.pdf", html_table(RAID)))
    assert paper.run("check").status == 0
    with (paper.folder / "ocr" / file).open("ab") as stored:
        stored.write(b" ")
    ran = paper.run("check")
    assert (ran.status, f"ocr/{file} is missing, or has changed" in ran.out) == (1, True)


def test_the_site_shows_the_crop_and_nothing_loads_a_reader(paper, browser):
    paper.add_picture(drawn())
    (paper.home / "barred").mkdir()
    (paper.home / "barred" / "sitecustomize.py").write_text(
        f"import sys; sys.modules.update(dict.fromkeys({READING}))"
    )
    barred = os.environ | {"PYTHONPATH": os.pathsep.join(["barred", *sys.path])}
    for words in ("check", "clean", "lookup game/raid-table roll=1 odds=1-2", "build"):
        ran = subprocess.run(
            [sys.executable, "-m", "playaid", *words.split()], env=barred, capture_output=True
        )
        assert ran.returncode == 0, ran.stderr

    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.goto((paper.home / "dist/site/game/raid-table.html").as_uri() + "#r5c2")
    crop = page.locator("#cell img")
    box = crop.bounding_box()
    assert 0 < box["x"] < box["x"] + box["width"] < 360
    assert "read from page 1" in page.inner_text("#cell")
    coded = crop.get_attribute("src").partition(",")[2]
    page.close()

    # The middle of the crop is that cell's ink, DE, and is less like any other's.
    shown = Image.open(io.BytesIO(base64.b64decode(coded))).convert("L")
    shown = shown.crop((56, 28, shown.width - 56, shown.height - 28))

    def difference(row, column):
        ink = drawn().convert("L").crop(ink_of_cell(row, column)).resize(shown.size)
        return sum(ImageChops.difference(ink, shown).tobytes())

    assert min([(6, 3), (1, 1), (3, 2), (3, 3)], key=lambda cell: difference(*cell)) == (6, 3)
    assert [
        path for path in (paper.home / "dist").rglob("card*") if path.parent.name != "images"
    ] == []


def test_private_pictures_are_not_published_and_may_be_left_out(paper, tmp_path):
    from playaid.core.game import Game
    from playaid.core.game_charts import GameCharts
    from playaid.publish.site.pages import write_game_pages

    def pages(name):
        write_game_pages(GameCharts(Game(paper.folder)), tmp_path / name)
        return "".join(path.read_text("utf-8") for path in (tmp_path / name).rglob("*.md"))

    paper.add(write_pdf("rules.pdf", html_table(RAID)))
    assert "data:image" in pages("public")
    game = paper.folder / "game.toml"
    game.write_text("private_pictures = true\n" + game.read_text("utf-8"), "utf-8")
    assert "data:image" not in pages("private")
    for name in ("rules.pdf", "rules.page-1.webp"):
        (paper.folder / "ocr" / name).unlink()
    assert paper.run("check").status == 0
