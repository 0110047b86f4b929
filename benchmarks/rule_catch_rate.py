"""Make one slip at a time in each game's TOML, and count those that each defence catches.

    python -m benchmarks.rule_catch_rate [--seed N] [--tables DIR] [--sample N] [--misses]

Each slip is written into a copy of the game that has no record, and the copy is checked. That is
the defence by evidence. The slipped file is then compared with the record of the sound game.
"""

import argparse
import random
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import tomlkit

from benchmarks.rule_slips import KINDS, RuleSlip, slips
from playaid.check.game import inspect_game
from playaid.check.record.accept import accept
from playaid.check.record.compare import changed_rules
from playaid.check.record.file import GAME, RECORD_FILE, AcceptedRules, read_record
from playaid.check.run import check_games
from playaid.core.errors import PlayaidError
from playaid.core.game import Game, game_folders
from playaid.core.game_charts import GameCharts
from playaid.core.keys import read_toml

TITLES = (
    "Slip",
    "Tried",
    "Do not load",
    "Evidence",
    "Evidence, of those that load",
    "Record",
    "Together",
)


class Verdict(NamedTuple):
    slip: RuleSlip
    loads: bool
    by_evidence: int  # How many findings.
    by_record: int


class Bench:
    """A copy of a game, in which one slip at a time is made."""

    def __init__(self, game_folder: Path, scratch: Path) -> None:
        self.folder = Path(shutil.copytree(game_folder, scratch / game_folder.name))
        accept(Game(self.folder))
        self.record: AcceptedRules = read_record(self.folder / RECORD_FILE)
        (self.folder / RECORD_FILE).unlink()
        self.texts = {path.stem: path.read_text("utf-8") for path in self.folder.glob("*.toml")}
        self.standing = Counter(finding.code for finding in inspect_game(self.folder).findings)

    @contextmanager
    def slipped(self, slip: RuleSlip) -> Iterator[Path]:
        file = self.folder / slip.file.name
        file.write_text(tomlkit.dumps(slip.applied()), "utf-8")
        try:
            yield file
        finally:
            file.write_text(self.texts[file.stem], "utf-8")

    def verdict(self, slip: RuleSlip) -> Verdict:
        name = slip.file.stem
        with self.slipped(slip) as file:
            found = inspect_game(self.folder, only=self._touched_by(name)).findings
            new = Counter(finding.code for finding in found) - self.standing
            changes = list(changed_rules(name, self.record[name], read_toml(file, None)))
            return Verdict(slip, not new or self._loads(name), new.total(), len(changes))

    def _touched_by(self, name: str) -> list[str]:
        """The chart and those that name it. Checking only these can only lower the count."""
        if name == GAME:
            return []
        return [name, *(other for other, text in self.texts.items() if f'"{name}' in text)]

    def _loads(self, name: str) -> bool:
        """Whether a player could still open the chart and its procedures."""
        try:
            charts = GameCharts(Game(self.folder))
            if name != GAME:
                charts.plan(name)
        except PlayaidError:
            return False
        return True


def verdicts(folders: Sequence[Path], seed: int, sample: int = 0) -> Iterator[Verdict]:
    """`sample` is the number to try in all, drawn evenly from every game's slips."""
    tried = [slip for folder in folders for slip in slips(folder, seed)]
    if 0 < sample < len(tried):
        tried = random.Random(seed).sample(tried, sample)
    with TemporaryDirectory() as scratch:
        benches = {folder: Bench(folder, Path(scratch)) for folder in folders}
        for slip in tried:
            yield benches[slip.file.parent].verdict(slip)


def _share(count: int, tried: int) -> str:
    """Rounded down, so that only every slip makes 100%."""
    return f"{count * 1000 // tried / 10:g}%" if tried else "-"


def table_row(title: str, tried: Sequence[Verdict]) -> str:
    loading = [each for each in tried if each.loads]
    cells = (
        title,
        f"{len(tried):,}",
        f"{len(tried) - len(loading):,}",
        _share(sum(each.by_evidence > 0 for each in tried), len(tried)),
        _share(sum(each.by_evidence > 0 for each in loading), len(loading)),
        _share(sum(each.by_record > 0 for each in tried), len(tried)),
        _share(sum(each.by_evidence + each.by_record > 0 for each in tried), len(tried)),
    )
    return f"| {' | '.join(cells)} |"


def _describe(verdict: Verdict) -> str:
    slip = verdict.slip
    missed_by = "evidence" if verdict.by_record else "both"
    place = f"{slip.file.parent.name}/{slip.file.stem} {'.'.join(map(str, slip.trail))}"
    now = "dropped" if slip.now is None else repr(slip.now)
    return f"missed by {missed_by}: {slip.kind}: {place}: {slip.was!r} -> {now}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables")
    parser.add_argument("--sample", type=int, default=0, help="how many slips to try (all)")
    parser.add_argument("--misses", action="store_true", help="print each slip that is missed")
    args = parser.parse_args()
    folders = game_folders(args.tables)
    tried = []
    for verdict in verdicts(folders, args.seed, args.sample):
        tried.append(verdict)
        if args.misses and not verdict.by_evidence:
            print(_describe(verdict), flush=True)

    in_rules = [each for each in tried if not each.slip.is_bookkeeping]
    print(f"| {' | '.join(TITLES)} |\n|---|{'--:|' * (len(TITLES) - 1)}")
    for kind in KINDS:
        print(table_row(kind, [each for each in in_rules if each.slip.kind == kind]))
    print(table_row("**All slips in rules**", in_rules))
    print(table_row("In bookkeeping", [each for each in tried if each.slip.is_bookkeeping]))
    print(table_row("Rules and bookkeeping", tried))
    alone = sum(each.by_record == 1 for each in in_rules)
    print(f"\n{len(check_games(folders))} false alarms on the sound games.")
    print(f"The record tells {_share(alone, len(in_rules))} of slips in rules in one finding.")


if __name__ == "__main__":
    main()
