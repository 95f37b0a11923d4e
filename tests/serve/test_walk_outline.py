"""A walk as the page gets it, from which it can be written again."""

import unittest

from harness import Case


def written(walk):
    nodes = {node["name"]: node for node in walk["nodes"]}
    columns = {column["name"]: column for column in walk["columns"]}

    def column_text(column):
        return f"<{column['feature']}>" + "?" * column["is_optional"] + "*" * column["is_gathered"]

    def step_text(step):
        node, relation = nodes[step["node"]], f"<{step['relation']}>" + "?" * step["is_optional"]
        arrow = "" if not step["relation"] else f" <-{relation}- " if step["is_backward"] else f" -{relation}-> "
        listed = ", ".join(column_text(columns[name]) for name in step["columns"])
        return f"{arrow}<{node['concept']}>" + f" as {node['name']}" * node["is_alias"] + f"({listed})" * bool(listed)

    lines = walk["comments"] + walk["prefixes"] + ["".join(map(step_text, path)) for path in walk["paths"]]
    lines += [f"where {clause}" for clause in walk["where"]] + [f"order by {keys}" for keys in walk["order_by"]]
    return "\n".join(lines + [f"{word} {walk[word]}" for word in ("limit", "offset") if walk[word] is not None])


class Outline(Case):
    def test_it_is_written_back_with_the_same_meaning(self):
        server = self.serve()
        for text in (
            "teamName playerName leagueName?",
            "SportsTeam(teamName*) -- League(leagueName); order by desc(?leagueName), ?League; limit 3; offset 0",
            "Country(countryName) <-heldIn?- League <-competesIn?- SportsTeam(teamName)\nSportsTeam <-playsFor- Player(foot?)",
            (
                "# One.\nPREFIX n: <urn:n#>\nPlayer -nationality-> Country as home(countryName) # Two.\n"
                "where (?home != n:x # Within.\n && ?home_countryName != '#')"
            ),
        ):
            first = server.post("/api/rewrite", {"query": text})
            again = server.post("/api/rewrite", {"query": written(first["walk"])})
            self.assertEqual(again["sparql"], first["sparql"])
        self.assertEqual(first["walk"]["comments"], ["# One.", "# Two."])
        self.assertEqual([(edge["from"], edge["to"]) for edge in first["walk"]["edges"]], [("Player", "home")])

    def test_sparql_has_none(self):
        self.assertIsNone(self.serve().post("/api/rewrite", {"query": "ASK { ?s ex:foot ?o }"})["walk"])


if __name__ == "__main__":
    unittest.main()
