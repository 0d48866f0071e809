"""Sower's mancala engine and solver.

A position is a FEN, or its counts in the same order: South's pits, North's pits, South's store and North's store. Each
row is in sowing order. A value is the final margin in stones for the side to move, and a time is in milliseconds.
"""

from ._engine import Engine, Level, Report
from ._errors import EngineError, InputError, SowerError
from ._notation import Move, Position
from ._process import engine_path
from ._solver import release, solve, solve_many
from ._values import Answer

__all__ = [
    "Answer",
    "Engine",
    "EngineError",
    "InputError",
    "Level",
    "Move",
    "Position",
    "Report",
    "SowerError",
    "engine_path",
    "release",
    "solve",
    "solve_many",
]
