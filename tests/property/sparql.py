"""Random SELECT and ASK queries. Patterns grow along triples of the graph, so most of them match."""

from collections import Counter, defaultdict
from itertools import compress, count

from answers import Query
from expressions import ANY, NODE, Variable, condition, constant, kind_of, ordering, value
from terms import NUMERIC, TYPE, VALUES, brief

MOST_SOLUTIONS = 20_000


def random_sparql(rng, triples):
    while True:
        maker = SparqlMaker(rng, triples)
        query = maker.query()
        if maker.solutions <= MOST_SOLUTIONS:
            return query


def uncertain(scope):
    return {name: variable._replace(certain=False) for name, variable in scope.items()}


def either(a, b, certain):
    """A variable that has its value from one of two places."""
    return Variable(a.kind if a.kind == b.kind else ANY, certain, a.witness)


def joined(left, right):
    both = {n: either(left[n], v, left[n].certain or v.certain) for n, v in right.items() if n in left}
    return left | right | both


def united(left, right):
    both = {n: either(left[n], v, left[n].certain and v.certain) for n, v in right.items() if n in left}
    return uncertain(left | right) | both


def block(lines):
    return "{\n" + "".join(f"  {line}\n" for text in lines for line in text.split("\n")) + "}"


class SparqlMaker:
    """A scope maps the names of variables to what is known of them. Each element gives its text and its own scope."""

    def __init__(self, rng, triples):
        self.rng = rng
        self.numbers = count()
        self.budget = rng.randint(2, 7)  # elements
        self.solutions = 1  # a rough bound on the size of any join, so that none exhausts memory
        self.kinds = defaultdict(set)  # of each predicate's objects
        for _, predicate, target in triples:
            self.kinds[predicate].add(kind_of(target))
        self.follow(triples)

    def follow(self, triples):
        """Makes patterns grow along these from now on."""
        self.triples, self.touching = triples, defaultdict(list)
        for triple in triples:
            self.touching[triple[0]].append(triple)
            if triple[1] != TYPE:
                self.touching[triple[2]].append(triple)

    def fresh(self):
        return f"v{next(self.numbers)}"

    def query(self):
        rng = self.rng
        where, scope = self.group({}, 3)
        if rng.random() < 0.07:
            return Query(f"ASK {where}", f"ASK {where}", where)
        text, scope = self.aggregation(where, scope) if rng.random() < 0.3 else self.projection(where, scope)
        order, keys = ordering(rng, scope) if rng.random() < 0.35 else ([], "")
        text += f"\nORDER BY {keys}" if order else ""
        query = Query(text, text, where, order)
        if rng.random() < (0.5 if order else 0.05):
            query.offset, query.limit = rng.choice([0, 0, 1, 2]), rng.randint(1, 6)
            query.text += f"\nLIMIT {query.limit} OFFSET {query.offset}"
        return query

    def some_of(self, scope, least, most):
        names = self.rng.sample(list(scope), min(len(scope), self.rng.randint(least, most)))
        return {name: scope[name] for name in names}

    def projection(self, where, scope):
        shown = self.some_of(scope, 1, 5)
        columns = [f"?{name}" for name in shown]
        if self.rng.random() < 0.25:
            name = self.fresh()
            text, shown[name] = value(self.rng, scope)
            columns.append(f"({text} AS ?{name})")
        return f"SELECT {self.distinct()}{' '.join(columns)} WHERE {where}", shown

    def distinct(self):
        return "DISTINCT " if self.rng.random() < 0.3 else ""

    def aggregation(self, where, scope):
        shown = self.some_of(scope, 0, 2)
        keys = " ".join(f"?{name}" for name in shown)
        columns = [keys] if keys else []
        for _ in range(self.rng.randint(1, 3)):
            name = self.fresh()
            text, kind = self.aggregate(scope)
            shown[name] = Variable(kind, False)
            columns.append(f"({text} AS ?{name})")
        text = f"SELECT {' '.join(columns)} WHERE {where}" + (f"\nGROUP BY {keys}" if keys else "")
        if self.rng.random() < 0.2:
            text += f"\nHAVING (COUNT(*) {self.rng.choice(['> 1', '< 3', '!= 2'])})"
        return text, shown

    def aggregate(self, scope):
        name = self.rng.choices(list(scope), [8 if v.certain and v.kind in VALUES else 1 for v in scope.values()])[0]
        variable, argument = scope[name], f"{self.distinct()}?{name}"
        choices = [("COUNT(*)", "integer"), (f"COUNT({argument})", "integer")]
        # Engines differ on whether an unbound value spoils an aggregate other than COUNT.
        if variable.certain and variable.kind != ANY:
            # SAMPLE may give any value, but all are of one kind.
            choices.append((f"isLiteral(SAMPLE(?{name}))", "boolean"))
        if variable.certain and variable.kind in VALUES:
            choices += [(f"MIN(?{name})", variable.kind), (f"MAX(?{name})", variable.kind)]
        if variable.certain and variable.kind in NUMERIC:
            # Over no rows these are the integer 0, whatever the type.
            choices += [(f"SUM({argument})", ANY), (f"AVG({argument})", ANY)] * 2
        if variable.certain and variable.kind == "string":
            # Only the length, since the order within GROUP_CONCAT is open.
            choices.append((f"STRLEN(GROUP_CONCAT({argument}; SEPARATOR='--'))", "integer"))
        return self.rng.choice(choices)

    def group(self, outer, depth, left_side=None):
        """A group that shares a variable with `outer`, if it can. In an OPTIONAL, its filter sees `left_side`."""
        rng = self.rng
        text, scope = self.first_element(outer, depth)
        lines, elements = [text], self.elements(depth)
        while self.budget > 0 and rng.random() < (0.55 if outer else 0.8):
            self.budget -= 1
            text, added = rng.choice(elements)(outer | scope, scope, depth)
            lines.append(text)
            scope = joined(scope, added)
        if rng.random() < 0.3:
            # Outside OPTIONAL, an outer variable is unbound here: a filter that is pushed or pulled too far shows.
            # Inside, one from beyond the left side is unbound too, but Oxigraph 0.5 gives it its value.
            around = left_side or (outer if rng.random() < 0.1 else {})
            visible = joined(uncertain(around), scope)
            lines.insert(rng.randint(0, len(lines)), f"FILTER ({condition(rng, visible)})")
        return block(lines), scope

    def first_element(self, outer, depth):
        return self.union(outer, {}, depth) if depth and self.rng.random() < 0.1 else self.patterns(outer)

    def elements(self, depth):
        nested = [self.optional] * 3 + [self.union, self.minus, self.exists, self.subquery, self.nested]
        return [self.more_patterns, self.bind, self.values, self.computed_join] + (nested if depth else [])

    def kind_of_objects(self, predicate):
        kinds = self.kinds[predicate]
        return next(iter(kinds)) if len(kinds) == 1 else ANY

    def patterns(self, known):
        lines, scope = [], {}
        for _ in range(self.rng.choice([1, 1, 2, 2, 3])):
            text, added = self.pattern(scope if scope and self.rng.random() < 0.7 else known | scope)
            lines.append(text)
            scope = joined(scope, added)
        return "\n".join(lines), scope

    def pattern(self, known):
        rng = self.rng
        anchors = [name for name, variable in known.items() if variable.witness in self.touching]
        nodes = [name for name in anchors if known[name].witness.is_node]
        anchor = rng.choice(nodes if nodes and rng.random() < 0.9 else anchors) if anchors else None
        subject, predicate, target = rng.choice(self.touching[known[anchor].witness] if anchor else self.triples)
        scope = {}

        def variable(term, kind, name=None):
            name = name or self.fresh()
            scope[name] = Variable(kind, True, term)
            return f"?{name}"

        def end(term, kind, constant_share):
            same = [name for name in anchors if known[name].witness == term]
            if same and ((anchor in same and anchor not in scope) or rng.random() < 0.5):
                return variable(term, kind, anchor if anchor in same else rng.choice(same))
            return brief(term) if term.kind != "blank" and rng.random() < constant_share else variable(term, kind)

        is_open = rng.random() < 0.1
        first = end(subject, NODE, 0.08)
        verb = variable(predicate, NODE) if is_open else "a" if predicate == TYPE else brief(predicate)
        kind = ANY if is_open else self.kind_of_objects(predicate)
        last = end(target, kind, 0 if not scope else 0.75 if verb == "a" else 0.1)
        given = [text[1:] in known or not text.startswith("?") for text in (first, verb, last)]
        self.solutions *= self.fan_out(given, predicate)
        return f"{first} {verb} {last} .", scope

    def fan_out(self, given, predicate):
        """The most triples that agree in the given places."""
        matching = [triple for triple in self.triples if not given[1] or triple[1] == predicate]
        return max(Counter(tuple(compress(triple, given)) for triple in matching).values())

    def more_patterns(self, known, _scope, _depth):
        return self.patterns(known)

    def computed_join(self, known, scope, depth):
        """A triple that only an equality of expressions ties to the rest."""
        rng = self.rng
        names = [name for name, variable in scope.items() if variable.kind == "string"]
        triples = [triple for triple in self.triples if self.kind_of_objects(triple[1]) == "string"]
        if not names or not triples:
            return self.more_patterns(known, scope, depth)
        subject, predicate, target = rng.choice(triples)
        node, text = self.fresh(), self.fresh()
        added = {node: Variable(NODE, True, subject), text: Variable("string", True, target)}
        self.solutions *= self.fan_out([False, True, False], predicate)
        key = rng.choice(["LCASE(?{})", "STRBEFORE(?{}, 'a')", "SUBSTR(?{}, 2)", "STRLEN(?{})"])
        sides = [key.format(name) for name in rng.sample([text, rng.choice(names)], 2)]
        lines = [f"?{node} {brief(predicate)} ?{text} .", f"FILTER ({' = '.join(sides)})"]
        forms = [("\n".join(lines), added), (f"OPTIONAL {block(lines)}", uncertain(added))]
        return rng.choice([*forms, (f"FILTER NOT EXISTS {block(lines)}", {})])

    def nested(self, known, _scope, depth):
        return self.group(known, depth - 1)

    def optional(self, known, scope, depth):
        text, added = self.group(known, depth - 1, left_side=scope)
        return f"OPTIONAL {text}", uncertain(added)

    def union(self, known, _scope, depth):
        (left, left_scope), (right, right_scope) = self.group(known, depth - 1), self.group(known, depth - 1)
        ours, theirs = ([name for name in scope if name not in known] for scope in (left_scope, right_scope))
        if ours and theirs:
            # One variable from both branches, which are likely to give it different types.
            name = self.fresh()
            a, b = self.rng.choice(ours), self.rng.choice(theirs)
            left, right = (f"{text[:-1]}  BIND (?{old} AS ?{name})\n}}" for text, old in ((left, a), (right, b)))
            left_scope[name], right_scope[name] = left_scope[a], right_scope[b]
        return f"{left} UNION {right}", united(left_scope, right_scope)

    def minus(self, _known, scope, depth):
        return f"MINUS {self.group(scope if self.rng.random() < 0.9 else {}, depth - 1)[0]}", {}

    def exists(self, _known, scope, _depth):
        """Only triples and a filter: what substitution does to MINUS, BIND and subqueries is a known gap in SPARQL."""
        text, inner = self.inside_exists(scope)
        lines = [text, f"FILTER ({condition(self.rng, joined(scope, inner))})"] if self.rng.random() < 0.4 else [text]
        test = f"{self.rng.choice(['EXISTS', 'NOT EXISTS'])} {block(lines)}"
        if self.rng.random() < 0.2:
            name = self.fresh()
            return f"BIND ({test} AS ?{name})", {name: Variable("boolean")}
        return f"FILTER {test}", {}

    def inside_exists(self, scope):
        return self.patterns(scope)

    def bind(self, _known, scope, _depth):
        name, (text, variable) = self.fresh(), value(self.rng, scope)
        return f"BIND ({text} AS ?{name})", {name: variable}

    def values(self, _known, scope, _depth):
        rng = self.rng
        columns = self.some_of(scope, 1, 2)
        if rng.random() < 0.4:
            columns[self.fresh()] = Variable(rng.choice(list(VALUES)))
        rows = [
            " ".join("UNDEF" if rng.random() < 0.25 else constant(rng, variable) for variable in columns.values())
            for _ in range(rng.randint(1, 3))
        ]
        header = " ".join(f"?{name}" for name in columns)
        return f"VALUES ({header}) {{ {' '.join(f'({row})' for row in rows)} }}", uncertain(columns)

    def subquery(self, known, _scope, depth):
        where, inner = self.group(known, depth - 1)
        text, shown = self.aggregation(where, inner) if self.rng.random() < 0.5 else self.projection(where, inner)
        if not shown.keys() & known.keys():
            self.solutions *= 20  # a cross product
        if all(variable.kind in VALUES for variable in shown.values()) and self.rng.random() < 0.7:
            # Sorted by every column, so that the rows within the limit are decided.
            text += f"\nORDER BY {' '.join(f'?{name}' for name in shown)} LIMIT {self.rng.randint(1, 4)}"
        return block([text]), shown
