"""What the invented charts say."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random


@dataclass
class InventedChart:
    title: str
    rows: list[list[str]]  # The headings first, and each row's label first.
    axis: str = ""  # Printed over the headings.
    groups: list[str] = field(default_factory=list)  # Each over an equal share of the headings.
    notes: list[str] = field(default_factory=list)
    rule: str = ""
    has_words: bool = False  # Its cells are phrases, which may wrap.


_SUBJECTS = [
    "Assault",
    "Barrage",
    "Melee",
    "Ambush",
    "Siege",
    "Boarding",
    "Skirmish",
    "Volley",
    "Raid",
    "Pursuit",
    "Rally",
]
_CORNERS = ("Die", "Die Roll", "Roll", "Dice", "DR")
_ODDS = ((1, 4), (1, 3), (1, 2), (1, 1), (3, 2), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (7, 1))
_CODES = (
    ("AE", "AR", "NE", "EX", "DR", "DE"),
    ("Ae", "A2", "A1", "-", "D1", "D2", "D3", "De"),
    ("3/0", "2/0", "2/1", "1/1", "1/2", "0/2", "0/3"),
    ("E/-", "2/-", "1/1", "-/1", "-/2R", "1/E", "-/E"),
    ("-", "P", "S", "B", "1B", "2B", "K"),
    ("Elim", "Rout", "Back", "Hold", "Push", "Break"),
    ("A3", "A1", "•", "Ex", "Dr", "Dr2", "De"),
)
_MEANINGS = (
    "The attacker loses one step.",
    "All units retreat two hexes.",
    "Nothing happens.",
    "Both sides lose a unit.",
    "The defender is disrupted until the next turn.",
    "The leader must check for a wound.",
    "Every unit in the hex is removed.",
    "The winner may advance.",
)
_TERRAIN = [
    "Clear",
    "Woods",
    "Marsh",
    "Hills",
    "Village",
    "Orchard",
    "Dunes",
    "Ford",
    "Stone Bridge",
    "Sunken Road",
    "Deep Forest",
    "Ruins",
    "Stream",
    "Mountain Pass",
    "Ice",
]
_EFFECTS = [
    "No effect",
    "Defender doubled",
    "Shift 1 left",
    "Not allowed",
    "Attacker halved",
    "+1 to the roll",
    "Cavalry may not charge into or out of it",
    "Blocks line of sight",
    "Units must stop on entering",
]
_EVENTS = [
    "Fog",
    "Clear skies",
    "Heavy rain",
    "No event",
    "Mutiny",
    "Supplies arrive",
    "Draw 2 cards",
    "Lose 1 step",
    "A storm scatters the fleet and no ship may leave port this turn",
    "The governor dies and every garrison must check its morale at once",
    "Reinforcements are delayed by one turn",
    "Snow closes all of the passes",
]
_PROSE = [
    "a",
    "unit",
    "that",
    "begins",
    "its",
    "move",
    "in",
    "an",
    "enemy",
    "zone",
    "of",
    "control",
    "may",
    "leave",
    "it",
    "only",
    "by",
    "paying",
    "two",
    "more",
    "points",
    "and",
    "must",
    "stop",
    "at",
    "once",
    "if",
    "it",
    "enters",
    "another",
    "the",
    "owning",
    "player",
    "decides",
    "which",
    "of",
    "his",
    "units",
    "take",
    "the",
    "losses",
    "before",
    "any",
    "retreat",
    "is",
    "made",
    "leaders",
    "stacked",
    "with",
    "a",
    "routed",
    "unit",
    "go",
    "with",
    "it",
    "when",
    "supply",
    "is",
    "traced",
    "along",
    "a",
    "road",
    "the",
    "line",
    "may",
    "be",
    "of",
    "any",
    "length",
]


def invent_chart(random: Random) -> InventedChart:
    kinds: list[Callable[[Random], InventedChart]] = [_combat, _combat, _fire, _fire, _terrain]
    kinds += [_events, _grouped, _modifiers]
    chart = random.choice(kinds)(random)
    if random.random() < 0.5:
        chart.rule = f"{random.randint(3, 19)}.{random.randint(1, 9)}"
    return chart


def prose(random: Random, words: int) -> str:
    sentences = []
    while words > 0:
        length = random.randint(7, 18)
        start = random.randrange(len(_PROSE) - length)
        sentences.append(" ".join(_PROSE[start : start + length]).capitalize() + ".")
        words -= length
    return " ".join(sentences)


def _rolls(random: Random) -> list[str]:
    low, high = random.choice(((1, 6), (1, 6), (2, 12), (0, 9), (1, 10), (-1, 8)))
    rolls = [str(roll) for roll in range(low, high + 1)]
    if low == -1:
        rolls[-1] += "+"
    return rolls


def _rising(
    random: Random, results: tuple[str, ...], rolls: list[str], width: int
) -> list[list[str]]:
    """Rows whose results get better to the right and downwards, a little unevenly."""
    rows = []
    for down, roll in enumerate(rolls):
        places = [
            (down / len(rolls) + across / width) / 2 + random.uniform(-0.08, 0.16)
            for across in range(width)
        ]
        picks = [min(max(int(place * len(results)), 0), len(results) - 1) for place in places]
        rows.append([roll, *(results[pick] for pick in picks)])
    return rows


def _combat(random: Random) -> InventedChart:
    width = random.randint(4, 9)
    start = random.randint(0, len(_ODDS) - width)
    link = random.choice(":-")
    odds = [f"{left}{link}{right}" for left, right in _ODDS[start : start + width]]
    codes = random.choice(_CODES)
    rows = [[random.choice(_CORNERS), *odds], *_rising(random, codes, _rolls(random), width)]
    notes = [
        f"{code} = {meaning}"
        for code, meaning in zip(codes, _MEANINGS, strict=False)
        if code.isalnum()
    ]
    title = f"{random.choice(_SUBJECTS)} Results Table"
    return InventedChart(title, rows, random.choice(("", "Combat Odds")), notes=notes)


def _fire(random: Random) -> InventedChart:
    width = random.randint(4, 10)
    headings, low = [], 1
    for index in range(width - 1):
        high = low + random.randint(0, index)
        headings.append(f"{low}-{high}" if high > low else str(low))
        low = high + 1
    results = ("-", "-", *map(str, range(1, random.choice((4, 6, 9, 14)))))
    rows = [[random.choice(_CORNERS), *headings, f"{low}+"]]
    rows += _rising(random, results, _rolls(random), width)
    notes = []
    if random.random() < 0.4:
        notes.append("* The firing unit is out of ammunition.")
        for row in rows[-2:]:
            row[-1] += "*"
    return InventedChart(
        f"{random.choice(_SUBJECTS)} Fire Table", rows, "Fire Strength", notes=notes
    )


def _terrain(random: Random) -> InventedChart:
    rows = [["Terrain", "Foot Cost", "Horse Cost", "Effect on Combat"]]
    for name in random.sample(_TERRAIN, random.randint(4, 9)):
        costs = [random.choice(("1", "2", "3", "4", "1/2", "+1", "NA", "All")) for _ in range(2)]
        rows.append([name, *costs, random.choice(_EFFECTS)])
    notes = []
    if random.random() < 0.5:
        rows[2][0] += "^1"
        rows[-1][0] += "^2"
        notes = ["1. Only in dry weather.", "2. Guns may enter only by road."]
    return InventedChart("Terrain Effects Chart", rows, notes=notes, has_words=True)


def _events(random: Random) -> InventedChart:
    rolls = random.choice(
        (list("123456"), ["2-3", "4-5", "6", "7", "8-9", "10-12"], ["1-2", "3-4", "5", "6"])
    )
    rows = [
        [roll, event] for roll, event in zip(rolls, random.sample(_EVENTS, len(rolls)), strict=True)
    ]
    header = [random.choice(_CORNERS[:4]), random.choice(("Event", "Result"))]
    return InventedChart(f"{random.choice(_SUBJECTS)} Events", [header, *rows], has_words=True)


def _grouped(random: Random) -> InventedChart:
    each = random.choice((["Near", "Far"], ["Line", "Column", "Square"]))
    groups = random.sample(["Infantry", "Cavalry", "Artillery"], 2)
    rows = [[random.choice(_CORNERS), *each * 2]]
    rows += _rising(random, random.choice(_CODES), _rolls(random), len(each) * 2)
    return InventedChart(f"{random.choice(_SUBJECTS)} Chart", rows, groups=groups)


def _modifiers(random: Random) -> InventedChart:
    names = ["Militia", "Regulars", "Guards", "Lancers", "Gunners", "Marines"][
        : random.randint(3, 6)
    ]
    headings = ["Spring", "Summer", "Autumn", "Winter"][: random.randint(2, 4)]
    results = random.choice(
        (("-3", "-2", "-1", "0", "+1", "+2"), ("10%", "25%", "40%", "75%", "100%"))
    )
    rows = [
        ["Troops", *headings],
        *([name, *random.choices(results, k=len(headings))] for name in names),
    ]
    return InventedChart(f"{random.choice(_SUBJECTS)} Season Table", rows)
