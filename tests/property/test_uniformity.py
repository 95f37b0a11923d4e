"""Seeded chi-square tests: samples are uniform and independent, where a naive random walk is not."""

import itertools
import random
import re
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from joins import Towns, chi_square_p, lavish, rows_of, write_ontology, write_wrapper

DRAWS, UNLIKELY = 40_000, 1e-4
PAIRS = "Person(id, age) -livesIn-> Town(region) <-standsIn- Shop(shop, size)"
TRIANGLES = "Person as a(id) -knows-> Person as b(id) -knows-> Person as c(id) -knows-> Person as a"
EXACT, REJECTION, RESERVOIR = "exact join weights", "join weights with rejection", "a reservoir over the full answer"


class TownsTest(unittest.TestCase):
    def setUp(self):
        self.towns = Towns(Path(self.enterContext(tempfile.TemporaryDirectory())))
        self.rng = random.Random(1)

    def sample(self, query, *options, method="", seed=1):
        done = lavish(self.towns.root, "sample", "-e", query, "--seed", seed, *options)
        self.assertIn(method, done.stderr)
        self.assertEqual(method == RESERVOIR, "falls back" in done.stderr)
        return rows_of(done)

    def row(self, person, shop):
        return (person.id, str(person.age), self.towns.regions[person.town], shop[0], str(shop[1]))

    def pairs(self, passes=lambda person, shop: True):
        return [self.row(*pair) for pair in self.towns.pairs() if passes(*pair)]

    def assert_uniform(self, drawn, answer):
        """Too good a fit is a fault as well: the draws would not be independent."""
        self.assertTrue(UNLIKELY < (p := chi_square_p(drawn, answer)) < 1 - UNLIKELY, p)

    def check(self, query, answer, method, naive_walk=None):
        drawn = self.sample(query, "-n", DRAWS, method=method)
        self.assertEqual(len(drawn), DRAWS)
        self.assert_uniform(drawn, answer)
        if naive_walk:
            walked = list(itertools.islice(filter(None, iter(naive_walk, 0)), DRAWS))
            self.assertLessEqual(set(walked), set(answer))
            self.assertLess(chi_square_p(walked, answer), UNLIKELY**3)


class Uniformity(TownsTest):
    def walk_to_a_shop(self, people):
        person = self.rng.choice(people)
        shops = self.towns.shops_of(person)
        return self.row(person, self.rng.choice(shops)) if shops else None

    def test_a_skewed_join(self):
        self.check(PAIRS, self.pairs(), EXACT, lambda: self.walk_to_a_shop(self.towns.people))

    def test_a_path_with_a_branch(self):
        known = self.towns.known_by()
        hobbies = {person.id: [h for who, h in self.towns.hobbies if who == person.id] for person in self.towns.people}
        answer = [(h, b, c) for a, b in self.towns.knows for h in hobbies[a] for c in known[b]]

        def walk():
            a, hobby = self.rng.choice(self.towns.hobbies)
            b = known[a] and self.rng.choice(known[a])
            return b and known[b] and (hobby, b, self.rng.choice(known[b]))

        self.check("Person as a(hobby) -knows-> Person as b(id) -knows-> Person as c(id)", answer, EXACT, walk)

    def test_a_cycle(self):
        known = self.towns.known_by()
        answer = [(a, b, c) for a, b in self.towns.knows for c in known[b] if a in known[c]]

        def walk():
            a, b = self.rng.choice(self.towns.knows)
            c = known[b] and self.rng.choice(known[b])
            return (a, b, c) if c and a in known[c] else None

        self.check(TRIANGLES, answer, REJECTION, walk)

    def test_a_cycle_that_several_rows_close(self):
        query = """SELECT ?i ?s { ?a ex:knows ?b ; ex:livesIn ?t ; ex:id ?i ; ex:sex ?x .
            ?b ex:livesIn ?u . ?c ex:livesIn ?u ; ex:sex ?x ; ex:id ?s }"""
        people = {person.id: person for person in self.towns.people}
        answer = [
            (a, c.id)
            for a, b in self.towns.knows
            for c in self.towns.people
            if (c.town, c.sex) == (people[b].town, people[a].sex)
        ]
        self.check(query, answer, REJECTION)

    def test_a_filter_across_tables(self):
        def walk():
            row = self.walk_to_a_shop(self.towns.people)
            return row if row and int(row[1]) > 2 * int(row[4]) else None

        answer = self.pairs(lambda person, shop: person.age > 2 * shop[1])
        self.check(f"{PAIRS}; where ?age > 2 * ?size", answer, REJECTION, walk)

    def test_a_filter_on_one_table_needs_no_rejection(self):
        self.check(f"{PAIRS}; where ?age > 40", self.pairs(lambda person, _: person.age > 40), EXACT)

    def test_overlapping_releases_and_sources(self):
        rows = [(person.id, str(person.age)) for person in self.towns.people]
        every_release = [(person.id, str(person.age)) for release in self.towns.releases for person in release]
        self.check("Person(id, age)", rows, EXACT, lambda: self.rng.choice(every_release))

    def test_optional_parts_that_multiply(self):
        answer = [
            (person.id, hobby, shop[0])
            for person in self.towns.people
            for hobby in [h for who, h in self.towns.hobbies if who == person.id] or [""]
            for shop in self.towns.shops_of(person) or [("",)]
        ]
        self.check("Person(id, hobby?) -livesIn-> Town <-standsIn?- Shop(shop)", answer, EXACT)

    def test_an_optional_part_of_an_optional_part(self):
        query = "SELECT ?i ?h { ?p ex:id ?i OPTIONAL { ?p ex:knows ?q } OPTIONAL { ?q ex:hobby ?h } }"
        known = self.towns.known_by()
        answer = [
            (person.id, hobby)
            for person in self.towns.people
            for other in known[person.id] or [None]
            for hobby in [h for who, h in self.towns.hobbies if other in (who, None)] or [""]
        ]
        self.check(query, answer, "join weights")

    def test_a_union_of_joins(self):
        query = """SELECT ?i ?o { { ?p ex:id ?i ; ex:livesIn ?t . ?s ex:standsIn ?t ; ex:shop ?o }
            UNION { ?p ex:id ?i ; ex:knows ?q . ?q ex:id ?o } }"""
        self.check(query, [(person.id, shop[0]) for person, shop in self.towns.pairs()] + self.towns.knows, EXACT)

    def test_the_reservoir(self):
        query = "SELECT DISTINCT ?x ?o { ?p ex:sex ?x ; ex:livesIn ?t . ?s ex:standsIn ?t ; ex:shop ?o }"
        answer = sorted({(person.sex, shop[0]) for person, shop in self.towns.pairs()})
        self.check(query, answer, RESERVOIR)
        few = [row for seed in range(150) for row in self.sample(query, "-n", 5, seed=seed, method=RESERVOIR)]
        self.assert_uniform(few, answer)

    def test_one_row_says_nothing_of_the_next(self):
        drawn, answer = ([row[2] for row in rows] for rows in (self.sample(PAIRS, "-n", DRAWS), self.pairs()))
        self.assert_uniform(list(zip(drawn[::2], drawn[1::2], strict=True)), list(itertools.product(answer, answer)))

    def test_without_replacement(self):
        answer = self.pairs(lambda person, shop: person.age > shop[1])
        for count in (12, len(answer) // 2):
            options = (f"{PAIRS}; where ?age > ?size", "-n", count, "--distinct")
            samples = [self.sample(*options, seed=seed) for seed in range(100)]
            self.assertEqual({len(set(sample)) for sample in samples}, {count})
            self.assertGreater(chi_square_p([row for sample in samples for row in sample], answer), UNLIKELY)

    def test_a_seed_gives_the_same_rows_whatever_the_cache_holds(self):
        first = self.sample(PAIRS, "-n", 50)
        for query in ("Person(id, age); where ?age = 3", "Shop(size) -standsIn-> Town(town); where ?town = 't1'"):
            rows_of(lavish(self.towns.root, "query", "-e", query))
        self.assertEqual(self.sample(PAIRS, "-n", 50), first)
        self.assertNotEqual(self.sample(PAIRS, "-n", 50, seed=2), first)


class Fallback(unittest.TestCase):
    def test_a_cycle_whose_bound_is_far_too_high_ends_in_the_reservoir(self):
        """Everyone has a town of their own but for a crowd, whom hardly anybody knows."""
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        write_ontology(root)
        people = [(n, "fm"[n % 2], f"t{min(n, 3000)}") for n in range(9000)]
        write_wrapper(root, "people", 1, ["id", "sex", "town"], people, "ex:people_1 { ex:Person ex:livesIn ex:Town }")
        knows = [(n, n + 2) for n in range(2990)] + [(8999, 8998)]
        write_wrapper(root, "friends", 1, ["id", "id lav:via ex:knows"], knows)
        query = "SELECT * { ?a ex:knows ?b ; ex:sex ?x . ?b ex:livesIn ?u . ?c ex:livesIn ?u ; ex:sex ?x }"
        done = lavish(root, "sample", "-e", query, "-n", 100_000, "--seed", 1)
        self.assertEqual(len(rows_of(done)), 100_000)
        self.assertIn("100000 rows of 5990, by a reservoir", done.stderr)


class Strata(TownsTest):
    def cases(self):
        yield PAIRS, self.pairs()
        yield f"{PAIRS}; where ?age > ?size", self.pairs(lambda person, shop: person.age > shop[1])

    def sizes(self, rows):
        return Counter(row[2] for row in rows)

    def test_equal_groups_are_each_uniform(self):
        for query, answer in self.cases():
            drawn = self.sample(query, "-n", 30_000, "--by", "region")
            self.assertEqual(self.sizes(drawn), dict.fromkeys(self.sizes(answer), 10_000))
            for region in self.sizes(answer):
                self.assert_uniform(*([row for row in rows if row[2] == region] for rows in (drawn, answer)))

    def test_proportions_are_kept_to_a_row(self):
        for query, answer in self.cases():
            drawn = self.sizes(self.sample(query, "-n", 100, "--by", "region", "--allocate", "proportional"))
            self.assertEqual(drawn.total(), 100)
            for region, size in self.sizes(answer).items():
                self.assertLess(abs(drawn[region] - 100 * size / len(answer)), 1)

    def test_groups_may_be_looked_up_in_another_table(self):
        drawn = self.sample(PAIRS, "-n", DRAWS, "--by", "age,region", "--allocate", "proportional", method=EXACT)
        self.assertGreater(chi_square_p(drawn, self.pairs()), UNLIKELY)
        groups, sizes = (Counter(row[1:3] for row in rows) for rows in (drawn, self.pairs()))
        self.assertLess(max(abs(groups[group] - DRAWS * size / sizes.total()) for group, size in sizes.items()), 1)

    def test_with_more_groups_than_rows_each_that_has_any_is_as_likely(self):
        query, answer = list(self.cases())[1]
        samples = [self.sample(query, "-n", 4, "--by", "id", seed=seed) for seed in range(150)]
        self.assertEqual({len({row[0] for row in sample}) for sample in samples}, {4})
        self.assert_uniform([row[0] for sample in samples for row in sample], sorted({row[0] for row in answer}))

    def test_a_small_group_gives_all_its_rows_once(self):
        for query, answer in self.cases():
            (_, most), (_, middle), (small, least) = self.sizes(answer).most_common()
            self.assertTrue(least < middle < most)
            for options in (["--at-least", least + 1], ["--distinct"]):
                drawn = self.sample(query, "-n", 3 * least + 2, "--by", "region", *options)
                self.assertEqual(len(set(drawn) & set(answer)), 3 * least + 2)
                self.assertEqual(sorted(self.sizes(drawn).values()), [least, least + 1, least + 1])
                self.assertEqual(self.sizes(drawn)[small], least)


class LargeJoins(unittest.TestCase):
    """Three thousand people and as many shops, in one town."""

    @classmethod
    def setUpClass(cls):
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        write_ontology(cls.root)
        mapping = "ex:people_1 { ex:Person ex:livesIn ex:Town }"
        write_wrapper(cls.root, "people", 1, ["id", "age", "town"], [(n, n, "t") for n in range(3000)], mapping)
        write_wrapper(cls.root, "shops", 1, ["shop", "size", "town"], [(n, n, "t") for n in range(3000)])

    def sample(self, where, *options):
        walk = f"Person(age) -livesIn-> Town <-standsIn- Shop(size); where {where}"
        return lavish(self.root, "sample", "-e", walk, *options)

    def test_nine_in_ten_intervals_hold_the_size(self):
        size = 3000 * 2999 // 2
        counts = [rows_of(self.sample("?age > ?size", "--count", "-n", 2000, "--seed", n))[0] for n in range(100)]
        self.assertEqual({count[3] for count in counts}, {"false"})
        self.assertGreaterEqual(sum(int(low) <= size <= int(high) for _, low, high, _ in counts), 90)
        self.assertLess(max(int(high) - int(low) for _, low, high, _ in counts), size / 10)

    def test_a_size_past_64_bits_is_exact(self):
        query = "SELECT * { " + " ".join(f"?p{n} ex:livesIn ?t ." for n in range(6)) + " }"
        self.assertEqual(rows_of(lavish(self.root, "sample", "-e", query, "--count"))[0][0], str(3000**6))
        drawn = rows_of(lavish(self.root, "sample", "-e", query, "-n", DRAWS, "--seed", 1))
        answer = [f"urn:lavish:id:Person/{n}" for n in range(3000)]
        for column in zip(*drawn, strict=True):
            self.assertTrue(len(set(column)) == 1 or chi_square_p(column, answer) > UNLIKELY)

    def count(self, query):
        return rows_of(lavish(self.root, "sample", "-e", query, "--count", "--timeout", 60))

    def test_optional_parts_have_exact_weights_and_are_not_computed(self):
        for walk in (
            "Person as a(age) -livesIn?-> Town <-standsIn?- Shop(size); Town <-livesIn?- Person as b(age)",
            "Person as a(age) -livesIn?-> Town <-standsIn- Shop(size); Town <-livesIn- Person as b(age?)",
        ):
            self.assertEqual(self.count(walk), [(str(3000**3),) * 3 + ("true",)])

    def test_ranges_that_never_meet_are_seen_without_a_draw(self):
        query = "SELECT * { ?p ex:age ?a . ?q ex:age ?b . ?s ex:size ?c FILTER(?a > ?c + 3000) }"
        self.assertEqual(self.count(query), [("0", "0", "0", "true")])

    def test_estimated_proportions_are_near_and_the_size_is_not_biased(self):
        query = "SELECT ?g { ?p ex:age ?a . ?s ex:size ?z FILTER(?a > ?z) BIND(?a < 1500 AS ?g) }"
        options = ("sample", "-e", query, "--by", "g", "--seed", 1)
        done = lavish(self.root, *options, "-n", 2000, "--allocate", "proportional")
        self.assertAlmostEqual(Counter(rows_of(done))["true",], 500, delta=25)
        query = "SELECT ?a { ?p ex:age ?a . ?s ex:size ?z FILTER(?a > ?z) }"
        done = lavish(self.root, "sample", "-e", query, "--by", "a", "--seed", 1, "-n", 1000)
        self.assertEqual(len(set(rows_of(done))), 1000)
        self.assertAlmostEqual(int(re.search(r"of about (\d+)", done.stderr)[1]) / (3000 * 2999 / 2), 1, delta=0.03)

    def test_small_groups_that_are_counted_do_not_end_the_survey_of_a_large_one(self):
        """Each age is a group of ten pairs, and the large group has 3,000 rows among nine million pairs."""
        query = """SELECT ?g { { ?p ex:age ?g . ?s ex:size ?z FILTER(?z < 10) }
            UNION { ?p ex:age ?a . ?s ex:size ?z FILTER(?a + ?z = 2999) BIND(-1 AS ?g) } }"""
        for seed in range(3):
            options = ("-n", 1000, "--by", "g", "--allocate", "proportional", "--seed", seed)
            drawn = rows_of(lavish(self.root, "sample", "-e", query, *options))
            self.assertAlmostEqual(drawn.count(("-1",)), 1000 / 11, delta=12)

    def test_a_filter_that_hardly_any_row_passes_ends_in_the_reservoir(self):
        done = self.sample("?age + ?size < 2", "-n", 50, "--seed", 1)
        self.assertIn("rejects nearly all", done.stderr)
        self.assertEqual(set(rows_of(done)), {("0", "0"), ("0", "1"), ("1", "0")})
