"""The kinds of change. Each rewrites a field and its reference mapping, and notes itself there."""

import calendar
import random
import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any

from .layout import Column, Field, Release, as_text

EXACT_FACTORS = ["10", "100", "1000", "0.1", "0.01", "0.001", "60", "1024", "2.54", "12"]
ROUNDED_FACTORS = ["0.45359237", "2.20462262", "0.3048", "3.2808399", "1.609344", "0.621371", "0.39370079", "1.0873"]
DATE_FORMATS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y%m%d", "%d %b %Y", "%B %d, %Y", "%s"]
TIME_FORMATS = ["%Y-%m-%dT%H:%M:%SZ", "%d/%m/%Y %H:%M:%S", "%m/%d/%Y %I:%M:%S %p", "%Y%m%d%H%M%S", "%s", "ms"]
PARENTS = ["details", "info", "attributes", "meta", "props"]
ENVELOPES = [("data",), ("results",), ("response", "rows"), ("payload", "page", "content")]
UNRELATED = ["alpha", "kappa", "field", "attr", "col", "x", "val", "dim"]


def snake(name: str) -> str:
    return re.sub(r"[A-Z]", lambda capital: "_" + capital[0].lower(), name)


def camel(name: str) -> str:
    return re.sub(r"_(.)", lambda joint: joint[1].upper(), name)


class Changer:
    """A change that doesn't apply to the field or the format leaves it alone."""

    def __init__(self, rng: random.Random, release: Release) -> None:
        self.rng, self.release = rng, release
        self.taken = {column.name.lower() for column in release.columns()}

    def fresh(self, *choices: str) -> str:
        """One of the names, made unlike any that either release has."""
        name = self.rng.choice(choices)
        while name.lower() in self.taken:
            name += str(self.rng.randrange(10))
        self.taken.add(name.lower())
        return name

    def unrelated_name(self) -> str:
        return self.fresh(*(f"{stem}{self.rng.randrange(1, 99)}" for stem in UNRELATED))

    def rename(self, field: Field) -> None:
        if self.rng.random() < 0.5:
            self.rename_unrelated(field)
            return
        for column in field.columns:
            name = snake(column.name)
            short = name[0] + re.sub("[aeiou]", "", name[1:])
            similar = [f"item_{name}", camel(f"the_{name}"), f"{name}_value", camel(f"{name}_v2"), short]
            recased = [other for other in (name, camel(name), name.upper()) if other != column.name]
            column.name = self.rng.choice(recased) if self.rng.random() < 0.2 else self.fresh(*similar)
        field.changes.append("rename, similar")

    def rename_unrelated(self, field: Field) -> None:
        for column in field.columns:
            column.name = self.unrelated_name()
        field.changes.append("rename, unrelated")

    def move(self, field: Field) -> None:
        if self.release.format == "csv":
            return
        old = field.columns[0].parents
        places = [(), *((name,) for name in PARENTS), tuple(self.rng.sample(PARENTS, 2))]
        parents = self.rng.choice([place for place in places if place != old])
        for column in field.columns:
            column.parents = parents
            is_single = column.member is None and field.feature.kind != "list"
            column.is_attribute = self.release.format == "xml" and is_single and self.rng.random() < 0.3
        field.changes.append("move or nesting")

    def envelop(self) -> None:
        if self.release.format != "csv":
            self.release.envelope = self.rng.choice([other for other in ENVELOPES if other != self.release.envelope])
            for field in self.release.fields:
                field.changes.append("new envelope")

    def enlist(self, field: Field) -> None:
        column = field.columns[0]
        if self.release.format == "csv" or field.feature.role or field.feature.kind == "list" or column.is_attribute:
            return
        column.member = self.rng.choice(["", "", "value"])
        field.changes.append("scalar to list")

    def retype(self, field: Field) -> None:
        column, kind = field.columns[0], field.feature.kind
        is_typed = self.release.format in ("json", "jsonl")
        convert: Callable[[Any], Any]
        if kind == "boolean" and not field.settings:
            yes, no = self.rng.choice([(1, 0), ("yes", "no"), ("Y", "N"), ("True", "False")])
            convert = {True: yes, False: no}.__getitem__
        elif kind in ("integer", "decimal") and is_typed:
            convert = as_text
        elif kind == "integer" and not field.settings:
            convert = "{:.1f}".format
        else:
            return
        spell = column.spell
        column.spell = lambda instance: convert(spell(instance))
        field.changes.append("type")

    def other_spelling(self, field: Field, choose: Callable[[], tuple[Callable[[Any], Any], str]], change: str) -> None:
        spell, settings = choose()
        while settings == field.settings:
            spell, settings = choose()
        field.respell(spell, settings)
        field.changes.append(change)

    def exact_unit(self, field: Field) -> None:
        def choose() -> tuple[Callable[[Any], Any], str]:
            factor = Decimal(self.rng.choice(EXACT_FACTORS))
            return lambda value: (value * factor).normalize(), f'lav:expr "?value / {factor}"'

        self.other_spelling(field, choose, "unit, exact")

    def rounded_unit(self, field: Field) -> None:
        """An integer keeps the digits that it takes to get it back."""
        factor, is_integer = Decimal(self.rng.choice(ROUNDED_FACTORS)), field.feature.kind == "integer"
        step = Decimal(self.rng.choice(["0.1", "0.01"]))
        expression = f"ROUND(?value / {factor})" if is_integer else f"?value / {factor}"
        field.respell(lambda value: (value * factor).quantize(step), f'lav:expr "{expression}"')
        field.tolerance = step / factor  # half a step, and as much again for a draft that rounds to the old places
        field.changes.append("unit, rounded")

    def date_format(self, field: Field) -> None:
        def choose() -> tuple[Callable[[Any], Any], str]:
            pattern = self.rng.choice(DATE_FORMATS[1:] if field.feature.kind == "date" else TIME_FORMATS[1:])
            if field.settings and self.rng.random() < 0.4:
                pattern = DATE_FORMATS[0] if field.feature.kind == "date" else TIME_FORMATS[0]
                return lambda value: value.strftime(pattern), ""
            if pattern not in ("%s", "ms"):
                return lambda value: value.strftime(pattern), f'lav:dateFormat "{pattern}"'
            ticks, settings = (1, "") if pattern == "%s" else (1000, 'lav:expr "xsd:integer(?value / 1000)" ; ')
            return lambda value: calendar.timegm(value.timetuple()) * ticks, settings + 'lav:dateFormat "%s"'

        self.other_spelling(field, choose, "date format")

    def recode(self, field: Field) -> None:
        rng, values = self.rng, field.feature.codes

        def choose() -> tuple[Callable[[Any], Any], str]:
            codings: list[list[Any]] = [rng.sample(range(1, 10), len(values)), rng.sample("ABCDEGHJK", len(values))]
            if field.feature.kind == "code":
                codings += [[value[:2].upper() for value in values], [value.upper() for value in values]]
            else:
                codings += [["on", "off"], [0, 1]]  # the second says the opposite of what it seems to
            codes = dict(zip(values, rng.choice(codings), strict=True))
            pairs = "  ".join(f'"{code}" "{as_text(value)}"' for value, code in codes.items())
            return codes.__getitem__, f"lav:recode ( {pairs} )"

        self.other_spelling(field, choose, "coding")

    def respell(self, field: Field, exactly: bool = False) -> None:
        """Changes the unit, the date format or the coding: whichever the field has."""
        if field.feature.role:
            return
        if field.feature.kind in ("integer", "decimal"):
            (self.exact_unit if exactly or self.rng.random() < 0.5 else self.rounded_unit)(field)
        elif field.feature.kind in ("date", "time"):
            self.date_format(field)
        elif field.feature.codes:
            self.recode(field)

    def split(self, field: Field) -> None:
        column, name = field.columns[0], field.feature.name
        joint, endings = {
            "name": (" ", ["first", "last"]),
            "time": ("T", ["date", "time"]),
            "date": ("-", ["year", "month", "day"]),
        }[field.feature.kind]
        whole = Field.of(field.feature, name).columns[0].spell

        def part(place: int) -> Column:
            label = self.fresh(f"{column.name}_{endings[place]}")
            return replace(column, name=label, spell=lambda instance: whole(instance).split(joint)[place])

        field.columns = [part(place) for place in range(len(endings))]
        others = "".join(f", '{joint}', ?part{n}" for n in range(2, len(endings) + 1))
        field.settings = f'lav:expr "CONCAT(?value{others})"'
        field.changes.append("split")

    def merge(self, first: Field, second: Field) -> None:
        rng, is_number = self.rng, first.feature.kind == "decimal"
        fields = [first, second] if is_number or rng.random() < 0.7 else [second, first]
        names = [field.feature.name for field in fields]
        joint = rng.choice([",", ", ", " "] if is_number else [" ", ", ", "-", "/"])
        label = self.fresh("_".join(names), "combined", "full")
        column = Column(label, names[0], lambda instance: joint.join(as_text(instance[name]) for name in names))
        is_array = is_number and self.release.format in ("json", "jsonl") and rng.random() < 0.5
        if is_array:
            column.spell = lambda instance: [instance[name] for name in names]
        for place, (field, function) in enumerate(zip(fields, ("STRBEFORE", "STRAFTER"), strict=True)):
            field.columns = [column]
            field.suffix = f"[{place}]" if is_array else ""
            field.settings = "" if is_array else f"lav:expr \"{function}(?value, '{joint}')\""
            field.changes.append("merge")

    def swap_names(self, first: Field, second: Field) -> None:
        a, b = first.columns[0], second.columns[0]
        (a.name, a.parents), (b.name, b.parents) = (b.name, b.parents), (a.name, a.parents)
        for field in (first, second):
            field.changes.append("trap: swapped names")
