#!/usr/bin/env python3
"""Times each feature through each interface, for every game and house rule, as whole processes from an empty cache.

With --against, another build runs in turn with this one, and must give the same exact answers. It then exits with 1 if
a target is missed. SOWER_INSTRUCTIONS=avx2 turns AVX-512 off. The window's rows need `sower` beside the engine, and
the page's need `packaging/web --build`. Both need the packages of their tests.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple

import inputs
from driver import ENGINE, ROOT, Table

# Each game's flags, and then those of a board that is solved at once and of one that takes a while.
SOLVED_GAMES = {
    "Kalah": ("", "--pits 4 --stones 4", "--pits 5 --stones 6"),
    "`empty`": ("--capture empty", "--pits 3 --stones 9", "--pits 7 --stones 3"),
    "`opposite`": ("--capture opposite", "--pits 2 --stones 20", "--pits 4 --stones 10"),
    "`none`": ("--capture none", "--pits 3 --stones 9", "--pits 5 --stones 4"),
    "`finisher`": ("--leftovers finisher", "--pits 4 --stones 4", "--pits 6 --stones 4"),
    "`nobody`": ("--leftovers nobody", "--pits 4 --stones 4", "--pits 6 --stones 4"),
    "`mover`": ("--ending mover", "--pits 4 --stones 4", "--pits 10 --stones 1"),
    "pie": ("--pie true", "--pits 4 --stones 4", "--pits 6 --stones 4"),
    "Avalanche": ("--variant avalanche", "--pits 4 --stones 4", "--pits 6 --stones 5"),
    "Mangala": ("--variant mangala", "2-2-2-2-2-2-2-2-2-2-2-2-0-0-S", "startpos"),
}
GAMES = {name: flags for name, (flags, *_) in SOLVED_GAMES.items()} | {
    "Oware": "--variant oware",
    "Togyzkumalak": "--variant togyzkumalak",
}
INTERFACES = {
    "window": ["/usr/bin/python3", "tests/window/measure_game.py"],
    "page": ["node", "tests/web/measure-game.js"],
}
VALUE = "solve --json --multipv 1 --ownbook false"
TEN_PIT_ENDING = "0-1-0-2-1-0-1-2-0-1-1-0-2-0-1-1-0-2-1-0-12-12-S"


class Job(NamedTuple):
    name: str
    arguments: str
    stdin: Callable[[], str] = str
    # What must be the same in both builds, from the standard output.
    answer: Callable[[str], object] = lambda _: None
    # A run that comes first and is not timed, with a cache of its own.
    setup: str = ""
    # How many times as fast as the other build it should be, when that has these flags too.
    target: float = 0
    other_flags: str = ""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def values(output: str) -> object:
    answers = map(json.loads, output.splitlines())
    return [sorted((move["value"] for move in answer["moves"] if move["exact"]), reverse=True) for answer in answers]


def costs(output: str) -> object:
    return [[move["cost"] for move in json.loads(line)["moves"]] for line in output.splitlines()]


def targets(seed: int) -> Iterator[Job]:
    for stones in (4, 5):
        for capture in ("standard", "empty"):
            board = f"{VALUE} --threads 2 --stones {stones} --capture {capture}"
            roomy = "--hash 2048 --tablecache 2000" if stones > 4 else ""
            yield Job(f"6×{stones}, `{capture}`", board, answer=values, target=1.5, other_flags=roomy)
    yield Job("5,000 positions of Kalah", "solve - --json", partial(inputs.positions, "", 5000, seed), values, target=5)
    rules = GAMES["Avalanche"]
    relays = partial(inputs.positions, rules, 2000, seed)
    yield Job("2,000 of Avalanche", f"solve - --json {rules}", relays, values, target=5, other_flags="--threads 2")
    yield Job("50 games of Kalah", "review - --json", partial(inputs.records, "", 50, seed), costs, target=5)
    rules = GAMES["Oware"]
    yield Job("A game of Oware", f"review - --json {rules}", partial(inputs.records, rules, 1, seed), target=3)
    roomy = "--threads 2 --memory 12G"
    yield Job("6×4, `none`", f"{VALUE} --capture none", answer=values, target=4, other_flags=roomy)
    yield Job("`verify` on 6×4", "verify proof --json", answer=str, setup=f"{VALUE} --proof proof", target=2)


def cliffs(_: int) -> Iterator[Job]:
    yield Job("3×9, `none`, with no table", f"{VALUE} --capture none --pits 3 --stones 9 --tablecache 0", answer=values)
    yield Job("3×9, with no table", f"{VALUE} --pits 3 --stones 9 --tablecache 0", answer=values)
    yield Job("A ten-pit ending, `none`", f"{VALUE} --capture none {TEN_PIT_ENDING}", answer=values)
    yield Job("Its proof", f"{VALUE} --capture none --proof proof {TEN_PIT_ENDING}", answer=values)


def protocol(seed: int) -> Iterator[Job]:
    def searches(rules: str, count: int, go: str) -> str:
        return "".join(f"position fen {fen}\n{go}\n" for fen in inputs.positions(rules, count, seed).splitlines())

    for game, rules in GAMES.items():
        yield Job(f"{game}, 1,000 of `go depth 2`", rules, partial(searches, rules, 1000, "go depth 2"))
        yield Job(f"{game}, 20 of `go nodes 100000`", rules, partial(searches, rules, 20, "go nodes 100000"))
        yield Job(f"{game}, 100 moves at `iq 9`", f"{rules} --iq 9", partial(searches, rules, 100, "go"))


def solves(seed: int) -> Iterator[Job]:
    for game, (rules, small, large) in SOLVED_GAMES.items():
        for board in (small, large):
            yield Job(f"{game}, `{board}`", f"{VALUE} {rules} {board}", answer=values)
        yield Job(f"{game}, with a proof", f"{VALUE} {rules} {large} --proof proof", answer=values)
        yield Job(
            f"{game}, `verify`", "verify proof --json", answer=str, setup=f"{VALUE} {rules} {large} --proof proof"
        )
        batch = partial(inputs.positions, f"{rules} --pits 5", 200, seed)
        yield Job(f"{game}, a batch of 200", f"solve - --json {rules}", batch, values)


def commands(seed: int) -> Iterator[Job]:
    for game, rules in GAMES.items():
        yield Job(f"{game}, `review`", f"review - --json {rules}", partial(inputs.records, rules, 1, seed))
        yield Job(f"{game}, `openings`", f"openings {rules} --count 5 --seed {seed}")
        yield Job(f"{game}, `match`", f"match ITSELF ITSELF {rules} --games 20 --nodes 1000")
        yield Job(f"{game}, `play`", f"play {rules}", lambda: "hint\n2\nquit\n")
        yield Job(f"{game}, `puzzles`", f"puzzles {rules} --count 5 --seed {seed}")
        if game in [*SOLVED_GAMES, "Oware"] and game != "pie":
            yield Job(f"{game}, `tablebase`", f"tablebase build {rules} --up-to {14 if 'aval' in rules else 20}")
    yield Job("`split`", f"split work --stones 6 --units {8 + seed % 8}")
    yield Job("`check`", "check ITSELF")
    yield Job("`bench`", "bench")


def run(engine: str, arguments: str, stdin: str, folder: Path, limit: float) -> Run | None:
    """`None` if it fails, or runs out of time."""
    (folder / "input").write_text(stdin)
    with (
        tempfile.TemporaryDirectory() as home,
        (folder / "input").open() as source,
        (folder / "out").open("w+") as sink,
    ):
        places = {f"XDG_{kind}_HOME": home for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
        command, started = [engine, *arguments.replace("ITSELF", engine).split()], time.perf_counter()
        process = subprocess.Popen(
            command, stdin=source, stdout=sink, stderr=subprocess.DEVNULL, cwd=folder, env=os.environ | places
        )
        timer = threading.Timer(limit, process.kill)
        timer.start()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        timer.cancel()
        sink.seek(0)
        return None if process.returncode else Run(seconds, usage.ru_maxrss * 1024 / 1e6, sink.read())


def measure(job: Job, engines: list[str], limit: float) -> list[Run | None]:
    """Each build's median run. The builds take turns, for as many rounds as fit a few seconds."""
    runs: list[list[Run | None]] = [[] for _ in engines]
    with tempfile.TemporaryDirectory() as place:
        folders = [Path(tempfile.mkdtemp(dir=place)) for _ in engines]
        for engine, folder in zip(engines, folders, strict=True):
            if job.setup:
                run(engine, job.setup, "", folder, limit)
        stdin, end = job.stdin(), time.monotonic() + (8 if job.target else 0.5)
        # Memory that has lain free is slow to touch on a virtual machine, so a first run must not stand alone.
        while time.monotonic() < end + (3 if len(runs[0]) < 3 else 0) and len(runs[0]) < 15:
            for engine, folder, own, flags in zip(engines, folders, runs, ("", job.other_flags), strict=False):
                own.append(run(engine, f"{job.arguments} {flags}", stdin, folder, limit))
    return [summary(own) for own in runs]


def summary(runs: list[Run | None]) -> Run | None:
    done = [each for each in runs if each]
    if len(done) < len(runs):
        return None
    return Run(median(each.seconds for each in done), max(each.megabytes for each in done), done[0].output)


def time_interface(command: list[str], engine: str, record: str) -> dict[str, float]:
    """The seconds that each step takes, by a script that drives the build of `engine`. Empty if that fails."""
    folder = Path(engine).parent
    with tempfile.TemporaryDirectory() as cache:
        places = {"SOWER_BIN_DIR": str(folder), "SOWER_SITE": str(folder.parent / "web"), "XDG_CACHE_HOME": cache}
        done = subprocess.run(
            command, input=record, text=True, capture_output=True, cwd=ROOT, env=os.environ | places, check=False
        )
    return {} if done.returncode else dict(json.loads(done.stdout))


def add_interface_rows(table: Table, pattern: str, engines: list[str], seed: int) -> None:
    for (interface, command), (game, rules) in product(INTERFACES.items(), GAMES.items()):
        if re.search(pattern, name := f"{interface}: {game}"):
            record = inputs.unfinished_record(rules, seed)
            this, *others = runs = [time_interface(command, engine, record) for engine in engines]
            for step in ("start", "hint", "review"):
                cells = [f"{each[step]:.3f} s" if each else "no answer" for each in runs]
                gains = [f"{other[step] / this[step]:.2f}" if this and other else "" for other in others]
                table.row(f"{name}, {step}", *cells, *gains, is_met=bool(this))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="a regular expression that picks rows by their names")
    parser.add_argument("--against", metavar="ENGINE", help="another build of sower-engine")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--limit", type=float, default=150, metavar="SECONDS", help="give up on a run after this long")
    options = parser.parse_args()
    engines = [ENGINE, *([str(Path(options.against).resolve())] if options.against else [])]
    table = Table("Work", "This build", *(["The other", "Times as fast"] if options.against else []))
    for group in (targets, cliffs, protocol, solves, commands):
        for job in group(options.seed):
            if re.search(options.pattern, name := f"{group.__name__}: {job.name}"):
                this, *others = runs = measure(job, engines, options.limit)
                cells = [f"{each.seconds:.3f} s, {each.megabytes:.0f} MB" if each else "no answer" for each in runs]
                is_met = this is not None
                for other in others:
                    gain = other.seconds / this.seconds if this and other else None
                    agrees = not (this and other) or job.answer(this.output) == job.answer(other.output)
                    cells.append(("" if gain is None else f"{gain:.2f}") if agrees else "the answers differ")
                    is_met &= agrees and (gain or 0) >= job.target
                table.row(name, *cells, is_met=is_met)
    add_interface_rows(table, options.pattern, engines, options.seed)
    table.finish()


if __name__ == "__main__":
    main()
