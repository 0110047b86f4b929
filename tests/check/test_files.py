"""Files as people save them, and files that are no chart at all."""

import csv
import io

import pytest

import playaid
from check.checking import edit, only
from playaid.check.report import as_record
from playaid.check.run import MAX_FINDINGS_A_FILE, check_game


def resaved(text, delimiter=",", change=lambda row: row):
    out = io.StringIO()
    rows = map(change, csv.reader(io.StringIO(text)))
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return out.getvalue()


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: resaved(text, "\t").encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "semicolons": lambda text: resaved(text, ";").encode(),
    "sep line": lambda text: f"sep=;\n{resaved(text, ';')}".encode(),
    "padded": lambda text: resaved(text, change=lambda row: [f" {c}\xa0" for c in row]).encode(),
    "empty rows": lambda text: f"\n,,\n{text},,,\n\n".encode(),
    "spare columns": lambda text: resaved(text, change=lambda row: ["", *row, ""]).encode(),
    "title": lambda text: f"The chart,,,\n\n{text}".encode(),
    "title with a comma": lambda text: f"The chart\nRule 9, page 3\n{text}".encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_passes_and_gives_the_same_lookups(tables, way):
    for path in (tables / "koeniggraetz").glob("*.csv"):
        path.write_bytes(SAVED[way](path.read_text("utf-8")))
    assert check_game(tables / "koeniggraetz") == []
    combat, terrain = (playaid.load(f"koeniggraetz/{c}", tables) for c in ("combat", "terrain"))
    assert combat.lookup(roll=4, differential=-2).text == "Ac (Ex) Leader"
    assert terrain.lookup(terrain="ridge", unit="infantry").text == "—"


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("combat.csv", b"", "empty"),
        ("combat.csv", b"Die,1,2\n", "empty"),
        ("combat.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("combat.csv", b"PK\x03\x04\x14\0\0\0\x08\0", "binary"),
        ("combat.csv", b"1,2\n" * 600_000, "too-large"),
        ("combat.csv", b"1,2\n" * 3_000, "too-large"),
        ("combat.csv", b'Die,1\n1,"Ar\n2,Dr\n', "csv"),
        ("combat.toml", b'title = "Combat\n', "toml"),
        ("combat.toml", b"a = " + b"[" * 5_000, "toml"),
        ("game.toml", b"", "toml"),
        ("corrections.toml", b"[[correction]", "toml"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_file_is_one_clear_error(tables, name, content, code):
    (tables / "koeniggraetz" / name).write_bytes(content)
    finding = only(tables / "koeniggraetz")
    assert as_record(finding)[:3] == ("error", code, str(tables / "koeniggraetz" / name))


def test_a_broken_chart_does_not_hide_the_next(tables):
    (tables / "koeniggraetz/combat.toml").write_text("[")
    edit(tables / "koeniggraetz/terrain.csv", "3 MP", "4 MP")
    codes = [finding.code for finding in check_game(tables / "koeniggraetz")]
    assert codes == ["toml", "scan-differs"]


def test_a_file_that_is_wrong_throughout_is_cut_short(findings_of):
    rows = "".join(f"Row {number},x{number}\n" for number in range(1_000))
    findings = findings_of(f"Name,Result\n{rows}", '[legend]\nK = "kill"')
    errors = [finding for finding in findings if finding.severity == "error"]
    assert len(errors) == MAX_FINDINGS_A_FILE + 1
    assert errors[-1].message == "and 800 more from here on"
