"""`wrap --bootstrap` on an API and on PostgreSQL."""

import unittest

from harness import Case, people, table
from postgres import PASSWORD, Postgres, programs

SCHEMA = """
CREATE SCHEMA sales;
CREATE TABLE clients (n int PRIMARY KEY, title text, tags text[]);
CREATE TABLE sales."Bills" (a int, b int, payer int REFERENCES clients, total numeric, PRIMARY KEY (b, a));
CREATE TABLE notes (x int, y int, body text, FOREIGN KEY (x, y) REFERENCES sales."Bills" (a, b));
CREATE VIEW titles AS SELECT title FROM clients;
INSERT INTO clients VALUES (1, 'Ann', '{p,q}'), (2, 'Bob', NULL);
INSERT INTO sales."Bills" VALUES (1, 2, 2, 9.95), (2, 1, 1, 3);
INSERT INTO notes VALUES (1, 2, 'late');
"""


class Bootstrap(Case):
    def test_all_pages_of_an_api(self):
        def route(request):
            page = request.number("page", 1)
            return {"data": people(5)[2 * page - 2 : 2 * page], "next": f"/users?page={page + 1}" if page < 3 else None}

        self.routes["/users"] = route
        _, err = self.lavish("wrap", self.server.url + "/users", "--bootstrap")
        self.assert_has(err, "User(userId, userName): 5 rows; key userId", "ontologies/users.ttl")
        out, _ = self.lavish("query", "--strict", "-e", "User(userName); order by ?userName")
        self.assertEqual(table(out), [[f"p{i}"] for i in range(5)])

    @unittest.skipUnless(programs(), "PostgreSQL's server is not installed")
    def test_the_tables_and_keys_of_a_database(self):
        postgres = Postgres()
        self.addCleanup(postgres.remove)
        postgres.sql("postgres", "CREATE DATABASE shop")
        postgres.sql("shop", SCHEMA)
        self.env["DB_PASSWORD"] = PASSWORD

        out, err = self.lavish("wrap", postgres.url("shop", PASSWORD), "--bootstrap", status=1)
        self.assertNotIn(PASSWORD, out + err)
        self.assertFalse((self.root / "ontologies/shop.ttl").exists())

        _, err = self.lavish("wrap", postgres.url("shop", "${DB_PASSWORD}"), "--bootstrap")
        self.assert_has(err, "as views: titles", "key b, a; -payer-> Client", "lavish allow shop")
        self.lavish("allow", "shop")
        out, _ = self.lavish("query", "-e", "Note(body) -- SalesBill(total) -- Client(title)")
        self.assertEqual(table(out), [["late", "9.95", "Bob"]])
