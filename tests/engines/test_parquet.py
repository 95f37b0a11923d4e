"""Parquet as a source and as an output. DuckDB's own SQL makes the files to read, and looks into those written."""

import ctypes
import gzip
import json
import os
import pty
import subprocess
import sys
import unittest
import urllib.parse
import urllib.request
import zipfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "remote"))

from harness import LAVISH, PATIENCE, WALK, Case, people, table
from server import Reply

LIBRARY = os.environ.get("LAVISH_DUCKDB", "")
PEOPLE = "SELECT i AS id, 'p' || i AS name FROM range({}, {}) AS t(i)"


class DuckDB:
    def __init__(self):
        places = (Path(LIBRARY, inner) for inner in ("", "libduckdb.so", "lib/libduckdb.so"))
        self.api = ctypes.CDLL(str(next(place for place in places if place.is_file())))
        self.api.duckdb_result_error.restype = self.api.duckdb_value_varchar.restype = ctypes.c_char_p
        database, self.connection = ctypes.c_void_p(), ctypes.c_void_p()
        self.api.duckdb_open(None, ctypes.byref(database))
        self.api.duckdb_connect(database, ctypes.byref(self.connection))
        self.column("SET autoinstall_known_extensions = false")

    def column(self, sql):
        """The texts in the first column."""
        result, number = (ctypes.c_uint64 * 6)(), ctypes.c_uint64
        if self.api.duckdb_query(self.connection, sql.encode(), result):
            raise AssertionError(self.api.duckdb_result_error(result))
        rows = range(self.api.duckdb_row_count(result))
        return [(self.api.duckdb_value_varchar(result, number(0), number(row)) or b"").decode() for row in rows]


class WithoutDuckDB(Case):
    def setUp(self):
        super().setUp()
        self.env["LAVISH_DUCKDB"] = str(self.home / "nowhere")

    def test_reading_says_what_to_install(self):
        (self.root / "a.parquet").write_bytes(b"PAR1\x15\x01\0\0\0PAR1")
        _, err = self.lavish("cat", "a.parquet", status=1)
        self.assert_has(err, "a.parquet: error: Parquet needs DuckDB", "Install DuckDB's library")

    def test_writing_says_so_too_and_leaves_no_file(self):
        self.write("a.csv", "id\n1\n")
        _, err = self.lavish("cat", "a.csv", "-o", "a.parquet", status=1)
        self.assert_has(err, "Parquet needs DuckDB", "Install DuckDB's library")
        self.assertEqual(sorted(os.listdir(self.root)), ["a.csv", "ontologies"])

    def test_it_is_not_written_to_a_terminal(self):
        self.write("a.csv", "id\n1\n")
        ends = pty.openpty()
        for end in ends:
            self.addCleanup(os.close, end)
        command = [LAVISH, "cat", "a.csv", "--format", "parquet"]
        done = subprocess.run(command, cwd=self.root, stdout=ends[1], stderr=subprocess.PIPE, text=True, check=False)
        self.assertEqual(done.returncode, 2)
        self.assert_has(done.stderr, "not written to a terminal")


@unittest.skipUnless(LIBRARY, "LAVISH_DUCKDB does not name DuckDB's library; `scripts/tools duckdb` installs it")
class WithDuckDB(Case):
    @classmethod
    def setUpClass(cls):
        cls.duck = DuckDB()

    def setUp(self):
        super().setUp()
        self.env["LAVISH_DUCKDB"] = LIBRARY

    def make(self, name, select, options=""):
        made, path = self.home / "made", self.root / name
        self.duck.column(f"COPY ({select}) TO '{made}' (FORMAT parquet {options})")
        path.parent.mkdir(parents=True, exist_ok=True)
        return made.rename(path)

    def records(self, name, *options):
        """Each number is its text, in a tuple."""
        out, _ = self.lavish("cat", name, "--format", "jsonl", *options)
        return [json.loads(line, parse_int=number, parse_float=number) for line in out.splitlines()]


def number(text):
    return (text,)


class Reading(WithDuckDB):
    def test_each_type_keeps_its_digits(self):
        values = {
            "true": True,
            "(-128)::TINYINT": number("-128"),
            "4294967295::UINTEGER": number("4294967295"),
            "(-9223372036854775808)::BIGINT": number("-9223372036854775808"),
            "18446744073709551615::UBIGINT": number("18446744073709551615"),
            "-0.05::DECIMAL(4, 2)": number("-0.05"),
            "1234567890123456789012345678.0123456789::DECIMAL(38, 10)": number(
                "1234567890123456789012345678.0123456789"
            ),
            "0.1::FLOAT": number("0.1"),
            "0.30000000000000004::DOUBLE": number("0.30000000000000004"),
            "' 007 é, and more than twelve bytes'": " 007 é, and more than twelve bytes",
            "DATE '1969-12-31'": "1969-12-31",
            "DATE '0044-03-15 (BC)'": "-0043-03-15",
            "TIME '10:00:00.25'": "10:00:00.25",
            "TIMETZ '10:00:00+00'": "10:00:00Z",
            "TIMESTAMP '1969-12-31 23:59:59.5'": "1969-12-31T23:59:59.5",
            "TIMESTAMP_MS '2020-03-01 10:00:00.123'": "2020-03-01T10:00:00.123",
            "TIMESTAMP_NS '2020-03-01 10:00:00.123456789'": "2020-03-01T10:00:00.123456789",
            "TIMESTAMPTZ '2020-03-01 10:00:00+02'": "2020-03-01T08:00:00Z",
            "INTERVAL '14 months 3 days 1.5 seconds'": "P14M3DT1.5S",
            "UUID '8644e84b-34ea-4dfa-839c-5a6689244381'": "8644e84b-34ea-4dfa-839c-5a6689244381",
            "'\\x00\\xFF'::BLOB": "00FF",
            "NULL::INTEGER": None,
        }
        self.make("a.parquet", "SELECT " + ", ".join(f"{sql} AS c{n}" for n, sql in enumerate(values)))
        self.env["TZ"] = "Asia/Tokyo"
        [record] = self.records("a.parquet")
        self.assertEqual({sql: record.get(f"c{n}") for n, sql in enumerate(values)}, values)

    def test_an_instant_keeps_its_nanoseconds(self):
        path = self.make("a.parquet", "SELECT TIMESTAMP_NS '2020-03-01 10:00:00.123456789' AS at")
        # DuckDB can't write one, so its footer's isAdjustedToUTC is set here.
        path.write_bytes(path.read_bytes().replace(b"\x8c\x12\x1c\x3c", b"\x8c\x11\x1c\x3c"))
        self.assertEqual(self.records("a.parquet"), [{"at": "2020-03-01T10:00:00.123456789Z"}])

    def test_a_decimal_that_would_be_rounded_is_refused_only_if_it_is_read(self):
        path = self.make("wrappers/a.parquet", "SELECT 0 AS id, 'p0' AS name, 1.5::DECIMAL(38, 2) AS wide")
        path.write_bytes(path.read_bytes().replace(b"\x15\x04\x15\x4c", b"\x15\x04\x15\x4e"))  # a precision of 39
        self.assert_has(self.lavish("cat", path, status=1)[1], '"wide" has decimals of over 38 digits')
        self.wrapper(at="a.parquet")
        self.assert_answer(people(1))

    def test_nested_values_have_dotted_names(self):
        row = "{'city': 'Vic', 'geo': {'x': 1}} AS at, [{'n': 'a'}, NULL, {'n': 'b'}] AS l, [['a'], ['b', 'c']] AS ll"
        self.make("a.parquet", f"SELECT {row}, MAP {{'k': 'v'}} AS m")
        expected = {"at.city": "Vic", "at.geo.x": number("1"), "l.n": ["a", None, "b"], "ll": ["a", "b", "c"]}
        self.assertEqual(self.records("a.parquet"), [expected | {"m.key": ["k"], "m.value": ["v"]}])

    def test_a_list_gives_several_values(self):
        self.make("wrappers/a.parquet", "FROM (VALUES (1, ['a', 'b']), (2, []), (3, NULL), (4, ['c'])) AS t(id, name)")
        self.wrapper(at="a.parquet")
        self.assertEqual(sorted(table(self.lavish("query", "-e", WALK)[0])), [["1", "a"], ["1", "b"], ["4", "c"]])

    def test_a_glob_with_many_row_groups(self):
        self.make("wrappers/1.parquet", PEOPLE.format(0, 5000), ", ROW_GROUP_SIZE 2048, COMPRESSION zstd")
        self.make("wrappers/2.parquet", PEOPLE.format(5000, 5002))
        self.make("wrappers/3.parquet", PEOPLE.format(0, 0))
        self.wrapper(at="*.parquet")
        self.assert_answer(people(5002))

    def test_it_is_known_by_its_content_wherever_it_is(self):
        content = self.make("data.csv", PEOPLE.format(0, 2)).read_bytes()
        (self.root / "data.gz").write_bytes(gzip.compress(content))
        with zipfile.ZipFile(self.root / "data.zip", "w") as archive:
            archive.writestr("a.parquet", content)
        self.routes["/people"] = Reply(content)
        for name in "data.csv", "data.gz", "data.zip", self.server.url + "/people":
            self.assertEqual(self.lavish("cat", name)[0], "id,name\n0,p0\n1,p1\n", name)
        piped = subprocess.run([LAVISH, "cat", "-"], input=content, env=self.env, capture_output=True, check=True)
        self.assertEqual(piped.stdout, b"id,name\n0,p0\n1,p1\n")
        self.wrapper()
        self.assert_answer(people(2))

    def test_names_are_only_names(self):
        self.make("other.parquet", "SELECT 'other' AS a")
        for name in "*.parquet", "x=1/'); SELECT 1; --[a].parquet":
            self.make(name, 'SELECT \'own\' AS "a"", *"')
            self.assertEqual(self.records(name), [{'a", *': "own"}])

    def test_other_columns_are_not_read(self):
        select = "SELECT 0 AS id, 'p0' AS name, 'unwanted' AS other"
        path = self.make("wrappers/a.parquet", select, ", COMPRESSION uncompressed")
        path.write_bytes(path.read_bytes().replace(b"unwanted", b"\xff" * 8, 1))
        self.wrapper(at="a.parquet")
        self.assert_answer(people(1))
        self.assert_has(self.lavish("cat", path, status=1)[1], "a.parquet: error: cannot read it as Parquet")

    def test_damage_is_an_error_that_names_the_file(self):
        path = self.make("wrappers/a.parquet", PEOPLE.format(0, 100))
        whole = path.read_bytes()
        self.wrapper(at="a.parquet")
        for content, message in (
            (whole[:-20], "the Parquet file lacks its end"),
            (b"id,name\n1,a\n", "the file is not in the format Parquet"),
            (b"", "the file is not in the format Parquet"),
            (whole[:-108] + b"\xff" * 100 + whole[-8:], "cannot read it as Parquet"),
            (whole[:5] + b"\xff" * 100 + whole[105:], "cannot read it as Parquet"),
        ):
            path.write_bytes(content)
            self.assertNotIn("/proc/", self.assert_refused(f"a.parquet: error: {message}"))

    def test_drift_names_the_columns(self):
        self.make("wrappers/a.parquet", "SELECT 1 AS id, {'full': 'a'} AS names")
        self.wrapper(at="a.parquet")
        self.assert_refused("a.parquet", "names.full")

    def test_it_is_profiled_and_wrapped(self):
        self.make("a.parquet", PEOPLE.format(0, 20))
        profile = self.lavish("profile", "a.parquet", "--format", "csv")[0]
        self.assertRegex(profile, r"\bid,integer")
        (self.root / "wrappers").mkdir()
        self.lavish("wrap", "a.parquet", "--source", "people", "-o", "wrappers/a.trig")
        self.assert_answer(people(20))


class Writing(WithDuckDB):
    def written(self, name):
        """For each column, its type and then its values."""
        source = f"read_parquet('{self.root / name}')"
        self.duck.column("SET TimeZone = 'UTC'")
        types = self.duck.column(f"SELECT column_type FROM (DESCRIBE FROM {source})")
        values = (f"SELECT coalesce(#{n + 1}::VARCHAR, 'null') FROM {source}" for n in range(len(types)))
        return [[kind, *self.duck.column(sql)] for kind, sql in zip(types, values, strict=True)]

    def test_each_column_has_the_narrowest_type_that_loses_nothing(self):
        def typed(name, *texts):
            return tuple(f"'{text}'^^xsd:{name}" for text in texts)

        long, longer = "1234567890123456789012345678.0123456789", "1" * 39
        columns = {
            ("true", "UNDEF"): ["BOOLEAN", "true", "null"],
            ("-9223372036854775808", "1"): ["BIGINT", "-9223372036854775808", "1"],
            ("9223372036854775808", "1"): ["DECIMAL(38,0)", "9223372036854775808", "1"],
            ("0.125", "-12"): ["DECIMAL(18,3)", "0.125", "-12.000"],
            (long, "UNDEF"): ["DECIMAL(38,10)", long, "null"],
            ("-.5", "0." + "9" * 38): ["DECIMAL(38,38)", "-.5" + "0" * 37, "." + "9" * 38],
            (longer, "1"): ["VARCHAR", longer, "1"],
            typed("double", "0.30000000000000004", "-INF"): ["DOUBLE", "0.30000000000000004", "-inf"],
            typed("float", "0.1", "NaN"): ["FLOAT", "0.1", "nan"],
            ("1.5e0", "2"): ["DOUBLE", "1.5", "2.0"],
            ("1.5e0", "9007199254740993"): ["VARCHAR", "1.5e0", "9007199254740993"],
            typed("date", "2020-02-29", "0001-01-01"): ["DATE", "2020-02-29", "0001-01-01"],
            typed("date", "2020-02-29", "2021-02-29"): ["VARCHAR", "2020-02-29", "2021-02-29"],
            typed("date", "2020-02-29", "2020-02-29Z"): ["VARCHAR", "2020-02-29", "2020-02-29Z"],
            (*typed("dateTime", "2020-03-01T10:00:00.5"), "UNDEF"): ["TIMESTAMP", "2020-03-01 10:00:00.5", "null"],
            (*typed("dateTime", "2020-03-01T10:00:00.123456789"), "UNDEF"): [
                "TIMESTAMP_NS",
                "2020-03-01 10:00:00.123456789",
                "null",
            ],
            typed("dateTime", "2020-03-01T10:00:00+02:00", "2020-03-01T10:00:00Z"): [
                "TIMESTAMP WITH TIME ZONE",
                "2020-03-01 08:00:00+00",
                "2020-03-01 10:00:00+00",
            ],
            typed("dateTime", "2020-03-01T10:00:00", "2020-03-01T10:00:00Z"): [
                "VARCHAR",
                "2020-03-01T10:00:00",
                "2020-03-01T10:00:00Z",
            ],
            typed("time", "10:00:00", "23:59:59.5"): ["TIME", "10:00:00", "23:59:59.5"],
            typed("hexBinary", "00FF", ""): ["BLOB", "\\x00\\xFF", ""],
            ("''", r"'a,\"b\"\r\n\n\\'"): ["VARCHAR", "", 'a,"b"\r\n\n\\'],
            ("ex:a", "'b'@en"): ["VARCHAR", "http://example.org/a", "b"],
            ("1", "'one'^^xsd:integer"): ["VARCHAR", "1", "one"],
            ("UNDEF", "UNDEF"): ["VARCHAR", "null", "null"],
        }
        variables = " ".join(f"?v{n}" for n in range(len(columns)))
        rows = " ".join(f"({' '.join(row)})" for row in zip(*columns, strict=True))
        self.lavish("query", "-e", f"SELECT {variables} {{ VALUES ({variables}) {{ {rows} }} }}", "-o", "a.parquet")
        self.assertEqual(dict(zip(columns, self.written("a.parquet"), strict=True)), columns)

    def test_lists_and_odd_texts_come_back(self):
        first = {'a "b"': [1, None, 3], "text": ["x,-", "é"], "long": "\0" + "x" * 3_000_000}
        self.write("a.json", json.dumps([first, {'a "b"': 4, "text": []}, {}]))
        self.lavish("cat", "a.json", "-o", "a.parquet")
        self.assertEqual(self.written("a.parquet")[0], ["BIGINT[]", "[1, NULL, 3]", "[4]", "null"])
        self.assertEqual(self.records("a.parquet")[0], self.records("a.json")[0])

    def test_many_rows_keep_their_order_in_a_pipe(self):
        self.make("a.parquet", "SELECT hash(i) AS n FROM range(130000) AS t(i)")
        command = [LAVISH, "cat", "a.parquet", "--format", "parquet"]
        done = subprocess.run(command, cwd=self.root, env=self.env, capture_output=True, check=True, timeout=PATIENCE)
        (self.root / "b.parquet").write_bytes(done.stdout)
        digest = "SELECT md5(string_agg(n ORDER BY file_row_number)) FROM read_parquet('{}', file_row_number = true)"
        sums = [digest.format(self.root / name) for name in ("a.parquet", "b.parquet")]
        self.assertEqual(self.duck.column(sums[0]), self.duck.column(sums[1]))

    def test_other_answers(self):
        self.lavish("query", "-e", "ASK {}", "-o", "ask.parquet")
        self.assertEqual(self.written("ask.parquet"), [["BOOLEAN", "true"]])
        self.lavish("query", "-e", "SELECT ?a { FILTER (false) }", "-o", "none.parquet")
        self.assertEqual(self.written("none.parquet"), [["VARCHAR"]])
        _, err = self.lavish("query", "-e", "SELECT * {}", "-o", "bare.parquet", status=2)
        self.assert_has(err, "needs a column")

    def test_the_server_sends_it(self):
        server = self.enterContext(self.start("serve", "--port", "0"))
        self.addCleanup(server.kill)
        address = urllib.parse.urlsplit(server.stdout.readline().strip())
        query = urllib.parse.urlencode({"query": "SELECT (1.5 AS ?a) {}"})
        headers = {"Accept": "application/vnd.apache.parquet"}
        request = urllib.request.Request(f"http://{address.netloc}/sparql?{query}", headers=headers)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            self.assertEqual(reply.headers["Content-Type"], headers["Accept"])
            (self.root / "a.parquet").write_bytes(reply.read())
        self.assertEqual(self.written("a.parquet"), [["DECIMAL(18,1)", "1.5"]])

    def test_a_late_fault_writes_nothing(self):
        self.write("a.csv", "a,b\n" + "1,2\n" * 50000 + '"cut short')
        self.assertEqual(self.lavish("cat", "a.csv", "--format", "parquet", status=1)[0], "")
        self.lavish("cat", "a.csv", "-o", "a.parquet", status=1)
        self.assertFalse((self.root / "a.parquet").exists())


if __name__ == "__main__":
    unittest.main()
