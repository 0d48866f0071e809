#!/usr/bin/env python3
"""Tries each stated limit at its edge and far beyond it, with memory and time capped. Exits with 1 if one gives way."""

import contextlib
import random
import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterator
from typing import NamedTuple

from driver import ENGINE, Engine, Table

MIB = 1 << 20
# GNU time gives the peak memory. Each of 256 threads reserves address space for its stack, so the cap leaves room.
CAPPED = ["prlimit", f"--data={8192 * MIB}", "/usr/bin/time", "--quiet", "--format=%M", "timeout", "60", ENGINE]
MOST_MEMORY = 512 * MIB
BIG = "9" * 30


class Trial(NamedTuple):
    name: str
    arguments: str
    # The input is these pieces, one after another.
    pieces: list[str]
    expected: str


def long_oware_game(sowings: int) -> str:
    """Moves that capture only when they must, so that each position has many before it to be compared with."""
    dice, moves = random.Random(1), []
    with Engine("--variant", "oware", "--pits", "16", "--stones", "30") as engine:

        def captures(move: str) -> bool:
            engine.send("query position", f"move {move}", "query position", "undo")
            before, after = (engine.expect("response").split("-")[-3:-1] for _ in range(2))
            return before != after

        for _ in range(sowings):
            legal = engine.query("moves").split()
            dice.shuffle(legal)
            moves.append(next((move for move in legal if not captures(move)), legal[0]))
            engine.send(f"move {moves[-1]}")
    return "".join(moves)


def session_trials() -> Iterator[Trial]:
    largest = "--pits 16 --stones 30"
    yield Trial("A line of 1 MiB", "", [" " * (MIB - 7), "isready\n"], "readyok")
    yield Trial("A line of 2 GiB", "", [" " * MIB] * 2048 + ["\nisready\n"], "1048576 bytes\nreadyok")
    yield Trial("8,192 commands behind a search", largest, ["go solve\n", "newgame\n" * 8192, "stop\n"], "bestmove")
    yield Trial("2 million behind one", largest, ["go infinite\n"] + ["debug off\n" * 2000] * 1000, "bestmove")
    yield Trial(
        "300 lines of 1 MiB behind one", "", ["go infinite\n"] + [f"move {'A' * (MIB - 5)}\n"] * 300, "bestmove"
    )
    yield Trial("The largest board and `multipv`", f"{largest} --multipv 16", ["go movetime 500"], "multipv 16")
    yield Trial("960 stones in one pit", "", ["position fen 959-0-1-0-0-0-S\ngo movetime 500"], "bestmove 1")
    yield Trial("A position of 500,000 pits", "", ["position fen ", "1-" * 500_000, "S"], "not 500000")
    yield Trial("`iq 1000` in Oware", "--iq 1000 --variant oware --pits 2", ["go movetime 1000"], "bestmove")
    yield Trial("`perft 64`", "--pits 2", ["perft 64"], "nodes ")
    yield Trial("256 threads", f"{largest} --threads 256", ["go movetime 500"], "bestmove")
    yield Trial("A hash of 1 TiB", "", ["setoption hash 1048576\ngo depth 1"], "choose a smaller hash")
    yield Trial("A time of 10³⁰ ms", "--iq 3", [f"go movetime {BIG} wtime {BIG} winc {BIG}"], "bestmove")
    for command in ["setoption pits", "setoption threads", "setoption hash", "go depth", "go nodes", "perft"]:
        yield Trial(f"`{command}` 10³⁰", "", [f"{command} {BIG}"], "takes a whole number")


def subcommand_trials() -> Iterator[Trial]:
    review, match = "review --movetime 0 -", f"match {shlex.quote(shlex.quote(ENGINE))} --depth 1"
    game = long_oware_game(25_000)
    board = f'[Variant "Oware"] [FEN "{"30-" * 32}0-0-S"]\n'
    tags = [f'[Tag{number} "x"]\n' for number in range(50_000)]
    yield Trial("A game of 25,000 sowings", "--variant oware --pits 16 --stones 30", [f"move {game}\ngo"], "bestmove")
    yield Trial("A record of 1 MiB", review, ["3 {", "x" * (MIB - 4), "}"], "not played out")
    yield Trial("A record that never ends", "review /dev/zero", [], "larger than 64 MiB")
    yield Trial("A record of a million brackets", review, ["3 ", "(" * 1_000_000], "never closed")
    yield Trial("256 tags", review, [*tags[:256], "3"], "not played out")
    yield Trial("50,000 tags", review, tags, "at most 256 tags")
    yield Trial("A record of 20,000 sowings", review, [board, game[:20_000], " 1-0 A"], "follows the result")
    yield Trial("A record of 25,000", review, [board, game], "at most 20000 sowings")
    yield Trial("A review of 1,000 sowings", review, [board, game[:1000]], "not played out")
    yield Trial("10 million games, cut short by `--sprt`", f"{match} --games 10000000 --sprt 0,500", [], "SPRT")
    yield Trial("10³⁰ games", f"{match} --games {BIG}", [], "from 2 to 10000000")
    yield Trial(
        "256 games at once",
        f"{match} --games 512 --concurrency 256 --pits 3 --stones 1 --sowings 0",
        [],
        "Games    512",
    )
    yield Trial("A list of openings that never ends", f"{match} --openings /dev/zero", [], "longer than 1048576")


def attempt(table: Table, trial: Trial) -> None:
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+") as output:
        command = CAPPED + shlex.split(trial.arguments)
        with (
            contextlib.suppress(BrokenPipeError),
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=output, text=True) as process,
        ):
            assert process.stdin
            process.stdin.writelines(trial.pieces)
        output.seek(0)
        printed, _, kibibytes = output.read().rstrip().rpartition("\n")
    is_met = process.wait() in (0, 1, 2) and trial.expected in printed and 1024 * int(kibibytes) < MOST_MEMORY
    table.row(trial.name, f"{time.perf_counter() - started:.2f}", round(int(kibibytes) / 1024), is_met=is_met)
    if not is_met:
        print(f"Status {process.returncode}, after: {printed[-300:]}")


def main() -> None:
    table = Table("Trial", "Seconds", "Peak memory, MiB")
    for trial in (*session_trials(), *subcommand_trials()):
        attempt(table, trial)
    table.finish()


if __name__ == "__main__":
    main()
