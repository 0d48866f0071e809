"""Avalanche, Togyzkumalak, Mangala, the house rules, the pie rule, other starts, and help with a phone game."""

import re

from desktop import clipboard, wait_for
from driver import START
from engines import ask_engine

AVALANCHE = '[Format "2"]\n[Variant "Avalanche"]\n'


def board_by(options, moves):
    settings = [f"setoption {option}" for option in options]
    return ask_engine(*settings, f"position startpos moves {moves}", "query position")[0].split()[1][:-2]


def open_dialog(window):
    window.keys("ctrl+n")
    window.focus("New Game")


def start(window):
    window.press("Start")
    window.wait_until_closed("New Game")


def test_avalanche_is_chosen_previewed_played_and_explained(launch):
    window = launch()
    open_dialog(window)
    window.click("Avalanche$", "label")
    start(window)
    window.wait_until_shown("Avalanche · 6 pits, 4 stones")
    window.wait_until_shown(r"South pit 1, 4 stones, ends in .* after \d+ relays?")
    window.keys("1")
    window.wait_until_said("Sower sowed")
    window.keys("alt+Home", "alt+Right")
    window.wait_for_board(board_by(["variant avalanche"], "1"))
    window.keys("h")
    window.wait_until_shown("Keep going. If the last stone falls on other stones")


def test_a_score_sheet_is_pasted_and_a_tuzdyk_is_foreseen_made_and_announced(launch):
    window = launch()
    window.paste('[White "Aida"] [Black "Bolat"] 1. 76(10) 98 2. 66 87 3. 12 76 4. 25 78 5. 48')
    window.wait_until_shown("Black pit 3, .*makes a tuzdyk|Bolat pit 3, .*makes a tuzdyk")
    window.keys("3")
    window.wait_until_said("tuzdyk")
    window.keys("ctrl+c")
    wait_for(lambda: "5. 48 36x" in clipboard())


def test_togyzkumalak_is_chosen_played_and_explained(launch):
    window = launch()
    open_dialog(window)
    window.click("Togyzkumalak$", "label")
    start(window)
    window.wait_until_shown("White kazan, 0 stones")
    window.click("White pit 7, 9 stones")
    window.wait_until_said("Sower sowed")
    window.keys("alt+Home", "alt+Right")
    window.wait_for_board(board_by(["variant togyzkumalak"], "7"))
    window.keys("h")
    window.wait_until_shown(".*tuzdyk")


def test_a_whole_game_of_mangala_is_played_by_keys(launch):
    window = launch()
    open_dialog(window)
    window.click("Mangala$", "label")
    start(window)
    window.wait_until_shown("South treasury, 0 stones")
    window.play_out(lambda playable: window.keys(playable[-1][1]))
    counts = [int(count) for count in window.board().split("-")]
    assert sum(counts[-2:]) == 48


def test_a_house_rule_is_asked_shown_and_remembered(launch):
    window = launch()
    open_dialog(window)
    window.click("House Rules$", "label")
    window.pick("What does a last stone take in your own empty pit?", "Nothing")
    window.wait_until_shown("Nothing is captured")
    start(window)
    window.wait_until_shown("Kalah · 6 pits, 4 stones · no captures")
    window.keys("ctrl+q")
    assert window.exit_status() == 0
    window = launch()
    window.keys("n", "h")
    window.wait_until_shown("House rules in force. No captures")


def test_a_fair_start_is_dealt_and_the_solver_finds_it_a_draw(launch):
    window = launch()
    open_dialog(window)
    window.scroll_down("Oware$", 4)
    window.pick("Stones at the Start", "Fair")
    window.wait_until_shown("Uneven pits, proven to be a draw")
    start(window)
    window.wait_until_shown("Kalah · 6 pits, 4 stones · fair start")
    first = window.board()
    assert first != START
    assert sum(map(int, first.split("-"))) == 48
    assert "score cp 0 exact" in " ".join(ask_engine(f"position fen {first}-S", "go solve"))
    wait_for(lambda: window.keys("n") or window.board() not in (first, START))


def test_the_pie_rules_swap_is_offered_once(launch):
    window = launch(record='[Format "2"]\n[Pie "true"]\n1. 3')
    window.press("Swap")
    window.wait_for_board(board_by(["pie true"], "3 swap"))
    window.wait_until_said("North swapped.*South’s turn")
    window.keys("s", "ctrl+c")
    wait_for(lambda: clipboard().split()[-3:] == ["1.", "3", "swap"], clipboard)


def test_a_long_relay_on_the_largest_board_does_not_hold_the_keys_up(launch):
    window = launch(record=f'{AVALANCHE}[Pits "16"]\n[Stones "30"]', animated=True)
    relays = [re.search(r"pit (\d+), .* after (\d+) relays", name) for name in window.holes()]
    pit = max(filter(None, relays), key=lambda relay: int(relay[2]))[1]
    window.activate(f"South pit {pit},")
    window.wait_until_said("South (sows|earns)")
    window.keys("i")
    window.wait_until_said("Level: IQ 4. South sowed")
    assert window.board() == board_by(["variant avalanche", "pits 16", "stones 30"], pit)


def test_a_phone_game_of_avalanche_takes_three_steps_and_its_list_ticks_off(launch):
    window = launch()
    window.keys("ctrl+p")
    window.click("Avalanche$")
    window.press("Me")
    window.wait_until_shown("With best play, you win by 42")
    window.wait_until_shown("Step 26,")
    steps = (re.match(r"Step \d+, pit (\d)", name) for name in window.names())
    line = [step[1] for step in steps if step]
    assert "".join(line) == "63251155613462665262646561"
    window.keys(*line[:3])
    for name in ["Step 3, pit 2, .*, entered", "Step 4, pit 5, .*, next"]:
        window.wait_until_shown(name)
    window.press("Enter Them All")
    window.wait_for_board(board_by(["variant avalanche"], " ".join(line)))
    window.press("Leave")
    window.wait_for_board(START)
    window.wait_until_shown("North · Sower, IQ 3")


def test_a_phones_random_board_is_typed_as_one_row(launch):
    window = launch()
    window.keys("ctrl+p")
    window.wait_until_shown("Copy My Row")
    window.type("5 3 4 5 2 5")
    window.press("Copy My Row")
    window.press("Them")
    window.wait_for_board("5-3-4-5-2-5-5-3-4-5-2-5-0-0")
    window.wait_until_said("Your opponent’s turn")
    window.click("North pit 6,")
    window.wait_until_said(r"Your turn. Next, pit \d")
