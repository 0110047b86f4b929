"""Rules of ours for gaps that a chart leaves. Each is declared, switchable and named when used."""

from collections.abc import Mapping
from typing import NamedTuple

from playaid.core.keys import Keys
from playaid.core.names import unknown_name

OFF = "off"
_ROUNDINGS = {"down": "round down", "up": "round up", "nearest": "round to the nearest"}
SETTINGS = {
    "rounding": {**_ROUNDINGS, OFF: "refuse a value between columns"},
    "halving": {**_ROUNDINGS, OFF: "keep the fraction"},
    "off_table": {"stop": "stop at the end of the table", OFF: "refuse a shift off the table"},
}

# The house rules that are on, each with its setting.
Rules = Mapping[str, str]
NO_RULES: Rules = {}


class HouseRule(NamedTuple):
    name: str
    setting: str
    gap: str  # What the chart leaves unsaid.

    @property
    def ruling(self) -> str:
        return SETTINGS[self.name][self.setting]


def read_house_rules(chart: Keys) -> dict[str, HouseRule]:
    chart.table("house_rules", " ".join(SETTINGS))
    return {
        name: HouseRule(name, keys.choice("default", SETTINGS[name]), keys.text("gap"))
        for name, keys in chart.named_tables("house_rules", "default gap").items()
    }


def default_rules(declared: Mapping[str, HouseRule]) -> Rules:
    return {name: rule.setting for name, rule in declared.items() if rule.setting != OFF}


def switched(rules: Rules, name: str, given: object) -> Rules:
    """The rules that are on, once a player has set one."""
    setting = str(given).lower()
    if setting not in SETTINGS[name]:
        raise unknown_name(f"{name} setting", setting, SETTINGS[name])
    changed = {**rules, name: setting}
    if setting == OFF:
        del changed[name]
    return changed


def credit(name: str, rules: Rules) -> str:
    """How an answer names a house rule that decided it."""
    return f"house rule {name}={rules[name]}"
