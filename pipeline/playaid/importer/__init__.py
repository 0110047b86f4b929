"""Make a game folder from what an OCR tool or a browser gave its owner."""
