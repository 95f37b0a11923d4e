"""Writes a generated workspace as the files that Lavish reads."""

import csv
import io
import json
import random
import re
from dataclasses import replace
from itertools import combinations
from xml.sax.saxutils import escape, quoteattr
from zlib import crc32

from linking import iri_of
from model import Expression
from terms import EX

PREFIX = f"@prefix ex: <{EX}> .\n\n"
JSON_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?")


def write(workspace, root):
    """Makes the files under `root` those of the workspace, and touches none that is already right."""
    texts = {root / "ontologies/global.ttl": ontology(workspace)}
    for wrapper in workspace.wrappers:
        texts[root / "wrappers" / wrapper.source.name / f"{wrapper.name}.trig"] = mapping(workspace, wrapper)
    for document in workspace.documents:
        texts[root / "wrappers" / document.source.name / document.name] = WRITERS[document.source.format](document)
    texts |= {root / "links" / name: text for name, text in link_files(workspace).items()}
    for path in [*root.glob("wrappers/*/*"), *root.glob("links/*")]:
        if path not in texts:
            path.unlink()
    for path, text in texts.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or path.read_bytes() != text.encode():
            path.write_bytes(text.encode())


def quoted(text):
    return json.dumps(text, ensure_ascii=False)


def link_files(workspace):
    """The links between instances are dealt out to two files."""
    lines = [f"<{iri_of(left)}> owl:sameAs <{iri_of(right)}> .\n" for left, right in workspace.same]
    of_attributes = [
        f"[ lav:wrapper ex:{wrapper.name} ; lav:name {quoted(a.name)} ] owl:sameAs ex:{a.feature.name} .\n"
        for wrapper in workspace.wrappers
        for a in wrapper.attributes
        if is_linked(workspace, a)
    ]
    files = {"accepted.ttl": lines[::2], "mine.ttl": lines[1::2], "attributes.ttl": of_attributes}
    return {name: PREFIX + "".join(lines) for name, lines in files.items() if lines}


def is_linked(workspace, attribute):
    """Whether a link gives it its feature, and not its wrapper's file."""
    return attribute.feature and workspace.seed % 4 == 0 and crc32(attribute.name.encode()) % 3 == 0


def ontology(workspace):
    in_owl = random.Random(f"vocabulary {workspace.seed}").random() < 0.4
    lines = []
    for concept in workspace.concepts:
        lines += owl_concept(concept) if in_owl else bdi_concept(concept)
        if concept.parent:
            lines.append(f"ex:{concept.name} rdfs:subClassOf ex:{concept.parent.name}")
        if concept.template:
            gaps = [".".join(step.name for step in (*path, feature)) for path, feature in concept.key_parts]
            lines.append(
                f"ex:{concept.name} lav:iri {quoted(concept.template.format(*(f'{{{gap}}}' for gap in gaps)))}"
            )
    names = [relation.name for relation in workspace.relations]
    for relation in workspace.relations:
        domain, target = f"ex:{relation.domain.name}", f"ex:{relation.range.name}"
        # OWL can't say which of several domains goes with which range.
        if in_owl and names.count(relation.name) == 1:
            lines.append(f"ex:{relation.name} a owl:ObjectProperty ; rdfs:domain {domain} ; rdfs:range {target}")
        else:
            lines.append(f"{domain} ex:{relation.name} {target}")
    for name, order in workspace.preferences.items():
        lines.append(f"ex:{name} lav:prefer ( {' '.join(quoted(source.name) for source in order)} )")
    return PREFIX + "".join(f"{line} .\n" for line in lines)


def bdi_concept(concept):
    yield f"ex:{concept.name} a G:Concept ; G:hasFeature " + ", ".join(f"ex:{f.name}" for f in concept.own_features)
    yield from (f"ex:{f.name} rdfs:range xsd:{f.datatype}" for f in concept.own_features if f.datatype != "string")
    if concept.own_key_relations:
        yield listed_key(concept)
    else:
        yield from (f"ex:{part.name} rdfs:subClassOf sc:identifier" for part in concept.own_key)


def owl_concept(concept):
    yield f"ex:{concept.name} a owl:Class"
    for f in concept.own_features:
        yield f"ex:{f.name} a owl:DatatypeProperty ; rdfs:domain ex:{concept.name} ; rdfs:range xsd:{f.datatype}"
    if concept.own_key:
        yield listed_key(concept)


def listed_key(concept):
    """Backwards, because IRIs must follow the members' order and not the list's."""
    return f"ex:{concept.name} owl:hasKey {listed(reversed(concept.own_key + concept.own_key_relations))}"


def listed(terms):
    return f"( {' '.join(f'ex:{term.name}' for term in terms)} )"


def mapping(workspace, wrapper):
    rng, source = random.Random(f"mapping {workspace.seed} {wrapper.name}"), wrapper.source
    settings = [
        "a S:Wrapper",
        f"lav:source {quoted(source.name)}",
        f"lav:version {quoted(wrapper.version)}",
        f'lav:location "{wrapper.stem}-*.{source.format}"',
    ]
    if source.format == "json" and source.nested:
        settings.append('lav:records "$.data.rows[*]"')
    if source.missing:
        settings.append(f"lav:missing {quoted(source.missing)}")
    if wrapper.replaces:
        settings.append("lav:replaces true")
    attributes = [
        attribute_text(source, a, instance.path, is_linked(workspace, a))
        for instance in wrapper.instances
        for a in instance.attributes
    ]
    attributes += [
        attribute_text(source, tag_of(a), ()) for a in wrapper.attributes if isinstance(a.language, Expression)
    ]
    if wrapper.filter:
        settings.append(f"lav:filter {quoted(wrapper.filter.text)}")
        attributes.append(attribute_text(source, wrapper.filtered, ()))
    settings.append("S:hasAttribute\n        " + ",\n        ".join(attributes))
    text = f"{PREFIX}ex:{wrapper.name} " + " ;\n    ".join(settings) + " .\n"
    if can_be_inferred(workspace, wrapper) and rng.random() < 0.6:
        return text
    return text + f"\nex:{wrapper.name} {{\n" + "".join(f"    {line} .\n" for line in named_graph(rng, wrapper)) + "}\n"


def tag_of(attribute):
    return replace(
        attribute, name=f"{attribute.name}_tag", feature=None, recode={}, expr=attribute.language, language=None
    )


def attribute_text(source, attribute, via, linked=False):
    parts = [f"lav:name {quoted(attribute.name)}"]
    if attribute.column and path(source, attribute) != attribute.name:
        parts.append(f"lav:path {quoted(path(source, attribute))}")
    if attribute.feature and not linked:
        parts.append(f"owl:sameAs ex:{attribute.feature.name}")
    if attribute.feature in source.local_ids:
        parts.append("lav:localId true")
    if via:
        parts.append(f"lav:via {listed(via)}" if len(via) > 1 else f"lav:via ex:{via[0].name}")
    if attribute.language:
        is_computed = isinstance(attribute.language, Expression)
        parts.append(f"lav:lang {quoted(f'?{tag_of(attribute).name}' if is_computed else attribute.language)}")
    if attribute.optional:
        parts.append("lav:optional true")
    if attribute.recode:
        parts.append(f"lav:recode ( {' '.join(quoted(text) for pair in attribute.recode.items() for text in pair)} )")
    if attribute.expr:
        parts.append(f"lav:expr {quoted(attribute.expr.text)}")
    if attribute.date_format:
        parts.append(f"lav:dateFormat {quoted(attribute.date_format)}")
    return f"[ {' ; '.join(parts)} ]"


def is_tucked_away(attribute):
    """Renamed columns also move: into an inner object in JSON, and into an attribute in XML."""
    return attribute.column.endswith("_new")


def path(source, attribute):
    if source.format in ("json", "jsonl") and is_tucked_away(attribute):
        return f"inner.{attribute.column}" + ("[*]" if attribute.is_list else "")
    if source.format == "xml" and is_tucked_away(attribute) and not attribute.is_list:
        return f"@{attribute.column}"
    return attribute.column


def can_be_inferred(workspace, wrapper):
    """Whether the features' concepts, and the relations directly between them, are just the wrapper's."""
    plain = [instance for instance in wrapper.instances if not instance.via]
    if not all(set(instance.features) & set(instance.concept.own_features) for instance in plain):
        return False
    for a, b in combinations(plain, 2):
        direct = [r for r in workspace.relations if r.joins(a.concept, b.concept) or r.joins(b.concept, a.concept)]
        linked = [link.relation for link in wrapper.links if {link.subject, link.target} == {a, b}]
        if len(direct) > 1 or direct != linked:
            return False
    return True


def named_graph(rng, wrapper):
    for instance in wrapper.instances:
        if not instance.via:
            own = [f"ex:{feature.name}" for feature in instance.features if feature in instance.concept.own_features]
            yield f"ex:{instance.concept.name} " + (f"G:hasFeature {', '.join(own)}" if own else "a G:Concept")
    for link in wrapper.links:
        if not link.target.via:
            yield f"ex:{link.subject.concept.name} ex:{link.relation.name} ex:{link.target.concept.name}"
        elif rng.random() < 0.5 and sum(other.relation is link.relation for other in wrapper.links) == 1:
            yield f"ex:{link.subject.concept.name} ex:{link.relation.name} ex:{link.relation.range.name}"


def table_rows(document):
    """With a column that no wrapper reads, which also keeps a row of gaps from being a blank line."""
    yield [*(attribute.column for attribute in document.columns), "unread"]
    for row in document.rows:
        yield [*("".join(row[attribute.column]) for attribute in document.columns), "x"]


def csv_text(document):
    out = io.StringIO()
    csv.writer(out, lineterminator="\r\n" if document.source.nested else "\n").writerows(table_rows(document))
    return out.getvalue()


def tsv_text(document):
    return "".join("\t".join(row) + "\n" for row in table_rows(document))


def json_value(cell):
    if not cell:
        return "null"
    return cell if JSON_NUMBER.fullmatch(cell) or cell in ("true", "false") else json.dumps(cell)


def json_record(document, row):
    outer, inner = [], []
    for attribute in document.columns:
        values = ", ".join(map(json_value, row[attribute.column]))
        if attribute.is_list or values:
            member = f'"{attribute.column}": ' + (f"[{values}]" if attribute.is_list else values)
            (inner if is_tucked_away(attribute) else outer).append(member)
    if inner:
        outer.append(f'"inner": {{{", ".join(inner)}}}')
    return f"{{{', '.join(outer)}}}"


def json_text(document):
    records = "[\n" + ",\n".join(json_record(document, row) for row in document.rows) + "\n]"
    return f'{{"data": {{"rows": {records}}}, "next": null}}\n' if document.source.nested else records + "\n"


def jsonl_text(document):
    return "".join(json_record(document, row) + "\n" for row in document.rows)


def xml_record(document, row):
    attributes, elements = "", ""
    for attribute in document.columns:
        for cell in row[attribute.column]:
            if path(document.source, attribute).startswith("@"):
                attributes += f" {attribute.column}={quoteattr(cell)}"
            else:
                elements += f"<{attribute.column}>{escape(cell)}</{attribute.column}>"
    return f"  <row{attributes}>{elements}</row>\n"


def xml_text(document):
    namespace = ' xmlns="http://example.org/rows"' if document.source.nested else ""
    return f"<rows{namespace}>\n" + "".join(xml_record(document, row) for row in document.rows) + "</rows>\n"


WRITERS = {"csv": csv_text, "tsv": tsv_text, "json": json_text, "jsonl": jsonl_text, "xml": xml_text}
