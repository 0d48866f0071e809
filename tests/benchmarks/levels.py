#!/usr/bin/env python3
"""Plays each level of the window against the one below it and against random play, on 6×4."""

import json
import shlex
import subprocess
from typing import NamedTuple

from driver import ENGINE, Table


class Level(NamedTuple):
    name: str
    flags: str
    # A depth that `iq` always undercuts, so that no clock has a say.
    go: str = "depth 99"
    games: int = 400


RANDOM = Level("Random play", "--iq 1 --randomness 100")
# The settings of engine/client/src/level.rs.
BEGINNER = Level("Beginner", "--iq 1 --randomness 85", games=2000)
LEVELS = [BEGINNER, *(Level(f"IQ {iq}", f"--iq {iq}") for iq in range(1, 10)), Level("Maximum", "", "movetime 20", 200)]


def play(first: Level, second: Level, sowings: int) -> tuple[str, float]:
    """The first level's result as text, and the share of the games that it lost."""
    engines = [f"{shlex.quote(ENGINE)} {level.flags}" for level in (first, second)]
    limits = ["--first-go", first.go, "--second-go", second.go]
    command = [ENGINE, "match", *engines, *limits, "--games", str(first.games), "--sowings", str(sowings), "--json"]
    report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    assert report["first"]["forfeits"] == report["second"]["forfeits"] == 0
    text = "{score:.1%} ± {score_error:.1%} (+{wins} ={draws} −{losses})".format_map(report)
    return text, report["losses"] / report["games"]


def main() -> None:
    table = Table("Level", "Against the level below", "Against random play")
    for below, level in zip([None, *LEVELS], LEVELS, strict=False):
        against_random, lost = play(level, RANDOM, 0)
        # From the start itself, a high level that moves first nearly always wins, whoever its opponent is.
        against_below = play(level, below, 4)[0] if below else ""
        table.row(level.name, against_below, against_random, is_met=level != BEGINNER or lost >= 1 / 3)
    table.finish()


if __name__ == "__main__":
    main()
