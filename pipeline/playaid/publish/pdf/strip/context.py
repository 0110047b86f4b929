"""What every part of a strip is worded from, and what it is made of."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from playaid.core.assumed import covering
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.plan.amounts import Term
from playaid.core.plan.steps import AddUp, Plan
from playaid.core.words import listing
from playaid.publish.pdf.runs import ASSUMED_SIGN

FROM_A_CHART = "See"  # It stands where the amount would, as the amount is on another chart.
_SHORTEST_TOPIC = 4  # In letters. A shorter word of a title, such as "an", is no topic.
_NOT_TOPICS = {"table", "chart", "result", "results", "effect", "effects"}


class Item(NamedTuple):
    """A line under a step, such as `+1` and `Air support`."""

    amount: str
    text: str


class StripStep(NamedTuple):
    text: str
    items: Sequence[Item] = ()


class Procedure(NamedTuple):
    """A plan, as one battle plays it."""

    plan: Plan
    grid: Grid
    charts: GameCharts
    battle: str | None

    @property
    def terms(self) -> Iterator[Term]:
        """Every shift, modifier, change of strength and part of a total."""
        yield from self.plan.terms
        for step in self.plan.steps:
            if isinstance(step, AddUp):
                yield from step.terms

    def is_played(self, battles: Sequence[str]) -> bool:
        """Whether something that is for these battles, or with none for all, is in this one."""
        return not battles or not self.battle or self.battle in battles

    def label(self, name: str) -> str:
        """What an input is called within a sentence."""
        asked = self.plan.inputs.get(name)
        return in_sentence(asked.label if asked else name.replace("_", " "))

    def chart_title(self, name: str) -> str:
        spec = self.charts.grid(name).spec
        if name == self.grid.spec.name:
            return "this chart"
        return with_rule(spec.title, spec.rule)

    def charts_behind(self, term: Term) -> list[str]:
        """Those whose rows decide whether a term applies, as a terrain chart's do."""
        inputs = [self.plan.inputs[name] for name in term.scope.only if name in self.plan.inputs]
        sources = [source for asked in inputs for source in asked.rows_of]
        return [source.chart for source in sources if self.is_played(source.battles)]

    def columns_on_topic(self, name: str) -> list[int]:
        """A chart's columns that are named for this procedure, whether or not a step reads them.

        "Resolve combat"      Terrain | Move | Sight | Combat      <- this column
        """
        topics = _topics(" ".join([self.plan.title, *self.grid.spec.aliases]))
        labels = enumerate(self.charts.grid(name).columns.labels)
        return [position for position, label in labels if topics & _topics(label.name)]

    def assumes(self, *keys: str) -> bool:
        return any(covering(self.grid.spec.assumed, *key.split(".")) for key in keys)


def _topics(text: str) -> set[str]:
    words = re.findall(r"[^\W\d]+", text.casefold())
    return {word for word in words if len(word) >= _SHORTEST_TOPIC} - _NOT_TOPICS


def with_items(text: str, items: Sequence[Item], joiner: str = " by") -> StripStep:
    """A step with its list. A list of nothing but charts is run into the sentence."""
    if not items:
        return StripStep(f"{text}.")
    if all(item.amount == FROM_A_CHART for item in items):
        return StripStep(f"{text}{joiner} {listing((item.text for item in items), 'and')}.")
    return StripStep(f"{text}:", items)


def flagged(text: str, is_assumed: bool) -> str:
    return f"{text}\xa0{ASSUMED_SIGN}" if is_assumed else text


def with_rule(text: str, rule: str) -> str:
    return f"{text} ({rule})" if rule else text


def in_sentence(label: str) -> str:
    """`Morale Rating` becomes `morale rating`, and `SP` stays as it is."""
    words = []
    for word in label.split(" "):
        is_abbreviation = sum(letter.isupper() for letter in word) > 1 or len(word) == 1
        words.append(word if is_abbreviation else word.lower())
    return " ".join(words)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
