"""Sower as a bot for OpenSpiel's `mancala` and `oware`. It needs `pip install "sower-engine[openspiel]"`.

OpenSpiel's player 0 is South. The two agree on every legal move, and on every position but a game's last: there
OpenSpiel leaves Kalah's stones in the rows, and sweeps Oware's into the stores even after a majority.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pyspiel

from ._engine import Engine, EngineSettings, Level, Limits
from ._errors import InputError
from ._notation import Move, Position, Settings, given, position_text

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

__all__ = ["Bot", "rules_of", "to_action", "to_board", "to_move", "to_moves", "to_position", "to_state"]

# In `mancala` an action is the number of a hole. They run from North's store, by South's row and store, to North's row.
_HOLES_A_SIDE = 7
_MANCALA_HOLES = [*range(1, 7), *range(8, 14), 7, 0]


def rules_of(game: pyspiel.Game) -> Settings:
    """The keywords with which Sower plays this game."""
    if _is_oware(game):
        size = game.get_parameters()
        return {"variant": "oware", "pits": size["num_houses_per_player"], "stones": size["num_seeds_per_house"]}
    return {"variant": "kalah", "pits": 6, "stones": 4}


def to_position(state: pyspiel.State) -> str:
    """The FEN of a state. In Oware the past matters too, so for exact answers use `to_moves`."""
    if _is_oware(state.get_game()):
        (player,), stores, rows = (part.split() for part in state.observation_string(0).split("|"))
        counts = [*rows, *stores]
    else:
        *holes, player, _ = (str(round(number)) for number in state.observation_tensor(0))
        counts = [holes[hole] for hole in _MANCALA_HOLES]
    return position_text([*counts, player], has_width=True)


def to_board(game: pyspiel.Game, position: Position) -> tuple[list[int], int]:
    """A position's counts in the order of OpenSpiel's observation tensor, and the player to move."""
    *counts, side = position_text(position, has_width=True).split("-")
    pits = rules_of(game)["pits"]
    if len(counts) != 2 * pits + 2 or not all(map(str.isdecimal, counts)) or side not in ("S", "N"):
        raise InputError(f"{position!r} is not a position of {pits} pits a row")
    if not _is_oware(game):
        counts = [count for _, count in sorted(zip(_MANCALA_HOLES, counts, strict=True))]
    return list(map(int, counts)), "SN".index(side)


def to_move(game: pyspiel.Game, action: int) -> int:
    """The pit that an action sows."""
    pit = action + 1 if _is_oware(game) else action % _HOLES_A_SIDE
    if pit == 0 or action not in range(game.num_distinct_actions()):
        raise InputError(f"{action} is not an action of {game}")
    return pit


def to_action(state: pyspiel.State, move: Move) -> int:
    """The action that sows a pit of the side to move."""
    game = state.get_game()
    actions: dict[Move, int] = {to_move(game, action): action for action in state.legal_actions()}
    if move not in actions:
        raise InputError(f"{move!r} is not legal here; the legal moves are {list(actions)}")
    return actions[move]


def to_moves(state: pyspiel.State) -> list[Move]:
    """The moves that led to a state."""
    game = state.get_game()
    return [to_move(game, action) for action in state.history()]


def to_state(game: pyspiel.Game, moves: Iterable[Move]) -> pyspiel.State:
    """The state after some moves. OpenSpiel has no way to begin from any other position."""
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(to_action(state, move))
    return state


class Bot(pyspiel.Bot):  # type: ignore[misc]  # OpenSpiel has no types.
    """Plays either side. It takes an engine's settings other than the rules, and a limit for each sowing."""

    def __init__(
        self,
        game: pyspiel.Game,
        *,
        level: Level = "maximum",
        movetime: int | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        **settings: "Unpack[EngineSettings]",
    ) -> None:
        pyspiel.Bot.__init__(self)
        given(settings, frozenset({"seed", "ownbook", "threads", "hash", "tablecache"}))
        self._rules = rules_of(game)
        self._limits = Limits(movetime=movetime, depth=depth, nodes=nodes)
        all_settings: EngineSettings = {**settings, **self._rules}
        self._engine = Engine(level, **all_settings)

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.close()

    def restart(self) -> None:
        self._engine.new_game()

    def restart_at(self, state: pyspiel.State) -> None:
        self.restart()

    def step(self, state: pyspiel.State) -> int:
        if rules_of(state.get_game()) != self._rules:
            raise InputError(f"this bot was made for another game than {state.get_game()}")
        self._engine.set_position(moves=to_moves(state))
        return to_action(state, self._engine.best_move(**self._limits))

    def provides_policy(self) -> bool:
        return True

    def get_policy(self, state: pyspiel.State) -> list[tuple[int, float]]:
        return self.step_with_policy(state)[0]

    def step_with_policy(self, state: pyspiel.State) -> tuple[list[tuple[int, float]], int]:
        action = self.step(state)
        return [(action, 1.0)], action


def _is_oware(game: pyspiel.Game) -> bool:
    name = game.get_type().short_name
    if name not in ("mancala", "oware"):
        raise InputError(f"Sower plays OpenSpiel's mancala and oware, not {name}")
    return bool(name == "oware")
