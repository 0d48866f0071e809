"""The window's explanations, held against those of `sower-engine review`."""

import json
import re
import subprocess

from desktop import wait_for
from engines import BIN

BEGINNERS_GAME = '[Pits "4"]\n[Stones "3"]\n[South "Human"]\n[North "Sower, IQ 2"]\n\n1. 1 2-4 2. 3 1\n'
# North's pit 1 would capture the 3 stones in South's pit 2.
THREAT = "1-3-1-1-0-1-2-3-S"


def review_of(record):
    command = [BIN / "sower-engine", "review", "--json", "--tablecache", "0", "-"]
    return json.loads(subprocess.run(command, input=record, capture_output=True, text=True, check=True).stdout)


def test_a_beginner_goes_through_a_review_is_shown_why_and_finds_the_better_move(launch, tmp_path):
    report = review_of(BEGINNERS_GAME)
    summary = report["summary"]["south"]
    moment = report["moves"][summary["moments"][0]]
    (tmp_path / "mine.kgn").write_text(BEGINNERS_GAME)
    window = launch("mine.kgn")
    window.wait_until_shown("North · Sower, IQ 2")
    end = window.board()

    window.keys("ctrl+r")
    window.wait_until_shown("Every cost is proven")
    window.wait_until_shown(f"Your accuracy: {summary['accuracy']['percent']}%")
    for praise in summary["went_well"]:
        window.wait_until_shown(re.escape(praise))
    window.click(f"Move {moment['number']}: South played pit {moment['pit']}", "list item")
    window.wait_until_said(re.escape(moment["explanation"]["text"]))
    before = moment["position"].removesuffix("-S")
    window.wait_for_board(before)

    window.press("Show Me")
    window.wait_until_shown(f"If South plays pit {moment['better']}")
    wait_for(lambda: window.board() != before)
    window.wait_until_shown("Retry This Move")
    window.wait_for_board(before)

    window.keys("ctrl+shift+r", str(moment["pit"]))
    window.wait_until_said("There is a better move")
    window.keys("ctrl+shift+r", str(moment["better"]))
    window.wait_until_said(f"Pit {moment['better']} is best. Well found")
    window.keys("Escape", "Escape")
    window.wait_for_board(end)


def test_a_threat_is_previewed_and_a_hint_says_why(launch):
    window = launch(record=THREAT)
    victim = window.wait_until_shown("South pit 2,")
    plain = window.pixels(victim)
    window.point_at(window.wait_until_shown("North pit 1, 1 stone, threatens to capture 4"))
    wait_for(lambda: window.pixels(victim) != plain)

    window.keys("ctrl+h")
    window.wait_until_said("Hint: sow pit 3, then 2. Pit 3 earns a free turn")
    window.keys("ctrl+shift+h")
    wait_for(lambda: window.board() != THREAT.removesuffix("-S"))
    window.keys("1")
    window.wait_for_board(THREAT.removesuffix("-S"))
