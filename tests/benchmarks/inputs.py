"""Games and positions for the benchmarks, made from a seed by random play and by the engine's levels."""

import random
import subprocess
from functools import cache

from driver import ENGINE, Engine

# Weak play leaves the book at once, and strong play keeps the stones on the board.
LEVELS = [("1", "85"), ("2", "30"), ("3", "10"), ("5", "5"), ("9", "0")]


@cache
def positions(flags: str, count: int, seed: int) -> str:
    """A position on each line. Each is from a random game of its own, so that no two share a search."""
    dice, chosen = random.Random(seed), []
    with Engine(*flags.split()) as engine:
        for _ in range(count):
            engine.send("newgame")
            game = []
            while (moves := engine.query("moves")) != "none":
                game.append(engine.query("position"))
                engine.send(f"move {dice.choice(moves.split())}")
            chosen.append(dice.choice(game))
    return "\n".join(chosen)


@cache
def records(flags: str, count: int, seed: int) -> str:
    """Whole games, each by one of the levels against itself."""
    dice, games = random.Random(seed), []
    with Engine(*flags.split()) as engine:
        for number in range(count):
            iq, randomness = LEVELS[(seed + number) % len(LEVELS)]
            engine.send(f"setoption iq {iq}", f"setoption randomness {randomness}", "newgame")
            engine.send(f"setoption seed {dice.randrange(1, 2**32)}")
            moves = []
            while engine.query("gameover") == "false":
                engine.send("go play")
                moves.append(engine.expect("bestmove").split()[0])
            games.append(f'[Round "{number + 1}"]\n\n{" ".join(moves)}\n')
    return "\n".join(games)


@cache
def unfinished_record(flags: str, seed: int) -> str:
    """The first 20 sowings of a game between two people, with its rules in its tags."""
    moves = records(flags, 1, seed).split("]")[1].split()
    game = f'[South "Human"] [North "Human"] {" ".join(moves[: min(20, len(moves) - 1)])}'
    annotate = [ENGINE, "review", "-", "--annotate", "--movetime", "1", *flags.split()]
    return subprocess.check_output(annotate, input=game, text=True, stderr=subprocess.DEVNULL)
