import shutil

import pytest

from release.pinned import GAMES


@pytest.fixture
def games(tmp_path):
    """A copy of the pinned games, free to damage."""
    return shutil.copytree(GAMES, tmp_path / "games")
