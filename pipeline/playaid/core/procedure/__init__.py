"""Resolve a whole situation in one fixed form: column, shifts, roll, and what comes next."""
