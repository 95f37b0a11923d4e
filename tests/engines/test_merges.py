"""Wrappers that are read in place give the answers that their snapshots and merges would, from SQL of modest size."""

import importlib.util
import os
import random
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from unittest import mock

TESTS = Path(__file__).resolve().parents[1]
sys.path += [str(TESTS / "remote"), str(TESTS / "property")]

import servers
from tabled import generate_tables, relocate

import postgres
from answers import Query
from terms import TYPE

# The remote tests have a module of the same name, which the others here use.
SPEC = importlib.util.spec_from_file_location("property_harness", TESTS / "property/harness.py")
harness = sys.modules[SPEC.name] = importlib.util.module_from_spec(SPEC)
SPEC.loader.exec_module(harness)

# The trials run in other processes, which find the servers by these.
DATABASE, CLUSTER = "LAV_TEST_DATABASE", "LAV_TEST_CLUSTER"
PREFIX = "@prefix : <http://example.org/> .\n"
FORMS = {"a merge": "(merge ", "candidates": " claim.", "an unfolded property": "(max-over", "a bare union": " counts."}


def setUpModule():
    settings = mock.patch.dict(os.environ, {DATABASE: servers.database().url("postgres"), "PGPASSWORD": postgres.PASSWORD})
    settings.start()
    unittest.addModuleCleanup(settings.stop)


def load(sql):
    command = [postgres.programs() / "psql", "-Xq1", "-v", "ON_ERROR_STOP=1", "-f", "-", os.environ[DATABASE]]
    subprocess.run(command, input=sql.encode(), env=os.environ | {"PGCLIENTENCODING": "UTF8"}, check=True)


def in_postgres(schema, table):
    return f'lav:location "{os.environ[DATABASE]}" ; lav:records "{schema}.{table}"'


class InPostgres(harness.Trial):
    """In a third of the workspaces some wrappers stay in their files, so that queries span places."""

    engine = "postgresql"
    location = staticmethod(in_postgres)

    def __init__(self, seed, name, root):
        self.rng, self.root, self.command, self.seen = random.Random(f"{name} {seed}"), root, "", Counter()
        self.workspace, tables = generate_tables(seed)
        self.save()
        schema, share = f"{self.engine}_{name}_{seed}", self.rng.choice([1, 1, 0.6])
        load("\n".join([f"CREATE SCHEMA {schema};", *(table.sql(schema) for table in tables)]))
        for wrapper in self.workspace.wrappers:
            if self.rng.random() < share or wrapper is self.workspace.wrappers[0]:
                path = root / "wrappers" / wrapper.source.name / f"{wrapper.name}.trig"
                relocate(path, self.location(schema, wrapper.name))

    def attempt(self, *arguments):
        return super().attempt(*arguments, "--allow")

    def check_in_place(self, query, policy):
        options = "--engine", self.engine
        self.check(query, policy, *options)
        plan = self.run("rewrite", "--as", "plan", "--conflicts", policy, *options, "-e", query.text)
        self.seen.update(form for form, mark in FORMS.items() if mark in plan)


class InTrino(InPostgres):
    engine = "trino"

    @staticmethod
    def location(schema, table):
        return f'lav:location "{os.environ[CLUSTER]}/{schema}/{table}"'


def look_up(rng, triples):
    """Some connected triples of the graph, with variables for all their terms but one."""
    chosen = [rng.choice([t for t in triples if t[1] != TYPE and "Key" not in t[1].text] or triples)]
    for _ in range(rng.randint(1, 3)):
        nodes = {term for subject, _, value in chosen for term in (subject, value) if term.is_node}
        near = [t for t in triples if {t[0], t[2]} & nodes and t not in chosen and t[1] != TYPE]
        chosen += rng.sample(near, min(len(near), 1))
    names = {term: f"?v{number}" for number, term in enumerate(dict.fromkeys(t for row in chosen for t in row[::2]))}
    subject, _, value = chosen[0]
    given = rng.choice([term for term in (subject, value, value, value) if term.kind != "blank"] or [None])
    parts = [f"{s if s == given else names[s]} {p} {o if o == given else names[o]} ." for s, p, o in chosen]
    if len(parts) > 1 and rng.random() < 0.3:
        parts[-1] = f"OPTIONAL {{ {parts[-1]} }}"
    pattern = f"{{ {' '.join(parts)} }}"
    text = f"SELECT {' '.join(rng.sample(list(names.values()), min(len(names), 3)))} WHERE {pattern}"
    return Query(text, text, pattern)


def queries(trial):
    triples = trial.oracles["latest"].triples
    for _ in range(2):
        trial.check_in_place(trial.query(), trial.policy())
    for _ in range(4 if triples else 0):
        trial.check_in_place(trial.choose(lambda: look_up(trial.rng, triples)), "latest")


def passes(trial):
    names = [*trial.pass_names(), "all"]
    for _ in range(3):
        trial.check(trial.query(), trial.policy(), "--engine", trial.engine, "--without", trial.rng.choice(names))


def provenance(trial):
    """The oracle knows nothing of provenance."""
    for _ in range(2):
        query = trial.walk(clauses=False)
        answers = [trial.ask(query, "--provenance", "--engine", engine) for engine in (trial.engine, "sqlite")]
        ours, theirs = (sorted(row[-1].text for row in answer.rows) for answer in answers)
        trial.require(ours == theirs, f"provenance in place: {ours}\nand from copies: {theirs}")


class Answers(harness.PropertyTest):
    def test_queries_agree_with_oxigraph(self):
        if seen := self.holds(queries, 24, InPostgres):
            self.assertFalse([form for form in FORMS if not seen[form]], "no plan had these")

    def test_any_pass_can_be_switched_off(self):
        self.holds(passes, 8, InPostgres)

    def test_provenance_is_that_of_the_copies(self):
        self.holds(provenance, 8, InPostgres)

    def test_queries_on_trino_agree_with_oxigraph(self):
        os.environ[CLUSTER] = servers.cluster().url("postgresql")
        self.holds(queries, 2, InTrino)


class Chain:
    """Concepts C0, C1…, each with a value and the key of the next, in overlapping tables."""

    STRIDE, MOST_WRAPPERS = 20, 16

    @classmethod
    def load_tables(cls):
        """All the concepts read the same."""
        load(
            "".join(
                f"""CREATE TABLE link{number} (id int PRIMARY KEY, value text, next int);
                INSERT INTO link{number} SELECT n, 'v' || n, n
                    FROM generate_series({number * cls.STRIDE}, {(number + 2) * cls.STRIDE - 1}) n;"""
                for number in range(cls.MOST_WRAPPERS)
            )
        )

    def __init__(self, root, concepts, wrappers, are_releases):
        self.root, self.concepts, self.wrappers = root, concepts, wrappers
        self.walk = " ".join(f"-next{n}-> " * bool(n) + f"C{n}(value{n})" for n in range(concepts))
        ontology, mappings = [PREFIX], [PREFIX]
        for n in range(concepts):
            ontology += [
                f":C{n} a G:Concept ; G:hasFeature :id{n}, :value{n} ." + f" :C{n - 1} :next{n} :C{n} ." * bool(n),
                f":id{n} rdfs:range xsd:integer ; rdfs:subClassOf sc:identifier .",
            ]
            features = {"id": f"id{n}", "value": f"value{n}"} | ({"next": f"id{n + 1}"} if n + 1 < concepts else {})
            attributes = ", ".join(f'[ lav:name "{column}" ; owl:sameAs :{to} ]' for column, to in features.items())
            for number in range(wrappers):
                name, location = f"w{n}_{number}", in_postgres("public", f"link{number}")
                source = f'"s{n}" ; lav:version "{number}"' if are_releases else f'"{name}"'
                mappings.append(f":{name} a S:Wrapper ; lav:source {source} ; {location} ;")
                mappings.append(f"    S:hasAttribute {attributes} .")
        for path, lines in ("ontologies/chain.ttl", ontology), ("wrappers/chain.trig", mappings):
            (root / path).parent.mkdir(parents=True)
            (root / path).write_text("\n".join(lines))

    def run(self, *arguments):
        command = [harness.LAVISH, "-C", self.root, *arguments, "--engine", "postgresql", "--allow"]
        return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


class Sizes(unittest.TestCase):
    def size(self, chain, clause, keys):
        rows = chain.run("query", "-e", f"{chain.walk} {clause}").splitlines()[1:]
        self.assertCountEqual(rows, [",".join([f"v{key}"] * chain.concepts) for key in keys])
        return len(chain.run("rewrite", "--as", "sql", "-e", f"{chain.walk} {clause}"))

    def sizes(self, concepts, wrappers, are_releases):
        with tempfile.TemporaryDirectory() as folder:
            chain = Chain(Path(folder), concepts, wrappers, are_releases)
            return {
                "all rows": self.size(chain, "", range((wrappers + 1) * chain.STRIDE)),
                "from the first": self.size(chain, "where ?value0 = 'v30'", [30]),
                "from the last": self.size(chain, f"where ?value{concepts - 1} = 'v30'", [30]),
            }

    def test_the_sql_grows_with_wrappers_times_concepts(self):
        Chain.load_tables()
        for are_releases in (True, False):
            small, longer, wider = (self.sizes(*shape, are_releases) for shape in ((3, 8), (6, 8), (3, 16)))
            for query, size in small.items():
                with self.subTest(query, are_releases=are_releases):
                    self.assertLess(longer[query], 2.6 * size)
                    self.assertLess(wider[query], 2.2 * size)
