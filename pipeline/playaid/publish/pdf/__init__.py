"""Play aids: charts measured, packed onto pages, and printed by WeasyPrint."""
