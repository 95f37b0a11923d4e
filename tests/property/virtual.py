"""The virtual graph of a generated workspace, built row by row from the rules that define it."""

from collections import defaultdict
from datetime import date, datetime
from itertools import count, product
from time import strptime
from typing import NamedTuple

from linking import Key
from model import Expression, Instance, Wrapper
from terms import EX, NUMERIC, TYPE, Term, named, plain_number

BOOLEANS = {"true": "true", "1": "true", "yes": "true", "false": "false", "0": "false", "no": "false"}


class Fact(NamedTuple):
    """A triple, and who said it."""

    wrapper: Wrapper
    instance: Instance
    subject: Term
    predicate: Term
    value: Term


def virtual_graph(workspace, conflicts):
    """The sorted triples under the policy "latest" or "keep"."""
    facts, blanks = [], (Term("blank", f"b{number}") for number in count())
    for document in workspace.documents:
        for wrapper, row in product(readers(workspace, document), document.rows):
            facts += row_facts(workspace, wrapper, document, row, blanks)
    if conflicts == "latest":
        facts = preferred(workspace, newest(not_replaced(workspace, facts)))
    return sorted({(fact.subject, fact.predicate, fact.value) for fact in facts})


def readers(workspace, document):
    """Of the fitting releases that fill the same concepts: the one that finds most paths, and then the newest."""
    if not document.rows:
        return []
    present = {attribute.column for attribute in document.columns}
    reaching = [wrapper for wrapper in workspace.wrappers if wrapper.reaches(document)]
    unfit = {
        w.release for w in reaching for a in w.attributes if a.column and a.column not in present and not a.optional
    }
    rivals = defaultdict(list)
    for wrapper in reaching:
        if wrapper.release not in unfit:
            rivals[frozenset(instance.concept for instance in wrapper.instances)].append(wrapper)
    chosen = []
    for group in rivals.values():
        best = max(group, key=lambda w: (sum(a.column in present for a in w.attributes), w.release))
        chosen += [wrapper for wrapper in group if wrapper.release == best.release]
    return chosen


def row_facts(workspace, wrapper, document, row, blanks):
    if wrapper.filter and not wrapper.filter.apply(next(iter(row[wrapper.filtered.column]), None)):
        return
    nodes = defaultdict(list)
    for instance in wrapper.instances:
        for values in occurrences(instance, document, row):
            key = key_of(instance, dict(values), document, row)
            node = Term("iri", workspace.linking.name(key)) if key else next(blanks)
            nodes[instance].append(node)
            yield from (Fact(wrapper, instance, node, TYPE, named(c.name)) for c in instance.concept.lineage)
            yield from (Fact(wrapper, instance, node, named(feature.name), value) for feature, value in values)
    for link in wrapper.links:
        for subject, target in product(nodes[link.subject], nodes[link.target]):
            yield Fact(wrapper, link.subject, subject, named(link.relation.name), target)


def occurrences(instance, document, row):
    """For each thing that the row describes as this instance, its (feature, value) pairs."""
    columns = [[(a.feature, value) for value in read(a, document, row)] for a in instance.attributes]
    groups = zip(*columns, strict=True) if instance.repeated else [[pair for column in columns for pair in column]]
    borrowed = borrowed_key(instance, document, row)
    for group in list(groups) or [[]]:
        values = [(feature, value) for feature, value in group if value]
        if values or any(borrowed) or not (instance.attributes or any(instance.key_attributes)):
            yield values


def borrowed_key(instance, document, row):
    """The values that the relations in its key lead to, with None for each that is not there."""
    attributes = instance.key_attributes[len(instance.concept.key) :]
    return [attribute and next(read(attribute, document, row), None) for attribute in attributes]


def key_of(instance, values, document, row):
    """None unless it is whole."""
    terms = [values.get(part) for part in instance.concept.key] + borrowed_key(instance, document, row)
    return nested_key(instance.concept.key_owner, iter(terms), document.source) if terms and all(terms) else None


def nested_key(owner, terms, source):
    values = tuple((source.name if part in source.local_ids else None, next(terms).text) for part in owner.key)
    return Key(owner, values, tuple(nested_key(r.range.key_owner, terms, source) for r in owner.key_relations))


def read(attribute, document, row):
    """The attribute's values in a row, with None in the place of each that is missing or can't be read."""
    if not attribute.column:
        yield tagged(attribute, typed(attribute, attribute.expr.apply(None, document.name)), None)
    for cell in row.get(attribute.column, []):
        if cell in ("", document.source.missing):
            yield None
        else:
            text = attribute.recode.get(cell, cell)
            value = typed(attribute, attribute.expr.apply(text, document.name) if attribute.expr else text)
            yield tagged(attribute, value, cell)


def tagged(attribute, value, cell):
    tag = attribute.language.apply(cell) if isinstance(attribute.language, Expression) else attribute.language
    return Term(f"@{tag.lower()}", value.text) if tag else value


def typed(attribute, text):
    datatype = attribute.feature.datatype
    try:
        if datatype in NUMERIC:
            text = plain_number(text)
        elif datatype == "boolean":
            text = BOOLEANS[text.lower()]
        elif datatype == "date" and "/" in text:
            text = date(*strptime(text, attribute.date_format)[:3]).isoformat()
        elif datatype == "date":
            text = date.fromisoformat(text).isoformat()
        elif datatype == "dateTime":
            text = datetime.fromisoformat(text).isoformat().replace("+00:00", "Z")
    except (ArithmeticError, KeyError, ValueError):
        return None
    return Term(datatype, text)


def not_replaced(workspace, facts):
    """Below lav:replaces, an instance that the wrapper lacks loses everything, and any other loses what it maps."""
    has = {(fact.wrapper, fact.subject) for fact in facts}
    return [
        fact
        for fact in facts
        if all(
            (newer, fact.subject) in has and fact.predicate not in mapped(newer, fact.instance.concept)
            for newer in workspace.wrappers
            if replaces(newer, fact)
        )
    ]


def replaces(newer, fact):
    return (
        newer.replaces
        and newer.source is fact.wrapper.source
        and newer.release > fact.wrapper.release
        and any(fact.instance.concept.is_a(instance.concept) for instance in newer.instances)
    )


def mapped(wrapper, concept):
    """The predicates that the wrapper gives to nodes that are identified as the concept's are."""
    alike = [i for i in wrapper.instances if concept.is_a(i.concept) or same_identity(concept, i.concept)]
    features = [feature.name for instance in alike for feature in instance.features]
    return {named(name) for name in features + [link.relation.name for link in wrapper.links if link.subject in alike]}


def same_identity(a, b):
    return a.key and a.iri_template == b.iri_template


def topic(fact):
    language = fact.value.kind if fact.value.kind.startswith("@") else None
    return fact.wrapper.source, fact.subject, fact.predicate, language


def newest(facts):
    """For each source, subject, property and language, keeps the last release that gives any value."""
    last = defaultdict(int)
    for fact in facts:
        last[topic(fact)] = max(last[topic(fact)], fact.wrapper.release)
    return [fact for fact in facts if fact.predicate == TYPE or fact.wrapper.release == last[topic(fact)]]


def rank(workspace, fact):
    """The place of its source in the order that its property has, or the nearest concept at or above that one's."""
    name = fact.predicate.text.removeprefix(EX)
    owners = [concept for concept in workspace.concepts if name in (feature.name for feature in concept.own_features)]
    owners += [relation.domain for relation in workspace.relations if relation.name == name]
    names = [name, *(concept.name for concept in owners[0].lineage)] if owners else []
    order = next((workspace.preferences[name] for name in names if name in workspace.preferences), [])
    return order.index(fact.wrapper.source) if fact.wrapper.source in order else len(order)


def preferred(workspace, facts):
    """For each subject, property and language, keeps the first source that gives any value."""
    if not workspace.preferences:
        return facts
    ranked, first = [(fact, topic(fact)[1:], rank(workspace, fact)) for fact in facts], {}
    for _, about, place in ranked:
        first[about] = min(first.get(about, place), place)
    return [fact for fact, about, place in ranked if place == first[about]]
