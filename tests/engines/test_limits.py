"""Workspaces and queries that are larger than SQLite allows a statement to be."""

import csv
import io
import os
import re
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

LAVISH = os.environ.get("LAVISH", str(Path(__file__).resolve().parents[2] / "build/lavish"))
PREFIX = "@prefix ex: <http://example.org/> .\n"
OPEN_FILES = 64


def few_open_files():
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))


def concept(name, key, *features):
    listed = ", ".join(f"ex:{feature}" for feature in (key, *features))
    return (
        f"ex:{name} a G:Concept ; G:hasFeature {listed} ; lav:iri 'http://example.org/{name}/{{{key}}}' .\n"
        f"ex:{key} rdfs:range xsd:integer ; rdfs:subClassOf sc:identifier .\n"
    )


class Large(unittest.TestCase):
    """The tests of a class share one workspace, which `fill` writes."""

    @classmethod
    def setUpClass(cls):
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (cls.root / "ontologies").mkdir()
        (cls.root / "wrappers").mkdir()
        (cls.root / "ontologies/global.ttl").write_text(PREFIX + cls.fill())

    @classmethod
    def add_wrapper(cls, name, columns, rows, settings=""):
        """`columns` has what is said of each attribute, by its name."""
        attributes = ", ".join(f"[ lav:name '{column}' ; {said} ]" for column, said in columns.items())
        (cls.root / f"wrappers/{name}.csv").write_text("".join(",".join(map(str, r)) + "\n" for r in [columns, *rows]))
        (cls.root / f"wrappers/{name}.trig").write_text(
            f"{PREFIX}ex:{name} a S:Wrapper ; lav:location '{name}.csv' ; {settings} S:hasAttribute {attributes} ."
        )

    def lavish(self, *arguments, given="", status=0):
        done = subprocess.run(
            [LAVISH, "-C", self.root, *arguments],
            input=given,
            capture_output=True,
            text=True,
            check=False,
            preexec_fn=few_open_files,
        )
        self.assertEqual(done.returncode, status, done.stderr[:2000])
        return done.stderr if status else done.stdout

    def rows(self, query, *options):
        return list(csv.reader(io.StringIO(self.lavish("query", "-", *options, given=query))))[1:]

    def assert_rows(self, query, expected, *options):
        rows = self.rows(query, *options)
        self.assertEqual(sorted(rows), sorted([str(value) for value in row] for row in expected))


def same(*features):
    return {feature: f"owl:sameAs ex:{feature}" for feature in features}


class ManyWrappers(Large):
    """Each source has two releases, and the newer renames its one item."""

    SOURCES = range(1030)
    WALK = "Item(id, name)"

    @classmethod
    def fill(cls):
        for n in cls.SOURCES:
            for version, word in (1, "old"), (2, "new"):
                settings = f"lav:source 's{n}' ; lav:version '{version}' ;"
                cls.add_wrapper(f"{word}{n}", same("id", "name"), [(n, f"{word}{n}")], settings)
        return concept("Item", "id", "name")

    def names(self, *words):
        return [(n, f"{word}{n}") for n in self.SOURCES for word in words]

    def test_they_are_merged(self):
        self.assert_rows(self.WALK, self.names("new"))

    def test_they_are_united_without_a_merge(self):
        self.assert_rows(self.WALK, self.names("new"), "--without", "use-merges")

    def test_their_conjunctive_queries_are_united(self):
        self.assert_rows(self.WALK, self.names("old", "new"), "--plan", "ucq")

    def test_each_is_a_graph(self):
        graphs = [(f"http://example.org/{name}", name) for _, name in self.names("old", "new")]
        self.assert_rows("SELECT ?g ?name { GRAPH ?g { ?item ex:name ?name } }", graphs)

    def test_each_is_credited(self):
        credited = [(name, name) for _, name in self.names("new")]
        for options in (), ("--without", "use-merges"):
            self.assert_rows("SELECT ?name { ?item ex:name ?name }", credited, "--provenance", *options)

    def test_they_are_exported(self):
        lines = [line for line in self.lavish("export").splitlines() if "/name>" in line]
        triples = [
            f'<http://example.org/Item/{n}> <http://example.org/name> "{name}" .' for n, name in self.names("new")
        ]
        self.assertEqual(sorted(lines), sorted(triples))


class LongChain(Large):
    """Instance 1 leads through all the concepts, and instance 2 half the way."""

    LENGTH = 130

    @classmethod
    def fill(cls):
        for n in range(cls.LENGTH):
            rows = [(1, f"a{n}", 1)] + ([(2, f"b{n}", 2)] if n < cls.LENGTH // 2 else [])
            cls.add_wrapper(f"w{n}", same(f"id{n}", f"name{n}", f"id{n + 1}"), rows)
        concepts = [concept(f"C{n}", f"id{n}", f"name{n}") for n in range(cls.LENGTH + 1)]
        return "".join(concepts + [f"ex:C{n} ex:next{n} ex:C{n + 1} .\n" for n in range(cls.LENGTH)])

    def walk(self, arrow, mark=""):
        return "C0(name0) " + " ".join(f"-next{n - 1}{arrow} C{n}(name{n}{mark})" for n in range(1, self.LENGTH))

    def whole(self):
        return [f"a{n}" for n in range(self.LENGTH)]

    def half(self):
        return [f"b{n}" if n < self.LENGTH // 2 else "" for n in range(self.LENGTH)]

    def test_a_join(self):
        for options in (), ("--without", "use-merges"), ("--without", "order-joins"), ("--plan", "ucq"):
            with self.subTest(options):
                self.assert_rows(self.walk("->"), [self.whole()], *options)

    def test_optional_parts_inside_one_another(self):
        self.assert_rows(self.walk("?->"), [self.whole(), self.half()])

    def test_optional_parts_in_a_row(self):
        names = " ".join(f"?name{n}" for n in range(self.LENGTH))
        parts = " ".join(f"OPTIONAL {{ ?c{n} ex:id{n} ?id ; ex:name{n} ?name{n} }}" for n in range(self.LENGTH))
        self.assert_rows(f"SELECT {names} {{ ?c ex:id0 ?id {parts} }}", [self.whole(), self.half()])

    def test_a_long_join_in_an_optional_part_and_in_a_test(self):
        path = "/".join(f"ex:next{n}" for n in range(self.LENGTH - 1)) + f"/ex:name{self.LENGTH - 1}"
        last = self.whole()[-1]
        self.assert_rows(f"SELECT ?id ?end {{ ?c ex:id0 ?id OPTIONAL {{ ?c {path} ?end }} }}", [(1, last), (2, "")])
        self.assert_rows(f"SELECT ?id {{ ?c ex:id0 ?id FILTER NOT EXISTS {{ ?c {path} ?end }} }}", [(2,)])


class ManyRelations(Large):
    """Relation n leads from node n to the next."""

    COUNT = 520

    @classmethod
    def fill(cls):
        for n in range(cls.COUNT):
            cls.add_wrapper(f"w{n}", same("id") | {"next": f"owl:sameAs ex:id ; lav:via ex:p{n}"}, [(n, n + 1)])
        return concept("Node", "id") + "".join(f"ex:Node ex:p{n} ex:Node .\n" for n in range(cls.COUNT))

    def assert_reaches(self, path, nodes, *options):
        query = f"SELECT ?end {{ <http://example.org/Node/0> {path} ?end }}"
        self.assert_rows(query, [(f"http://example.org/Node/{n}",) for n in nodes], *options)

    def test_a_path_along_any_of_them(self):
        self.assert_reaches("(!(rdf:type|ex:id))+", range(1, self.COUNT + 1))

    def test_a_path_that_lists_them(self):
        self.assert_reaches("(" + "|".join(f"ex:p{n}" for n in range(self.COUNT)) + ")+", range(1, self.COUNT + 1))

    def test_a_path_with_a_state_for_each(self):
        self.assert_reaches("(" + "/".join(f"ex:p{n}" for n in range(self.COUNT)) + ")*", (0, self.COUNT))

    def test_each_step_is_credited(self):
        path = "(" + "/".join(f"ex:p{n}" for n in range(110)) + ")+"
        query = f"SELECT ?end {{ <http://example.org/Node/0> {path} ?end }}"
        (end, credited), *others = self.rows(query, "--provenance")
        self.assertEqual((end, others), ("http://example.org/Node/110", []))
        self.assertEqual(set(re.findall(r"w\d+", credited)), {f"w{n}" for n in range(110)})


class ManyFeatures(Large):
    """Three wrappers share the features out."""

    FEATURES = tuple(f"f{n}" for n in range(2100))

    @classmethod
    def fill(cls):
        for n in range(3):
            cls.add_wrapper(f"w{n}", same("id", *cls.FEATURES[n::3]), [(1, *cls.FEATURES[n::3])])
        return concept("Item", "id", *cls.FEATURES)

    def test_all_are_read(self):
        self.assert_rows("SELECT ?v { ?item ?p ?v FILTER (isLiteral(?v)) }", [(v,) for v in (1, *self.FEATURES)])

    def test_an_expression_reads_hundreds(self):
        some = self.FEATURES[:241]
        star = "; ".join(f"ex:{feature} ?{feature}" for feature in some)
        variables = ", ".join(f"?{feature}" for feature in some)
        self.assert_rows(f"SELECT (UCASE(CONCAT({variables})) AS ?v) {{ ?item {star} }}", [("".join(some).upper(),)])
        self.assert_rows(f"SELECT (COALESCE({variables}) AS ?v) {{ ?item {star} }}", [some[:1]])


class WideWrapper(Large):
    FEATURES = ManyFeatures.FEATURES

    @classmethod
    def fill(cls):
        cls.add_wrapper("w", same("id", *cls.FEATURES), [(1, *cls.FEATURES)])
        return concept("Item", "id", *cls.FEATURES)

    def test_it_is_told_how_to_split(self):
        said = self.lavish("query", "-e", "Item(f0)", status=1)
        self.assertRegex(said, r"(?s)w\.trig:2: error: w has too many attributes.*several wrappers")


if __name__ == "__main__":
    unittest.main()
