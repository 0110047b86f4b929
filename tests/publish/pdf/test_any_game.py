"""Charts of any shape, and the refusal of what cannot be printed whole."""

import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playaid import PlayaidError
from playaid.core.game import Game
from playaid.publish.pdf import cells, engine, text
from playaid.publish.pdf.aids import PAPERS
from publish.pdf.printed import (
    assert_inside_margins,
    needs_poppler,
    pages_of,
    render_aids,
    squeezed,
    tag_tree,
)

pytestmark = needs_poppler

DIE = 'title = "Combat"\n[rows]\ndice = "1d6"'
LIST = 'title = "Arrivals"\nkind = "records"'
SMALL = "Die,Result\n1-3,Hold\n4-6,Rout"


def table(*rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


def printed(tables, paper="letter"):
    (pdf,) = render_aids(Game(tables / "invented"), paper).values()
    return pdf


def wide(columns):
    rows = [[roll, *["A1R2/D2R3"] * columns] for roll in range(1, 7)]
    rows[-1][-1] = "LAST"
    return table(["Die", *(f"c{n}" for n in range(columns))], *rows)


def test_24_wide_columns_are_split_with_their_labels_repeated(make_game):
    for pdf in render_aids(Game(make_game(wide(24), DIE) / "invented"), *PAPERS).values():
        (page,) = pages_of(pdf)
        assert_inside_margins([page])
        (last,), (heading,) = page.find("LAST"), page.find("c23")
        assert abs(last.x - heading.x) < 2
        assert [word for word in page.find("6") if abs(word.y - last.y) < 2]
        assert len(page.find("A1R2/D2R3")) == 24 * 6 - 1
        assert min(span.size for cell in tag_tree(pdf).all("TD") for span in cell.spans) >= 8.995


@pytest.mark.parametrize(
    ("columns", "rows", "cell"),
    [
        (9, 45, "北方第{}军团甲乙丙丁"),
        (12, 3, "Donaudampfschifffahrtsgesellschaft{}"),
        (8, 1, "{} " + "must fall back toward its supply " * 58),
    ],
    ids=["another font", "long words", "a row taller than the page"],
)
def test_a_table_too_big_for_the_page_loses_no_cell(make_game, columns, rows, cell):
    texts = [[cell.format(f"{r}x{c}") for c in range(columns)] for r in range(rows)]
    body = ([f"r{number}", *row] for number, row in enumerate(texts))
    pdf = printed(make_game(table(["Row", *range(columns)], *body), LIST))
    assert_inside_margins(pages_of(pdf))
    found = sorted(squeezed(cell.text) for cell in tag_tree(pdf).all("TD"))
    assert found == sorted(squeezed(text) for row in texts for text in row)


def test_a_chart_that_fits_sideways_gets_a_landscape_page(make_game):
    (page,) = pages_of(printed(make_game(wide(13), DIE), "a4"))
    assert (round(page.width), round(page.height)) == (842, 595)
    assert len(page.find("Die")) == len(page.find("LAST")) == 1
    assert_inside_margins([page])


@pytest.mark.parametrize(
    ("count", "turns"), [(90, "on every row"), (330, "on its first row"), (330, "as a group")]
)
@pytest.mark.sweep(keep=1)
def test_a_long_list_repeats_its_header_and_a_rows_turn(make_game, count, turns):
    def turn(unit):
        return f"T{unit * 3 // count + 1}"

    labels = {
        "on every row": turn,
        "on its first row": lambda unit: turn(unit) if unit % (count // 3) == 0 else "",
        "as a group": lambda unit: f"{turn(unit)} | n{unit}",
    }
    rows = [[labels[turns](unit), f"{unit:04}", f"Unit{unit}"] for unit in range(count)]
    pages = pages_of(printed(make_game(table(["Turn", "Hex", "Unit"], *rows), LIST)))
    assert len(pages) == (1 if count == 90 else 3)
    assert_inside_margins(pages)
    for unit in range(count):
        ((page, word),) = [(page, word) for page in pages for word in page.find(f"Unit{unit}")]
        assert [head for head in page.find("Unit") if abs(head.x - word.x) < 2 and head.y < word.y]
        edge = max(head.left for head in page.find("Turn") if head.left < word.left) - 40
        above = [w for w in page.words if edge < w.left < word.left and w.y < word.y + 2]
        turns_above = [w for w in above if re.fullmatch(r"T\d", w.text)]
        assert max(turns_above, key=lambda each: each.y).text == turn(unit)


def test_a_chart_both_wide_and_long_loses_no_cell_and_has_its_notes_on_each_page(make_game):
    rows = [[f"r{r}", *(f"Result{r}x{c}" for c in range(16))] for r in range(56)]
    toml = 'title = "Big"\nnotes = ["Mind the gap."]'
    pages = pages_of(printed(make_game(table(["Row", *(f"c{c}" for c in range(16))], *rows), toml)))
    assert_inside_margins(pages)
    found = []
    for page in pages:
        assert "Mind the gap." in page.text
        for word in page.words:
            if match := re.fullmatch(r"Result(\d+)x(\d+)", word.text):
                assert abs(page.find(f"r{match[1]}")[0].y - word.y) < 2
                assert abs(page.find(f"c{match[2]}")[0].x - word.x) < 2
                found.append(word.text)
    assert sorted(found) == sorted(cell for row in rows for cell in row[1:])


def test_with_no_order_given_small_charts_sit_side_by_side_and_roll_tables_lead(make_game):
    make_game("Terrain,Cost\nClear,1\nWoods,2", 'title = "Costs"', name="a")
    (page,) = pages_of(printed(make_game(SMALL, DIE, name="b")))
    (combat,), (costs,) = page.find("Combat"), page.find("Costs")
    assert combat.y == costs.y and combat.right < costs.left


def test_a_small_chart_is_not_left_alone_on_a_page_before_a_full_one(make_game):
    make_game(SMALL, DIE, name="a")
    rows = [[f"r{r}", *["A1R2/D2R3"] * 10] for r in range(53)]
    tables = make_game(table(["Row", *"abcdefghij"], *rows), 'title = "Full"', name="b")
    first, last = pages_of(printed(tables))
    assert first.find("Full") and last.find("Combat")


def test_rolls_keep_their_order_and_signs_stay_as_written(make_game):
    csv = "Dice,<1,2\n2-4,1*/2*,1** or 2**\n5-9,Hold,NA\n10-12,Advance,None"
    tree = tag_tree(printed(make_game(csv, 'title = "T"\n[rows]\ndice = "2d6"')))
    assert [[cell.text for cell in line.children] for line in tree.all("TR")] == [
        ["Dice", "<1", "2", "Chance"],
        ["2-4", "1*/2*", "1** or 2**", "17%"],
        ["5-9", "Hold", "NA", "67%"],
        ["10-12", "Advance", "None", "17%"],
    ]


def test_codes_with_one_meaning_share_a_line_of_the_legend(make_game):
    toml = f'{DIE}\n[legend]\nHold = "not explained"\nRout = "not explained"\nNE = "no effect"'
    tree = tag_tree(printed(make_game(SMALL.replace("4-6", "4,NE\n5-6"), toml)))
    lines = [line.text for line in next(tree.all("Sect")).all("P")]
    assert lines[-3].startswith("Hold, Rout = not") and lines[-2] == "NE = no effect"


def test_dice_that_run_across_have_their_chances_below(make_game):
    toml = 'title = "T"\n[columns]\ndice = "1d6"'
    *_, last = tag_tree(printed(make_game("Odds,1-2,3-5,6\n1:1,AR,DR,DE", toml))).all("TR")
    assert [cell.text for cell in last.children] == ["Chance", "33%", "50%", "17%"]


@pytest.mark.parametrize(
    "words",
    [
        ["Königgrätz", "Łódź", "Ελλάδα", "Москва", "→←↑↓", "≤≥½†‡•", "★⚔⑦⑫"],
        ["<b>x</b>", "{{7*7}}", "&amp;", "<img/src=x.png>", "</table>", "a" * 200],
    ],
    ids=["other alphabets", "markup"],
)
def test_text_is_printed_as_it_is_written(make_game, words):
    csv = table(["Name", "Text"], *enumerate(words))
    tree = tag_tree(printed(make_game(csv, f'title = "{words[0]}\\t\'"\nnotes = ["{words[1]}"]')))
    assert [squeezed(cell.text) for cell in tree.all("TD")] == [squeezed(word) for word in words]
    assert next(tree.all("H3")).text == f"{words[0]} '"
    assert all("playaid-" in span.font for span in tree.spans)


def test_notes_too_long_for_the_charts_page_follow_it_whole(make_game):
    notes = [f"Note{number} " + "is a long one, and " * 12 + "ends." for number in range(90)]
    pages = pages_of(printed(make_game(SMALL, f'title = "T"\nnotes = {notes}')))
    assert_inside_margins(pages)
    assert sum(len(page.find("ends.")) for page in pages) == 90
    assert len(pages[0].find("Result")) == 1


def test_a_battle_with_no_charts_still_has_the_aid_that_the_site_links_to(make_game):
    tables = make_game(SMALL, f'battles = ["ford"]\n{DIE}')
    with (tables / "invented" / "game.toml").open("a") as file:
        file.write('[battles]\nford = "The Ford"\nridge = "The Ridge"')
    pdfs = render_aids(Game(tables / "invented"), "a4")
    assert "Rout" in pages_of(pdfs["invented-ford-a4.pdf"])[0].text
    assert "no charts" in pages_of(pdfs["invented-ridge-a4.pdf"])[0].text


CELL = st.lists(
    st.sampled_from(
        ["1*", "-2", "D/R", "—", "WWWW", "fjord", "1/2", "night:", "unknown", "(retreat),", "/"]
    )
)


def rows_of(columns):
    return st.lists(st.lists(CELL, min_size=columns, max_size=columns), min_size=1, max_size=8)


@settings(max_examples=10)
@given(st.integers(1, 12).flatmap(rows_of))
def test_any_chart_is_printed_whole(tmp_path_factory, rows):
    folder = tmp_path_factory.mktemp("tables") / "invented"
    folder.mkdir()
    texts = [[" ".join(words) for words in row] for row in rows]
    body = ([f"r{number}", *(f'"{cell}"' for cell in row)] for number, row in enumerate(texts))
    (folder / "game.toml").write_text('format = 1\ntitle = "Invented"')
    (folder / "chart.toml").write_text('title = "Any"')
    (folder / "chart.csv").write_text(table(["Row", *range(len(rows[0]))], *body), "utf-8")
    pdf = printed(folder.parent)
    assert_inside_margins(pages_of(pdf))
    cells = tag_tree(pdf).all("TD")
    found = [cell.text for cell in cells for _ in range(cell.attributes.get("/ColSpan", 1))]
    wanted = ["" if cell == "unknown" else cell for row in texts for cell in row]
    assert sorted(map(squeezed, found)) == sorted(map(squeezed, wanted))


def test_a_missing_glyph_is_an_error_that_names_the_chart(make_game):
    with pytest.raises(PlayaidError, match=r"invented/chart .* no glyph for U\+F0001"):
        printed(make_game("Die,Result\n1-6,\U000f0001", DIE))


def test_a_row_that_no_page_holds_is_refused_by_name(make_game):
    csv = "Topic,Rule\nSupply," + '"' + "line\n" * 100 + 'end"'
    with pytest.raises(PlayaidError, match=r'invented/chart .* row "Supply" is taller'):
        printed(make_game(csv, 'title = "Rules"'))


def test_text_over_its_cell_is_caught_when_the_measure_is_wrong(make_game, monkeypatch):
    true_width = text.ems
    monkeypatch.setattr(text, "ems", lambda *asked: true_width(*asked) / 2)
    with pytest.raises(PlayaidError, match=r'invented/chart .*"Die" runs past its cell'):
        printed(make_game(wide(18), DIE))


def test_text_past_its_place_is_caught_when_the_measure_is_wrong(make_game, monkeypatch):
    monkeypatch.setattr(cells, "LEADING", 6)
    with pytest.raises(PlayaidError, match=r"invented/chart .* runs past the space"):
        printed(make_game(wide(3), DIE))


def test_text_past_the_margin_is_caught():
    page = '<html><body><section data-chart="a/b"><p>Edge</p></section></body></html>'
    with pytest.raises(PlayaidError, match=r'a/b .*"Edge" runs past the margin'):
        engine.lay_out(page, "Title")


def test_a_file_that_is_not_the_packages_own_is_not_opened(tmp_path):
    (tmp_path / "hide.css").write_text("body { display: none }")
    link = f'<link rel="stylesheet" href="{(tmp_path / "hide.css").as_uri()}"/>'
    page = f'<html><head>{link}</head><body style="margin: 1in"><p>Shown</p></body></html>'
    assert pages_of(engine.lay_out(page, "Title").write_pdf())[0].find("Shown")


def test_the_fingerprint_follows_the_cells_and_not_how_the_file_was_saved(make_game):
    def fingerprint(csv):
        return re.search(r"Data (\S+)", pages_of(printed(make_game(csv, DIE)))[0].text)[1]

    assert fingerprint(SMALL) == fingerprint("\ufeff" + SMALL.replace("Hold", '"Hold"') + "\n")
    assert fingerprint(SMALL) != fingerprint(SMALL.replace("Hold", "Hold*"))


def test_another_process_gives_the_same_bytes_and_leaves_no_files(make_game, tmp_path, monkeypatch):
    folder = make_game("Die,Result\n1-3,⑦\n4-6,Rout", DIE) / "invented"
    together = render_aids(Game(folder), *PAPERS)
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, pathlib, sys\n"
        "from concurrent.futures import ProcessPoolExecutor\n"
        "from playaid.core.game import Game\n"
        "from playaid.publish.pdf.press import battle_pdfs\n"
        "def letter(folder):\n"
        "    return battle_pdfs(Game(pathlib.Path(folder)), None, ['letter'])\n"
        "if __name__ == '__main__':\n"
        "    assert 'weasyprint' not in sys.modules\n"
        "    with ProcessPoolExecutor(1, multiprocessing.get_context('spawn')) as pool:\n"
        "        sys.stdout.buffer.write(*pool.submit(letter, sys.argv[1]).result().values())\n"
    )
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    alone = subprocess.run([sys.executable, script, folder], capture_output=True, check=True)
    assert (alone.stdout, alone.stderr) == (together["invented-letter.pdf"], b"")
    assert list((tmp_path / "scratch").iterdir()) == []
