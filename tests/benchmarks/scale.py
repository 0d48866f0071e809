#!/usr/bin/env python3
"""Measures batches and split solves, each from an empty cache with the book off. Exits with 1 if a target is missed.

`scale.py batch COUNT [OTHER_ENGINE]` solves so many positions, and compares the time with another build's.
`scale.py flood` checks that the memory does not grow with a batch.
`scale.py mixed` checks that a batch whose rules change stays within `--memory`.
`scale.py proof` checks that a long certificate is written within `--memory`.
`scale.py parallel` solves 6×5 through GNU parallel, and kills one of its two workers on the way.
"""

import json
import os
import random
import resource
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from driver import ENGINE, Engine, Table

ANOTHER_ROUND = 3
BATCH_RUNS = 5


class Run(NamedTuple):
    values: list[str]
    seconds: float
    peak_mib: float


def random_positions(count: int) -> list[str]:
    """One from each random game, so that no two share a search."""
    dice, positions = random.Random(1), []
    with Engine() as engine:
        for _ in range(count):
            engine.send("newgame")
            game = []
            while (moves := engine.query("moves")) != "none":
                game.append(engine.query("position"))
                engine.send(f"move {dice.choice(moves.split())}")
            positions.append(dice.choice(game))
    return positions


def run_batch(engine: str, positions: list[str], *flags: str) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        questions, answers = Path(folder, "questions"), Path(folder, "answers")
        questions.write_text("\n".join(positions))
        command = [engine, "solve", "-", "--multipv", "1", "--ownbook", "false", "--threads", "2", *flags]
        started = time.perf_counter()
        with questions.open() as source, answers.open("w") as sink:
            process = subprocess.Popen(command, stdin=source, stdout=sink, env={"SOWER_TABLE_DIR": folder})
            peak_kib = 0
            while process.poll() is None:
                # A process that has just ended has no such line.
                status = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()
                peak_kib = int(status[0]) if status else peak_kib
                time.sleep(0.01)
        seconds = time.perf_counter() - started
        assert process.returncode == 0
        return Run([row.split("\t")[1] for row in answers.read_text().splitlines()], seconds, peak_kib / 1024)


def batch(count: int, other: str | None) -> None:
    table, positions = Table("Engine", "Median seconds", "Each run", "Peak, MiB"), random_positions(count)
    entrants = {"This": [ENGINE], "With `--memory 1500M`": [ENGINE, "--memory", "1500M"]}
    if other:
        entrants["The other"] = [other]
    runs: dict[str, list[Run]] = {name: [] for name in entrants}
    for _ in range(BATCH_RUNS):
        for name, (engine, *flags) in entrants.items():
            runs[name].append(run_batch(engine, positions, *flags))
    values, usual = runs["This"][0].values, median(run.seconds for run in runs["This"])
    assert len(values) == count
    for name, own in runs.items():
        assert all(run.values == values for run in own)
        seconds, each = median(run.seconds for run in own), " ".join(f"{run.seconds:.1f}" for run in own)
        peak = max(run.peak_mib for run in own)
        table.row(name, f"{seconds:.1f}", each, f"{peak:.0f}", is_met=name != "The other" or seconds >= 3 * usual)
    table.finish()


def flood() -> None:
    table, peaks = Table("Lines", "Seconds", "Peak, MiB"), []
    for count in (10_000, 100_000):
        run = run_batch(ENGINE, ["1-0-1-0-0-2-0-1-0-0-1-0-20-22-S"] * count)
        peaks.append(run.peak_mib)
        table.row(len(run.values), f"{run.seconds:.1f}", f"{run.peak_mib:.1f}", is_met=run.peak_mib <= peaks[0] + 2)
    table.finish()


def mixed() -> None:
    table = Table("`--memory`", "Seconds", "Peak, MB")
    starts = [f"startpos stones=5 capture={capture}" for capture in ("standard", "empty", "opposite", "standard")]
    for megabytes in (200, 500):
        run = run_batch(ENGINE, starts, "--memory", f"{megabytes}M")
        assert run.values == ["+10", "+12", "+8", "+10"]
        peak = run.peak_mib * 2**20 / 1e6
        table.row(f"`{megabytes}M`", f"{run.seconds:.1f}", f"{peak:.0f}", is_met=peak <= megabytes)
    table.finish()


def proof() -> None:
    table, megabytes = Table("`--memory`", "Certificate, MB", "Peak, MB"), 100
    with tempfile.TemporaryDirectory() as folder:
        file, board = Path(folder, "proof"), ["--stones", "5", "--capture", "opposite", "--multipv", "1"]
        command = [ENGINE, "solve", *board, "--threads", "2", "--memory", f"{megabytes}M", "--proof", file]
        subprocess.run(command, stdout=subprocess.DEVNULL, env={"SOWER_TABLE_DIR": folder}, check=True)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6
        table.row(f"`{megabytes}M`", f"{file.stat().st_size / 1e6:.0f}", f"{peak:.0f}", is_met=peak <= megabytes)
    table.finish()


def kill_a_worker(scheduler: int) -> None:
    """Kills the first engine below `scheduler` that has been at work for a fifth of a second."""
    while True:
        family = [scheduler]
        for parent in family:
            try:
                family += map(int, Path(f"/proc/{parent}/task/{parent}/children").read_text().split())
                ticks = int(Path(f"/proc/{parent}/stat").read_text().split()[13])
                if Path(f"/proc/{parent}/exe").readlink() == Path(ENGINE) and ticks >= 20:
                    return os.kill(parent, signal.SIGKILL)
            except OSError:
                assert parent != scheduler, "the round ended before a worker could be killed"
        time.sleep(0.01)


def parallel() -> None:
    table = Table("6×5", "Value", "Million nodes", "Units", "Rounds")
    board, solve = ["--stones", "5"], [ENGINE, "solve", "--json", "--ownbook", "false", "--multipv", "1"]
    alone = json.loads(subprocess.check_output([*solve, *board]))
    table.row("One process", alone["value"], f"{alone['nodes'] / 1e6:.1f}", "", "")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SOWER_TABLE_DIR"] = folder
        work, units = str(Path(folder, "6x5.work")), Path(folder, "units")
        output, status, sizes = subprocess.check_output([ENGINE, "split", work, *board]), ANOTHER_ROUND, []
        while status == ANOTHER_ROUND:
            units.write_bytes(output)
            command = ["parallel", "--will-cite", "--pipe", "-N", "1", "-j", "2", shlex.join([*solve, "-"])]
            with units.open() as source, subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE) as scheduler:
                if not sizes:
                    kill_a_worker(scheduler.pid)
                answers = scheduler.communicate()[0]
            assert len(answers.splitlines()) == len(output.splitlines()) - (not sizes)
            sizes.append(len(output.splitlines()))
            merge = subprocess.run(
                [ENGINE, "merge", work, "--json"], input=answers, stdout=subprocess.PIPE, check=False
            )
            output, status = merge.stdout, merge.returncode
    merged = json.loads(output)
    is_met = merged["exact"] and merged["value"] == alone["value"] and merged["nodes"] <= 2.5 * alone["nodes"]
    table.row("Two workers", merged["value"], f"{merged['nodes'] / 1e6:.1f}", sum(sizes), len(sizes), is_met=is_met)
    table.finish()


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["batch", count, *other] if count.isdigit() and len(other) <= 1:
            batch(int(count), next(iter(other), None))
        case ["flood"]:
            flood()
        case ["mixed"]:
            mixed()
        case ["proof"]:
            proof()
        case ["parallel"]:
            parallel()
        case _:
            sys.exit(__doc__)
