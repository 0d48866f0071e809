#!/usr/bin/env python3
"""Oware's endgame tables: how fast they are built, and whether what they prove is won.

Usage: oware.py tables [SEEDS] | oware.py wins [COUNT [SEED]]
"""

import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

from driver import ENGINE, Engine, Table

MOVE = "go movetime 10"
# The most that the default `tablecache` holds.
MOST_SEEDS = 18


def tables(most: int = 24) -> None:
    """Each row is a whole process that starts from nothing."""
    table = Table("Seeds, up to", "Positions", "Size", "Time", "Memory")
    for seeds in range(10, most + 1):
        subprocess.run([ENGINE, "tablebase", "clear"], check=True, stdout=subprocess.DEVNULL)
        command = [ENGINE, "tablebase", "build", "--variant", "oware", "--threads", "2", "--up-to", str(seeds)]
        started = time.perf_counter()
        size, built = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
        seconds, megabytes = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e3
        cells = built.split()[1], size.split(": ")[1].split(" in ")[0], f"{seconds:.2f} s", f"{megabytes:,.0f} MB"
        table.row(seeds, *cells, is_met=seconds < 600 and megabytes < 12_000)
    table.finish()


def best_move(engine: Engine, go: str) -> str:
    engine.send(go)
    return engine.expect("bestmove").split()[0]


def endings(engine: Engine, dice: random.Random) -> Iterator[str]:
    """Positions straight after a capture, at most one from each game of a careless player against itself."""
    while True:
        engine.send("newgame")
        wanted = dice.randint(6, MOST_SEEDS)
        while engine.query("gameover") == "false":
            position = engine.query("position")
            if sum(map(int, position.split("-")[:12])) <= wanted:
                yield position
                break
            moves = engine.query("moves").split()
            engine.send(f"move {dice.choice(moves) if dice.random() < 0.05 else best_move(engine, 'go depth 4')}")


def winner(engine: Engine, position: str) -> str | None:
    """The result that is proven, if it is a win. A position that the tables leave open is given up at once."""
    engine.send(f"position fen {position}", "go solve outcome movetime 20")
    words: list[str] = []
    for line in engine.replies:
        if line.startswith("bestmove"):
            break
        words = line.split()
    ends = words[words.index("proven") + 1 :][:2] if "proven" in words else [words[words.index("cp") + 1]] * 2
    is_south = position.endswith("S")
    if int(ends[0]) > 0 or int(ends[1]) < 0:
        return "p1win" if (int(ends[0]) > 0) == is_south else "p2win"
    return None


def play_out(engine: Engine, position: str, result: str, dice: random.Random | None) -> tuple[bool, int]:
    """Whether the win is won, and in how many sowings. With `dice` the defence is random."""
    engine.send(f"position fen {position}")
    sowings = 0
    while engine.query("gameover") == "false":
        is_defending = (engine.query("p1turn") == "true") != (result == "p1win")
        move = dice.choice(engine.query("moves").split()) if dice and is_defending else best_move(engine, MOVE)
        engine.send(f"move {move}")
        sowings += 1
    return engine.query("result") == result, sowings


def wins(count: int = 1000, seed: int = 1) -> None:
    dice = random.Random(seed)
    with Engine("--variant", "oware") as engine:
        # A proof that only the last layer settles has the engine build them all.
        engine.send("position fen 2-1-2-1-2-1-1-2-1-2-1-2-15-15-S", "go solve outcome movetime 20000")
        engine.expect("bestmove")
        proven: dict[str, str] = {}
        for position in endings(engine, dice):
            if result := winner(engine, position):
                proven[position] = result
            if len(proven) == count:
                break
        table = Table("Defence", "Won", "Median sowings", "Most")
        for name, defence in [("Full strength", None), ("Random", dice)]:
            won, sowings = zip(*(play_out(engine, *win, defence) for win in proven.items()), strict=True)
            table.row(name, f"{sum(won)} of {count}", statistics.median(sowings), max(sowings), is_met=all(won))
    table.finish()


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["tables", *numbers]:
            tables(*map(int, numbers))
        case ["wins", *numbers]:
            wins(*map(int, numbers))
        case _:
            sys.exit(__doc__)
