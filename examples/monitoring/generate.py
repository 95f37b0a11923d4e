#!/usr/bin/env python3
"""Invents a morning of three teams' alerts and of deployments, and lists the pairs of alerts that are one incident.

Usage: generate.py [FOLDER [SEED]]
"""

import csv
import io
import itertools
import json
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

MINUTE, HOUR = 60, 3600
START = int(datetime(2026, 3, 2, 8, tzinfo=UTC).timestamp())
HANDOVER, UPGRADE, SLOWDOWN, END = START + 2 * HOUR, START + 3 * HOUR, START + 4 * HOUR, START + 5 * HOUR
TEAMS = {"platform": "PLT", "oncall": "ONC", "storage": "STO"}
INCIDENTS, ALERTS_EACH, DEPLOYMENTS = 30, 420, 240
LATE_EACH, LATE_BY = 2, 25 * MINUTE
# Unrelated alerts stay well clear of a join at 0.6 within five minutes, and those of one incident well within it.
UNRELATED_BELOW, UNRELATED_WITHIN, INCIDENT_FROM, INCIDENT_WITHIN = 0.5, 10 * MINUTE, 0.65, 4 * MINUTE
SYNONYMS = {"on": "at", "high": "elevated", "failing": "broken", "slow": "sluggish", "rising": "growing"}


@dataclass(frozen=True)
class Fleet:
    hosts: Sequence[str]
    parts: Sequence[str]
    symptoms: Sequence[str]
    occasions: Sequence[str]


SHOP = Fleet(
    [f"shop-{number:02}" for number in range(1, 15)],
    ["checkout", "basket", "search", "login", "catalogue", "payment", "voucher", "wishlist"],
    ["latency high", "errors rising", "probe failing", "responses slow", "workers saturated", "sessions dropped"],
    ["after rollout", "behind gateway", "for mobile", "under load", "in canary", "via proxy"],
)
DATABASES = Fleet(
    [f"pg-{number:02}" for number in range(1, 15)],
    ["replica", "primary", "archive", "index", "tablespace", "journal", "standby", "snapshot"],
    ["lag high", "disk filling", "vacuum failing", "writes slow", "locks piling", "checksum mismatch"],
    ["during backup", "since failover", "while compacting", "before checkpoint", "near quota", "past midpoint"],
)


@dataclass
class Alert:
    team: str
    time: int
    host: str
    text: str
    key: str = ""


def fleet_of(team: str, time: int) -> Fleet:
    return SHOP if team == "platform" or (team == "oncall" and time < HANDOVER) else DATABASES


def jaccard(a: Alert, b: Alert) -> float:
    left, right = set(a.text.lower().split()), set(b.text.lower().split())
    return len(left & right) / len(left | right)


def stands_alone(alert: Alert, others: Sequence[Alert]) -> bool:
    near = (other for other in others if other.team != alert.team and abs(other.time - alert.time) <= UNRELATED_WITHIN)
    return all(jaccard(alert, other) < UNRELATED_BELOW for other in near)


def invent_alert(rng: random.Random, team: str, time: int) -> Alert:
    fleet = fleet_of(team, time)
    host = rng.choice(fleet.hosts)
    text = f"{rng.choice(fleet.parts)} {rng.choice(fleet.symptoms)} on {host} {rng.choice(fleet.occasions)}"
    return Alert(team, time, host, text)


def echo(rng: random.Random, first: Alert, team: str) -> Alert:
    """The same incident, as another team words it a little later."""
    words = first.text.split()
    at = rng.choice([index for index, word in enumerate(words) if word in SYNONYMS])
    wordings = [
        [*words[:at], SYNONYMS[words[at]], *words[at + 1 :]],
        [first.host, *(word for word in words if word not in ("on", first.host))],
        [words[0].upper(), *words[1:], "again"],
    ]
    time = first.time + rng.randrange(5, INCIDENT_WITHIN)
    hosts = fleet_of(team, time).hosts
    return Alert(team, time, first.host if first.host in hosts else rng.choice(hosts), " ".join(rng.choice(wordings)))


def invent_incident(rng: random.Random) -> list[Alert]:
    first = invent_alert(rng, "oncall", rng.randrange(START, END - INCIDENT_WITHIN))
    owner = "platform" if first.host in SHOP.hosts else "storage"
    return [first, *(echo(rng, first, team) for team in (["platform", "storage"] if rng.random() < 0.2 else [owner]))]


def invent_alerts(rng: random.Random) -> tuple[list[Alert], list[list[Alert]]]:
    alerts: list[Alert] = []
    incidents: list[list[Alert]] = []
    while len(incidents) < INCIDENTS:
        incident = invent_incident(rng)
        is_clear = all(
            jaccard(a, b) >= INCIDENT_FROM and a.time != b.time for a, b in itertools.combinations(incident, 2)
        )
        if is_clear and all(stands_alone(alert, alerts) for alert in incident):
            incidents.append(incident)
            alerts += incident
    for team in list(TEAMS) * ALERTS_EACH:
        time = rng.randrange(START, END)
        while not stands_alone(alert := invent_alert(rng, team, time), alerts):
            pass
        alerts.append(alert)
    alerts.sort(key=lambda alert: alert.time)
    numbers = {team: itertools.count(1001) for team in TEAMS}
    for alert in alerts:
        alert.key = f"{TEAMS[alert.team]}-{next(numbers[alert.team])}"
    return alerts, incidents


def iso(time: int) -> str:
    return datetime.fromtimestamp(time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def csv_line(*cells: object) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(cells)
    return line.getvalue()


def line_of(rng: random.Random, alert: Alert) -> str:
    severity = rng.choices(["info", "warning", "critical"], [3, 5, 2])[0]
    if alert.team == "oncall":
        return csv_line(alert.key, iso(alert.time).replace("T", " ")[:-1], alert.text, alert.host, severity.upper())
    record: dict[str, object]
    if alert.team == "platform":
        record = {"id": alert.key, "ts": iso(alert.time), "title": alert.text, "host": alert.host, "severity": severity}
    else:
        record = {"id": alert.key, "ts": alert.time * 1000, "message": alert.text, "source": {"machine": alert.host}}
        record["priority" if alert.time < UPGRADE else "urgency"] = severity
        record["io_wait"] = round(rng.lognormvariate(1.5 if alert.time < SLOWDOWN else 3, 0.4), 1)
    return json.dumps(record, separators=(",", ":"))


def lines_of(rng: random.Random, alerts: Sequence[Alert], planted: set[str]) -> list[str]:
    """In the order of arrival, with a few alerts held up and one cut short."""
    spare = [alert.key for alert in alerts if alert.key not in planted and alert.time < END - 2 * LATE_BY]
    cut, *late = rng.sample(spare, 1 + LATE_EACH)
    arrivals = sorted(alerts, key=lambda alert: alert.time + LATE_BY * (alert.key in late))
    return [line_of(rng, alert)[: 40 if alert.key == cut else None] for alert in arrivals]


def deployments(rng: random.Random) -> Iterator[str]:
    yield "timestamp,target,release,author,seconds"
    for time in sorted(rng.sample(range(START, END), DEPLOYMENTS)):
        release, author = f"v4.{rng.randrange(3)}.{rng.randrange(4)}", rng.choice(["ada", "bao", "chidi", "dana"])
        yield csv_line(iso(time), rng.choice(SHOP.hosts), release, author, rng.randrange(200, 600))


def true_pairs(incidents: Sequence[Sequence[Alert]]) -> Iterator[str]:
    yield "left,right,incident"
    for number, incident in enumerate(sorted(incidents, key=lambda incident: incident[0].time), 1):
        for earlier, later in itertools.combinations(sorted(incident, key=lambda alert: alert.time), 2):
            yield csv_line(earlier.key, later.key, number)


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    rng = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 1)
    alerts, incidents = invent_alerts(rng)
    planted = {alert.key for incident in incidents for alert in incident}
    lines = {team: lines_of(rng, [alert for alert in alerts if alert.team == team], planted) for team in TEAMS}
    files = {
        "streams/platform.jsonl": lines["platform"],
        "streams/oncall.csv": ["alert_id,timestamp,summary,node,level", *lines["oncall"]],
        "streams/storage.jsonl": lines["storage"],
        "streams/deploys.csv": list(deployments(rng)),
        "incidents.csv": list(true_pairs(incidents)),
    }
    (folder / "streams").mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in text), encoding="utf-8")


if __name__ == "__main__":
    main()
