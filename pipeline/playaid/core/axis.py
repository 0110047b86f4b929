"""The rows or the columns of a chart: their labels, and the scale that each battle reads."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from playaid.core.assumed import marked
from playaid.core.bands import Band
from playaid.core.beyond import Beyond
from playaid.core.labels import Label, read_bands, text_at_level
from playaid.core.message import Message
from playaid.core.name_index import NameIndex, index_names
from playaid.core.place import Place
from playaid.core.refusal import Refusal
from playaid.core.scale import End, Landing, Scale, find, spelling
from playaid.core.spec import AxisSpec
from playaid.core.stretches import LineMaker, refusing_line, unreadable_label

LAST_LEVEL = -1  # A label itself, under any groups.


class Axis:
    def __init__(
        self, spec: AxisSpec, labels: Sequence[Label], path: Path, lines: Sequence[int]
    ) -> None:
        self.spec = spec
        self.name = spec.name
        self.labels = tuple(labels)
        self.positions = tuple(at for at, label in enumerate(labels) if not label.is_field)
        self.field_positions = tuple(at for at, label in enumerate(labels) if label.is_field)
        self._places = [Place(str(path), line) for line in lines]
        self._bands: dict[int, list[Band | None]] = {}
        self._scales: dict[str | None, Scale] = {}

    @cached_property
    def names(self) -> NameIndex:
        return index_names(self.labels, self.spec)

    @property
    def first_battle(self) -> str | None:
        """One that reads the top line of a stacked heading, for what has to show some line."""
        return self.spec.scales[0][0] if self.spec.scales and self.spec.scales[0] else None

    def level(self, battle: str | None) -> int:
        """Which line of a stacked heading a battle reads."""
        if not self.spec.scales:
            return LAST_LEVEL
        for level, battles in enumerate(self.spec.scales):
            if battle in battles:
                return level
        raise self._needs_battle().error()

    def title(self, position: int, battle: str | None = None) -> str:
        if position >= len(self.labels):
            return self.scale(battle).titles[position]
        label = self.labels[position]
        if self.spec.scales and battle:
            return text_at_level(label, self.level(battle))
        return label.name

    def beyond_at(self, position: int) -> Beyond | None:
        """What a position after the last label stands for."""
        return (
            self.spec.beyond[position - len(self.labels)] if position >= len(self.labels) else None
        )

    @property
    def answering_positions(self) -> list[int]:
        """Each label, and then each end past which the chart gives a result."""
        past = [at for at, end in enumerate(self.spec.beyond, len(self.labels)) if end.result]
        return [*range(len(self.labels)), *past]

    def bands(self, battle: str | None = None) -> list[Band]:
        """The numbers that each label covers. A label that cannot be read is refused."""
        bands = []
        for position, band in enumerate(self._bands_at(self.level(battle))):
            if band is None:
                label, place = self.labels[position], self._places[position]
                raise unreadable_label(self.spec, label, place).error()
            bands.append(band)
        return bands

    def find(self, value: object, battle: str | None = None) -> Landing:
        """Place one input, with no house rule."""
        return find(self.scale(battle), value)

    def scale(self, battle: str | None = None) -> Scale:
        if not self.spec.scales:
            battle = None
        if battle not in self._scales:
            self._scales[battle] = self._prepare_scale(battle)
        return self._scales[battle]

    def _prepare_scale(self, battle: str | None) -> Scale:
        bands: tuple[Band | None, ...] | Refusal
        ends: tuple[End, End] = (None, None)
        titles = tuple(self.title(position, battle) for position in range(len(self.labels)))
        if self.spec.type == "names":
            bands = Refusal(Message("{axis} takes a name.", axis=self.name), "unknown-name")
            line = refusing_line(bands)
        elif self.spec.scales and battle is None:
            bands = self._needs_battle()
            line = refusing_line(bands)
        else:
            level = self.level(battle)
            bands = tuple(self._bands_at(level))
            maker = LineMaker(self.spec, self.labels, self._places, bands, level)
            line, ends = maker.line(), maker.ends()
            titles += maker.titles_beyond()
        return Scale(
            name=self.name,
            type=self.spec.type,
            titles=titles,
            positions=self.positions,
            max_shift=self.spec.max_shift,
            cap_mark=marked("", self.spec.assumed.get("max_shift")),
            names=self.names,
            spellings=self._spellings(battle),
            line=line,
            ends=ends,
            bands=bands,
            dice=self.spec.dice,
        )

    def _spellings(self, battle: str | None) -> dict[str, int]:
        spellings: dict[str, int] = {}
        rivalled = set()
        for position, label in enumerate(self.labels):
            parts = (self.title(position, battle),) if battle else label.path
            for text in map(spelling, (label.raw, label.name, *parts)):
                if spellings.setdefault(text, position) != position:
                    rivalled.add(text)
        if self.spec.scales and not battle:  # Only the battle can say whose line is meant.
            return {text: spellings[text] for text in spellings if text not in rivalled}
        return spellings

    def _bands_at(self, level: int) -> list[Band | None]:
        if level not in self._bands:
            self._bands[level] = read_bands(self.labels, self.spec, level)
        return self._bands[level]

    def _needs_battle(self) -> Refusal:
        battles = tuple(battle for scale in self.spec.scales for battle in scale)
        template = "The {axis} bands differ by battle. Give battle= {battles:or}."
        return Refusal(Message(template, axis=self.name, battles=battles), "missing-input")
