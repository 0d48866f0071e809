"""The real window against a real browser and another window, through the real server."""

import contextlib
import json
import os
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from desktop import PATIENCE, run, wait_for
from driver import library
from engines import board_after
from friends import copy_link, invite, sow_last

ROOT = Path(__file__).resolve().parents[2]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    def __init__(self, folder):
        self.port, self.folder = free_port(), folder
        self.start()

    def start(self):
        program, site = os.environ["SOWER_SERVER"], os.environ["SOWER_SITE"]
        flags = ["--listen", f"127.0.0.1:{self.port}", "--page", site, "--proxy", "127.0.0.1"]
        self.process = subprocess.Popen([program, *flags], cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for(lambda: is_listening(self.port))

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.kill()


@contextlib.contextmanager
def nginx(folder, server):
    """The manual's configuration, on loopback, and with a certificate that nobody has signed."""
    port, key, certificate = free_port(), folder / "privkey.pem", folder / "fullchain.pem"
    request = ["-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(
        ["openssl", "req", "-x509", *request, "-keyout", key, "-out", certificate],
        check=True,
        stderr=subprocess.DEVNULL,
    )
    site = (ROOT / "docs/examples/nginx.conf").read_text().replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("/etc/letsencrypt/live/sower.example.org", str(folder)).replace(":8000", f":{server.port}")
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {paths} {site} }}"
    (folder / "nginx.conf").write_text(main)
    with subprocess.Popen(["/usr/sbin/nginx", "-e", folder / "nginx.log", "-c", folder / "nginx.conf"]) as proxy:
        try:
            wait_for(lambda: is_listening(port))
            yield f"https://127.0.0.1:{port}/"
        finally:
            proxy.terminate()


def test_the_window_plays_a_whole_game_against_a_browser_that_comes_through_the_proxy(launch, server, tmp_path):
    window = launch()
    invite(window, "Ada", f"127.0.0.1:{server.port}")
    window.focus("Share the Link")
    window.middle_of(window.wait_until_shown("QR code"))
    run("import", "-window", window.id, tmp_path / "code.png")
    link = copy_link(window, "Share the Link")
    assert run("zbarimg", "--quiet", "--raw", "--nodbus", tmp_path / "code.png").strip() == link
    window.wait_until_said("Waiting for your friend")
    with nginx(tmp_path, server) as proxy:
        command = ["node", Path(__file__).with_name("browser_player.js"), f"{proxy}#{link.partition('#')[2]}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as browser:
            try:
                window.wait_until_shown("North · <b>Bo</b>")
                window.play_out(lambda playable: window.keys(playable[-1][1]))
                theirs = browser.communicate(timeout=PATIENCE)[0]
            finally:
                browser.terminate()
        [own] = wait_for(lambda: [game for game in library(tmp_path) if 'Result "*"' not in game])
        assert own.partition("\n\n")[2].strip() == theirs.partition("\n\n")[2].strip() != ""
        window.press("Review Game")
        window.wait_until_shown(".*[Aa]ccuracy")

        window.paste(f"{proxy}#live=00000000abcd&format=2")
        window.wait_until_shown(".*certificate")


def test_two_windows_go_on_after_a_stall_a_restart_and_a_kill_and_log_no_secret(launch, server, tmp_path):
    ada = launch(animated=True)
    invite(ada, "Ada", f"127.0.0.1:{server.port}")
    link = copy_link(ada, "Share the Link")
    bo = launch(link, home=tmp_path / "bo", environment={"RUST_LOG": "trace"})
    bo.focus("Ada invites you to play")
    bo.click("Accept$", "push button")
    bo.wait_until_closed("Ada invites you to play")

    ada.focus()
    wait_for(ada.playable)
    server.process.send_signal(signal.SIGSTOP)
    ada.keys("1")
    ada.wait_until_said("Your move will be sent")
    server.process.send_signal(signal.SIGCONT)
    bo.wait_for_board(board_after("1"))

    server.kill()
    bo.focus()
    bo.wait_until_said("No connection")
    bo.keys("1")
    server.start()
    ada.wait_for_board(board_after("1 1"))

    bo.kill()
    ada.focus()
    ada.wait_until_said("Your opponent is away")
    sow_last(ada)
    log = bo.take_stderr()
    key = json.loads((tmp_path / "bo/data/sower/key.json").read_text())["key"]
    assert "Opened(Secret)" in log and key not in log and "secret" not in log and b"secret".hex() not in log
    bo = launch(home=tmp_path / "bo")
    bo.wait_for_board(board_after("1 1 6"))
    sow_last(bo)
    ada.wait_for_board(bo.board())
