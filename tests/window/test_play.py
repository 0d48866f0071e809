"""Playing: by keys, by clicks, and with keys pressed at the worst moments."""

import re

from desktop import clipboard, is_alive, run, wait_for
from driver import GAME_OVER, IQ_40, START
from engines import ask_engine, board_after, script


def assert_ended_as_its_record_says(window):
    window.wait_until_said(GAME_OVER)
    window.keys("ctrl+c")
    record = wait_for(lambda: (text := clipboard()).startswith("[Format") and '[Result "*"]' not in text and text)
    pits, stones = (re.search(rf'\[{tag} "(\d+)"', record)[1] for tag in ["Pits", "Stones"])
    moves = " ".join(re.findall(r"\b\d+\b(?!\.)", record.rpartition("]")[2]))
    replies = ask_engine(
        f"setoption pits {pits}", f"setoption stones {stones}", f"move {moves}", "query position", "query gameover"
    )
    assert (replies[0].split()[1][:-2], replies[1]) == (window.board(), "response true")


def test_a_whole_game_by_keys(launch):
    window = launch()
    assert window.board() == START
    window.wait_until_shown("North · Sower, IQ 3")
    window.play_out(lambda playable: window.keys(playable[-1][1]))
    assert_ended_as_its_record_says(window)
    window.press("Harder")
    window.wait_until_shown("North · Sower, IQ 4")
    window.wait_for_board(START)


def test_a_whole_animated_game_by_clicks(launch):
    window = launch(animated=True)
    window.keys("shift+y", "shift+y", "shift+u", "shift+u")
    window.wait_for_board("2-2-2-2-2-2-2-2-0-0")
    window.play_out(lambda playable: window.click("{} pit {},".format(*playable[0]), "push button"))
    assert_ended_as_its_record_says(window)


def test_a_whole_game_against_the_smallest_engine(launch):
    window = launch("--engine", script("docs/examples/smallest_engine.py"))
    window.keys("shift+y", "shift+y", "shift+u")
    window.wait_for_board("3-3-3-3-3-3-3-3-0-0")
    window.wait_until_shown("North · Smallest")
    window.play_out(lambda playable: window.keys(playable[-1][1]))
    assert_ended_as_its_record_says(window)


def test_pits_are_buttons_that_say_what_they_hold_and_do(launch):
    window = launch(record="1-0-2-3-1-0-5-0-S")
    assert window.holes() == [
        "South pit 1, 1 stone, ends in South pit 2, captures 2",
        "South pit 2, 0 stones",
        "South pit 3, 2 stones, ends in North pit 1",
        "South store, 5 stones",
        "North pit 1, 3 stones, threatens a free turn",
        "North pit 2, 1 stone, threatens to capture 2",
        "North pit 3, 0 stones",
        "North store, 0 stones",
    ]
    window.press("South pit 1, 1 stone, ends in South pit 2, captures 2")
    window.wait_until_said("South sowed pit 1, and captured 2 stones")


def test_arrows_and_enter_reach_a_pit_that_has_no_key(launch):
    window = launch(record='[Pits "12"]\n[Stones "1"]')
    window.keys(*["Right"] * 11, "Return")
    window.wait_until_said("South sowed pit 12, and earned a free turn")
    for key, name in [("Up", "North pit 1,"), ("Right", "South store, 1 stone")]:
        window.keys(key)
        window.wait_until_focused(name)


def test_tab_goes_round_the_whole_window(launch):
    window = launch(record='[Pits "2"]\n1')
    window.keys("ctrl+r")
    window.wait_until_shown("Every cost is proven")
    for name in ["Move 1, South pit 1, cost", "Main Menu", "South pit 1,"]:
        assert any(window.tab().startswith(name) for _ in range(30)), f"Tab never reaches {name}"
    # With no buttons under the board.
    window.keys("Escape")
    window.wait_until_gone("Every cost")
    assert any(window.tab() == "Main Menu" for _ in range(10))


def test_a_double_click_plays_one_move(launch):
    # Pit 2 is refilled on the way round, and the last stone earns a free turn.
    window = launch(record="1-6-1-1-0-0-S")
    window.click("South pit 2,", "push button", times=2)
    # Once this key has acted, so have both clicks.
    window.keys("i")
    window.wait_until_said("Level: IQ 4. South sowed pit 2, and earned a free turn")


def test_a_held_key_acts_once(launch):
    window = launch()
    run("xdotool", "keydown", "y", "sleep", 1.2, "keyup", "y", "key", "u")
    window.wait_until_said("New game: 7 pits, 5 stones")
    # An arrow does repeat.
    run("xdotool", "keydown", "Right")
    try:
        window.wait_until_focused("South store")
    finally:
        run("xdotool", "keyup", "Right")


def test_the_toast_undoes_a_whole_run_of_keys(launch):
    window = launch()
    window.keys("3")
    window.wait_for_board(board_after("3"))
    window.keys("n", "y", "u", "i", "g", "a", "t")
    window.wait_until_said("Two players")
    window.press("Undo")
    window.wait_for_board(board_after("3"))
    window.wait_until_shown("North · Sower, IQ 3")


def test_a_storm_of_keys_with_animated_toasts_is_survived(launch):
    window = launch(animated=True)
    for _ in range(3):
        window.keys("--delay", 60, *"nyuigat")
    window.wait_until_said("Two players")
    window.press("Undo")
    window.wait_for_board(START)


def test_keys_act_at_once_while_the_board_animates(launch):
    window = launch(record='[Pits "16"]\n[Stones "30"]', animated=True)
    # The second digit only finishes the first move.
    window.keys("1", "2", "ctrl+c")
    wait_for(lambda: clipboard().split()[-2:] == ["1.", "1"], clipboard)
    window.keys("2", "y")
    window.wait_for_board("30-30-0-0")
    window.keys("1", "Escape")
    assert window.exit_status() == 0


def test_at_iq_40_the_window_stays_alive_and_every_key_acts(launch):
    window = launch()
    window.keys(*IQ_40, "1")
    window.wait_until_said("Sower is thinking")
    window.press("Move Now")
    window.wait_until_said("Sower sowed")

    for key, board in [("n", START), ("ctrl+z", START), ("u", "5-" * 12 + "0-0"), ("y", "5-" * 14 + "0-0")]:
        window.keys("n", "1")
        window.wait_until_said(r"You sowed pit 1\. Sower is thinking")
        window.keys(key)
        window.wait_until_said("Your turn")
        assert window.board() == board

    window.keys("1")
    window.wait_until_said("Sower is thinking")
    waiting = window.board()
    window.keys("g")
    window.wait_until_said("you play North.*Your turn")
    window.keys("g")
    window.wait_until_said("Sower is thinking")
    window.keys("t")
    window.wait_until_said("North’s turn")
    assert window.board() == waiting

    window.keys("t")
    window.wait_until_said("Sower is thinking")
    [engine] = window.engines()
    window.keys("Escape")
    assert window.exit_status() == 0
    wait_for(lambda: not is_alive(engine))


def test_two_games_at_one_level_differ(launch):
    window = launch()
    window.keys("shift+i", "shift+i")
    # At IQ 1, four of North's six replies are equal.
    replies = set()
    for _ in range(20):
        window.keys("n", "1")
        replies.add(window.wait_until_said(r"Sower sowed pits? (\d)")[1])
        if len(replies) > 1:
            return
        window.keys("n")
        window.wait_until_said("New game")
    raise AssertionError(f"every reply was pit {replies}")


def test_the_dialog_starts_a_preset_and_escape_closes_dialogs_before_the_window(launch):
    window = launch()
    for key, title in [("h", "How to Play"), ("ctrl+question", "Keyboard Shortcuts"), ("ctrl+n", "New Game")]:
        window.keys(key)
        window.focus(title)
        window.keys("Escape")
        window.wait_until_closed(title)
    window.keys("ctrl+n")
    window.focus("New Game")
    window.click("Oware$", "label")
    window.press("Start")
    window.wait_until_closed("New Game")
    window.keys("6")
    window.wait_until_said(r"Sower sowed pit [a-f]\. Your turn")
    assert window.board().endswith("-0-0")
    window.keys("F1")
    window.focus("How to Play")
    assert any(window.tab().startswith("Capture twos and threes. If the last") for _ in range(12))
