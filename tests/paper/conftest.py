import tomllib

import pytest
from benchmarks.picture_score import imported_charts, score


class PaperGame:
    """A game that `playaid import` makes in the current folder, from pictures and PDFs."""

    def __init__(self, run, folder):
        self.run = run
        self.home = folder
        self.folder = folder / "source_tables" / "game"

    def attempt(self, *words):
        return self.run("import", *words, "--game", "game")

    def add(self, *words):
        ran = self.attempt(*words)
        assert ran.status == 0, ran.err
        return ran.out

    def add_picture(self, picture, name="card.png", **options):
        picture.save(name, **options)
        return self.add(name)

    def refusal(self, *words):
        ran = self.attempt(*words)
        assert (ran.status, "Traceback" in ran.err) == (1, False), ran
        assert not self.folder.parent.exists()
        return ran.err

    @property
    def rows(self):
        return [chart.rows for chart in imported_charts(self.folder)]

    def score(self, charts):
        return score([chart.rows for chart in charts], imported_charts(self.folder))

    def toml(self, name):
        return tomllib.loads((self.folder / f"{name}.toml").read_text("utf-8"))


@pytest.fixture
def paper(run, tmp_path, monkeypatch, models):
    monkeypatch.chdir(tmp_path)
    return PaperGame(run, tmp_path)
