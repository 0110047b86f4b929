"""Load charts, look up cells, resolve procedures and work out odds, on the standard library."""
