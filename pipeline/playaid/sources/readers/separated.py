"""CSV, with any one character between its cells."""

import csv
from collections.abc import Iterator, Sequence

from playaid.core.keys import Keys
from playaid.core.table import SourceCell, SourceTable
from playaid.sources.scan import Scan, SourceLine


def read(scan: Scan, keys: Keys) -> SourceTable:
    separator = keys.text("separator", ",")
    if len(separator) != 1 or separator in '"\n\r ':
        raise keys.error("separator", 'the separator is one character, such as ";"')
    try:
        return list(records(scan.lines(keys.lines(), keys), separator))
    except csv.Error as error:
        raise keys.error("lines", f"these lines are not valid CSV ({error})", "csv") from None


def records(lines: Sequence[SourceLine], separator: str) -> Iterator[list[SourceCell]]:
    """Each row that holds any text. A quoted cell may run over several lines."""
    texts = (line.text + "\n" for line in lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    place = 0
    for cells in reader:
        row = []
        for text in cells:
            own = lines[place : place + text.count("\n") + 1]
            place += len(own) - 1
            row.append(own[0].cell(text)._replace(places=tuple(line.place for line in own)))
        place = reader.line_num
        if "".join(cells).strip():
            yield row
