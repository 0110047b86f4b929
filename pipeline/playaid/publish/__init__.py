"""Turn checked charts into the site, the PDFs and the data files."""
