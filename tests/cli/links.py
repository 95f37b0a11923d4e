#!/usr/bin/env python3
"""Checks that each relative link in the given Markdown files leads to a file, and to a heading if it names one."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path


def prose(path: Path) -> str:
    return re.sub(r"(?ms)^```.*?^```", "", path.read_text(encoding="utf-8"))


def anchors(path: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose(path))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(path: Path) -> Iterator[str]:
    without_code = re.sub(r"`[^`\n]*`", "", prose(path))
    return (link for link in re.findall(r"\]\(([^)\s]+)\)", without_code) if ":" not in link)


def leads_somewhere(page: Path, link: str) -> bool:
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def main() -> int:
    pages = [Path(argument) for argument in sys.argv[1:]]
    broken = {page: [link for link in links(page) if not leads_somewhere(page, link)] for page in pages}
    for page, its_links in broken.items():
        for link in its_links:
            print(f"{page}: the link {link} leads nowhere")
    failed = sum(map(bool, broken.values()))
    print(f"{len(pages) - failed} passed, {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
