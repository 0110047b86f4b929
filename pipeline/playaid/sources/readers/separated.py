"""CSV, with any one character between its cells. A [[scan]] names it, so nothing is guessed."""

from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.separated import InvalidCsv, records
from playaid.core.table import SourceTable
from playaid.sources.scan import Scan


def read(scan: Scan, keys: Keys) -> SourceTable:
    separator = keys.text("separator", ",")
    if len(separator) != 1 or separator in '"\n\r ':
        raise keys.error("separator", 'the separator is one character, such as ";"')
    try:
        return list(records(scan.cited(keys), separator))
    except InvalidCsv as error:
        cause = Message("these lines are not valid CSV ({reason})", reason=error.reason)
        raise keys.error("lines", cause, "csv") from None
