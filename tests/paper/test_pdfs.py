"""PDFs with text, which also show what layouts are found, with no reader to wait for."""

import os
import shutil
import subprocess
import sys

import pytest
from pypdf import PdfWriter

from papers import RAID, drawn, html_prose, html_table, with_cell, write_pdf

WEATHER = [["Roll", "Weather"], ["1-3", "Clear"], ["4-5", "Heavy rain"], ["6", "Snow"]]


def test_text_is_read_with_no_reader_and_no_opencv(paper):
    write_pdf("rules.pdf", html_prose(1) + html_table(RAID) + html_prose(2))
    script = (
        "import sys; sys.modules.update(cv2=None, onnxruntime=None, huggingface_hub=None);"
        "from playaid.cli import main; sys.exit(main(['import', 'rules.pdf', '--game', 'game']))"
    )
    ran = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | {"PATH": ""},
        text=True,
        capture_output=True,
    )
    assert (ran.returncode, ran.stderr, "Tesseract" in ran.stdout) == (0, "", False)
    assert paper.rows == [RAID]


def rulebook():
    pages = [html_prose(seed) for seed in range(5)]
    pages[1] += html_table(RAID)
    pages[4] += html_table(WEATHER, "[4.2] Weather")
    return write_pdf("rules.pdf", *pages)


def test_a_whole_rulebook_is_searched(paper):
    paper.add(rulebook())
    assert paper.rows == [RAID, WEATHER]
    assert paper.toml("weather")["rule"] == "4.2"
    assert {"ocr/rules.page-2.webp", "ocr/rules.page-5.webp"} < set(
        paper.toml("game")["pictures"]["ocr/rules.txt"]
    )


def test_pages_can_be_chosen_and_the_rulebook_is_stored_once(paper):
    paper.add(rulebook(), "--pages", "1,3-5")
    assert paper.rows == [WEATHER]
    paper.add("rules.pdf", "--pages", "2")
    assert sorted(paper.rows) == [RAID, WEATHER]
    (stored,) = paper.folder.rglob("*.pdf")
    assert stored.read_bytes() == (paper.home / "rules.pdf").read_bytes()
    assert paper.run("check").status == 0


def test_a_terminal_shows_a_progress_bar(paper):
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    terminal, its_end = pty.openpty()
    termios.tcsetwinsize(its_end, (24, 80))
    words = [sys.executable, "-m", "playaid", "import", rulebook(), "--game", "game"]
    subprocess.run(words, stderr=its_end, stdout=subprocess.DEVNULL, check=True)
    assert "/5 [" in os.read(terminal, 10_000).decode()
    os.close(terminal)
    os.close(its_end)


def test_a_scanned_pdf(paper):
    blank = drawn().point(lambda _: 255)
    blank.save("scan.pdf", save_all=True, append_images=[drawn()], resolution=150)
    paper.add("scan.pdf")
    assert paper.rows == [RAID]
    assert (paper.folder / "ocr" / "scan.page-2.webp").exists()


def test_hidden_text_on_a_scan_is_used_only_where_there_is_no_reader(paper, monkeypatch):
    earlier_ocr = with_cell(6, 3, "D2")
    drawn().save("scan.png")
    css = "@page { size: 300pt 400pt; margin: 0 } img { position: fixed; top: 0; width: 290pt }"
    writer = PdfWriter(
        write_pdf("both.pdf", "<img src=scan.png>" + html_table(earlier_ocr), css=css)
    )
    content = writer.pages[0].get_contents()
    content.set_data(b"3 Tr\n" + content.get_data())
    writer.pages[0].replace_contents(content)
    writer.write("scan.pdf")
    paper.add("scan.pdf")
    assert paper.rows == [RAID]

    shutil.rmtree(paper.folder)
    monkeypatch.setenv("PATH", "")
    paper.add("scan.pdf", "--models", "nowhere")
    assert paper.rows == [earlier_ocr]


def test_a_picture_of_a_chart_among_text(paper):
    drawn().save("chart.png")
    paper.add(
        write_pdf("rules.pdf", html_prose(1, 60) + "<img src=chart.png>" + html_table(WEATHER))
    )
    assert sorted(paper.rows) == [RAID, WEATHER]


def test_a_turned_page(paper):
    writer = PdfWriter(write_pdf("upright.pdf", html_table(RAID)))
    writer.pages[0].rotate(90)
    writer.write("rules.pdf")
    paper.add("rules.pdf")
    assert paper.rows == [RAID]


def test_a_repair_is_a_recorded_inference(paper):
    spoilt = with_cell(1, 0, "l", with_cell(4, 2, "D l"))
    paper.add(write_pdf("old-ocr.pdf", html_table(spoilt)))
    assert paper.rows == [RAID]
    scan = (paper.folder / "ocr" / "old-ocr.txt").read_text("utf-8")
    assert ("l\tAE\tAR" in scan, "AR\tDl\tD2" in scan) == (True, True)
    entries = paper.toml("corrections")["inference"]
    assert [(each["row"], each["was"], each["now"]) for each in entries] == [
        ("1", "l", "1"),
        ("4", "Dl", "D1"),
    ]
    assert "inferred" in paper.run("lookup", "game/raid-table", "roll=4", "odds=1-1", "--json").out
    assert paper.run("check").status == 0


@pytest.mark.parametrize(
    ("row", "column", "printed", "proposed"),
    [(3, 0, "8", "3"), (4, 3, "D2.", "D2"), (5, 1, "", "-")],
)
def test_what_breaks_the_pattern_is_a_doubt_with_a_repair(paper, row, column, printed, proposed):
    paper.add(write_pdf("card.pdf", html_table(with_cell(row, column, printed))))
    assert paper.rows == [with_cell(row, column, printed)]
    corrections = paper.folder / "corrections.toml"
    corrections.write_text(corrections.read_text("utf-8").replace("# now =", "now ="), "utf-8")
    assert paper.run("clean").status == 0
    assert paper.rows == [with_cell(row, column, proposed)]


GRID = "table { border-collapse: collapse } td { border: 0.5pt solid }"
ROLLS = "".join(
    f"<tr><td>{roll}<td>A{roll}<td>B{roll}<td>C{roll}<td>E{roll}" for roll in range(1, 7)
)
ROWS = [[str(roll), *(f"{code}{roll}" for code in "ABCE")] for roll in range(1, 7)]
NIGHT = [["Die", *"WXYZ"], *ROWS]
EVENTS = [
    ["Die", "Event"],
    ["1-2", "A storm scatters the fleet and no ship may leave port"],
    ["3", "Fog"],
    ["4-5", "The governor dies and every garrison checks its morale at once"],
    ["6", "Snow closes all of the passes until spring"],
]
LAYOUTS = {
    "groups": (
        "<table><tr><td rowspan=2>Die<th colspan=2>Infantry<th colspan=2>Cavalry"
        f"<tr><td>Near<td>Far<td>Near<td>Far{ROLLS}</table>",
        GRID,
        [[["Die", "Infantry | Near", "Infantry | Far", "Cavalry | Near", "Cavalry | Far"], *ROWS]],
    ),
    "wrapped headings": (
        f"<table><tr><td>Die<br>Roll<td>4 or<br>fewer<td>5<td>6<td>7 or<br>more{ROLLS}</table>",
        "td { vertical-align: bottom }",
        [[["Die Roll", "4 or fewer", "5", "6", "7 or more"], *ROWS]],
    ),
    "dice in the middle": (
        html_table([[row[1], row[2], row[0], row[3]] for row in RAID]),
        "",
        [RAID],
    ),
    "labels thrice": (
        html_table([[*row[:3], row[0], row[3], row[0]] for row in RAID]),
        "",
        [RAID],
    ),
    "chances": (
        html_table([[*RAID[0], "Chance"], *([*row, "17%"] for row in RAID[1:])]),
        "",
        [RAID],
    ),
    "wrapped cells": (
        html_table(EVENTS),
        "table { width: 200pt } td { vertical-align: top }",
        [EVENTS],
    ),
    "centred cells": (html_table(EVENTS), "table { width: 220pt } " + GRID, [EVENTS]),
    "side by side": (
        f"<div>{html_table(RAID)}</div><div>{html_table(WEATHER, 'Weather Table')}</div>",
        "div { float: left; margin-right: 30pt }",
        [RAID, WEATHER],
    ),
    "one under another": (
        html_table(RAID) + html_table(WEATHER, "Weather Table"),
        "h3 { margin: 4pt }",
        [RAID, WEATHER],
    ),
    "two with the same rolls": (
        f"<div>{html_table(RAID, 'Day')}</div><div>{html_table(NIGHT, 'Night')}</div>",
        "div { float: left; margin-right: 6pt }",
        [RAID, NIGHT],
    ),
    "beside prose": (
        f"<div style='float: right; margin-left: 20pt'>{html_table(RAID)}</div>"
        + html_prose(3).replace("columns: 2;", ""),
        "",
        [RAID],
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout(paper, layout):
    html, css, charts = LAYOUTS[layout]
    paper.add(write_pdf("page.pdf", html, css=css))
    assert paper.rows == charts


def test_raised_notes_a_legend_in_brackets_and_modifiers(paper):
    table = html_table(RAID).replace("<td>6<td>", "<td>6<sup>a</sup><td>")
    legend = "<p>a) The leader is wounded.<p>AE (or DE) = That side is eliminated."
    modifiers = [
        ["River:", "-1 if across one"],
        ["Night:", "+2 if by night"],
        ["Fort:", "-3 if in one"],
    ]
    far_below = "<div style='margin-top: 90pt'>" + html_table(modifiers, "Die Roll Modifiers")
    paper.add(write_pdf("page.pdf", table + legend + far_below))
    chart = paper.toml("raid-table")
    assert len(paper.rows) == 1
    assert chart["marks"] == {"^a": "The leader is wounded."}
    assert (
        chart["legend"]["AE"]["means"]
        == chart["legend"]["DE"]["means"]
        == "That side is eliminated"
    )
    amounts = {each["name"]: each["amount"] for each in chart["procedure"]["modifiers"]}
    assert amounts == {"river": -1, "night": 2, "fort": -3}


def test_a_list_of_rules_is_not_run_into_the_line_above(paper):
    lines = ["DE = Defender eliminated", "Column Shifts", "1L Defender in the woods", "2R Surprise"]
    paper.add(write_pdf("page.pdf", html_table(RAID) + "<p>" + "<br>".join(lines)))
    chart = paper.toml("raid-table")
    assert chart["legend"]["DE"]["means"] == "Defender eliminated"
    assert [each["amount"] for each in chart["procedure"]["shifts"]] == [-1, 2]


def test_a_legend_under_a_later_table_with_a_word_broken_at_the_end_of_a_line(paper):
    terrain = [["Terrain", "MP", "Combat"], ["Clear", "1", "None"], ["Woods", "2", "1L"]]
    legend = "<p>AE = The attacking units are all elimi\u2010<br>nated. DE = Defender eliminated."
    paper.add(write_pdf("page.pdf", html_table(RAID) + html_table(terrain, "Terrain") + legend))
    meaning = paper.toml("raid-table")["legend"]["AE"]["means"]
    assert meaning == "The attacking units are all eliminated"


def test_a_line_of_a_legend_may_end_in_a_code(paper):
    legend = "<p>AE: The attacker is eliminated. DE:<br>Defender is eliminated."
    paper.add(write_pdf("page.pdf", html_table(RAID) + legend))
    assert paper.toml("raid-table")["legend"]["DE"]["means"] == "Defender is eliminated"


NO_CHARTS = {
    "contents": [
        ["1.0", "Introduction", "2"],
        ["2.0", "Movement", "3"],
        ["3.0", "Combat", "7"],
        ["4.0", "Supply", "9"],
    ],
    "numbered rules": [
        [f"7.{rule}", "A unit may not enter a hex that an enemy holds."] for rule in range(1, 6)
    ],
    "an index": [
        [f"{word}, {page}", f"{word} units, {page + 3}"]
        for page, word in enumerate(("Air", "Foot", "Horse", "Naval"))
    ],
    "a list": [[f"{letter})", "Move every unit that is able to."] for letter in "abcd"],
}


@pytest.mark.parametrize("kind", NO_CHARTS)
def test_what_is_set_in_columns_and_is_no_chart(paper, kind):
    write_pdf("rules.pdf", html_prose(1) + html_table(NO_CHARTS[kind], "Rules") + html_prose(2))
    assert "Found no chart" in paper.refusal("rules.pdf")
