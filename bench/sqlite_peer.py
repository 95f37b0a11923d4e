"""The hand-written SQL that Lavish is measured against. Where there are several ways, the fastest counts."""

from collections.abc import Callable
from pathlib import Path

import football
from football import AGGREGATE, BY_KEY, BY_NAME, JOIN, SOUGHT_ID, SOUGHT_NAME
from measure import Bench, Command, execute

# A height stays text: that is exact, and much quicker to print than a REAL.
TYPES = {
    "id": "INTEGER PRIMARY KEY",
    "name": "TEXT",
    "height": "TEXT",
    "weight": "INTEGER",
    "rating": "INTEGER",
    "foot": "TEXT",
    "team": "INTEGER",
}
PAGE_SIZES = (4096, 65536)
LOADING = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000; PRAGMA threads = 2"
INDEXES = {
    JOIN: "CREATE INDEX squads ON player (team, name, height, weight, rating, foot)",
    AGGREGATE: "CREATE INDEX ratings ON player (team, rating)",
    BY_NAME: "CREATE INDEX names ON player (name)",
}

# `{given}` tests that a value is not missing.
ROWS = """SELECT p.id, p.name, height, weight, rating, foot, t.name, l.name FROM {tables}
    WHERE t.id = p.team AND l.id = t.league
    AND p.name {{given}} AND height {{given}} AND weight {{given}} AND rating {{given}} AND foot {{given}}"""
PLAYERS_FIRST = ROWS.format(tables="player p CROSS JOIN team t CROSS JOIN league l")
TEAMS_FIRST = ROWS.format(tables="team t CROSS JOIN league l CROSS JOIN player p")
SUMS_FIRST = """SELECT l.name, sum(n), 1.0 * sum(total) / sum(n)
    FROM (SELECT team, count(*) n, sum(rating) total FROM player WHERE rating {given} GROUP BY team) p
    CROSS JOIN team t ON t.id = p.team CROSS JOIN league l ON l.id = t.league GROUP BY l.name"""
LEAGUES_FIRST = """SELECT l.name, count(*), avg(rating) FROM league l CROSS JOIN team t ON t.league = l.id
    CROSS JOIN player p ON p.team = t.id WHERE rating {given} GROUP BY l.id"""

# The first of each needs no index but the keys.
WAYS = {
    JOIN: {"players first": PLAYERS_FIRST, "teams first, covering index": TEAMS_FIRST},
    AGGREGATE: {"sums before the join": SUMS_FIRST, "leagues first, covering index": LEAGUES_FIRST},
    BY_KEY: {"primary key": f"{PLAYERS_FIRST} AND p.id = {SOUGHT_ID}"},
    BY_NAME: {"index": f"{PLAYERS_FIRST} AND p.name = '{SOUGHT_NAME}'"},
}

Merge = Callable[[Path], list[str]]


def shell(database: Path, *steps: str) -> Command:
    return ["sqlite3", "-bail", "-csv", "-header", str(database), *steps]


def columns_of(document: Path) -> list[str]:
    with document.open() as lines:
        return lines.readline().strip().split(",")


def import_into(table: str, document: Path) -> str:
    return f'.import --csv --skip 1 "{document}" {table}'


def upsert(columns: list[str], rows: str) -> str:
    updates = ", ".join(f"{name} = coalesce(nullif(excluded.{name}, ''), {name})" for name in columns[1:])
    return f"INSERT INTO player ({', '.join(columns)}) {rows} ON CONFLICT (id) DO UPDATE SET {updates}"


def merge_by_trigger(document: Path) -> list[str]:
    columns = columns_of(document)
    values = f"VALUES ({', '.join(f'new.{name}' for name in columns)})"
    return [
        f"CREATE VIEW incoming AS SELECT {', '.join(columns)} FROM player",
        f"CREATE TRIGGER merge INSTEAD OF INSERT ON incoming BEGIN {upsert(columns, values)}; END",
        import_into("incoming", document),
        "DROP VIEW incoming",
    ]


def merge_by_staging(document: Path) -> list[str]:
    columns = columns_of(document)
    return [
        f"CREATE TABLE staged ({', '.join(name + ' ' + TYPES[name].split()[0] for name in columns)})",
        import_into("staged", document),
        upsert(columns, "SELECT * FROM staged WHERE true ORDER BY id"),
        "DROP TABLE staged",
    ]


MERGES: dict[str, Merge] = {"upsert by trigger": merge_by_trigger, "staged, sorted upsert": merge_by_staging}


def load_steps(workspace: Path, merge: Merge) -> list[str]:
    """From the workspace's CSV files to merged tables, in which a missing value is '' or NULL."""
    oldest, *newer = football.release_files(workspace)
    columns = columns_of(oldest)
    return [
        ".output /dev/null",
        f"PRAGMA page_size = {max(PAGE_SIZES)}; {LOADING}",
        ".output",
        "CREATE TABLE league (id INTEGER PRIMARY KEY, name TEXT)",
        "CREATE TABLE team (id INTEGER PRIMARY KEY, name TEXT, league INTEGER)",
        f"CREATE TABLE player ({', '.join(f'{name} {TYPES[name]}' for name in columns)})",
        import_into("league", workspace / "wrappers/leagues.csv"),
        import_into("team", workspace / "wrappers/teams.csv"),
        import_into("player", oldest),
        *(f"ALTER TABLE player ADD {name} {TYPES[name]}" for name in TYPES if name not in columns),
        *(step for document in newer for step in merge(document)),
    ]


def cold_command(database: Path, workspace: Path, merge: Merge, query: str, *, indexed: bool) -> Command:
    sql = next(iter(WAYS[query].values())).format(given="<> ''")
    return shell(database, *load_steps(workspace, merge), *([INDEXES[query]] if indexed else []), sql)


def merged_databases(bench: Bench, scale: int = 1) -> list[Path]:
    """The merged players with every index that helps, packed and analysed, in each page size."""
    workspace = football.workspace(bench, releases=5, scale=scale)

    def make(folder: Path) -> None:
        gaps = ", ".join(f"{name} = nullif({name}, '')" for name in TYPES if name != "id")
        steps = [*load_steps(workspace, merge_by_staging), f"UPDATE player SET {gaps}", *INDEXES.values()]
        steps += ["CREATE INDEX members ON team (league)", "ANALYZE"]
        steps += [f"PRAGMA page_size = {size}; VACUUM INTO '{size}.db'" for size in PAGE_SIZES]
        execute(shell(folder / "loading.db", f'.cd "{folder}"', *steps))
        (folder / "loading.db").unlink()

    # Inside the workspace, so that it goes when the data is made anew.
    folder = bench.kept(f"{workspace.name}/peer", make)
    return [folder / f"{size}.db" for size in PAGE_SIZES]


def warm_commands(databases: list[Path], query: str) -> dict[str, Command]:
    reading = {"": [], ", mmap": ["-mmap", str(2**31 - 2**16)]}
    return {
        f"{way}, {int(database.stem) // 1024}K pages{note}": [*shell(database), *options, sql.format(given="NOT NULL")]
        for way, sql in WAYS[query].items()
        for database in databases
        for note, options in reading.items()
    }
