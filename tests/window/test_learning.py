"""Hint, analysis, set-up and review, each checked against the solver."""

import re

import pytest
from desktop import run, wait_for
from driver import GAME_OVER, box_of
from engines import ask_engine, script, solved_values

# The move that fills the store the most is not the best one here.
TRAP = "2-0-3-1-2-1-1-3-2-0-0-0-S"


def shown_values(window):
    values = (re.search(r"pit (\d+),.* value ([+−]?\d+) proven", name) for name in window.holes())
    return {int(value[1]): int(value[2].replace("−", "-")) for value in values if value}


@pytest.mark.parametrize(
    "opponent", [[], ["--engine", script("docs/examples/smallest_engine.py")]], ids=["ours", "outside"]
)
def test_hint_and_analysis_are_at_full_strength_against_iq_1(launch, opponent):
    values = solved_values(f"fen {TRAP}")
    weak_move = int(ask_engine("setoption iq 1", f"position fen {TRAP}", "go")[-1].split()[1])
    assert values[weak_move] < max(values.values())
    window = launch(*opponent, record=TRAP)
    window.keys("t", "shift+i", "shift+i", "ctrl+h")
    window.wait_until_shown("North · (Smallest|Sower), IQ 1")
    turn = re.findall(r"\d+", window.wait_until_said(r"Hint: sow pit ([^.]*)")[1])
    for played, pit in enumerate(turn):
        then = solved_values(f"fen {TRAP} moves {' '.join(turn[:played])}")
        assert then[int(pit)] == max(values.values())
    assert ask_engine(f"position fen {TRAP} moves {' '.join(turn)}", "query p1turn") == ["response false"]
    window.keys("ctrl+e")
    wait_for(lambda: shown_values(window) == values, window.holes)


def test_a_position_is_typed_in_and_followed_for_both_sides(launch):
    window = launch()
    window.keys("ctrl+shift+e")
    window.wait_until_shown("House Rules")
    window.type("2 0 3 1 0 1 20 2 1 1 3 2 0 ")
    window.wait_until_shown("Total: 36 stones")
    window.click("North store")
    window.keys("ctrl+a")
    window.type("12")
    window.wait_until_said("Total: 48 stones, as in a game with 4 a pit")
    window.pick("To Move", "North")
    window.keys("ctrl+Return")
    position = "fen 2-0-3-1-0-1-2-1-1-3-2-0-20-12-N"
    wait_for(lambda: shown_values(window) == solved_values(position), window.holes)
    window.keys("1")
    wait_for(lambda: shown_values(window) == solved_values(f"{position} moves 1"), window.holes)
    assert sum("best move" in name for name in window.holes()) == 1


def test_in_set_up_a_click_on_a_hole_or_on_its_count_chooses_it(launch):
    window = launch()
    # The set-up has a panel too, so the holes stay where they are.
    window.keys("F9")
    window.wait_until_shown("No moves yet")
    places = [window.middle_of(window.wait_until_shown(name)) for name in ["South pit 3,", "North store,"]]
    window.keys("ctrl+shift+e")
    window.wait_until_shown("Total: 48")
    for place, count in zip(places, ["7", "11"], strict=True):
        run("xdotool", "mousemove", "--window", window.id, *place, "click", 1, "type", count)
    window.click("North pit 2")
    window.type("9")
    window.wait_until_shown("Total: 67")
    window.keys("ctrl+Return")
    window.wait_for_board("4-4-7-4-4-4-4-9-4-4-4-4-0-11")


def test_a_game_and_its_review_by_keyboard_alone_with_the_solvers_costs(launch):
    start = "2-2-2-2-2-2-2-2-0-0"
    window = launch(record=f"{start}-S")
    moves = []
    window.play_out(lambda playable: (moves.append(playable[0][1]), window.keys(moves[-1])))
    window.wait_until_said(GAME_OVER)
    end = window.board()
    window.keys("ctrl+r")
    window.wait_until_shown("Every cost is proven")

    values = [solved_values(f"fen {start}-S moves {' '.join(moves[:ply])}") for ply in range(len(moves))]
    costs = [max(value.values()) - value[int(pit)] for value, pit in zip(values, moves, strict=True)]
    rows = (re.match(r"Move \d+, \w+ pit (\d), cost (\d+) stone", name) for name in window.names())
    assert [(row[1], int(row[2])) for row in rows if row] == list(zip(moves, costs, strict=True))

    mistake = next(ply for ply, cost in enumerate(costs) if cost)
    window.keys("alt+Down")
    better = window.wait_until_said(rf"It cost {costs[mistake]} stone.* pit (\d) was better")[1]
    assert values[mistake][int(better)] == max(values[mistake].values())
    window.keys("ctrl+shift+r", better)
    window.wait_until_said(f"Pit {better} is best")
    window.keys("Escape")
    window.wait_until_said(f"pit {better} was better")
    window.keys("Escape")
    window.wait_for_board(end)


def test_a_review_beyond_proof_shows_estimates_and_can_be_stopped(launch):
    window = launch(record='[Pits "12"]\n[Stones "12"]\n2 3 4 5')
    window.keys("ctrl+r")
    window.wait_until_shown("Move 1, South pit 2, cost about")
    window.press("Stop")
    window.wait_until_shown("Stopped: 0 of 4 moves proven")


def test_oware_has_analysis_and_review(launch):
    window = launch(record='[Variant "Oware Abapa"]\n1. F f')
    window.keys("ctrl+e")
    wait_for(lambda: sum("value about" in name for name in window.holes()) == 5, window.holes)
    window.keys("ctrl+r")
    window.wait_until_shown("Every cost is an estimate")


def test_the_board_stays_legible_above_the_panel_in_a_narrow_window(launch):
    window = launch(record="3")
    window.resize(440, 640)
    window.keys("F9", "ctrl+e")
    best_line, turn, pit = map(window.wait_until_shown, ["Best line", "Move 1, South", "South pit 1,"])
    wait_for(lambda: box_of(pit).y < box_of(best_line).y < box_of(turn).y)
    wait_for(lambda: box_of(pit).width >= 28, lambda: f"a pit is {box_of(pit).width} pixels wide")
