"""The join and the aggregate, against Oxigraph with the exported graph in memory."""

import subprocess
from functools import partial

import pyoxigraph as ox

import embedded
import football
import report
from football import AGGREGATE, JOIN
from measure import Answer, Bench, BenchError, output, require_same, seconds, timed
from report import duration, ratio, verdict
from turtle_files import NAMESPACE

RELEASES = 5
TARGETS = {("sqlite", JOIN): 3, ("sqlite", AGGREGATE): 3, ("auto", AGGREGATE): 10}

PLAYER = """?player ex:playerId ?playerId ; ex:playerName ?playerName ; ex:height ?height ; ex:weight ?weight ;
    ex:rating ?rating ; ex:foot ?foot ."""
SQUAD = "?player ex:playsFor ?team ."
TEAM = "?team ex:teamName ?teamName ; ex:competesIn ?league . ?league ex:leagueName ?leagueName ."
COLUMNS = "?playerId ?playerName ?height ?weight ?rating ?foot ?teamName ?leagueName"

# Oxigraph joins in much the order written. It is spared the walk's rdf:type patterns, which change no answer here.
WAYS = {
    JOIN: [f"SELECT {COLUMNS} {{ {TEAM} {SQUAD} {PLAYER} }}", f"SELECT {COLUMNS} {{ {PLAYER} {SQUAD} {TEAM} }}"],
    AGGREGATE: [
        football.QUERIES[AGGREGATE],
        """SELECT ?leagueName (COUNT(*) AS ?players) (AVG(?rating) AS ?meanRating)
        { ?league ex:leagueName ?leagueName . ?team ex:competesIn ?league .
          ?player ex:playsFor ?team ; ex:rating ?rating }
        GROUP BY ?leagueName""",
    ],
}


def answer(store: ox.Store, sparql: str) -> bytes:
    results = store.query(sparql, prefixes={"ex": NAMESPACE})
    assert isinstance(results, ox.QuerySolutions)
    return results.serialize(format=ox.QueryResultsFormat.CSV) or b""


def run(bench: Bench) -> None:
    embedded.install_library()
    workspace = football.workspace(bench, RELEASES)
    store = ox.Store()
    with subprocess.Popen(bench.command(workspace, "export"), stdout=subprocess.PIPE) as export:
        store.bulk_load(export.stdout, ox.RdfFormat.N_TRIPLES)
    if export.returncode != 0:
        raise BenchError(f"exit {export.returncode} from lavish export")
    rows = []
    for query, ways in WAYS.items():
        theirs, best = min((timed(partial(answer, store, sparql)), sparql) for sparql in ways * 2)
        expected = Answer.of(answer(store, best))
        for engine in (engine for engine, asked in TARGETS if asked == query):
            command, target = bench.query(workspace, football.QUERIES[query], "--engine", engine), TARGETS[engine, query]
            require_same(f"{query} in Oxigraph", Answer.of(output(command)), expected)
            ours = seconds(command)
            figures = [duration(ours), duration(theirs), ratio(theirs / ours)]
            rows.append([query, engine, *figures, f"≥ {target}×", verdict(theirs / ours >= target)])
    report.heading(
        "Against Oxigraph",
        f"""{bench.players:,} players in {RELEASES} releases, warm. pyoxigraph {ox.__version__} holds the {len(store):,}
        exported triples in memory and writes the CSV itself. Its time is for the query alone, the best of two runs
        each of two orders of the patterns.""",
    )
    report.table(["Query", "Engine", "Lavish", "Oxigraph", "Faster by", "Target", "Result"], rows)
