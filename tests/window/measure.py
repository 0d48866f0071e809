"""Measures a release build of the window: `/usr/bin/python3 tests/window/measure.py NAME`, for a function below."""

import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ.setdefault("SOWER_BIN_DIR", "target/release")

from desktop import private_desktop, run, wait_for
from driver import START, Window, name_of
from engines import BIN, ROOT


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


def hint(window):
    """From Ctrl+H to the hint's reason, at each of the player's decisions in three games, from an empty cache."""
    times = []

    def ask(_):
        start = time.monotonic()
        window.keys("ctrl+h")
        while not (said := re.search(r"Hint: sow pits? (\d+)[^.]*\. (Pit|Playing|It is)", window.announcement())):
            assert time.monotonic() < start + 10, window.announcement()
        times.append(time.monotonic() - start)
        window.keys(said[1])

    for opening in "146":
        window.keys("n", opening)
        wait_for(lambda: window.board() != START)
        window.play_out(ask)
    first, median, slowest = (round(1000 * took) for took in (times[0], statistics.median(times), max(times)))
    print(f"{len(times)} hints: the first in {first} ms, the median {median} ms, the slowest {slowest} ms")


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


def study():
    """A record of Kalah with 40 sowings, and over 5,000 more in nested variations. The engine gives the legal moves."""
    engine = subprocess.Popen([BIN / "sower-engine"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    dice, seen = random.Random(1), set()

    def choices(moves):
        print(f"position startpos moves {' '.join(moves)}\nquery moves", file=engine.stdin, flush=True)
        legal = [pit for pit in re.findall(r"\d+", engine.stdout.readline()) if (*moves, pit) not in seen]
        return dice.sample(legal, len(legal))

    def line(moves, length, depth, most=0):
        words = []
        while len(words) < length and (depth == 0 or len(seen) < most) and (legal := choices(moves)):
            seen.add((*moves, legal[0]))
            word = legal[0] + (" {a short comment}" if dice.random() < 0.1 else "")
            if depth == 0 or (words and depth < 6 and dice.random() < 0.2):
                most = most if depth else 170 * (len(moves) + 1)
                others = [line(moves, 10, depth + 1, most) for _ in legal[1 : 2 if depth else 4]]
                word += "".join(f" ({other})" for other in others if other)
            words.append(word)
            moves = [*moves, legal[0]]
        return "\n".join(words)

    text = line([], 40, 0)
    engine.communicate()
    return text, len(seen)


def tree(window):
    """A record with 5,000 moves in variations: the time to open it, and to show each step with the move list open."""
    text, sowings = study()
    window.keys("F9")
    window.wait_until_shown("No moves yet")
    subprocess.run(["xclip", "-selection", "clipboard"], input=text, text=True, stderr=subprocess.DEVNULL, check=True)
    time.sleep(1)
    pit = window.wait_until_shown("South pit 1,")
    holes = [node for node in pit.parent if " pit " in name_of(node)]

    def time_to_show(key):
        """From the key to the new board, and then to a reply, which comes only once the frame has been drawn."""
        before, start = [name_of(hole) for hole in holes], time.monotonic()
        run("xdotool", "key", "--delay", 0, key)
        while [name_of(hole) for hole in holes] == before and time.monotonic() < start + 2:
            pass
        time.sleep(0.017)
        name_of(pit)
        return 1000 * (time.monotonic() - start)

    print(f"{sowings} moves open in {time_to_show('ctrl+v'):.0f} ms")
    for name, keys in [("along the game", ["alt+Left"] * 30), ("between variations", ["alt+v"] * 12)]:
        steps = [time.sleep(0.2) or time_to_show(key) for key in keys]
        print(f"a step {name}: median {statistics.median(steps):.0f} ms, slowest {max(steps):.0f} ms")


def puzzle(window):
    """From a press of the button to the new puzzle on the board, 20 times. The first press also reads the puzzles."""
    window.keys("l")
    window.focus("Learn")
    window.click("Puzzles$", "page tab")
    button, times = window.wait_until_shown("Kalah, Your rating"), []
    for _ in range(20):
        before, start = window.holes(), time.monotonic()
        button.queryAction().doAction(0)
        while window.holes() == before:
            pass
        times.append(1000 * (time.monotonic() - start))
        window.press("Show Solution")
        button = window.wait_until_shown("Next Puzzle", "push button")
    print(
        f"the first in {times[0]:.0f} ms; then median {statistics.median(times[1:]):.0f}, slowest {max(times[1:]):.0f}"
    )


with tempfile.TemporaryDirectory() as folder, private_desktop(Path(folder)):
    window = Window(Path(folder), animated=sys.argv[1] != "hint")
    try:
        window.wait_until_ready()
        {"idle": idle, "hint": hint, "review": review, "soak": soak, "tree": tree, "puzzle": puzzle}[sys.argv[1]](
            window
        )
        print(window.stderr(), end="")
    finally:
        window.kill()
