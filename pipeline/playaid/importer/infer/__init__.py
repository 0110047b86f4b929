"""Work out what a table is: its header, axes, dice and legend, and what is suspect in it."""
