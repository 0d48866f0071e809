#!/usr/bin/env python3
"""An engine with one fault, named by its argument: `engine.py crashing`. In all else it is the smallest engine."""

import os
import runpy
import signal
import subprocess
import sys
import time
from pathlib import Path

SMALLEST = Path(__file__).resolve().parents[2] / "docs/examples/smallest_engine.py"
FAULT, *ARGUMENTS = sys.argv[1:]


def say(*lines):
    print(*lines, sep="\n", flush=True)


def pause(default):
    time.sleep(float(ARGUMENTS[0]) if ARGUMENTS else default)


def hang():
    time.sleep(600)


def crash():
    raise RuntimeError("the stand-in fell over")


def flood(text, stream=sys.stdout):
    while True:
        stream.write(text * 1000)


def close_output():
    os.close(1)
    hang()


def start_helper():
    helper = subprocess.Popen(["sleep", "600"])
    print(f"helper {helper.pid}", file=sys.stderr, flush=True)
    hang()


def pause_host():
    """Once in a folder, stops the program that runs this one for a while, as Ctrl+Z and then `fg` would."""
    if not Path("paused").exists():
        Path("paused").touch()
        os.kill(os.getppid(), signal.SIGSTOP)
        pause(2)
        os.kill(os.getppid(), signal.SIGCONT)


def analyse():
    say("info depth 1 multipv 1 score cp 100 pv 1 1", "info depth 1 multipv 2 score cp 50 pv 2")
    say("info depth 2 multipv 1 score cp 300 exact pv 2 1 3 3 3", "info depth 2 multipv 3 score cp 0 pv 9")
    hang()


def chatter():
    sys.stderr.write("a thought\n" * 50_000)
    sys.stdout.buffer.write(b"\xff\xfe\r\n\r\nthinking...\ninfo depth many pv\n")


# What each fault does in place of its handshake, and before each move. What it returns replaces the usual line.
HELLO = {
    "silent": hang,
    "stillborn": crash,
    "ugi": lambda: "id name Generic\nugiok",
    "tunable": lambda: (
        "id name Tunable\noption name Pits type spin default 6 min 1 max 8\n"
        "option name Seed type spin default 0 min 0 max 9\noption name Play Style type string default calm\nuciok"
    ),
}
MOVE = {
    "mute": hang,
    "slow": lambda: pause(1),
    "pausing": pause_host,
    "crashing": crash,
    "closing": close_output,
    "wrapper": start_helper,
    "flooding": lambda: flood("info depth 1 score cp 0 pv 1\n"),
    "endless-line": lambda: flood("x"),
    "illegal": lambda: f"bestmove {ARGUMENTS[0] if ARGUMENTS else 16}",
    "boastful": lambda: say("info depth 1 score cp 900 exact pv 1"),
    "deaf": analyse,
    "chatty": chatter,
}
if FAULT not in {*HELLO, *MOVE, "unflushed", "repeating", "sound"}:
    sys.exit(f"no such fault: {FAULT}")


def faulty_print(text, flush):
    if text.endswith("uciok") and FAULT in HELLO:
        text = HELLO[FAULT]() or text
    elif text.startswith("bestmove") and FAULT in MOVE:
        text = MOVE[FAULT]() or text
    elif text.startswith("bestmove") and FAULT == "repeating":
        text += "\nbestmove 16"
    print(text.replace("Smallest", f"Stand-in ({FAULT})"), flush=flush and FAULT != "unflushed")


if FAULT == "ugi":
    sys.stdin = ({"ugi\n": "uci\n", "uci\n": "\n"}.get(line, line) for line in sys.stdin)
if FAULT == "unflushed":
    sys.stdout = os.fdopen(1, "w", buffering=8192)
print(f"pid {os.getpid()}", file=sys.stderr, flush=True)
runpy.run_path(str(SMALLEST), {"print": faulty_print})
