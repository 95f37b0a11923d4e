"""What `wrap` makes of particular changes: the ones that the generator lacks, and the ones that must stay in doubt."""

import csv
import io
import json
import random
import re
import shutil
import sqlite3
import subprocess
import tempfile
import unittest
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from harness import LAVISH

PREFIX = "@prefix ex: <http://example.org/> .\n"
ATTRIBUTE = re.compile(r"^ *(# )?(\[ lav:name .*owl:sameAs ex:(\w+).*\])[, ;]*$", re.MULTILINE)
TYPES = {bool: "boolean", int: "integer", float: "decimal", date: "date", datetime: "dateTime"}


def word(rng):
    return "".join(rng.choice("bcdfgklmnprst") + rng.choice("aeiou") for _ in range(3)).title()


def people(count=80, seed=1, first=1, **makers):
    rng = random.Random(seed)
    return [
        {"id": i, "name": f"{word(rng)} {word(rng)}"} | {name: make(rng) for name, make in makers.items()}
        for i in range(first, first + count)
    ]


def changed(rows, *dropped, **makers):
    return [{k: v for k, v in row.items() if k not in dropped} | {k: f(row) for k, f in makers.items()} for row in rows]


def some_day(rng):
    return date(1990, 1, 1) + timedelta(rng.randrange(9000))


class Case(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str) and name.endswith(".csv"):
            out = io.StringIO()
            writer = csv.DictWriter(out, content[0])
            writer.writeheader()
            writer.writerows(content)
            content = out.getvalue()
        path.write_text(content if isinstance(content, str) else json.dumps(content, default=lambda d: d.isoformat()))

    def lavish(self, *arguments, status=0):
        done = subprocess.run([LAVISH, *arguments], cwd=self.root, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        self.messages = done.stderr
        return done.stdout

    def first_release(self, rows, file="v1.json", location=None, settings="", more="", **steps):
        """Each field fills the feature of its name."""
        kinds = {name: TYPES.get(type(value), "string") for name, value in rows[0].items()}
        ranges = "".join(f"ex:{name} rdfs:range xsd:{kind} .\n" for name, kind in kinds.items())
        features = ", ".join(f"ex:{name}" for name in kinds)
        graph = f"ex:Person a G:Concept ; G:hasFeature {features} .\nex:id rdfs:subClassOf sc:identifier .\n"
        self.write("ontologies/people.ttl", PREFIX + graph + ranges)
        self.write(file, rows)
        attributes = ",\n".join(
            f'[ lav:name "{name}" ; owl:sameAs ex:{name} ; {steps.get(name, "")} ]' for name in kinds
        )
        self.write(
            "wrappers/people/1.trig",
            f'{PREFIX}ex:people_v1 a S:Wrapper ; lav:source "people" ; lav:location "../../{location or file}" ;\n'
            f"{settings} S:hasAttribute {attributes} {more} .\n",
        )

    def wrap(self, content, file="v2.json", source="people", flags=()):
        self.write(file, content)
        self.lavish("wrap", file, "--source", source, "-o", "draft.trig", *flags)
        self.text = (self.root / "draft.trig").read_text()
        found = ATTRIBUTE.findall(self.text)
        self.active = {feature: line for sign, line, feature in found if not sign}
        self.suggested = {feature: line for sign, line, feature in found if sign}

    def assert_active(self, feature, *parts):
        self.assertIn(feature, self.active, self.text)
        for part in parts:
            self.assertIn(part, self.active[feature], self.text)

    def assert_not_active(self, feature):
        self.assertNotIn(feature, self.active, self.text)

    def assert_suggested(self, feature, *parts):
        self.assertIn(feature, self.suggested, self.text)
        for part in parts:
            self.assertIn(part, self.suggested[feature], self.text)

    def assert_same_answers(self, old, new, **options):
        """The new release alone gives what the old one did."""
        self.first_release(old, **options)
        before = self.lavish("cat", "people_v1")
        self.wrap(new)
        self.assertEqual(set(self.active), set(old[0]), self.text)
        self.lavish("release", "draft.trig")
        columns = f"Person({', '.join(name + '?' for name in old[0])}); order by ?id"
        self.assertEqual(self.lavish("query", "--current", "-e", columns).split(), before.split(), self.text)


class Recognised(Case):
    def test_a_key_with_a_prefix_and_nothing_else_unchanged(self):
        old = people(weight=lambda r: r.randrange(500, 990) / 10)
        new = [{"ref": f"P-{r['id']:05}", "x": r["name"].upper(), "grams": round(r["weight"] * 1000)} for r in old]
        self.assert_same_answers(changed(old, name=lambda r: r["name"].lower()), new)

    def test_positions_and_kinds_in_lists(self):
        old = people(lat=lambda r: r.randrange(9000) / 100, lon=lambda r: r.randrange(9000) / 100, home=word, work=word)
        phones = lambda r: sorted(({"kind": k, "n": r[k]} for k in ("home", "work")), key=lambda p: p["n"])
        self.assert_same_answers(
            old, changed(old, "lat", "lon", "home", "work", at=lambda r: [r["lon"], r["lat"]], phones=phones)
        )

    def test_a_date_in_three_numbers(self):
        old = people(born=some_day)
        self.assert_same_answers(
            old, changed(old, "born", b=lambda r: dict(zip("ymd", r["born"].timetuple(), strict=False)))
        )

    def test_a_date_in_unix_time_is_the_same_date(self):
        old = people(born=some_day)
        stamp = lambda r: int(datetime(*r["born"].timetuple()[:3], tzinfo=UTC).timestamp())
        self.assert_same_answers(old, changed(old, born=stamp))

    def test_milliseconds(self):
        old = people(seen=lambda r: datetime.fromtimestamp(r.randrange(10**9, 2 * 10**9), UTC))
        self.assert_same_answers(old, changed(old, seen=lambda r: int(r["seen"].timestamp()) * 1000))

    def test_a_date_kept_as_text(self):
        old = changed(people(born=some_day), born=lambda r: r["born"].isoformat())
        self.assert_same_answers(old, changed(old, born=lambda r: "/".join(reversed(r["born"].split("-")))))

    def test_degrees_zeros_and_opposites(self):
        old = people(
            heat=lambda r: r.randrange(-99, 400) / 10,
            zip=lambda r: f"{r.randrange(2000):05}",
            on=lambda r: r.random() < 0.5,
        )
        self.assert_same_answers(
            old,
            changed(
                old,
                "on",
                heat=lambda r: round(r["heat"] * 1.8 + 32, 2),
                zip=lambda r: int(r["zip"]),
                off=lambda r: not r["on"],
            ),
        )

    def test_a_number_with_its_unit_in_another_unit(self):
        old = people(height=lambda r: r.randrange(150, 210))
        self.assert_same_answers(old, changed(old, height=lambda r: f"{r['height'] / 100} m"))

    def test_records_that_become_nested(self):
        old = people(team=lambda r: r.choice(["Ajax", "Porto", "Roma", "Lens"]))
        teams = [
            {"title": t, "members": changed([r for r in old if r["team"] == t], "team")}
            for t in ("Ajax", "Porto", "Roma", "Lens")
        ]
        self.assert_same_answers(old, {"teams": teams})

    def test_records_keyed_by_their_ids(self):
        old = people(age=lambda r: r.randrange(90))
        self.assert_same_answers(old, {"byId": {r["id"]: {"name": r["name"], "age": r["age"]} for r in old}})

    def test_another_format_in_an_envelope(self):
        old = people(age=lambda r: r.randrange(90))
        self.first_release(old, file="v1.csv")
        rows = "".join(f'<p no="{r["id"]}"><n>{r["name"]}</n><years>{r["age"]}</years></p>' for r in old)
        self.wrap(f'<reply><meta><page n="1"/></meta><list>{rows}</list></reply>', "v2.xml")
        self.assertIn('lav:records "/reply/list/p"', self.text)
        self.assert_active("id", '"@no"')
        self.assert_active("age", '"years"')

    def test_a_feature_that_comes_back(self):
        old = people(age=lambda r: r.randrange(90))
        self.first_release(old)
        self.wrap(changed(old, "age"))
        self.assertIn("Gone: age", self.text)
        self.lavish("release", "draft.trig")
        self.wrap(changed(old, "age", months=lambda r: 12 * r["age"]), "v3.json")
        self.assertIn('lav:version "3"', self.text)
        self.assert_active("age", "?value / 12")

    def test_settings_follow_their_attributes(self):
        old = people(age=lambda r: r.randrange(90))
        self.first_release(old, settings='lav:filter "?age > 9" ; lav:missing "?" ;', name='lav:lang "en"')
        self.wrap(changed(old, "age", years=lambda r: r["age"]))
        self.assertRegex(self.text, r'(?m)^ +lav:filter "\?age > 9" ;')
        self.assertIn('lav:missing "?"', self.text)
        self.assert_active("name", 'lav:lang "en"')
        self.wrap(changed(old, "age"))
        self.assertIn("lav:filter needs age", self.messages)
        self.lavish("release", "draft.trig", status=1)

    def test_names_stay_text(self):
        name = 'a"] .\n# \\ b'
        old = people(side=lambda r: r.choice(["left", "right"]))
        self.assert_same_answers(
            old, changed(old, "side", **{name: lambda r: r["side"][0] + name, "c\n<x> <y> <z> .": str})
        )


class InDoubt(Case):
    def test_a_key_that_is_numbered_anew(self):
        old = people(age=lambda r: r.randrange(90))
        self.first_release(old)
        self.wrap(changed(old, id=lambda r: 81 - r["id"]))
        self.assert_not_active("id")
        self.assertIn("no field is surely the key id", self.messages)
        self.wrap(people(seed=2, age=lambda r: r.randrange(90)))
        self.assert_suggested("id")

    def test_the_earlier_value_under_a_new_name(self):
        old = people(price=lambda r: r.randrange(100, 9000))
        self.first_release(old)
        self.wrap(changed(old, previous=lambda r: r["price"], price=lambda r: r["price"] + r["id"]))
        self.assertEqual(self.active["price"], '[ lav:name "price" ; owl:sameAs ex:price ]')

    def test_counts_that_grow_are_no_other_unit(self):
        old = people(cases=lambda r: int(r.paretovariate(0.7)), deaths=lambda r: int(r.random() < 0.1))
        self.first_release(old)
        self.wrap(changed(old, cases=lambda r: r["cases"] + r["id"] % 3))
        self.assertNotIn("lav:expr", self.text)
        self.assert_active("cases")

    def test_a_finer_thing_is_no_coding(self):
        towns = {"Lyon": "France", "Nice": "France", "Bonn": "Germany", "Kiel": "Germany"}
        new = people(town=lambda r: r.choice(list(towns)))
        self.first_release(changed(new, "town", country=lambda r: towns[r["town"]]))
        self.wrap(new)
        self.assert_not_active("country")

    def test_a_code_that_no_shared_instance_has(self):
        old = people(side=lambda r: r.choice(["left", "right"]))
        self.first_release(old)
        self.wrap([*changed(old, side=lambda r: r["side"][0].upper()), {"id": 99, "name": "Ann Bee", "side": "B"}])
        self.assert_suggested("side", '"L" "left"')
        self.assertIn('what "B" stands for', self.messages)

    def test_one_longer_name_makes_no_list(self):
        old = people(200)
        self.first_release(old)
        self.wrap(changed(old, name=lambda r: r["name"] + (", Lord of the Isles" if r["id"] == 7 else "")))
        self.assertEqual(self.active["name"], '[ lav:name "name" ; owl:sameAs ex:name ]')
        self.wrap(changed(old, name=lambda r: r["name"] + ("," + old[-r["id"]]["name"] if r["id"] % 20 == 0 else "")))
        self.assert_active("name", 'lav:split ","')

    def test_a_corrected_spelling_is_not_undone(self):
        old = people(200, zone=lambda r: r.choice("ABCDEFGHIJKL"))
        self.first_release(old)
        self.wrap(changed(old, zone=lambda r: r["zone"].replace("A", "Alps")))
        self.assertEqual(self.active["zone"], '[ lav:name "zone" ; owl:sameAs ex:zone ]')

    def test_without_shared_instances(self):
        makers = {"height": lambda r: r.randrange(1500, 2100) / 10, "side": lambda r: r.choice(["left", "right"])}
        makers |= {
            "born": lambda r: date(1990, r.randint(1, 12), r.randint(1, 12)),
            "homeTown": word,
            "min_pay": lambda r: r.randrange(900),
        }
        self.first_release(people(**makers))
        steps = {
            "height": lambda r: r["height"] / 100,
            "side": lambda r: r["side"][0],
            "born": lambda r: f"{r['born']:%d/%m/%Y}",
        }
        steps |= {"home_town": lambda r: r["homeTown"], "max_pay": lambda r: r["min_pay"]}
        self.wrap(changed(people(seed=2, first=100, **makers), "homeTown", "min_pay", **steps))
        self.assertEqual(set(self.active), {"id", "name", "homeTown"}, self.text)
        self.assert_suggested("height", "?value * 100")
        self.assert_suggested("born", "/%Y")

    def test_two_fields_that_would_both_do(self):
        old = people(town=word)
        self.first_release(old)
        self.wrap(
            [
                *changed(old, "town", a=lambda r: r["town"], b=lambda r: r["town"]),
                {"id": 99, "name": "N", "a": "X", "b": "Y"},
            ]
        )
        self.assert_suggested("town")
        self.assertIn("would do as well", self.messages)


class Misses(Case):
    """Most shared instances agree, but those that don't show that the mapping is wrong."""

    def draft(self, new, **makers):
        old = people(100, **makers)
        self.first_release(old)
        self.wrap(new(old))

    def test_some_values_keep_their_unit(self):
        def new(old):
            return changed(old, amount=lambda r: r["amount"] * (100 if r["id"] % 8 else 1))

        self.draft(new, amount=lambda r: r.randrange(100, 9000))
        self.assert_suggested("amount", "?value / 100")

    def test_a_third_part_is_not_dropped(self):
        def new(old):
            given, family = (lambda r: r["name"].split()[0]), (lambda r: r["name"].split()[-1])
            return changed(old, "name", given=given, family=family)

        self.draft(new, name=lambda r: " ".join(word(r) for _ in range(2 + (r.random() < 0.13))), n=some_day)
        self.assert_not_active("name")

    def test_a_cut_at_a_fixed_place(self):
        def new(old):
            return changed(old, "a", "b", both=lambda r: r["a"] + "'" + r["b"])

        self.draft(new, a=lambda r: word(r)[: 3 + (r.random() < 0.2)], b=word)
        self.assert_not_active("b")

    def test_prices_that_rose_together(self):
        self.draft(lambda old: changed(old, price=lambda r: r["price"] * 1.25), price=lambda r: r.randrange(900) * 0.04)
        self.assert_not_active("price")

    def test_all_days_are_one_off(self):
        self.draft(lambda old: changed(old, day=lambda r: r["day"] - timedelta(1)), day=some_day)
        self.assert_not_active("day")

    def test_a_new_word_for_nothing(self):
        old = people(stock=lambda r: r.randrange(500))
        old = changed(old, stock=lambda r: r["stock"] if r["id"] % 5 else None)
        self.assert_same_answers(old, changed(old, stock=lambda r: -1 if r["stock"] is None else r["stock"]))

    def test_gaps_that_are_filled(self):
        old = changed(people(), area=lambda r: ["Asia", "Europe", None][r["id"] % 3])
        self.first_release(old)
        self.wrap(changed(old, area=lambda r: r["area"] or "Antarctic"))
        self.assertNotIn("recode", self.active["area"])

    def test_one_code_of_several_is_spelt_otherwise(self):
        old = people(status=lambda r: r.choices(["open", "closed", "cancelled"], [5, 4, 1])[0])
        self.assert_same_answers(old, changed(old, status=lambda r: r["status"].replace("ll", "l")))


class WithoutEarlierRows(Case):
    def test_the_baseline_tells_units_and_codes(self):
        old = people(height=lambda r: r.randrange(150, 210), foot=lambda r: r.choice(["left", "right"]), day=some_day)
        self.first_release(old)
        self.lavish("check")
        shutil.rmtree(self.root / ".lavish")
        self.wrap(changed(old, height=lambda r: r["height"] * 10, foot=lambda r: r["foot"][0].upper()), "v1.json")
        self.assertEqual(set(self.active), {"id", "name", "day"}, self.text)
        self.assertEqual(set(self.suggested), {"height", "foot"}, self.text)


class Databases(Case):
    def test_a_renamed_table_among_others(self):
        old = people(height=lambda r: r.randrange(150, 210))
        self.first_release(old)
        with closing(sqlite3.connect(self.root / "v2.db")) as db, db:
            db.execute("CREATE TABLE clubs AS SELECT 1 AS club, 'Rovers' AS title")
            db.execute("CREATE TABLE staff (id, name, height)")
            db.executemany("INSERT INTO staff VALUES (:id, :name, :height)", old)
        self.assertIn('lav:records "staff"', self.lavish("wrap", "v2.db", "--source", "people"))


class Globs(Case):
    def setUp(self):
        super().setUp()
        self.old = people(height=lambda r: r.randrange(150, 210))
        self.first_release(self.old, file="daily/01.csv", location="daily/*.csv")

    def test_one_file_stands_for_those_to_come(self):
        self.wrap(changed(self.old, "name", label=lambda r: r["name"]), "daily/02.csv")
        self.assertIn('lav:location "daily/*.csv"', self.text)
        self.assertNotIn("lav:when", self.text)

    def test_earlier_files_keep_their_unit(self):
        self.wrap(changed(self.old, height=lambda r: r["height"] / 100), "daily/02.csv")
        self.lavish("release", "draft.trig")
        self.assertEqual(self.lavish("cat", "people_v2"), self.lavish("cat", "people_v1"))

    def test_the_glob_is_read_again_after_a_change_of_unit(self):
        self.lavish("check")
        self.write("daily/02.csv", changed(self.old, height=lambda r: r["height"] * 10))
        self.lavish("check", status=1)
        self.lavish("wrap", "--source", "people", "-o", "draft.trig")
        self.assertIn("lav:when", (self.root / "draft.trig").read_text())
        self.lavish("release", "draft.trig")
        self.assertEqual(self.lavish("cat", "people_v2"), self.lavish("cat", "people_v1"))

    def test_a_condition_is_passed_on(self):
        later = changed(self.old, height=lambda r: r["height"] * 10)
        self.wrap(later, "daily/02.csv")
        self.lavish("release", "draft.trig")
        self.wrap(changed(later, "name"), "daily/03.csv")
        self.assertIn('lav:location "daily/*.csv"', self.text)
        self.assertRegex(self.text, "lav:when .*02.csv")

    def test_a_glob_is_drafted_for_what_has_drifted(self):
        self.write("daily/02.csv", changed(self.old, "name", label=lambda r: r["name"]))
        self.write("daily/03.csv", changed(self.old, "name", title=lambda r: r["name"]))
        self.assertIn('lav:path "label"', self.lavish("wrap", "--source", "people"))
        self.assertIn("first 03.csv, have another", self.messages)


class NewSource(Case):
    def setUp(self):
        super().setUp()
        self.old = people(height=lambda r: r.randrange(150, 210), born=some_day)
        self.first_release(self.old)

    def test_features_from_the_data_that_is_mapped(self):
        rows = [
            {"a": r["id"], "b": r["name"], "c": r["height"] / 100, "d": f"{r['born']:%d.%m.%Y}", "e": 1}
            for r in self.old
        ]
        self.wrap(rows[20:], "other.csv", "other")
        self.assert_active("id", '"a"')
        self.assert_active("height", "?value * 100")
        self.assert_active("born", "%d.%m.%Y")
        self.assertIn('[ lav:name "e" ]', self.text)
        self.lavish("release", "draft.trig")

    def test_other_things_that_are_numbered_alike(self):
        self.wrap(changed(people(seed=5), "name", title=lambda r: r["name"]), "books.csv", "books")
        self.assertEqual(self.active, {})

    def test_the_signature(self):
        rows = [
            {"n": i, "at": {"day": "25/03/2020"}, "tags": ["a", "b"], "rates": {f"C{i}": {"x": 1.5}}}
            for i in range(60_000)
        ]
        rows[50_000]["late"] = True
        for row in rows[40:]:
            row["rates"] = {}
        self.wrap("\n".join(map(json.dumps, rows)), "log.jsonl", "log")
        for part in (
            "integer, unique",
            'date as "%d/%m/%Y"',
            "a list of string",
            '"rates.*.x"',
            '"late" ; lav:optional true',
        ):
            self.assertIn(part, self.text)

    def test_more_fields_than_can_be_looked_at(self):
        self.wrap([{"n": i} | {f"f{i}x{j}": j for j in range(150)} for i in range(200)], "odd.json", "odd")
        self.assertRegex(self.messages, "only those of the first|the first 2000 were")


if __name__ == "__main__":
    unittest.main()
