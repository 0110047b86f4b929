import datetime

import pytest
from openpyxl import load_workbook

from check.checking import edit
from playaid.core.game import game_folders


@pytest.fixture
def book(run, tables, tmp_path):
    """Export a game, let `change` edit the workbook, and give the words that import it."""

    def exported(change=lambda book: None):
        path = tmp_path / "game.xlsx"
        assert run("workbook", "export", "koeniggraetz", "-o", path, "--tables", tables).status == 0
        opened = load_workbook(path)
        change(opened)
        opened.save(path)
        return "workbook", "import", "koeniggraetz", path, "--tables", tables

    return exported


def round_trip(run, folder, path):
    before = {csv: csv.read_bytes() for csv in folder.glob("*.csv")}
    run("workbook", "export", folder.name, "-o", path, "--tables", folder.parent)
    for csv in before:
        csv.unlink()
    assert run("workbook", "import", folder.name, path, "--tables", folder.parent).status == 0
    assert {csv: csv.read_bytes() for csv in before} == before
    cells = [cell for sheet in load_workbook(path) for row in sheet.iter_rows() for cell in row]
    assert {(cell.data_type, cell.number_format) for cell in cells if cell.value} == {("s", "@")}


def test_every_game_comes_back_byte_for_byte(run, tables, tmp_path):
    for folder in game_folders(tables):
        round_trip(run, folder, tmp_path / f"{folder.name}.xlsx")


def test_awkward_text_and_long_names_come_back(run, make_game, tmp_path):
    csv = 'Kind,A,B,C\nOne,=1+1,#NAME?,0006\nTwo,_x0041_,a\x1bb;c,"two\nlines"\n'
    for name in ("a-chart-whose-name-is-too-long-for-a-sheet-" + end for end in "12"):
        tables = make_game(csv, 'title = "T"', name)
    round_trip(run, tables / "invented", tmp_path / "game.xlsx")


def test_an_edit_reaches_its_csv_alone(run, book, tables):
    ran = run(*book(lambda book: book["combat"].cell(2, 2, "Dx")))
    assert "1 written, 1 not edited" in ran.out
    assert "\n1,Dx,Ax DF," in (tables / "koeniggraetz/combat.csv").read_text()


@pytest.mark.parametrize(
    ("value", "kind"), [(datetime.date(2026, 1, 2), "date"), ("=A1", "formula"), (0.5, "number")]
)
def test_a_cell_that_is_not_text_stops_the_whole_import(run, book, tables, value, kind):
    def change(book):
        book["combat"]["B2"] = "Dx"
        book["terrain"]["B30"] = value

    before = (tables / "koeniggraetz/combat.csv").read_bytes()
    ran = run(*book(change))
    assert ran.status == 1
    assert f'sheet "terrain", cell B30: the spreadsheet has made this a {kind}' in ran.err
    assert (tables / "koeniggraetz/combat.csv").read_bytes() == before


def test_an_old_workbook_never_undoes_a_newer_edit(run, book, tables):
    words = book(lambda book: book["combat"].cell(2, 2, "Dx"))
    edit(tables / "koeniggraetz/terrain.csv", "3 MP", "4 MP")
    edit(tables / "koeniggraetz/combat.csv", "3,Ax", "3,Ar")
    assert "combat.csv and its sheet have both changed" in run(*words).err
    edit(tables / "koeniggraetz/combat.csv", "3,Ar", "3,Ax")
    assert run(*words).status == 0
    assert "4 MP" in (tables / "koeniggraetz/terrain.csv").read_text("utf-8")


def test_refusals(run, book, tables, tmp_path):
    words = book(lambda book: setattr(book["combat"], "title", "combot"))
    assert 'Did you mean "combat"?' in run(*words).err
    assert "--force" in run("workbook", "export", *words[2:]).err
    words[3].write_bytes(b"not a workbook")
    assert "is not an .xlsx workbook" in run(*words).err
    words[3].unlink()
    assert "cannot be read" in run(*words).err
