"""Find every fault in a game's files: against its scans, its structure, and likely slips."""
