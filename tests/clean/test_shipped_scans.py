import re

import pytest

import playaid
from playaid.core.loading import load_grid
from scans import ASSAULT_BANDS, FIRE_BANDS, TABLES, acw, scan_row

SHAPES = {
    "acw-cavalry/assault": (11, 12),
    "acw-cavalry/movement": (20, 8),
    "acw-cavalry/formation-stacking": (6, 6),
    "acw-cavalry/formation-changes": (5, 3),
    "acw-cavalry/density": (1, 6),
    "acw-cavalry/density-points": (6, 1),
    "acw-cavalry/fire": (11, 14),
    "acw-cavalry/combat-terrain": (13, 5),
    "acw-cavalry/range-virginia": (12, 8),
    "acw-cavalry/range-gettysburg": (9, 9),
    "acw-cavalry/stacking-virginia": (5, 6),
    "acw-cavalry/stacking-gettysburg": (5, 2),
    "acw-cavalry/overshoot": (8, 3),
    "acw-cavalry/leader-casualties": (3, 9),
    "acw-cavalry/morale": (9, 6),
    "acw-cavalry/elevations": (6, 2),
    "acw-cavalry/morale-reference": (17, 1),
    "acw-cavalry/elephant": (11, 1),
    "south-mountain/terrain": (13, 6),
    "south-mountain/arrivals": (18, 3),
    "koeniggraetz/combat": (6, 9),
    "koeniggraetz/terrain": (23, 7),
    "last-full-measure/terrain": (22, 6),
    "gettysburg-1863/units": (9, 3),
    "gettysburg-1863/activation": (6, 2),
}


def load(chart):
    return playaid.load(chart, TABLES)


def without_note_letters(text):
    return re.sub(r" \^(\{.*?\}|\w)", "", text)


def test_every_chart_has_the_shape_of_its_scan():
    charts = map(load, playaid.chart_ids(TABLES))
    assert {chart.id: (len(chart.rows), len(chart.columns)) for chart in charts} == SHAPES


def test_clean_makes_the_committed_csvs_from_nothing(tables, run):
    for path in tables.glob("*/*.csv"):
        path.unlink()
    assert run("clean", "--tables", tables).status == 0
    for chart in SHAPES:
        assert (tables / f"{chart}.csv").read_bytes() == (TABLES / f"{chart}.csv").read_bytes()


@pytest.mark.parametrize("first_line", [110, 457])
def test_every_fire_cell_matches_both_scans(first_line):
    fire = load("acw-cavalry/fire")
    for roll in range(2, 13):
        _, shift_only, under_one, *cells = acw(first_line + roll - 2)
        assert fire.lookup(roll=roll, column="Shift Only").text == shift_only
        assert fire.lookup(roll=roll, strength=0.5).text == under_one
        for band, cell in zip(FIRE_BANDS, cells, strict=True):
            assert [fire.lookup(roll=roll, strength=end).text for end in band] == [cell, cell]


@pytest.mark.parametrize("first_line", [7, 315])
def test_every_assault_cell_matches_both_scans(first_line):
    assault, compared = load("acw-cavalry/assault"), 0
    for roll in range(2, 13):
        for offset, side in enumerate(("attacker", "defender")):
            line = first_line + 2 * (roll - 2) + offset
            cells = acw(line)[4 if line == 315 else 2 :]
            for band, cell in zip(ASSAULT_BANDS, cells, strict=line != 315):
                hits = [assault.lookup(roll=roll, differential=end) for end in band]
                assert [hit.fields[side].text for hit in hits] == [cell, cell]
                compared += 1
    assert compared == (264 if first_line == 7 else 262)


@pytest.mark.parametrize("first_line", [155, 503])
def test_every_combat_terrain_cell_matches_both_scans(first_line):
    grid = load_grid("acw-cavalry/combat-terrain", TABLES)
    for line, row in enumerate(grid.sheet.body, first_line):
        scanned = acw(line)
        if line == 514:
            scanned[5] = scanned[5].replace("^c", "^e")
        assert list(row.cells) == scanned


@pytest.mark.parametrize(
    ("chart", "lines"),
    [
        ("acw-cavalry/movement", range(37, 57)),
        ("acw-cavalry/formation-stacking", [66, 67, 69, 70, 71, 72]),
        ("acw-cavalry/formation-changes", range(81, 86)),
        ("acw-cavalry/density", [91]),
        ("acw-cavalry/density-points", range(96, 102)),
        ("acw-cavalry/range-virginia", [*range(187, 194), *range(195, 200)]),
        ("acw-cavalry/range-gettysburg", [*range(217, 222), *range(223, 227)]),
        ("acw-cavalry/overshoot", range(287, 295)),
        ("acw-cavalry/leader-casualties", range(346, 349)),
        ("acw-cavalry/morale", range(356, 365)),
        ("acw-cavalry/elevations", range(400, 406)),
        ("acw-cavalry/elephant", range(438, 449)),
        ("koeniggraetz/combat", range(8, 14)),
    ],
)
def test_a_lookup_by_labels_gives_the_scanned_cell(chart, lines):
    loaded = load(chart)
    for row, line in zip(loaded.rows, lines, strict=True):
        scanned = [cell for cell in scan_row(chart.partition("/")[0], line)[1:] if cell]
        found = [loaded.lookup(row=row, column=column).text for column in loaded.columns]
        assert found == list(map(without_note_letters, scanned))


def test_every_cell_of_every_chart_answers_to_its_own_labels():
    for chart in SHAPES:
        loaded, grid = load(chart), load_grid(chart, TABLES)
        for cell in grid:
            hit = loaded.lookup(row=loaded.rows[cell.row], column=loaded.columns[cell.column])
            assert cell.text in [each.text for each in hit.matches or [hit]]


@pytest.mark.parametrize(
    ("terrain", "costs", "standing"),
    [
        ("Clear", "1 1 2 2 1", "transcribed"),
        ("Trail", "None None None None None", "unknown"),
        ("Road", "1/4 1/4 1/4 1/4 1/4", "inferred"),
        ("Turnpike", "1/4 1/4 1/4 1/4 1/4", "inferred"),
        ("Rail-Road", "1 1 2 2 1", "inferred"),
        ("Sunken-Road", "1/2 1/2 1/2 1/2 1/2", "inferred"),
        ("Town", "None 2 2 None None", "inferred"),
        ("Elevation", "1 2 2 2 0", "inferred"),
        ("Stream", "1 1 2 2 1", "inferred"),
        ("Woods", "1 2 3 3 1", "inferred"),
    ],
)
def test_the_shredded_chart_is_put_together(terrain, costs, standing):
    chart = load("south-mountain/terrain")
    hits = [chart.lookup(terrain=terrain, unit=unit) for unit in chart.columns[:5]]
    assert " ".join(str(hit.cost) for hit in hits) == costs
    assert {hit.standing for hit in hits} == {standing}


def test_the_scans_are_the_originals_less_their_prose(shared):
    for scan in TABLES.glob("*/ocr/*.txt"):
        assert scan.read_bytes() == (shared / "ocr-figures" / scan.name).read_bytes()


def test_every_rule_number_in_the_original_prose_is_restated(shared):
    for original in (shared / "ocr").glob("*.txt"):
        ours = " ".join(p.read_text("utf-8") for p in (TABLES / original.stem).glob("*.*"))
        numbers = set(re.findall(r"\b\d+\.\d+[ab]?\b", original.read_text("utf-8")))
        assert {number for number in numbers if number not in ours} == set()
