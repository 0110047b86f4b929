import shutil
import subprocess
import sys

import pytest
from PIL import Image

from publish.pdf.printed import assert_inside_margins, needs_poppler, pages_of, squeezed, tag_tree

pytestmark = needs_poppler


@pytest.fixture
def pdf(tmp_path):
    return tmp_path / "sheets" / "aid.pdf"


def titles(pdf):
    return [" ".join(s.text for s in title.spans) for title in tag_tree(pdf.read_bytes()).all("H3")]


def test_chosen_charts_come_once_each_in_the_order_named(run, pdf):
    ran = run("print", "acw-cavalry/Morale", "acw-cavalry/density", "acw-cavalry/morale", "-o", pdf)
    assert ran == (0, f"wrote {pdf}\n", "")
    assert titles(pdf) == ["Morale Check Results (14.26)", "Density Adjustments (8.36)"]
    assert [(page.width, page.height) for page in pages_of(pdf.read_bytes())] == [(612, 792)]


def test_charts_of_two_games_are_headed_by_their_games(run, pdf):
    charts = "gettysburg-1863/activation", "acw-cavalry/overshoot"
    assert run("print", *charts, "--battle", "Horse Soldiers", "-o", pdf).status == 0
    tree = tag_tree(pdf.read_bytes())
    assert [h.text for h in tree.all("H2")] == ["Gettysburg 1863", "Civil War cavalry battles"]
    assert "13-16" in tree.text and "9-11" not in tree.text


def test_with_no_battle_a_chart_says_which_battles_use_it(run, pdf):
    run("print", "acw-cavalry/range-gettysburg", "acw-cavalry/overshoot", "-o", pdf)
    ranges, overshoot = tag_tree(pdf.read_bytes()).all("Sect")
    assert squeezed("Only for Horse Soldiers at Gettysburg.") in squeezed(ranges.text)
    assert all(words in overshoot.text for words in ("13-16*", "9-11", "starred"))


@pytest.mark.parametrize(("paper", "size"), [("A4", {595, 842}), ("a5", {420, 595})])
def test_large_type_is_12_point_or_more_and_loses_nothing(run, pdf, paper, size):
    assert run("print", "acw-cavalry/assault", "--paper", paper, "--large", "-o", pdf).status == 0
    pages = pages_of(pdf.read_bytes())
    assert all({round(page.width), round(page.height)} == size for page in pages)
    assert_inside_margins(pages)
    results = [cell for cell in tag_tree(pdf.read_bytes()).all("TD") if "%" not in cell.text]
    assert len(results) == 11 * 2 * 12
    assert min(span.size for cell in results for span in cell.spans) >= 11.99


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["acw-cavalry/fir"], 'Did you mean "fire"'),
        (["acw-cavalry", "--battle", "getysburg"], 'Did you mean "gettysburg"'),
        (["koeniggraetz", "--battle", "sadowa"], "has no battles"),
        (["acw-cavalry/range-virginia", "--battle", "gettysburg"], "is not used in Horse Soldiers"),
    ],
)
def test_a_wrong_name_is_refused_and_nothing_is_written(run, pdf, words, message):
    ran = run("print", *words, "-o", pdf)
    assert ran.status == 1 and message in ran.err and not pdf.exists()


def test_it_will_not_write_over_a_folder_or_a_file_that_is_not_a_pdf(run, tmp_path):
    (tmp_path / "fire.csv").write_text("mine")
    assert run("print", "koeniggraetz", "-o", tmp_path).status == 2
    assert run("print", "koeniggraetz", "-o", tmp_path / "fire.csv").status == 2
    assert (tmp_path / "fire.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("platform", "command"), [("linux", "apt install libpango-1.0-0"), ("darwin", "brew install")]
)
def test_without_pango_it_gives_the_command_to_install_it(
    run, pdf, tmp_path, monkeypatch, platform, command
):
    (tmp_path / "weasyprint.py").write_text("print('noise')\nraise OSError('no libpango')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)
    monkeypatch.setattr(sys, "platform", platform)
    ran = run("print", "koeniggraetz", "-o", pdf)
    assert (ran.status, ran.out) == (1, "") and command in ran.err


def test_a_png_is_cropped_to_the_charts_outline_and_has_its_legend(run, tmp_path):
    png = tmp_path / "morale.PNG"
    png.write_text("an earlier picture")
    assert run("print", "acw-cavalry/morale", "-o", png) == (0, f"wrote {png}\n", "")
    picture = Image.open(png)
    assert picture.format == "PNG"
    left, top, right, bottom = picture.convert("L").point(lambda shade: shade < 200).getbbox()
    assert max(left, top, picture.width - right, picture.height - bottom) <= 3
    if not shutil.which("tesseract"):
        pytest.skip("Tesseract, which reads the picture back, is not installed")
    reading = ["tesseract", png, "-", "--psm", "11"]
    read = subprocess.run(reading, capture_output=True, text=True, check=True).stdout
    assert all(words in read for words in ("or greater", "disordered", "stacked with a leader"))
    assert "Page" not in read


def test_a_picture_of_another_kind_is_refused_and_not_written_as_a_pdf(run, tmp_path):
    ran = run("print", "acw-cavalry/morale", "-o", tmp_path / "morale.jpg")
    assert ran.status == 2 and "morale.png" in ran.err and not list(tmp_path.iterdir())


def test_a_picture_too_large_to_open_is_refused(run, make_game, tmp_path):
    rows = "".join(f"r{row},1\n" for row in range(800))
    tables = make_game(f"Row,Cost\n{rows}", 'title = "Long"')
    ran = run("print", "invented/chart", "--tables", tables, "-o", tmp_path / "long.png")
    assert ran.status == 1 and "print a PDF" in ran.err and not (tmp_path / "long.png").exists()
