"""The built files, read without a browser."""

import html
import re
import subprocess
import sys
from fractions import Fraction
from urllib.parse import unquote, urlsplit

import pytest

from playaid import PlayaidError
from playaid.core.game import Game
from playaid.core.game_charts import GameCharts
from playaid.publish.site import assemble
from playaid.publish.site.compare import column_odds
from playaid.publish.site.links import RuleLinks
from playaid.publish.site.provenance import Provenance
from playaid.publish.site.sources import source_parts

# These share the site that the browser tests build.
pytestmark = pytest.mark.xdist_group("browser")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_every_link_leads_to_a_file_of_the_site_and_a_place_in_it(site):
    pages = {path: path.read_text("utf-8") for path in site.rglob("*.html")}
    broken = []
    for path, text in pages.items():
        for link in re.findall(r'<(?:a|link|script|img)\s[^>]*?(?:href|src)="([^"]*)"', text):
            url = urlsplit(html.unescape(link))
            if url.scheme and path.parent.name == "manual":
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            found = target.is_file() and target.is_relative_to(site) and not url.scheme
            if not found or (url.fragment and f'id="{unquote(url.fragment)}"' not in pages[target]):
                broken.append(f"{path.relative_to(site)}: {link}")
    assert broken == []


def test_any_chart_is_two_taps_from_home_and_links_to_its_files(site, shelves):
    home = (site / "index.html").read_text("utf-8")
    assert "belong to the publishers" in home
    game = (site / "acw-cavalry/index.html").read_text("utf-8")
    assert 'href="acw-cavalry/index.html"' in home
    listed = re.findall(r'<li[^>]*><a href="([\w-]+)\.html">', game)
    assert listed == shelves["acw-cavalry"].game.chart_names and len(listed) == 18
    chart = (site / "acw-cavalry/range-gettysburg.html").read_text("utf-8")
    assert re.findall(r'href="([^"]*\.(?:pdf|csv|json))"', chart) == [
        *("acw-cavalry-gettysburg-letter.pdf", "acw-cavalry-gettysburg-a4.pdf"),
        *("range-gettysburg.csv", "range-gettysburg.json"),
    ]


def test_another_game_s_chart_is_linked_only_if_the_site_has_it(site):
    page = (site / "odd-shapes/charge.html").read_text("utf-8")
    assert '<a href="../koeniggraetz/combat.html">Combat Results Table - Koeniggraetz</a>' in page
    assert ">absent/chart</span>" in page


@pytest.mark.parametrize(
    ("note", "linked"),
    [
        ("see 12.9.", ["assault"]),
        ("check morale (14.2)", ["morale"]),
        ("8.19", ["stacking-virginia", "stacking-gettysburg"]),
        ("9.27b", ["range-gettysburg"]),
        ("its own 9.89, an absent 12.94, and 112.9", []),
    ],
)
def test_rule_numbers_link_to_the_charts_that_have_them(shelves, note, linked):
    shelf = shelves["acw-cavalry"]
    links = RuleLinks(shelf.grid("fire").spec, [grid.spec for grid in shelf.grids()])
    assert re.findall(r'href="(.*?)\.html"', links(note)) == linked


def test_the_picture_of_odds_has_the_audited_mean_losses(shelves):
    columns = column_odds(shelves["acw-cavalry"].grid("fire"))
    in_36ths = [0, 0, 2, 6, 9, 16, 24, 29, 43, 48, 63, 75, 93, 106]
    assert [column.means["loss"] * 36 for column in columns] == in_36ths
    shares = {share.text: share.chance for share in columns[6].bars[0].shares}
    assert shares["1*"] == Fraction(11, 36) and sum(shares.values()) == 1


def test_sources_list_every_entry_beside_a_line_of_the_scan(shelves):
    for name in ("acw-cavalry", "south-mountain", "last-full-measure", "koeniggraetz"):
        shelf = shelves[name]
        parts = source_parts(shelf, Provenance(shelf.game))
        items = [item for part in parts for item in part.entries]
        recorded = (*shelf.game.corrections.entries, *shelf.game.corrections.set_aside)
        assert {each.reason for each in recorded} <= {item.reason for item in items}
        assert [item for item in items if not item.lines] == []


def test_the_sources_page_shows_a_correction_an_unknown_and_a_house_rule(site):
    cavalry = (site / "acw-cavalry/sources.html").read_text("utf-8")
    assert re.search(
        r"<samp>\^{An}</samp>.{0,30}<samp>\^{Art}</samp>.{0,80}Line 115", cavalry, re.S
    )
    assert "has no column. We round down." in cavalry
    assert "row Trail · column Infantry" in (site / "south-mountain/sources.html").read_text(
        "utf-8"
    )


def test_a_build_is_the_same_anywhere(build, shelves, tmp_path, capfd):
    folders = [shelves[name].game.folder for name in ("koeniggraetz", "odd-shapes")]
    first = contents(build(tmp_path / "first", *folders))
    assert contents(build(tmp_path / "second", *folders)) == first
    assert not any(str(tmp_path).encode() in data for data in first.values())
    assert capfd.readouterr() == ("", "")


def test_pages_repeat_between_processes_and_do_not_load_mkdocs(shelves, tmp_path):
    script = """if True:
        import sys, pathlib
        from playaid.core.game import Game
        from playaid.core.game_charts import GameCharts
        from playaid.publish.site.pages import write_game_pages
        write_game_pages(GameCharts(Game(pathlib.Path(sys.argv[1]))), pathlib.Path(sys.argv[2]))
        assert "mkdocs" not in sys.modules
    """
    folder = shelves["acw-cavalry"].game.folder
    for name in "ab":
        subprocess.run([sys.executable, "-c", script, folder, tmp_path / name], check=True)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_a_chart_with_no_scan_is_called_typed(make_game):
    shelf = GameCharts(Game(make_game("Terrain,Foot\nSwamp,3\n", 'title = "Costs"') / "invented"))
    parts = {part.title: part.entries for part in source_parts(shelf, Provenance(shelf.game))}
    assert [item.chart for item in parts["Typed in"]] == ["chart"]


def test_a_site_of_other_games_makes_no_claim_about_how_they_were_made(build, shelves, tmp_path):
    site = build(tmp_path, shelves["odd-shapes"].game.folder)
    pages = [site / "index.html", *(site / "odd-shapes").glob("*.html")]
    assert [page for page in pages if "model-labelled" in page.read_text("utf-8")] == []


def test_a_site_that_cannot_be_written_is_a_refusal(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(PlayaidError, match="cannot be written"):
        assemble.build_site([], tmp_path / "out", tmp_path / "file" / "work")
