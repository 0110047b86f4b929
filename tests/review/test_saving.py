"""A change is saved whole or not at all, overwrites nobody's work, and stays in the game."""

import os
import shutil
from pathlib import Path

import pytest

from playaid.core.errors import PlayaidError
from playaid.review import saving, session

TWO = "Sky\nDie→Sky\n1-4→Clear\n5-6→Rain\n"


def test_undo_goes_back_a_change_at_a_time_to_the_very_bytes(imported):
    editor = imported()
    states = [editor.everything()]
    editor.answer(editor.doubts()[0])
    states.append(editor.everything())
    editor.fill("Add a modifier", label="Night", amount="-1")
    for state in reversed(states):
        editor.do("undo")
        assert editor.everything() == state
    assert not editor.state["canUndo"]


def test_a_dropped_chart_can_be_brought_back_in_a_later_review(imported, editor_of):
    editor = imported(TWO, "Junk\nDie→A→B\n1-3→0→1\n4-6→1→2\n")
    editor.chart = "junk"
    editor.type(1, 1, "1")
    editor.do("drop")
    assert [chart["name"] for chart in editor.state["charts"]] == ["sky"]
    assert editor.findings() == editor.entries() == []

    later = editor_of(editor.folder)
    assert later.state["dropped"] == ["junk"]
    later.do("restore", chart="junk")
    assert later.text("junk.csv").splitlines()[1] == "1-3,1,1"
    assert later.findings() == later.entries("set_aside") == []
    assert not (later.folder / "dropped").exists()


def test_a_page_that_shows_older_files_changes_nothing(imported):
    editor = imported()
    shown = editor.state["version"]
    editor.edit_by_hand(
        "corrections.toml", "[[correction]]\nchart", "# Ask Ann.\n[[correction]]\nchart"
    )
    before = editor.everything()
    with pytest.raises(PlayaidError, match="edited since"):
        editor.do("text", row=5, column=3, text="DE", version=shown)
    assert editor.everything() == before
    editor.type(5, 3, "DE")
    assert "# Ask Ann.\n[[correction]]" in editor.text("corrections.toml")


def test_a_file_saved_while_a_change_is_being_made_is_not_overwritten(imported, monkeypatch):
    editor = imported()
    make_change = session.make_change

    def slowly(*arguments):
        editor.edit_by_hand("corrections.toml", "# A ", "# Mine. A ")
        return make_change(*arguments)

    monkeypatch.setattr(session, "make_change", slowly)
    with pytest.raises(PlayaidError, match=r"corrections\.toml has been edited meanwhile"):
        editor.type(5, 3, "DE")
    assert "# Mine." in editor.text("corrections.toml")
    assert editor.csv()[5] == "5,DR,DE,DF"


def test_undo_does_not_overwrite_a_later_edit(imported):
    editor = imported()
    editor.type(5, 3, "DE")
    editor.edit_by_hand("corrections.toml", "The printed chart", "My own copy")
    before = editor.everything()
    with pytest.raises(PlayaidError, match="edited meanwhile"):
        editor.do("undo")
    assert editor.everything() == before


def test_a_cell_typed_into_the_csv_stays_until_it_is_decided(imported):
    editor = imported()
    editor.edit_by_hand("raid-table.csv", "1,AE,AR", "1,AR,AR")
    editor.type(5, 3, "DE")
    assert (editor.csv()[1], editor.csv()[5]) == ("1,AR,AR,DR", "5,DR,DE,DE")
    (fault,) = editor.doubts()
    assert fault["reading"]["candidates"] == ["AE", "AR"]
    editor.answer(fault, "AR")
    assert (editor.csv()[1], editor.findings()) == ("1,AR,AR,DR", [])


def test_nothing_is_derived_from_a_scan_that_has_been_edited(imported):
    editor = imported()
    editor.edit_by_hand("ocr/scan-0.txt", "1\tAE", "1\tAR")
    with pytest.raises(PlayaidError, match="this scan has changed"):
        editor.type(5, 3, "DE")


def test_files_keep_their_line_ends_and_byte_order_mark(imported):
    editor = imported()
    for name in ("corrections.toml", "raid-table.toml"):
        (editor.folder / name).write_text(editor.text(name), "utf-8-sig", newline="\r\n")
    editor.type(5, 3, "DE")
    editor.fill("Title", title="Raid")
    for name, new in (("corrections.toml", b'now = "DE"\r\n'), ("raid-table.toml", b'"Raid"\r\n')):
        saved = (editor.folder / name).read_bytes()
        assert saved.startswith(b"\xef\xbb\xbf") and new in saved
        assert saved.count(b"\n") == saved.count(b"\r\n")
    assert editor.findings() == []


def test_entries_keep_their_order_and_a_settled_doubt_leaves_its_comment(imported):
    editor = imported()
    entry = '[[{}]]\nchart = "raid-table"\nrow = "{}"\ncolumn = "1:1"\nreason = """{}"""\n\n'
    first = entry.format("as_printed", 1, "It says\n[[correction]]\nin the margin.")
    doubt = entry.format("correction", 2, "Faint.").replace("row =", "# Ask Ann.\nrow =")
    last = entry.format("as_printed", 3, "Odd.").removesuffix("\n")
    (editor.folder / "corrections.toml").write_text(first + doubt + last)
    editor.type(2, 2, "AR")
    assert editor.text("corrections.toml") == first + "# Ask Ann.\n" + last


def failing_at_second_move(monkeypatch, folder, fail):
    replace, moves = Path.replace, []

    def move(path, target):
        if Path(target).parent == folder:
            moves.append(target)
            if len(moves) == 2:
                fail()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", move)


def test_a_disk_that_fills_half_way_leaves_every_file_as_it_was(imported, monkeypatch):
    editor = imported()
    before = editor.everything()

    def fill():
        raise OSError(28, os.strerror(28))

    failing_at_second_move(monkeypatch, editor.folder, fill)
    with pytest.raises(PlayaidError, match="Nothing was saved: No space"):
        editor.type(5, 3, "DE")
    assert editor.everything() == before


def test_the_next_review_finishes_a_save_that_was_killed(
    imported, editor_of, monkeypatch, tmp_path
):
    editor = imported()
    left = tmp_path / "as-left" / "game"
    failing_at_second_move(monkeypatch, editor.folder, lambda: shutil.copytree(editor.folder, left))
    editor.type(5, 3, "DE")
    assert "DF" in (left / "raid-table.csv").read_text()
    later = editor_of(left)
    assert (later.csv()[5], later.findings()) == ("5,DR,DE,DE", [])
    assert not list(left.glob(".*"))


@pytest.mark.parametrize("name", ["corrections.toml", "raid-table.csv"])
def test_nothing_is_written_through_a_link_that_leaves_the_game(imported, tmp_path, name):
    editor = imported()
    (editor.folder / name).rename(tmp_path / name)
    (editor.folder / name).symlink_to(tmp_path / name)
    before = editor.everything()
    with pytest.raises(PlayaidError, match="outside the game's folder"):
        editor.type(5, 3, "DE")
    assert editor.everything() == before


def test_nor_through_a_linked_folder(imported, tmp_path):
    editor = imported()
    (tmp_path / "elsewhere").mkdir()
    (editor.folder / saving.DROPPED).symlink_to(tmp_path / "elsewhere")
    before = editor.everything()
    with pytest.raises(PlayaidError, match="outside the game's folder"):
        editor.do("drop")
    assert editor.everything() == before


def test_a_plan_that_came_with_a_game_moves_nothing_outside_it(imported, editor_of, tmp_path):
    work = imported().folder / ".playaid-review"
    work.mkdir()
    (work / "0").write_text("planted")
    (work / "plan.json").write_text('[{"name": "../../planted", "was": null, "goes": false}]')
    editor_of(work.parent)
    assert not (tmp_path / "planted").exists() and not work.exists()
