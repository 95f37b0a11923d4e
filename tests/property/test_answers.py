"""The exported graph and every answer agree with the independent evaluation."""

from answers import rows_difference
from harness import POLICIES, PropertyTest
from links import LINK_EFFECTS, effects
from oracle import parse_triples


def export(trial):
    for policy in POLICIES:
        exported = parse_triples(trial.run("export", "--conflicts", policy))
        fault = rows_difference(exported, trial.oracles[policy].triples)
        trial.require(not fault, fault)


def first_export(trial):
    export(trial)
    trial.seen.update(effects(trial.workspace, trial.oracles["latest"].triples))


def walks(trial):
    for _ in range(8):
        trial.check(trial.walk(), trial.policy())


def sparql(trial):
    for _ in range(15):
        trial.check(trial.sparql(), trial.policy())


def provenance(trial):
    for _ in range(6):
        query, policy = trial.query(), trial.policy()
        if not query.text.startswith("ASK"):
            answer = trial.ask(query, "--conflicts", policy, "--provenance")
            if "LIMIT" not in query.text.upper() and "OFFSET" not in query.text.upper():
                unmerged = trial.ask(query, "--conflicts", policy, "--provenance", "--without", "all")
                ours, theirs = (sorted(row[-1].text for row in each.rows) for each in (answer, unmerged))
                trial.require(ours == theirs, f"provenance with the passes: {ours}\nand without: {theirs}")
            answer.columns, answer.rows = answer.columns[:-1], [row[:-1] for row in answer.rows]
            trial.compare(query, answer, policy)


class Answers(PropertyTest):
    def test_export_is_the_virtual_graph(self):
        if seen := self.holds(first_export, 150):
            self.assertFalse([effect for effect in LINK_EFFECTS if seen[effect] < 3], "too few workspaces have these")

    def test_walks_agree_with_oxigraph(self):
        self.holds(walks, 80)

    def test_sparql_agrees_with_oxigraph(self):
        self.holds(sparql, 80)

    def test_provenance_only_adds_a_column_and_no_pass_changes_it(self):
        self.holds(provenance, 30)
