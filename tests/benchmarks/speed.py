#!/usr/bin/env python3
"""Times the engine through its pipes, as a host sees it. Exits with 1 if a target is missed."""

import itertools
import time
from statistics import median

from driver import Engine, Table


def timed(engine: Engine, command: str, reply: str) -> tuple[float, str]:
    started = time.perf_counter()
    engine.send(command)
    answer = engine.expect(reply)
    return time.perf_counter() - started, answer


def perft(table: Table) -> None:
    with Engine() as engine:
        shallower = sum(int(timed(engine, f"perft {depth}", "nodes")[1]) for depth in range(1, 12))
        seconds, leaves = sorted(timed(engine, "perft 12", "nodes") for _ in range(3))[1]
    rate = (shallower + int(leaves)) / seconds / 1e6
    table.row("`perft 12`", "100 million sowings/s", f"{rate:.0f} million, in {seconds:.2f} s", is_met=rate >= 100)


def look_ahead(table: Table) -> None:
    def once() -> float:
        with Engine("--iq", "20") as engine:
            return timed(engine, "go", "bestmove")[0]

    seconds = median(once() for _ in range(5))
    table.row("`iq 20`", "1 s", f"{seconds:.2f} s", is_met=seconds <= 1)


def latency(table: Table, name: str, target_ms: int, seconds: list[float]) -> None:
    middle, worst = 1000 * median(seconds), 1000 * max(seconds)
    table.row(name, f"{target_ms} ms", f"{middle:.1f} ms, at worst {worst:.1f}", is_met=worst <= target_ms)


def start_up() -> float:
    started = time.perf_counter()
    with Engine() as engine:
        timed(engine, "isready", "readyok")
        return time.perf_counter() - started


def stops(go: str, *flags: str) -> list[float]:
    """The pauses differ, so that `stop` finds the search at every stage."""
    seconds = []
    with Engine(*flags) as engine:
        for pause in range(20):
            timed(engine, "newgame\nisready", "readyok")
            engine.send(go)
            time.sleep(0.002 * pause**2)
            seconds.append(timed(engine, "stop", "bestmove")[0])
    return seconds


def flood(count: int) -> tuple[float, float]:
    """The time for `count` commands piped in at once, and the peak memory in MiB."""
    script = ["position startpos moves 3 6", "move 2", "query position", "undo", "setoption iq 1", "go", "isready"]
    with Engine() as engine:
        started = time.perf_counter()
        engine.pour(itertools.chain(itertools.islice(itertools.cycle(script), count), ["perft 0"]))
        engine.expect("nodes")
        return time.perf_counter() - started, engine.status("VmHWM") / 1024


def million(table: Table) -> None:
    (_, few), (seconds, many) = flood(100_000), flood(1_000_000)
    measured = f"{many:.1f} MiB, against {few:.1f} for a tenth as many; {seconds:.1f} s"
    table.row("A million commands at once", "Constant memory", measured, is_met=many <= few + 1)


def idle(table: Table, name: str, commands: str, reply: str) -> None:
    with Engine("--threads", "2") as engine:

        def nanoseconds() -> int:
            return sum(int(task.read_text().split()[0]) for task in engine.proc.glob("task/*/schedstat"))

        timed(engine, commands, reply)
        time.sleep(0.5)
        before = nanoseconds()
        time.sleep(3)
        used = nanoseconds() - before
    table.row(name, "No CPU", f"{used / 1000:.0f} µs in 3 s", is_met=used == 0)


def main() -> None:
    table = Table("Measure", "Target", "Measured")
    perft(table)
    look_ahead(table)
    latency(table, "From start to `readyok`", 20, [start_up() for _ in range(100)])
    latency(table, "`stop`, at full strength on 8×8", 10, stops("go infinite", "--pits", "8", "--stones", "8"))
    latency(table, "`stop`, at `iq 40` on 6×6", 10, stops("go", "--stones", "6", "--iq", "40"))
    latency(table, "`stop`, in `go solve` on 6×6", 10, stops("go solve", "--stones", "6", "--ownbook", "false"))
    million(table)
    idle(table, "Idle after a search", "go movetime 100", "bestmove")
    idle(table, "Holding a proven move in `go infinite`", "setoption pits 2\ngo infinite\nisready", "readyok")
    table.finish()


if __name__ == "__main__":
    main()
