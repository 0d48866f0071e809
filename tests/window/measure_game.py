"""Times the window on the unfinished record that it is given on standard input, for tests/benchmarks/features.py."""

import json
import sys
import tempfile
import time
from pathlib import Path

from desktop import private_desktop
from driver import Window


def seconds(action):
    start = time.monotonic()
    action()
    return time.monotonic() - start


def hint():
    window.keys("ctrl+h")
    window.wait_until_said("Hint: ")


def review():
    window.keys("ctrl+r")
    window.wait_until_shown("Looking deeper|Proving:|Every cost")


with tempfile.TemporaryDirectory() as folder, private_desktop(Path(folder)):
    Path(folder, "given.pgn").write_text(sys.stdin.read())
    window = Window(Path(folder), "given.pgn")
    try:
        print(json.dumps({"start": seconds(window.wait_until_ready), "hint": seconds(hint), "review": seconds(review)}))
    finally:
        window.kill()
