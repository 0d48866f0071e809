"""Engines that are missing, killed or faulty, and engines that the player adds."""

import os
import shutil
import signal

import pytest
from desktop import is_alive, wait_for
from driver import IQ_40
from engines import BIN, ROOT, board_after, script, stand_in


def test_a_missing_engine_is_explained_and_found_once_it_is_built(launch, tmp_path):
    alone = tmp_path / "alone"
    alone.mkdir()
    shutil.copy(BIN / "sower", alone)
    window = launch(program=alone / "sower", environment={"PATH": "/no/such/folder"})
    window.wait_until_said(f"(?s)not found.*cargo build.*{alone}, /no/such/folder")
    window.keys("1")
    window.wait_for_board(board_after("1"))
    (alone / "sower-engine").symlink_to(BIN / "sower-engine")
    window.press("Restart Engine")
    window.wait_until_said("Sower sowed")


def test_our_engine_is_restarted_without_a_word_when_it_is_killed(launch):
    window = launch()
    window.keys(*IQ_40, "1")
    window.wait_until_said("Sower is thinking")
    [killed] = window.engines()
    os.kill(killed, signal.SIGKILL)
    wait_for(lambda: set(window.engines()) - {killed})
    window.wait_until_said("Sower is thinking")
    assert window.find("Restart Engine", "push button") is None
    window.press("Move Now")
    window.wait_until_said("Sower sowed")


def test_no_engine_outlives_a_killed_window(launch):
    window = launch("--engine", stand_in("mute"))
    window.keys("1", "ctrl+e")
    engines = wait_for(lambda: len(engines := window.engines()) == 2 and engines)
    window.kill()
    wait_for(lambda: not any(map(is_alive, engines)))


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("crashing", "exit status: 1.*the stand-in fell over"),
        ("illegal", "illegal move"),
        ("endless-line", "far more than"),
        ("unflushed", "flush"),
    ],
)
def test_a_faulty_engine_gives_its_message_and_a_way_on(launch, fault, message):
    window = launch("--engine", stand_in(fault))
    window.keys("1")
    window.wait_until_said(f"(?s){message}")
    assert window.board() == board_after("1")
    window.press("Use Sower’s Engine")
    window.wait_until_said("Sower sowed")


def test_a_refused_command_stays_in_its_field_to_be_put_right(launch):
    window = launch()
    window.keys("F9")
    window.click("Engines$", "push button")
    window.click("Engine Command")
    window.type("python3 'bot.py")
    window.keys("Return")
    window.wait_until_shown(".*quote that is never closed")
    window.activate("OK")
    window.wait_until_gone("Cannot Add")
    assert window.text("Engine Command") == "python3 'bot.py"
    window.wait_until_shown("Engine Command").queryEditableText().setTextContents("python3 bot.py")
    window.press("Add")
    window.wait_until_shown("Remove python3 bot.py")
    assert window.text("Engine Command") == ""


def test_an_author_adds_a_script_watches_it_play_and_reloads_it(launch, tmp_path):
    bot = tmp_path / "my bot.py"
    source = (
        "import sys\nprint('ready to sow', file=sys.stderr)\n" + (ROOT / "docs/examples/smallest_engine.py").read_text()
    )
    bot.write_text(source)
    window = launch(record='[Pits "3"]\n[Stones "2"]')
    window.keys("F9")
    window.click("Engines$", "push button")
    window.click("Engine Command")
    # None of these letters may act as a key.
    window.type(script(bot))
    window.keys("Return")
    window.pick("South", "my bot.py")
    window.pick("North", "Sower")
    window.wait_until_shown(r".*(wins, \d+ to|A draw)", "label")
    wait_for(
        lambda: all(line in window.text("Engine Log") for line in ["ready to sow", "id name Smallest", "bestmove"])
    )
    bot.write_text(source.replace("Smallest", "Edited"))
    window.keys("F5")
    window.wait_until_shown("South · Edited")
