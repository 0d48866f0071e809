"""What the Python package costs beside the engine. Run it with a Python in which the package is installed."""

import itertools
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator

import sower
from driver import Table

ROUNDS = 5
ENDING = "1-0-1-0-0-2-0-1-0-0-1-0-20-22-S"


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def stones_in_play(position: str) -> int:
    return sum(map(int, position.split("-")[:-3]))


def compare(table: Table, name: str, positions: list[str]) -> None:
    def by_command() -> None:
        file.seek(0)
        subprocess.run([sower.engine_path(), "solve", "-"], stdin=file, stdout=output, stderr=output, check=True)

    with tempfile.TemporaryFile("w+") as file, tempfile.TemporaryFile() as output:
        print(*positions, sep="\n", file=file, flush=True)
        works = [by_command, lambda: [answer.value for answer in sower.solve_many(positions, progress=False)]]
        by_command()
        rounds = [[seconds_of(work) for work in works] for _ in range(ROUNDS)]
    command, python = map(statistics.median, zip(*rounds, strict=True))
    more = statistics.median(python / command - 1 for command, python in rounds)
    table.row(name, f"{command:.2f} s", f"{python:.2f} s", f"{more:+.1%}", is_met=more <= 0.05)


def random_positions() -> Iterator[str]:
    dice = random.Random(1)
    with sower.Engine() as engine:
        while True:
            engine.new_game()
            while moves := engine.legal_moves:
                yield engine.position
                engine.move(dice.choice(moves))


def batches() -> None:
    table = Table("Stones in play", "`solve -`", "`solve_many`", "More")
    for most in (12, 30):
        positions = (position for position in random_positions() if stones_in_play(position) <= most)
        compare(table, f"Up to {most}", list(itertools.islice(positions, 100_000)))
    table.finish()


def memory() -> None:
    table, peaks = Table("Positions", "Python's peak, MiB"), []
    for count in (300_000, 3_000_000):
        for _ in sower.solve_many(itertools.repeat(ENDING, count), progress=False):
            pass
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
        table.row(f"{count:,}", f"{peaks[-1]:.0f}", is_met=peaks[-1] <= peaks[0] + 5)
    table.finish()


def calls() -> None:
    table = Table("Call", "Median, µs")
    with sower.Engine(1) as engine:
        works = {
            "`engine.legal_moves`": lambda: engine.legal_moves,
            "`engine.set_position`": lambda: engine.set_position(ENDING),
            "`engine.best_move` at IQ 1": engine.best_move,
            "`sower.solve` of a small ending": lambda: sower.solve(ENDING).value,
        }
        for name, work in works.items():
            microseconds = 1e6 * statistics.median(seconds_of(work) for _ in range(20_000))
            table.row(name, f"{microseconds:.0f}", is_met=microseconds < 100)
    table.finish()


if __name__ == "__main__":
    runs = {run.__name__: run for run in (batches, memory, calls)}
    runs.get(" ".join(sys.argv[1:]), lambda: sys.exit(f"usage: python.py {'|'.join(runs)}"))()
