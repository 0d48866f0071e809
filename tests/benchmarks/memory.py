#!/usr/bin/env python3
"""Fills each transposition table in turn in one session, and exits with 1 if the process outgrows `hash`.

The bound is 1.25 times `hash`, plus the tablebases and 32 MiB. There are no tablebases here.
"""

import itertools

from driver import Engine, Table

SLACK_MIB = 32


def board(variant: str, pits: int, stones: int) -> list[str]:
    return [f"setoption variant {variant}", f"setoption pits {pits}", f"setoption stones {stones}"]


def every_board(_: int) -> list[str]:
    """The engine keeps a network and a list of sowings for each kind of board that it meets."""
    commands = []
    for variant, pits, stones in itertools.product(["kalah", "avalanche", "oware"], range(1, 17), [1, 30]):
        commands += board(variant, pits, stones)
        for capture in ["none", "standard"]:
            commands += [f"setoption capture {capture}", "go nodes 100"]
    return commands


# A table grows with the nodes searched, so each search is long enough to fill any share of `mib`.
def selective(mib: int) -> list[str]:
    return [*board("kalah", 8, 8), f"go nodes {70_000 * mib}"]


def full_width(mib: int) -> list[str]:
    return [*board("kalah", 12, 12), "setoption iq 99", f"go nodes {35_000 * mib}", "setoption iq 0"]


def solver(mib: int) -> list[str]:
    return [*board("kalah", 6, 6), f"go solve movetime {40 * mib}"]


def counted_solver(mib: int) -> list[str]:
    """A proof that is limited by nodes has a solver of its own."""
    return [*board("kalah", 6, 6), f"go solve nodes {100_000 * mib}"]


def main() -> None:
    table = Table("`hash`, MiB", "Bound, MiB", "Peak, MiB")
    for mib in (1, 70, 130):
        with Engine("--hash", str(mib), "--tablecache", "0", "--ownbook", "false") as engine:
            for stage in (every_board, selective, full_width, solver, counted_solver, selective):
                for command in stage(mib):
                    engine.send(command)
                    if command.startswith("go"):
                        engine.expect("bestmove")
            peak, bound = engine.status("VmHWM") / 1024, 1.25 * mib + SLACK_MIB
        table.row(mib, f"{bound:.0f}", f"{peak:.0f}", is_met=peak <= bound)
    table.finish()


if __name__ == "__main__":
    main()
