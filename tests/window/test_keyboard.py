"""The keyboard's focus under a window manager, other layouts, and Esc."""

import time

import pytest
from desktop import run, running, wait_for
from driver import START
from engines import board_after

# Keys by their place, whatever the layout prints on them.
DIGIT_3, DIGIT_6, KEY_T, KEY_Y, KEY_I, KEY_N, KEY_Z, SHIFT, CTRL = 12, 15, 28, 29, 31, 57, 52, 50, 37


@pytest.fixture
def openbox(desktop, tmp_path):
    with running("openbox", "--startup", f"touch {tmp_path / 'managed'}"):
        wait_for((tmp_path / "managed").exists)
        yield


@pytest.fixture
def layout(desktop):
    """Sets the layouts, the first of them active."""
    yield lambda names: run("setxkbmap", "-layout", names)
    run("setxkbmap", "-layout", "us")


def press(*codes):
    downs, ups = (("keydown", code) for code in codes), (("keyup", code) for code in reversed(codes))
    run("xdotool", *(word for action in (*downs, *ups) for word in action))


def has_ring(window, hole):
    """Nothing else on the board has this much pure white."""
    return window.pixels(window.wait_until_shown(hole), margin=6).count((255, 255, 255)) > 300


def test_the_focus_is_seen_from_the_first_arrow_until_a_click(openbox, launch):
    window = launch()
    run("xdotool", "mousemove", 0, 0)
    assert not has_ring(window, "South pit 1,")
    window.keys("t", "Right", "Right")
    wait_for(lambda: has_ring(window, "South pit 3,"))
    assert not has_ring(window, "South pit 1,")
    window.keys("Return")
    window.wait_for_board(board_after("3"))
    # The ring is on an empty pit now, which has no preview, and it outlasts GTK's own.
    time.sleep(5.5)
    assert has_ring(window, "South pit 3,")
    window.keys("y")
    wait_for(lambda: len(window.holes()) == 16 and has_ring(window, "South pit 1,"))
    window.click("South pit 6,")
    wait_for(lambda: not has_ring(window, "South pit 1,"))


@pytest.mark.parametrize("layouts", ["fr", "cz", "ir"])
def test_the_digit_row_plays_without_shift(layout, launch, layouts):
    layout(layouts)
    window = launch()
    press(KEY_T)
    press(DIGIT_3)
    window.wait_for_board(board_after("3"))
    if layouts == "fr":
        press(SHIFT, DIGIT_6)
        window.wait_for_board(board_after("3 6"))


@pytest.mark.parametrize("layouts", ["ru", "ru,us", "il", "gr"])
def test_letter_keys_work_on_a_layout_without_latin_letters(layout, launch, layouts):
    layout(layouts)
    window = launch()
    press(DIGIT_3)
    window.wait_for_board(board_after("3"))
    press(CTRL, KEY_Z)
    window.wait_for_board(START)
    press(CTRL, SHIFT, KEY_Z)
    window.wait_for_board(board_after("3"))
    for keys, news in [([KEY_N], "New game"), ([SHIFT, KEY_Y], "5 pits"), ([SHIFT, KEY_I], "Level: IQ 2")]:
        press(*keys)
        window.wait_until_said(news)


@pytest.mark.parametrize("opener", ["ctrl+r", "ctrl+shift+e", "F10", "h"])
def test_escape_does_not_quit_straight_after_it_closed_something(openbox, launch, opener):
    window = launch(record="3")
    before = len(window.names())
    window.keys(opener)
    wait_for(lambda: len(window.names()) > before)
    if opener == "h":
        window.focus("How to Play")
    window.keys("--delay", 300, "Escape", "Escape")
    window.focus()
    window.keys("6")
    window.wait_for_board(board_after("3 6"))
    time.sleep(1.1)
    window.keys("Escape")
    assert window.exit_status() == 0
