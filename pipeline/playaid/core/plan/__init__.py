"""One plan for each procedure: its TOML, compiled once into plain data, and then run.

    TOML and charts -> compiler/ -> Plan -> interpreter/ -> Resolution or Odds
                                     `----> serialized for the site's interpreter

In: a chart and its neighbours. Out: a `Plan`, in which every table that a step needs has been
looked up already, so that neither interpreter reads a legend, a label or a TOML file.
Start at `steps.py`, which has the types.
"""
