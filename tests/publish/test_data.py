"""The data, read back with the tools that its users have."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import frictionless
import pandas as pd
import pytest

import playaid
from playaid.core.club import Club
from playaid.core.game import Game, bundled, game_folders
from playaid.core.game_charts import GameCharts
from playaid.publish.data import RESOURCES, write_database, write_game_data, write_package
from playaid.publish.site.export.pool import serialize

pytestmark = pytest.mark.xdist_group("data")

SHIPPED = bundled("source_tables")
CLUB = Club(
    Path("playaid.toml"),
    "Łódź Wargamers",
    credit="Typed up on club nights.",
    address="https://example.org/charts/",
)


def write_data(tables, out, club=None):
    for folder in game_folders(tables):
        write_game_data(GameCharts(Game(folder)), out / folder.name)
    shares = sorted(out.glob(f"*/{RESOURCES}"))
    write_package(shares, out, club or Club())
    write_database(shares, out, club or Club())
    return out


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_data(SHIPPED, tmp_path_factory.mktemp("data"))


def query(data, sql):
    with closing(sqlite3.connect(data / "charts.sqlite")) as database:
        return database.execute(sql).fetchall()


def package_of(data):
    return json.loads((data / "datapackage.json").read_bytes())


def test_the_package_is_valid_version_2_and_lists_every_file(data):
    package = package_of(data)
    assert package["$schema"] == "https://datapackage.org/profiles/2.0/datapackage.json"
    files = {path.relative_to(data).as_posix() for path in data.glob("*/**/[!.]*.*")}
    assert {resource["path"] for resource in package["resources"]} == files
    assert {"acw-cavalry/frames/fire.csv", "acw-cavalry/plans/fire.json"} <= files
    assert "acw-cavalry/plans/density.json" not in files  # It has neither dice nor procedure.
    report = frictionless.validate(str(data / "datapackage.json"))
    assert (report.valid, len(report.tasks)) == (True, len(files))


def test_the_types_of_a_frame_are_enforced(data, tmp_path):
    copy = shutil.copytree(data, tmp_path / "data")
    frame = copy / "acw-cavalry/frames/fire.csv"
    frame.write_text(frame.read_text("utf-8").replace("transcribed,1,", "transcribed,x,", 1))
    resource = frictionless.Package(copy / "datapackage.json").get_resource(
        "acw-cavalry/fire/frame"
    )
    assert ["type-error"] in resource.validate().flatten(["type"])


def test_each_frame_reads_back_as_the_librarys(data):
    package = frictionless.Package(data / "datapackage.json")
    for id in playaid.chart_ids(SHIPPED):
        rows = package.get_resource(f"{id}/frame").read_rows()
        frame = playaid.load(id, SHIPPED).to_frame()
        assert list(rows[0]) == list(frame.columns)
        for name in frame.columns:
            read = [row[name] for row in rows]
            if name == "fire_shift":  # A number in some cells, and one for each arm in others.
                assert list(map(json.loads, read)) == list(frame[name])
            else:
                assert list(map(comparable, read)) == list(map(comparable, frame[name])), name


def comparable(value):
    if isinstance(value, tuple | list):
        return list(value)
    if pd.isna(value) or value == "":
        return None
    return value if isinstance(value, str | bool) else float(value)


def test_the_packages_recipe_for_pandas_alters_no_cell(data):
    assert "read_csv(path, dtype=str, keep_default_na=False)" in package_of(data)["usage"]
    for id in playaid.chart_ids(SHIPPED):
        with (SHIPPED / f"{id}.csv").open(encoding="utf-8", newline="") as file:
            header, *rows = csv.reader(file)
        frame = pd.read_csv(data / f"{id}.csv", dtype=str, keep_default_na=False)
        assert (list(frame.columns), frame.to_numpy().tolist()) == (header, rows)


def test_a_plan_holds_all_that_the_play_screen_runs(data):
    def whole(value, file):
        """Either form, with its references followed and its maps as pairs."""
        if isinstance(value, list):
            return [whole(inner, file) for inner in value]
        if not isinstance(value, dict):
            return value
        if "$ref" in value:
            return whole(file["shared"][int(value["$ref"].removeprefix("#/shared/"))], file)
        if "$" in value:
            return whole(file["pool"][value["$"]], file)
        return [[key, whole(inner, file)] for key, inner in value.get("$map", value.items())]

    published = json.loads((data / "koeniggraetz/plans/combat.json").read_bytes())
    plans = GameCharts(Game(SHIPPED / "koeniggraetz")).plans("combat")
    on_the_site = json.loads(serialize(plans=plans))
    assert published["plans"][0]["steps"][0]["kind"] == plans[0].steps[0].__class__.__name__
    assert whole(published["plans"], published) == whole(on_the_site["roots"]["plans"], on_the_site)


def test_the_database_has_every_cell_and_can_be_searched(data):
    charts = [playaid.load(id, SHIPPED) for id in playaid.chart_ids(SHIPPED)]
    cells = sum(len(chart.rows) * len(chart.columns) for chart in charts)
    assert query(data, "select count(*) from cells") == [(cells,)]
    assert query(data, "pragma foreign_key_check") == []
    # The scan's line 113.
    assert query(
        data,
        "select text, json_extract(fields, '$.loss'), json_extract(fields, '$.morale_check') "
        "from cells where chart = 'acw-cavalry/fire' and row_low = 5 "
        "and 15 between column_low and column_high",
    ) == [("2*", 2, 1)]
    assert ("0006",) in query(data, "select text from cells union select row_name from cells")
    assert query(data, "select count(*) from cells_fts where cells_fts match 'retreat'") > [(50,)]


def test_only_our_own_games_are_said_to_be_restated(data, make_game, tmp_path):
    assert "restated" in package_of(data)["description"]
    tables = make_game("Ground,Cost\nWoods,2\n", 'title = "Ground"\n')
    assert "restated" not in str(package_of(write_data(tables, tmp_path / "data")))


def test_a_clubs_data_has_its_name_and_keeps_awkward_cells(make_game, tmp_path):
    cells = 'Ground,Cost,Note\nNA,1/3,None\n007,2,"two\nlines, and a ""quote"""\n'
    toml = """
        title = "Ground"
        legend = { "{cost:fraction}" = "costs {cost}" }
        columns.labels.Note.cells = "text"
        defaults = { cost = 0 }
    """
    tables = make_game(cells, toml, game="Größe")
    assert playaid.load("Größe/chart", tables).lookup(row="NA", column="Cost").cost == Fraction(
        1, 3
    )
    data = write_data(tables, tmp_path / "data", CLUB)
    package = package_of(data)
    assert (package["name"], package["title"]) == ("lodz-wargamers", "Łódź Wargamers")
    assert (package["description"], package["homepage"]) == (CLUB.credit, CLUB.address)
    assert frictionless.validate(str(data / "datapackage.json")).valid
    assert query(data, "select row_name, text from cells") == [
        ("NA", "1/3"),
        ("NA", "None"),
        ("007", "2"),
        ("007", 'two\nlines, and a "quote"'),
    ]
    page = "https://example.org/charts/Gr%C3%B6%C3%9Fe/chart.html#r0c0"
    assert query(data, "select page from cells limit 1") == [(page,)]
    assert json.loads((data / "metadata.json").read_bytes())["title"] == "Łódź Wargamers"


def test_charts_with_no_ascii_names_keep_their_own_files(make_game, tmp_path):
    make_game("Ground,Cost\nWoods,2", 'title = "Ground"', "местность")
    tables = make_game("Die,Sky\n1-6,Fair", 'title = "Sky"\nrows.dice = "1d6"', "погода")
    resources = package_of(write_data(tables, tmp_path / "data", CLUB))["resources"]
    paths = {resource["name"]: resource["path"] for resource in resources}
    (sky,) = (name for name, path in paths.items() if path == "invented/погода.csv")
    assert paths[f"{sky}/plan"] == "invented/plans/погода.json"
    assert paths[f"{sky}/frame"] == "invented/frames/погода.csv"
