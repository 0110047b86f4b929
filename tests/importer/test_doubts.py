"""What an import is unsure of is data, and what it writes of it can be read back."""

import tomllib

from playaid.core.place import Place
from playaid.importer.run import import_files

COMBAT = """\
Combat Table
Die\t1:1\t2:1\t3:1
1-2\tAE\tDR\tDE
3-4\tDR\tDE\tDE
5-6\tDE\tDE\tDF
AE = Attacker eliminated
DR = Defender retreats
DE = Defender eliminated
"""


def imported_chart(tmp_path, *texts):
    files = [tmp_path / f"scan{number}.txt" for number in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text)
    (chart,) = import_files(files, "game", tmp_path / "tables").charts
    return chart


def test_a_doubt_and_an_assumption_are_a_code_a_place_and_details(tmp_path):
    chart = imported_chart(tmp_path, COMBAT)
    ((doubt, subject),) = chart.doubts
    assert (doubt.code, doubt.place) == ("suspect-code", Place("ocr/scan0.txt", 5))
    assert dict(doubt.reason.details) == {"text": "DF", "likely": "DE", "count": 5}
    assert (subject.row, subject.column) == ("5-6", "3:1")
    dice = chart.draft.assumptions[0]
    assert (dice.code, dice.place.line, dice.reason.details["dice"]) == ("dice", 2, "1d6")


def test_a_scan_that_has_lost_a_row_is_compared_by_its_labels(tmp_path):
    whole = COMBAT.replace("DF", "DE")
    short = whole.replace("1-2\tAE\tDR\tDE\n", "").replace("5-6\tDE", "5-6\tDR")
    chart = imported_chart(tmp_path, whole, short)
    ((doubt, subject),) = chart.doubts
    assert (doubt.code, doubt.place) == ("scans-differ", Place("ocr/scan1.txt", 4))
    assert (subject.row, subject.column, doubt.was, doubt.now) == ("5-6", "1:1", "DE", "DR")


def test_control_characters_and_quotes_come_back_from_the_toml(tmp_path):
    meaning = 'Attacker \x1b[2J \x7f """ \\ eliminated'
    imported_chart(tmp_path, COMBAT.replace("Attacker eliminated", meaning))
    written = tomllib.loads((tmp_path / "tables/game/combat-table.toml").read_text())
    assert written["legend"]["AE"]["means"] == meaning
