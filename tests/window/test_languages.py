"""The window in other languages."""

import json
import re
import subprocess

import pytest
from desktop import clipboard, wait_for
from engines import ROOT
from languages import Tourist, catalogue, tour

# The names of programs and of widgets' classes, and the stand-in engine's own words.
NOT_OURS = re.compile(r"Sower\w*|Gtk\w+|Adw\w+|Stand-in \(crashing\)|\n  .*|python3 bot.py")


def words(texts):
    return {word.lower() for text in texts for word in re.findall(r"[^\W\d_]{2,}", re.sub(r"\{\w+\}", "", text))}


def test_every_sentence_is_in_every_catalogue():
    done = subprocess.run([ROOT / "gui/po/update", "--check"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("language", ["fr", "qps:fr"])
def test_no_english_is_left_and_nothing_is_cut_off_on_a_phone(desktop, tmp_path, language):
    french = catalogue("fr")
    english = words(french) - words(french.values())
    flaws = {}
    for window, screen in tour(tmp_path, language, (360, 640)):
        texts, cut_off = window.look()
        # A player's name may be of any length.
        cut_off = [text for text in cut_off if "· Stand-in" not in text]
        left = [text for text in texts if words([NOT_OURS.sub("", text)]) & english]
        if left or cut_off:
            flaws[screen] = {"English": left, "cut off": cut_off}
    assert not flaws, json.dumps(flaws, indent=1, ensure_ascii=False)


def test_right_to_left_text_keeps_numbers_in_order(desktop, tmp_path):
    (tmp_path / "game.kgn").write_text("2-2-2-2-2-2-2-2-0-0-S 1 1 3 3")
    window = Tourist(tmp_path, "qpm", "game.kgn")
    try:
        window.see("South pit 1, 1 stone")
        window.keys("ctrl+r")
        window.see("Every cost is proven")
        numbers = [name for name in window.names() if re.fullmatch(r"\W*(−\d+|\d+\.)\W*", name)]
        assert any("−" in name for name in numbers) and any("1." in name for name in numbers)
        assert [name for name in numbers if (name[0], name[-1]) != ("\u2068", "\u2069")] == []
    finally:
        window.kill()


def test_a_game_saved_in_one_language_resumes_in_another(launch, tmp_path):
    french = Tourist(tmp_path, "fr")
    try:
        french.keys("3", "6")
        french.see("Sower a semé")
        french.see("Your turn")
        french.keys("ctrl+c")
        record = wait_for(lambda: "3-6" in (copied := clipboard()) and copied)
        french.keys("ctrl+q")
        assert french.exit_status() == 0
    finally:
        french.kill()
    assert '[South "Human"]\n[North "Sower, IQ 3"]' in record
    english = launch()
    english.wait_until_said("Sower sowed")
    english.keys("ctrl+c")
    english.wait_until_said("Game copied")
    assert clipboard() == record
