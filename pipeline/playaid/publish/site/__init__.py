"""The site: each game's pages, then MkDocs over them all."""
