"""What the tests of the check share."""

import textwrap

from playaid.check.run import check_game
from playaid.core.sheet import format_sheet, read_sheet
from playaid.sources.scan import checksum


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def rewrite(path, change):
    """Give the CSV's lines to `change`, which alters them in place."""
    sheet = read_sheet(path)
    lines = [list(row.cells) for row in (sheet.header, *sheet.body)]
    change(lines)
    path.write_text(format_sheet(lines), "utf-8")


def only(folder):
    findings = check_game(folder)
    assert len(findings) == 1, findings
    return findings[0]


def places(findings):
    return [(finding.code, finding.row, finding.column) for finding in findings]


def paste(folder, finding):
    """Do as the finding says, with the text just as it is printed."""
    with (folder / "corrections.toml").open("a", encoding="utf-8") as file:
        file.write("\n" + finding.message.partition("corrections.toml:\n")[2] + "\n")


def scanned_game(make_game, csv, toml):
    """An invented game whose scan is its CSV with tabs."""
    lines = textwrap.dedent(csv).strip("\n").split("\n")
    folder = make_game(csv, f'{toml}\n[[scan]]\nlines = "1-{len(lines)}"\n') / "invented"
    scan = "\n".join(lines).replace(",", "\t") + "\n"
    (folder / "scan.txt").write_text(scan, "utf-8")
    with (folder / "game.toml").open("a") as file:
        file.write(f'[scans]\n"scan.txt" = "{checksum(scan)}"\n')
    return folder
