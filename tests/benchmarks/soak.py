#!/usr/bin/env python3
"""Plays many quick games through one engine, with other options for each. Usage: soak.py [GAMES]

Exits with 1 if a command fails, a stone is lost, or memory, threads or open files grow.
"""

import itertools
import random
import sys
import time

from driver import Engine, Table

STAGES = 10
# What the allocator may keep back, in KiB.
SLACK = 4096
LIMITS = ["depth 2", "nodes 300", "movetime 0", "wtime 45 btime 45", "solve nodes 500", "solve movetime 1"]
LIMITS += ["solve outcome nodes 3000"]


def options(dice: random.Random) -> dict[str, int | str]:
    is_huge = dice.random() < 0.01
    return {
        "pits": dice.randint(1, 16 if is_huge else 7),
        "stones": dice.randint(1, 30 if is_huge else 5),
        "variant": dice.choice(["kalah", "kalah", "avalanche", "oware"]),
        "capture": dice.choice(["standard", "opposite", "empty", "none"]),
        "leftovers": dice.choice(["owner", "owner", "finisher", "nobody"]),
        "ending": dice.choice(["either", "mover"]),
        "pie": dice.choice(["false", "true"]),
        "notation": dice.choice(["auto", "numbers", "letters"]),
        "iq": dice.choice([0, 0, 1, 3]),
        "multipv": dice.choice([1, 1, 1, 16]),
        "seed": dice.randrange(3),
        "randomness": dice.choice([0, 20]),
        "threads": dice.choice([1, 1, 1, 2]),
        "hash": dice.choice([1, 8, 64]),
        "tablecache": dice.choice([0, 4]),
        "ownbook": dice.choice(["true", "false"]),
    }


def play(engine: Engine, dice: random.Random) -> int:
    """Plays one game, and gives the number of searches."""
    chosen, searches = options(dice), 0
    engine.send(*(f"setoption {name} {value}" for name, value in chosen.items()), "newgame")
    engine.send("go infinite", "stop")
    go = f"go {dice.choice(LIMITS)} play"
    while engine.query("gameover") == "false":
        engine.send(*[go] * 10)
        searches += sum(engine.expect("bestmove") != "0000" for _ in range(10))
    end = engine.query("position")
    if sum(map(int, end.split("-")[:-1])) != 2 * int(chosen["pits"]) * int(chosen["stones"]):
        sys.exit(f"A game with {chosen} ended in {end}")
    return searches


def warm_up(engine: Engine) -> None:
    """The engine lays out a table of sowings and a network for each kind of board that it meets, and keeps them."""
    for variant, pits, stones in itertools.product(["kalah", "avalanche", "oware"], range(1, 17), [1, 30]):
        engine.send(f"setoption variant {variant}", f"setoption pits {pits}", f"setoption stones {stones}")
        for capture in ["none", "standard"]:
            engine.send(f"setoption capture {capture}", "go depth 1")
            engine.expect("bestmove")


def holdings(engine: Engine) -> tuple[int, int, int]:
    """Memory, threads and open files, always with the same options and an empty hash table."""
    # With a table cache, one more thread may be waiting to write to it.
    engine.send("setoption threads 1", "setoption hash 2", "setoption tablecache 0", "newgame", "isready")
    engine.expect("readyok")
    # A thread whose work is done is still counted until the system has ended it.
    time.sleep(0.2)
    return engine.status("RssAnon"), engine.status("Threads"), len(list((engine.proc / "fd").iterdir()))


def main() -> None:
    games = int(sys.argv[1]) // STAGES if sys.argv[1:] else 1000
    table = Table("Games", "Searches", "Seconds", "Memory, MiB", "Threads", "Open files")
    dice, started, searches, first = random.Random(1), time.perf_counter(), 0, None
    with Engine() as engine:
        warm_up(engine)
        for stage in range(1, STAGES + 1):
            searches += sum(play(engine, dice) for _ in range(games))
            memory, threads, files = now = holdings(engine)
            first = first or now
            is_flat = memory <= first[0] + SLACK and threads <= first[1] and files <= first[2]
            seconds = round(time.perf_counter() - started)
            table.row(stage * games, searches, seconds, f"{memory / 1024:.1f}", threads, files, is_met=is_flat)
    table.finish()


if __name__ == "__main__":
    main()
