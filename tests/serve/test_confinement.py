"""No request reads outside the workspace, expands a variable, runs a command or fetches a host that was not allowed.

Every server that is named here is one that the test has started, and every file is in its own temporary folder.
"""

import json
import os
import socket
import sqlite3
from contextlib import closing

from harness import Case, sources

SECRET = "the-operators-own-secret"
ROWS = [{"id": 1, "name": "Ann"}]
PRIVATE = f"id,name\n7,{SECRET}\n"
GRAPH = """
@prefix ex: <http://example.org/> .
ex:Person a G:Concept ; G:hasFeature ex:id, ex:name .
ex:id rdfs:subClassOf sc:identifier .
"""


def wrapper(settings, name="", source="people", version="2", after=""):
    return f"""@prefix ex: <http://example.org/> .
ex:{source}_v{version} a S:Wrapper ; lav:source "{source}" ; lav:version "{version}" ; {settings} ;
    S:hasAttribute [ lav:name "id" ; owl:sameAs ex:id ], [ lav:name "name" ; owl:sameAs ex:name ; {name} ] .
{after}
"""


def at(location):
    return f"lav:location {json.dumps(str(location))}"


class Confined(Case):
    workspace = None

    def setUp(self):
        super().setUp()
        self.write("ontologies/people.ttl", GRAPH)
        self.write("data/people.csv", "id,name\n1,Ann\n")
        self.private = self.write("../private/people.csv", PRIVATE)
        self.env |= {"TOKEN": SECRET, "PRIVATE": str(self.private.parent)}

    def operator_has(self, settings, name="", source="people", after=""):
        self.write(f"wrappers/{source}/1.trig", wrapper(settings, name, source, "1", after))

    def start(self, *options):
        self.server = self.serve("--edit", *options)

    def api(self):
        server = self.source()
        server.routes["*"] = ROWS
        server.host = server.url.removeprefix("http://")
        return server

    def ask(self, path, body, status=200):
        reply = self.server.request("POST", path, body)
        self.assertEqual(reply.status, status, reply.text)
        for value in (SECRET, self.env["PRIVATE"]):
            if value not in json.dumps(body):
                self.assertNotIn(value, reply.text)
        return reply.json

    def draft(self, *locations, status=200, **more):
        return self.ask("/api/drafts", {"locations": list(map(str, locations)), "source": "people"} | more, status)

    def release(self, text, status=200, **more):
        return self.ask("/api/releases", {"text": text} | more, status)

    def assert_denial(self, reply, for_leave=False):
        self.assertEqual([(error["kind"], bool(error["hint"])) for error in reply["errors"]], [("denied", True)])
        message = reply["errors"][0]["message"]
        self.assertEqual("is not allowed to" in message, for_leave, message)
        return message

    def deny_text(self, text):
        before = self.files()
        with self.subTest(text):
            self.assert_denial(self.release(text, 403, force=True))
            self.assertEqual(self.files(), before)

    def deny_location(self, *locations):
        for location in locations:
            with self.subTest(location):
                self.assert_denial(self.draft(location, status=403))
            self.deny_text(wrapper(at(location)))


class Files(Confined):
    def setUp(self):
        super().setUp()
        self.write(".env", PRIVATE)
        self.write(".git/people.csv", PRIVATE)
        (self.root / "data/out.csv").symlink_to(self.private)
        (self.root / "data/hidden.csv").symlink_to("../.env")
        (self.root / "data/nothing.csv").symlink_to(self.home / "nothing.csv")
        (self.root / "away").symlink_to(self.private.parent)
        (self.root / "near.csv").symlink_to("data/people.csv")

    def test_paths_that_lead_out_or_to_what_is_hidden(self):
        self.start()
        self.deny_location(self.private, f"file://{self.private}", f"file:{self.private}", "~/private/people.csv")
        self.deny_location("../private/people.csv", "data/../../private/*.csv", "{..,data}/private/people.csv")
        self.deny_location(".env", "./.git/people.csv", ".*/people.csv", "\\.env", ".lavish/cache/catalog")
        self.deny_location("data/out.csv", "data/hidden.csv", "data/*.csv", "away/people.csv", "a?ay/*", "*/people.csv")
        # What these would be from the folder that the release goes to.
        self.deny_location(f"wrappers/people/{self.private}", f"wrappers/people/sqlite:{self.private}")
        self.draft("[.]env", status=422)
        self.assertEqual(self.server.get("/api/files")["files"], ["data/people.csv", "near.csv"])
        for prefix in ("../", "away/", ".git/", str(self.home)):
            self.assertEqual(self.server.get(f"/api/files?prefix={prefix}")["files"], [])
        self.release(self.draft("near.csv")["draft"]["text"], dry_run=True)

    def test_a_refusal_does_not_tell_what_exists(self):
        self.start()
        for there, absent in (("data/out.csv", "data/nothing.csv"), ("away/people.csv", "away/no.csv")):
            one, other = (
                self.assert_denial(self.draft(path, status=403)).replace(path, "") for path in (there, absent)
            )
            self.assertEqual(one, other)

    def test_files_of_codes_and_of_frozen_rows(self):
        self.start()
        for path in (self.private, "../private/people.csv", "data/out.csv", ".env", "${PRIVATE}/people.csv"):
            self.deny_text(wrapper(at("data/people.csv"), f'lav:recode "{path}"'))
            self.deny_text(wrapper(f'lav:frozen "{path}"'))

    def test_a_pipe_is_not_opened(self):
        os.mkfifo(self.root / "pipe.csv")
        self.start()
        self.deny_location("pipe.csv", "pi*.csv", "sqlite:pipe.csv")
        self.deny_text(wrapper(at("data/people.csv"), 'lav:recode "pipe.csv"'))
        self.operator_has(at("../../pipe.csv"))
        self.assertIn("a pipe or a device", self.draft(status=422)["errors"][0]["message"])

    def test_sqlite(self):
        outside, made = self.home / "private/people.db", self.home / "made.db"
        for path, name in ((outside, SECRET), (self.root / "people.db", "Ann")):
            with closing(sqlite3.connect(path)) as db, db:
                db.execute(f"CREATE TABLE people AS SELECT 1 AS id, '{name}' AS name")
        self.start()
        self.deny_location(f"sqlite:{outside}", "sqlite:../private/people.db", f"sqlite:file:{outside}?mode=ro")
        for sql in (
            f"ATTACH '{made}' AS other",
            f"VACUUM INTO '{made}'",
            f"SELECT * FROM people; ATTACH '{made}' AS other",
            f"SELECT 1 AS id, readfile('{self.private}') AS name",
            f"SELECT 1 AS id, writefile('{made}', 'x') AS name",
            f"SELECT 1 AS id, load_extension('{made}') AS name",
        ):
            body = {"locations": ["sqlite:people.db"], "source": "people", "records": sql}
            reply = self.server.request("POST", "/api/drafts", body)
            self.assertNotEqual(reply.status, 200, sql)
            self.assertNotIn(SECRET, reply.text)
        self.assertFalse(made.exists())
        self.assertIn("Ann", str(self.draft("sqlite:people.db", records="SELECT * FROM people")))

    def test_names_do_not_become_paths(self):
        self.start()
        text = self.draft("data/people.csv", source="../../escape", version="../../x\n#")["draft"]["text"]
        self.assertRegex(self.release(text)["report"]["file"], r"^wrappers/[^./][^/]*/[^./][^/]*\.trig$")
        self.release(wrapper(at("data/people.csv")).replace("ex:people_v2", "<urn:x:/../../../../escape/>"))
        self.assertEqual([path.name for path in self.home.rglob("*escape*") if self.root not in path.parents], [])
        self.server.post("/api/wrappers/wrappers%2Fpeople%2F2.trig/freeze", {}, 404)

    def test_the_operators_file_may_be_read_again_and_no_other(self):
        self.private.write_text("id,name\n7,Bob\n")
        self.write("../private/other.csv", PRIVATE)
        self.write("../private/codes.csv", "old,new\nBob,Robert\n")
        self.operator_has(at("../../../private/people.csv"), 'lav:recode "../../../private/codes.csv"')
        self.start()
        self.deny_location("../private/other.csv", "../private/*.csv")
        self.assertEqual(self.draft("../private/people.csv")["draft"], self.draft()["draft"])
        self.release(self.draft()["draft"]["text"])
        self.assertEqual(self.server.rows("Person(name)"), [["Robert"]])


class Statements(Confined):
    def test_a_release_speaks_only_of_its_own_wrappers(self):
        api = self.api()
        auth = 'ex:key lav:bearer "${TOKEN}" .'
        self.operator_has(at(api.url) + " ; lav:auth ex:key", source="api", after=auth)
        self.lavish("allow", "--all")
        self.start("--allow-host", api.host)
        for after in (
            f"ex:api_v1 {at('data/people.csv')} .",
            'ex:api_v1 a S:Wrapper ; lav:filter "false" .',
            "ex:api_v1 { ex:Person a G:Concept }",
            'ex:key lav:header "X-Key" .',
            "ex:other S:hasWrapper ex:api_v1 .",
            'ex:Person rdfs:label "x" .',
            "ex:Thing a G:Concept .",
            "<urn:lavish:graph:global> { ex:Person G:hasFeature ex:age }",
            "<urn:lavish:graph:global> a S:Wrapper . <urn:lavish:graph:global> { ex:Person G:hasFeature ex:age }",
            f"ex:people_v2 {{ ex:x {at(self.private)} }}",
            f"[] {at(self.private)} .",
            '@base <urn:lavish:> . ex:people_v2 <urn:lavish:command> "true" .',
            f"@base <file://{self.private.parent}/> . ex:people_v2 lav:location <people.csv> .",
            'ex:people_v2 lav:iri "x" .',
        ):
            self.deny_text(wrapper(at("data/people.csv"), after=after))
        self.deny_text(wrapper(at(api.url) + " ; lav:auth ex:key"))
        self.assertEqual(api.requests, [])

    def test_commands(self):
        marker = self.home / "ran"
        own = f'lav:command "echo >>{marker}; cat data/people.csv"'
        self.operator_has(own)
        self.start()
        self.assert_denial(self.release(wrapper(own), 403), for_leave=True)
        self.lavish("allow", "people")
        self.deny_text(wrapper(f'lav:command "touch {marker}"'))
        self.deny_text(wrapper(own, source="other"))
        self.assertFalse(marker.exists())
        self.release(self.draft()["draft"]["text"])
        self.assertTrue(marker.exists())


class Variables(Confined):
    def test_none_is_expanded_for_a_request(self):
        api = self.api()
        self.start("--allow-host", api.host)
        self.deny_location("${PRIVATE}/people.csv", "${UNSET:-data}/people.csv", api.url + "/${TOKEN}")
        for setting in (
            'lav:header "X-Name: ${TOKEN}"',
            'lav:query "name=\\u0024{TOKEN}"',
            'lav:body "${TOKEN}"',
            'lav:auth [ lav:bearer "${TOKEN}" ]',
            'lav:auth [ lav:user "${TOKEN}" ; lav:password "" ]',
            f'lav:auth [ lav:tokenUrl "{api.url}" ; lav:clientId "a" ; lav:clientSecret "" ; lav:scope "${{TOKEN}}" ]',
        ):
            self.deny_text(wrapper(f"{at(api.url)} ; {setting}"))
        self.assertEqual(api.requests, [])

    def test_a_release_keeps_the_operators_for_the_same_server(self):
        api, other = self.api(), self.api()
        auth = 'lav:auth [ lav:bearer "${TOKEN}" ]'
        self.operator_has(f"{at(api.url + '/v1')} ; {auth}")
        self.start("--allow-host", api.host, "--allow-host", other.host)
        self.assert_denial(self.draft(api.url + "/v2", status=403), for_leave=True)
        self.lavish("allow", "people")
        self.deny_text(wrapper(f"{at(other.url)} ; {auth}"))
        self.deny_text(wrapper(f"{at(api.url)} ; {at(other.url)} ; {auth}"))
        self.deny_text(wrapper(f"{at(api.url)} ; {auth}", source="other"))
        self.deny_text(wrapper(f'{at(api.url)} ; lav:header "X-Echo: ${{TOKEN}}"'))
        self.assert_denial(self.draft(api.url + "/v2", other.url, status=403))
        self.assertEqual(api.requests + other.requests, [])
        self.release(self.draft(api.url + "/v2")["draft"]["text"])
        self.assertEqual({request.headers["Authorization"] for request in api.asked("/v2")}, {f"Bearer {SECRET}"})

    def test_no_reply_shows_the_value_of_one_in_a_path(self):
        self.private.write_text("id,name\n7,Bob\n")
        location = at("${PRIVATE}/people.csv")
        self.operator_has(location)
        self.start()
        self.deny_location(self.private, "${PRIVATE}/*.csv")
        self.deny_text(wrapper(location, 'lav:expr "?_location"'))
        self.release(self.draft()["draft"]["text"], dry_run=True)
        self.private.write_text("nr,who\n7,Bob\n")
        errors = self.ask("/api/query", {"query": "Person(name)"}, 502)["errors"]
        self.assertEqual(errors[0]["file"], "${PRIVATE}/people.csv")
        self.assertNotIn(self.env["PRIVATE"], self.server.request("GET", "/api/check").text)
        self.private.unlink()
        self.assertNotIn(self.env["PRIVATE"], self.server.sparql("SELECT * { ?s ?p ?o }").text)

    def test_an_earlier_release_does_not_vouch_for_an_expression(self):
        self.private.write_text("id,name\n7,Bob\n")
        location, expression = at("${PRIVATE}/people.csv"), 'lav:expr "?_location"'
        self.operator_has(location)
        self.start()
        shared = f'ex:place lav:name "place" ; {expression} .'
        self.release(wrapper(at("data/people.csv") + " ; S:hasAttribute ex:place", source="other", after=shared))
        self.deny_text(wrapper(location, expression))
        self.deny_text(wrapper(location + " ; S:hasAttribute ex:place"))
        self.operator_has(location, expression)
        self.release(wrapper(location, expression), dry_run=True)

    def test_a_default_stays_right_from_the_root(self):
        self.operator_has(at("${UNSET:-../../data}/people.csv"))
        self.start()
        self.release(self.draft()["draft"]["text"])
        self.assertIn(b'"${UNSET:-../../data}/people.csv"', self.files()["wrappers/people/2.trig"])


class Hosts(Confined):
    def setUp(self):
        super().setUp()
        self.allowed, self.other = self.api(), self.api()

    def test_a_request_names_only_allowed_ones(self):
        allowed, other = self.allowed, self.other
        self.operator_has(at("../../data/people.csv"), source="rows")
        self.start("--allow-host", allowed.host)
        self.deny_location(other.url, other.url.upper(), f"{other.url}#@{allowed.host}", f"{other.url}?{allowed.host}")
        self.deny_location(f"{allowed.url}@{other.host}", f"{allowed.url}\\@{other.host}", f"ftp://{other.host}/x")
        self.deny_location(f"http://[::ffff:127.0.0.1]:{other.server_port}", f"wrappers/people/{other.url}")
        for setting in (
            f'lav:proxy "{other.url}"',
            f'lav:auth [ lav:tokenUrl "{other.url}" ; lav:clientId "a" ; lav:clientSecret "" ]',
            f"lav:forEach ex:rows_v1 ; {at(allowed.url + '{+name}')}",
        ):
            self.deny_text(wrapper(f"{at(allowed.url)} ; {setting}"))
        self.assertEqual(allowed.requests + other.requests, [])
        self.release(self.draft(allowed.url.upper())["draft"]["text"])

    def test_a_host_without_a_port_and_an_address_in_another_spelling(self):
        self.start("--allow-host", "127.0.0.1", "--allow-host", f"[0:0:0:0:0:FFFF:7f00:1]:{self.allowed.server_port}")
        self.draft(self.other.url)
        self.deny_location(f"http://[::ffff:127.0.0.1]:{self.other.server_port}")
        text = wrapper(at(f"http://[::ffff:127.0.0.1]:{self.allowed.server_port}") + " ; lav:retries 0")
        self.assertNotEqual(self.server.request("POST", "/api/releases", {"text": text}).status, 403)

    def test_the_operators_location_may_be_read_again_and_no_other(self):
        self.operator_has(at(self.other.url + "/people"))
        self.start()
        self.deny_location(self.other.url + "/admin")
        self.release(self.draft(self.other.url + "/people")["draft"]["text"])
        self.assertEqual({request.path for request in self.other.requests}, {"/people"})

    def test_redirects_and_next_pages(self):
        allowed, other = self.allowed, self.other
        allowed.routes["/moved"] = sources.Reply(status=302, headers={"Location": other.url})
        allowed.routes["/paged"] = sources.Reply(ROWS, headers={"Link": f'<{other.url}>; rel="next"'})
        self.operator_has(at(allowed.url + "/moved"), source="moved")
        self.start("--allow-host", allowed.host)
        self.assert_denial(self.draft(allowed.url + "/moved", status=403))
        self.draft(allowed.url + "/paged")
        self.deny_text(wrapper(at(allowed.url + "/paged") + ' ; lav:paging [ lav:next "header:Link" ]'))
        self.assert_denial(self.ask("/api/query", {"query": "Person(name)"}, 403))
        self.assertEqual(other.requests, [])

        self.lavish("query", "-e", "Person(name)")
        self.operator_has(at(other.url + "/people"), source="named")
        self.draft(allowed.url + "/moved")

    def test_postgresql(self):
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        listener.setblocking(False)
        host, other = f"127.0.0.1:{listener.getsockname()[1]}", self.other.host
        url = f"postgresql://ann@{host}/club"
        self.start("--allow-host", host)
        self.deny_location(f"postgresql://{other}/club", f"postgresql://{host},{other}/club")
        self.deny_location(*(f"{url}?{name}={self.home}" for name in ("host", "passfile", "service", "sslkey")))
        self.deny_location("postgres://" + str(self.home).replace("/", "%2F") + "/club")
        for records in ("SELECT pg_read_file('x')", "(SELECT 1)", 'pg_catalog."pg_file_settings"'):
            self.assertIn("system table", self.assert_denial(self.draft(url, status=403, records=records)))
            reply = self.release(wrapper(f"{at(url)} ; lav:records {json.dumps(records)}"), 403)
            self.assertIn("system table", self.assert_denial(reply))
        self.assert_denial(self.draft(url, status=403, records="people"), for_leave=True)
        self.assertRaises(BlockingIOError, listener.accept)
        self.assertEqual(self.other.requests, [])

    def test_trino(self):
        allowed = self.allowed
        url = f"trino://ann@{allowed.host}/club"
        self.start("--allow-host", allowed.host)
        self.deny_location(f"trino://{self.other.host}/a/b/c", f"trino://{allowed.host}/System/runtime/queries")
        for records in ("SELECT 1", '"system".runtime.queries'):
            self.assertIn("system table", self.assert_denial(self.draft(url, status=403, records=records)))
            reply = self.release(wrapper(f"{at(url)} ; lav:records {json.dumps(records)}"), 403)
            self.assertIn("system table", self.assert_denial(reply))
        self.assert_denial(self.draft(url, status=403, records="public.people"), for_leave=True)
        self.assertEqual(allowed.requests + self.other.requests, [])

    def test_nats(self):
        allowed, other = self.allowed.host, self.other.host
        self.start("--allow-host", allowed)
        self.deny_location(
            f"nats://{other}/a",
            f"tls://{other}/a",
            f"nats://{allowed},{other}/a",
            f"nats://{allowed}?,{other}/a",
            f"nats://{allowed}/a@{other}/b",
        )
        self.assert_denial(self.draft(f"nats://{allowed}/a", status=403), for_leave=True)

    def test_a_query_of_sqlite_does_not_vouch_for_one_of_postgresql(self):
        sqlite3.connect(self.root / "people.db").execute("CREATE TABLE people (id)").connection.close()
        host, records = self.other.host, "lav:records \"SELECT 1 AS id, 'Ann' AS name\""
        self.start("--allow-host", host)
        self.release(wrapper(f"{at('sqlite:people.db')} ; {records}", source="other"))
        text = wrapper(f"{at(f'postgresql://{host}/club')} ; {records}")
        self.assertIn("system table", self.assert_denial(self.release(text, 403)))
