"""Tell a result that a chart could give, in some situation, from a slip of the pen."""

from playaid.core.grid import Grid
from playaid.core.legend import IllegalCell, Legend
from playaid.core.plan.steps import ChooseOutcome, CountHits, Plan, ReadResult, TakeTarget
from playaid.core.plan.tables import Result, Target


class LegalResults:
    """Called with a result's text. It keeps only plain data, so that odds can be pickled."""

    def __init__(self, grid: Grid, plan: Plan) -> None:
        spec = grid.spec
        self._legend: Legend | None = spec.legend if spec.cells == "codes" else None
        self._sides = len(spec.sides) or 1
        self._separator = spec.separator or " / "
        self._steps = (*plan.steps, *plan.after_roll)

    def __call__(self, text: str) -> bool:
        return self._is_given_by_a_step(text) or self._is_in_the_legend(text)

    def _is_given_by_a_step(self, text: str) -> bool:
        results: list[object] = []
        for step in self._steps:
            if isinstance(step, CountHits):
                count, _, noun = text.partition(" ")
                return count.isdigit() and noun in step
            if isinstance(step, ReadResult):
                results += [result for line in step.results.values() for result in line]
            elif isinstance(step, ChooseOutcome):
                results += [outcome.result for outcome in step.outcomes]
            elif isinstance(step, TakeTarget):
                targets = [each for row in step.targets for each in row if isinstance(each, Target)]
                results += [side for each in targets for side in (each.success, each.failure)]
        return any(isinstance(each, Result) and each.hit.text == text for each in results)

    def _is_in_the_legend(self, text: str) -> bool:
        parts = text.split(self._separator) if self._sides > 1 else [text]
        if self._legend is None or len(parts) != self._sides:
            return False
        try:
            for part in parts:
                self._legend.read(part.strip(), derived=True)
        except IllegalCell:
            return False
        return True
