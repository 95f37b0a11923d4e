"""The whole language agrees with Oxigraph: over typed wrappers, over RDF files, and over both together."""

import re
import shutil
from itertools import cycle, islice

from answers import difference, parse_answer
from datasets import Dataset, RdfMaker, add_as_option, add_as_source, workspace_dataset
from functions import FORMS, cell_faults, function_tables
from harness import MOST_ROWS, Mismatch, PropertyTest, Trial
from language import random_query
from linking import Linking
from oracle import Oracle, graph_answer, parse_triples
from terms import EX

SOURCES = ("typed wrappers", "RDF files", "both")
PATH = r"(?:ex:\w+|\ba|\))"
CONSTRUCTS = {
    **{word: rf"\b{word}\b" for word in ("SELECT", "ASK", "CONSTRUCT", "DESCRIBE")},
    **{word: rf"\b{word}\b" for word in ("OPTIONAL", "UNION", "MINUS", "BIND", "VALUES")},
    **{word: rf"\b{word}\b" for word in ("DISTINCT", "GROUP BY", "HAVING", "ORDER BY", "LIMIT", "FROM NAMED")},
    **{name: rf"\b{name}\(" for name in ("COUNT", "SUM", "AVG", "MIN", "MAX", "SAMPLE", "GROUP_CONCAT")},
    "EXISTS": r"(?<!NOT) EXISTS",
    "NOT EXISTS": "NOT EXISTS",
    "a subquery": r"\{\s+SELECT",
    "CONSTRUCT WHERE": "CONSTRUCT (FROM.*)?WHERE",
    "FROM": "FROM ex:",
    "GRAPH with a variable": r"GRAPH \?",
    "GRAPH with an IRI": "GRAPH ex:",
    "a sequence": PATH + r"/[(^e]",
    "an alternative": PATH + r"\|[(^e]",
    "an inverse": r"[ (]\^[(e]",
    "a path with *": PATH + r"\*",
    "a path with +": PATH + r"\+",
    "a path with ?": PATH + r"\?",
    "a negated set": r"!\(?ex:",
    "an inverse in a negated set": r"!\([^)]*\^ex:",
}
QUERIES_PER_SEED = 12


def constructs(sources):
    """What queries over these sources can have, each with a pattern that finds it."""
    of_wrappers = {"lav:source": "lav:source"} if sources != "RDF files" else {}
    of_rdf = {"a language tag": '"@[a-z]'} if sources != "typed wrappers" else {}
    return CONSTRUCTS | of_wrappers | of_rdf


class DatasetTrial(Trial):
    def __init__(self, seed, name, root):
        super().__init__(seed, name, root)
        rng, self.sources, self.turn = self.rng, SOURCES[seed % len(SOURCES)], seed // len(SOURCES)
        if self.sources == "RDF files":
            for folder in ("ontologies", "wrappers"):
                shutil.rmtree(root / folder)
            self.dataset, self.options, self.workspace.same = Dataset(), [], []
            self.workspace.linking = Linking(self.workspace)
        else:
            policy = self.policy()
            self.dataset, self.options = workspace_dataset(self.workspace, policy), ["--conflicts", policy]
        maker = RdfMaker(rng, sorted(self.dataset.default))
        for number in range({"typed wrappers": 0, "RDF files": 3, "both": 2}[self.sources]):
            file = maker.file(f"rdf{number}")
            if self.sources == "both":
                add_as_source(self.dataset, file, root, self.respelt)
            else:
                self.options.append(add_as_option(self.dataset, file, root, number > 0 and rng.random() < 0.7))
        self.oracle = self.oracle_of(self.dataset)

    def oracle_of(self, dataset):
        return Oracle(dataset.default, dataset.named, self.workspace.linking.renamed)

    def choose_query(self, sign):
        """One that has `sign` if that is to be had, and its expected answer, of modest size and seldom empty."""
        for tries in range(1000):
            query, dataset = random_query(self.rng, self.dataset)
            if tries < 300 and not re.search(sign, query.text):
                continue
            oracle = self.oracle if dataset is self.dataset else self.oracle_of(dataset)
            if not oracle.has_more_solutions(query, MOST_ROWS):
                expected = oracle.answer(query)
                if expected.rows or tries > 320 or self.rng.random() < 0.05:
                    return query, expected
        raise Mismatch("the generator found no query with a small answer")

    def answer(self, text, form, *options):
        template, where, rest = text.partition("WHERE") if form == "CONSTRUCT" else ("", "", text)
        text = template + where + self.respelt(rest)
        asked = ["query", *self.options, *options, "-e", f"PREFIX ex: <{EX}>\n{text}", "--format"]
        if form == "SELECT":
            return parse_answer(self.run(*asked, "json"))
        syntax = self.rng.choice(["ntriples", "turtle"])
        return graph_answer(parse_triples(self.run(*asked, syntax), syntax))


def queries(trial):
    if not trial.dataset.default:
        return
    passes, signs = trial.pass_names(), constructs(trial.sources)
    # The seeds take the constructs in turn, so that the rare ones are not left to chance.
    first = trial.turn * QUERIES_PER_SEED
    for wanted in islice(cycle(signs.values()), first, first + QUERIES_PER_SEED):
        query, expected = trial.choose_query(wanted)
        several = ",".join(trial.rng.sample(passes, trial.rng.randint(1, len(passes))))
        for options in ([], ["--without", trial.rng.choice(["all", several])]):
            fault = difference(query, trial.answer(query.text, query.form, *options), expected)
            trial.require(not fault, fault)
        trial.count_answer(expected)
        if expected.rows:
            trial.seen.update((trial.sources, name) for name, sign in signs.items() if re.search(sign, query.text))


def functions(trial):
    if not trial.dataset.default:
        return
    for query in function_tables(trial.rng, trial.dataset.default):
        expected = trial.oracle.answer(query)
        for options in ([], ["--without", "all"]):
            faults, bound = cell_faults(trial.answer(query.text, query.form, *options), expected)
            trial.require(not faults, "".join(faults))
        trial.seen.update((trial.sources, form) for form in bound)


class Language(PropertyTest):
    def assert_seen(self, seen, wanted):
        if seen is not None:
            self.assertFalse([each for each in wanted if not seen[each]], "these never had an answer")

    def test_every_construct_agrees_with_oxigraph(self):
        wanted = [(sources, name) for sources in SOURCES for name in constructs(sources)]
        self.assert_seen(self.holds(queries, 45, DatasetTrial), wanted)

    def test_every_function_agrees_with_oxigraph_on_every_kind_of_term(self):
        wanted = [(sources, form) for sources in SOURCES for form in FORMS]
        self.assert_seen(self.holds(functions, 36, DatasetTrial), wanted)
