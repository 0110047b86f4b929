"""A club's site has its name and look, whichever generator builds it."""

import json
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from playaid.core.club import BUILDERS, Club, club_of
from playaid.core.errors import DataError
from playaid.publish.site.frame import make_frame
from playaid.publish.site.icons import initials, write_icons

pytestmark = pytest.mark.xdist_group("browser")

ROOT = Path(__file__).parents[3]
TITLE = 'Łódź & <Co> "Kriegspiel" {{ 1 + 1 }} Society of the *Upper* River and Its Tributaries'
DESCRIPTION = "Thursdays <b>upstairs</b> {% raw %} <!-- games -->"
CREDIT = "© O'Neill </footer><script>alert(1)</script> \\1 <!--content-->"
RED = (200, 30, 30)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'


def write_settings(folder, **settings):
    lines = [f"{key} = {json.dumps(value)}\n" for key, value in settings.items()]
    (folder / "playaid.toml").write_text("".join(lines))


def write_game(folder):
    folder.mkdir(parents=True)
    (folder / "game.toml").write_text('format = 1\ntitle = "Duel"\n')
    (folder / "shots.csv").write_text("Die,Near,Far\n1-3,Graze,Miss\n4-6,Hit,Miss\n")
    (folder / "shots.toml").write_text('title = "Shots"\n[rows]\ndice = "1d6"\n')
    return folder


@pytest.fixture(scope="module", params=BUILDERS)
def site(request, build, tmp_path_factory):
    """Yellow is too light for white words on it, or for links on white."""
    club = tmp_path_factory.mktemp("club")
    Image.new("RGB", (300, 100), RED).save(club / "crest.png")
    words = {"title": TITLE, "description": DESCRIPTION, "credit": CREDIT}
    write_settings(club, **words, logo="crest.png", colour="#ffe600", builder=request.param)
    site = build(club / "dist", write_game(club / "source_tables/duel"))
    assert (site / "assets/stylesheets/classic").is_dir() == (request.param == "zensical")
    return site


def broken_links(site):
    broken = []
    for page in site.rglob("*.html"):
        for link in re.findall(r'<[^>]*\s(?:href|src)="([^"#?]+)', page.read_text("utf-8")):
            is_outside = re.match(r"[a-z]+:", link)
            if not is_outside and not (page.parent / unquote(unescape(link))).exists():
                broken.append(f"{page.relative_to(site)}: {link}")
    return broken


def test_the_site_is_theirs_and_has_help_but_no_manual(site):
    assert [page.name for page in (site / "manual").glob("*.html")] == ["playing.html"]
    assert broken_links(site) == []
    for page in site.rglob("*.html"):
        shown = re.sub(r"(?s)<script.*?</script>|<[^>]*>", " ", page.read_text("utf-8"))
        assert "playaid" not in shown.lower(), page
    assert json.loads((site / "manifest.webmanifest").read_bytes())["name"] == TITLE
    assert Image.open(site / "assets/icon-192.png").getpixel((96, 96)) == RED


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.sweep(keep=2)
def test_it_works_under_a_sub_path_and_its_words_stay_text(site, serve, open_page, scheme):
    with serve(site.parent) as host:
        page = open_page(
            f"{host}/site/", color_scheme=scheme, viewport={"width": 800, "height": 700}
        )
        assert page.title() == TITLE
        expect(page.locator("h1")).to_have_text(TITLE)
        expect(page.get_by_text(DESCRIPTION)).to_be_visible()
        expect(page.locator("header")).to_have_css("background-color", "rgb(255, 230, 0)")
        assert page.locator(".brand").bounding_box()["height"] < 50

        page.locator("#searchBox").press_sequentially("shots")
        page.get_by_role("option").first.click()
        page.wait_for_url(f"{host}/site/duel/shots.html*")
        assert page.title() == f"Shots - Duel - {TITLE}"
        expect(page.locator("footer.foot")).to_contain_text(CREDIT)
        contrast = Axe().run(page, options={"runOnly": ["color-contrast"]})
        assert contrast.violations_count == 0, contrast.generate_report()

        page.locator("footer.foot").get_by_role("link", name="Help").click()
        page.wait_for_url(f"{host}/site/manual/playing.html")


def test_games_with_no_settings_keep_the_manuals_addresses_without_the_manual(build, tmp_path):
    site = build(tmp_path / "dist", write_game(tmp_path / "tables/duel"))
    assert "<title>Wargame charts</title>" in (site / "index.html").read_text("utf-8")
    assert "not part of this site" in (site / "manual/format.html").read_text("utf-8")
    assert broken_links(site) == []


def test_zensical_builds_our_own_site_with_the_same_pages(tmp_path):
    pages = {}
    for builder in BUILDERS:
        frame = make_frame(club_of(ROOT)._replace(builder=builder), tmp_path / builder)
        assert broken_links(frame.files) == []
        pages[builder] = {
            page.name: re.findall(r'<h[1-4] id="([^"]*)"', page.read_text("utf-8"))
            for page in (frame.files / "manual").glob("*.html")
        }
    assert pages["zensical"] == pages["material"]
    assert len(pages["zensical"]) == len(list((ROOT / "site/manual").glob("*.md")))


def test_zensicals_own_command_builds_a_checkout(tmp_path):
    shutil.copytree(ROOT / "site", tmp_path / "site")
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)
    command = [sys.executable, "-m", "zensical", "build"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert 'id="searchBox"' in (tmp_path / "dist/manual-preview/manual/ci.html").read_text("utf-8")


def test_a_missing_zensical_is_told_at_its_setting(tmp_path, monkeypatch):
    write_settings(tmp_path, title="Riverside", builder="zensical")
    monkeypatch.setitem(sys.modules, "zensical", None)
    with pytest.raises(DataError, match=r"playaid.toml:2: Zensical is not installed"):
        make_frame(club_of(tmp_path), tmp_path / "work")


def icon_of(folder, logo):
    write_settings(folder, title="Riverside", logo=logo)
    write_icons(club_of(folder), folder)
    return Image.open(folder / "icon-512.png")


def test_an_svg_logo_is_drawn_and_its_script_is_left_behind(tmp_path):
    shapes = '<script>alert(1)</script><circle cx="4.5" cy="4.5" r="4" fill="#c81e1e"/>'
    (tmp_path / "crest.svg").write_text(SVG.format(shapes))
    assert icon_of(tmp_path, "crest.svg").getpixel((256, 256)) == RED
    assert "script" not in (tmp_path / "icon.svg").read_text()


@pytest.mark.parametrize(("ink", "is_on_white"), [("black", True), ("white", False)])
def test_a_cut_out_logo_gets_a_ground_that_shows_it(tmp_path, ink, is_on_white):
    logo = Image.new("RGBA", (90, 90))
    logo.paste(ink, (30, 10, 60, 80))
    logo.save(tmp_path / "crest.png")
    assert (icon_of(tmp_path, "crest.png").getpixel((5, 5)) == (255, 255, 255)) == is_on_white


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("crest.png", None, "is missing"),
        ("crest.png", "<html>Not found</html>", "is not a picture"),
        ("crest.svg", "<svg", "is not a picture"),
        ("crest.svg", SVG.format(""), "is blank"),
    ],
)
def test_a_bad_logo_is_told_at_its_setting(tmp_path, name, content, words):
    if content:
        (tmp_path / name).write_text(content)
    with pytest.raises(DataError, match=f"playaid.toml:2: .*{words}"):
        icon_of(tmp_path, name)


def test_with_no_logo_the_icon_has_the_clubs_initials_and_colour(tmp_path):
    assert [initials(each) for each in ("The Friends of Old Forge", "łódź", "!")] == ["FO", "Ł", ""]
    write_icons(Club(tmp_path / "playaid.toml", "Riverside", colour="#c81e1e"), tmp_path)
    commonest = sorted(Image.open(tmp_path / "icon-512.png").getcolors(), reverse=True)
    assert [colour for _, colour in commonest[:2]] == [RED, (255, 255, 255)]
