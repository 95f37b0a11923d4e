"""Random edits of oddly formatted ontologies, held against a model and against rdflib's reading of the text.

LAV_SEED=n replays one seed, and LAV_SEEDS=n runs seeds 1 to n.
"""

import os
import random
import re
import unittest

from rdflib import OWL, RDF, RDFS, XSD, BNode, Graph, Namespace, URIRef
from rdflib.collection import Collection

from harness import Case, until

EX = Namespace("http://example.org/odd#")
G = Namespace("http://www.essi.upc.edu/~snadal/BDIOntology/Global/")
IDENTIFIER = URIRef("http://schema.org/identifier")
PREFIXES = {"ex": EX, "G": G, "rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD, "sc": "http://schema.org/"}
EDITS_PER_SEED = 8
TEXTS = ["plain", 'a "quoted" # text ; . ,', "two\nlines\r\\", "Zoë 😀", "<urn:x> ] )"]
NOISE = ['"# no comment ; ."', '"""long ,\n# still text"""@en', "12", "true", "'x'^^xsd:token", "[ rdfs:label 'in' ; ]"]


class Author:
    """Writes sentences, each a subject and its predicates with their objects, by habits that it keeps or doesn't."""

    def __init__(self, dice):
        self.dice = dice
        self.comments = 0
        self.wildness = dice.choice([0, 0.1, 0.6])
        self.indent = dice.choice(["  ", "    ", "\t"])
        self.habits = {
            ",": dice.choice([", ", " , ", ",", ",\n" + self.indent * 2, "\n" + self.indent * 2 + ", "]),
            ";": dice.choice([" ; ", ";", " ;\n" + self.indent, ";\n" + self.indent, "\n" + self.indent + "; "]),
            ".": dice.choice([" .", " .", "\n" + self.indent + ".", " ;\n."]),
        }

    def comment(self):
        self.comments += 1
        return f'# note {self.comments}: ex:a ; "b . '

    def gap(self, usual=" "):
        if self.dice.random() >= self.wildness:
            return usual
        return self.dice.choice([" ", "   ", "\n", "\n\n\t", f" {self.comment()}\n  ", f"\n{self.comment()}\n"])

    def mark(self, mark):
        if self.dice.random() < self.wildness:
            return self.gap() + self.dice.choice([mark, mark, "; ;" if mark == ";" else mark]) + self.gap()
        comment = f"  {self.comment()}" if self.dice.random() < 0.3 else ""
        return self.habits[mark].replace("\n", comment + "\n")

    def term(self, term):
        if isinstance(term, list):
            return "(" + "".join(self.gap() + self.term(member) for member in term) + self.gap() + ")"
        return f"<{EX}{term[3:]}>" if term.startswith("ex:") and self.dice.random() < self.wildness / 3 else term

    def sentence(self, subject, groups):
        lists = (self.term(verb) + self.gap() + self.joined(map(self.term, objects), ",") for verb, objects in groups)
        return self.term(subject) + self.gap() + self.joined(lists, ";") + self.mark(".")

    def joined(self, parts, mark):
        first, *rest = parts
        return first + "".join(self.mark(mark) + part for part in rest)


def invent(dice):
    """The sentences of a valid graph, in either vocabulary or both."""
    concepts = [f"ex:C{i}" for i in range(dice.randint(2, 4))]
    share_of_owl = dice.choice([0, 0.5, 1])
    sentences = []
    for concept in concepts:
        is_owl = dice.random() < share_of_owl
        features = [f"ex:f{concept[-1]}{i}" for i in range(dice.randint(1, 4))]
        key = features[: dice.randint(0, 2)]
        groups = [("a", ["owl:Class" if is_owl else "G:Concept"])]
        groups += [("owl:hasKey", [key])] if is_owl and key else [] if is_owl else [("G:hasFeature", features)]
        groups += [("rdfs:seeAlso", dice.sample(NOISE, dice.randint(1, 2)))] * dice.randint(0, 1)
        sentences.append((concept, groups))
        for feature in features:
            own = [("a", ["owl:DatatypeProperty"]), ("rdfs:domain", [concept])] if is_owl else []
            own += [("rdfs:subClassOf", ["sc:identifier"])] * (feature in key and not is_owl)
            own += [("rdfs:range", ["xsd:integer"])] * dice.randint(0, 1)
            own += [("rdfs:label", ["'old'"])] * dice.randint(0, 1)
            sentences += [(feature, own)] * bool(own)
        relation, targets = f"ex:r{concept[-1]}", dice.sample(concepts, dice.randint(0, 2))
        if targets and is_owl:
            sentences.append(
                (relation, [("a", ["owl:ObjectProperty"]), ("rdfs:domain", [concept]), ("rdfs:range", targets)])
            )
        elif targets:
            groups.append((relation, targets))
    for _, groups in sentences:
        if dice.random() < 0.3:
            dice.shuffle(groups)
    return sentences


def facts_of(graph):
    """What the triples mean, as tuples of local names and texts."""

    def local(term):
        return term.removeprefix(EX)

    concepts = {s for kind in (G.Concept, OWL.Class) for s in graph.subjects(RDF.type, kind)}
    facts = {("concept", local(concept)) for concept in concepts}
    for s, p, o in graph:
        if p == G.hasFeature:
            facts.add(("feature", local(o), local(s)))
        elif p == RDFS.domain and (s, RDF.type, OWL.DatatypeProperty) in graph:
            facts.add(("feature", local(s), local(o)))
        elif p == RDFS.domain:
            facts |= {("relation", local(s), local(o), local(target)) for target in graph.objects(s, RDFS.range)}
        elif p.startswith(EX):
            facts.add(("relation", local(p), local(s), local(o)))
        elif p == OWL.hasKey:
            facts |= {("key", local(member)) for member in Collection(graph, o)}
        elif o == IDENTIFIER:
            facts.add(("key", local(s)))
        elif p == RDFS.range and o.startswith(str(XSD)):
            facts.add(("datatype", local(s), o.removeprefix(str(XSD))))
        elif p in (RDFS.label, RDFS.comment) and not isinstance(s, BNode):
            facts.add((p.removeprefix(str(RDFS)), local(s), str(o)))
    return facts


def without(facts, *names):
    return {fact for fact in facts if not set(names) & set(fact[1:])}


def propose(dice, facts, fresh):
    """An edit, the facts after it, and the terms whose statements it may touch."""

    def any_of(kind):
        return dice.choice(sorted(fact for fact in facts if fact[0] == kind) or [None])

    kind, term, *ends = any_of(dice.choice(["concept", "feature", "relation"])) or any_of("concept")
    edit = {"action": "change", "kind": kind, "term": dice.choice([term, "ex:" + term, EX + term])}
    edit |= dict(zip(("concept", "target"), ends, strict=False))
    concept, other = any_of("concept")[1], any_of("concept")[1]
    way = dice.choice(["add", "add", "remove", "remove", "text", "rename", "other", "other"])
    if way == "add":
        ends = [concept, other][: len(ends)]
        edit = {"action": "add", "kind": kind, "term": fresh} | dict(zip(("concept", "target"), ends, strict=False))
        return edit | {"label": "new"}, facts | {(kind, fresh, *ends), ("label", fresh, "new")}, {fresh, *ends[:1]}
    if way == "remove" and (kind != "concept" or sum(fact[0] == "concept" for fact in facts) > 1):
        members = {fact for fact in facts if fact[0] in ("feature", "relation") and term in fact[2:]}
        left = facts - members - {(kind, term, *ends)}
        named = {term} | {fact[1] for fact in members}
        gone = named - {fact[1] for fact in left if fact[0] == "relation"}
        return edit | {"action": "remove"}, without(left, *gone), named | set(ends[:1])
    if way == "rename":
        renamed = {tuple(fresh if part == term else part for part in fact) for fact in facts}
        return edit | {"rename": fresh}, renamed, {term, fresh}
    if way == "other" and kind == "feature":
        is_key, datatype = dice.random() < 0.5, dice.choice(["", "date", "integer"])
        left = {fact for fact in facts if fact[:2] not in (("key", term), ("datatype", term))}
        left |= {("key", term)} if is_key else set()
        left |= {("datatype", term, datatype)} if datatype else set()
        return edit | {"is_key": is_key, "datatype": datatype}, left, {term, *ends}
    if way == "other" and kind == "relation" and (kind, term, ends[0], other) not in facts:
        return edit | {"new_target": other}, facts - {(kind, term, *ends)} | {(kind, term, ends[0], other)}, {term}
    member, text = dice.choice(["label", "comment"]), dice.choice(["", *TEXTS])
    left = {fact for fact in facts if fact[:2] != (member, term)}
    return edit | {member: text}, left | ({(member, term, text)} if text else set()), {term}


def patched(text, diff):
    """`text` after a unified diff of it alone, whose context must be right."""
    old, new, at = re.findall(r"[^\n]*\n|[^\n]+", text), [], 0
    for line in re.findall(r"[^\n]*\n(?:\\ No newline at end of file\n)?", diff)[2:]:
        content = line[1:].removesuffix("\n\\ No newline at end of file\n")
        if line[0] == "@":
            start = int(re.match(r"@@ -(\d+)", line)[1]) - 1
            new, at = new + old[at:start], start
        elif line[0] != "+":
            assert old[at] == content, diff
            at += 1
        new += [content] * (line[0] in " +")
    return "".join(new + old[at:])


def is_subsequence(some, whole):
    rest = iter(whole)
    return all(item in rest for item in some)


class RandomEdits(Case):
    workspace = None

    def test_only_what_is_meant_changes(self):
        self.server = self.serve("--edit")
        self.revision = self.server.get("/api/graph")["graph"]["revision"]
        count = int(os.environ.get("LAV_SEEDS", "6"))
        for seed in [int(os.environ["LAV_SEED"])] if "LAV_SEED" in os.environ else range(1, count + 1):
            with self.subTest(LAV_SEED=seed):
                self.try_seed(random.Random(seed))

    def start(self, dice):
        """The text, and its sentences that have lines to themselves."""
        author, line_end = Author(dice), dice.choice(["\n", "\n", "\r\n"])
        blocks = [author.sentence(*sentence).strip().replace("\n", line_end) + " " for sentence in invent(dice)]
        if dice.random() < 0.3:
            dice.shuffle(blocks)
        blocks = [
            block + (author.comment() if "#" in block.split("\n")[-1] or dice.random() < 0.2 else "")
            for block in blocks
        ]
        lines = [f"@prefix {name}: <{iri}> ." for name, iri in PREFIXES.items()]
        for block in blocks:
            lines += dice.choice([[], [""], ["", author.comment()]]) + [block]
        text = line_end.join(lines) + dice.choice([line_end, ""])
        self.server.get("/api/status")
        stale = self.server.get("/api/graph")["graph"]["revision"]
        self.write("ontologies/.new", "").write_bytes(text.encode())
        (self.root / "ontologies/.new").replace(self.root / "ontologies/odd.ttl")
        self.assertEqual(self.server.get("/api/status")["errors"], [], text)
        self.revision = until(lambda: {self.server.get("/api/graph")["graph"]["revision"]} - {stale}).pop()
        return text, blocks

    def try_seed(self, dice):
        text, blocks = self.start(dice)
        graph = Graph().parse(data=text, format="turtle")
        aliases = {}
        for number in range(EDITS_PER_SEED):
            edit, expected, terms = propose(dice, facts_of(graph), f"n{number}")
            reply = self.server.request("POST", "/api/graph/edits", {"revision": self.revision, "edits": [edit]})
            new_text = (self.root / "ontologies/odd.ttl").read_bytes().decode()
            story = f"{edit}\n{reply.text}\n{text}\n-----\n{new_text}"
            self.assertEqual(reply.status, 200, story)
            new_graph = Graph().parse(data=new_text, format="turtle")
            if "rename" in edit:
                aliases[edit["rename"]] = terms.union(*(aliases.get(term, ()) for term in terms))
            terms = terms.union(*(aliases.get(term, ()) for term in terms))
            names = re.compile(r"[:#](" + "|".join(terms) + r")\b")
            blocks = [block for block in blocks if not names.search(block)]
            self.assertEqual(facts_of(new_graph), expected, story)
            self.assert_rest_stays(graph, new_graph, {EX[term] for term in terms}, story)
            self.assert_text_stays(text, new_text, blocks, story)
            self.assertEqual(patched(text, reply.json["diff"]), new_text, story)
            text, graph, self.revision = new_text, new_graph, reply.json["revision"]

    def assert_rest_stays(self, old, new, terms, story):
        for triple in set(old) ^ set(new):
            if not any(isinstance(part, BNode) for part in triple):
                self.assertTrue(terms & set(triple), f"{triple}\n{story}")

    def assert_text_stays(self, old, new, blocks, story):
        self.assertEqual(*(re.findall(r"# note [^\r\n]*", text) for text in (old, new)), story)
        self.assertTrue(is_subsequence("\n".join(blocks).splitlines(), new.splitlines()), story)
        self.assertNotRegex(new, r"(?<!\r)\n" if "\r\n" in old else "\r", story)


if __name__ == "__main__":
    unittest.main()
