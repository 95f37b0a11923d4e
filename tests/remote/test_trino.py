"""Trino's client protocol, against a mock that misbehaves at will. tests/engines has the real thing."""

import base64
import json
import shutil
import signal
import subprocess
import threading
import unittest

from harness import PATIENCE, WALK, Case, people, rows_of, table
from server import Reply, in_turn

ALL = people(3)
ROWS = [[person["id"], person["name"]] for person in ALL]
PASSWORD = "a/long?pass@word"


def column(name, kind):
    return {"name": name, "type": kind, "typeSignature": {"rawType": kind, "arguments": []}}


COLUMNS = [column("id", "bigint"), column("name", "varchar")]


def failure(name, message):
    return {"id": "q", "error": {"errorName": name, "message": message}}


class Protocol(Case):
    """The rows are on /1 and /2. A statement that only asks for the columns is answered at once."""

    def setUp(self):
        super().setUp()
        self.description = {"id": "q", "columns": COLUMNS}
        self.act_as_trino(self.server)
        self.reads()

    def act_as_trino(self, server):
        def post(request):
            return self.description if request.body.endswith(b"LIMIT 0") else {"id": "q", "nextUri": server.url + "/0"}

        self.address = server.url.partition("//")[2]
        server.routes["/v1/statement"] = post
        server.routes["/0"] = {"id": "q", "nextUri": server.url + "/1", "stats": {"state": "QUEUED"}}
        server.routes["/1"] = {"id": "q", "nextUri": server.url + "/2", "columns": COLUMNS, "data": ROWS[:2]}
        server.routes["/2"] = {"id": "q", "columns": COLUMNS, "data": ROWS[2:]}

    def reads(self, settings="", user="", rest="/club/public/people"):
        self.wrapper(settings, at=f"trino://{user}{self.address}{rest}")
        self.lavish("allow", "--all")

    def first_fails(self, path, *replies):
        self.routes[path] = in_turn(*replies, self.routes[path])

    def statements(self):
        return [request.body.decode() for request in self.server.asked("/v1/statement")]

    def deleted(self):
        return [request.path for request in self.server.requests if request.method == "DELETE"]

    def test_it_follows_the_pages_and_says_who_it_is(self):
        self.reads('lav:header "X-Trino-Client-Tags: etl"', user="ann@")
        self.assert_answer(ALL)
        self.assertEqual(self.statements()[-1], 'SELECT "id", "name" FROM "club"."public"."people"')
        headers = self.server.asked("/v1/statement")[-1].headers
        sent = [
            headers[f"X-Trino-{name}"] for name in ("User", "Source", "Time-Zone", "Client-Capabilities", "Client-Tags")
        ]
        self.assertEqual(sent, ["ann", "lavish", "UTC", "PARAMETRIC_DATETIME", "etl"])
        self.assertEqual(self.deleted(), [])
        self.server.stop()
        self.assert_answer(ALL, "--offline")

    def test_names_stay_names(self):
        self.reads('lav:records "\\"a.b\\"\\"\\" . c;"', rest="/x%22y")
        self.assert_answer(ALL)
        self.assertEqual(self.statements()[-1], 'SELECT "id", "name" FROM "x""y"."a.b"""."c;"')

    def test_members_come_in_any_order(self):
        self.routes["/1"] = {"data": ROWS[:2], "x": [{"data": [[9, "x"]]}], "error": None} | self.routes["/1"]
        self.routes["/2"] = {"x": {"data": [[9, "x"]]}, "nextUri": None} | self.routes["/2"]
        self.assert_answer(ALL)

    def test_pages_and_values_of_any_size(self):
        many = [*people(30000), {"id": 2**63 - 1, "name": '😀"\\' * 30000}]
        self.routes["/1"]["data"] = []
        self.routes["/2"]["data"] = [[person["id"], person["name"]] for person in many]
        self.assert_answer(many)

    def test_an_array_gives_several_values(self):
        names = column("name", "array")
        names["typeSignature"]["arguments"] = [{"kind": "TYPE", "value": COLUMNS[1]["typeSignature"]}]
        self.description["columns"] = [COLUMNS[0], names]
        self.routes["/0"] = self.description | {"data": [[1, ['a,"\\', None, "NULL"]], [2, []]]}
        self.assertCountEqual(table(self.lavish("query", "-e", WALK)[0]), [["1", 'a,"\\'], ["1", "NULL"]])

    def test_what_a_gateway_gives_is_tried_again(self):
        for path, reply in ("/0", Reply(status=502)), ("/1", Reply(status=503)), ("/2", Reply(status=504)):
            self.first_fails(path, reply)
        self.assert_answer(ALL)

    def test_an_empty_or_a_cut_reply_is_tried_again(self):
        self.first_fails("/1", Reply(b""))
        self.first_fails("/2", Reply(self.routes["/2"], sent=30))
        self.assert_answer(ALL)
        self.reads("lav:retries 0")
        self.routes["/1"] = Reply(b"")
        self.assert_refused("its replies are empty")

    def test_retry_after_is_heeded(self):
        self.first_fails("/1", Reply(status=429, headers={"Retry-After": "1"}))
        self.assert_answer(ALL)
        refused, served = self.server.asked("/1")
        self.assertGreater(served.time - refused.time, 0.99)

    def test_any_other_status_is_a_failure(self):
        for status, words in (500, "HTTP 500"), (404, "lost the query"), (410, "lost the query"), (401, "password"):
            with self.subTest(status):
                self.routes["/2"] = Reply(status=status)
                self.server.requests.clear()
                self.assert_refused(words)
                self.assertEqual([request.method for request in self.server.asked("/2")], ["GET", "DELETE"])

    def test_an_error_in_the_body_is_named(self):
        self.routes["/2"] |= failure("REMOTE_HOST_GONE", "Remote host\nis gone")
        self.assert_refused("Remote host is gone (REMOTE_HOST_GONE)", "nodes are up")
        self.routes["/2"] = {"id": "q", "stats": {"state": "FAILED"}}
        self.assert_refused("(FAILED)")

    def test_a_malformed_reply_is_never_the_end_of_the_rows(self):
        last = self.routes["/2"]
        for reply in (
            {},
            [],
            "<html>Sign in</html>",
            json.dumps(last)[:-1],
            json.dumps(last) + "{}",
            json.dumps(last).encode().replace(b"p2", b"\xff"),
            last | {"id": "another"},
            last | {"nextUri": 7},
            last | {"data": {"encoding": "json", "segments": []}},
            last | {"data": [7]},
            last | {"data": [[7]]},
            last | {"data": [[7, "a", "b"]]},
        ):
            with self.subTest(reply):
                self.routes["/2"] = reply
                self.assert_refused("a reply is not one of Trino's")

    def test_malformed_columns(self):
        for columns in None, [7], [{"name": "id", "type": "bigint"}], [column("id", "array")]:
            with self.subTest(columns):
                self.description = {"id": "q", "columns": columns}
                self.assert_refused("a reply is not one of Trino's")

    def test_columns_that_change_between_statements(self):
        self.routes["/1"]["columns"] = COLUMNS[::-1]
        self.assert_refused("its columns changed")
        self.assertEqual(self.deleted(), ["/2"])

    def test_a_column_that_is_gone_is_drift(self):
        self.description["columns"] = [COLUMNS[0], column("label", "varchar")]
        self.routes["/1"] |= {"columns": COLUMNS[:1], "data": []}
        self.routes["/2"] = {"id": "q"}
        self.assert_refused("drifted", "label")

    def test_ctrl_c_cancels(self):
        asked = threading.Event()
        self.routes["/2"] = lambda r: Reply(status=204) if r.method == "DELETE" else asked.set() or self.server.stall()
        with self.start("query", "-e", WALK) as process:
            self.assertTrue(asked.wait(PATIENCE))
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.communicate(timeout=PATIENCE), ("", ""))
        self.assertEqual((process.returncode, self.deleted()), (-signal.SIGINT, ["/2"]))

    def test_it_needs_leave(self):
        self.env["TOKEN"] = "a-long-token"
        self.wrapper('lav:auth [ lav:bearer "${TOKEN}" ]', at=f"trino://{self.address}/a/b/c")
        self.assert_refused(f"connect to trino://{self.address}/a/b/c", f"send ${{TOKEN}} to trino://{self.address}")
        self.assertEqual(self.server.requests, [])
        self.assert_answer(ALL, "--allow")
        self.assertEqual(self.server.requests[-1].headers["Authorization"], "Bearer a-long-token")
        self.assertNotIn("X-Trino-User", self.server.requests[-1].headers)

    def test_a_password_stays_with_its_host_and_out_of_messages(self):
        self.env["PW"] = PASSWORD
        self.reads('lav:header "X-Trino-Extra-Credential: a=b"', user="ann:${PW}@")
        other = self.serve()
        other.routes["/2"] = self.routes["/2"]
        self.routes["/1"]["nextUri"] = other.url + "/2"
        self.assert_answer(ALL)
        basic = base64.b64encode(f"ann:{PASSWORD}".encode()).decode()
        self.assertEqual(self.server.asked("/1")[0].headers["Authorization"], f"Basic {basic}")
        self.assertEqual(
            {"Authorization", "X-Trino-User", "X-Trino-Extra-Credential"} & {*other.requests[0].headers}, set()
        )
        self.routes["/1"] = failure("PERMISSION_DENIED", f"no {PASSWORD} or {basic}")
        self.assert_refused("no ${PW} or the credentials (PERMISSION_DENIED)")

    def test_credentials_never_go_over_plain_http(self):
        """The mock is the proxy too, so nothing can leave this machine."""
        self.env |= {"PW": PASSWORD, "http_proxy": self.server.url}
        self.reads(user="ann:${PW}@")
        self.assert_answer(ALL)
        self.assertEqual(self.server.requests[0].target, "/v1/statement")
        self.server.requests.clear()
        self.reads(f'lav:proxy "{self.server.url}"', user="ann:${PW}@")
        self.assert_refused("plain HTTP", "?SSL=true")
        self.address = "trino.invalid"
        for settings, user in (
            ("", "ann:${PW}@"),
            ('lav:auth [ lav:bearer "${PW}" ]', ""),
            ('lav:header "Authorization: ${PW}"', ""),
        ):
            self.reads(settings, user)
            self.assert_refused("plain HTTP")
        self.assertEqual(self.server.requests, [])

    @unittest.skipUnless(shutil.which("openssl"), "making a certificate needs openssl")
    def test_https(self):
        pem = self.home / "server.pem"
        make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        subprocess.run([*make.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
        self.act_as_trino(self.serve(pem))
        self.reads(rest="/a/b/c?SSL=true")
        self.assert_refused("certificate")
        self.env["SSL_CERT_FILE"] = str(pem)
        self.assert_answer(ALL)

    def test_malformed_locations(self):
        for rest, words in (
            ("/a/b/c/d", "more than a catalog"),
            ("/a//c", "empty name"),
            ("/a/b/c?SSL=maybe", "true or false"),
            ("/a/b/c?user=ann", "only parameters"),
            ("/a/b/c?maxQueryLength=1e6", "a number"),
            ("x/a/b/c", "malformed host or port"),
            ("/secret@host/a/b/c", "%2F"),
            ("/a", "does not name a catalog, a schema and a table"),
        ):
            with self.subTest(rest):
                _, err = self.lavish("cat", f"trino://{self.address}{rest}", status=1)
                self.assertIn(words, err)
                self.assertNotIn("secret", err)
        self.reads('lav:records "other"')
        self.assert_refused("names a table, and so does lav:records")
        self.assertEqual(self.server.requests, [])

    def test_cat_and_wrap(self):
        url = f"trino://{self.address}/club/public/people"
        self.assertEqual(table(self.lavish("cat", url)[0]), rows_of(ALL))
        self.assert_has(self.lavish("wrap", url, "--source", "club")[0], url, "ex:name")
