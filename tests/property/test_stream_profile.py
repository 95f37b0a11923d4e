"""Profiles and relations of generated streams, whose figures and drifts are known, and of examples/monitoring."""

import bisect
import csv
import io
import itertools
import json
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from harness import LAVISH, TIMEOUT_SECONDS, PropertyTest, Trial

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/monitoring"
START = 1_772_409_600


def seconds(text):
    moment = datetime.fromisoformat(text)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


class Streams(Trial):
    def __init__(self, seed, name, root):
        self.seed, self.root, self.command, self.seen = seed, root, "", Counter()
        self.rng = random.Random(f"{name} {seed}")

    def records(self, count, each_minute, first=0):
        """Stationary, and with all that might look like drift: counters, times, sessions and rare fields."""
        rng = self.rng
        for number in range(first, first + count):
            now = START + number * 60 / each_minute
            record = {
                "ts": round(now + rng.uniform(0, 20), 3),
                "serial": number + rng.randrange(2),
                "created": int(now * 1000) - rng.randrange(10**5),
                "id": f"{rng.getrandbits(64):x}",
                "session": f"s{number // 12}",
                "host": f"web-{rng.randrange(40)}",
                "user": f"u{int(rng.paretovariate(0.4))}",
                "level": rng.choices(["info", "warning", "error"], [80, 15, 5])[0],
                "latency": round(rng.lognormvariate(3, 1), 2),
                "status": rng.choices([200, 404, 500], [90, 7, 3])[0],
                "text": f"request {rng.randrange(10**6)} {rng.choice(['failed', 'passed', 'timed out'])}",
                "tags": rng.sample("abcdef", rng.randrange(3)),
                "note": rng.choice([None, "seen"]),
            }
            yield record | ({"rare": True} if rng.random() < 0.002 else {})

    def save(self, name, records, mode="w"):
        with (self.root / name).open(mode) as file:
            file.writelines(json.dumps(record) + "\n" for record in records)
        return str(self.root / name)

    def rows(self, *arguments):
        return list(csv.DictReader(io.StringIO(self.run("stream", *arguments))))


def check_numbers(trial, row, numbers):
    numbers = sorted(numbers)
    trial.require((float(row["min"]), float(row["max"])) == (numbers[0], numbers[-1]), f"the range of {row}")
    for name, exact in ("mean", statistics.fmean(numbers)), ("deviation", statistics.stdev(numbers)):
        trial.require(abs(float(row[name]) - exact) <= 1e-8 * abs(exact), f"the {name} of {row} is not {exact}")
    slack = 1e-9 if row["exact"] == "true" else 0.032
    for name, share in ("p05", 0.05), ("median", 0.5), ("p95", 0.95):
        low, high = (
            find(numbers, float(row[name])) / len(numbers) for find in (bisect.bisect_left, bisect.bisect_right)
        )
        trial.require(low - slack <= share <= high + slack, f"the {name} of {row} has the rank {low}")


def values_of(records, name):
    cells = [record.get(name) for record in records]
    return [cell if isinstance(cell, list) else [cell] for cell in cells if cell not in (None, [])]


def any_interval_is_right(trial):
    each_minute = trial.rng.choice([7, 60])
    records, state = list(trial.records(6000, each_minute)), str(trial.root / "state")
    trial.run(
        "stream", "profile", trial.save("a.jsonl", records), "--time", "ts", "--keep", "25", "--checkpoint", state
    )
    for _ in range(3):
        first = START + trial.rng.randrange(5000 * 60 // each_minute)
        last = first + trial.rng.choice([300, 3000, 30000])
        question = ["profile", "--checkpoint", state, "--from", str(first), "--to", str(last)]
        rows = trial.rows(*question)
        start, end = seconds(rows[0]["from"]), seconds(rows[0]["to"])
        inside = [record for record in records if start <= record["ts"] < end]
        trial.require(all(start <= r["ts"] < end for r in records if first <= r["ts"] < last), "the interval is cut")
        trial.require({row["attribute"] for row in rows} == {name for r in inside for name in r}, "the attributes")
        for row in rows:
            cells = values_of(inside, row["attribute"])
            values = list(itertools.chain(*cells))
            counts = [int(row[name]) for name in ("records", "missing", "values")]
            trial.require(counts == [len(inside), len(inside) - len(cells), len(values)], f"the counts of {row}")
            distinct = len(set(values))
            error = 0 if distinct <= 1024 else 0.15 * distinct
            trial.require(abs(int(row["distinct"]) - distinct) <= error, f"{row} has {distinct} distinct values")
            if row["type"] in ("integer", "decimal"):
                check_numbers(trial, row, values)
        for row in trial.rows(*question, "--show", "values"):
            if row["attribute"] in ("host", "user", "level", "tags"):
                count = sum(cell.count(row["value"]) for cell in values_of(inside, row["attribute"]))
                trial.require(int(row["count"]) <= count <= int(row["at_most"]), f"{row} occurs {count} times")


def stationary_stream_has_no_drift(trial):
    stream = trial.save("a.jsonl", trial.records(8000, trial.rng.choice([3, 40, 700])))
    rows = trial.rows("profile", stream, "--time", "ts", "--show", "drift")
    trial.require(not rows, f"drift is reported: {rows}")


DRIFTS = {
    ("region", "new"): lambda rng, record: record.update(region="north"),
    ("id", "gone"): lambda rng, record: record.pop("id"),
    ("status", "type"): lambda rng, record: record.update(status=str(record["status"])),
    ("text", "missing"): lambda rng, record: record.update(text=rng.choice([None, record["text"]])),
    ("latency", "numbers"): lambda rng, record: record.update(latency=record["latency"] * 3),
    ("level", "values"): lambda rng, record: record.update(level=rng.choice(["error", record["level"]])),
    ("host", "values"): lambda rng, record: record.update(host=f"pod-{rng.randrange(300)}"),
}


def planted_drifts_are_found(trial):
    each_minute, planted = trial.rng.choice([3, 40, 300]), trial.rng.sample(sorted(DRIFTS), 4)
    records, at = list(trial.records(5000, each_minute)), trial.rng.randrange(2000, 3000)
    for record, drift in itertools.product(records[at:], planted):
        DRIFTS[drift](trial.rng, record)
    rows = trial.rows("profile", trial.save("a.jsonl", records), "--time", "ts", "--show", "drift")
    when = START + at * 60 / each_minute
    trial.require({(row["attribute"], row["change"]) for row in rows} >= set(planted), f"{planted} are not in {rows}")
    for row in rows:
        trial.require(row["attribute"] in dict(planted), f"this was not planted: {row}")
        trial.require(when < seconds(row["to"]) < when + 1300 * 60 / each_minute, f"{row} is not soon after {when}")


def changes_in(trial, records):
    """For each attribute, its changes in order."""
    stream = trial.save("a.jsonl", ({"ts": START + n} | record for n, record in enumerate(records)))
    changes = {}
    for row in trial.rows("profile", stream, "--time", "ts", "--show", "drift"):
        changes.setdefault(row["attribute"], []).append(row["change"])
    return changes


def drift_hides_no_change_of_schema(trial):
    rng, first = trial.rng, 1200
    second = first + trial.rng.choice([60, 120, 150, 180])

    def record(n):
        number = rng.gauss(10 if n < first else 20, 1)
        return {
            "broken": number if n < second else "ERR",
            "mixed": number if n < second or rng.random() < 0.6 else "ERR",
            "gappy": number if n < second or rng.random() < 0.6 else None,
            "back": None if first <= n < second else 1,
        }

    found = changes_in(trial, map(record, range(2400)))
    last = {name: changes[-1] for name, changes in found.items()}
    trial.require(last == {"broken": "type", "mixed": "type", "gappy": "missing", "back": "new"}, f"found {found}")


def rare_changes_of_schema_are_found(trial):
    rng, half = trial.rng, 12000

    def record(n):
        changed = n >= half
        rare = {"comes": changed and rng.random() < 0.005, "goes": not changed and rng.random() < 0.01}
        rare["stays"] = rng.random() < 0.005
        value = "N/A" if changed and rng.random() < 0.005 else rng.randrange(100)
        return {"value": value} | {name: "x" for name, is_there in rare.items() if is_there}

    found = changes_in(trial, map(record, range(2 * half)))
    trial.require(found == {"comes": ["new"], "goes": ["gone"], "value": ["type"]}, f"found {found}")


def counters_drift_only_when_they_change(trial):
    rng, half = trial.rng, 3000
    short, long = rng.randrange(20, 100), rng.randrange(200, 2000)

    def record(n):
        steady = {"serial": n, "short": n % short, "long": n % long, "countdown": -n}
        if n < half:
            return steady | {"grows": n % short, "collapses": n, "stops": n, "turns": n}
        return steady | {"grows": n % short * 1000, "collapses": rng.gauss(5, 1), "stops": half, "turns": -n}

    found = changes_in(trial, map(record, range(2 * half)))
    trial.require(found == {name: ["numbers"] for name in ("grows", "collapses", "stops", "turns")}, f"found {found}")


def arrival_changes_no_relation(trial):
    """All of one stream comes before any of the other."""

    def stream(name, prefix_at):
        hosts = ({"ts": START + 20 * n, "host": f"{prefix_at(n)}{trial.rng.randrange(10)}"} for n in range(4000))
        return trial.save(f"{name}.jsonl", (record | {name: name} for record in hosts))

    spell = trial.rng.randrange(400, 600)
    steady, fickle = stream("a", lambda n: "web"), stream("b", lambda n: "db" if n // spell % 2 else "web")
    options = ["--time", "ts", "--show", "changes", "--keep", "10"]
    in_step = trial.run("stream", "relate", f"a={steady}", fickle, *options)
    late = ["bash", "-c", '(sleep 0.5; cat "$0") | "$@"', steady, LAVISH, "stream", "relate", "a=-", fickle, *options]
    behind = subprocess.run(late, capture_output=True, text=True, check=True, timeout=TIMEOUT_SECONDS).stdout
    trial.require(behind == in_step, f"the changes differ:\n{behind}\n{in_step}")
    usual = trial.run("stream", "relate", f"a={steady}", fickle, *options[:-2])
    trial.require(usual == in_step and usual.count("ends") >= 3, f"--keep changes them:\n{usual}\n{in_step}")


def kill_after_a_checkpoint(trial, arguments, state):
    """The first checkpoint of a new job is empty."""
    before = state.read_bytes() if state.exists() else b""
    with subprocess.Popen([LAVISH, *arguments, "--follow"], stderr=subprocess.DEVNULL) as job:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while job.poll() is None and time.monotonic() < deadline:
            if state.exists() and len(now := state.read_bytes()) > 2000 and now != before:
                break
            time.sleep(0.05)
        trial.require(job.poll() is None, "the job ended by itself")
        job.kill()


def resuming_changes_nothing(trial):
    action, show = [("profile", "drift"), ("relate", "changes")][trial.seed % 2]
    streams = {name: list(trial.records(3000, 20)) for name in ("a.jsonl", "b.jsonl")}
    for record in streams["b.jsonl"][1500:]:
        record.update(host="db" + record["host"], user="x" + record["user"], session=None, text="all is well", extra=1)
    paths = [trial.save(name, []) for name in streams]

    def job(name):
        files = ["--checkpoint", str(trial.root / name), "-o", str(trial.root / f"{name}.csv")]
        return ["stream", action, *paths, "--time", "ts", "--keep", "30", "--show", show, *files]

    cuts = [0, *sorted(trial.rng.sample(range(1200, 1800), 2)), 3000]
    for start, end in itertools.pairwise(cuts):
        for name, records in streams.items():
            trial.save(name, records[start:end], "a")
        if start == 0:
            kill_after_a_checkpoint(trial, job("parts"), trial.root / "parts")
        else:
            trial.run(*job("parts"))
    trial.run(*job("whole"))
    parts, whole = (sorted((trial.root / f"{name}.csv").read_text().splitlines()) for name in ("parts", "whole"))
    trial.require(len(whole) > 2 and parts == whole, f"the rows differ:\n{parts}\n{whole}")
    for question in (
        ["profile"],
        ["profile", "--show", "values"],
        ["profile", "--show", "buckets"],
        [action, "--show", show],
    ):
        parts, whole = (trial.run("stream", *question, "--checkpoint", str(trial.root / n)) for n in ("parts", "whole"))
        trial.require(sorted(parts.splitlines()) == sorted(whole.splitlines()), f"{question} differs")


def chance_makes_no_join(trial):
    """Only `buyer` and `account` refer to the same things, and they are far too many to keep."""
    rng, accounts = trial.rng, trial.rng.sample(range(10**9), 3000)
    orders = (
        {"ts": n, "id": n, "buyer": rng.choice(accounts[:1500]), "items": rng.randrange(30), "paid": n % 2 == 0}
        for n in range(6000)
    )
    logins = (
        {"ts": n, "id": n, "account": str(rng.choice(accounts)), "millis": int(rng.lognormvariate(4, 1)), "new": True}
        for n in range(6000)
    )
    streams = [trial.save("orders.jsonl", orders), trial.save("logins.jsonl", logins)]
    question = ["relate", *streams, "--time", "ts", "--window", "2h"]
    found = [(row["relation"], row["on"]) for row in trial.rows(*question)]
    trial.require(found == [("complementary", "buyer = account")], f"the relations are {found}")
    joins = [row for row in trial.rows(*question, "--show", "attributes") if row["relation"] == "joinable"]
    trial.require(len(joins) == 1 and 1000 < int(joins[0]["shared"]) < 1550, f"the joins are {joins}")


def alerts_in(folder):
    """The stream, key, time and words of each that is well formed."""
    for row in csv.DictReader((folder / "streams/oncall.csv").read_text().splitlines()):
        if row["level"]:
            yield "oncall", row["alert_id"], seconds(row["timestamp"]), set(row["summary"].lower().split())
    for name in "platform", "storage":
        for line in (folder / f"streams/{name}.jsonl").read_text().splitlines():
            if line.endswith("}"):
                record = json.loads(line)
                when = seconds(record["ts"]) if name == "platform" else record["ts"] / 1000
                yield name, record["id"], when, set(record.get("title", record.get("message")).lower().split())


def check_incidents(trial):
    alerts = sorted(alerts_in(trial.root), key=lambda alert: alert[2])
    trial.require(len({alert[1] for alert in alerts}) == len(alerts), "a key is repeated")
    planted = {
        (row["left"], row["right"]) for row in csv.DictReader((trial.root / "incidents.csv").read_text().split())
    }
    for threshold, window in (0.6, 300), (0.5, 600), (0.65, 240):
        near = ((a, b) for a, b in itertools.combinations(alerts, 2) if b[2] - a[2] <= window and a[0] != b[0])
        pairs = {(a[1], b[1]) for a, b in near if len(a[3] & b[3]) / len(a[3] | b[3]) >= threshold}
        trial.require(pairs == planted and len(planted) >= 30, f"a join differs in {pairs ^ planted}")


def example_is_followed(trial):
    subprocess.run([sys.executable, EXAMPLE / "generate.py", trial.root, str(trial.seed)], check=True)
    for file in trial.root.rglob("*.*") if trial.seed == 1 else []:
        trial.require(file.read_bytes() == (EXAMPLE / file.relative_to(trial.root)).read_bytes(), f"{file} is stale")
    check_incidents(trial)
    streams = sorted(map(str, (trial.root / "streams").iterdir()))
    rows = trial.rows("relate", *streams, "--time", "ts,timestamp", "--show", "changes", "--set-aside", "/dev/null")
    early, handover = (START + 8 * 3600, START + 9 * 3600), (START + 10 * 3600, START + 11 * 3600)
    expected = {
        ("oncall", "platform", "similar", "begins"): early,
        ("deploys", "platform", "complementary", "begins"): early,
        ("deploys", "oncall", "complementary", "begins"): early,
        ("oncall", "storage", "similar", "begins"): handover,
        ("oncall", "storage", "complementary", "begins"): handover,
        ("oncall", "platform", "similar", "ends"): handover,
        ("deploys", "oncall", "complementary", "ends"): handover,
    }
    found = [((row["left"], row["right"], row["relation"], row["change"]), seconds(row["to"])) for row in rows]
    trial.require(sorted(change for change, _ in found) == sorted(expected), f"the changes are {found}")
    trial.require(all(expected[change][0] < when <= expected[change][1] for change, when in found), f"late: {found}")


class StreamProfileTest(PropertyTest):
    def test_any_interval_is_right(self):
        self.holds(any_interval_is_right, 4, Streams)

    def test_stationary_stream_has_no_drift(self):
        self.holds(stationary_stream_has_no_drift, 6, Streams)

    def test_planted_drifts_are_found(self):
        self.holds(planted_drifts_are_found, 8, Streams)

    def test_drift_hides_no_change_of_schema(self):
        self.holds(drift_hides_no_change_of_schema, 4, Streams)

    def test_rare_changes_of_schema_are_found(self):
        self.holds(rare_changes_of_schema_are_found, 2, Streams)

    def test_counters_drift_only_when_they_change(self):
        self.holds(counters_drift_only_when_they_change, 4, Streams)

    def test_arrival_changes_no_relation(self):
        self.holds(arrival_changes_no_relation, 2, Streams)

    def test_resuming_changes_nothing(self):
        self.holds(resuming_changes_nothing, 2, Streams)

    def test_chance_makes_no_join(self):
        self.holds(chance_makes_no_join, 2, Streams)

    def test_example_is_followed(self):
        self.holds(example_is_followed, 2, Streams)
