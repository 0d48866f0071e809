#!/usr/bin/env python3
"""Times `sower-engine review` on whole 6×4 games, each from an empty cache. Exits with 1 if a target is missed."""

import json
import shutil
import subprocess
import time

from driver import CACHE, ENGINE, Engine, Table

# The levels of the games. Weak play leaves the book at once, and strong play keeps the stones on the board.
PLAYERS = {"Beginner": ["--iq", "1", "--randomness", "85"], "IQ 3": ["--iq", "3"], "IQ 9": ["--iq", "9"]}


def game(flags: list[str], seed: int) -> str:
    moves = []
    with Engine(*flags, "--seed", str(seed)) as engine:
        while engine.query("gameover") == "false":
            engine.send("go play")
            moves.append(engine.expect("bestmove"))
    return " ".join(moves)


def review(record: str, *flags: str) -> tuple[float, int, int]:
    """The time, and how many costs are proven of how many."""
    shutil.rmtree(f"{CACHE.name}/sower", ignore_errors=True)
    started = time.perf_counter()
    command = [ENGINE, "review", "--json", *flags, "-"]
    report = json.loads(subprocess.run(command, input=record, capture_output=True, text=True, check=True).stdout)
    return time.perf_counter() - started, sum(move["cost"]["exact"] for move in report["moves"]), len(report["moves"])


def main() -> None:
    table = Table("Game", "Sowings", "Every cost, with `--movetime 75`", "Proven by then", "All proven")
    for name, flags in PLAYERS.items():
        for seed in (1, 2):
            record = game(flags, seed)
            # At most what the first pass of a full review allows.
            quick, early, sowings = review(record, "--movetime", "75")
            full, proven, _ = review(record)
            is_met = quick <= 10 and full <= 60 and proven == sowings
            table.row(f"{name}, seed {seed}", sowings, f"{quick:.1f} s", early, f"{full:.1f} s", is_met=is_met)
    table.finish()


if __name__ == "__main__":
    main()
