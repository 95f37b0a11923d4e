"""The union of conjunctive queries, against exhaustive search and against the complete answer."""

from answers import anonymous, listing
from covers import is_covered, minimal_covers
from harness import PropertyTest
from walks import WalkMaker, walk_query


def listed_covers(trial):
    for _ in range(6):
        walk = trial.covered_walk(("", "", "?"))
        text, expected = walk_query(walk).text, minimal_covers(trial.workspace, walk)
        listed = sorted(trial.run("rewrite", "--as", "wrappers", "-e", text).splitlines())
        trial.require(listed == expected, f"listed: {listed}\nexpected: {expected}\n")
        count = trial.run("rewrite", "--count", "-e", text).strip()
        trial.require(count == str(len(expected)), f"counted {count}, not {len(expected)}\n")


def uncovered_walks(trial):
    walks = [WalkMaker(trial.rng, trial.workspace, ()).make() for _ in range(20)]
    for walk in [walk for walk in walks if not is_covered(trial.workspace, walk, with_optional=False)][:4]:
        done = trial.attempt(trial.rng.choice(["query", "rewrite"]), "-e", walk_query(walk).text)
        trial.require(done.returncode == 1 and "error:" in done.stderr, f"exit {done.returncode}: {done.stderr}")


def literal_union(trial):
    for _ in range(5):
        query = trial.walk(marks=("", "", "?"), clauses=False)
        complete = set(map(anonymous, trial.oracles["keep"].answer(query).rows))
        rows = trial.ask(query, "--plan", "ucq").rows
        trial.seen["answers"] += 1
        trial.seen["filled"] += bool(rows)
        fault = listing("unexpected", [row for row in rows if anonymous(row) not in complete])
        trial.require(not fault, fault)


class Union(PropertyTest):
    def test_it_lists_exactly_the_minimal_covers(self):
        self.holds(listed_covers, 60)

    def test_a_walk_without_a_cover_is_an_error(self):
        self.holds(uncovered_walks, 40)

    def test_its_rows_are_among_those_with_conflicts_kept(self):
        self.holds(literal_union, 40)
