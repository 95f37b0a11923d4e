"""Lavish against the fastest of several commands, where a run may take minutes."""

import math
from dataclasses import dataclass
from functools import partial

from measure import Answer, BenchError, Command, execute, output, require_same, seconds_within, timed
from report import duration, ratio, verdict

SCALES = (1, 10)
RELEASES = 5
PEER_TARGET, GROWTH_TARGET = 1.2, 12
FEWEST_ROUNDS, MOST_ROUNDS, SECONDS = 2, 30, 6
METHOD = f"""A time is the best of {FEWEST_ROUNDS} to {MOST_ROUNDS} runs, as many as fit in {SECONDS} s, in which Lavish
    and the peer take turns."""


@dataclass(frozen=True)
class Contest:
    ours: float
    theirs: float
    way: str
    rows: int

    def cells(self, target: float = PEER_TARGET) -> list[str]:
        times = self.ours / self.theirs
        return [duration(self.ours), duration(self.theirs), ratio(times), f"≤ {target:g}×", verdict(times <= target)]


def in_turns(*commands: Command) -> list[float]:
    rounds: list[list[float]] = []
    while len(rounds) < FEWEST_ROUNDS or (len(rounds) < MOST_ROUNDS and sum(map(sum, rounds)) < SECONDS):
        rounds.append([timed(partial(execute, command)) for command in commands])
    return [min(times) for times in zip(*rounds, strict=True)]


def fastest_way(ways: dict[str, Command]) -> str:
    """A way is stopped once it has plainly lost. Quick ones are tried again, since their times wander more."""
    best: dict[str, float] = {}
    for _ in range(3):
        for way, command in ways.items():
            taken = seconds_within(command, 1.5 * min(best.values(), default=3600) + 0.5)
            best[way] = min(taken, best.get(way, math.inf))
        if min(best.values()) > SECONDS / 2:
            break
    if math.isinf(min(best.values())):
        raise BenchError(f"none of these ways ends within an hour: {', '.join(ways)}")
    return min(best, key=lambda way: best[way])


def hold(what: str, ours: Command, ways: dict[str, Command]) -> Contest:
    answer, way = Answer.of(output(ours)), fastest_way(ways)
    require_same(what, answer, Answer.of(output(ways[way])))
    taken, theirs = in_turns(ours, ways[way])
    return Contest(taken, theirs, way, answer.rows)


def growth_cells(small: float, large: float) -> list[str]:
    return [ratio(large / small), f"≤ {GROWTH_TARGET}×", verdict(large <= GROWTH_TARGET * small)]
