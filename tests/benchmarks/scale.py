#!/usr/bin/env python3
"""Measures batches and split solves, each from an empty cache with the book off. Exits with 1 if a target is missed.

`scale.py batch COUNT` checks that ten times so many positions take at most ten times as long.
`scale.py flood` checks that the memory does not grow with a batch.
`scale.py mixed` checks that a batch whose rules change stays within `--memory`.
`scale.py proof` checks that a long certificate is written within `--memory`.
`scale.py parallel` solves 6×5 through GNU parallel, and kills one of its two workers on the way.
"""

import json
import os
import resource
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import inputs
from driver import ENGINE, Table

ANOTHER_ROUND = 3


class Run(NamedTuple):
    values: list[str]
    seconds: float
    peak_mib: float


def run_batch(positions: list[str], *flags: str) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        questions, answers = Path(folder, "questions"), Path(folder, "answers")
        questions.write_text("\n".join(positions))
        command = [ENGINE, "solve", "-", "--multipv", "1", "--ownbook", "false", "--threads", "2", *flags]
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


def batch(count: int) -> None:
    table, positions = Table("Lines", "Seconds", "Peak, MiB"), inputs.positions("", 10 * count, 1).splitlines()
    short, long = (run_batch(part) for part in (positions[:count], positions))
    for run in (short, long):
        is_met = run.seconds <= 10 * short.seconds and run.values[:count] == short.values
        table.row(len(run.values), f"{run.seconds:.1f}", f"{run.peak_mib:.0f}", is_met=is_met)
    table.finish()


def flood() -> None:
    table, peaks = Table("Lines", "Seconds", "Peak, MiB"), []
    for count in (300_000, 3_000_000):
        run = run_batch(["1-0-1-0-0-2-0-1-0-0-1-0-20-22-S"] * count)
        peaks.append(run.peak_mib)
        table.row(len(run.values), f"{run.seconds:.1f}", f"{run.peak_mib:.1f}", is_met=run.peak_mib <= peaks[0] + 2)
    table.finish()


def mixed() -> None:
    table = Table("`--memory`", "Seconds", "Peak, MB")
    starts = [f"startpos stones=5 capture={capture}" for capture in ("standard", "empty", "opposite", "standard")]
    for megabytes in (200, 500):
        run = run_batch(starts, "--memory", f"{megabytes}M")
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
            command = [
                "parallel",
                "--will-cite",
                "--pipe",
                "-N",
                "1",
                "-j",
                "2",
                shlex.join([*solve, "--threads", "1", "-"]),
            ]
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
        case ["batch", count] if count.isdigit():
            batch(int(count))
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
