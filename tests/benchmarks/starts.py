#!/usr/bin/env python3
"""Times whole processes that solve 6×4 and 6×5 from an empty cache, with the book off.

It exits with 1 if a target is missed.
`starts.py` compares two threads with one. `starts.py OTHER_ENGINE` also runs another build in turn with this one.
Cores often share a cache or their arithmetic, so it also shows what the second core gives two separate processes.
"""

import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import geometric_mean, median

from driver import ENGINE, Table

ROOMY = ("--hash", "2048", "--tablecache", "2000")
BOARDS = [(4, "standard", 8), (4, "empty", 10), (5, "standard", 10), (5, "empty", 12)]
# On a shared machine, the medians of fewer runs put a second thread's gain anywhere from 1.4 to 1.8.
RUNS = 15


def solve(engine: str, stones: int, capture: str, threads: int) -> tuple[float, int]:
    """The seconds that it takes, and the value."""
    flags = f"--json --multipv 1 --ownbook false --stones {stones} --capture {capture} --threads {threads}".split()
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        answer = subprocess.check_output(
            [engine, "solve", *flags, *(ROOMY if stones > 4 else ())], env={"SOWER_TABLE_DIR": folder}
        )
        return time.perf_counter() - started, json.loads(answer)["value"]


def solve_twice_at_once(stones: int, capture: str) -> tuple[float, int]:
    with ThreadPoolExecutor() as pool:
        return max(pool.map(lambda _: solve(ENGINE, stones, capture, 1), range(2)))


def main(other: str | None) -> None:
    entrants = [(engine, threads) for engine in filter(None, (ENGINE, other)) for threads in (2, 1)]
    titles = ["Two threads", "One thread", "The other, two threads", "The other, one thread"][: len(entrants)]
    table, rows = Table("Board", *titles, "Gain from a second thread", "Gain from a second process"), []
    for stones, capture, value in BOARDS:
        runs = [
            [
                *(solve(engine, stones, capture, threads) for engine, threads in entrants),
                solve_twice_at_once(stones, capture),
            ]
            for _ in range(RUNS)
        ]
        assert all(found == value for run in runs for _, found in run)
        *times, pair = (median(seconds for seconds, _ in column) for column in zip(*runs, strict=True))
        gain = times[1] / times[0]
        cells = [*(f"{seconds:.2f} s" for seconds in times), f"{gain:.2f}", f"{2 * times[1] / pair:.2f}"]
        table.row(f"6×{stones}, `{capture}`", *cells, is_met=stones == 4 or gain >= 1.7)
        rows.append(times)
    if other:
        two, one = (geometric_mean(times[nth + 2] / times[nth] for times in rows) for nth in (0, 1))
        table.row("The other ÷ this, geometric mean", f"{two:.2f}", f"{one:.2f}", "", "", "", "", is_met=two >= 2)
    table.finish()


if __name__ == "__main__":
    if len(sys.argv) > 2:
        sys.exit(__doc__)
    main(next(iter(sys.argv[1:]), None))
