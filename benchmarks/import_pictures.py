"""How well `playaid import` reads pictures and PDFs, beside img2table on the same files.

    python -m benchmarks.import_pictures real FOLDER      its files, and right/FILE.TABLE.csv
    python -m benchmarks.import_pictures drawn 1000-1039  invented pages, from these seeds
    python -m benchmarks.import_pictures aids             the shipped charts, printed and drawn
    python -m benchmarks.import_pictures memory           a scanned PDF of 2 pages, and one of 30

Each file is one whole command, with no hints. `--baseline PYTHON` names one that has img2table.
"""

import argparse
import csv
import io
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.picture_score import (
    PictureScore,
    TextRows,
    imported_charts,
    most_cells_right,
    score,
)
from playaid.core.game import bundled

AID_DPI = 200
BASELINE = Path(__file__).with_name("img2table_baseline.py")


class AnsweredFile(NamedTuple):
    path: Path
    answers: list[TextRows]


class Measured(NamedTuple):
    seconds: float
    megabytes: float  # At its peak.
    printed: str


def packaged_models() -> Path:
    """The copies in the rapidocr wheel, which img2table reads with too."""
    spec = find_spec("rapidocr")
    if spec is None or spec.origin is None:
        raise SystemExit("The rapidocr wheel is not installed: run `make test` once.")
    return Path(spec.origin).parent / "models"


def measured(*command: object) -> Measured:
    start = time.perf_counter()
    words = list(map(str, command))
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout
        printed = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return Measured(time.perf_counter() - start, usage.ru_maxrss / unit, printed)


def imported(path: Path, tables: Path, models: Path) -> Measured:
    options = ("--game", "game", "--tables", tables, "--models", models)
    return measured(sys.executable, "-m", "playaid", "import", path, *options)


def real_files(folder: Path) -> Iterator[AnsweredFile]:
    for path in sorted(folder.iterdir()):
        answers: list[TextRows] = [
            list(csv.reader(answer.read_text("utf-8").splitlines()))
            for answer in sorted((folder / "right").glob(f"{path.stem}.*.csv"))
        ]
        if answers:
            yield AnsweredFile(path, answers)


def drawn_files(seeds: str, scratch: Path) -> Iterator[AnsweredFile]:
    from benchmarks.drawn import sample

    first, _, last = seeds.partition("-")
    for seed in range(int(first), int(last or first) + 1):
        page = sample(seed)
        path = scratch / f"{seed}-{page.way}.png"
        page.picture.save(path, compress_level=1)
        yield AnsweredFile(path, [chart.rows for chart in page.charts])


def printed_aids(scratch: Path) -> Iterator[AnsweredFile]:
    import pypdfium2

    for table in sorted(bundled("source_tables").glob("*/*.csv")):
        pdf = scratch / f"{table.parent.name[:4]}-{table.stem}.pdf"
        measured(
            sys.executable, "-m", "playaid", "print", f"{table.parent.name}/{table.stem}", "-o", pdf
        )
        pypdfium2.PdfDocument(pdf)[0].render(AID_DPI / 72).to_pil().save(pdf.with_suffix(".png"))
        rows = csv.reader(io.StringIO(table.read_text("utf-8")))
        yield AnsweredFile(pdf.with_suffix(".png"), [list(rows)])


def compare(
    files: Iterator[AnsweredFile], scratch: Path, models: Path, baseline: str | None
) -> None:
    total = PictureScore()
    ours: list[Measured] = []
    theirs: list[Measured] = []
    their_right = 0
    for path, answers in files:
        tables = scratch / f"from-{path.name}"
        ours.append(imported(path, tables, models))
        own = score(answers, imported_charts(tables / "game"))
        total.add(own)
        line = f"{path.name:22} {own.found}/{own.tables} tables  {own.right:3}/{own.cells:3} cells"
        line += f"  {own.doubted:2} doubts  {ours[-1].seconds:4.1f} s  {ours[-1].megabytes:4.0f} MB"
        if baseline:
            theirs.append(measured(baseline, BASELINE, path))
            found = json.loads(theirs[-1].printed)  # So a crash is never scored as no tables.
            right = sum(most_cells_right(answer, found) for answer in answers)
            their_right += right
            line += f"   img2table: {right:3} cells  {theirs[-1].seconds:4.1f} s"
        print(line, *(f"\n    wrong in silence: {each}" for each in own.silent), flush=True)

    print(f"\nTables found: {total.found} of {total.tables}; other charts made: {total.others}")
    print(f"Cells right: {total.right} of {total.cells} ({total.right / total.cells:.1%})")
    print(f"Row labels right: {total.right_labels} of {total.labels}")
    print(
        f"Doubts on cells and labels: {total.doubted} ({total.doubted / total.cells:.1%} of cells)"
    )
    print(f"Wrong with no doubt, in the tables found: {len(total.silent)}")
    print(f"Peak memory: {max(each.megabytes for each in ours):.0f} MB")
    if theirs:
        ratios = [one.seconds / other.seconds for one, other in zip(ours, theirs, strict=True)]
        ratio = sum(each.seconds for each in ours) / sum(each.seconds for each in theirs)
        print(f"img2table's cells right: {their_right} ({their_right / total.cells:.1%})")
        print(f"Time over img2table's: {ratio:.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


def memory(scratch: Path, models: Path) -> None:
    """The PDFs are drawn by another process, whose memory would otherwise count as the import's."""
    for count in (2, 30):
        path = scratch / f"{count}.pdf"
        script = (
            "from benchmarks.drawn import sample\n"
            "pages = [sample(seed).picture for seed in (2, 10)]\n"
            f"first, *rest = pages * {count // 2}\n"
            f"first.save({str(path)!r}, save_all=True, append_images=rest, resolution=150)"
        )
        subprocess.run([sys.executable, "-c", script], check=True)
        run = imported(path, scratch / str(count), models)
        print(f"{count:3} scanned pages: {run.megabytes:.0f} MB, {run.seconds:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("what", choices=("real", "drawn", "aids", "memory"))
    parser.add_argument("which", nargs="?", default="1000-1039", help="the folder, or the seeds")
    parser.add_argument("--baseline", metavar="PYTHON")
    parser.add_argument("--tesseract-alone", action="store_true")
    args = parser.parse_args()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        models = scratch if args.tesseract_alone else packaged_models()
        if args.what == "memory":
            memory(scratch, models)
        elif args.what == "aids":
            compare(printed_aids(scratch), scratch, models, args.baseline)
        elif args.what == "real":
            compare(real_files(Path(args.which)), scratch, models, args.baseline)
        else:
            compare(drawn_files(args.which, scratch), scratch, models, args.baseline)


if __name__ == "__main__":
    main()
