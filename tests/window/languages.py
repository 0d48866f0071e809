"""A tour of the window's screens in any language. Run by itself, it keeps a picture of each."""

import argparse
import ast
import contextlib
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from desktop import private_desktop, run, wait_for
from driver import Window, descendants, name_of
from engines import ROOT, stand_in
from gi.repository import GLib

SMALL_GAME = "2-2-2-2-2-2-2-2-0-0-S"


def catalogue(language):
    """Each English text with its translation, in the singular."""
    entries = re.findall(
        r'^msgid (".+")\n(?:msgid_plural .*\n)?msgstr\S* (".*")', (ROOT / f"gui/po/{language}.po").read_text(), re.M
    )
    return {ast.literal_eval(english): ast.literal_eval(translated) for english, translated in entries}


def plain(text):
    """The pseudo-language's text as the English that it stands for."""
    accented, letters = "åƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýž", "abcdefghijklmnopqrstuvwxyz"
    return text.translate(str.maketrans(accented + accented.upper(), letters + letters.upper(), "⟦⟧~\u2068\u2069"))


class Tourist(Window):
    """Finds things by their English, whatever the window's language. Of `qps:fr`, GTK's own words are in the second."""

    def __init__(self, home, language, *arguments, dark=False, **options):
        environment = {"LANGUAGE": language, "RUST_LOG": "cut-off=info"}
        environment["ADW_DEBUG_COLOR_SCHEME"] = "prefer-dark" if dark else "prefer-light"
        super().__init__(home, *arguments, environment=environment, **options)
        self.words = catalogue(language) if (ROOT / f"gui/po/{language}.po").exists() else {}
        self._application = wait_for(self._find_application, self.stderr)
        self.focus()
        self.main_id = self.id
        self.see("Board")

    def see(self, english, role=None):
        """Waits for the text, with anything in its blanks."""
        pattern = re.compile(".+".join(map(re.escape, re.split(r"\{\w+\}", self.words.get(english, english)))))

        def found():
            for node in self.nodes():
                name = name_of(node) if self.words else plain(name_of(node))
                with contextlib.suppress(GLib.Error):
                    if pattern.match(name) and role in (None, node.getRoleName()):
                        return [node]
            return None

        return wait_for(found, lambda: f"{english!r} is not among {self.names()}")[0]

    def use(self, english, role):
        self.point_at(self.see(english, role))
        run("xdotool", "click", 1)

    @contextlib.contextmanager
    def dialog(self, closing_key="Escape"):
        [self.id] = wait_for(lambda: [shown for shown in self._titled(".*") if shown != self.main_id])
        run("xdotool", "windowraise", self.id, "windowfocus", "--sync", self.id)
        yield
        if closing_key:
            self.keys(closing_key)
        wait_for(lambda: self._titled(".*") == [self.main_id])
        self.focus(".*Sower")

    def nodes(self):
        """Those of the dialog, if one is open. A walk of the whole tree is slow."""
        windows = list(self._application)
        return descendants(windows[-1]) if windows else []

    def look(self):
        """Every accessible name and description, and the labels that are cut off once two new reports agree."""
        known, texts = self.stderr().count("\n"), set()
        for node in self.nodes():
            with contextlib.suppress(GLib.Error):
                texts |= {node.name, node.description}

        def settled():
            looks = re.findall(r"cut-off\] (.*)\n", "".join(self.stderr().splitlines(keepends=True)[known:]))
            return len(looks) > 1 and looks[-1] == looks[-2] and looks[-1]

        return texts, json.loads(wait_for(settled))


def playing(window):
    yield "first screen"
    for name, key, sign in [
        ("new game", "ctrl+n", "Who Starts"),
        ("help", "h", "Gather the most stones"),
        ("shortcuts", "ctrl+question", "Play That Pit"),
        ("preferences", "ctrl+comma", "Animation"),
    ]:
        window.keys(key)
        with window.dialog():
            window.see(sign)
            yield name
            if name == "help":
                window.use("Tips", "page tab")
                window.see("Build chains")
                yield "tips"
    window.keys("F10")
    item = name_of(window.see("About Sower"))
    yield "main menu"
    window.keys("Escape")
    window.wait_until_gone(re.escape(item))
    window.keys("ctrl+h")
    window.see("Hint: sow pit {pits}.")
    yield "hint"
    window.keys("3", "F9", "ctrl+e")
    window.see("Best line:")
    yield "moves and analysis"
    window.keys("ctrl+e")
    window.use("Engines", "push button")
    window.see("Other Engines")
    yield "engines"
    window.keys("F9")
    for name, key, sign in [
        ("set-up", "ctrl+shift+e", "To Move"),
        ("phone set-up", "ctrl+p", "Which mode?"),
        ("phone guide", "ctrl+Return", "Step {number}"),
    ]:
        window.keys(key)
        window.see(sign)
        yield name
    window.paste("1. 9")
    with window.dialog():
        window.see("Cannot Paste")
        yield "refusal"


def reviewing(window):
    window.paste(f"{SMALL_GAME} 1 1 3 3")
    window.see("{who}’s turn")
    window.keys("ctrl+r")
    window.see("Every cost is proven")
    yield "review"
    window.keys("alt+Down")
    window.see("Retry This Move")
    yield "mistake"
    window.keys("ctrl+shift+r")
    window.see("Find {side}’s best move")
    yield "retry"


def keeping(window):
    window.paste('[South "Ama"] [North "Kofi"] 1 1\n\n[South "Esi"] [Result "1-0"] 1 2')
    window.see("Game {number} of {all}")
    window.keys("alt+Home", "ctrl+shift+g")
    window.see("Won, drawn, lost")
    yield "open file and explore"
    window.keys("ctrl+i")
    with window.dialog():
        window.see("Result")
        yield "details"
    window.keys("F9", "ctrl+g")
    with window.dialog():
        window.see("Its board")
        yield "my games"


def learning(window):
    window.keys("l")
    with window.dialog():
        for page, sign in [("Progress", "Levels Beaten"), ("Puzzles", "Puzzle Run"), ("Lessons", "The Rules")]:
            window.use(page, "page tab")
            window.see(sign)
            yield page.lower()
    for course, page in [("Sowing", "Lessons"), ("Puzzle of the Day", "Puzzles")]:
        window.keys("l")
        with window.dialog(closing_key=None):
            window.use(page, "page tab")
            window.see(course, "push button").queryAction().doAction(0)
        window.see("Show Solution")
        yield course.lower()
        window.see("Show Solution", "push button").queryAction().doAction(0)
        window.see("Continue" if page == "Lessons" else "Next Puzzle")
        yield f"{course.lower()} solved"
        if page == "Lessons":
            window.keys("Return", "1")
            window.see("Those stones stopped short. Count one hole for each stone.")
            yield "wrong try"
    window.keys("Escape")


def winning(window):
    window.keys("n", *["shift+y"] * 5, *["shift+u"] * 2, "1")
    window.see("Rematch")
    yield "end"


def tour(home, language, size, dark=False):
    """Yields the window at each screen, with the screen's name."""
    window = Tourist(home, language, dark=dark)
    try:
        window.resize(*size)
        for part in [playing, reviewing, keeping, learning, winning]:
            if part is learning:
                (home / "data/sower").mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / "gui/samples/progress-format-2.json", home / "data/sower/progress.json")
            yield from ((window, name) for name in part(window))
        window.kill()
        window = Tourist(home, language, "--engine", stand_in("crashing"))
        window.resize(*size)
        window.keys("n", "y", "y", "g")
        window.see("Restart Engine")
        yield window, "fault"
    finally:
        window.kill()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("pictures", type=Path)
    parser.add_argument("--size", type=int, nargs=2, default=[1000, 640])
    parser.add_argument("--dark", action="store_true")
    arguments = parser.parse_args()
    arguments.pictures.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, private_desktop(Path(folder)):
        for window, name in tour(Path(folder), arguments.language, arguments.size, arguments.dark):
            print(name, window.look()[1], flush=True)
            subprocess.run(["import", "-window", window.id, arguments.pictures / f"{name}.png"], check=True)
