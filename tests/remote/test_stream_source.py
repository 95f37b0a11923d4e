"""A stream as a wrapper's location: a NATS subject, a growing file, and a command's output."""

import itertools
import json
import os
import random
import threading
import time
import unittest

from harness import PERSON, PREFIX, WALK, Case, people, rows_of, table
from nats import Nats, program

RENAMED = '[ lav:name "id" ; owl:sameAs ex:id ], [ lav:name "name" ; owl:sameAs ex:name ; lav:path "fullName" ]'
SUBJECTS = (f"people{i}" for i in itertools.count())


def texts(records):
    return [json.dumps(record) for record in records]


def lines(records):
    return "".join(f"{text}\n" for text in texts(records))


def renamed(records):
    return [{"id": record["id"], "fullName": record["name"]} for record in records]


class Streams(Case):
    def release(self, version, settings, at="../people.jsonl", attributes=PERSON):
        about = f'lav:source "people" ; lav:version "{version}"'
        self.wrapper(f"{about} ; {settings}" if settings else about, f"people_v{version}", at, attributes)

    def documents_read(self, *flags):
        return {row[0]: int(row[2]) for row in table(self.lavish("refresh", *flags)[0])}


@unittest.skipUnless(program(), "nats-server is not installed")
class Subject(Streams):
    @classmethod
    def setUpClass(cls):
        cls.nats = Nats()
        cls.addClassCleanup(cls.nats.remove)

    def setUp(self):
        super().setUp()
        self.nats.start()
        self.name = next(SUBJECTS)
        self.url = self.nats.url(f"{self.name}.a")
        self.create()

    def api(self, verb, **body):
        reply = self.nats.request(f"$JS.API.STREAM.{verb}.{self.name}", body)
        self.assertNotIn("error", reply)
        return reply

    def create(self, verb="CREATE", **limits):
        self.api(verb, name=self.name, subjects=[f"{self.name}.*"], **limits)

    def publish(self, records, word="a"):
        self.nats.publish(f"{self.name}.{word}", texts(records))

    def subscribe(self, settings=""):
        self.release(1, settings, self.url)
        self.lavish("allow", "--all")

    def test_it_needs_leave_and_may_be_empty(self):
        self.release(1, "", self.url)
        self.assert_refused(f"people_v1 is not allowed to connect to {self.url}")
        self.assert_answer([], "--allow", "--strict")
        self.assertEqual(self.lavish("cat", self.url)[0].strip(), "")
        self.assert_has(self.lavish("wrap", self.url, "--source", "new", status=1)[1], "the stream has no records")

    def test_a_schema_change_drifts_until_its_release_is_drafted(self):
        everyone = people(40)
        self.publish(everyone[:20])
        self.subscribe('lav:timeout "9s"')
        self.assert_answer(everyone[:20])
        self.publish(renamed(everyone[10:30]))
        self.publish(everyone[30:])
        self.assert_refused(
            f"{self.url}:21: error: the record has drifted",
            "or 19 later ones (against version 1, gone: name; new: fullName)",
            "`lavish wrap --source people -o people-next.trig`",
        )
        self.assert_has(self.lavish("check", status=1)[1], "the record has drifted")
        self.lavish("wrap", "--source", "people", "-o", "people-next.trig")
        self.assert_has((self.root / "people-next.trig").read_text(), "20 records", 'lav:timeout "9s"')
        self.lavish("release", "people-next.trig")
        self.assert_answer(everyone)
        self.assertEqual(table(self.lavish("cat", "people_v2")[0]), rows_of(everyone[10:30]))
        self.lavish("check")

    def test_a_first_wrapper_is_drafted_and_a_subject_is_a_table(self):
        self.nats.publish(f"{self.name}.a", [json.dumps(each, indent=2) for each in people(3)] + [lines(people(5)[3:])])
        self.assertEqual(table(self.lavish("cat", self.url)[0]), rows_of(people(5)))
        self.assert_has(self.lavish("wrap", self.url, "--source", "people")[0], f'lav:location "{self.url}"', "ex:name")

    def test_answers_follow_what_the_broker_retains(self):
        everyone = people(9)
        self.subscribe()
        self.publish(everyone[:4])
        self.assert_answer(everyone[:4])
        self.create("UPDATE", max_msgs=5)
        self.publish(everyone[4:7])
        self.assert_answer(everyone[2:7])
        self.api("MSG.DELETE", seq=5)
        self.publish(everyone[7:8])
        self.assert_answer(everyone[2:4] + everyone[5:8])
        self.api("PURGE")
        self.assert_answer([])
        self.publish(everyone[8:])
        self.assert_answer(everyone[8:])
        self.api("DELETE")
        self.create()
        self.publish(people(12, "q"))
        self.assert_answer(people(12, "q"))

    def test_only_new_messages_are_asked_for_and_only_changes_loaded(self):
        self.release(2, "", self.url, RENAMED)
        self.subscribe()
        self.publish(people(50))
        self.assertEqual(self.documents_read(), {"people_v1": 1, "people_v2": 0})
        self.assertEqual(self.documents_read(), {"people_v1": 0, "people_v2": 0})
        self.publish(people(3), "other")
        self.publish(renamed(people(52)[50:]))
        self.assertEqual(self.documents_read(), {"people_v1": 0, "people_v2": 1})
        self.assert_answer(people(52))
        self.assertEqual(self.api("INFO")["state"]["consumer_count"], 0)
        # What the copy has is not asked for again, so a change to it shows.
        (copy,) = (self.root / ".lavish/state").glob("*.lavcopy")
        copy.write_bytes(copy.read_bytes().replace(b'"p0"', b'"xx"'))
        self.publish(people(53)[52:])
        self.assert_answer([{"id": 0, "name": "xx"}, *people(53)[1:]])
        self.assert_answer(people(53), "--refresh")

    def test_a_malformed_message_is_told_of_on_every_run(self):
        self.subscribe()
        self.nats.publish(f"{self.name}.a", ["hello", *texts(people(2)), b"\xff", '{"id": 2'])
        for flags in [], [], ["--offline"]:
            self.assert_answer(people(2), *flags, warning="3 malformed records are set aside, first here")
        self.assert_refused(f"{self.url}:1: error: 3 malformed records", flags=["--strict"])

    def test_a_window_goes_by_the_brokers_time_without_a_field(self):
        self.subscribe('lav:window "1ms"')
        self.publish(people(2))
        time.sleep(0.01)
        self.publish(people(3)[2:])
        self.assert_answer(people(3)[2:])

    def test_the_copy_answers_while_it_is_young_or_the_broker_is_down(self):
        self.subscribe('lav:maxAge "1h"')
        self.assert_refused("has no copy", flags=["--offline"])
        self.publish(people(2))
        self.assert_answer(people(2))
        self.publish(people(3)[2:])
        self.assert_answer(people(2))
        self.subscribe()
        self.assert_answer(people(3))
        self.nats.kill()
        self.assert_refused(f"cannot fetch people_v1 from {self.url}: cannot connect", "--stale answers")
        self.assert_answer(people(3), "--stale", warning="answers from a copy")
        self.assert_answer(people(3), "--offline")

    def test_a_subject_that_nothing_keeps_is_an_error(self):
        self.release(1, "", self.nats.url("nobody"))
        self.assert_refused("no JetStream stream keeps this subject", flags=["--allow"])

    def test_a_token_comes_from_the_environment_and_is_never_shown(self):
        token = "a-long-secret-token"
        guarded = Nats(token)
        self.addCleanup(guarded.remove)
        guarded.request("$JS.API.STREAM.CREATE.p", {"name": "p", "subjects": ["p"]})
        guarded.publish("p", texts(people(2)))

        def url(credential):
            return guarded.url("p").replace("//", f"//{credential}@")

        self.release(1, "", url(token))
        self.assertNotIn(token, self.assert_refused("is written out"))
        for location, value in (url("${WORD}"), lambda word: word), ("${WORD}", url):
            self.release(1, "", location)
            self.env["WORD"] = value(token)
            self.assert_answer(people(2), "--allow")
            self.env["WORD"] = value("a-long-wrong-token")
            self.assertNotIn("wrong", self.assert_refused("Check the credentials", flags=["--allow"]))
        self.assertNotIn("wrong", self.lavish("cat", url("a-long-wrong-token"), status=1)[1])
        for path in (self.root / ".lavish").rglob("*"):
            self.assertFalse(path.is_file() and token.encode() in path.read_bytes(), path)


class Growing(Streams):
    def test_every_answer_is_a_start_of_a_file_that_is_being_written(self):
        self.release(1, "lav:stream true")
        self.release(2, "lav:stream true", attributes=RENAMED)
        path, is_over = self.write("people.jsonl", ""), threading.Event()

        def grow():
            with path.open("ab", buffering=0) as file:
                for i in itertools.takewhile(lambda _: not is_over.wait(0.001), itertools.count()):
                    line = lines([{"id": i, "fullName" if i % 3 else "name": f"p{i}"}]).encode()
                    file.write(line[:9])
                    time.sleep(0.001)
                    file.write(line[9:])

        writer = threading.Thread(target=grow)
        writer.start()
        try:
            answers = [table(self.lavish("query", "-e", WALK, "--strict")[0]) for _ in range(5)]
        finally:
            is_over.set()
            writer.join()
        for answer in answers:
            self.assertEqual(answer, rows_of(people(len(answer))))
        self.assert_answer(people(path.read_text().count("\n")))
        self.assertEqual(len(list((self.root / ".lavish/cache/streams").iterdir())), 1)

    def test_a_commands_last_line_is_whole_or_malformed(self):
        self.release(1, 'lav:stream true ; lav:command "cat people.txt"', None)
        self.write("people.txt", "id,name\n0,p0\n1,p1")
        self.assert_answer(people(2), "--allow")
        self.write("people.txt", lines(people(3))[:-4])
        self.assert_answer(people(2), "--allow", warning="1 malformed record")
        self.assert_answer(people(2), "--offline", warning="1 malformed record")

    def test_each_change_of_schema_gets_a_draft_of_its_own(self):
        everyone = people(30)
        self.release(1, "lav:stream true")
        third = [{"personId": each["id"], "fullName": each["name"]} for each in everyone[10:]]
        self.write("people.jsonl", lines(everyone[:20] + renamed(everyone[:20]) + third))
        for _ in range(2):
            self.assert_refused("the record has drifted")
            self.lavish("wrap", "--source", "people", "-o", "next.trig")
            self.assertNotIn("lav:optional", (self.root / "next.trig").read_text())
            self.lavish("release", "next.trig")
            (self.root / "next.trig").unlink()
        self.assert_answer(everyone)

    def test_a_stream_of_many_pieces_keeps_its_lines(self):
        self.release(1, "lav:stream true")
        padded = [person | {"more": "x" * (1 << 20)} for person in people(18)]
        self.write("people.jsonl", "\n\n" + lines([*padded, {"id": "none", "name": "n"}]))
        out, err = self.lavish("cat", "people_v1")
        self.assertEqual(table(out), [*rows_of(padded), ["", "n"]])
        self.assert_has(err, "people.jsonl:21: warning: 1 value of people_v1.id")


class Property(Streams):
    """Random streams answer as their records do once they are sorted into a file for each release."""

    FEATURES = ("a", "b", "c", "d")
    QUERY = "Thing(id, a?, b?, c?, d?)"

    def random_release(self, rng):
        """For each feature that it maps, its path and whether that is optional."""
        mapped = rng.sample(self.FEATURES, rng.randint(1, 4))
        return {"id": ("id", False)} | {name: (name + rng.choice(["", "", "2"]), rng.random() < 0.3) for name in mapped}

    def random_records(self, rng, releases, is_table):
        records, fields = [], None
        for i in range(rng.randint(0, 60)):
            if not fields or not is_table or rng.random() < 0.1:
                paths = rng.choice(releases).values()
                fields = [path for path, optional in paths if not optional or rng.random() < 0.5] + ["at"]
                fields += [
                    extra for extra in rng.sample(["a", "b2", "c", "x"], rng.randint(0, 2)) if extra not in fields
                ]
            record = {field: rng.choice([None, f"v{i}", f'"{i}",\n']) for field in fields}
            records.append(record | {"id": rng.randrange(30), "at": 1_700_000_000 + i - rng.randrange(5)})
        return records

    @staticmethod
    def as_table(records):
        text, header = "", None
        for record in records:
            if list(record) != header:
                header = list(record)
                text += ",".join(header) + "\n"
            cells = ["" if value is None else '"' + str(value).replace('"', '""') + '"' for value in record.values()]
            text += ",".join(cells) + "\n"
        return text

    @staticmethod
    def reader_of(record, releases):
        return max(
            (sum(path in record for path, _ in release.values()), version)
            for version, release in enumerate(releases)
            if all(optional or path in record for path, optional in release.values())
        )[1]

    def answer(self, releases, settings, location):
        for version, release in enumerate(releases):
            attributes = ", ".join(
                f'[ lav:name "{name}" ; owl:sameAs ex:{name} ; lav:path "{path}" ; lav:optional {json.dumps(optional)} ]'
                for name, (path, optional) in release.items()
            )
            self.release(version, settings, location.format(version), attributes)
        return sorted(table(self.lavish("query", "-e", self.QUERY, "--strict")[0]))

    def check(self, rng):
        releases = [self.random_release(rng) for _ in range(3)]
        releases[0] = {name: (name, False) for name in self.FEATURES} | releases[0]
        is_table, window = rng.random() < 0.4, rng.choice([None, rng.randint(1, 50)])
        records = self.random_records(rng, releases, is_table)
        self.write("stream", self.as_table(records) if is_table else lines(records))
        start = max(record["at"] for record in records) - window if records and window else 0
        for version in range(len(releases)):
            own = [each for each in records if each["at"] >= start and self.reader_of(each, releases) == version]
            self.write(f"{version}.json", json.dumps(own))
        settings = f'lav:time "at" ; lav:window "{window}s"' if window else "lav:stream true"
        self.assertEqual(self.answer(releases, settings, "../stream"), self.answer(releases, "", "../{}.json"))

    def test_random_streams(self):
        self.write(
            "ontologies/people.ttl",
            PREFIX + "ex:Thing a G:Concept ; G:hasFeature ex:id, ex:a, ex:b, ex:c, ex:d .\n"
            "ex:id rdfs:subClassOf sc:identifier ; rdfs:range xsd:integer .\n",
        )
        only = os.environ.get("LAV_SEED")
        for seed in [int(only)] if only else range(int(os.environ.get("LAV_SEEDS", "25"))):
            with self.subTest(f"LAV_SEED={seed}"):
                self.check(random.Random(seed))
