"""The frame of a site: all of it that depends on the club alone, and on no game.

The site generator makes the manual or the help page, the home page, and one blank page with a slot
for each part of a game's page. Games' pages are HTML already, so they are put in that page's slots
and never go through Markdown. The generator's work is then the same for one game as for a hundred.
"""

import html
import json
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import yaml

from playaid.core.club import Club
from playaid.core.game import bundled
from playaid.publish.site.builders import run_builder
from playaid.publish.site.colours import colours_from
from playaid.publish.site.icons import write_icons
from playaid.publish.site.manual import gather_manual, manual_index
from playaid.publish.site.offline import fingerprint

HOME = "index.html"
MANIFEST = "manifest.webmanifest"

_THEME = Path("assets/theme")
_BLANK_PAGE = Path("game/blank.md")
# A club's words are escaped, so they never hold a slot.
_BLANK = """\
---
title: "<!--title-->"
game: "<!--game-->"
scripts: ["<!--script-->"]
---

<!--content-->
"""
_SLOT = re.compile(r"<!--(title|game|content)-->|<script [^>]*<!--script-->[^>]*></script>")
_THEME_FILE = re.compile(r'"[./]*(assets/(?:stylesheets|javascripts)/[^"]+\.(?:css|js))"[>\s]')


class Frame(NamedTuple):
    files: Path  # A site with no games, whose home page still has its marks.
    blank_page: str
    search_share: str  # The manual's or the help page's part of the search index.
    version: str  # Of the scripts and styles.

    def page(self, source: str) -> str:
        """A game's page, from the front matter and HTML that `pages.py` wrote."""
        front_matter, _, content = source.removeprefix("---\n").partition("\n---\n")
        lines = (line.partition(": ") for line in front_matter.split("\n"))
        parts = {name: json.loads(value) for name, _, value in lines}
        parts["content"] = content.strip()

        def fill(slot: re.Match[str]) -> str:
            if slot[1]:
                return str(parts[slot[1]])
            return "".join(slot[0].replace("<!--script-->", name) for name in parts["scripts"])

        return _SLOT.sub(fill, self.blank_page)


def make_frame(club: Club, work: Path) -> Frame:
    """`work` is emptied, and then holds the frame for as long as it is used."""
    shutil.rmtree(work, ignore_errors=True)
    docs, built, files = work / "docs", work / "built", work / "files"
    source = bundled("site")
    version = fingerprint(*files_in(source / "assets"))

    copy_files(source, _as_they_are(source), files)
    write_icons(club, files / "assets")
    _write_manifest(club, files / MANIFEST)

    gather_manual(club, docs)
    search_share = manual_index(club, docs)
    copy_files(source, [source / "index.md"], docs)
    (docs / _BLANK_PAGE).parent.mkdir()
    (docs / _BLANK_PAGE).write_bytes(_BLANK.encode())
    copy_files(source / _THEME, files_in(source / _THEME), work / "theme")
    (work / "mkdocs.yml").write_bytes(_config(club, version).encode())
    run_builder(club, work / "mkdocs.yml")

    blank_page = (built / _BLANK_PAGE).with_suffix(".html").read_text("utf-8")
    (docs / _BLANK_PAGE).unlink()
    copy_files(built, _worth_keeping(docs, built), files)
    return Frame(files, blank_page, search_share, version)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def copy_files(folder: Path, files: Iterable[Path], target: Path) -> None:
    """Contents only: the bundled files may be read-only, and the copies must not be."""
    for path in files:
        copy = target / path.relative_to(folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)


def _as_they_are(source: Path) -> list[Path]:
    """Our scripts, styles and icons, which need nothing of the generator."""
    for_generator = (source / "index.md", source / "manual", source / _THEME)
    return [path for path in files_in(source) if not any(map(path.is_relative_to, for_generator))]


def _write_manifest(club: Club, file: Path) -> None:
    manifest = json.loads(file.read_bytes())
    manifest |= {"name": club.title, "short_name": club.title, "theme_color": club.colour}
    if club.description:
        manifest["description"] = club.description
    file.write_bytes(json.dumps(manifest, indent=2, ensure_ascii=False).encode())


def _config(club: Club, version: str) -> str:
    """mkdocs.yml under the club's name. The theme prints text as it is, so it is escaped here."""
    config = yaml.safe_load(bundled("mkdocs.yml").read_bytes())
    config["docs_dir"] = "docs"
    config["site_dir"] = "built"
    config["theme"]["custom_dir"] = "theme"
    config["site_name"] = html.escape(club.title)
    config["site_description"] = html.escape(club.description)
    if club.credit:
        config["copyright"] = html.escape(club.credit)
    config["extra"] |= {"assets": version, "manual": club.has_manual}
    if club.colour != Club().colour:
        config["extra"]["colours"] = colours_from(club.colour)._asdict()
    if not club.has_manual:
        config["nav"] = ["index.md"]
    return yaml.safe_dump(config, sort_keys=False)


def _worth_keeping(docs: Path, built: Path) -> set[Path]:
    """What was made of our own files, and what of the theme's those pages load.

    That leaves out the generator's search, which we do not use; its sitemap, which is dated; and
    its 404 page, whose links hold only at the top of a host.
    """
    kept = set()
    for source in files_in(docs):
        made = built / source.relative_to(docs)
        if source.suffix == ".md":
            made = made.with_suffix(".html")
            loaded = _THEME_FILE.findall(made.read_text("utf-8"))
            kept |= {built / address for address in loaded}
        kept.add(made)
    licences = {path.with_name("LICENSE") for path in kept}
    return kept | set(filter(Path.is_file, licences))
