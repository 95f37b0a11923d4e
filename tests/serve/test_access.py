"""Who may ask for what: the token, Host and Origin."""

import base64
import re
import socket
import urllib.request
from http.cookies import SimpleCookie

from harness import Case, until

ASK = "/sparql?query=ASK%7B%7D"
# Those that change nothing and name no source, though they take a body.
READING = {"/api/query", "/api/rewrite", "/api/download"}


def operations(server):
    """Each method and path that OpenAPI lists, and whether only an editor may use it."""
    for path, methods in server.get("/api/openapi.json")["paths"].items():
        for method in methods:
            is_guarded = path == "/api/files" or (method != "get" and path.startswith("/api/") and path not in READING)
            yield method.upper(), path.replace("{name}", "tall"), is_guarded


class Token(Case):
    def assert_guarded(self, server, status, **options):
        before = self.files()
        guarded = [(method, path) for method, path, is_guarded in operations(server) if is_guarded]
        self.assertGreater(len(guarded), 8)
        for method, path in guarded:
            with self.subTest(f"{method} {path}"):
                server.call(method, path, {"text": "League"}, status, **options)
        self.assertEqual(self.files(), before)

    def test_it_is_read_only_and_on_loopback_by_default(self):
        self.env["LAVISH_TOKEN"] = token = "a-token-of-the-operator"
        server = self.serve()
        self.assertEqual(server.printed, f"http://127.0.0.1:{server.port}/")
        with self.assertRaises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", server.port))
        self.assert_guarded(server, 403, token=token)
        self.assertIn("--edit", server.post("/api/refresh", {}, 403)["errors"][0]["hint"])

    def test_changes_need_the_token(self):
        server = self.serve("--edit")
        self.assertRegex(server.token, "^[0-9a-f]{32}$")
        self.assertNotEqual(server.token, self.serve("--edit").token)
        self.assert_guarded(server, 401, token=False)
        for wrong in (server.token[:-1], server.token * 2, server.token.upper() + "x", " "):
            server.post("/api/refresh", {}, 401, token=wrong)
        server.post(f"/api/refresh?token={server.token}", {}, 401, token=False)
        self.assertFalse(server.get("/api/status", token=False)["authorized"])
        server.post("/api/refresh", {})

    def test_everything_needs_the_token_beyond_loopback(self):
        server = self.serve("--host", "0.0.0.0")
        until(lambda: "Nothing is encrypted" in server.messages())
        self.assertTrue(server.get("/api/status")["private"])
        others = [("GET", "/"), ("GET", "/app.js"), ("GET", "/absent"), ("OPTIONS", "/sparql"), ("GET", "/?token=x")]
        for method, path, *_ in [*operations(server), *others]:
            with self.subTest(f"{method} {path}"):
                reply = server.request(method, path, token=False)
                self.assertEqual(reply.status, 401)
                schemes = [challenge.split()[0] for challenge in reply.headers.get_all("WWW-Authenticate")]
                self.assertEqual(schemes[-1], "Bearer")
                if path.startswith("/api/") or path == "/":
                    self.assertNotIn("Basic", schemes)
        self.assertEqual(server.request("GET", ASK).status, 200)
        for user in ("", "a", "an", "ann"):
            for password, status in ((server.token, 200), (server.token[1:], 401)):
                basic = "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()
                self.assertEqual(server.request("GET", ASK, headers={"Authorization": basic}).status, status)
        server.post("/api/refresh", {}, 403)

    def test_a_client_that_gives_a_password_only_when_asked(self):
        server = self.serve("--host", "0.0.0.0")
        basic = urllib.request.HTTPBasicAuthHandler()
        basic.add_password("Lavish", server.url, "ann", server.token)
        for target in (ASK, "/queries/tall.csv"):
            with urllib.request.build_opener(basic).open(server.url + target) as response:
                self.assertEqual(response.status, 200)

    def test_a_password_that_a_browser_remembers_changes_nothing_for_another_origin(self):
        server = self.serve("--edit", "--host", "0.0.0.0", "--cors", "*")
        basic = {"Authorization": "Basic " + base64.b64encode(f":{server.token}".encode()).decode()}
        foreign = basic | {"Origin": "https://any.example"}
        server.post("/api/refresh", None, headers=basic)
        server.post("/api/refresh", None, 401, headers=foreign)
        self.assertEqual(server.request("GET", ASK, headers=foreign).status, 200)

    def test_the_printed_url_signs_a_browser_in(self):
        server = self.serve("--edit", "--cors", "https://app.example")
        reply = server.request("GET", f"/?token={server.token}", token=False)
        self.assertEqual((reply.status, reply.headers["Location"]), (303, "./"))
        (cookie,) = SimpleCookie(reply.headers["Set-Cookie"]).values()
        self.assertEqual((cookie["httponly"], cookie["samesite"]), (True, "Lax"))
        headers = {"Cookie": f"other=1; {cookie.key}={cookie.value}"}
        server.post("/api/refresh", {}, token=False, headers=headers | {"Origin": server.url})
        server.post("/api/refresh", {}, 401, token=False, headers=headers | {"Origin": "https://app.example"})
        server.post("/api/refresh", {}, 403, token=False, headers=headers | {"Origin": "http://127.0.0.1:1"})
        self.assertIsNone(server.request("GET", "/?token=wrong", token=False).headers["Set-Cookie"])

    def test_the_operators_token(self):
        self.env["LAVISH_TOKEN"] = "the-same.after_a~restart"
        self.assertEqual(self.serve("--edit").token, self.env["LAVISH_TOKEN"])
        for weak in ("", "short", "long enough; but with a space"):
            self.env["LAVISH_TOKEN"] = weak
            self.assertIn("LAVISH_TOKEN", self.lavish("serve", status=2)[1])


class Sites(Case):
    def status(self, server, **headers):
        return server.request(
            "GET", ASK, headers={name.replace("_", "-"): text for name, text in headers.items()}
        ).status

    def test_host_is_checked(self):
        server = self.serve("--server-name", "data.example")
        for host in ("localhost", "LOCALHOST:8080", "127.0.0.1:1", "[::1]:80", "Data.example:443"):
            self.assertEqual(self.status(server, Host=host), 200, host)
        for host in ("", "evil.example", "localhost.evil.example", "127.0.0.1.evil.example", "localhost:80@evil.example",
                     "10.0.0.1", "localhost:1>", "[::1]x", "[::1", "data.example.evil.example"):  # fmt: skip
            self.assertEqual(self.status(server, Host=host), 403, host)
        everywhere = self.serve("--host", "0.0.0.0")
        for host, status in (("10.0.0.1:80", 200), (socket.gethostname(), 200), ("evil.example", 403)):
            self.assertEqual(self.status(everywhere, Host=host), status, host)

    def test_origin_is_checked(self):
        server = self.serve()
        self.assertEqual(self.status(server, Origin=server.url), 200)
        for origin in (
            "https://evil.example",
            "null",
            "http://127.0.0.1",
            server.url + "0",
            server.url + ".evil.example",
        ):
            for method in ("GET", "OPTIONS"):
                reply = server.request(method, ASK, headers={"Origin": origin})
                self.assertEqual((reply.status, reply.headers["Access-Control-Allow-Origin"]), (403, None), origin)
        self.assertEqual(self.status(server, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="image"), 403)
        self.assertEqual(self.status(server, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document"), 200)

    def test_cors_is_for_the_origins_that_are_named(self):
        server = self.serve("--cors", "https://app.example", "--host", "0.0.0.0")
        origin = {"Origin": "https://app.example"}
        reply = server.request("OPTIONS", "/sparql", headers=origin, token=False)
        self.assertEqual((reply.status, reply.headers["Access-Control-Allow-Methods"]), (204, "GET, POST"))
        self.assertIn("Authorization", reply.headers["Access-Control-Allow-Headers"])
        for token, status in ((True, 200), (False, 401)):
            reply = server.request("GET", ASK, headers=origin, token=token)
            self.assertEqual((reply.status, reply.headers["Access-Control-Allow-Origin"]), (status, origin["Origin"]))
            self.assertIsNone(reply.headers["Access-Control-Allow-Credentials"])
        self.assertEqual(self.status(server, Origin="http://app.example"), 403)
        self.assertEqual(self.status(self.serve("--cors", "*"), Origin="https://any.example"), 200)

    def test_a_host_or_an_origin_that_could_never_match_is_refused(self):
        for option, values in (
            ("--allow-host", ("::1", "[::1", "a:", ":80", "a:0", "a:65536", "a:http", "http://a")),
            ("--cors", ("a.example", "://a", "https://a/", "https://a:443", "http://a:80")),
        ):
            for value in values:
                self.assertIn(f'cannot be "{value}"', self.lavish("serve", option, value, status=2)[1])
        self.serve("--allow-host=[::1]", "--allow-host=a:65535", "--cors=http://[::80]", "--cors=http://a:443")

    def test_a_form_cannot_pass_for_json(self):
        server = self.serve("--edit")
        server.post("/api/refresh", "{}", 415, headers={"Content-Type": "text/plain"})

    def test_a_browser_is_told_to_run_and_load_nothing_else(self):
        server = self.serve()
        for target in ("/", ASK, "/api/status", "/<script>"):
            headers = server.request("GET", target).headers
            self.assertRegex(headers["Content-Security-Policy"], "^default-src 'self';.*frame-ancestors 'none'")
            self.assertEqual(headers["X-Content-Type-Options"], "nosniff")
        page = server.request("GET", "/")
        for target in re.findall(r'(?:src|href)="([^"]*)"', page.text):
            self.assertEqual(server.request("GET", "/" + target.lstrip("./")).status, 200, target)
        self.assertEqual(server.request("GET", "/", headers={"If-None-Match": page.headers["ETag"]}).status, 304)

    def test_a_query_or_a_name_is_never_a_file_or_a_url(self):
        source = self.source()
        (self.home / "secret.rq").write_text('SELECT ("secret" AS ?x) {}')
        (self.home / "secret.nt").write_text('<urn:x:s> <urn:x:p> "secret" .\n')
        server = self.serve()
        for name in ("../../secret.rq", "..%2F..%2Fsecret", f"{self.home}/secret.rq", "../ontologies/football.ttl"):
            self.assertEqual(server.request("GET", f"/queries/{name}").status, 404, name)
        for target in ("/../secret.nt", "/ontologies/football.ttl", "/.lavish/cache/catalog"):
            self.assertEqual(server.request("GET", target).status, 404, target)
        server.post("/api/query", {"query": str(self.home / "secret.rq")}, 400)
        for graph in ((self.home / "secret.nt").as_uri(), source.url):
            self.assertEqual(server.sparql(f"SELECT ?o FROM <{graph}> {{ ?s ?p ?o }}").text, "o\r\n")
            self.assertEqual(server.sparql("SELECT ?o { ?s ?p ?o }", **{"default-graph-uri": graph}).text, "o\r\n")
        self.assertEqual(server.sparql(f"SELECT * {{ SERVICE <{source.url}> {{}} }}").status, 422)
        self.assertEqual(source.requests, [])
