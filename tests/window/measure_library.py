"""Times a release build of the window with a library of each size: `measure_library.py 0 10000 100000`.

Run it with /usr/bin/python3. The library repeats 1,000 random games of 6×4 under other names and dates.
"""

import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

os.environ.setdefault("SOWER_BIN_DIR", "target/release")

from desktop import private_desktop, run
from driver import Window
from engines import BIN

RUNS = 5


def random_games(folder):
    player = f"{BIN / 'sower-engine'} --iq 1 --randomness 100"
    run(BIN / "sower-engine", "match", player, player, "--games", 1000, "--movetime", 1, "--records", folder)
    return [re.sub(r"\[(South|North|Date) .*\n", "", path.read_text()) for path in sorted(folder.iterdir())]


def fill(home, games, count):
    (folder := home / "data/sower/games").mkdir(parents=True)
    for nth in range(count):
        tags = f'[South "Ann {nth % 997}"]\n[North "Bo {nth % 89}"]\n[Date "{2000 + nth % 27}.03.{10 + nth % 19}"]\n'
        (folder / f"{nth}.kgn").write_text(tags + games[nth % len(games)])


def milliseconds_until(condition, start):
    while not condition():
        assert time.monotonic() < start + 120
    return 1000 * (time.monotonic() - start)


def busy_with(window, action):
    """The longest that the window takes over any event that follows, to work out its answer and show it."""
    known = len(window.stderr())
    action()
    time.sleep(0.5)
    return max(map(float, re.findall(r"timing\] ([\d.]+) ms", window.stderr()[known:])))


def session(home, count):
    start = time.monotonic()
    window = Window(home, environment={"RUST_LOG": "timing=debug"})
    try:
        times = {"start": milliseconds_until(lambda: window._titled("Sower"), start)}
        window.wait_until_ready()
        start = time.monotonic()
        window.keys("ctrl+g")
        milliseconds_until(lambda: len(window._application) > 1, start)
        listed, dialog = f"{count} games", window._application[1]
        times["open"] = milliseconds_until(lambda: window.find(listed, within=dialog) is not None, start)
        window.focus("My Games")
        times["search"] = max(busy_with(window, lambda key=key: window.keys(key)) for key in ["b", "space", "7", "7"])
        window.keys("Escape")
        window.wait_until_closed("My Games")
        window.keys("t", "ctrl+shift+g")
        window.wait_until_shown(".*went on from")
        times["explore"] = max(busy_with(window, lambda key=key: window.keys(key)) for key in ["3", "6", "alt+Home"])
        window.keys("ctrl+q")
        window.exit_status()
        return times
    finally:
        window.kill()


with tempfile.TemporaryDirectory() as folder, private_desktop(Path(folder)):
    games = random_games(Path(folder) / "match")
    print("| Games | Start | My Games, with no cache | My Games | A search | Explore |")
    for count in map(int, sys.argv[1:]):
        fill(home := Path(folder) / str(count), games, count)
        runs = []
        for _ in range(1 + RUNS):
            runs.append(session(home, count))
            for pattern in ["state/sower/*.json", "config/sower/*", "data/sower/games/*-*"]:
                for played in home.glob(pattern):
                    played.unlink()
        start, opened, search, explore = (statistics.median(times[name] for times in runs[1:]) for name in runs[0])
        cells = [start, runs[0]["open"], opened, search, explore]
        print(f"| {count:,} | " + " | ".join(f"{cell:,.0f} ms" for cell in cells) + " |", flush=True)
