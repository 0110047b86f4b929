"""The shipped scans, read with nothing but `split`, as an oracle that owes nothing to playaid."""

from pathlib import Path

TABLES = Path(__file__).parent.parent / "source_tables"


def scan_row(game, line):
    text = (TABLES / game / "ocr" / f"{game}.txt").read_text("utf-8")
    return text.split("\n")[line - 1].split("\t")


def acw(line):
    return scan_row("acw-cavalry", line)


# The least and greatest value of each column, read off the scans' headers.
FIRE_BANDS = [(1, 2), (3, 4), (5, 8), (9, 13), (14, 18), (19, 24), (25, 31), (32, 38)]
FIRE_BANDS += [(39, 47), (48, 56), (57, 67), (68, 500)]
ASSAULT_BANDS = [(-40, -7), (-6, -5), (-4, -3), (-2, -2), (-1, 1), (2, 2), (3, 4), (5, 6)]
ASSAULT_BANDS += [(7, 9), (10, 12), (13, 15), (16, 40)]


def fire_cell(roll, column):
    """Column 0 is Shift Only."""
    return acw(108 + roll)[1 + column]


def assault_cell(roll, column):
    return " / ".join(acw(3 + 2 * roll + side)[2 + column] for side in (0, 1))


def morale_cell(roll, rating):
    return acw(355 + min(max(roll, 1), 9))[rating]
