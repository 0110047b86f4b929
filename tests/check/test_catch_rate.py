"""The benchmark's targets, on a sample of its faults in the games with few charts."""

import pytest
from benchmarks.catch_rate import NO_SCAN, SCAN, measure
from benchmarks.catch_rate_faults import CLASSES

TARGETED = ("Look-alike character in a cell", "Slipped row", "Dropped row or column")


@pytest.mark.parametrize("kind", [k for k in CLASSES if k.title in TARGETED], ids=lambda k: k.title)
@pytest.mark.parametrize("sample", [3, 12])
@pytest.mark.sweep(keep=1)
def test_a_targeted_class_is_caught_at_its_place(tables, kind, sample):
    counts = measure([tables / "koeniggraetz"], kind, seed=1, sample=sample)
    assert counts[SCAN, "tried"] == counts[SCAN, "placed"] == counts[SCAN, "one"] >= sample
    assert counts[NO_SCAN, "placed"] >= 0.95 * counts[NO_SCAN, "tried"] > 0


@pytest.mark.sweep(keep=0)
def test_a_plain_code_check_catches_no_legal_swap(tables):
    (kind,) = (kind for kind in CLASSES if "legal result" in kind.title)
    counts = measure([tables / "koeniggraetz"], kind, seed=1, sample=12)
    assert counts[NO_SCAN, "plain"] == 0 < counts[NO_SCAN, "placed"]
