"""What is published of games that have faults."""

import json
import re
import shutil
from html import unescape
from urllib.parse import unquote

import frictionless
import pypdf
import pytest

from playaid.check.run import inspect_selection
from playaid.core.game import Game
from playaid.core.selection import WHOLE_GAME
from playaid.publish.edition.choose import edition_of, with_charts_needed
from playaid.publish.edition.missing import missing_titles
from playaid.publish.edition.sound_copy import sound_copy
from playaid.publish.parts import BuildJob, BuildPart, Product, run_job
from playaid.publish.pdf.aids import Aid
from playaid.publish.pdf.corner import corner_line
from playaid.publish.trial import TrialSite
from release.pinned import GAMES

CSV = "Die,Weather\n1-4,Fair\n5-6,Rain\n"
TOML = 'title = "{}"\nrows.dice = "1d6"\nlegend = {{ Fair = "dry", Rain = "wet" }}\n'


@pytest.fixture
def lanterns(tmp_path):
    """Its Volley reads Crowd and Cover, and leads on to Fate. Storm and Battle read Cover."""
    return shutil.copytree(GAMES / "lantern-war", tmp_path / "games" / "lantern-war")


def edit(file, old, new):
    text = file.read_bytes()
    assert old.encode() in text
    file.write_bytes(text.replace(old.encode(), new.encode(), 1))


def edition(folder):
    return edition_of(folder, inspect_selection({folder: WHOLE_GAME})[folder])


def web_part(folder, out):
    run_job(BuildJob(BuildPart(edition(folder), Product.WEB, "")), out)
    return {path.relative_to(out).as_posix(): path.read_text("utf-8") for path in files(out)}


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_a_build_publishes_what_passes_and_shows_the_rest_as_drafts(run, make_game, tmp_path):
    make_game(CSV, TOML.format("Sunshine"), "sound", "mixed")
    make_game(CSV.replace("Rain", "<i>Rian"), TOML.format("Slipped"), "slip", "mixed")
    make_game(CSV, "title = ", "unread", "mixed")
    make_game("Sign,Means\n\U00013000,Scribe\n", 'title = "Glyphs"', "signs", "mixed")
    make_game(CSV, TOML.format("Misnamed"), "index", "mixed")
    make_game(CSV, TOML.format("Squatter"), "chart", "assets")
    tables = make_game(CSV, TOML.format("Orphan"), "chart", "broken")
    (tables / "broken" / "game.toml").write_text("title = [")
    out = tmp_path / "dist"

    ran = run("build", "--drafts", "--tables", tables, "--out", out)
    assert ran.status == 0, ran.err
    assert "broken (the whole game), mixed/index, mixed/slip, mixed/unread, mixed/signs" in ran.out
    site = out / "site"
    slip = (site / "mixed/slip.html").read_text("utf-8")
    assert "slip.csv:3" in slip and "<mark>&lt;i&gt;Rian</mark>" in slip and "<i>Rian" not in slip
    assert "cannot be printed" in (site / "mixed/signs.html").read_text("utf-8")
    assert "unread.toml:1" in (site / "mixed/unread.html").read_text("utf-8")
    assert "cannot be called" in (site / "mixed/index.html").read_text("utf-8")
    assert "game.toml:1" in (site / "broken/chart.html").read_text("utf-8")
    assert (site / "assets/scripts/site.js").is_file()
    for page in [site / "index.html", *site.glob("[!h]*/*.html")]:
        text = page.read_text("utf-8")
        assert str(tmp_path) not in text
        for address in re.findall(r'(?:href|src)="([^"#?:]+)["#?]', text):
            assert (page.parent / unquote(unescape(address))).exists(), (page, address)

    assert sorted(path.name for path in files(out / "pdf")) == ["mixed-a4.pdf", "mixed-letter.pdf"]
    printed = pypdf.PdfReader(out / "pdf/mixed-a4.pdf").pages[0].extract_text()
    assert "Sunshine" in printed and not re.search("Rian|Scribe", printed)
    assert "Missing from this aid: Misnamed, Glyphs, Slipped and unread." in printed
    assert {path.stem for path in files(out / "data/mixed")} == {"sound"}
    for path in files(out / "data"):
        assert not re.search(rb"Slipped|Misnamed|Glyphs|Orphan|Squatter|Rian", path.read_bytes()), (
            path
        )
    assert frictionless.validate(str(site / "datapackage.json")).valid

    plain = run("build", "--tables", tables, "--out", out)
    assert plain.status == 1 and "--drafts" in plain.err


def printed_text(pdf):
    return " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(pdf).pages).split())


def test_print_refuses_a_draft_by_name_and_leaves_it_out_of_its_game(run, make_game, tmp_path):
    make_game(CSV, TOML.format("Sunshine"), "sound")
    tables = make_game(CSV.replace("Rain", "Rian"), TOML.format("Slipped"), "slip")
    for name in ("aid.pdf", "aid.png"):
        ran = run("print", "invented/slip", "--tables", tables, "-o", tmp_path / name)
        assert ran.status == 1 and "slip.csv:3" in ran.err and not (tmp_path / name).exists()

    pdf = tmp_path / "aid.pdf"
    assert run("print", "invented/sound", "--tables", tables, "-o", pdf).err == ""
    assert "Missing" not in printed_text(pdf)
    ran = run("print", "invented", "--tables", tables, "-o", pdf)
    assert ran.status == 0 and "without invented/slip" in ran.err
    assert "Missing from this aid: Slipped." in printed_text(pdf)
    assert "Rian" not in printed_text(pdf)


def test_print_takes_no_step_from_a_draft(run, lanterns, tmp_path):
    edit(lanterns / "crowd.csv", "+1", "+77")
    pdf = tmp_path / "aid.pdf"
    assert run("print", "lantern-war/volley", "--tables", lanterns.parent, "-o", pdf).status == 0
    assert "are not all given here" in printed_text(pdf) and "+77" not in printed_text(pdf)


@pytest.mark.parametrize(
    ("battles", "is_missing"), [('["north"]', True), ('["south"]', False), ('["nroth"]', True)]
)
def test_a_draft_is_missing_only_from_the_battles_that_may_use_it(make_game, battles, is_missing):
    toml = f"battles = {battles}\n{TOML.format('Slipped')}"
    folder = make_game(CSV.replace("Rain", "Rian"), toml) / "invented"
    edit(folder / "game.toml", '"Invented"', '"Invented"\nbattles = { north = "N", south = "S" }')
    game = Game(folder)
    assert bool(missing_titles(edition(folder), game, game.battle("north"))) == is_missing


@pytest.mark.parametrize(
    ("credit", "missing", "line"),
    [
        ("By <b>Millrace</b> & Co.", [], "By <b>Millrace</b> & Co."),
        ("By permission. " * 20, [], "The charts belong to their publisher."),
        ("", ["Weather", "Very long " * 20], "Missing from this aid: Weather and 1 more."),
        ("", ["\U00013000"], "Missing from this aid: 1 chart."),
    ],
)
def test_the_corner_of_an_aid_is_never_cut_short(credit, missing, line):
    html = corner_line(Aid("Game", None, [], credit=credit, missing=missing), 250).html
    assert "<" not in html and unescape(html).replace("\xa0", " ") == line


def test_a_procedure_that_reads_a_draft_is_switched_off_and_its_table_stays(lanterns, tmp_path):
    edit(lanterns / "crowd.csv", "+1", "+77")
    made = web_part(lanterns, tmp_path / "web")
    assert [name for name, text in made.items() if "+77" in text] == ["pages/pages/crowd.md"]
    assert 'switched off until <a href="crowd.html">' in made["pages/pages/volley.md"]
    assert "are not all given here" in made["data/volley.json"]
    assert {"data/volley.csv", "data/frames/volley.csv", "data/plans/storm.json"} <= set(made)
    assert not {"data/plans/volley.json", "data/crowd.csv"} & set(made)


def test_a_follow_up_that_is_a_draft_costs_only_that_step(lanterns, tmp_path):
    edit(lanterns / "fate.csv", "11-13", "11-14")
    made = web_part(lanterns, tmp_path / "web")
    assert 'cannot yet lead on to <a href="fate.html">' in made["pages/pages/volley.md"]
    plan = made["data/plans/volley.json"]
    assert "captain's fate" in plan and "lantern-war/nerve" in plan
    assert "lantern-war/fate" not in plan and "Slain" not in made["pages/pages/volley.md"]


def test_a_procedure_that_could_not_be_checked_is_not_published(lanterns):
    edit(lanterns / "fate.toml", "title", "= title")
    assert list(edition(lanterns).drafts) == ["fate"]
    with sound_copy(edition(lanterns)) as copy:
        assert copy.no_procedure["volley"] == ["fate"]


@pytest.mark.parametrize(
    ("file", "old", "new", "drafts"),
    [
        ("corrections.toml", 'was = "l*"', 'was = "I*"', ["volley"]),
        ("game.toml", '"storm", "battle"', '"storm", "battle", "gone"', []),
        ("corrections.toml", "[[correction]]", "[[correction]", None),
        ("corrections.toml", 'chart = "volley"', 'chart = "voley"', None),
        ("ocr/card.txt", "1", "7", None),
    ],
)
def test_a_fault_in_a_shared_file_holds_back_what_it_bears_on(lanterns, file, old, new, drafts):
    edit(lanterns / file, old, new)
    found = edition(lanterns)
    every_chart = sorted(path.stem for path in lanterns.glob("*.csv"))
    assert list(found.drafts) == (every_chart if drafts is None else drafts)
    assert not found.is_whole


def test_a_line_that_nothing_cites_holds_back_the_charts_beside_it(run, tmp_path):
    tables = [f"Table {name}\n{CSV.replace(',', chr(9))}" for name in ("One", "Two", "Three")]
    (tmp_path / "card.txt").write_text("\n".join(tables))
    run("import", tmp_path / "card.txt", "--game", "card", "--tables", tmp_path / "games")
    folder = tmp_path / "games" / "card"
    assert edition(folder).is_whole
    for path in folder.glob("*three.*"):
        path.unlink()
    (folder / "accepted-rules.txt").unlink(missing_ok=True)
    assert [name.split("-")[-1] for name in edition(folder).drafts] == ["two"]


def test_a_chart_needs_what_its_procedure_reads_and_leads_to():
    needed = with_charts_needed(GAMES / "lantern-war", frozenset(["storm"]))
    assert needed == {"storm", "cover", "nerve"}


def test_on_trial_a_draft_that_loads_can_be_played(make_game, tmp_path):
    wrong = '[[examples]]\nlookup = { roll = 1 }\ntext = "Rain"\n'
    make_game(CSV, TOML.format("Doubtful") + wrong, "doubtful")
    tables = make_game(CSV, "title = ", "unread")
    site = TrialSite(tmp_path / "scratch").write(tables / "invented")
    page = (site / "invented/doubtful.html").read_text("utf-8")
    assert "<strong>Draft</strong>, with 1 fault" in page
    data = re.search(r'<script type="application/json" id="data">(.*?)</script>', page, re.S)
    assert "Plan" in {record.get("kind") for record in json.loads(data[1])["pool"]}
    assert "Do not play" in (site / "invented/unread.html").read_text("utf-8")
