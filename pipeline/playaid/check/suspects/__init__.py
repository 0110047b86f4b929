"""The third line of defence: text that is legal, or has no legend, but looks like a misreading.

In: a chart. Out: warnings, each with the entry that keeps the oddity as printed. Start at
`find.py`. Each other module is one kind of suspect, and yields a `Suspicion` for each.
"""
