"""A private desktop: an X server with no window manager, a session bus and an accessibility bus."""

import contextlib
import os
import signal
import subprocess
import time
from pathlib import Path

# Generous, for a loaded machine. A test that passes never waits this long.
PATIENCE = 60
LAUNCHERS = [Path("/usr/libexec/at-spi-bus-launcher"), Path("/usr/lib/at-spi-bus-launcher")]


def wait_for(condition, describe=lambda: ""):
    """Returns the first true value of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting: {describe()}"
        time.sleep(0.06)
    return value


def run(*command):
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, capture_output=True, text=True, timeout=PATIENCE).stdout


@contextlib.contextmanager
def running(*command):
    """Ends the command afterwards, with all that it has started."""
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, process_group=0)
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.communicate()


@contextlib.contextmanager
def private_desktop(folder, screen="1280x900"):
    """Points this process, and all that it starts, at a desktop of its own."""
    with contextlib.ExitStack() as stack:

        def start(*command):
            return stack.enter_context(running(*command))

        for name in [
            "WAYLAND_DISPLAY",
            "AT_SPI_BUS_ADDRESS",
            "NO_AT_BRIDGE",
            "GTK_A11Y",
            "GTK_THEME",
            "RUST_LOG",
            "SOWER_TABLE_DIR",
        ]:
            os.environ.pop(name, None)
        folder.chmod(0o700)
        os.environ.update(
            HOME=str(folder),
            XDG_RUNTIME_DIR=str(folder),
            # One for all the tests, so that the engine builds its endgame tables once.
            XDG_CACHE_HOME=str(folder / "cache"),
            LC_ALL="C.UTF-8",
            GDK_BACKEND="x11",
            GSK_RENDERER="cairo",
            GDK_DEBUG="gl-disable",
            GSETTINGS_BACKEND="memory",
            GIO_USE_VFS="local",
            ADW_DISABLE_PORTAL="1",
        )
        server = start("Xvfb", "-displayfd", "1", "-screen", "0", f"{screen}x24", "-nolisten", "tcp", "-noreset")
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
        rules = Path(__file__).with_name("bus.conf")
        bus = start(
            "dbus-daemon", f"--config-file={rules}", "--nofork", "--print-address", f"--address=unix:dir={folder}"
        )
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        start(next(path for path in LAUNCHERS if path.exists()), "--launch-immediately")
        ask = ["dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.DBus", "/"]
        wait_for(lambda: "true" in run(*ask, "org.freedesktop.DBus.NameHasOwner", "string:org.a11y.Bus"))
        yield


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def clipboard():
    return subprocess.run(
        ["xclip", "-selection", "clipboard", "-o"], capture_output=True, text=True, check=False
    ).stdout
