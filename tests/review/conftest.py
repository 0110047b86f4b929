import textwrap
import threading
import tomllib

import pytest

from playaid.check.run import check_game
from playaid.importer.run import import_files
from playaid.review.request import Request
from playaid.review.server import ReviewServer
from playaid.review.session import Review

# One cell is misread: DF for DE.
RAID = """
    Raid Table
    Die→1:2→1:1→2:1
    1→AE→AR→DR
    2→AE→AR→DR
    3→AR→DR→DE
    4→AR→DE→DE
    5→DR→DE→DF
    6→DR→DE→DE

    AE = Attacker eliminated
    AR = Attacker retreats
    DR = Defender retreats
    DE = Defender eliminated
"""


class Editor:
    """Someone at the page, who sends what its controls would."""

    def __init__(self, folder, scratch):
        self.folder = folder
        self.review = Review(folder, scratch)
        self.chart = self.review.state()["charts"][0]["name"]

    @property
    def state(self):
        return self.review.state(self.chart)

    def send(self, change, **more):
        values = {"chart": self.chart, "version": self.state["version"], **change, **more}
        return self.review.change(Request(values))

    def do(self, name, **values):
        return self.send({"do": name}, **values)

    def type(self, row, column, text):
        return self.do("text", row=row, column=column, text=text)

    def doubts(self):
        """All but the assumed rules."""
        return [each for each in self.state["questions"] if each["weight"] != "assumption"]

    def answer(self, question, text=None):
        reading = question["reading"]
        return self.send(reading["change"], text=reading["candidates"][0] if text is None else text)

    def press(self, question, label):
        (action,) = (each for each in question["actions"] if each["label"] == label)
        return self.send(action["change"])

    def piece(self, start):
        pieces = self.state["chart"]["pieces"]
        return next(each for each in pieces if each["summary"].startswith(start))

    def fill(self, start, **answers):
        return self.send(self.piece(start)["change"], answers=answers)

    def text(self, file):
        return (self.folder / file).read_text("utf-8")

    def edit_by_hand(self, file, old, new):
        assert old in self.text(file)
        (self.folder / file).write_text(self.text(file).replace(old, new, 1), "utf-8")

    def csv(self):
        return self.text(f"{self.chart}.csv").splitlines()

    def toml(self):
        return tomllib.loads(self.text(f"{self.chart}.toml"))

    def entries(self, kind="correction"):
        return tomllib.loads(self.text("corrections.toml")).get(kind, [])

    def findings(self):
        return [finding.code for finding in check_game(self.folder)]

    def everything(self):
        """Each file and folder, in the game's and all around it."""
        paths = self.folder.parent.parent.rglob("*")
        return {path: path.is_file() and path.read_bytes() for path in paths}


@pytest.fixture
def editor_of(tmp_path_factory):
    return lambda folder: Editor(folder, tmp_path_factory.mktemp("scratch"))


@pytest.fixture
def imported(tmp_path, editor_of):
    """Import texts, in which → stands for a tab, and start to review the game."""

    def start(*texts, suffix=".txt"):
        files = [tmp_path / f"scan-{number}{suffix}" for number in range(len(texts) or 1)]
        for file, text in zip(files, texts or [RAID], strict=True):
            file.write_text(textwrap.dedent(text).lstrip("\n").replace("→", "\t"), "utf-8")
        return editor_of(import_files(files, "game", tmp_path / "tables").folder)

    return start


@pytest.fixture
def serve():
    servers = []

    def start(*reviews):
        server = ReviewServer({review.folder.name: review for review in reviews}, 0)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
