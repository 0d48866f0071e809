"""Nothing is lost: the autosave, the settings, and records."""

import re

from desktop import clipboard, wait_for
from driver import START, library, wait_until_saved
from engines import board_after

HOSTILE = """[South "<b>Ann</b> & \\"Co\\""]
[North "{Bo} <span foreground='red'>"]

1. 3-6 {<i>unclosed & "quoted"
on two lines} 2-1
"""


def test_a_killed_window_comes_back_with_its_game_its_settings_and_the_game_before(launch, tmp_path):
    window = launch()
    window.resize(820, 560)
    window.keys("t", "i", "3", "n", "1", "2")
    window.wait_for_board(board_after("1 2"))
    wait_until_saved(tmp_path, "1. 1 2")
    wait_until_saved(tmp_path, '"width": 820')
    window.kill()

    window = launch()
    assert (window.board(), window.size()) == (board_after("1 2"), (820, 560))
    window.keys("t")
    window.wait_until_shown("North · Sower, IQ 4")
    window.keys("ctrl+b")
    window.wait_for_board(board_after("3"))


def test_two_windows_keep_their_own_games(launch, tmp_path):
    first, second = launch(), launch()
    for window, pit in [(first, "1"), (second, "2")]:
        window.focus()
        window.keys("t", pit)
        window.wait_for_board(board_after(pit))
        wait_until_saved(tmp_path, f"1. {pit}")
    first.kill()
    second.kill()
    assert [launch().board(), launch().board()] == [board_after("2"), board_after("1")]


def test_a_save_that_failed_is_tried_again_at_exit(launch, tmp_path):
    (tmp_path / "state").write_text("a file where the folder should be")
    window = launch()
    window.keys("3")
    window.wait_until_said("The game is not being saved")
    (tmp_path / "state").unlink()
    window.keys("ctrl+q")
    assert window.exit_status() == 0
    assert launch().board() == board_after("3")


def test_quitting_asks_first_while_nothing_can_be_written(launch, tmp_path):
    for folder in ["state", "data"]:
        (tmp_path / folder).write_text("a file where the folder should be")
    window = launch(environment={"RUST_LOG": "error"})
    window.keys("3")
    window.wait_until_shown("The game is not being saved")
    window.keys("ctrl+q")
    window.wait_until_shown("Quit and Lose Your Changes")
    (tmp_path / "data").unlink()
    window.activate("Quit Anyway")
    assert window.exit_status() == 0 and "1. 3" in library(tmp_path)[0]


def test_relative_xdg_paths_are_ignored_and_new_folders_are_private(launch, tmp_path):
    window = launch(environment={"HOME": str(tmp_path), "XDG_STATE_HOME": "here", "XDG_CONFIG_HOME": "there"})
    window.keys("3", "v", "ctrl+q")
    assert window.exit_status() == 0
    assert not list(tmp_path.glob("*here/sower"))
    for folder in [".config/sower", ".local/state", ".local/state/sower"]:
        assert (tmp_path / folder).stat().st_mode & 0o777 == 0o700


def test_damaged_files_are_explained_and_set_aside(launch, tmp_path):
    damaged = {
        "config/sower/settings": '{"format": 1, "engines": ["\\u0000"]}',
        "state/sower/game-1": '{"format": 1, "ga',
    }
    for name, text in damaged.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / f"{name}.json").write_text(text)
    window = launch()
    window.wait_until_said("(?s)settings.json is damaged: .*NUL.*game-1.json is damaged: .*line 1")
    window.keys("3")
    window.wait_for_board(board_after("3"))
    assert {name: (tmp_path / f"{name}.damaged-1").read_text() for name in damaged} == damaged


def test_names_and_comments_stay_text_through_saving_and_opening(launch, tmp_path):
    window = launch(record=HOSTILE)
    window.keys("ctrl+shift+s")
    window.choose_file("Save Game", tmp_path / "<b>a & b")
    window.wait_until_said("Saved as <b>a & b.kgn")
    window.keys("n", "ctrl+o")
    window.choose_file("Open Game", tmp_path / "<b>a & b.kgn")
    window.wait_for_board(board_after("3 6 2 1"))
    window.keys("F9")
    for text in [
        'South · <b>Ann</b> & "Co"',
        "North · {Bo} <span foreground='red'>",
        '<i>unclosed & "quoted"\non two lines',
    ]:
        window.wait_until_shown(re.escape(text) + "$", "label")


def test_a_file_is_saved_under_its_own_name_and_offered_again(launch, tmp_path):
    window = launch(record='[Event "Club night"]\n1. 1')
    window.keys("2")
    window.wait_until_shown("• given.kgn$")
    window.keys("ctrl+s")
    window.wait_until_gone("• given.kgn")
    assert re.search(r'(?s)\[Event "Club night"\].*1\. 1 2\n', (tmp_path / "given.kgn").read_text())
    window.keys("n", "ctrl+q")
    assert window.exit_status() == 0

    window = launch()
    # A pointer that rests where the menu opens would choose an item.
    window.point_to(20, 300)
    window.keys("F10")
    window.wait_until_focused("My Games")
    window.keys("Down", "Down", "Right")
    window.wait_until_shown("given.kgn")
    window.keys("Down")
    window.wait_until_focused("given.kgn")
    window.keys("Return")
    window.wait_for_board(board_after("1 2"))


def test_a_wrong_record_is_explained_and_the_game_stays(launch, tmp_path):
    (tmp_path / "wrong.kgn").write_text('[Pits "6"]\n\n1. 3-6 2-1\n2. 3 <b>\n')
    with (tmp_path / "huge.kgn").open("wb") as huge:
        huge.truncate(1 << 34)
    window = launch()
    window.keys("3")
    for name, cause in [("wrong.kgn", "Line 4.*move 2.*empty"), ("huge.kgn", ".*64 MiB")]:
        window.keys("ctrl+o")
        window.choose_file("Open Game", tmp_path / name)
        window.wait_until_shown(cause, "label")
        window.activate("OK")
        window.wait_until_gone(cause)
        window.focus()
        assert window.board() == board_after("3")


def test_one_of_ten_thousand_games_is_chosen_and_saving_it_keeps_the_others(launch, tmp_path):
    games = [f'[South "Ann {number}"]\n[North "Bo"]\n\n1. {number % 2 + 1}' for number in range(1, 10_001)]
    games[1] = '[South "Wrong"]\n\n1. 3-3'
    club = tmp_path / "club.kgn"
    club.write_text("\n\n".join(games))
    window = launch("club.kgn")
    window.wait_until_shown("Game 1 of 10000")
    window.wait_until_shown("2. Cannot be read")
    window.click("Search Games")
    window.type("ann 9877")
    window.keys("Return")
    window.wait_until_shown("South · Ann 9877")
    window.wait_until_focused("North pit")
    window.keys("4", "5", "ctrl+s")
    window.wait_until_said("Saved as club.kgn")
    before, after = club.read_text().split("\n\n[Format")
    assert before == "\n\n".join(games[:9876])
    assert after.endswith("1. 2 4 2. 5\n\n" + "\n\n".join(games[9877:]) + "\n")


def test_several_pasted_games_are_offered_and_a_wrong_paste_is_explained(launch):
    window = launch()
    window.paste('[South "Ann"]\n1. 1\n\n[South "Bo"]\n1. 2')
    window.wait_until_shown("Pasted Games")
    window.click("2. Bo", "list item")
    window.wait_for_board(board_after("2"))
    window.paste('[Pits "6"]\n1. 3-3')
    window.wait_until_shown("Line 2.*move 1.*empty")
    assert window.board() == board_after("2")


def test_games_and_positions_are_copied_and_pasted(launch):
    window = launch()
    window.paste("1. 3–6, 2–1")
    window.wait_for_board(board_after("3 6 2 1"))
    window.keys("ctrl+shift+c")
    wait_for(lambda: clipboard() == board_after("3 6 2 1") + "-S", clipboard)
    window.paste("1-2-3-4-5-6-N")
    window.wait_for_board("1-2-3-4-5-6")


def test_an_oware_game_is_opened_and_saved_as_ogn(launch, tmp_path):
    (tmp_path / "given.ogn").write_text("1. F f")
    window = launch("given.ogn")
    window.wait_for_board("5-5-5-5-4-0-5-5-5-5-4-0-0-0")
    window.keys("ctrl+shift+s")
    window.choose_file("Save Game", tmp_path / "saved")
    window.wait_until_said("Saved as saved.ogn")
    assert re.search(r'(?s)\[Variant "Oware Abapa"\].*1\. F f', (tmp_path / "saved.ogn").read_text())


def test_a_file_is_dropped_on_the_window(launch, tmp_path):
    (tmp_path / "dropped.kgn").write_text("3 6")
    window = launch()
    assert window.board() == START
    window.drop(tmp_path / "dropped.kgn")
    window.wait_for_board(board_after("3 6"))


def test_the_move_list_is_clicked_and_the_game_is_still_there_after_another_move(launch):
    window = launch(record="1. 3-6 2-1")
    window.keys("F9")
    window.click("3$", "push button")
    window.wait_for_board(board_after("3"))
    window.keys("1")
    window.wait_for_board(board_after("3 1"))
    window.press("Back to the Game")
    window.press("Latest Move")
    window.wait_for_board(board_after("3 6 2 1"))
    window.press("Take Back")
    window.wait_for_board(board_after("3 6 2"))
    window.keys("ctrl+shift+z")
    window.wait_for_board(board_after("3 6 2 1"))
