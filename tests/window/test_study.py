"""The study board: variations, annotation, the best line, clocks, and games that end early."""

import json
import re
import shutil
import time

from desktop import clipboard, run, wait_for
from driver import box_of, library, name_of, wait_until_saved
from engines import ROOT, board_after

GAME = '[Event "Club night"]\n[Board "3"]\n[Result "1-0"]\n\n1. 3-6 2-1 2. 5 5\n'


def moves_of(text):
    return " ".join(text.partition("\n\n")[2].split())


def wait_for_record(window, pattern):
    def copied():
        window.keys("ctrl+c")
        return re.search(pattern, " ".join(clipboard().split()))

    wait_for(copied, clipboard)


def set_clock(window, minutes, increment):
    window.keys("ctrl+n")
    window.focus("New Game")
    window.pick("Clock", "Other")
    for name, value in [("Minutes Each", minutes), ("Seconds Added a Move", increment)]:
        window.wait_until_shown(name, "spin button").queryValue().currentValue = value
    window.press("Start")
    window.wait_until_closed("New Game")


def seconds_left(window, side):
    minutes, seconds = name_of(window.wait_until_shown(f"{side}’s clock")).split()[-1].split(":")
    return 60 * int(minutes) + float(seconds)


def test_a_variation_a_comment_and_a_name_are_saved_and_outlive_a_kill(launch, tmp_path):
    window = launch(record=GAME)
    window.keys("alt+Left", "alt+Left", "4", "ctrl+k")
    window.wait_until_focused("Comment")
    window.type("Not <b>5</b> (see {this}) 1")
    window.press("Interesting move")
    window.keys("Escape", "ctrl+i")
    window.focus("Game Details")
    window.type("Ann & Co")
    window.keys("Return")
    window.wait_until_closed("Game Details")
    window.wait_until_shown("South · Ann & Co")
    window.wait_until_shown("• given.kgn")
    window.keys("ctrl+s")
    window.wait_until_said("Saved as given.kgn")
    window.wait_until_gone("• given.kgn")
    saved = (tmp_path / "given.kgn").read_text()
    assert moves_of(saved) == r"1. 3-6 2-1 2. 5 (2. 4!? {Not <b>5</b> (see {this\}) 1}) 2... 5"
    assert all(tag in saved for tag in ['[South "Ann & Co"]', '[Board "3"]', '[Result "1-0"]'])
    wait_until_saved(tmp_path, "Ann & Co")
    window.kill()

    for arguments in [(), ("given.kgn",)]:
        window = launch(*arguments)
        window.wait_for_board(board_after("3 6 2 1 5 5" if arguments else "3 6 2 1 4"))
        window.keys("F9")
        window.wait_until_shown(re.escape("Variation: 2. 4!? Not <b>5</b> (see {this}) 1"))
        window.wait_until_shown("South · Ann & Co")
        window.kill()


def test_a_move_of_a_variation_is_clicked_promoted_deleted_and_brought_back(launch):
    window = launch(record="1. 1 1 (1... 2 2. 6 4) 2. 5")
    window.keys("F9")
    text = window.wait_until_shown("1…", "label")
    _, middle = window.middle_of(text)
    window.point_to(box_of(text).x + 36, middle)
    run("xdotool", "click", 1)
    window.wait_for_board(board_after("1 2"))
    window.keys("alt+Page_Up")
    wait_for_record(window, r"1\. 1 2 \(1\.\.\. 1 2\. 5\) 2\. 6 4$")
    window.keys("alt+v", "alt+Delete")
    window.wait_until_gone("Variation:")
    window.press("Undo")
    window.wait_until_shown("Variation: 1… 1 2. 5")
    window.keys("ctrl+z")
    window.wait_until_shown("Variation: 1… 2 2. 6 4")


def test_the_proven_best_line_is_added_whole(launch):
    window = launch(record='[Pits "4"]\n[Stones "3"]\n1. 1')
    window.keys("F9", "ctrl+e")
    margin = int(re.search(r"by (\d+)", name_of(window.wait_until_shown(".*by .*· proven")))[1])

    def ends_as_foretold():
        window.keys("ctrl+z", "ctrl+shift+z", "ctrl+l")
        window.click("Variation:")
        window.keys("alt+End")
        score = re.search(r"wins, (\d+) to (\d+)", window.wait_until_said("sowed").string)
        window.keys("alt+BackSpace")
        return score and int(score[1]) - int(score[2]) == margin

    wait_for(ends_as_foretold, window.names)


def test_a_review_is_saved_into_the_file(launch, tmp_path):
    window = launch(record='[Pits "3"] [Stones "2"] 1. 1 1 2. 3 3 3. 1 2 4. 2')
    window.keys("ctrl+r")
    window.wait_until_shown("Every cost is proven")
    window.press("Add Review to Game")
    window.wait_until_shown("Variation: 1. 2")
    window.keys("ctrl+s")
    wait_for(lambda: "1. 1?? {Sower: " in moves_of((tmp_path / "given.kgn").read_text()))


def test_a_game_is_lost_on_time(launch):
    window = launch()
    set_clock(window, 0.1, 0)
    window.keys("1")
    window.wait_until_said("You lost on time")
    assert seconds_left(window, "South") == 0 < seconds_left(window, "North")
    wait_for_record(window, r'"0-1".*TimeControl "6\+0".*"South lost on time".* 1\. 1 \{\[%clk 0:00:06\]\}')


def test_a_clock_stops_while_the_window_is_closed(launch):
    window = launch()
    window.keys("t")
    set_clock(window, 10, 0)
    window.keys("1")
    wait_for(lambda: seconds_left(window, "North") < 599)
    began, before = time.monotonic(), seconds_left(window, "North")
    window.keys("ctrl+q")
    assert window.exit_status() == 0
    time.sleep(4)
    window = launch()
    after = seconds_left(window, "North")
    # What is shown is rounded down to a second.
    assert 0 <= before - after <= time.monotonic() - began - 4 + 1
    wait_for(lambda: seconds_left(window, "North") < after)


def test_a_game_is_resigned_from_the_menu(launch):
    window = launch()
    window.keys("1")
    window.wait_until_said("Your turn")
    window.choose_from_menu("Game Menu", "Resign")
    window.wait_until_said("You resigned")
    assert window.playable() == []
    wait_for_record(window, r'Result "0-1".*Termination "South resigned"')


def test_an_autosave_of_the_first_release_opens_with_its_set_aside_line(launch, tmp_path):
    slot = tmp_path / "state/sower/game-1.json"
    slot.parent.mkdir(parents=True)
    shutil.copy(ROOT / "gui/samples/game-format-1-lines.json", slot)
    window = launch()
    window.wait_for_board(board_after("3 1"))
    window.keys("F9", "ctrl+g")
    window.focus("My Games")
    window.click(".*Unfinished, 2 turns", "list item")
    window.wait_until_closed("My Games")
    window.wait_for_board(board_after("3 6 2 1"))
    window.wait_until_shown(re.escape("!? (1... 4) the usual reply"))
    assert json.loads(slot.read_text())["format"] == 3 and len(library(tmp_path)) == 2
    window.keys("ctrl+b")
    window.wait_for_board(board_after("3 1"))


def test_a_game_in_an_old_encoding_that_begins_at_move_17_opens_as_it_was_written(launch, tmp_path):
    tags = '[South "Айгерим Серикова"]\n[North "Данияр Омаров"]\n[FEN "4-4-0-5-5-0-5-5-5-5-4-4-2-0-N"]\n'
    (tmp_path / "old.kgn").write_bytes(f"{tags}\n17... 1 18. 5 3 19. 1\n".encode("cp1251"))
    window = launch("old.kgn")
    window.wait_until_shown("old.kgn: it is not Unicode, and was read as windows-1251")
    window.wait_until_shown("South · Айгерим Серикова")
    window.keys("ctrl+r")
    window.wait_until_shown("Move 19: Айгерим Серикова played pit 1")
