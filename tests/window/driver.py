"""Drives the real window as a person would, and reads it as a screen reader would."""

import contextlib
import itertools
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pyatspi
from desktop import PATIENCE, clipboard, run, wait_for
from engines import BIN
from gi.repository import GLib

START = "4-4-4-4-4-4-4-4-4-4-4-4-0-0"
HOLE = re.compile(r"(South|North|White|Black) (?:pit (\d+)|store|kazan|treasury), (?:(\d+) stones?|\w+’s tuzdyk)\b")
GAME_OVER = r"wins?, \d+ to \d+|A draw, \d+ each"
# Two-player mode lets I go past 9.
IQ_40 = ["t", *["i"] * 37, "t"]
# See run-on-new-gtk. Only the window gets these libraries, and the tools that drive it keep the system's.
PREFIX = os.environ.get("SOWER_GTK_PREFIX")
NEW_GTK = PREFIX and {
    "LD_LIBRARY_PATH": f"{PREFIX}/lib",
    "XDG_DATA_DIRS": f"{PREFIX}/share:/usr/share",
    "GDK_DEBUG": "",
    "GDK_DISABLE": "gl,vulkan",
}
# GTK 4.22 leaves the window's frame and every ancestor's padding out of a widget's place. They come to about this.
SHIFT = (18, 14) if NEW_GTK else (0, 0)


def descendants(node, order=iter):
    # A widget may vanish between being listed and being asked.
    with contextlib.suppress(GLib.Error):
        for index in order(range(node.childCount)):
            if (child := node.getChildAtIndex(index)) is not None:
                yield child
                yield from descendants(child, order)


def name_of(node):
    try:
        return node.name or ""
    except (GLib.Error, AttributeError):
        return ""


def box_of(node):
    box = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
    box.x, box.y = box.x + SHIFT[0], box.y + SHIFT[1]
    return box


def role_of(node):
    """GTK 4.8 calls a toggle button a push button."""
    return node.getRoleName().replace("toggle button", "push button")


def is_whole_board(names):
    """A walk of the tree while the board is being hidden or shown finds only some of its holes."""
    holes = [hole and hole.group(1, 2) for hole in map(HOLE.match, names)]
    numbers = [*map(str, range(1, len(holes) // 2)), None]
    return any(holes == list(itertools.product(sides, numbers)) for sides in [("South", "North"), ("White", "Black")])


def library(home, shelf="games"):
    """The text of each game that is kept."""
    return [path.read_text() for path in sorted((home / "data/sower" / shelf).glob("*.?gn"))]


def wait_until_saved(home, text):
    """The disk is a moment behind the board."""
    wait_for(lambda: any(text in path.read_text() for path in home.glob("*/sower/*.json")))


class Window:
    def __init__(self, home, *arguments, animated=False, settings="", program=BIN / "sower", environment=None):
        gtk_settings = home / "config/gtk-4.0/settings.ini"
        gtk_settings.parent.mkdir(parents=True, exist_ok=True)
        usual = f"[Settings]\ngtk-enable-animations={int(animated)}\ngtk-font-name=Cantarell 11\n"
        gtk_settings.write_text(usual + settings)
        folders = {f"XDG_{kind.upper()}_HOME": str(home / kind) for kind in ["config", "state", "data"]}
        self._stderr = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self._is_on_x11 = "WAYLAND_DISPLAY" not in (environment or {})
        environment = os.environ | (NEW_GTK or {}) | folders | (environment or {})
        self.process = subprocess.Popen([program, *arguments], env=environment, stderr=self._stderr, cwd=home)
        self._holes = []
        self._focusable = []

    def wait_until_ready(self):
        self._application = wait_for(self._find_application, self.stderr)
        if self._is_on_x11:
            self.focus()
        wait_for(self.board)

    def _find_application(self):
        assert self.process.poll() is None, self.stderr()
        for application in filter(None, pyatspi.Registry.getDesktop(0)):
            with contextlib.suppress(GLib.Error):
                if application.get_process_id() == self.process.pid:
                    return application
        return None

    def stderr(self):
        self._stderr.seek(0)
        return self._stderr.read()

    def take_stderr(self):
        """What a window that has ended has logged, which then no longer counts against it."""
        text = self.stderr()
        self._stderr.truncate(0)
        return text

    def _titled(self, title):
        title = "(.* )?Sower" if title == "Sower" else title
        search = ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(self.process.pid), "--name", f"^{title}$"]
        return subprocess.run(search, capture_output=True, text=True, check=False).stdout.split()

    def focus(self, title="Sower"):
        """With no window manager, a window gets keys only when it is handed the focus."""
        self._focusable = []
        self.id = wait_for(lambda: self._titled(title), self.names)[0]
        run("xdotool", "windowraise", self.id, "windowfocus", "--sync", self.id)

    def wait_until_closed(self, title):
        wait_for(lambda: not self._titled(title), self.names)
        self.focus()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def exit_status(self):
        return self.process.wait(PATIENCE)

    def engines(self):
        """The ids of its child processes that are alive."""
        children = []
        for status in Path("/proc").glob("[0-9]*/stat"):
            with contextlib.suppress(OSError):
                state, parent = status.read_text().rpartition(")")[2].split()[:2]
                if int(parent) == self.process.pid and state != "Z":
                    children.append(int(status.parent.name))
        return children

    # Input

    def keys(self, *keys):
        run("xdotool", "key", *keys)

    def tab(self):
        """Moves the focus on, and returns the name of what has it."""
        before = self.focused()
        self.keys("Tab")
        wait_for(lambda: self.focused() not in (None, before), lambda: f"Tab is stuck at {name_of(before)}")
        return name_of(self.focused())

    def type(self, text):
        run("xdotool", "type", "--", text)

    def paste(self, text):
        """xclip stays to serve the text, until the clipboard changes hands or the desktop ends."""
        copy = ["xclip", "-selection", "clipboard"]
        subprocess.run(copy, input=text, text=True, stderr=subprocess.DEVNULL, check=True)
        wait_for(lambda: clipboard() == text)
        self.keys("ctrl+v")

    def choose_file(self, title, path, *, then="Sower"):
        """Types a path into the file chooser, and `then` gives the focus to the window of that title."""
        self.focus(title)
        self.keys("ctrl+l")
        # Keys would race with the chooser's completion.
        [chooser] = wait_for(lambda: [node for node in self._application if name_of(node) == title])
        self.wait_until_shown("", "text", within=chooser).queryEditableText().setTextContents(str(path))
        # GTK 4.8 leaves the mark of the access key in a button's name.
        named = (node for node in descendants(chooser, reversed) if re.match("_|(Open|Save)$", name_of(node)))
        accept = next(node for node in named if role_of(node) == "push button")

        def is_accepted():
            # The chooser ignores its button while it reads the folder.
            with contextlib.suppress(GLib.Error, NotImplementedError):
                accept.queryAction().doAction(0)
            return not self._titled(title)

        wait_for(is_accepted, self.names)
        self.focus(then)

    def pick(self, row, choice):
        """Chooses from a drop-down list. GTK 4.8 gives it no action, so this takes the pointer and the keys."""
        self.click(re.escape(row) + "$", "combo box")
        self.wait_until_shown(re.escape(choice) + "$", "label")
        items = wait_for(
            lambda: (
                (chosen := self.focused()) is not None and chosen.getRoleName() == "list item" and list(chosen.parent)
            )
        )
        labels = [[name_of(node) for node in descendants(item)] for item in items]
        self.keys("Home", *["Down"] * next(nth for nth, names in enumerate(labels) if choice in names), "Return")
        wait_for(lambda: (now := self.focused()) is None or now.getRoleName() != "list item")

    def resize(self, width, height):
        run("xdotool", "windowsize", "--sync", self.id, width, height)
        wait_for(lambda: abs(box_of(self._application[0]).width - width) < 20)

    def size(self):
        return tuple(
            map(int, re.search(r"Geometry: (\d+)x(\d+)", run("xdotool", "getwindowgeometry", self.id)).groups())
        )

    def drop(self, path):
        """Drags a file from another program's window. Nothing says when a drag has taken hold, so it is repeated."""
        before = self.board()
        with subprocess.Popen([sys.executable, Path(__file__).with_name("drag_source.py"), path]) as source:
            try:
                handle = run("xdotool", "search", "--sync", "--onlyvisible", "--name", "Drag Source").split()[0]
                run("xdotool", "windowmove", "--sync", handle, 1100, 700)

                def drag():
                    run("xdotool", "mousemove", 1150, 750, "mousedown", 1)
                    for step in range(1, 11):
                        run("xdotool", "mousemove", 1150 - 70 * step, 750 - 45 * step, "sleep", 0.05)
                    run("xdotool", "mouseup", 1, "sleep", 0.3)
                    return self.board() != before

                wait_for(drag)
            finally:
                source.kill()

    def middle_of(self, node):
        def middle():
            box = box_of(node)
            return box.width > 0 and (box.x + box.width // 2, box.y + box.height // 2)

        # A widget is listed before it is laid out, and its neighbours may still move it.
        places = [None]
        wait_for(lambda: places.append(middle()) or (places[-1] and places[-1] == places[-2]))
        return places[-1]

    def point_at(self, node):
        self.point_to(*self.middle_of(node))

    def point_to(self, x, y):
        run("xdotool", "mousemove", "--window", self.id, x, y)

    def choose_from_menu(self, menu, item):
        self.click(f"{menu}$")
        self.wait_until_shown(f"{re.escape(item)}$", "menu item").queryAction().doAction(0)

    def click(self, name, role=None, times=1):
        self.point_at(self.wait_until_shown(name, role))
        run("xdotool", "click", "--repeat", times, "--delay", 40, 1)

    def scroll_down(self, over, notches):
        self.point_at(self.wait_until_shown(over, "label"))
        run("xdotool", "click", "--repeat", notches, "--delay", 40, 5)

    def press(self, label):
        self.activate(re.escape(label) + "$")

    def activate(self, pattern):
        """Presses a button as a screen reader does."""
        button = self.wait_until_shown(pattern, "push button")
        wait_for(lambda: button.getState().contains(pyatspi.STATE_SENSITIVE))
        button.queryAction().doAction(0)

    # Reading

    def pixels(self, node, margin=12):
        """The red, green and blue of each pixel in and around a widget."""
        self.middle_of(node)
        box = box_of(node)
        area = f"{box.width + 2 * margin}x{box.height + 2 * margin}+{box.x - margin}+{box.y - margin}"
        grab = ["import", "-window", self.id, "-crop", area, "-depth", "8", "rgb:-"]
        data = subprocess.run(grab, capture_output=True, check=True, timeout=PATIENCE).stdout
        return list(zip(data[::3], data[1::3], data[2::3], strict=True))

    def names(self):
        assert self.process.poll() is None, f"the window ended with {self.process.returncode}"
        return [name for node in descendants(self._application) if (name := name_of(node))]

    def find(self, pattern, role=None, within=None):
        for node in descendants(self._application if within is None else within):
            with contextlib.suppress(GLib.Error):
                if re.match(pattern, name_of(node), re.DOTALL) and role in (None, role_of(node)):
                    return node
        return None

    def wait_until_shown(self, pattern, role=None, within=None):
        # An accessible with no children is false.
        found = wait_for(
            lambda: [node] if (node := self.find(pattern, role, within)) is not None else None,
            lambda: f"{pattern!r} is not among {self.names()}",
        )
        return found[0]

    def wait_until_gone(self, pattern):
        wait_for(lambda: self.find(pattern) is None, lambda: f"{pattern!r} is still shown")

    def text(self, name):
        # On GTK 4.8 a field gives no text for an end of -1.
        text = self.wait_until_shown(name).queryText()
        return text.getText(0, text.characterCount)

    def focused(self):
        # A walk of the whole tree is slow, so what is known to take the focus is asked first.
        for node in itertools.chain(list(self._focusable), descendants(self._application)):
            with contextlib.suppress(GLib.Error):
                state = node.getState()
                if state.contains(pyatspi.STATE_FOCUSED):
                    self._focusable = [node, *(other for other in self._focusable if other != node)]
                    return node
                if state.contains(pyatspi.STATE_FOCUSABLE) and node not in self._focusable:
                    self._focusable.append(node)
        return None

    def wait_until_focused(self, name):
        wait_for(lambda: name_of(self.focused()).startswith(name), lambda: f"{name_of(self.focused())} has the focus")

    def announcement(self):
        """What a screen reader has been told of the latest event."""
        with contextlib.suppress(GLib.Error, AttributeError):
            return self.focused().description
        return ""

    def wait_until_said(self, pattern):
        return wait_for(
            lambda: re.search(pattern, self.announcement()),
            lambda: f"{pattern!r} is not in {self.announcement()!r}; the window shows {self.names()}",
        )

    def holes(self):
        """The accessible name of each hole, counter-clockwise from South's first pit."""
        names = [name_of(node) for node in self._holes]
        if not is_whole_board(names):
            self._holes = [node for node in descendants(self._application) if HOLE.match(name_of(node))]
            names = [name_of(node) for node in self._holes]
        return names if is_whole_board(names) else []

    def board(self):
        """The counts, as in a position's notation: South's pits, North's pits and the two stores."""
        holes = sorted((HOLE.match(name) for name in self.holes()), key=lambda hole: hole[2] is None)
        return "-".join(hole[3] or "x" for hole in holes)

    def wait_for_board(self, counts):
        wait_for(lambda: self.board() == counts, lambda: f"the board is {self.board()}, not {counts}")

    def playable(self):
        """The side and number of each pit that a person may choose now."""
        return [HOLE.match(name).group(1, 2) for name in self.holes() if "ends in" in name]

    def is_over(self):
        if self._is_on_x11:
            return re.search(GAME_OVER, self.announcement())
        return self.find("Rematch") is not None

    def play_out(self, choose):
        """Calls `choose` at each of the player's decisions, until the game ends."""
        while True:
            wait_for(lambda: self.playable() or self.is_over(), self.names)
            before, playable = self.board(), self.playable()
            if not playable:
                return
            choose(playable)
            wait_for(lambda before=before: self.board() != before, self.names)
