"""Look-ups by key over HTTP, with wrk on the same cores as `lavish serve`."""

import http.client
import json
import random
import re
import subprocess
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

import football
import report
from measure import Bench, BenchError, execute, output
from report import duration, verdict

HERE = Path(__file__).resolve().parent
RELEASES, CONNECTIONS, CHECKED_KEYS = 5, 32, 500
RATE_TARGET, P99_TARGET = 5000, 0.020


@dataclass(frozen=True)
class Request:
    """KEY stands for a player's id."""

    target: str
    body: str = ""
    rows: int = 1


def sparql(text: str, rows: int = 1) -> Request:
    return Request(f"/sparql?query={quote(' '.join(text.split()))}", rows=rows)


def walk(text: str) -> Request:
    return Request("/api/download", json.dumps({"query": text, "format": "csv"}))


BY_IRI = sparql("""SELECT ?id ?name ?height ?team {
    <urn:lavish:id:Player/KEY> ex:playerId ?id ; ex:playerName ?name
    OPTIONAL { <urn:lavish:id:Player/KEY> ex:height ?height }
    OPTIONAL { <urn:lavish:id:Player/KEY> ex:playsFor/ex:teamName ?team } }""")
BY_LITERAL = sparql("""SELECT ?id ?name ?height ?team {
    ?player ex:playerId KEY, ?id ; ex:playerName ?name
    OPTIONAL { ?player ex:height ?height } OPTIONAL { ?player ex:playsFor/ex:teamName ?team } }""")
BY_WALK = walk("Player(playerId, playerName, height?) -playsFor?-> Team(teamName)\nwhere ?playerId = KEY")
LOOK_UPS = {"SPARQL, by IRI": BY_IRI, "SPARQL, by the key's value": BY_LITERAL, "walk": BY_WALK}
TRIVIAL = sparql("SELECT (KEY AS ?n) {}")
NEVER_THE_SAME = sparql(
    "SELECT ?vKEY (STRLEN(?n) AS ?l) { <urn:lavish:id:Player/KEY> ex:playerId ?vKEY ; ex:playerName ?n }"
)
MISSPELT = sparql("SELECT ?vKEY { ?player ex:playerId }", rows=0)
ENDLESS = sparql(
    "SELECT (COUNT(*) AS ?n) { ?a ex:rating ?x . ?b ex:weight ?y . ?c ex:height ?z FILTER (?x + ?y > ?z) }"
)


@dataclass(frozen=True)
class Load:
    requests: int
    seconds: float
    median: float
    p99: float
    longest: float
    faults: int

    @property
    def rate(self) -> float:
        return self.requests / self.seconds

    def figures(self) -> list[str]:
        return [f"{self.rate:,.0f}", duration(self.median), duration(self.p99), duration(self.longest)]


@dataclass(frozen=True)
class Server:
    bench: Bench
    port: int
    pid: int

    def send(self, request: Request, key: int) -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        target, body = (text.replace("KEY", str(key)) for text in (request.target, request.body))
        headers = {"Content-Type": "application/json"} if body else {"Accept": "text/csv"}
        connection.request("POST" if body else "GET", target, body or None, headers)
        return connection

    def check(self, request: Request, expected: dict[int, str]) -> None:
        for key, row in expected.items():
            with closing(self.send(request, key)) as connection:
                answer = connection.getresponse().read().decode()
            if answer.splitlines()[1:] != [row]:
                raise BenchError(f"player {key} is {row}, but the server says: {answer}")

    def load(self, *requests: Request) -> Load:
        seconds = min(max(self.bench.players // 100_000, 1), 10)
        wrk = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout", "60s", "-s", str(HERE / "lookups.lua")]
        kinds = [word for request in requests for word in (request.target, request.body, str(request.rows))]
        printed = output([*wrk, f"http://127.0.0.1:{self.port}", "--", str(self.bench.players), *kinds])
        load = Load(**json.loads(printed.splitlines()[-1]))
        if load.faults or not load.requests:
            raise BenchError(f"{load.faults} of {load.requests} requests failed, or had no single row")
        return load

    def megabytes(self) -> float:
        return int(output(["ps", "-o", "rss=", "-p", str(self.pid)])) * 1024 / 1e6


@contextmanager
def serving(bench: Bench, workspace: Path) -> Iterator[Server]:
    command = bench.command(workspace, "serve", "--port", "0", "--quiet")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            if not (port := process.stdout and urlsplit(process.stdout.readline().strip()).port):
                raise BenchError("lavish serve did not start")
            yield Server(bench, port, process.pid)
        finally:
            process.terminate()


@contextmanager
def refreshing(bench: Bench, workspace: Path) -> Iterator[None]:
    """Another process reads every document again, and again."""
    is_over = threading.Event()

    def refresh() -> None:
        while not is_over.is_set():
            execute(bench.command(workspace, "refresh", "--force"))

    with ThreadPoolExecutor() as pool:
        refreshes = pool.submit(refresh)
        try:
            yield
        finally:
            is_over.set()
        refreshes.result()


def expected_rows(bench: Bench, workspace: Path) -> dict[int, str]:
    """Of some players, as they were before they were spread over the releases."""
    keys = set(random.Random(4).sample(range(1, bench.players + 1), CHECKED_KEYS))
    teams = dict(re.findall(r"^(\d+),(.*),", (workspace / "wrappers/teams.csv").read_text(), re.MULTILINE))
    return {
        int(player["id"]): ",".join([player["id"], player["name"], player["height"], teams.get(player["team"], "")])
        for player, _ in football.make_players(bench.players)
        if int(player["id"]) in keys
    }


def measure_rates(server: Server, workspace: Path, expected: dict[int, str]) -> list[list[str]]:
    rows = []
    for name, request in LOOK_UPS.items():
        server.check(request, expected)
        load = server.load(request)
        rows.append([name, *load.figures(), verdict(load.rate >= RATE_TARGET and load.p99 < P99_TARGET)])

    def beside(name: str, request: Request, other_work: AbstractContextManager[object]) -> None:
        with other_work:
            rows.append([name, *server.load(request).figures(), ""])
            server.check(BY_IRI, expected)

    beside("by IRI, beside a query that never ends", BY_IRI, closing(server.send(ENDLESS, 0)))
    beside("by IRI, beside `lavish refresh --force`", BY_IRI, refreshing(server.bench, workspace))
    beside("the ceiling: a query that reads nothing", TRIVIAL, nullcontext())
    return rows


def measure_memory(server: Server) -> list[list[str]]:
    """A row for each fifth of the requests."""
    rows: list[list[str]] = []
    total = 0
    while total < server.bench.players:
        total += server.load(*LOOK_UPS.values(), NEVER_THE_SAME, MISSPELT).requests
        if total * 5 >= server.bench.players * len(rows):
            rows.append([f"{total:,}", f"{server.megabytes():.0f} MB"])
    return rows


def run(bench: Bench) -> None:
    execute([str(HERE.parent / "scripts/need"), "wrk=wrk", "procps=ps"])
    workspace = football.workspace(bench, RELEASES)
    expected = expected_rows(bench, workspace)
    execute(bench.query(workspace, football.QUERIES[football.BY_KEY]))
    with serving(bench, workspace) as server:
        rates = measure_rates(server, workspace, expected)
    report.heading(
        "Serving",
        f"""{bench.players:,} players in {RELEASES} releases, and a random key in each request. wrk has one thread and
        {CONNECTIONS} connections, on the same cores. The target is {RATE_TARGET:,} a second with p99 under
        {duration(P99_TARGET)}.""",
    )
    report.table(["Look-up", "A second", "Median", "p99", "Longest", "Result"], rates)
    with serving(bench, workspace) as server:
        report.table(["Requests", "Resident memory"], measure_memory(server))
