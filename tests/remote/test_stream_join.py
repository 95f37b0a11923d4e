"""Streams on a real nats-server, and joins whose router, workers and broker are killed."""

import io
import json
import os
import re
import select
import signal
import subprocess
import sys
import threading
import time
import unittest

import nats
from harness import LAVISH, PATIENCE, ROOT, Case, table

sys.path.append(str(ROOT / "tests/property"))
import streams

WORDS = ["--on", "v", "--key", "id", "--measure", "jaccard", "--threshold", "1"]


def lines(records):
    return [json.dumps(record) for record in records]


class Streams(Case):
    def setUp(self):
        super().setUp()
        self.env["TMPDIR"] = str(self.home)

    def background(self, *arguments, **pipes):
        log = self.home / f"log-{time.monotonic_ns()}"
        with log.open("w") as errors:
            process = subprocess.Popen([LAVISH, *arguments], cwd=self.root, env=self.env, stderr=errors, **pipes)
        process.log = log
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, condition, *processes):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            for process in processes:
                self.assertIsNone(process.poll(), process.log.read_text())
            self.assertLess(time.monotonic(), deadline, [process.log.read_text() for process in processes])
            time.sleep(0.02)

    def stop(self, process):
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), -signal.SIGINT, process.log.read_text())

    def read_line(self, process):
        self.assertTrue(select.select([process.stdout], [], [], PATIENCE)[0], process.log.read_text())
        return process.stdout.readline().decode()


class Pipes(Streams):
    def join(self, *arguments):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        return self.background("stream", "join", *arguments, *WORDS, **pipes)

    def test_a_pair_comes_while_the_pipe_is_open_and_another_stream_is_silent(self):
        os.mkfifo(self.root / "silent")
        growing = self.write("growing.csv", "id,v\n")
        join = self.join("-", "growing.csv", "silent", "--follow")
        join.stdin.write(b'{"id": "a", "v": "disk full"}\n')
        with growing.open("a", buffering=1) as file:
            file.write("b,Disk ")
            file.flush()
            file.write("FULL\n")
        self.assertEqual([self.read_line(join), self.read_line(join)], ["left,right,score\n", "a,b,1\n"])
        growing.rename(self.root / "rotated.csv")
        self.write("growing.csv", "v,id\nfull disk,c\n")
        self.assertEqual(self.read_line(join), "a,c,1\n")
        self.stop(join)
        self.assert_has(join.log.read_text(), "2 pairs among 3 records")

    def test_a_silent_stream_holds_time_back_only_until_it_is_idle(self):
        os.mkfifo(self.root / "silent")
        join = self.join("-", "silent", "--time", "t", "--window", "10s", "--idle", "0", "--set-aside", "aside")
        join.stdin.write(b'{"id": "a", "v": "x", "t": 1000}\n{"id": "b", "v": "x", "t": 2000}\n{"t": 0}\n')
        self.wait_until(lambda: "late" in join.log.read_text(), join)
        time.sleep(0.3)  # for it to look at the silent one again
        with open(self.root / "silent", "w") as silent:
            silent.write('{"id": "c", "v": "x", "t": 1001}\n{"id": "d", "v": "x", "t": 1999}\n')
        self.assertEqual(table(join.communicate(timeout=PATIENCE)[0].decode()), [["b", "d", "1"]])
        aside = [json.loads(line) for line in (self.root / "aside").read_text().splitlines()]
        self.assertEqual([(row["stream"], row["kind"]) for row in aside], [("stdin", "late"), ("silent", "late")])

    def test_a_stream_that_lags_recovers_from_a_pause(self):
        os.mkfifo(self.root / "lagging")
        join = self.join("-", "lagging", "--time", "t", "--window", "10s", "--lateness", "1s", "--idle", "1s")
        with open(self.root / "lagging", "w", buffering=1) as lagging:
            join.stdin.write(b'{"id": "a", "v": "x", "t": 100}\n')
            time.sleep(1.5)  # long enough to count as idle
            for t in range(101, 111):
                lagging.write(f'{{"id": "b{t}", "v": "w{t}", "t": {t - 5}}}\n')
                time.sleep(0.02)
                join.stdin.write(f'{{"id": "a{t}", "v": "w{t}", "t": {t}}}\n'.encode())
        self.assertIn(["a110", "b110", "1"], table(join.communicate(timeout=PATIENCE)[0].decode()))

    def test_a_followed_file_may_be_overwritten_by_a_longer_one(self):
        self.write("a.csv", "id,v\n1,x\n2,x\n")
        join = self.join("a.csv", "--follow")
        self.assertEqual([self.read_line(join), self.read_line(join)][1], "1,2,1\n")
        with open(self.root / "a.csv", "r+") as file:
            file.write("id,v\n3,y\n4,y\n5,z\n")
        self.assertEqual(self.read_line(join), "3,4,1\n")

    def test_a_job_whose_reader_has_stopped_can_be_stopped(self):
        self.write("a.csv", "id,v\n" + "".join(f"{i},x\n" for i in range(1000)))
        join = self.join("a.csv")
        self.read_line(join)
        self.stop(join)

    def test_a_slow_reader_slows_the_input(self):
        join, count = self.join("-", "--retain", "1"), 200_000
        text = "".join(f'{{"id": {i}, "v": "the same"}}\n' for i in range(count)).encode()
        os.set_blocking(join.stdin.fileno(), False)
        sent = 0
        while sent < len(text) and select.select([], [join.stdin], [], 1)[1]:
            sent += join.stdin.write(text[sent : sent + 65536]) or 0
        self.assertLess(sent, len(text) / 4)
        os.set_blocking(join.stdin.fileno(), True)
        self.assertEqual(len(table(join.communicate(text[sent:], PATIENCE)[0].decode())), count - 1)


@unittest.skipUnless(nats.program(), "nats-server is not installed")
class Broker(Streams):
    def setUp(self):
        super().setUp()
        self.nats = nats.Nats()
        self.addCleanup(self.nats.remove)
        self.url = self.nats.url

    def add_stream(self, name, **limits):
        made = self.nats.request(f"$JS.API.STREAM.CREATE.{name}", {"name": name, "subjects": [f"{name}.>"], **limits})
        self.assertNotIn("error", made)

    def count(self, stream):
        return self.nats.request(f"$JS.API.STREAM.INFO.{stream}", {})["state"]["messages"]

    def published(self, subject, *options):
        out, _ = self.lavish("stream", "copy", self.url(subject), "--drain", *options)
        return [json.loads(line) for line in out.splitlines()]

    def assert_pairs(self, expected):
        rows = [(row["left"], row["right"], row["score"]) for row in self.published("out.pairs")]
        self.assertEqual(streams.differences(rows, expected), {})
        self.assertGreater(len(rows), 500)

    def start_workers(self, count):
        return [self.background("stream", "work", self.url("job")) for _ in range(count)]

    def survives(self, rule):
        """Each fifth of the records meets another mishap, while it flows."""
        both = streams.random_streams(streams.seeded(1, rule.measure), rule.measure, 2, 5000)
        expected = streams.brute_force(both, rule)
        self.add_stream("in"), self.add_stream("out", duplicate_window=PATIENCE * 10**9)
        inputs = [self.url("in.a"), self.url("in.b")]
        options = [*rule.options(), "--idle", "1h", "--workers", self.url("job"), "-o", self.url("out.pairs")]
        command = ["stream", "join", *inputs, *options, "--checkpoint", "checkpoint", "--partitions", "3"]
        workers, router = self.start_workers(3), self.background(*command)
        self.wait_until(lambda: all("serving partition " in worker.log.read_text() for worker in workers), *workers)

        def flow(fifth):
            before = self.count("out")
            for subject, records in zip(["in.a", "in.b"], both, strict=True):
                self.nats.publish(subject, lines(records[len(records) * fifth // 5 : len(records) * (fifth + 1) // 5]))
            self.wait_until(lambda: self.count("out") > before, router, *workers)

        flow(0)
        flow(1)
        workers.pop(1).kill()
        flow(2)
        self.nats.kill()
        self.nats.start()
        flow(3)
        router.kill()
        router.wait()
        router = self.background(*command)
        flow(4)
        self.wait_until(lambda: self.count("out") >= len(expected.pairs), router, *workers)
        self.stop(router)
        self.lavish(*command, "--drain")
        self.assert_pairs(expected)
        for worker in workers:
            self.stop(worker)
        self.assertEqual([self.count(f"lavish-job-{i}") for i in range(3)], [1, 1, 1], "each log is only a charter")

    def test_sets_survive_a_worker_the_broker_and_the_router(self):
        self.survives(streams.Rule("jaccard", "0.6", window=300, lateness=20))

    def test_vectors_survive_a_worker_the_broker_and_the_router(self):
        self.survives(streams.Rule("euclidean", "2.5", window=300, lateness=20))

    def test_workers_are_balanced_by_what_they_report_and_logs_stay_short(self):
        self.add_stream("out")
        padding = "x" * 2000  # so that the logs outgrow the window
        records = [{"id": f"{i}{padding}", "v": f"a{i // 2} b c"} for i in range(12_000)]
        workers = self.start_workers(2)
        options = ["--workers", self.url("job"), "-o", self.url("out.pairs"), "--statistics", "loads"]
        router = self.background(
            "stream", "join", "-", *WORDS, "--retain", "400", "--partitions", "2", *options, stdin=subprocess.PIPE
        )
        for at in range(0, len(records), 400):
            router.stdin.write("".join(line + "\n" for line in lines(records[at : at + 400])).encode())
            router.stdin.flush()
            self.wait_until(lambda at=at: self.count("out") == at // 2 + 200, router, *workers)
        state = self.nats.request("$JS.API.STREAM.INFO.lavish-job-0", {})["state"]
        self.assertGreater(state["first_seq"], 1)
        router.stdin.close()
        self.assertEqual(router.wait(PATIENCE), 0, router.log.read_text())
        work = [json.loads(line)["work"] for line in (self.root / "loads").read_text().splitlines()]
        self.assertEqual(work[1], 0)
        self.assertLess(max(work[-2:]), 1.5 * sum(work[-2:]) / 2)

    def test_a_second_router_displaces_the_first(self):
        command = ["stream", "join", "-", *WORDS, "--workers", self.url("job"), "-o", self.url("pairs")]
        self.start_workers(1)
        first = self.background(*command, stdin=subprocess.PIPE)
        self.wait_until(lambda: "state" in self.nats.request("$JS.API.STREAM.INFO.KV_lavish-job-loads", {}), first)
        self.wait_until(lambda: self.count("lavish-job-5"), first)
        self.lavish(*command)
        first.stdin.close()
        self.assertEqual(first.wait(PATIENCE), 1)
        self.assert_has(first.log.read_text(), "another router has taken this job over")

    def test_the_broker_removes_repeated_pairs(self):
        self.write("a.csv", "id,v\n1,x\n2,x\n3,x\n")
        self.lavish("stream", "join", "a.csv", *WORDS, "-o", self.url("pairs"))
        self.write("a.csv", "id,v\n1,x\n2,x\n3,x\n4,y\n5,y\n")
        _, err = self.lavish("stream", "join", "a.csv", *WORDS, "-o", self.url("pairs"))
        self.assert_has(err, "the broker had 3 of them already")
        self.assertEqual([row["left"] + row["right"] for row in self.published("pairs")], ["12", "13", "23", "45"])

    def test_a_full_stream_holds_the_job_up(self):
        self.add_stream("out", max_msgs=10, discard="new")
        self.write("a.jsonl", "\n".join(lines({"n": n} for n in range(25))))
        copy, got = self.background("stream", "copy", "a.jsonl", "-o", self.url("out.n")), []
        for count in (10, 10, 5):
            self.wait_until(lambda count=count: self.count("out") == count)
            got += [row["n"] for row in self.published("out.n")]
            self.nats.request("$JS.API.STREAM.PURGE.out", {})
        self.assertEqual(copy.wait(PATIENCE), 0)
        self.assertEqual(got, list(range(25)))
        self.assert_has(copy.log.read_text(), "waiting for room in the stream")

    def test_a_reader_and_a_publisher_lose_nothing_while_the_broker_restarts(self):
        self.add_stream("out")
        reader = self.background("stream", "copy", self.url("out.n"), "-o", "read.jsonl")
        writer = self.background("stream", "copy", "-", "-o", self.url("out.n"), stdin=subprocess.PIPE)
        text = "".join(f'{{"n": {n}}}\n' for n in range(40_000))
        feeder = threading.Thread(target=writer.communicate, args=[text.encode()])
        feeder.start()
        read = self.root / "read.jsonl"
        self.wait_until(lambda: read.exists() and read.stat().st_size, reader)
        self.nats.kill()
        self.nats.start()
        feeder.join()
        self.assertEqual(writer.returncode, 0, writer.log.read_text())
        self.wait_until(lambda: read.stat().st_size >= len(text), reader)
        self.stop(reader)
        self.assertEqual(read.read_text(), text)

    def test_messages_hold_csv_several_records_or_one_over_lines(self):
        self.add_stream("in")
        self.nats.publish("in.json", ["oops", '{"a": 1}\n{"a": 2}\n', "", json.dumps({"a": [3]}, indent=2)])
        self.nats.publish("in.csv", ["a;b", "1;2\n3;04"])
        out, err = self.lavish("stream", "copy", self.url("in.json"), "--drain")
        self.assertEqual([json.loads(line)["a"] for line in out.splitlines()], [1, 2, [3]])
        self.assert_has(err, "a malformed record in message 1")
        self.assertEqual(self.published("in.csv", "--input-format=csv"), [{"a": 1, "b": 2}, {"a": 3, "b": "04"}])

    def test_messages_that_the_broker_dropped_unread_are_reported(self):
        self.add_stream("in", max_msgs=2)
        command = ["stream", "copy", self.url("in.a"), "--drain", "--checkpoint", "checkpoint"]
        self.nats.publish("in.a", lines([{"n": 1}]))
        self.lavish(*command)
        self.nats.publish("in.a", lines({"n": n} for n in range(2, 6)))
        out, err = self.lavish(*command)
        self.assertEqual(out.splitlines(), lines([{"n": 4}, {"n": 5}]))
        self.assert_has(err, "dropped the messages from 2 to 3")

    def test_a_reader_that_falls_behind_or_loses_its_stream_says_so(self):
        self.add_stream("in", max_msgs=1000)
        reader = self.background("stream", "copy", self.url("in.a"), stdout=subprocess.PIPE, bufsize=0)
        self.nats.publish("in.a", lines([{"n": 0}]))
        self.read_line(reader)
        self.nats.publish("in.a", lines({"n": n, "pad": "x" * 500} for n in range(1, 6000)))
        text = self.enterContext(io.BufferedReader(reader.stdout))
        got = {0}
        while 5999 not in got:
            got.add(json.loads(text.readline())["n"])
        gaps = re.findall(r"dropped the messages from (\d+) to (\d+)", reader.log.read_text())
        self.assertTrue(gaps)
        self.assertEqual({n - 1 for a, b in gaps for n in range(int(a), int(b) + 1)}, set(range(6000)) - got)
        reader.send_signal(signal.SIGSTOP)
        self.nats.request("$JS.API.STREAM.DELETE.in", {})
        self.add_stream("in")
        reader.send_signal(signal.SIGCONT)
        self.nats.publish("in.a", lines([{"n": "anew"}]))
        self.assertEqual(json.loads(text.readline()), {"n": "anew"})
        self.assert_has(reader.log.read_text(), "its stream has been made anew")

    def test_a_worker_outlasts_the_streams_of_its_job(self):
        self.start_workers(1)
        for run in "ab":
            self.write(f"{run}.csv", "id,v\n" + "".join(f"{run}{i},w{i // 2}\n" for i in range(2000)))
            crew = ["--workers", self.url("job"), "--partitions", "1", "-o", self.url(run)]
            self.lavish("stream", "join", f"{run}.csv", *WORDS, *crew)
            self.assertEqual(len(self.published(run)), 1000)
            self.nats.request("$JS.API.STREAM.DELETE.lavish-job-0", {})

    def test_copies_keep_their_records_apart_and_never_feed_themselves(self):
        for host in "ab":
            self.write(f"{host}/app.jsonl", '{"n": 1}\n' + json.dumps({"n": "x" * 2**20}) + '\n{"n": 2}\n')
            command = ["stream", "copy", f"{host}/app.jsonl", "-o", self.url("l.all"), "--checkpoint", f"{host}/job"]
            self.assert_has(self.lavish(*command)[1], "larger than the broker's max_payload")
        self.assertEqual([row["n"] for row in self.published("l.all")], [1, 2, 1, 2])
        _, err = self.lavish("stream", "copy", self.url("l.*"), "-o", self.url("l.all"), status=2)
        self.assert_has(err, "would write over what it reads")

    def test_faults_say_what_to_do_and_keep_the_password(self):
        url = self.url("nowhere").replace("//", "//ann:a-long-password@")
        _, missing = self.lavish("stream", "copy", url, status=1)
        self.nats.kill()
        _, down = self.lavish("stream", "copy", url, status=1)
        self.assert_has(missing, "no JetStream stream keeps this subject")
        self.assert_has(down, "cannot connect", "Check that nats-server runs there")
        self.assertNotIn("a-long-password", missing + down)
