"""Derive each chart's CSV from the lines that it cites and the recorded corrections."""
