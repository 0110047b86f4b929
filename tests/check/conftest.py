import re

import pytest

from playaid.check.run import check_game


@pytest.fixture
def acw(tables):
    return tables / "acw-cavalry"


@pytest.fixture
def findings_of(make_game):
    """Check a typed-in chart."""

    def check(csv, toml=""):
        return check_game(make_game(csv, f'title = "Chart"\n{toml}') / "invented")

    return check


@pytest.fixture
def typed(acw):
    """The cavalry game with no scans, so that structure and suspects stand alone."""
    (acw / "corrections.toml").unlink()
    for path in acw.glob("*.toml"):
        text = path.read_text("utf-8")
        path.write_text(re.sub(r"(?m)^\[(\[scan\]|scans|restated)\]\n(.+\n)*", "", text), "utf-8")
    return acw
