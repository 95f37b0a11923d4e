"""The same queries over sources that links join, and over sources that share their keys."""

import random
import shutil
from functools import partial
from pathlib import Path

import report
from cold import first_answer
from measure import Answer, Bench, execute, forget_cache, output, require_same, side_by_side, timed
from report import duration, ratio, verdict

WARM_TARGET = 1.5
TOWNS = 1000

ONTOLOGY = """@prefix ex: <http://example.org/> .
ex:Person a G:Concept ; G:hasFeature ex:personId, ex:name, ex:town .
ex:Order a G:Concept ; G:hasFeature ex:orderId, ex:amount ; ex:placedBy ex:Person .
ex:personId rdfs:subClassOf sc:identifier ; rdfs:range xsd:integer .
ex:orderId rdfs:subClassOf sc:identifier ; rdfs:range xsd:integer .
ex:amount rdfs:range xsd:integer .
"""
WRAPPERS = """@prefix ex: <http://example.org/> .
ex:customers a S:Wrapper ; lav:source "crm" ; lav:location "customers.csv" ; S:hasAttribute
    [ lav:name "id" ; owl:sameAs ex:personId ; lav:localId {local} ], [ lav:name "name" ; owl:sameAs ex:name ] .
ex:residents a S:Wrapper ; lav:source "registry" ; lav:location "residents.csv" ; S:hasAttribute
    [ lav:name "id" ; owl:sameAs ex:personId ; lav:localId {local} ], [ lav:name "town" ; owl:sameAs ex:town ] .
ex:orders a S:Wrapper ; lav:source "crm" ; lav:location "orders.csv" ; S:hasAttribute
    [ lav:name "id" ; owl:sameAs ex:orderId ], [ lav:name "amount" ; owl:sameAs ex:amount ],
    [ lav:name "customer" ; owl:sameAs ex:personId ; lav:localId {local} ] .
"""
EVERYONE = "every person, from both sources"
QUERIES = {
    EVERYONE: "Person(name, town)",
    "one person, by name": 'Person(name, town) where ?name = "Person 777"',
    "orders by town": "SELECT ?town (SUM(?n) AS ?sum) { [] ex:amount ?n ; ex:placedBy/ex:town ?town } GROUP BY ?town",
    "the orders of one town": 'Order(amount) -placedBy-> Person(name, town) where ?town = "Town 7"',
}


def link(customer: int, resident: int) -> str:
    """As `lavish links accept` writes it."""
    left, right = f"<urn:lavish:id:Person/crm:{customer}>", f"<urn:lavish:id:Person/registry:{resident}>"
    description = f'lav:left {left} ; lav:right {right} ; lav:score 0.97 ; lav:evidence "name: Person {customer}"'
    return f"{left} owl:sameAs {right} . [] a lav:Link ; {description} .\n"


class Maker:
    """The registry numbers the people in another order. With shared keys it has the same rows, under crm's numbers."""

    def __init__(self, people: int) -> None:
        self.people = people

    def make(self, folder: Path) -> None:
        rng = random.Random(1)
        customers = rng.sample(range(self.people), self.people)
        orders = "".join(f"{n},{rng.randrange(500)},{rng.randrange(self.people)}\n" for n in range(self.people))
        for name, is_linked in (("shared", False), ("linked", True)):
            residents = "".join(f"{n if is_linked else c},Town {c % TOWNS}\n" for n, c in enumerate(customers))
            texts = {
                "ontologies/people.ttl": ONTOLOGY,
                "wrappers/people.trig": WRAPPERS.format(local=str(is_linked).lower()),
                "wrappers/customers.csv": "id,name\n" + "".join(f"{n},Person {n}\n" for n in range(self.people)),
                "wrappers/residents.csv": "id,town\n" + residents,
                "wrappers/orders.csv": "id,amount,customer\n" + orders,
            }
            if is_linked:
                texts["links/accepted.ttl"] = "".join(link(c, n) for n, c in enumerate(customers))
            for path, text in texts.items():
                (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / name / path).write_text(text)


def row(what: str, linked: float, shared: float, target: float | None = None) -> list[str]:
    judged = [f"≤ {target}×", verdict(linked / shared <= target)] if target else ["", ""]
    return [what, duration(linked), duration(shared), ratio(linked / shared), *judged]


def cold(bench: Bench, workspace: Path) -> float:
    command = bench.query(workspace, QUERIES[EVERYONE])
    return min(first_answer(command, partial(forget_cache, workspace))[0] for _ in range(2))


def after_a_link(bench: Bench, workspace: Path) -> float:
    extra = workspace / "links/more"
    extra.mkdir(exist_ok=True)
    (extra / "one.ttl").write_text(link(1, 1))
    try:
        return timed(partial(execute, bench.query(workspace, QUERIES[EVERYONE])))
    finally:
        shutil.rmtree(extra)


def run(bench: Bench) -> None:
    folder = bench.kept(f"linked-{bench.players}", Maker(bench.players).make)
    linked, shared = folder / "linked", folder / "shared"
    shared_cold = cold(bench, shared)
    rows = [row(f"cold: {EVERYONE}", cold(bench, linked), shared_cold)]
    for query, text in QUERIES.items():
        commands = [bench.query(workspace, text) for workspace in (linked, shared)]
        ours, theirs = (Answer.of(output(command)) for command in commands)
        require_same(query, ours, theirs)
        through_links, by_keys = side_by_side(*commands)
        rows.append(row(f"warm: {query}", through_links, by_keys, WARM_TARGET))
    rows.append(row("every person after one more link, against cold", after_a_link(bench, linked), shared_cold))
    report.heading(
        "Through links, against shared keys",
        f"""Two sources list the same {bench.players:,} people under integer keys, and one has as many orders. In one
        workspace their keys are local ids, with a link, a score and evidence for each person. In the other they are shared. A cold
        time is the better of two runs, and includes reading the links.""",
    )
    report.table(["Query", "Through links", "Shared keys", "Ratio", "Target", "Result"], rows)
