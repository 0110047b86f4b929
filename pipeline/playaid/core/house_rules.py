"""Rules of ours for gaps that a chart leaves. Each is declared, switchable and named when used."""

from collections.abc import Mapping
from typing import NamedTuple

from playaid.core.keys import Keys
from playaid.core.names import unknown_name

_ROUNDINGS = {"down": "round down", "up": "round up", "nearest": "round to the nearest"}
SETTINGS = {
    "rounding": {**_ROUNDINGS, "off": "refuse a value between columns"},
    "halving": {**_ROUNDINGS, "off": "keep the fraction"},
    "off_table": {"stop": "stop at the end of the table", "off": "refuse a shift off the table"},
}


class HouseRule(NamedTuple):
    name: str
    setting: str
    gap: str  # What the chart leaves unsaid.

    @property
    def ruling(self) -> str:
        return SETTINGS[self.name][self.setting]

    @property
    def credit(self) -> str:
        return f"house rule {self.name}={self.setting}"


def read_house_rules(chart: Keys) -> dict[str, HouseRule]:
    chart.table("house_rules", " ".join(SETTINGS))
    return {
        name: HouseRule(name, keys.choice("default", SETTINGS[name]), keys.text("gap"))
        for name, keys in chart.named_tables("house_rules", "default gap").items()
    }


def in_force(
    declared: Mapping[str, HouseRule], inputs: Mapping[str, object]
) -> dict[str, HouseRule]:
    """The rules that are on, once the inputs have switched them."""
    rules = {}
    for name, rule in declared.items():
        setting = str(inputs.get(name, rule.setting)).lower()
        if setting not in SETTINGS[name]:
            raise unknown_name(f"{name} setting", setting, SETTINGS[name])
        if setting != "off":
            rules[name] = rule._replace(setting=setting)
    return rules
