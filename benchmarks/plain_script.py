"""The baseline for a build: the obvious script on the same four packages.

python -m benchmarks.plain_script TABLES OUT
"""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pandera.pandas as pa
import weasyprint


def main(tables: Path, out: Path) -> None:
    docs = out / "docs"
    docs.mkdir(parents=True, exist_ok=True)
    sections = []
    for csv in sorted(tables.glob("*/*.csv")):
        frame = pd.read_csv(csv, dtype=str, na_filter=False)
        columns = {name: pa.Column(str, pa.Check.isin(set(frame[name]))) for name in frame.columns}
        pa.DataFrameSchema(columns).validate(frame)
        name, table = f"{csv.parent.name}-{csv.stem}", frame.to_html(index=False)
        (docs / f"{name}.md").write_text(f"# {name}\n\n{table}\n", "utf-8")
        sections.append(f"<h2>{name}</h2>{table}")
    (docs / "index.md").write_text("# Charts\n")
    (out / "mkdocs.yml").write_text("site_name: Charts\ntheme:\n  name: material\n")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=out, check=True)
    weasyprint.HTML(string="".join(sections)).write_pdf(out / "charts.pdf")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
