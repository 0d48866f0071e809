"""The same window under Wayland. A headless compositor has no keyboard, so pits are pressed as by a screen reader."""

import os
from pathlib import Path

from desktop import running, wait_for


def test_a_game_and_its_review_under_wayland(launch):
    with running("weston", "--backend=headless-backend.so", "--socket=wayland-test", "--no-config", "--idle-time=0"):
        wait_for(Path(os.environ["XDG_RUNTIME_DIR"], "wayland-test").exists)
        wayland = {"GDK_BACKEND": "wayland", "WAYLAND_DISPLAY": "wayland-test", "DISPLAY": ""}
        window = launch(record='[Pits "3"]\n[Stones "1"]', animated=True, environment=wayland)
        window.play_out(lambda playable: window.activate("{} pit {},".format(*playable[0])))
        window.press("Review Game")
        window.wait_until_shown("Every cost is proven")
        window.kill()
