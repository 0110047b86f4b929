"""Check one game's folder: its files, its scans and each of its charts."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from playaid.check.blame import Blame
from playaid.check.chart import OpenedChart, check_chart, open_chart
from playaid.check.evidence.run import contradictions
from playaid.check.names import bad_name, same_but_for_case
from playaid.check.noting import noting, whole_file
from playaid.check.record.compare import CHANGED, record_findings
from playaid.check.record.file import RECORD_FILE
from playaid.check.references import dangling, see_also
from playaid.check.scans.problems import derivation_findings
from playaid.check.suspects.characters import count_words
from playaid.check.suspects.garbled import garbled_files
from playaid.clean.coverage import changed_scans, cited_lines, unaccounted_lines
from playaid.clean.derive import Derived, derive
from playaid.core.corrections import Corrections
from playaid.core.errors import DataError
from playaid.core.findings import ERROR, Finding
from playaid.core.game import RESERVED_NAMES, Game
from playaid.core.game_charts import GameCharts
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.place import Place
from playaid.core.sheet import Sheet, read_sheet
from playaid.core.spec import Spec

# Hidden files, and the lock file such as ~$fire.csv that a spreadsheet keeps beside an open one.
_NOT_CHARTS = (".", "~")


class GameInspection(NamedTuple):
    findings: list[Finding]
    blame: Blame
    battles: tuple[str, ...] = ()


def inspect_game(folder: Path, only: Collection[str] = ()) -> GameInspection:
    """With `only`, the other charts are opened and compared with the record, but not surveyed."""
    game_toml = folder / "game.toml"
    blame = Blame(folder)
    findings = list(bad_name("game", folder.name, game_toml))
    with noting(findings, folder):
        if not game_toml.exists():
            cause = 'is missing. A game needs one, with at least format = 1 and title = "..."'
            raise DataError(game_toml, 1, cause, "missing-file")
        game = Game(folder)
        findings += _missing_files(game)
        findings += _bad_names(game)
        findings += garbled_files(game)
        for section in game.keys.tables("sections", None):
            unknown = list(_unknown_charts(game, section, "charts", section.texts("charts")))
            blame.on_no_chart(unknown)
            findings += unknown
        _check_charts(game, findings, blame, only)
        return GameInspection(findings, blame, tuple(game.battles))
    return GameInspection(findings, blame)


def _missing_files(game: Game) -> Iterator[Finding]:
    for path in sorted(game.folder.iterdir()):
        is_chart = path.suffix.lower() == ".csv" and not path.name.startswith(_NOT_CHARTS)
        if not is_chart or path.stem in game.chart_names:
            continue
        template = "has no {name}.toml beside it to say what it is. `playaid import` writes one"
        if path.stem in RESERVED_NAMES:
            template = "a chart cannot be called {name:quoted}. Rename it"
        yield whole_file(path).error("missing-file", Message(template, name=path.stem))
    if not game.chart_names and not any(game.folder.glob("*.csv")):
        yield whole_file(game.folder / "game.toml").error("empty", "this game has no charts")


def _bad_names(game: Game) -> Iterator[Finding]:
    files = {name: game.folder / f"{name}.toml" for name in game.chart_names}
    for name, file in files.items():
        yield from bad_name("chart", name, file)
    yield from same_but_for_case(files)
    yield from same_but_for_case(dict.fromkeys(game.battles, game.folder / "game.toml"))


def _unknown_charts(game: Game, keys: Keys, key: str, names: Iterable[str]) -> Iterator[Finding]:
    """A CSV with no TOML has a finding already, so its name is let pass."""
    for name in names:
        if name not in game.chart_names and not (game.folder / f"{name}.csv").exists():
            error = dangling(keys, key, "there is no chart", name, game.chart_names)
            yield Finding.from_error(error)


def _check_charts(game: Game, findings: list[Finding], blame: Blame, only: Collection[str]) -> None:
    """Every chart is opened before any is checked, since a procedure leads to other charts."""
    opened = _open_charts(game, findings, blame)
    readable = [each.sound for each in opened.values() if each.sound]
    charts = GameCharts(game, *(chart.grid for chart in readable))
    words = game_words([chart.spec for chart in readable])
    for name, each in opened.items():
        if not (only and each.sound and name not in only):
            own = _check_with_evidence(each, charts, words)
            blame.found_in_checking(name, own)
            findings += own
    changes = record_findings(game, {chart.spec.name: chart.spec.keys for chart in readable})
    blame.on_no_chart(filter(_is_of_a_chart_that_has_gone, changes))
    _add_changes(findings, changes)


def _is_of_a_chart_that_has_gone(change: Finding) -> bool:
    return change.code == CHANGED and Path(change.file).name == RECORD_FILE


def _check_with_evidence(
    opened: OpenedChart, charts: GameCharts, words: Counter[str]
) -> list[Finding]:
    """Errors come first, but for a worked example that fails: the evidence may say why."""
    findings = check_chart(opened, charts, words)
    errors = {finding.code for finding in findings if finding.severity == ERROR}
    if opened.sound and errors <= {"example"}:
        findings += contradictions(opened.sound.grid, charts)
    return findings


def _add_changes(findings: list[Finding], changes: Iterable[Finding]) -> None:
    """One slip gives one finding: a change that is an error in itself is told with that error."""
    errors = {each.place: at for at, each in enumerate(findings) if each.severity == ERROR}
    for change in changes:
        if change.place in errors and change.line > 1:
            at = errors[change.place]
            since = Message("Since the rules were accepted: {change}", change=change.cause)
            findings[at] = findings[at].advised(since)
        else:
            findings.append(change)


def _open_charts(game: Game, findings: list[Finding], blame: Blame) -> dict[str, OpenedChart]:
    every_csv_has_its_toml = not any(finding.code == "missing-file" for finding in findings)
    scans_are_trusted = _check_scans(game, findings)
    citations: dict[str, set[Place]] = {}  # For each chart that could be derived, or needs no scan.
    opened = {}
    for name in game.chart_names:
        own: list[Finding] = []
        with noting(own, game.folder / f"{name}.toml"):
            spec = Spec(game, name)
            own += map(Finding.from_error, see_also(spec))
            derived = None
            if not spec.has_scan:
                citations[name] = set()
            elif scans_are_trusted:
                derived = _derive(spec, own, citations)
            opened[name] = open_chart(spec, _read_csv(spec), derived)
            blame.found_in_reading(name, opened[name].findings)
        blame.found_in_reading(name, own)
        findings += own

    # Otherwise each line of the chart that failed would be reported as uncited.
    if scans_are_trusted and every_csv_has_its_toml and len(citations) == len(game.chart_names):
        with noting(findings, game.folder):
            cited = set[Place]().union(*citations.values())
            for finding in map(Finding.from_error, unaccounted_lines(game, cited)):
                blame.on_charts_beside(finding, citations)
                findings.append(finding)
    return opened


def _derive(
    spec: Spec, findings: list[Finding], citations: dict[str, set[Place]]
) -> Derived | None:
    derived = None
    with noting(findings, spec.keys.path):
        derived = derive(spec)
        findings += derivation_findings(derived)
        citations[spec.name] = cited_lines(spec, derived)
    return derived


def _read_csv(spec: Spec) -> Sheet:
    if spec.csv_path.exists():
        return read_sheet(spec.csv_path)
    advice = "`playaid clean` writes it" if spec.has_scan else "Add it"
    template = "there is no {file} beside this file. {advice}"
    cause = Message(template, file=spec.csv_path.name, advice=advice)
    raise DataError(spec.keys.path, 1, cause, "missing-file")


def _check_scans(game: Game, findings: list[Finding]) -> bool:
    """Whether CSVs can be compared: not with a scan that has changed, or without corrections."""
    faults = list(changed_scans(game))
    try:
        corrections = game.corrections
    except DataError as error:
        faults.append(error)
        corrections = game.corrections = Corrections()
    findings += map(Finding.from_error, faults)
    for entry in corrections.entries:
        findings += _unknown_charts(game, entry.keys, "chart", [entry.chart])
    return not faults


def game_words(specs: Iterable[Spec]) -> Counter[str]:
    return count_words("\n".join(_prose(spec.keys.data) for spec in specs))


def _prose(value: object) -> str:
    """The values of a TOML file. Its keys are left out, as they repeat the CSV's own text."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return _prose(list(value.values()))
    if isinstance(value, list):
        return "\n".join(map(_prose, value))
    return ""
