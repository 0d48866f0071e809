"""Lessons, puzzles, progress, sound and preferences."""

import json
import os
import re
import wave

from desktop import run, wait_for
from driver import GAME_OVER, START
from engines import ROOT, solved_values


def choose(window, course, page=None):
    window.keys("l")
    window.focus("Learn")
    if page:
        window.click(f"{page}$", "page tab")
    window.activate(course)
    window.wait_until_closed("Learn")


def values_on_board(window):
    [(side, _), *_] = wait_for(window.playable)
    return solved_values(f"fen {window.board()}-{side[0]}")


def solve(window):
    """Plays what the solver finds best, so the puzzle's own answer is put to the proof."""
    while "Well done" not in window.announcement():
        values, before = values_on_board(window), window.board()
        window.keys(max(values, key=values.get))
        wait_for(lambda before=before: window.board() != before and re.search("Right|Well", window.announcement()))


def stored_progress(home):
    path = home / "data/sower/progress.json"
    return json.loads(path.read_text()) if path.exists() else {}


def test_a_lesson_from_the_first_starts_offer_by_keyboard(launch, tmp_path):
    window = launch()
    window.press("New to the game? Learn by playing")
    window.wait_until_said("Sowing. You are South.*press its number")
    window.keys("5")
    window.wait_until_said("Well done!.*That is called sowing")
    window.wait_until_focused("Continue")
    window.keys("Return")
    window.wait_until_said("Find the pit whose stones go far enough")
    task = window.board()
    window.keys("1")
    window.wait_until_said("Not quite. Those stones stopped short")
    window.wait_for_board(task)
    window.keys("5")
    window.wait_until_said("One more point")
    window.keys("Return")
    window.wait_until_said("Sowing skips")
    window.keys("ctrl+h")
    window.wait_until_said("Hint: sow pit 6")
    window.click("South pit 6,")
    window.wait_until_focused("Next Lesson")
    window.keys("Escape")
    window.wait_for_board(START)
    wait_for(lambda: stored_progress(tmp_path).get("lessons") == ["sowing"])

    other = launch()
    assert other.find("New to the game") is None
    other.keys("l")
    other.focus("Learn")
    other.wait_until_shown("Sowing, 3 tasks, done")
    other.wait_until_focused("Free Turns")


def test_the_puzzle_of_the_day_and_then_a_run(launch, tmp_path):
    window = launch()
    choose(window, "Puzzle of the Day", "Puzzles")
    window.wait_until_said("Puzzle of the Day. You play")
    solve(window)
    window.wait_until_said("1 day in a row")
    window.keys("Return")
    window.wait_until_shown("Your rating: 800$")
    values, start = values_on_board(window), window.board()
    window.keys(min(values, key=values.get))
    window.wait_until_said("Not quite.*There is a better move")
    window.wait_until_shown(r"Your rating: 7\d\d \(−\d+\)")
    window.wait_for_board(start)
    solve(window)
    wait_for(lambda: sorted(stored_progress(tmp_path).get("puzzles", {}).values()) == [False, True])


def test_a_lost_game_and_its_mistakes_reach_the_progress_which_can_be_reset(launch, tmp_path):
    window = launch()
    window.keys("shift+y", "shift+y", "shift+u")
    window.wait_for_board("3-3-3-3-3-3-3-3-0-0")
    window.play_out(lambda _: window.keys(min((values := values_on_board(window)), key=values.get)))
    window.wait_until_said(GAME_OVER)
    window.keys("ctrl+r")
    window.wait_until_shown("Every cost is proven")
    choose(window, r"Your Mistakes, \d+ to put right", "Puzzles")
    window.wait_until_said("In your game you played pit")
    solve(window)

    window.keys("l")
    window.focus("Learn")
    window.click("Progress$", "page tab")
    window.wait_until_shown(r"0 wins, 0 draws, 1 loss\. Accuracy.* \d+%")
    window.wait_until_shown("Lessons Done: 0 of 21.*Mistakes Put Right: 1 of")
    window.press("Reset Progress…")
    window.activate("Reset( Reset)?$")
    window.wait_until_shown("Finish a game against the computer")
    wait_for(lambda: stored_progress(tmp_path)["games"] == [])


def players(folder, **scripts):
    """Stands in for the desktop's sound players. Those not given fail noisily, as they do with no audio device."""
    folder.mkdir()
    for name in ["pw-play", "paplay", "aplay"]:
        (folder / name).write_text(f"#!/bin/sh\n{scripts.get(name, 'echo no device >&2; exit 1')}\n")
        (folder / name).chmod(0o755)
    return {"PATH": f"{folder}:{os.environ['PATH']}"}


def test_a_move_is_heard_until_sound_is_turned_off_which_is_remembered(launch, tmp_path):
    heard = tmp_path / "heard.wav"
    environment = players(tmp_path / "players", paplay='cp "$1" draft && mv draft heard.wav')
    window = launch(animated=True, environment=environment)
    window.keys("3")
    wait_for(heard.exists)
    with wave.open(str(heard)) as track:
        assert 1 < track.getnframes() / track.getframerate() < 2, "four stones, and then the free turn"

    window.keys("ctrl+comma")
    window.focus("Preferences")
    window.click("Sound$", "label")
    window.pick("Animation", "Off")
    window.wait_until_shown("Seconds a Move", "spin button").queryValue().currentValue = 5
    window.keys("Escape")
    window.wait_until_closed("Preferences")
    heard.unlink()
    window.keys("6")
    window.wait_until_said("Sower sowed")
    window.keys("ctrl+q")
    assert (window.exit_status(), heard.exists()) == (0, False)
    settings = json.loads((tmp_path / "config/sower/settings.json").read_text())
    assert [settings[key] for key in ["sound", "animation", "thinking_seconds"]] == [False, "off", 5]


def test_a_player_that_hangs_gives_way_to_the_next_however_quick_the_moves(launch, tmp_path):
    environment = players(tmp_path / "players", paplay="exec sleep 100", aplay="touch heard")
    window = launch(environment=environment)
    window.keys("a")
    wait_for((tmp_path / "heard").exists)


def test_with_no_audio_device_nothing_is_said(launch, tmp_path):
    window = launch(environment=players(tmp_path / "players", aplay="touch tried; echo no card >&2; exit 1"))
    window.keys("3")
    wait_for((tmp_path / "tried").exists)
    window.keys("6")
    window.wait_until_said("^Sower sowed")
    assert window.stderr() == ""


def test_the_sounds_are_what_their_command_makes():
    run(ROOT / "gui/sounds/make", "--check")
