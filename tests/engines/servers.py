"""The servers that all the modules of a run share, and that end with it. Each skips the test if it is not installed.

Run by itself with postgresql or trino, it starts them with room for a benchmark, prints PostgreSQL's password and
their URLs, and stops them when its input ends.
"""

import atexit
import functools
import os
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "remote"))

import trino

import postgres

needs_duckdb = unittest.skipUnless(os.environ.get("LAVISH_DUCKDB"), "DuckDB is not installed: run `scripts/tools duckdb`")
ROOMY_POSTGRES = {"shared_buffers": "4GB", "work_mem": "256MB", "maintenance_work_mem": "1GB", "random_page_cost": "1.1"}
clusters = []


@functools.cache
def database():
    if not postgres.programs():
        raise unittest.SkipTest("PostgreSQL is not installed")
    server = postgres.Postgres()
    atexit.register(server.remove)
    return server


def database_url():
    return database().url("postgres", postgres.PASSWORD)


def cluster(is_roomy=False):
    """Its catalog postgresql is database(). After a test has killed a node, the next call starts another."""
    if not trino.installation():
        raise unittest.SkipTest("Trino is not installed: run `scripts/tools trino`")
    if clusters and len(clusters[0].nodes) < 2:
        clusters.pop().remove()
    if not clusters:
        clusters.append(trino.Trino((database().port, "postgres", postgres.USER, postgres.PASSWORD), is_roomy))
        atexit.register(clusters[0].remove)
    return clusters[0].wait()


def main():
    urls = [postgres.PASSWORD, database().url("postgres")]
    if sys.argv[1] == "trino":
        urls.append(cluster(is_roomy=True).url())
    else:
        for name, value in ROOMY_POSTGRES.items():
            database().sql("postgres", f"ALTER SYSTEM SET {name} = '{value}'")
        database().stop()
        database().start()
    print(*urls, flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    main()
