"""Suspects: text that is legal, or in a chart with no legend, but looks like a misreading."""
