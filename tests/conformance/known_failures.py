"""Lists of the cases that are known to fail: an id and a reason a line, with # for comments.

A listed case still runs. A failure that is not listed and a pass that is are both faults, so a list can only shrink.
"""

from pathlib import Path


def read(path: Path) -> dict[str, str]:
    reasons = {}
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        case, *reason = line.split(maxsplit=1)
        if not reason or case in reasons:
            raise SystemExit(f"{path}:{number}: error: list each case once, with its reason")
        reasons[case] = reason[0]
    return reasons


def faults(outcomes: dict[str, str | None], known: dict[str, str]) -> list[str]:
    """`outcomes` has, for each case that ran, how it failed, or None if it passed."""
    found = [f"{case} is listed as a known failure, but there is no such case" for case in known.keys() - outcomes]
    for case, failure in outcomes.items():
        if failure is not None and case not in known:
            found.append(f"{case} fails: {failure}")
        elif failure is None and case in known:
            found.append(f"{case} passes now; take it off the list of known failures")
    return sorted(found)
