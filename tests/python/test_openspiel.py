import random

import pyspiel
import pytest
import sower
from sower import openspiel

SMALL_OWARE = "oware(num_houses_per_player=4,num_seeds_per_house=3)"


def observed(state):
    """The counts and the player, read apart from the code under test."""
    tensor = state.observation_tensor(0)
    if state.get_game().get_type().short_name == "mancala":
        return [round(count) for count in tensor[:14]], state.current_player()
    size = state.get_game().get_parameters()
    seeds = 2 * size["num_houses_per_player"] * size["num_seeds_per_house"]
    return [round(share * seeds) for share in tensor], state.current_player()


@pytest.mark.parametrize(("name", "games"), [("mancala", 1000), ("oware", 1000), (SMALL_OWARE, 100)])
def test_random_games_map_both_ways(name, games):
    game, dice = pyspiel.load_game(name), random.Random(1)
    with sower.Engine(**openspiel.rules_of(game)) as engine:
        for _ in range(games):
            state = game.new_initial_state()
            engine.new_game()
            while not state.is_terminal():
                position, moves = engine.position, engine.legal_moves
                assert openspiel.to_position(state) == position
                assert openspiel.to_board(game, position) == observed(state)
                assert [openspiel.to_move(game, action) for action in state.legal_actions()] == moves
                assert [openspiel.to_action(state, move) for move in moves] == state.legal_actions()
                move = dice.choice(moves)
                state.apply_action(openspiel.to_action(state, move))
                engine.move(move)
            assert state.returns()[0] == {"S": 1, "draw": 0, "N": -1}[engine.result]
            assert openspiel.to_moves(state) == engine.history
            assert openspiel.to_state(game, engine.history).history() == state.history()


def mcts(game, seed):
    return pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, 1000, 100, True, seed, False)


def test_the_bot_wins_every_game_of_mancala_as_first_player():
    game = pyspiel.load_game("mancala")
    with openspiel.Bot(game) as bot:
        scores = [pyspiel.evaluate_bots(game.new_initial_state(), [bot, mcts(game, seed)], seed) for seed in range(20)]
    assert scores == [[1, -1]] * 20


@pytest.mark.parametrize("name", ["mancala", "oware", SMALL_OWARE])
def test_the_bot_beats_random_play_as_second_player_from_the_middle_of_a_game(name):
    game = pyspiel.load_game(name)
    with openspiel.Bot(game, nodes=5000, seed=0) as bot:
        players = [pyspiel.make_uniform_random_bot(0, 1), bot]
        assert pyspiel.evaluate_bots(openspiel.to_state(game, [1, 2]), players, 1) == [-1, 1]


def test_what_does_not_map_is_refused():
    game = pyspiel.load_game("mancala")
    for call in (
        lambda: openspiel.Bot(pyspiel.load_game("chess")),
        lambda: openspiel.to_move(game, 7),
        lambda: openspiel.to_state(game, [3, 3]),
        lambda: openspiel.to_board(game, "3-3-0-0-S"),
    ):
        with pytest.raises(sower.InputError):
            call()
    with openspiel.Bot(game, level=3, seed=0) as bot:
        assert bot.get_policy(game.new_initial_state()) == [(3, 1.0)]
        with pytest.raises(sower.InputError, match="another game"):
            bot.step(pyspiel.load_game("oware").new_initial_state())
    with pytest.raises(TypeError, match="capture"):
        openspiel.Bot(game, capture="empty")
