"""Generated workspaces whose documents are tables of a PostgreSQL server, which Trino can read too."""

import random
import re

from generate import FILE_NAME, SourceMaker, make_concepts, make_relations, put_relations_in_keys
from links import add_links
from model import Attribute, Workspace
from terms import VALUES
from virtual import typed

TYPES = {"integer": "bigint", "decimal": "numeric(25, 6)", "double": "float8", "boolean": "boolean", "date": "date"}


class TableMaker(SourceMaker):
    """Each wrapper has one table, and its attributes mostly take their columns as they are."""

    def __init__(self, rng, workspace, name):
        super().__init__(rng, workspace, name)
        self.source.format, self.has_lists, self.shares_documents = "csv", False, False

    def make_shapes(self):
        return super().make_shapes()[: self.rng.choice([1, 1, 2])]

    def choose_features(self, instance, share, whole_key, may_be_bare, beside_role):
        """Of the instances after the first there is mostly just a foreign key."""
        if may_be_bare and instance.concept.key and not beside_role and self.rng.random() < 0.8:
            return list(instance.concept.key)
        return super().choose_features(instance, share, whole_key, may_be_bare, beside_role)

    def make_attribute(self, attribute, instance):
        plain = Attribute(attribute.name, attribute.feature, attribute.column)
        made = super().make_attribute(attribute, instance)
        return plain if made.expr is FILE_NAME or self.rng.random() < 0.7 else made


class Table:
    """Its key is that of the wrapper's first instance. With the chance `slip` each, it has none, or one that is not
    declared, or one with gaps."""

    def __init__(self, rng, document, slip):
        self.document, self.wrapper = document, document.authors[0]
        self.types = {attribute.column: column_type(attribute) for attribute in document.columns}
        document.rows = [
            {a.column: stored(a, row[a.column], document.source) for a in document.columns} for row in document.rows
        ]
        self.key = [a.column for a in self.wrapper.instances[0].key_attributes if a] if rng.random() >= slip else []
        self.is_declared = rng.random() >= slip
        if self.key:
            if rng.random() >= slip:
                document.rows = [row for row in document.rows if self.has_whole_key(row)]
            document.rows = list({self.key_of(row): row for row in document.rows}.values())

    def key_of(self, row):
        return tuple("".join(row[column]) for column in self.key)

    def has_whole_key(self, row):
        return not {"", self.document.source.missing} & set(self.key_of(row))

    def sql(self, schema):
        name = f"{schema}.{self.wrapper.name}"
        parts = [f"{column} {kind}" for column, kind in self.types.items()] + ["unread int"]
        if self.key and self.is_declared:
            is_primary = all(map(self.has_whole_key, self.document.rows))
            parts.append(f"{'PRIMARY KEY' if is_primary else 'UNIQUE'} ({', '.join(self.key)})")
        rows = [[literal(row[column]) for column in self.types] for row in self.document.rows]
        inserts = [f"INSERT INTO {name} VALUES ({', '.join([*row, '0'])});" for row in rows]
        return "\n".join([f"CREATE TABLE {name} ({', '.join(parts)});", *inserts])


def column_type(attribute):
    is_plain = attribute.feature and not (attribute.recode or attribute.expr or attribute.date_format)
    return TYPES.get(attribute.feature.datatype, "text") if is_plain else "text"


def stored(attribute, cells, source):
    """A column with a type has one spelling for each value, and none that can't be read."""
    if column_type(attribute) == "text":
        return [cell for cell in cells if cell != "oops"]
    return [term.text for cell in cells if cell != source.missing and (term := typed(attribute, cell))]


def literal(cells):
    return "'" + cells[0].replace("'", "''") + "'" if cells else "NULL"


def generate_tables(seed):
    """The workspace, and a table for each of its wrappers."""
    rng = random.Random(f"tables {seed}")
    concepts = make_concepts(rng)[:4]
    for feature in (feature for concept in concepts for feature in concept.own_features):
        if feature.datatype == "dateTime":  # no type holds them both with zones and without
            feature.datatype, feature.pool = "date", VALUES["date"]
    workspace = Workspace(seed, concepts, make_relations(rng, concepts))
    put_relations_in_keys(rng, workspace)
    for number in range(rng.choice([1, 1, 2, 3])):
        TableMaker(rng, workspace, f"s{number}").add_releases()
    workspace.documents = list({document.stem: document for document in workspace.documents}.values())
    slip = rng.choice([0, 0, 0.3])
    tables = [Table(rng, document, slip) for document in workspace.documents]
    add_links(workspace)
    if rng.random() < 0.8:
        workspace.same = []
        for wrapper in workspace.wrappers:
            wrapper.source.local_ids = set()
    return workspace, tables


def relocate(path, settings):
    """Gives a wrapper's file other settings in place of its location."""
    path.write_text(re.sub(r'lav:location "[^"]*"', lambda _: settings, path.read_text()))
