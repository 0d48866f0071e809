#!/usr/bin/env python3
"""Plays each level of the window against the one below it and against random play, on a game's usual board.

Usage: levels.py [VARIANT [LEVEL...]], as in: levels.py avalanche Beginner "IQ 2"
"""

import json
import shlex
import subprocess
import sys
from typing import NamedTuple

from driver import ENGINE, Table


class Level(NamedTuple):
    name: str
    flags: str
    # A depth that `iq` always undercuts, so that no clock has a say.
    go: str = "depth 99"
    games: int = 400


RANDOM = Level("Random play", "--iq 1 --randomness 100")


def levels(variant: str) -> list[Level]:
    """The settings of engine/common/protocol/src/level.rs."""
    randomness = {"togyzkumalak": 95, "oware": 90}.get(variant, 85)
    beginner = Level("Beginner", f"--iq 1 --randomness {randomness}", games=2000)
    iqs = [Level(f"IQ {iq}", f"--iq {iq}") for iq in range(1, 10)]
    return [beginner, *iqs, Level("Maximum", "", "movetime 20", 100)]


def play(variant: str, first: Level, second: Level, sowings: int) -> tuple[str, float]:
    """The first level's result as text, and the share of the games that it lost."""
    engines = [f"{shlex.quote(ENGINE)} {level.flags}" for level in (first, second)]
    limits = ["--first-go", first.go, "--second-go", second.go]
    games = ["--variant", variant, "--games", str(first.games), "--sowings", str(sowings)]
    command = [ENGINE, "match", *engines, *limits, *games, "--json"]
    report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    assert report["first"]["forfeits"] == report["second"]["forfeits"] == 0
    text = "{score:.1%} ± {score_error:.1%} (+{wins} ={draws} −{losses})".format_map(report)
    return text, report["losses"] / report["games"]


def main() -> None:
    variant, *names = sys.argv[1:] or ["kalah"]
    table = Table("Level", "Against the level below", "Against random play")
    for below, level in zip([None, *levels(variant)], levels(variant), strict=False):
        if names and level.name not in names:
            continue
        against_random, lost = play(variant, level, RANDOM, 0)
        # From the start itself, a high level that moves first nearly always wins, whoever its opponent is.
        against_below = play(variant, level, below, 4)[0] if below else ""
        table.row(level.name, against_below, against_random, is_met=below is not None or lost >= 1 / 3)
    table.finish()


if __name__ == "__main__":
    main()
