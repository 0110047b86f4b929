"""Whether `playaid import` gives the right answers for six charts that other people transcribed.

    python -m benchmarks.import_outside FOLDER

The charts belong to their publishers, and are not in this project. Each answer is asked of the
command line just after the import, with nothing edited.
"""

import argparse
import contextlib
import io
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playaid.cli import main as playaid

# For each file: a lookup on its first chart, and the fields of the right answer.
LOOKUPS: dict[str, dict[str, dict[str, str]]] = {
    "odds-semicolons.csv": {
        "roll=6 attacker=7 defender=4": {"text": "2/D", "column": "3:2"},
        "roll=-5 odds=1:3": {"text": "E/-"},
        "roll=9 odds=1:2": {"text": "1/2", "meaning": "Attacker: 1. Defender: 2."},
    },
    "odds-spaces.txt": {
        "roll=4 odds=2:3": {"text": "Sk", "column": "1:1.5"},
        "roll=1 odds=1:8": {"text": "Ar*"},
        "roll=4 odds=9:1": {"text": "Dr2", "column": "6+:1"},
    },
    "fire-unclosed-tags.html": {"roll=4 column=10": {"text": "3"}},
    "fire-d66.md": {
        "roll=36 column=7": {"text": "10"},
        "roll=53 column=25": {"text": "29"},
        "roll=27 column=7": {"refusal": "27 is not a roll"},
    },
    "assault-inverted.md": {"roll=25 column=+5": {"text": "15%"}},
    "terrain-fused-notes.md": {},
}
# What the import must say of each.
REPORTS = {
    "odds-spaces.txt": ["the last column repeats the labels"],
    "fire-unclosed-tags.html": ["covers roll 0", "covers roll 7", "covers column 28"],
    "assault-inverted.md": [
        "column +2: nothing covers roll 34-36",
        "both cover roll 24-33",
        "roll: 2d6",
    ],
    "terrain-fused-notes.md": ['"43" may be "4" with note 3', '"+410" may be "+4" with note 10'],
}


def _run(*words: str) -> tuple[str, str]:
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        playaid(list(words))
    return out.getvalue(), err.getvalue()


def results(folder: Path) -> Iterator[tuple[str, bool]]:
    for file, lookups in LOOKUPS.items():
        with tempfile.TemporaryDirectory() as tables:
            said, _ = _run("import", str(folder / file), "--game", "other", "--tables", tables)
            chart = said.partition(":")[0]
            for inputs, wanted in lookups.items():
                out, err = _run("lookup", chart, *inputs.split(), "--json", "--tables", tables)
                answer = json.loads(out) if out else {"refusal": err.partition(":")[0]}
                yield f"{file}: {inputs}", all(answer.get(k) == v for k, v in wanted.items())
        for words in REPORTS.get(file, ()):
            yield f"{file}: reports {words}", words in said


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    found = dict(results(parser.parse_args().folder))
    for question, is_right in found.items():
        print(f"{'right' if is_right else 'WRONG'}  {question}")
    print(f"\n{sum(found.values())} of {len(found)} right")


if __name__ == "__main__":
    main()
