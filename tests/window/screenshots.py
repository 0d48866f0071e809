"""Retakes the pictures in docs/images. Run it with /usr/bin/python3, after a release build."""

import contextlib
import os
import tempfile
from pathlib import Path

os.environ.setdefault("SOWER_BIN_DIR", "target/release")

from desktop import private_desktop, run
from driver import Window
from engines import ROOT

PLAYERS = '[South "Human"]\n[North "Sower, IQ 3"]\n'
OPENING = "3-6 2-1 5 5"
GAME = (ROOT / "tests/window/game.kgn").read_text()
STUDY = """[TimeControl "300+3"] [South "Ama"] [North "Kofi"]
1. 3-6 {[%clk 0:05:04]} {The usual start.} (1. 1?! 3 (1... 4 {is slower} 2. 2)) (1. 3-5 1) 1... 2-1 {[%clk 0:04:41]}
2. 4 {[%clk 0:04:22]} 1? {[%clk 0:03:57]} (2... 5 3. 1 4) 3. 6!-5 {[%clk 0:04:09]} {Keeps the free turn.}"""

KEPT = [
    f'[Date "2026.12.30"] {PLAYERS}{GAME}',
    f'[Date "2027.01.01"] {PLAYERS}{OPENING}',
    '[Variant "Oware"] [South "Ama"] [North "Kofi"] [Date "2026.11.02"] F f B d',
    '[South "Ama"] [North "Kofi"] [Date "2026.12.14"] [Result "1-0"] [Termination "North lost on time"] 3-6 2-1',
    '[South "Human"] [North "Sower, Beginner"] [Date "2026.12.01"] [Result "1-0"] [Termination "North resigned"] 3-1',
]
CLUB = "\n\n".join(
    f'[Event "Club night"] [South "{south}"] [North "{north}"] [Result "{result}"] {moves}'
    for south, north, result, moves in [
        ("Ama", "Kofi", "1-0", OPENING),
        ("Esi", "Yaw", "0-1", "1 3"),
        ("Kofi", "Esi", "1/2-1/2", "3-5 1"),
        ("Yaw", "Ama", "0-1", "6 2-1"),
        ("Ama", "Esi", "1-0", "6 1"),
    ]
)


@contextlib.contextmanager
def picture(name, record, *, is_dark=False, kept=()):
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "game.kgn").write_text(record if "[South" in record else PLAYERS + record)
        (games := home / "data/sower/games").mkdir(parents=True)
        for number, game in enumerate(kept):
            (games / f"{number}.kgn").write_text(game)
        scheme = {"ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if is_dark else "prefer-light"}
        window = Window(home, "game.kgn", environment=scheme)
        try:
            window.wait_until_ready()
            window.wait_until_said("sowed|wins")
            run("xdotool", "mousemove", 1200, 800)
            yield window
            # Without the frame that stands in for a shadow, and with few enough colours to be small.
            run("sleep", 1)
            shave = ["-shave", "5x5", "+repage", "-strip", "+dither", "-colors", 255]
            run("import", "-window", window.id, home / "whole.png")
            run("convert", home / "whole.png", *shave, f"PNG8:{ROOT}/docs/images/{name}.png")
        finally:
            window.kill()


with tempfile.TemporaryDirectory() as desktop, private_desktop(Path(desktop)):
    with picture("board", OPENING) as window:
        window.point_at(window.wait_until_shown("South pit 2"))
    with picture("togyzkumalak", "1. 76 98 2. 66 87 3. 12 76 4. 25 78 5. 48 36x") as window:
        window.wait_until_shown("White pit 6, Black’s tuzdyk")
    with picture("analysis", " ".join(GAME.split()[:11]), is_dark=True) as window:
        window.keys("F9", "ctrl+e")
        window.wait_until_shown(".*· proven")
    with picture("study", STUDY) as window:
        window.keys("F9", "ctrl+k")
        window.wait_until_focused("Comment")
    with picture("new-game", OPENING) as window:
        window.keys("ctrl+n")
        window.focus("New Game")
        window.wait_until_shown("House Rules")
    with picture("phone", OPENING) as window:
        window.keys("ctrl+p")
        window.click("Avalanche$")
        window.press("Me")
        window.wait_until_shown("Step 26,")
        window.keys("6", "3", "2")
        run("xdotool", "mousemove", 1200, 800)
    with picture("review", GAME) as window:
        window.keys("ctrl+r")
        window.wait_until_shown("Every cost is proven")
        window.keys("alt+Down", "alt+Down")
    with picture("my-games", OPENING, kept=KEPT) as window:
        window.keys("ctrl+g")
        window.focus("My Games")
        window.wait_until_shown("5 games")
    with picture("explore", CLUB, kept=KEPT) as window:
        window.keys("alt+Home", "ctrl+shift+g")
        window.wait_until_shown("Pit 5, .*proven")
