"""Locate the tables in a scan, and the text that belongs to each."""
