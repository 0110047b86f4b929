"""How much of the shipped charts `playaid import` recovers from their full scans, with no hints.

    python -m benchmarks.import_scans FOLDER

FOLDER holds GAME.txt for each shipped game: its scan with the legends and rule text left in.
"""

import argparse
import tempfile
from pathlib import Path
from typing import NamedTuple

from playaid.clean.derive import derive
from playaid.core.game import Game, bundled, game_folders
from playaid.core.sheet import read_sheet
from playaid.core.spec import Spec
from playaid.importer.report import report
from playaid.importer.run import import_files

# Each known fault of the scans, and the words that one line of the report must have to name it.
FAULTS = {
    "shifted dice labels": (".txt:7:", "labels are shifted"),
    "slipped row": (".txt:315:", "slipped"),
    "An for Art": (".txt:115:", '"An"', '"Art"'),
    "the rifle pit's note": (".txt:514:", "Rifle Pit", "^e"),
}


class Score(NamedTuple):
    chart: str
    found: bool
    cells: int = 0
    equal: int = 0
    restated: int = 0  # Cells in the project's own words, which no import could equal.
    labels: int = 0
    equal_labels: int = 0


def measure(folder: Path) -> tuple[list[Score], dict[str, bool]]:
    scores: list[Score] = []
    said: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        for shipped in map(Game, game_folders(bundled("source_tables"))):
            outcome = import_files([folder / f"{shipped.id}.txt"], shipped.id, Path(scratch))
            said += report(outcome, [], "")
            game = Game(outcome.folder)
            imported = [Spec(game, name) for name in game.chart_names]
            scores += [_score(Spec(shipped, name), imported) for name in shipped.chart_names]
    flagged = {
        fault: any(all(word in line for word in words) for line in said)
        for fault, words in FAULTS.items()
    }
    return scores, flagged


def _score(wanted: Spec, imported: list[Spec]) -> Score:
    """A chart is found if an imported one has its size and is read from most of its lines."""
    lines, rows = _lines(wanted), _rows(wanted)
    for spec in imported:
        got = _rows(spec)
        if len(lines & _lines(spec)) * 2 > len(lines) and [*map(len, got)] == [*map(len, rows)]:
            start = wanted.label_columns
            both = list(zip(rows, got, strict=True))
            cells = [
                a == b
                for one, two in both[1:]
                for a, b in zip(one[start:], two[start:], strict=True)
            ]
            labels = [a == b for a, b in zip(rows[0][start:], got[0][start:], strict=True)]
            labels += [one[0] == two[0] for one, two in both[1:]]
            return Score(
                wanted.id,
                True,
                len(cells),
                sum(cells),
                len(wanted.restated),
                len(labels),
                sum(labels),
            )
    return Score(wanted.id, False)


def _lines(spec: Spec) -> set[int]:
    return {source.line for row in derive(spec).rows for field in row for source in field.places}


def _rows(spec: Spec) -> list[tuple[str, ...]]:
    sheet = read_sheet(spec.csv_path)
    # An editor may break a long cell into lines, which changes none of its text.
    rows = (sheet.header, *sheet.body)
    return [tuple(cell.replace("\n", " ") for cell in row.cells) for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    scores, flagged = measure(parser.parse_args().folder)
    for score in scores:
        result = f"{score.equal} of {score.cells} cells" if score.found else "not found"
        print(f"{score.chart:<36}{result}")
    _, *columns = zip(*scores, strict=True)
    found, cells, equal, restated, labels, equal_labels = map(sum, columns)
    print(f"\nCharts found: {found} of {len(scores)}")
    print(f"Their cells equal: {equal} of {cells} ({equal / cells:.1%}); {restated} are restated")
    print(f"Their labels equal: {equal_labels} of {labels} ({equal_labels / labels:.1%})")
    for fault, is_flagged in flagged.items():
        print(f"{'Flagged' if is_flagged else 'NOT flagged'}: {fault}")


if __name__ == "__main__":
    main()
