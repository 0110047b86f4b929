"""Seeded situations for any plan, as a form gives them: a list of texts for each input."""

from fractions import Fraction
from itertools import product

from playaid.core.names import name_key
from playaid.core.plan.steps import FindRecords, WalkPath
from playaid.core.words import show
from playaid.publish.site.controls import control_for


def situations(chance, grid, plan):
    (first, *_) = plan.steps
    if isinstance(first, WalkPath):
        return paths(chance, grid, plan)
    if isinstance(first, FindRecords):
        return record_choices(chance, plan)
    count = min(500, 12 * len(plan.inputs) ** 2 + 20)
    edges = edge_cases(grid, plan) if plan.column_axis and not plan.is_pool else []
    if grid.spec.cells == "successes":
        edges = (random_situation(chance, grid, plan, only_row=True) | case for case in edges)
    return [*edges, *(random_situation(chance, grid, plan) for _ in range(count))]


def edge_cases(grid, plan):
    """Every roll, on and beside each edge of each column, and under every shift and modifier."""
    axis, rolls = grid.column_axis, list(plan.dice.chances)
    rolls += [rolls[0] - 1, rolls[-1] + 1]
    for battle in [scale[0] for scale in axis.spec.scales] or [None]:
        labels = [axis.title(position, battle) for position in axis.positions]
        cases = [
            {axis.name: [value], "roll": [str(roll)]}
            for value in (*labels, *map(show, values_near_edges(axis, battle)))
            for roll in rolls
        ]
        # The odds of a situation stand for all its rolls, and one roll shows its working.
        for turn, (label, change) in enumerate(product(labels, changes(plan, axis))):
            situation = {axis.name: [label]} | change
            cases += [situation, situation | {"roll": [str(rolls[turn % len(rolls)])]}]
        yield from (case | ({"battle": [battle]} if battle else {}) for case in cases)


def values_near_edges(axis, battle):
    if axis.spec.type == "names":
        return []
    spans = [span for band in axis.bands(battle) for span in band]
    ends = {end for span in spans for end in (span.low, span.high) if end is not None}
    return sorted({end + Fraction(halves, 2) for end in ends for halves in range(-2, 3)})


def changes(plan, axis):
    yield {}
    reach = (axis.spec.max_shift or len(axis.positions)) + 1
    for name, most in (("shift", reach), ("modifier", 10)):
        if name in plan.inputs:
            yield from ({name: [str(amount)]} for amount in range(-most, most + 1))


def random_values(chance, asked, battle, count):
    if asked.choices:
        ids = [each.id for each in asked.choices if not each.battles or battle in each.battles]
        return chance.choices(ids, k=count)
    low = int(asked.minimum) if asked.minimum is not None else -3
    high = int(asked.maximum) if asked.maximum is not None else chance.choice([3, 6, 20])
    parts = chance.choice([1, 1, 2, 3]) if asked.type == "number" else 1
    return [show(Fraction(chance.randint(low * parts, high * parts), parts)) for _ in range(count)]


def random_part(chance, asked, battle):
    return "+".join(random_values(chance, asked, battle, chance.choice([0, 0, 1, 1, 2])))


def random_situation(chance, grid, plan, only_row=False):
    battle = chance.choice(list(grid.spec.battles or grid.spec.game.battles) or [None])
    parts = chance.choice([1, 1, 2, 3])
    given = {}
    share_given = chance.choice([0.2, 0.6])
    for name, asked in plan.inputs.items():
        if only_row and name != grid.rows.name:
            continue
        if asked.required or chance.random() < share_given:
            count = chance.randint(1, 2) if asked.many else 1
            if asked.in_parts or (name in plan.operands and asked.many):
                count = parts
            given[name] = random_values(chance, asked, battle, count)
        if name in given and asked.joined:
            given[name] = [random_part(chance, asked, battle) for _ in given[name]]
    if "battle" in given:
        given["battle"] = [battle]
    if plan.is_pool and chance.random() < 0.5:
        count = int(given[plan.steps[-1].dice.input][0])
        given["roll"] = [",".join(map(str, chance.choices(list(plan.dice.chances), k=count)))]
    elif plan.dice and not plan.is_pool and chance.random() < 0.85:
        given["roll"] = [str(chance.choice(list(plan.dice.chances)))]
    return given


def paths(chance, grid, plan):
    keys = [option.value for option in control_for(grid, plan.inputs["path"]).options]
    others = [*plan.steps[0].extras, *plan.steps[0].changes]
    rows = {grid.rows.find(key).position for key in keys if name_key(key) not in others}
    assert rows == set(grid.rows.positions)
    units = plan.inputs[grid.columns.name].choices
    cases = [{grid.columns.name: [unit.id], "path": [key]} for unit in units for key in keys]
    for _ in range(400):
        path = [random_hex(chance, keys) for _ in range(chance.randint(1, 3))]
        cases.append(random_situation(chance, grid, plan) | {"path": path})
    return cases


def random_hex(chance, keys):
    terrains = chance.sample(keys, chance.choice([1, 1, 2, 2, 3]))
    if chance.random() < 0.3:
        return terrains[0]
    return "+".join(key + chance.choice(["", "", "", ":1", ":3"]) for key in terrains)


def record_choices(chance, plan):
    cases = [{name: [each.id]} for name, asked in plan.inputs.items() for each in asked.choices]
    return cases + [case | chance.choice(cases) for case in cases]
