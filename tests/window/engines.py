"""Engines for the window to play against, and the real one as the judge of what the window shows."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = (ROOT / os.environ.get("SOWER_BIN_DIR", "target/debug")).resolve()


def script(path, *arguments):
    return shlex.join([sys.executable, str(ROOT / path), *arguments])


def stand_in(*fault):
    return script("tests/stand-ins/engine.py", *fault)


def ask_engine(*lines):
    """The replies of the real engine to a script."""
    done = subprocess.run(
        [BIN / "sower-engine", "--strict"], input="\n".join(lines), capture_output=True, text=True, check=True
    )
    return done.stdout.splitlines()


def board_after(moves):
    """The counts that the rules give after these moves, in the form of `Window.board`."""
    return ask_engine(f"position startpos moves {moves}", "query position")[0].split()[1][:-2]


def solved_values(position):
    """The solver's value of each legal move in a position, such as `startpos moves 3`."""
    replies = ask_engine("setoption multipv 16", f"position {position}", "go solve")
    proofs = (re.search(r"score cp (-?\d+) exact .*\bpv (\d+)", reply) for reply in replies)
    return {int(proof[2]): int(proof[1]) // 100 for proof in proofs if proof}
