import re

import pytest
import sower
from conftest import ROOT
from sower._engine import _BEGINNER_RANDOMNESS

VARIANTS = ["kalah", "avalanche", "oware", "togyzkumalak", "mangala"]


def game_of(engine):
    engine.new_game()
    while not engine.is_over:
        engine.play(nodes=200)
    return engine.history


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("level", ["beginner", 2, "maximum"])
def test_every_game_is_played_to_its_end_at_every_level(variant, level):
    with sower.Engine(level, variant=variant) as engine:
        moves = game_of(engine)
        (south, north), last = engine.stores, engine.position
        assert engine.result == ("S" if south > north else "N" if north > south else "draw")
        assert (engine.legal_moves, engine.analyse()) == ([], [])
        with pytest.raises(sower.InputError, match="over"):
            engine.play()
        engine.set_position(moves=moves)
        assert engine.position == last


def test_beginner_is_the_games_own():
    source = (ROOT / "engine/common/protocol/src/level.rs").read_text()
    arms = re.findall(r"(Variant::.*) => (\d+),", source)
    assert {
        name.lower(): int(share) for arm, share in arms for name in re.findall(r"::(\w+)", arm)
    } == _BEGINNER_RANDOMNESS


def test_the_clients_limits_are_the_engines():
    with sower.Engine(1, pits=16, stones=30, pie=True) as engine:
        engine.move(1)
        reports = engine.analyse()
        assert len(reports) == len(engine.legal_moves) == 17
        most = reports[0].bounds[1]
        engine.set_position([most - 1, 1, 0, 0])
        with pytest.raises(sower.InputError):
            engine.set_position([most, 1, 0, 0])


def test_games_differ_unless_there_is_a_seed():
    def games(**settings):
        with sower.Engine("beginner", **settings) as engine:
            return [game_of(engine) for _ in range(3)]

    assert games() != games()
    assert games(seed=5) == games(seed=5)


def test_the_game_can_be_set_changed_and_read():
    with sower.Engine(pie=True, seed=None) as engine:
        engine.move(3)
        assert (engine.side, engine.legal_moves, engine.result) == ("N", [1, 2, 3, 4, 5, 6, "swap"], None)
        engine.move("swap", "A")
        engine.undo()
        assert (engine.history, engine.stores) == ([3, "swap"], (0, 1))
        engine.set_position("startpos # a comment", [2])
        assert engine.history == [2]
        engine.set_position([1, 2, 3, 4, 5, 6, 1], [2])
        assert engine.position == "2-3-4-0-5-7-S"


def test_analysis_tells_proofs_from_estimates():
    with sower.Engine(pits=4, stones=3) as engine:
        reports = engine.analyse(solve=True)
        assert [(report.move, report.value) for report in reports] == [(2, 6), (3, 2), (4, -2), (1, -6)]
        engine.level = 2
        for report in engine.analyse():
            assert (report.value, report.exact, report.outcome, report.depth) == (None, False, None, 2)
    with sower.Engine(pits=5, stones=3, capture="empty") as engine:
        (report,) = engine.analyse(target=8, multipv=1)
        assert report.outcome == "win" and 8 <= report.bounds[0] <= report.estimate <= report.bounds[1]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda engine: engine.move(6, 9), "move 2 of 2"),
        (lambda engine: engine.move("1\nquit"), "one word"),
        (lambda engine: engine.move("#"), "one word"),
        (lambda engine: engine.set_position("3-3"), "not a position"),
        (lambda engine: engine.set_position("startpos\nquit"), "quit"),
        (lambda engine: engine.set_position(moves=[3, 3]), "is empty"),
        (lambda engine: engine.play(movetime=0.5), "milliseconds"),
        (lambda engine: engine.analyse(multipv=0), "multipv takes"),
        (lambda engine: setattr(engine, "level", -1), "iq takes"),
        (lambda engine: setattr(engine, "level", "hard"), "a level is"),
    ],
)
def test_a_refusal_changes_nothing(call, words):
    with sower.Engine(3, seed=0) as engine:
        engine.move(3)
        with pytest.raises(sower.InputError, match=words):
            call(engine)
        assert (engine.level, engine.history, engine.best_move()) == (3, [3], 6)
        engine.undo()
        assert engine.history == []


def test_a_bad_setting_leaves_no_engine_and_a_closed_one_says_so():
    with pytest.raises(sower.InputError, match="pits takes a whole number from 1 to 16"):
        sower.Engine(pits=17)
    with pytest.raises(TypeError, match="colour"):
        sower.Engine(colour="red")
    with sower.Engine() as engine:
        pass
    with pytest.raises(sower.EngineError, match="closed"):
        engine.play()
