"""Follows a lesson, a puzzle and a review by keyboard with Orca running, and prints what its log says it spoke."""

import contextlib
import os
import queue
import re
import tempfile
import threading
import time
from pathlib import Path

from desktop import PATIENCE, private_desktop, running
from driver import Window
from test_practice import values_on_board

# Orca drops what is superseded before it gets to it, so each step waits until its log has been still for this long.
QUIET_SECONDS = 2.5


def steps(window):
    """Yields the keys to press, a few at a time."""
    yield from (["l"], ["Return"], ["5"], ["Return"], ["1"], ["ctrl+h"], ["5"], ["Escape"])

    yield ["l"]
    window.focus("Learn")
    window.click("Puzzles$", "page tab")
    yield []
    window.activate("Puzzle of the Day")
    yield []
    values = values_on_board(window)
    yield [min(values, key=values.get)]
    for _ in range(8):
        if window.playable():
            values = values_on_board(window)
            yield [max(values, key=values.get)]

    window.paste("2-2-2-2-2-2-2-2-0-0-S 1 1 3 3")
    yield from ([], ["ctrl+r"], ["alt+Down"], ["ctrl+shift+r"])
    values = values_on_board(window)
    yield from ([max(values, key=values.get)], ["Escape"])


def print_speech(lines):
    deadline = time.monotonic() + 6 * QUIET_SECONDS
    with contextlib.suppress(queue.Empty):
        while time.monotonic() < deadline:
            if spoken := re.search(r"SPEECH OUTPUT: '(.+)' ?(?:voice=\w+)?\{", lines.get(timeout=QUIET_SECONDS)):
                print(f"    {spoken[1]}", flush=True)


def read_lines(terminal, lines):
    with open(terminal, errors="replace") as log:
        for line in log:
            lines.put(line)


def main(home):
    # It needs no voice to write its log, and writes it line by line only to a terminal.
    os.environ["SPEECHD_CMD"] = "/bin/false"
    log, (reader, terminal) = queue.Queue(), os.openpty()
    threading.Thread(target=read_lines, args=(reader, log), daemon=True).start()
    command = ["orca", "--disable", "braille", "--debug-file", os.ttyname(terminal)]
    with running("openbox"), running(*command) as orca, contextlib.ExitStack() as afterwards:
        # With no speech server, it never ends when it is asked to.
        afterwards.callback(orca.kill)
        while "Screen reader on" not in log.get(timeout=PATIENCE):
            pass
        print_speech(log)
        window = Window(home)
        afterwards.callback(window.kill)
        window.wait_until_ready()
        print_speech(log)
        for keys in steps(window):
            print(keys, flush=True)
            if keys:
                window.keys(*keys)
            print_speech(log)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, private_desktop(Path(folder)):
        main(Path(folder))
