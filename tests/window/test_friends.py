"""Games by link. `tests/server` has the live ones."""

from desktop import wait_for
from driver import START, library
from engines import board_after
from friends import copy_link, invite


def test_two_windows_play_by_link_and_a_rewritten_past_is_refused(launch, tmp_path):
    ada = launch()
    invite(ada, "Ada")
    ada.wait_until_closed("Play a Friend")
    ada.wait_until_shown("South · Ada")
    ada.keys("3", "6")
    ada.click("Send Your Move$", "push button")
    first = copy_link(ada, "Send Your Move")
    assert first.startswith("sower:#")

    replies = []
    for pit in "12":
        bo = launch(first, home=tmp_path / f"bo{pit}")
        bo.wait_for_board(board_after("3 6"))
        bo.wait_until_said("Your turn")
        bo.keys("ctrl+h", "a", "t", *{"1": "1", "2": "21"}[pit])
        bo.click("Send Your Move$", "push button")
        replies.append(copy_link(bo, "Send Your Move"))
        assert bo.engines() == []
        bo.kill()

    ada.focus()
    ada.keys("n")
    ada.wait_for_board(START)
    ada.paste(f"Here you are: {replies[0]}")
    ada.wait_for_board(board_after("3 6 1"))
    ada.paste(replies[1])
    ada.wait_until_shown("It changes move 3, which has been played")
    [game] = wait_for(lambda: [game for game in library(tmp_path) if game.endswith("1. 3-6 1\n")])
    assert library(tmp_path) == [game]
