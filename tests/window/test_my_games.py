"""My Games, the open file and Explore, as a coach would use them."""

import json
import subprocess

import pytest
from desktop import wait_for
from driver import START, box_of, library, wait_until_saved
from engines import BIN, board_after

ENDED = '[South "Léa"] [North "Sam"] [Date "2026.03.14"] [Result "0-1"] [Termination "South lost on time"]\n1. 3-6 2-1'


def tournament(home, games):
    path = home / "club.kgn"
    path.write_text("\n\n".join(f'[South "Ann {nth}"]\n[Result "1-0"]\n1. 1 {nth % 6 + 1}' for nth in range(games)))
    return path


def keep(home, **games):
    (home / "data/sower/games").mkdir(parents=True, exist_ok=True)
    for name, text in games.items():
        (home / f"data/sower/games/{name}.kgn").write_text(text)


def comment(window, text):
    window.keys("ctrl+k")
    window.wait_until_focused("Comment")
    window.type(text)
    window.keys("Escape")
    window.wait_until_focused(("South pit", "North pit"))


def my_games(window):
    window.keys("ctrl+g")
    window.focus("My Games")


def test_notes_outlast_looking_at_every_other_game_and_reopening_and_are_listed_once(launch, tmp_path):
    club = tournament(tmp_path, 33)
    window = launch("club.kgn")
    window.wait_until_shown("Game 1 of 33")
    comment(window, "mine")
    window.keys(*["ctrl+Next"] * 32)
    window.wait_until_shown("Game 33 of 33")
    window.keys("n", "ctrl+q")
    assert window.exit_status() == 0 and "mine" not in club.read_text()

    window = launch("club.kgn")
    window.wait_until_shown("• club.kgn")
    window.wait_until_shown("1. Ann 0 .*not saved")
    window.wait_until_shown("mine$", "label")
    window.keys("ctrl+s")
    window.wait_until_gone("• club.kgn")
    assert (club.read_text().count("{mine}"), club.read_text().count("[South")) == (1, 33)
    [kept] = library(tmp_path)
    assert "{mine}" in kept


def test_a_save_overwrites_neither_an_editor_nor_a_second_window(launch, tmp_path):
    club = tournament(tmp_path, 3)
    first, second = launch("club.kgn"), launch("club.kgn")
    second.keys("ctrl+Next")
    second.wait_until_shown("Game 2 of 3")
    comment(second, "second")
    second.keys("ctrl+s")
    wait_for(lambda: "{second}" in club.read_text())
    club.write_text(edited := club.read_text() + "{editor}\n")

    first.focus()
    comment(first, "first")
    first.keys("ctrl+s")
    first.wait_until_shown("“club.kgn” Has Changed on Disk")
    assert club.read_text() == edited
    first.activate("Keep Both")
    wait_for(lambda: all(word in club.read_text() for word in ["{first}", "{second}", "{editor}"]), club.read_text)
    assert club.read_text().count("[South") == 3


def test_every_window_and_the_terminal_share_one_list(launch, tmp_path):
    first, second = launch(), launch()
    for window, keys in [(first, ["t", "1", "n", "2"]), (second, ["t", "4"])]:
        window.focus()
        window.keys(*keys)
        window.wait_for_board(board_after(keys[-1]))
        window.keys("ctrl+q")
        assert window.exit_status() == 0
    window = launch()
    my_games(window)
    window.wait_until_shown("3 games")
    play = [BIN / "sower-engine", "play", "--side", "both"]
    environment = {"XDG_DATA_HOME": tmp_path / "data", "XDG_CACHE_HOME": tmp_path / "cache"}
    subprocess.run(play, input=b"resume\n1\nn\n5\n", env=environment, check=True, stdout=subprocess.DEVNULL)
    window.wait_until_shown("4 games")
    window.wait_for_board(board_after("4 1"))


@pytest.mark.parametrize(
    ("games", "answer", "explained", "left"),
    [(1, "Add", "(?s)Add keeps the game.*Replace erases that game", 2), (4, "Replace", "(?s).*erases those 4", 1)],
)
def test_saving_onto_a_file_offers_add_and_replace(launch, tmp_path, games, answer, explained, left):
    club = tournament(tmp_path, games)
    window = launch()
    window.keys("3", "ctrl+s")
    window.choose_file("Save Game", club)
    window.wait_until_shown(explained, "label")
    window.activate(f"{answer}( {answer})?$")
    wait_for(lambda: "Human" in club.read_text())
    assert club.read_text().count("[South") == left


def test_a_deleted_variation_is_restored_after_a_move_and_a_restart(launch, tmp_path):
    window = launch(record="1. 1 (1. 2 {sly})")
    window.keys("alt+v", "alt+Delete", "alt+End", "3")
    window.wait_for_board(board_after("1 3"))
    window.keys("ctrl+q")
    assert window.exit_status() == 0
    window = launch()
    window.keys("alt+Insert")
    window.wait_for_board(board_after("2"))
    wait_for(lambda: "1. 1 (1. 2 {sly}) 1... 3" in library(tmp_path)[0])


def test_games_are_found_exported_deleted_restored_and_opened_with_their_review(launch, tmp_path):
    keep(tmp_path, ended=ENDED, going='[South "<b>Bo</b>"]\n1. 1', torn="3 3")
    window = launch()
    my_games(window)
    rows = [window.wait_until_shown(name, "list item") for name in ["torn.kgn. Cannot", "<b>Bo</b>.*Unfinished", "Léa"]]
    assert [row.getIndexInParent() for row in rows] == [0, 1, 2]
    window.type("lea")
    window.wait_until_shown("1 game$")
    window.click("Choose Léa")
    window.press("Export…")
    window.choose_file("Export Games", tmp_path / "lea", then="My Games")
    window.wait_until_shown("lea.kgn now holds 1 game")
    assert "South lost on time" in (tmp_path / "lea.kgn").read_text()
    window.press("Delete")
    window.wait_until_shown("No game is found")
    assert library(tmp_path, "deleted") == [ENDED]
    window.press("Undo")
    window.click("Léa – Sam. Léa lost on time. Kalah 6×4 · 2026.03.14", "list item")
    window.wait_until_closed("My Games")
    window.wait_until_shown("Sam’s accuracy")
    assert len(library(tmp_path)) == 3 and ENDED in library(tmp_path)


def test_the_progress_chart_opens_a_game_with_its_review(launch):
    window = launch()
    window.keys("3")
    window.choose_from_menu("Game Menu", "Resign")
    window.wait_until_said("You resigned")
    window.keys("n")
    window.wait_for_board(START)
    window.choose_from_menu("Main Menu", "Your Progress")
    window.focus("Learn")
    window.click("Open the game: Lost to IQ 3")
    window.wait_until_closed("Learn")
    window.wait_for_board(board_after("3"))
    window.wait_until_shown("Your accuracy")


def test_explore_counts_the_library_and_the_file_beside_the_engines_values(launch, tmp_path):
    keep(tmp_path, ended=ENDED)
    tournament(tmp_path, 3)
    window = launch("club.kgn")
    window.wait_until_shown("Game 1 of 3")
    window.keys("alt+Home", "ctrl+shift+g")
    window.wait_until_shown("Pit 3, 1 game, 0 wins, 0 draws, 1 loss, value \\+8 proven")
    window.click("Pit 1, 3 games, 3 wins", "list item")
    window.wait_for_board(board_after("1"))
    window.wait_until_shown("3 games went on from here")
    assert library(tmp_path) == [ENDED]


def test_names_are_remembered_and_a_result_is_edited(launch, tmp_path):
    window = launch()
    window.keys("t", "ctrl+n")
    window.focus("New Game")
    for side, name in [("South", "Léa"), ("North", "Sam")]:
        window.wait_until_shown(f"{side}’s Name", "text").queryEditableText().setTextContents(name)
    window.press("Start")
    window.wait_until_closed("New Game")
    window.keys("1")
    window.wait_until_said("Léa sowed pit 1. Sam’s turn")
    window.keys("ctrl+i")
    window.focus("Game Details")
    window.pick("Result", "Léa wins, 1-0")
    window.press("Apply")
    window.wait_until_closed("Game Details")
    window.press("Rematch")
    window.wait_until_said("Games won: Léa 1, Sam 0")
    wait_until_saved(tmp_path, '"Sam"')
    launch().wait_until_shown("North · Sam")


def test_a_narrow_window_shows_the_house_rules(launch):
    window = launch(record='[Leftovers "nobody"] [Pie "true"]')
    window.resize(360, 640)
    assert box_of(window.wait_until_shown("Leftovers don’t count, pie rule$", "label")).height > 0


def test_text_runs_as_the_language_that_sower_chose(launch):
    """GTK has Arabic if its catalogues are installed, and Sower has not."""
    window = launch(environment={"LANGUAGE": "ar"})
    assert box_of(window.wait_until_shown("Game Menu")).x < box_of(window.wait_until_shown("Main Menu")).x


def test_recent_files_follow_the_desktops_setting(launch, tmp_path):
    def recent(settings):
        window = launch(record="1. 1", settings=settings)
        window.keys("ctrl+q")
        assert window.exit_status() == 0
        return json.loads((tmp_path / "config/sower/settings.json").read_text())["recent"]

    assert recent("") == [str(tmp_path / "given.kgn")]
    assert recent("gtk-recent-files-enabled=0\n") == []


def test_the_list_is_worked_by_keys_alone(launch, tmp_path):
    keep(tmp_path, ended=ENDED, going='[South "Bo"]\n1. 1')
    window = launch()
    my_games(window)
    window.click("Choose Bo")
    window.keys("Delete")
    wait_for(lambda: len(library(tmp_path, "deleted")) == 1)
    window.click("Choose Léa")
    window.keys("ctrl+f")
    window.type("nobody")
    window.wait_until_shown("No game is found")
