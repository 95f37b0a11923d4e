"""Writes the RDF files of the benchmark's workspaces."""

from pathlib import Path

NAMESPACE = "http://example.org/bench#"
PREFIX = f"@prefix ex: <{NAMESPACE}> .\n"


def write_ontology(workspace: Path, turtle: str) -> None:
    (workspace / "ontologies").mkdir()
    (workspace / "wrappers").mkdir()
    (workspace / "ontologies/global.ttl").write_text(PREFIX + turtle)


def write_wrapper(
    document: Path, source: str, features: dict[str, str], version: int = 1, records: str | None = None
) -> None:
    """Puts a wrapper beside the document, named as that is. `features` says which one each path fills."""
    attributes = ",\n".join(
        f'        [ lav:name "{feature}" ; lav:path "{path}" ; owl:sameAs ex:{feature} ]'
        for path, feature in features.items()
    )
    document.with_suffix(".trig").write_text(
        f'{PREFIX}ex:{document.stem} a S:Wrapper ; lav:source "{source}" ; lav:version "{version}" ;\n'
        f'    lav:location "{document.name}" ;\n'
        + (f'    lav:records "{records}" ;\n' if records else "")
        + f"    S:hasAttribute\n{attributes} .\n"
    )
