"""Turns a rewriting scenario of MDM (github.com/serginf/MDM) into a workspace.

A scenario is a folder of text files. Its graphs have one "s p o" a line, mappings.txt gives each wrapper the lines of
the global graph that are its named graph, and lines that begin with "#" are comments or separate the queries.
"""

import re


def read_scenario(folder):
    """The texts of its files, by their names without ".txt"."""
    return {path.stem: path.read_text(encoding="utf-8") for path in folder.glob("*.txt")}


def entries(text):
    return [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("#")]


def statements(lines):
    """In Turtle, where a "/" in a prefixed name needs a backslash."""
    return "".join(line.replace("/", "\\/") + " .\n" for line in lines)


def named_graph(scenario, mapping):
    wrapper, numbers = mapping.rsplit("-", 1)
    lines = scenario["global_graph"].splitlines()
    return f"{wrapper} {{\n{statements(lines[int(number) - 1] for number in numbers.split(','))}}}\n"


def queries(scenario):
    return [text for text in re.split(r"^#.*$", scenario["queries"], flags=re.MULTILINE) if text.strip()]


def write_workspace(scenario, root):
    """The queries are saved as q1, q2 and so on."""
    prefixes = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in map(str.split, entries(scenario["prefixes"])))
    graphs = "".join(named_graph(scenario, mapping) for mapping in entries(scenario["mappings"]))
    texts = {
        "ontologies/metamodel.ttl": prefixes + statements(entries(scenario["metamodel"])),
        "ontologies/global.ttl": prefixes + statements(entries(scenario["global_graph"])),
        "wrappers/sources.trig": prefixes + statements(entries(scenario["source_graph"])) + graphs,
    }
    texts |= {f"queries/q{number}.rq": text for number, text in enumerate(queries(scenario), 1)}
    for name, text in texts.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
