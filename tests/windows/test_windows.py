"""The Windows programs, as their users run them."""

import json
import os
import pty
import re
import select
import socket
import subprocess
import termios
import time
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
ENGINE = "sower-engine.exe"
CTRL_C = "\x03"
FULL_PATH = r"C:\My Games\sower-engine.exe"


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def processor_ticks(marker):
    """For each running engine that has `marker` among its arguments, the processor time that it has used."""
    ticks = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            program, *arguments = (process / "cmdline").read_text(errors="replace").split("\0")
            if program.endswith(ENGINE) and marker in arguments:
                ticks.append(int((process / "stat").read_text().rsplit(")", 1)[1].split()[11]))
        except OSError:
            continue
    return ticks


def test_the_zip_has_both_programs_and_the_manual_and_needs_no_library_of_mingw(archive, wine):
    with zipfile.ZipFile(archive) as packed:
        names = {name.removeprefix(f"{archive.stem}/") for name in packed.namelist()}
    assert {ENGINE, "sower-kgp.exe", "README.md", "LICENSE", "protocol.md", "docs/terminal.md", "crates.txt"} <= names
    for program in wine.folder.glob("*.exe"):
        headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", program], text=True)
        libraries = re.findall(r"DLL Name: (\S+)", headers)
        assert libraries
        assert not [name for name in libraries if name.startswith("lib")]


def test_bench_counts_the_same_nodes(wine):
    nodes = (ROOT / "tests/data/bench-nodes.txt").read_text().strip()
    assert f"nodes {nodes} " in wine.run(ENGINE, "bench")


def test_a_proof_keeps_its_tables_under_local_app_data(wine):
    for _ in range(2):
        assert " score cp 800 exact " in wine.run(ENGINE, "--ownbook", "false", text="go solve\r\n")
    local = wine.run("cmd", "/c", "echo %LOCALAPPDATA%").strip()
    tables = wine.drive / local.removeprefix("C:\\").replace("\\", "/") / "sower"
    assert any(path.is_file() for path in tables.rglob("*"))
    wine.run(ENGINE, "tablebase", "verify")


def test_more_memory_than_is_free_is_refused(wine):
    with wine.start(ENGINE, "solve", "--memory", "9000T", stderr=subprocess.PIPE) as solve:
        assert b"is free" in solve.stderr.read()


@pytest.mark.parametrize("command", [f'"{FULL_PATH}" --iq 2', f"{FULL_PATH} --iq 2", r".\sower-engine.exe --iq 2"])
def test_an_engine_command_may_have_backslashes_and_spaces(wine, command):
    result = json.loads(wine.run(ENGINE, "match", command, "--iq", "1", "--games", "2", "--depth", "9", "--json"))
    assert (result["games"], result["first"]["forfeits"]) == (2, 0)
    assert result["first"]["name"].endswith(" --iq 2")


def test_no_engine_outlives_a_match_that_is_killed_even_behind_a_wrapper(wine):
    marker = str(os.getpid())
    wrapped = f"cmd /c {ENGINE} --seed {marker}"
    limits = ["--pits", "12", "--stones", "12", "--movetime", "600000"]
    with wine.start(ENGINE, "match", wrapped, wrapped, *limits, stdin=subprocess.DEVNULL) as match:
        try:
            # An engine that is thinking doesn't end with its input.
            wait_for(lambda: max(processor_ticks(marker), default=0) > 100)
        finally:
            match.kill()
    wait_for(lambda: not processor_ticks(marker))


class Console:
    """The engine in a terminal of its own, which Wine shows to it as a Windows console."""

    def __init__(self, wine, *arguments):
        self.keyboard, self.terminal = pty.openpty()
        termios.tcsetwinsize(self.terminal, (50, 200))
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], self.terminal)
        command = ["setsid", "--ctty", "wine", ENGINE, *arguments]
        self.process = subprocess.Popen(command, cwd=wine.folder, env=wine.environment, **streams)
        self.output = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        os.close(self.keyboard)
        os.close(self.terminal)
        print(self.screen)

    @property
    def screen(self):
        """Without its escape codes, one of which Wine writes for spaces."""
        text = re.sub(r"\x1b\[\d*C", " ", self.output.decode(errors="replace"))
        return re.sub(r"\x1b\[[?\d;]*.", "", text)

    def press(self, keys):
        os.write(self.keyboard, keys.encode())

    def until(self, condition):
        def is_met():
            has_come = condition()
            while select.select([self.keyboard], [], [], 0)[0]:
                self.output += os.read(self.keyboard, 65536)
            return has_come

        wait_for(is_met)

    def shows(self, text):
        self.until(lambda: text in self.screen)

    def status(self):
        self.until(lambda: self.process.poll() is not None)
        return self.process.returncode


def test_ctrl_c_ends_a_match_with_its_result_and_no_forfeit(wine):
    endless = ["--iq", "1", "--depth", "3", "--games", "100000"]
    with Console(wine, "match", ENGINE, *endless, "--records", "games") as console:
        console.until((wine.folder / "games/game-0004.kgn").exists)
        console.press(CTRL_C)
        console.shows("interrupted after")
        assert console.status() == 1
        assert "Score" in console.screen
        assert "forfeit" not in console.screen


def test_ctrl_c_ends_a_proof_with_what_it_has_found(wine):
    marker = str(10**7 + os.getpid())
    with Console(wine, "solve", "--pits", "8", "--stones", "8", "--movetime", marker) as console:
        console.until(lambda: max(processor_ticks(marker), default=0) > 100)
        console.press(CTRL_C)
        console.shows("Not proven")
        assert console.status() != 0


def test_in_a_console_a_game_is_played_by_keys_and_ctrl_c_loses_nothing(wine):
    with Console(wine, "play", "--pits", "3", "--stones", "2") as console:
        console.shows(">")
        console.press(CTRL_C)
        # Wine gives the press to the handler and not to the line editor, so it counts against the next command.
        console.press("help\r")
        console.until(lambda: ">" in console.screen.partition("> help")[2])
        console.press("a\r")
        console.shows("Game over")
        console.until(lambda: ">" in console.screen.partition("Game over")[2])
        console.press("q\r")
        assert console.status() == 0


def test_a_game_is_played_saved_and_reviewed(wine):
    lines = "a\r\nsave C:\\My Games\\Zoë's game\r\n"
    assert "Game over" in wine.run(ENGINE, "play", "--pits", "3", "--stones", "2", text=lines)
    assert json.loads(wine.run(ENGINE, "review", "--json", "Zoë's game.kgn"))["result"]


def test_the_tournament_client_finds_its_engine_and_plays(wine):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        with wine.start("sower-kgp.exe", f"127.0.0.1:{server.getsockname()[1]}") as client:
            connection, _ = server.accept()
            with connection, connection.makefile() as lines:
                connection.settimeout(120)
                connection.sendall(b"kgp 1 0 0\r\n2 state <3,0,0,2,2,2,2,2,2>\r\n")
                said = list(iter(lambda: next(lines).strip(), "@2 yield"))
                connection.sendall(b"goodbye\r\n")
                assert client.wait(120) == 0
    assert [line for line in said if line.startswith("@2 move")][-1] == "@2 move 2"
