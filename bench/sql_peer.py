"""The football workload in SQL written by hand for DuckDB, PostgreSQL and Trino. The fastest way counts.

Each release is a table of its own, so these merge them, as Lavish does when it reads in place.
"""

from dataclasses import dataclass
from pathlib import Path

import football
from football import AGGREGATE, BY_KEY, BY_NAME, JOIN, SOUGHT_ID, SOUGHT_NAME
from sqlite_peer import columns_of

TYPES = {
    "id": "integer",
    "name": "varchar",
    "height": "decimal(4, 1)",
    "weight": "integer",
    "rating": "integer",
    "foot": "varchar",
    "team": "integer",
    "league": "integer",
    "value": "varchar",
    "next": "integer",
}
SHOWN = ["name", "height", "weight", "rating", "foot"]
WITH_TEAMS = "JOIN teams t ON t.id = p.team JOIN leagues l ON l.id = t.league"
# The value of the last release that has one, where the engine has an aggregate for that.
NEWEST = {"duckdb": "arg_max({0}, release)", "trino": "max_by({0}, IF({0} IS NOT NULL, release))"}


def documents(workspace: Path) -> list[Path]:
    return sorted(workspace.glob("wrappers/*.csv"))


def rows_of(players: str) -> str:
    given = " AND ".join(f"p.{column} IS NOT NULL" for column in SHOWN)
    shown = ", ".join(f"p.{column}" for column in SHOWN)
    return f"SELECT p.id, {shown}, t.name AS team, l.name AS league FROM {players} p {WITH_TEAMS} WHERE {given}"


def aggregates_of(players: str) -> dict[str, str]:
    sums = f"SELECT team, count(*) AS n, sum(rating) AS total FROM {players} p WHERE rating IS NOT NULL GROUP BY team"
    return {
        "join first": f"""SELECT l.name, count(*), avg(rating) FROM {players} p {WITH_TEAMS}
            WHERE rating IS NOT NULL GROUP BY l.name""",
        "sums first": f"""SELECT l.name, sum(n), CAST(sum(total) AS double precision) / sum(n)
            FROM ({sums}) p {WITH_TEAMS} GROUP BY l.name""",
    }


def ways_over_merged(query: str) -> dict[str, str]:
    """Over one table, players."""
    if query == AGGREGATE:
        return aggregates_of("players")
    condition = {JOIN: "", BY_KEY: f" AND p.id = {SOUGHT_ID}", BY_NAME: f" AND p.name = '{SOUGHT_NAME}'"}[query]
    return {"one table": rows_of("players") + condition}


@dataclass(frozen=True)
class Releases:
    engine: str
    tables: dict[str, list[str]]  # each one's columns; the newest first

    @staticmethod
    def of(workspace: Path, engine: str) -> "Releases":
        return Releases(engine, {file.stem: columns_of(file) for file in reversed(football.release_files(workspace))})

    def coalesced(self, columns: list[str]) -> str:
        values = {
            column: ", ".join(f"{table}.{column}" for table, has in self.tables.items() if column in has)
            for column in columns
        }
        return ", ".join(f"coalesce({each}, NULL) AS {column}" for column, each in values.items())

    def full_joins(self, columns: list[str]) -> str:
        first, *others = self.tables
        joins = " ".join(f"FULL JOIN {table} USING (id)" for table in others)
        if self.engine == "trino":  # its USING hides the tables' names
            earlier = [", ".join(f"{table}.id" for table in [first, *others[:n]]) for n in range(len(others) + 1)]
            joins = " ".join(f"FULL JOIN {t} ON {t}.id = coalesce({earlier[n]}, NULL)" for n, t in enumerate(others))
            return f"(SELECT coalesce({earlier[-1]}) AS id, {self.coalesced(columns)} FROM {first} {joins})"
        return f"(SELECT id, {self.coalesced(columns)} FROM {first} {joins})"

    def left_joins(self, columns: list[str], keys: str) -> str:
        joins = " ".join(f"LEFT JOIN {table} ON {table}.id = k.id" for table in self.tables)
        return f"(SELECT k.id, {self.coalesced(columns)} FROM ({keys}) k {joins})"

    def keys(self, condition: str = "") -> str:
        return " UNION ".join(f"SELECT id FROM {table} {condition}" for table in self.tables)

    def grouped(self, columns: list[str], condition: str = "") -> str:
        numbered = list(enumerate(reversed(self.tables.items())))
        branches = []
        for number, (table, has) in numbered:
            values = [column if column in has else f"CAST(NULL AS {TYPES[column]}) AS {column}" for column in columns]
            branches.append(f"SELECT id, {number} AS release, {', '.join(values)} FROM {table} {condition}")
        by_filters = ", ".join(f"max({{0}}) FILTER (WHERE release = {number})" for number, _ in reversed(numbered))
        newest = NEWEST.get(self.engine, f"coalesce({by_filters})")
        picked = ", ".join(f"{newest.format(column)} AS {column}" for column in columns)
        return f"(SELECT id, {picked} FROM ({' UNION ALL '.join(branches)}) u GROUP BY id)"

    def merges(self, columns: list[str]) -> dict[str, str]:
        return {
            "full joins": self.full_joins(columns),
            "union and group": self.grouped(columns),
            "keys and left joins": self.left_joins(columns, self.keys()),
        }

    def ways(self, query: str) -> dict[str, str]:
        if query == AGGREGATE:
            merges = self.merges(["rating", "team"]).items()
            return {f"{way}, {order}": sql for way, merge in merges for order, sql in aggregates_of(merge).items()}
        columns = [*SHOWN, "team"]
        if query == JOIN:
            return {way: rows_of(merge) for way, merge in self.merges(columns).items()}
        if query == BY_KEY:
            return {
                "left joins": rows_of(self.left_joins(columns, f"SELECT {SOUGHT_ID} AS id")),
                "union and group": rows_of(self.grouped(columns, f"WHERE id = {SOUGHT_ID}")),
            }
        named = f"name = '{SOUGHT_NAME}'"
        candidates = self.keys(f"WHERE {named}")
        merges_of_candidates = {
            "candidates, left joins": self.left_joins(columns, candidates),
            "candidates, union and group": self.grouped(columns, f"WHERE id IN ({candidates})"),
        }
        return {way: f"{rows_of(merge)} AND p.{named}" for way, merge in merges_of_candidates.items()}
