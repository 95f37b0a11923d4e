"""The SPARQL 1.1 Protocol: the W3C's cases, negotiation, and Debian's clients."""

import csv
import io
import os
import unittest
from pathlib import Path
from urllib.parse import quote, unquote, urlencode, urlsplit

import rdflib
import SPARQLWrapper
from rdflib.compare import isomorphic
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from rdflib.query import Result

from harness import ROOT, Case

SUITE = Path(os.environ.get("LAVISH_SHARED", ROOT.parent / "shared")) / "data/w3c-sparql/sparql11/protocol"
MF = rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
HT = rdflib.Namespace("http://www.w3.org/2011/http#")
CNT = rdflib.Namespace("http://www.w3.org/2011/content#")
UT = rdflib.Namespace("http://www.w3.org/2009/sparql/tests/test-update#")
SD = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")
EX = rdflib.Namespace("http://example.org/football#")

LEAGUES = "SELECT ?name { ?league ex:leagueName ?name } ORDER BY ?name LIMIT 2"
NAMES = ["Bundesliga", "La Liga"]
NAMED = "CONSTRUCT WHERE { ?player ex:playerName ?name }"
MESSI = (rdflib.URIRef("http://example.org/player/6176"), EX.playerName, rdflib.Literal("Lionel Messi"))


def media_type(reply):
    return reply.headers.get_content_type()


def graph_of(reply):
    return rdflib.Graph().parse(data=reply.text, format=media_type(reply))


def result_of(reply):
    return Result.parse(io.BytesIO(reply.body), content_type=media_type(reply))


@unittest.skipUnless(SUITE.is_dir(), f"there is no {SUITE}")
class W3c(Case):
    """Each case's graphs are those of a wrapper of RDF."""

    workspace = None

    def load(self, manifest, case):
        quads = ""
        for data in manifest.objects(case, UT.graphData):
            triples = rdflib.Graph().parse(urlsplit(manifest.value(data, UT.graph)).path)
            name = manifest.value(data, rdflib.RDFS.label)
            quads += "".join(f"{s.n3()} {p.n3()} {o.n3()} <{name}> .\n" for s, p, o in triples)
        self.write("wrappers/data.nq", quads + "<urn:x:s> <urn:x:p> <urn:x:o> .\n")

    def exchange(self, server, manifest, request):
        def value(subject, predicate):
            return manifest.value(subject, predicate)

        headers = manifest.items(value(request, HT.headers)) if value(request, HT.headers) else []
        headers = {str(value(header, HT.fieldName)): str(value(header, HT.fieldValue)) for header in headers}
        body = value(request, HT.body)
        body = body and value(body, CNT.chars).encode(str(value(body, CNT.characterEncoding)))
        target = value(request, HT.absolutePath).replace("/sparql/", "/sparql", 1)
        reply = server.request(str(value(request, HT.methodName)), target, body, headers)

        expected = value(request, HT.resp)
        statuses = {status[-3:] for status in manifest.objects(expected, MF.expectedStatus)}
        self.assertIn(f"{reply.status // 100}xx", statuses, reply.text)
        form = str(value(expected, MF.expectedFormat))
        if form == "RDF":
            graph_of(reply)
        elif form != "None":
            self.assertEqual(result_of(reply).type, {"boolean": "ASK", "tabular": "SELECT"}[form])
        if (truth := value(expected, MF.expectedBoolean)) is not None:
            self.assertEqual(result_of(reply).askAnswer, truth.toPython())

    def test_every_case_but_the_updates_that_are_to_succeed(self):
        manifest = rdflib.Graph().parse(SUITE / "manifest.ttl")
        self.write("wrappers/data.trig", '<urn:x:data> a S:Wrapper ; lav:source "data" ; lav:location "data.nq" .')
        server = self.serve()
        cases = [case for case in manifest.subjects(rdflib.RDF.type, MF.ProtocolTest) if "#update_" not in case]
        self.assertEqual(sum("update" not in case.split("#")[1] for case in cases), 20)
        for case in cases:
            with self.subTest(case.split("#")[1]):
                self.load(manifest, case)
                for request in manifest.items(manifest.value(manifest.value(case, MF.action), HT.requests)):
                    self.exchange(server, manifest, request)


class Endpoint(Case):
    def setUp(self):
        super().setUp()
        self.server = self.serve()

    def test_get_and_both_posts_agree(self):
        query = 'SELECT ?name { ?p ex:playerName ?name FILTER (?name = "Andrés Iniesta" && 1+1 = 2) }'
        accept = {"Accept": "text/csv"}
        form = accept | {"Content-Type": "application/x-www-form-urlencoded"}
        direct = accept | {"Content-Type": 'Application/SPARQL-Query ; charset="UTF-8"'}
        for reply in (
            self.server.sparql(query),
            self.server.request("POST", "/sparql", urlencode({"query": query}), form),
            self.server.request("POST", "/sparql/", query, direct),
            self.server.request("POST", "/sparql", iter([query[:9].encode(), query[9:].encode()]), direct),
        ):
            self.assertEqual(reply.text, "name\r\nAndrés Iniesta\r\n")

    def test_blank_fields_and_those_for_other_stores_are_passed_over(self):
        others = {"default-graph-uri": "", "named-graph-uri": "", "queryLn": "SPARQL", "infer": "true", "timeout": "0"}
        self.assertEqual(self.server.sparql(LEAGUES, **others).text.splitlines()[1:], NAMES)

    def test_negotiation(self):
        json, xml = "application/sparql-results+json", "application/sparql-results+xml"
        for query, accept, expected in (
            (LEAGUES, "*/*", json),
            (LEAGUES, "", json),
            (LEAGUES, "text/*", "text/csv"),
            (LEAGUES, f"*/*, {xml}", xml),
            (LEAGUES, f"{json};q=0.4, TEXT/Tab-Separated-Values ; q=0.5, */*;q=0.1", "text/tab-separated-values"),
            (LEAGUES, f"*/*, {json};q=0", xml),
            (LEAGUES, "text/html, image/gif, *; q=.2, */*; q=.2", json),
            (LEAGUES, "application/json", "application/json"),
            ("ASK {}", f"text/turtle, {xml};q=0.9", xml),
            (NAMED, "*/*", "text/turtle"),
            (NAMED, f"{xml}, application/rdf+xml", "application/rdf+xml"),
        ):
            with self.subTest(accept):
                self.assertEqual(media_type(self.server.sparql(query, accept)), expected)
        for query, accept in ((LEAGUES, "text/turtle"), (NAMED, "image/*"), (LEAGUES, "*/*;q=0")):
            reply = self.server.sparql(query, accept)
            self.assertEqual(reply.status, 406)
            self.assertIn("text/csv", reply.text)

    def test_every_syntax_has_the_same_graph(self):
        query = r"""CONSTRUCT { ?s <http://e/1a.b-c> ?o, [ <urn:é:p> ?o ] ; a ex:Player } {
            VALUES ?s { <http://e/a?b&c='d'> } VALUES ?o { "" " <&]]>\"\r\n\t😀 " "un"@fr 1.5 "x"^^<http://e/t?a&b> ex: } }"""
        expected = graph_of(self.server.sparql(query, "text/turtle"))
        self.assertEqual(len(expected), 19)
        for accept in ("application/rdf+xml", "application/n-triples", "text/n3"):
            self.assertTrue(isomorphic(graph_of(self.server.sparql(query, accept)), expected), accept)

    def test_what_rdf_xml_cannot_say_is_refused(self):
        for triple in ("ex:s <http://e/1> 1", "ex:s rdf:li 1", r'ex:s ex:p "\u0001"'):
            reply = self.server.sparql(f"CONSTRUCT {{ {triple} }} {{}}", "application/rdf+xml")
            self.assertEqual(reply.status, 422)
            self.assertIn("XML cannot", reply.text)

    def test_service_description(self):
        for accept in ("*/*", "application/rdf+xml"):
            graph = graph_of(self.server.request("GET", "/sparql", headers={"Accept": accept}))
            service = graph.value(None, SD.endpoint, rdflib.URIRef(self.server.url + "/sparql"))
            self.assertEqual(list(graph.objects(service, SD.supportedLanguage)), [SD.SPARQL11Query])

    def test_faults_are_told_in_plain_text(self):
        for target, status, words in (
            ("/sparql?query=" + quote("SELECT * {\n ?s }"), 400, "<query>:2:5: error:"),
            ("/sparql?query=Player(playerName)", 400, "error:"),
            ("/sparql?query=ASK%7B%7D%00x", 400, "zero byte"),
            ("/sparql?query=ASK%7B%7D%23%FF", 400, "not UTF-8"),
            ("/sparql?query=100%", 400, "%25"),
            ("/sparql?query=ASK%7B%7D&conflicts=kept", 400, "latest, keep"),
            ("/sparql?query=ASK%7B%7D&as-of=players=1", 400, "as_of"),
            ("/sparql?update=CLEAR+ALL", 400, "no updates"),
            ("/sparql?query=" + quote("SELECT * { SERVICE <urn:x:y> {} }"), 422, "SERVICE"),
            ("/sparq", 404, "/sparql"),
        ):
            with self.subTest(target):
                reply = self.server.request("GET", target)
                self.assertEqual((reply.status, media_type(reply)), (status, "text/plain"))
                self.assertIn(words, reply.text)
        reply = self.server.request("DELETE", "/sparql")
        self.assertEqual((reply.status, reply.headers["Allow"]), (405, "GET, POST"))

    def test_warnings_come_as_headers(self):
        reply = self.server.sparql("SELECT * { ?p ex:playerNamé ?name }")
        self.assertEqual(reply.text, "p,name\r\n")
        self.assertIn("ex:playerNam%C3%A9", reply.headers["Lavish-Warning"])
        for start in ("", "a", "aa", "aaa"):
            header = self.server.sparql(f"ASK {{ ?p ex:{start}{'語' * 200} ?name }}").headers["Lavish-Warning"]
            self.assertTrue(unquote(header, errors="strict").endswith("語"))

    def test_options_of_the_command(self):
        query = "SELECT ?name { <http://example.org/player/9002> ex:playerName ?name } ORDER BY ?name"
        for options, flags in (
            ({"conflicts": "keep"}, ["--conflicts", "keep"]),
            ({"as_of": "players=1"}, ["--as-of", "players=1"]),
            ({"provenance": "true"}, ["--provenance"]),
        ):
            text = self.server.sparql(query, **options).text
            self.assertNotEqual(text, self.server.sparql(query).text)
            self.assertEqual(text.replace("\r", ""), self.lavish("query", "-e", query, *flags)[0])

    def test_head_has_no_body(self):
        reply = self.server.request("HEAD", "/sparql?query=ASK%7B%7D")
        self.assertEqual((reply.status, reply.body), (200, b""))

    def ask(self, query, form, method=SPARQLWrapper.GET, encoding=SPARQLWrapper.URLENCODED):
        client = SPARQLWrapper.SPARQLWrapper(self.server.url + "/sparql")
        client.setQuery(query)
        client.setMethod(method)
        client.setRequestMethod(encoding)
        if form:
            client.setReturnFormat(form)
        return client.queryAndConvert()

    def test_sparqlwrapper(self):
        for way in ((), (SPARQLWrapper.POST,), (SPARQLWrapper.POST, SPARQLWrapper.POSTDIRECTLY)):
            bindings = self.ask(LEAGUES, SPARQLWrapper.JSON, *way)["results"]["bindings"]
            self.assertEqual([row["name"]["value"] for row in bindings], NAMES)
        self.assertEqual(
            [node.firstChild.data for node in self.ask(LEAGUES, None).getElementsByTagName("literal")], NAMES
        )
        self.assertEqual(list(csv.reader(self.ask(LEAGUES, SPARQLWrapper.CSV).decode().splitlines()))[1], NAMES[:1])
        self.assertIn(b'"La Liga"', self.ask(LEAGUES, SPARQLWrapper.TSV))
        self.assertIs(self.ask("ASK { ?p a ex:Player }", SPARQLWrapper.JSON)["boolean"], True)
        self.assertIn(MESSI, self.ask(NAMED, None))
        self.assertIn(
            MESSI, rdflib.Graph().parse(data=self.ask(f"DESCRIBE <{MESSI[0]}>", SPARQLWrapper.TURTLE), format="ttl")
        )
        with self.assertRaises(SPARQLWrapper.SPARQLExceptions.QueryBadFormed):
            self.ask("SELECT {", SPARQLWrapper.JSON)

    def test_rdflib(self):
        for method in ("GET", "POST"):
            store = SPARQLStore(self.server.url + "/sparql", method=method)
            graph = rdflib.Graph(store, identifier=rdflib.graph.DATASET_DEFAULT_GRAPH_ID)
            graph.bind("ex", EX)
            self.assertEqual([str(row.name) for row in graph.query(LEAGUES)], NAMES)
            self.assertEqual(graph.value(*MESSI[:2]), MESSI[2])
            self.assertIn(MESSI, graph.query(NAMED).graph)
            self.assertEqual(len(graph), len(self.lavish("export")[0].splitlines()))
        federated = f"SELECT ?who {{ SERVICE <{self.server.url}/sparql> {{ ?who <{MESSI[1]}> {MESSI[2].n3()} }} }}"
        self.assertEqual([row.who for row in rdflib.Graph().query(federated)], [MESSI[0]])
