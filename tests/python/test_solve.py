import itertools
import pickle
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
import sower
from conftest import ROOT

SMALL = "3-3-3-3-3-3-3-3-0-0-S"
ENDING = "1-0-1-0-0-2-0-1-0-0-1-0-20-22-S"


def solved_cases():
    _, *rows = [row.split("\t") for row in (ROOT / "tests/data/solved.tsv").read_text().splitlines() if row[0] != "#"]
    for capture, position, values, *_ in rows:
        yield capture, position, {pit: int(value) for pit, value in enumerate(values.split(), 1) if value != "."}


def test_every_move_gets_its_known_value_one_at_a_time_and_in_a_batch():
    cases = sorted(solved_cases(), key=lambda case: case[0])
    assert len(cases) > 50
    for capture, group in itertools.groupby(cases, lambda case: case[0]):
        _, positions, values = zip(*group, strict=True)
        batch = sower.solve_many(positions, capture=capture)
        for position, moves, of_batch in zip(positions, values, batch, strict=True):
            for answer in (sower.solve(position, capture=capture), of_batch):
                best = max(moves.values())
                assert (answer.position, answer.moves, answer.value) == (position, moves, best)
                assert (answer.exact, answer.bounds, answer.estimate) == (True, (best, best), best)
                assert moves[answer.best_move] == best


@pytest.mark.parametrize("kind", [list, tuple, iter, np.array, lambda counts: np.array(counts, dtype=np.float32)])
def test_counts_are_in_the_order_of_the_fen(kind):
    counts = [1, 2, 3, 4, 5, 6, 7, 8]
    assert sower.solve(kind(counts)).position == "1-2-3-4-5-6-7-8-S"
    assert sower.solve(kind([*counts, 1])).position == "1-2-3-4-5-6-7-8-N"


def test_a_swap_letters_and_a_tuzdyk_are_read():
    assert list(sower.solve("startpos moves 1", pits=3, stones=2, pie=True).moves) == [1, 2, 3, "swap"]
    answer = sower.solve("0-0-0-1-4-0-0-0-2-0-1-3-18-19-N", variant="oware", outcome=True)
    assert (answer.outcome, answer.best_move, answer.value) == ("win", 3, None)
    board = [0] * 8 + [1, 2, "x"] + [0] * 7 + [80, 79]
    assert "-x-" in sower.solve(board, variant="togyzkumalak").position


def test_a_finished_game_has_a_value_and_no_move():
    answer = sower.solve("0-0-1-1-3-3-S")
    assert (answer.value, answer.outcome, answer.moves, answer.best_move) == (-2, "loss", {}, None)


def test_an_estimate_is_never_a_value():
    for answer in (sower.solve(pits=9, stones=9, movetime=20), *sower.solve_many([[9] * 18 + [0, 0]], movetime=20)):
        assert (answer.value, answer.exact, answer.outcome, answer.reached) == (None, False, None, None)
        assert answer.moves == dict.fromkeys(range(1, 10))
        assert answer.bounds[0] < answer.estimate < answer.bounds[1]
        assert len(answer.estimates) == 9
        assert "value=None" in repr(answer)


def test_a_move_that_was_not_asked_for_has_no_value():
    answer = pickle.loads(pickle.dumps(sower.solve(SMALL, multipv=1)))
    assert (answer.moves, answer.estimates) == ({1: None, 2: 6, 3: None, 4: None}, {2: 6})
    assert [sower.solve(SMALL, target=target).reached for target in (-3, 0, 6, 7)] == [True, True, True, False]


@pytest.mark.parametrize(
    ("position", "settings", "words"),
    [
        ("hello", {}, "'hello' is not a position"),
        (" \n", {}, "empty"),
        ("# a comment", {}, "empty"),
        (",", {}, "position"),
        ("\ufeff\ufeff", {}, "not plain text"),
        (f"{SMALL}\n{SMALL}", {}, "moves"),
        ("4\0", {}, "not plain text"),
        ("\ud800", {}, "not plain text"),
        pytest.param("1-" * 2**20, {}, "longer", id="long"),
        ([], {}, "empty"),
        ([[3, 3], [0, 0]], {}, "one flat row"),
        ([3, float("nan"), 0, 0], {}, "'nan' is not a count"),
        ([3, -1, 3, 3, 0, 0], {}, "'-1' is not a count"),
        ([3, 1.5, 3, 3, 0, 0], {}, "'1.5' is not a count"),
        ([3, "3\n", 3, 3, 0, 0], {}, "is not a count"),
        ([3, "3-3-3", 3, 3, 0, 0], {}, "is not a count"),
        ([4] * 12, {}, "add the stores"),
        ([4] * 12, {"pits": None}, "add the stores"),
        (f"{SMALL} capture=none", {}, "as keywords"),
        (SMALL, {"pits": 6}, "4 pits a row"),
        (SMALL, {"capture": "all"}, "capture takes standard"),
        (SMALL, {"capture": "none\nquit"}, "one word"),
        (SMALL, {"movetime": 0.5}, "milliseconds"),
        (SMALL, {"threads": 0}, "^invalid .*threads takes"),
    ],
)
def test_bad_input_raises_with_its_cause_and_harms_no_later_call(position, settings, words):
    with pytest.raises(sower.InputError, match=words):
        sower.solve(position, **settings)
    with pytest.raises(sower.InputError, match=words):
        list(sower.solve_many([position], **settings))
    assert sower.solve(SMALL).value == 6


def test_what_is_no_position_or_no_setting_is_a_type_error():
    for call in (
        lambda: sower.solve(4),
        lambda: sower.solve(b"3-3-0-0-S"),
        lambda: sower.solve(SMALL, proof="file"),
        lambda: sower.solve_many(SMALL),
        lambda: list(sower.solve_many(np.arange(14))),
    ):
        with pytest.raises(TypeError):
            call()


def test_threads_get_their_own_answers():
    positions = [f"1-{count}-2-2-0-0-S" for count in range(200)]
    with ThreadPoolExecutor(8) as pool:
        assert [answer.position for answer in pool.map(sower.solve, positions)] == positions


@pytest.mark.parametrize("bad", ["nonsense", [4] * 12])
def test_a_bad_position_raises_only_after_the_answers_before_it(bad):
    answers = []
    with pytest.raises(sower.InputError, match="index 3000: "):
        answers.extend(sower.solve_many([ENDING] * 3000 + [bad, ENDING]))
    assert len(answers) == 3000


def test_an_error_of_the_source_comes_as_it_is():
    answers = []
    with pytest.raises(ZeroDivisionError):
        answers.extend(sower.solve_many([1 // count, 1, 0, 0] for count in (1, 1, 0)))
    assert len(answers) == 2


def test_an_endless_source_is_read_only_so_far_ahead():
    counter = itertools.count()
    answers = sower.solve_many(ENDING for _ in counter)
    assert len(list(itertools.islice(answers, 150_000))) == 150_000
    answers.close()
    assert next(counter) <= 300_000


def test_a_slow_source_is_answered_before_it_ends():
    answers = []

    def source():
        while not answers:
            yield SMALL
            time.sleep(0.02)

    for answer in sower.solve_many(source()):
        answers.append(answer.value)
    assert set(answers) == {6}


def test_sources_that_people_have(tmp_path):
    database = sqlite3.connect(":memory:")
    assert [answer.value for answer in sower.solve_many(database.execute("select 3,3,3,3,3,3,3,3,0,0"))] == [6]
    file = tmp_path / "positions"
    file.write_bytes(f"\ufeff{SMALL}\r\n{SMALL}".encode())
    with file.open(encoding="utf-8", newline="") as lines:
        assert [answer.value for answer in sower.solve_many(lines)] == [6, 6]
    assert list(sower.solve_many(pd.DataFrame([[3] * 8 + [0, 0]]))) == [sower.solve(SMALL)] != [sower.solve(ENDING)]
    assert list(sower.solve_many([])) == []


def test_a_checkpoint_is_kept_and_a_bad_one_is_named(tmp_path):
    file = tmp_path / "labels of mine"
    for _ in range(2):
        assert [answer.value for answer in sower.solve_many([SMALL], checkpoint=file)] == [6]
        assert file.read_text().count(SMALL) == 2
    file.write_text("my thesis")
    with pytest.raises(sower.EngineError, match="labels of mine"):
        list(sower.solve_many([SMALL], checkpoint=file))
    assert file.read_text() == "my thesis"


@pytest.mark.parametrize("progress", [True, False])
def test_progress_counts_answers_and_estimates(capsys, monkeypatch, progress):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    list(sower.solve_many([SMALL, [9] * 20], movetime=1200, progress=progress))
    shown = capsys.readouterr().err
    assert ("2/2" in shown and "1 with estimates" in shown) if progress else shown == ""
