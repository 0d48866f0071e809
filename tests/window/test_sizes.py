"""The window and its dialogs at the size of a phone, with large text, and with less motion."""

import pytest
from desktop import wait_for
from driver import NEW_GTK, box_of
from engines import board_after


def is_upright(window):
    first, last = (box_of(window.wait_until_shown(name)) for name in ["South pit 1,", "South pit 2,"])
    return first.x == last.x


def test_every_screen_fits_360_by_640(launch):
    window = launch(record="[TimeControl 7200] 3-6 2-1")
    window.resize(360, 640)
    wait_for(lambda: is_upright(window))
    for key, name in [
        ("F9", "Move 1, South"),
        ("ctrl+k", "Blunder"),
        ("ctrl+r", "Graph of the margin"),
        ("ctrl+shift+e", "To Move"),
        ("ctrl+p", "Copy My Row"),
        ("ctrl+Return", "Enter Them All"),
    ]:
        window.keys(key)
        for node in map(window.wait_until_shown, [name, "Main Menu"]):
            window.middle_of(node)
            assert box_of(node).x + box_of(node).width <= 360, name
        assert window.size() == (360, 640)
    window.keys("n", *["shift+y"] * 6, "F9", "ctrl+e")
    window.wait_until_shown("North pit 16")
    assert window.size() == (360, 640)
    for key, title in [
        ("h", "How to Play"),
        ("ctrl+question", "Keyboard Shortcuts"),
        ("ctrl+n", "New Game"),
        ("ctrl+i", "Game Details"),
    ]:
        window.keys(key)
        window.focus(title)
        width, height = window.size()
        assert (width <= 360, height <= 640) == (True, True), title
        window.keys("Escape")
        window.wait_until_closed(title)


def test_the_reviews_graph_is_whole_in_a_small_window(launch):
    window = launch(record="3-6 2-1")
    window.resize(360, 640)
    window.keys("ctrl+r")
    graph, summary = map(window.wait_until_shown, ["Graph of the margin", "Summary$"])
    wait_for(lambda: 0 < box_of(graph).y + box_of(graph).height < box_of(summary).y < 600)


def test_the_players_names_stay_put_from_turn_to_turn(launch):
    window = launch(record='[South "Ann"]\n[North "Bo"]')
    names = [window.wait_until_shown(name, "label") for name in ["South · Ann", "North · Bo"]]
    before = [(window.middle_of(name), box_of(name).width) for name in names]
    window.keys("1")
    window.wait_until_said("Bo’s turn")
    assert [(window.middle_of(name), box_of(name).width) for name in names] == before


def test_headings_and_captions_grow_with_the_systems_font(launch):
    heights = []
    for points in [11, 22]:
        window = launch(record="[Event Club] [TimeControl 60] 3", settings=f"gtk-font-name=Cantarell {points}\n")
        window.keys("F9")
        labels = [window.wait_until_shown(name, "label") for name in ["Club$", "South$", "South’s turn"]]
        heights.append([window.middle_of(label) and box_of(label).height for label in labels])
        window.kill()
    assert all(large > 1.7 * usual for usual, large in zip(*heights, strict=True)), heights


@pytest.mark.skipif(not NEW_GTK, reason="GTK has this setting from 4.22")
def test_reduced_motion_is_followed(launch):
    window = launch(animated=True, settings="gtk-interface-reduced-motion=reduce\n")
    # During an animation, the second pit would only end it.
    window.keys("t", "1", "2")
    window.wait_for_board(board_after("1 2"))
