"""The files of a new repository, from `templates/`. In a template, `<<name>>` is a slot."""

import os
import re
import sys
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import tomlkit

from playaid.club.origin import VENDOR, Origin
from playaid.core.club import SETTINGS, ZENSICAL, Club

REQUIREMENTS = "requirements.txt"
WORKFLOW = ".github/workflows/charts.yml"
# By name, since pip would look on PyPI for `playaid[ocr]` if playaid were not yet installed.
_OCR_EXTRA = "huggingface-hub onnxruntime opencv-python-headless pyyaml"


class NewFile(NamedTuple):
    name: str  # Its path in the repository.
    content: bytes
    # If the folder has its own file of this name, that should hold `sign`. `advice` says how.
    sign: str = ""
    advice: str = ""


def new_files(club: Club, origin: Origin) -> list[NewFile]:
    games = Path(os.path.relpath(club.games, club.root)).as_posix()
    requirement = origin.requirement
    if club.builder == "zensical":
        requirement += f"\n{ZENSICAL}"
    slots = {
        "title": tomlkit.item(club.title).as_string(),
        "games": tomlkit.item(games).as_string(),
        "heading": _as_markdown(club.title),
        "folder": games,
        "requirement": requirement,
        "ocr": _OCR_EXTRA,
        "python": f"{sys.version_info.major}.{sys.version_info.minor}",
    }

    def filled(template: str) -> bytes:
        text = (files(__package__) / "templates" / template).read_text("utf-8")
        return re.sub(r"<<(\w+)>>", lambda slot: slots[slot[1]], text).encode()

    made = [
        NewFile(SETTINGS, filled("settings.toml")),
        NewFile(f"{games}/.gitkeep", b""),  # git keeps no empty folder.
        NewFile("README.md", filled("readme.md")),
        NewFile(
            REQUIREMENTS,
            filled("requirements.txt"),
            "playaid",
            f"CI installs playaid from it, so add this line: {origin.requirement}",
        ),
        NewFile(
            WORKFLOW,
            filled("workflow.yml"),
            "playaid build",
            "It does not build the site. Rename it, and run `playaid init` again.",
        ),
        NewFile(
            ".pre-commit-config.yaml",
            filled("pre-commit.yaml"),
            "playaid",
            "It does not check the charts. The manual's page on CI has the lines to add.",
        ),
        NewFile(".gitignore", filled("gitignore"), "dist", "Add this line to it: /dist/"),
        NewFile(
            ".gitattributes",
            filled("gitattributes"),
            "ocr/",
            "So that git never alters a scan, add this line to it: **/ocr/** -text",
        ),
    ]
    if origin.archive:
        made.append(NewFile(f"{VENDOR}/{origin.archive.name}", origin.archive.read_bytes()))
    return made


def _as_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#~$]|&(?=\S)", r"\\\g<0>", text)
