"""Random queries in the whole language: sparql.py's, with paths, datasets, and the forms that give graphs.

Where Oxigraph departs from the standard, it is asked what the standard says that the construct means.
"""

import re

from answers import Query
from expressions import ANY, NODE, Variable
from paths import PathMaker
from sparql import MOST_SOLUTIONS, SparqlMaker, block, joined
from terms import Term, brief

TWO_WAYS = re.compile("«([^«»]*)¦([^«»¦]*)»")


def two_ways(ours, theirs):
    """A piece of a query that is one text for Lavish and another for Oxigraph."""
    return f"«{for_lavish(ours)}¦{for_oxigraph(theirs)}»"


def for_lavish(text):
    return TWO_WAYS.sub(r"\1", text)


def for_oxigraph(text):
    return TWO_WAYS.sub(r"\2", text)


def random_query(rng, dataset):
    """A query, and the dataset that its FROM clauses choose."""
    while True:
        chosen, clauses = dataset, ""
        names = sorted(name for name, triples in dataset.named.items() if triples)
        if names and (not dataset.default or rng.random() < 0.15):
            graphs, others = (rng.sample(names, min(len(names), rng.randint(least, 3))) for least in (1, 0))
            chosen = dataset.chosen(graphs, others)
            clauses = "".join(f"FROM {brief(name)} " for name in graphs)
            clauses += "".join(f"FROM NAMED {brief(name)} " for name in others)
        maker = LanguageMaker(rng, chosen)
        query = maker.any_form()
        query.text = re.sub("(?=WHERE )|(?<=^ASK )", clauses, for_lavish(query.text), count=1)
        query.sparql, query.pattern = for_oxigraph(query.sparql), for_oxigraph(query.pattern)
        if maker.solutions <= MOST_SOLUTIONS:
            return query, chosen


class LanguageMaker(SparqlMaker):
    def __init__(self, rng, dataset):
        super().__init__(rng, sorted(dataset.default))
        self.dataset, self.graph_depth = dataset, 0
        self.names = sorted(name for name, triples in dataset.named.items() if triples)
        self.kinds = dataset.kinds

    def any_form(self):
        return self.rng.choice([self.query] * 5 + [self.construct, self.construct, self.describe])()

    def construct(self):
        rng = self.rng
        if rng.random() < 0.15:
            where = block([super().pattern({})[0]])
            return Query(f"CONSTRUCT WHERE {where}", f"CONSTRUCT {where} WHERE {where}", where, form="CONSTRUCT")
        where, scope = self.group({}, 2)
        variables = [f"?{name}" for name in scope]
        ends = variables * 3 + ["_:a", "_:b", "[]", "ex:n0", "?unbound"]
        verbs = ["ex:made", "ex:made", "a", rng.choice(variables)]
        template = [
            f"{rng.choice(ends)} {rng.choice(verbs)} {rng.choice([*ends, '1.5', repr('x') + '@en'])} ."
            for _ in range(rng.randint(1, 3))
        ]
        text = f"CONSTRUCT {block(template)} WHERE {where}"
        return Query(text, text, where, form="CONSTRUCT")

    def describe(self):
        """Oxigraph only finds the nodes, since what describes them is an engine's choice."""
        rng = self.rng
        iris = [subject for subject, _, _ in rng.choices(self.triples, k=rng.randint(0, 2)) if subject.kind == "iri"]
        listed = " ".join(map(brief, iris))
        if iris and rng.random() < 0.3:
            return Query(f"DESCRIBE {listed} WHERE {{}}", "SELECT * {}", "{}", form="DESCRIBE", described=iris)
        where, scope = self.group({}, 2)
        is_all = not iris and rng.random() < 0.3
        shown = " ".join(f"?{name}" for name in (scope if is_all else self.some_of(scope, 1, 2)))
        text = f"DESCRIBE {'*' if is_all else shown} {listed} WHERE {where}"
        return Query(text, f"SELECT {shown} {where}", where, form="DESCRIBE", described=iris)

    def aggregation(self, where, scope):
        """Oxigraph gives no row for the one group over a pattern that it can tell is empty."""
        return super().aggregation(two_ways(where, f"{{ {where} UNION {{ [] ex:absent [] }} }}"), scope)

    def first_element(self, outer, depth):
        if depth and self.rng.random() < 0.1:
            return self.graph(outer, {}, depth)
        return super().first_element(outer, depth)

    def elements(self, depth):
        return super().elements(depth) + [self.graph] * (2 if depth else 0)

    def inside_exists(self, scope):
        return self.graph(scope, {}, 0) if self.rng.random() < 0.25 else super().inside_exists(scope)

    def pattern(self, known):
        return self.path(known) if self.rng.random() < 0.3 else super().pattern(known)

    def path(self, known):
        rng = self.rng
        anchors = [name for name, variable in known.items() if variable.witness in self.touching]
        first = rng.choice(anchors) if anchors else self.fresh()
        start = known[first].witness if anchors else rng.choice(self.triples)[0]
        path, end = PathMaker(rng, self.touching).make(start, rng.randint(1, 3))
        again = [name for name in anchors if known[name].witness == end] + [first] * (start == end)
        last = rng.choice(again) if again and rng.random() < 0.3 else self.fresh()
        scope = {first: Variable(ANY, True, start), last: Variable(ANY, True, end)}
        ends = [f"?{first}", f"?{last}"]
        # In Oxigraph a constant does not reach itself in a graph that lacks it.
        side = rng.randrange(2)
        term = (start, end)[side]
        may_be_constant = first != last and term.kind != "blank" and not (path.has_zero_length and self.graph_depth)
        if may_be_constant and (side or not anchors) and rng.random() < 0.3:
            del scope[ends[side][1:]]
            ends[side] = brief(term)
        self.solutions *= 6 if anchors or len(scope) < 2 else 60
        return two_ways(f"{ends[0]} {path} {ends[1]} .", block([path.spelt_out(*ends, self.fresh)])), scope

    def graph(self, known, scope, depth):
        """Oxigraph takes GRAPH's variable into each triple, which shows in MINUS, OPTIONAL and subqueries."""
        rng = self.rng
        if not self.names or self.graph_depth > 1:
            return self.more_patterns(known, scope, depth)
        name, around = rng.choice(self.names), self.triples
        self.follow(sorted(self.dataset.named[name]))
        self.graph_depth += 1
        text, added = self.group(known, depth - 1) if depth else self.plain_group(known)
        self.graph_depth -= 1
        self.follow(around)
        if rng.random() < 0.35:
            return f"GRAPH {brief(name)} {text}", added
        earlier = [other for other, variable in (known | added).items() if variable.witness in self.names]
        variable = rng.choice(earlier) if earlier and rng.random() < 0.4 else self.fresh()
        added = joined(added, {variable: Variable(NODE, True, name)})
        self.solutions *= 2
        iris = map(brief, self.dataset.named)
        each = (f"{{ GRAPH {iri} {text} VALUES ?{variable} {{ {iri} }} }}" for iri in iris)
        piece = two_ways(f"GRAPH ?{variable} {text}", block([" UNION ".join(each)]))
        if self.dataset.releases and depth and not self.graph_depth and rng.random() < 0.3:
            return self.with_release(piece, variable, added)
        return piece, added

    def plain_group(self, known):
        text, scope = self.patterns(known)
        return block([text]), scope

    def with_release(self, piece, wrapper, scope):
        source, version = self.fresh(), self.fresh()
        rows = " ".join(f"({brief(iri)} {name!r} {number!r})" for iri, name, number in self.dataset.releases)
        _, name, number = self.rng.choice(self.dataset.releases)
        ours = f"?{wrapper} lav:source ?{source} ; lav:version ?{version} ."
        theirs = f"VALUES (?{wrapper} ?{source} ?{version}) {{ {rows} }}"
        added = {source: Variable("string", True, Term("string", name))}
        added[version] = Variable("string", True, Term("string", number))
        return f"{piece}\n{two_ways(ours, theirs)}", scope | added
