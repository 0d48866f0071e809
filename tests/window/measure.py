"""Measures the real window: `/usr/bin/python3 tests/window/measure.py idle|review|soak`, after a release build."""

import os
import re
import sys
import tempfile
import time
from pathlib import Path

os.environ.setdefault("SOWER_BIN_DIR", "target/release")

from desktop import private_desktop
from driver import Window, name_of
from engines import ROOT


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def idle(window):
    """The processor time that the window and its engines use in 30 seconds of waiting for a move."""
    window.keys("1", "F9")
    window.wait_until_said("Sower sowed.*Your turn")
    window.keys("ctrl+h")
    window.wait_until_said("Hint: sow")
    time.sleep(10)
    processes = [window.process.pid, *window.engines()]
    before = list(map(cpu_seconds, processes))
    time.sleep(30)
    print(
        "ms of CPU, the window first:",
        [round(1000 * (cpu_seconds(p) - b), 1) for p, b in zip(processes, before, strict=True)],
    )


def review(window):
    """From an empty cache: when every move has a cost, when all are proven, and the window's slowest reply."""
    window.paste((ROOT / "tests/window/game.kgn").read_text())
    window.wait_until_shown("Rematch")
    start, valued, slowest = time.monotonic(), None, 0
    window.keys("ctrl+r")
    progress, first = window.wait_until_shown("Estimating|Looking|Proving|Every"), window.wait_until_shown("Move 1, ")
    while True:
        asked = time.monotonic()
        text = name_of(progress)
        slowest = max(slowest, time.monotonic() - asked)
        # The first move is the last to be valued.
        valued = valued or ("unknown" not in name_of(first) and asked - start)
        if not re.match("Estimating|Looking|Proving", text):
            break
        time.sleep(0.1)
    print(f"valued in {valued:.1f} s; “{text}” in {asked - start:.1f} s; slowest reply {1000 * slowest:.0f} ms")


def soak(window):
    """Ten minutes of animated autoplay, with the move list open."""
    window.keys("F9", "a")
    start, games = time.monotonic(), 0
    for minute in range(1, 11):
        while time.monotonic() < start + 60 * minute:
            time.sleep(1)
            if window.is_over():
                window.keys("n")
                games += 1
        for pid in [window.process.pid, *window.engines()]:
            status = dict(
                line.split(":\t") for line in Path(f"/proc/{pid}/status").read_text().splitlines() if ":\t" in line
            )
            handles = len(list(Path(f"/proc/{pid}/fd").iterdir()))
            memory, threads = status["VmRSS"].strip(), status["Threads"]
            print(f"{minute} min, {games} games: {status['Name']} {pid}", memory, threads, "threads", handles, "files")


with tempfile.TemporaryDirectory() as folder, private_desktop(Path(folder)):
    window = Window(Path(folder), animated=True)
    try:
        window.wait_until_ready()
        {"idle": idle, "review": review, "soak": soak}[sys.argv[1]](window)
        print(window.stderr(), end="")
    finally:
        window.kill()
