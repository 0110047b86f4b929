"""Print as JSON the tables that img2table finds in a file, reading with RapidOCR's PP-OCRv6.

`make bench-pictures` gives it an environment of its own, since its OpenCV clashes with playaid's.
"""

import json
import sys

from img2table.document import PDF, Image
from img2table.ocr import RapidOCR


def main(path: str) -> None:
    document = PDF(path) if path.endswith(".pdf") else Image(path, detect_rotation=True)
    found = document.extract_tables(
        ocr=RapidOCR(), implicit_rows=True, implicit_columns=True, borderless_tables=True
    )
    if isinstance(found, dict):
        found = [table for page in found.values() for table in page]
    tables = [
        [[cell.value or "" for cell in row] for row in table.content.values()] for table in found
    ]
    print(json.dumps(tables))


if __name__ == "__main__":
    main(sys.argv[1])
