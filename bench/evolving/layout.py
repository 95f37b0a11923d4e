"""How a release lays the facts out: its document, and the wrapper that reads them back."""

import csv
import io
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any
from xml.etree import ElementTree

from .facts import Feature, Instance

PREFIX = "@prefix ex: <http://example.org/changes#> .\n"
SOURCE = "items"
FORMATS = ["csv", "json", "jsonl", "xml"]


def plain(value: Any) -> Any:
    return value.isoformat() if isinstance(value, date) else value


def as_text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    return f"{cell:f}" if isinstance(cell, Decimal) else str(cell)


def as_json(number: Decimal) -> int | float:
    return float(number) if "." in as_text(number) else int(number)


@dataclass(eq=False)
class Column:
    name: str
    of: str  # the feature without whose value it is empty
    spell: Callable[[Instance], Any]
    parents: tuple[str, ...] = ()
    member: str | None = None  # for a list of one: the name of its member's field, or "" for the bare value
    is_attribute: bool = False  # in XML

    def cell(self, instance: Instance) -> Any:
        return None if instance[self.of] is None else self.spell(instance)


@dataclass(eq=False)
class Field:
    """A feature in a release. In `settings`, ?partN is the Nth column."""

    feature: Feature
    columns: list[Column]
    settings: str = ""
    suffix: str = ""  # of the path
    is_mapped: bool = True
    tolerance: Decimal = Decimal(0)
    changes: list[str] = field(default_factory=list)

    @staticmethod
    def of(feature: Feature, name: str) -> "Field":
        return Field(feature, [Column(name, feature.name, lambda instance: plain(instance[feature.name]))])

    def respell(self, spell: Callable[[Any], Any], settings: str) -> None:
        name = self.feature.name
        self.columns[0].spell = lambda instance: spell(instance[name])
        self.settings = settings


@dataclass
class Release:
    version: str
    format: str
    fields: list[Field]
    envelope: tuple[str, ...] = ()
    writes_null: bool = False  # for a missing value in JSON, which is otherwise left out

    @property
    def file(self) -> str:
        return f"v{self.version}.{self.format}"

    def columns(self) -> list[Column]:
        return list(dict.fromkeys(column for each in self.fields for column in each.columns))

    def document(self, instances: list[Instance]) -> str:
        if self.format == "csv":
            return self.table(instances)
        if self.format == "xml":
            return self.tree(instances)
        records = [self.record(instance) for instance in instances]
        if self.format == "json":
            return json.dumps(self.enveloped(records), default=as_json, ensure_ascii=False, indent=1) + "\n"
        return "".join(json.dumps(self.enveloped(record), default=as_json) + "\n" for record in records)

    def table(self, instances: list[Instance]) -> str:
        text, columns = io.StringIO(), self.columns()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(column.name for column in columns)
        for instance in instances:
            cells = [column.cell(instance) for column in columns]
            writer.writerow("|".join(c) if isinstance(c, list) else "" if c is None else as_text(c) for c in cells)
        return text.getvalue()

    def record(self, instance: Instance) -> dict[str, Any]:
        record: dict[str, Any] = {}
        for column in self.columns():
            cell = column.cell(instance)
            if column.member is not None:
                cell = [] if cell is None else [{column.member: cell, "origin": "api"} if column.member else cell]
            if cell is not None or self.writes_null:
                parent = record
                for name in column.parents:
                    parent = parent.setdefault(name, {})
                parent[column.name] = cell
        return record

    def enveloped(self, content: Any) -> Any:
        for name in reversed(self.envelope):
            content = {"ok": True, name: content, "links": [{"rel": "docs"}, {"rel": "terms"}]}
        return content

    def tree(self, instances: list[Instance]) -> str:
        root = holder = ElementTree.Element("export")
        for name in self.envelope:
            ElementTree.SubElement(holder, "generator").text = "api"
            holder = ElementTree.SubElement(holder, name)
        for instance in instances:
            record = ElementTree.SubElement(holder, "item")
            for column in self.columns():
                if (cell := column.cell(instance)) is not None:
                    add_element(record, column, cell)
        ElementTree.indent(root)
        return ElementTree.tostring(root, encoding="unicode") + "\n"

    def records_path(self) -> str:
        if self.format == "xml":
            return "/".join(["/export", *self.envelope, "item"])
        return ".".join(["$", *self.envelope]) + "[*]" * (self.format == "json") if self.envelope else ""

    def path(self, column: Column) -> str:
        if self.format == "xml":
            members = [] if column.member is None else [column.member or "entry"]
            return "/".join([*column.parents, "@" * column.is_attribute + column.name, *members])
        members = [column.member] if column.member else []
        return ".".join([*column.parents, column.name + "[*]" * (column.member is not None), *members])

    def attributes(self, each: Field) -> list[str]:
        name = each.feature.name
        settings = each.settings.replace("?part", f"?{name}_")
        if each.feature.kind == "list" and self.format == "csv":
            settings = 'lav:split "|"'
        paths = [f'lav:path "{self.path(column)}{each.suffix}"' for column in each.columns]
        first = " ; ".join(filter(None, [f'lav:name "{name}" ; owl:sameAs ex:{name}', paths[0], settings]))
        return [first, *(f'lav:name "{name}_{n}" ; {path}' for n, path in enumerate(paths[1:], 2))]

    def wrapper(self) -> str:
        records = self.records_path()
        attributes = [f"        [ {text} ]" for each in self.fields if each.is_mapped for text in self.attributes(each)]
        return (
            f'{PREFIX}\nex:{SOURCE}_v{self.version} a S:Wrapper ;\n    lav:source "{SOURCE}" ; '
            f'lav:version "{self.version}" ;\n    lav:location "{self.file}" ;\n'
            + (f'    lav:records "{records}" ;\n' if records else "")
            + "    S:hasAttribute\n"
            + ",\n".join(attributes)
            + " .\n"
        )


def add_element(record: ElementTree.Element, column: Column, cell: Any) -> None:
    parent = record
    for name in column.parents if column.member is None else (*column.parents, column.name):
        child = parent.find(name)
        parent = ElementTree.SubElement(parent, name) if child is None else child
    if column.is_attribute:
        parent.set(column.name, as_text(cell))
        return
    tag = column.name if column.member is None else column.member or "entry"
    for value in cell if isinstance(cell, list) else [cell]:
        ElementTree.SubElement(parent, tag).text = as_text(value)


def ontology(features: list[Feature]) -> str:
    lines = [
        PREFIX,
        "ex:Item a G:Concept ; ex:belongsTo ex:Group .",
        "ex:Group a G:Concept ; G:hasFeature ex:groupName .",
    ]
    if not any(feature.role == "foreign" for feature in features):
        lines = [PREFIX, "ex:Item a G:Concept ."]
    for feature in features:
        concept = "Group" if feature.role == "foreign" else "Item"
        key = " ; rdfs:subClassOf sc:identifier" if feature.role else ""
        name = f"ex:{feature.name}"
        lines.append(f"ex:{concept} G:hasFeature {name} . {name} rdfs:range xsd:{feature.datatype}{key} .")
    return "\n".join(lines) + "\n"
