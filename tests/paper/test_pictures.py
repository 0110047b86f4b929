"""Pictures of invented charts, whose right answers are what was drawn."""

import csv
import io
import json
from pathlib import Path
from random import Random

import pypdfium2
import pytest
from benchmarks.drawn import sample
from benchmarks.drawn.draw import draw_prose, with_margin
from benchmarks.drawn.invent import prose
from benchmarks.drawn.spoil import spoil
from benchmarks.drawn.style import plain_style
from benchmarks.import_pictures import real_files
from benchmarks.picture_score import PictureScore, imported_charts, score
from PIL import ExifTags, Image, ImageDraw

from papers import RAID, drawn, faded, ink_of_cell, with_cell
from playaid.clean.derive import derive
from playaid.core.game import Game
from playaid.core.spec import Spec

SHIPPED = Path(__file__).parents[2] / "source_tables"


@pytest.mark.parametrize("suffix", ["jpg", "png", "avif", "webp", "tiff"])
@pytest.mark.sweep(keep=2)
def test_each_format_is_read_as_its_exif_turns_it(paper, suffix):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 5  # A mirror image, which no guess at the way up could mend.
    paper.add_picture(drawn().transpose(Image.Transpose.TRANSPOSE), f"card.{suffix}", exif=exif)
    assert paper.rows == [RAID]


@pytest.mark.parametrize("degrees", [90, 180])
@pytest.mark.sweep(keep=1)
def test_a_page_on_its_side_or_its_head_is_turned(paper, degrees):
    paper.add_picture(drawn(notes=["AE = Attacker eliminated"]).rotate(degrees, expand=True))
    assert paper.rows == [RAID]


LOOKS = {
    "dark headings": ({"shading": "labels", "ruling": "grid"}, "clean"),
    "light on dark": ({"paper": (30, 40, 90), "ink": (250, 250, 240)}, "module"),
    "bands, askew": ({"shading": "rows", "band": (255, 225, 110), "is_boxed": True}, "scan"),
    "from a phone": ({"ruling": "rows"}, "photo"),
}


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.sweep(keep=2)
def test_a_chart_is_read_however_it_looks(paper, look):
    style, way = LOOKS[look]
    paper.add_picture(spoil(drawn(**style), way, plain_style().size, Random(5)))
    assert paper.rows == [RAID]


def test_a_card_on_a_carpet(paper):
    flecks = Image.frombytes("L", (300, 220), Random(1).randbytes(300 * 220))
    carpet = flecks.resize((1500, 1100), Image.Resampling.BICUBIC).convert("RGB")
    card = drawn(size=22, ruling="grid").convert("RGBA").rotate(7, Image.Resampling.BICUBIC, True)
    carpet.paste(card, (500, 250), card)
    paper.add_picture(carpet, "card.jpg")
    assert paper.rows == [RAID]


@pytest.mark.parametrize("mode", ["RGBA", "I;16", "CMYK", "1"])
@pytest.mark.sweep(keep=2)
def test_any_kind_of_pixel(paper, mode):
    grey = drawn(size=26).convert("L")
    pictures = {
        "RGBA": Image.merge("LA", (grey.point(lambda _: 0), grey.point(lambda at: 255 - at))),
        "I;16": grey.convert("I").point(lambda level: level * 200 + 9000),
        "1": grey.point(lambda level: 255 * (level > 128)),
    }
    paper.add_picture(pictures.get(mode, grey).convert(mode), "card.tiff")
    assert paper.rows == [RAID]


@pytest.mark.parametrize("seeds", [[0], [1, 2, 3]], ids=str)
@pytest.mark.sweep(keep=1)
def test_whole_pages_from_the_generator(paper, seeds):
    total = PictureScore()
    for seed in seeds:
        page = sample(seed)
        page.picture.save(f"{seed}.png", compress_level=1)
        assert paper.run("import", f"{seed}.png", "--game", f"page-{seed}").status == 0
        charts = imported_charts(paper.folder.with_name(f"page-{seed}"))
        total.add(score([chart.rows for chart in page.charts], charts))
    assert (total.found, total.others, total.silent) == (total.tables, 0, [])
    assert total.right >= 0.99 * total.cells
    assert total.doubted <= 0.05 * total.cells


@pytest.mark.parametrize("chart", ["koeniggraetz/combat", "acw-cavalry/fire"])
@pytest.mark.sweep(keep=0)
def test_our_own_play_aid_comes_back_as_its_csv(paper, chart):
    assert paper.run("print", chart, "-o", "aid.pdf", "--tables", SHIPPED).status == 0
    paper.add_picture(pypdfium2.PdfDocument("aid.pdf")[0].render(200 / 72).to_pil())
    right = list(csv.reader(io.StringIO((SHIPPED / f"{chart}.csv").read_text("utf-8"))))
    got = score([right], imported_charts(paper.folder))
    assert (got.right, got.right_labels, got.others) == (got.cells, got.labels, 0)


def test_the_text_around_a_chart_is_inferred_from_as_any_text_is(paper):
    notes = [
        "AE = Attacker eliminated",
        "* Only by day.",
        "Odds worse than 1-2 are treated as 1-2.",
    ]
    paper.add_picture(drawn(with_cell(6, 3, "DE*"), notes, gutter=6))
    chart = paper.toml("raid-table")
    assert (chart["title"], chart["rows"]["dice"]) == ("Raid Table", "1d6")
    assert chart["legend"]["AE"]["means"] == "Attacker eliminated"
    assert (chart["marks"]["*"], chart["columns"]["below"]) == ("Only by day.", "clamp")


def test_prose_and_drawings_make_no_chart(paper):
    style = plain_style()
    text = draw_prose(prose(Random(1), 90), 500, style, is_justified=True)
    page = Image.new("RGB", (1060, 900), "white")
    for left in (0, 560):
        page.paste(text, (left, 0))
    pen = ImageDraw.Draw(page)
    for column in range(7):
        for row in range(3):
            centre = (90 + 90 * column, 570 + 104 * row + 52 * (column % 2))
            pen.regular_polygon((*centre, 60), 6, outline="black", width=2)
            pen.text(centre, f"{column + 11}{row + 21}", "black", style.font(), "mm")
    with_margin(page, 50, style.paper).save("rules.png")
    assert "Found no chart in rules.png" in paper.refusal("rules.png")


def test_every_cell_keeps_its_page_and_box(paper):
    paper.add_picture(drawn())
    rows = derive(Spec(Game(paper.folder), "raid-table")).rows
    with Image.open(paper.folder / "ocr" / "card.page-1.webp") as page:
        scale = page.width / drawn().width
    for row, column in ((1, 1), (2, 2), (6, 3), (4, 0)):
        ((_, _, box),) = rows[row][column].places
        assert box.page == 1
        assert [edge / scale for edge in box[1:]] == pytest.approx(ink_of_cell(row, column), abs=2)


def doubts(paper):
    entries = paper.toml("corrections")["correction"]
    return {(entry["row"], entry["column"]): entry["reason"] for entry in entries}


def test_a_faint_cell_is_a_doubt(paper):
    paper.add_picture(faded(drawn(), ink_of_cell(3, 2), 0.72))
    assert list(doubts(paper)) == [("3", "1-1")]
    assert "faint" in doubts(paper)["3", "1-1"]


def test_a_blotted_cell_is_a_doubt(paper):
    picture = drawn()
    left, top, right, bottom = ink_of_cell(4, 3)
    pen = ImageDraw.Draw(picture)
    pen.line((left, top, right, bottom, left, bottom - 6, right, top), "black", 3)
    paper.add_picture(picture)
    assert list(doubts(paper)) == [("4", "2-1")]


def test_where_the_readers_disagree_the_doubt_has_both_readings(paper, monkeypatch):
    from playaid.paper.readers.tesseract import Tesseract

    read = Tesseract.read

    def misread(*arguments, **options):
        readings = read(*arguments, **options)
        return [each._replace(text=each.text.replace("NE", "ME")) for each in readings]

    monkeypatch.setattr(Tesseract, "read", misread)
    paper.add_picture(drawn(with_cell(2, 2, "NE")))
    assert doubts(paper) == {("2", "1-1"): 'The readers disagree: it may be "NE" or "ME".'}
    findings = json.loads(paper.run("check", "--format", "json").out)["findings"]
    assert [each["row"] for each in findings if each["code"] == "open-doubt"] == ["2"]


def test_the_same_picture_again_adds_nothing(paper):
    paper.add_picture(drawn())
    before = sorted(paper.folder.rglob("*"))
    assert "is in the game already" in paper.add("card.png")
    assert sorted(paper.folder.rglob("*")) == before


@pytest.mark.sweep(keep=0)
def test_real_charts(paper, shared):
    total = PictureScore()
    for path, answers in real_files(shared / "paper"):
        assert paper.run("import", path, "--game", path.stem).status == 0
        total.add(score(answers, imported_charts(paper.folder.with_name(path.stem))))
    assert (total.found, total.cells, total.others) == (15, 940, 1)
    assert total.right >= 0.99 * total.cells
    assert total.doubted <= 0.05 * total.cells
    # There the answer is wrong: the scan has 1.
    assert set(total.silent) <= {"row Probe, column Pitched Battle*: '1' for '2'"}


@pytest.mark.sweep(keep=0)
@pytest.mark.parametrize(
    ("file", "question", "working"),
    [
        (
            "flatbed-scan.jpg",
            "combat-results-table strength=20 modifiers=entrenchment,pitched-battle roll=5",
            ["column 36-45", "roll 5 +1 = 6"],
        ),
        (
            "spaced-letters.pdf",
            "combat-results-table odds=2-1 modifiers=cavalry,river roll=4",
            ["roll 4 -3 = 1"],
        ),
        ("boxed-page.png", "lcu-fire-table factors=6 terrain=mountain roll=4", ["to column 5"]),
    ],
)
def test_real_charts_come_with_their_rules(paper, shared, file, question, working):
    paper.add(shared / "paper" / file)
    said = paper.run("resolve", *f"game/{question}".split()).out
    assert [step for step in working if step not in said] == [], said
