"""The import, with no hints, on scans that cannot be in the project."""

from benchmarks import import_outside, import_scans


def test_the_full_scans_of_the_shipped_games(shared):
    scores, flagged = import_scans.measure(shared / "ocr")
    assert sum(score.found for score in scores) >= 20
    assert sum(score.equal for score in scores) >= 0.975 * sum(score.cells for score in scores)
    assert [fault for fault, is_flagged in flagged.items() if not is_flagged] == []


def test_accepting_the_proposals_gives_the_shipped_combat_tables(shared, game, tables):
    game.add(shared / "ocr" / "acw-cavalry.txt").accept()
    for ours, theirs in (("assault", "assault-combat-results"), ("fire", "fire-combat-results")):
        shipped = (tables / "acw-cavalry" / f"{ours}.csv").read_text("utf-8")
        assert (game.folder / f"{theirs}.csv").read_text("utf-8") == shipped


def test_charts_that_other_people_transcribed(shared):
    found = dict(import_outside.results(shared / "outside"))
    assert [question for question, is_right in found.items() if not is_right] == []
