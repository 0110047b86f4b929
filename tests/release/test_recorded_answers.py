"""The release's answers on the invented game, a line for each in `recorded/answers/CHART.jsonl`."""

import json

import pytest

import playaid
from release.pinned import GAMES, RECORDED, losses, recorded_lines

RECORDINGS = sorted((RECORDED / "answers").glob("*.jsonl"))


def faults(chart, case):
    """How the chart's answer falls short of the recorded one."""
    try:
        answer = getattr(chart, case["way"])(**case["inputs"])
    except playaid.PlayaidError as refusal:
        if "refused" in case and str(refusal).startswith(case["refused"]):
            return []
        return [f"is refused: {refusal}"]
    if "refused" in case:
        return [f"was refused, and gives {answer}"]
    found = losses(case["json"], json.loads(json.dumps(answer.as_json())))
    if "str" in case and not str(answer).startswith(case["str"]):
        found.append(f"printed {case['str']!r}, and prints {str(answer)!r}")
    return found


@pytest.mark.parametrize("recording", RECORDINGS, ids=lambda path: path.stem)
def test_every_recorded_answer_is_kept(recording):
    chart = playaid.load(f"lantern-war/{recording.stem}", GAMES)
    report = []
    for line, case in enumerate(recorded_lines(recording), 1):
        for fault in faults(chart, case):
            report.append(f"{recording.name}:{line}: {case['way']} {case['inputs']} {fault}")
    assert not report, "\n".join(report)


def test_every_chart_has_a_recording():
    charts = {id for id in playaid.chart_ids(GAMES) if id.startswith("lantern-war/")}
    assert {f"lantern-war/{path.stem}" for path in RECORDINGS} == charts


@pytest.mark.parametrize(
    ("old", "new", "is_kept"),
    [
        ({"loss": 1}, {"loss": 1, "rout": False}, True),
        ({"notes": ["a", "b"]}, {"notes": ["a", "c", "b"]}, True),
        ({"steps": [{"text": "a"}]}, {"steps": [{"text": "b"}, {"text": "a", "n": 2}]}, True),
        ({"loss": 1}, {}, False),
        ({"loss": 1}, {"loss": 2}, False),
        ({"loss": 1}, {"loss": True}, False),
        ({"loss": 1}, {"loss": "1"}, False),
        ({"notes": ["a", "b"]}, {"notes": ["a"]}, False),
        ({"notes": ["a", "b"]}, {"notes": ["b", "c", "a"]}, False),
        ({"dice": [3]}, {"dice": [3, 4]}, False),
    ],
)
def test_an_answer_may_gain_but_not_lose_or_change(old, new, is_kept):
    assert (losses(old, new) == []) == is_kept
