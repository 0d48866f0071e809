"""An engine that keeps a game, plays it and analyses it."""

import math
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, SupportsIndex, TypeAlias, TypedDict, cast

from ._errors import InputError
from ._notation import Move, Position, Settings, given, move_of, position_text, word_of
from ._session import Session
from ._values import Proven

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Level: TypeAlias = int | Literal["beginner", "maximum"]
"""One of the game's levels. A number is an IQ: how many sowings the engine looks ahead."""

_BEGINNER_RANDOMNESS = {"kalah": 85, "avalanche": 85, "mangala": 85, "oware": 90, "togyzkumalak": 95}
_MOST_MOVES = 17
_MOST_STONES = 960


class EngineSettings(Settings, total=False):
    seed: int


class Limits(TypedDict, total=False):
    """Each is the limit of `go` of that name. With none, the level decides, and "maximum" takes up to a second."""

    movetime: int | None
    depth: int | None
    nodes: int | None
    p1time: int | None
    p2time: int | None
    p1inc: int | None
    p2inc: int | None
    movestogo: int | None
    solve: bool
    outcome: bool
    target: int | None


@dataclass(frozen=True, repr=False)
class Report(Proven):
    """What a search has found about one move."""

    line: list[Move]
    """The move, and the sowings of both sides that are expected after it."""
    estimate: float
    """The value if it is proven, and otherwise the engine's guess at it."""
    depth: int
    nodes: int
    _bounds: tuple[int, int]

    @property
    def move(self) -> Move:
        return self.line[0]

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the greatest that the value can be. Where no proof was tried, they are as wide as any board."""
        return self._bounds

    def __repr__(self) -> str:
        guess = "" if self.exact else f", estimate={self.estimate}"
        return f"Report(move={self.move!r}, value={self.value}{guess})"


class Engine:
    """Use it in a `with` block, or call `close`. A search that Ctrl+C interrupts changes nothing.

    Unless it is given a `seed`, it chooses among equal moves in another way in each run.
    """

    def __init__(self, level: Level = "maximum", **settings: "Unpack[EngineSettings]") -> None:
        self._settings = given(settings, EngineSettings.__optional_keys__)
        self._multipv = 1
        self._session = Session()
        try:
            for name, value in {"notation": "numbers", "seed": secrets.randbits(63) + 1, **self._settings}.items():
                self._set(name, value)
            self.level = level
            self.new_game()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._session.close()

    @property
    def level(self) -> Level:
        """It may be changed at any time."""
        return self._level

    @level.setter
    def level(self, level: Level) -> None:
        if isinstance(level, str) and level not in ("beginner", "maximum"):
            raise InputError(f"a level is 'beginner', 'maximum' or a number, not {level!r}")
        variant = str(self._settings.get("variant", "kalah")).lower()
        self._set("iq", 1 if level == "beginner" else 0 if level == "maximum" else level)
        self._set("randomness", _BEGINNER_RANDOMNESS[variant] if level == "beginner" else 0)
        self._level = level

    def new_game(self) -> None:
        self._session.send("newgame")
        self._start = "startpos"

    def set_position(self, position: Position = "startpos", moves: Iterable[SupportsIndex | str] = ()) -> None:
        """Where a repetition ends the game, as in Oware, give the moves since the last capture too."""
        text = position_text(position, "pits" in self._settings)
        words = (text if text.lower().startswith("startpos") else f"fen {text}").split()
        try:
            self._send_position(" ".join(words), moves)
        except InputError:
            # The engine keeps its game, but refuses to search until it is given a position again.
            self._send_position(self._start, self.history)
            raise
        self._start = " ".join(words[: 2 if words[0] == "fen" else 1])

    def move(self, *moves: SupportsIndex | str) -> None:
        """Plays the moves, each for whoever is to move. If one is illegal, none is played."""
        self._session.send(f"move {' '.join(map(word_of, moves))}")

    def undo(self) -> None:
        self._session.send("undo")

    @property
    def position(self) -> str:
        """The FEN."""
        return self._session.query("position")

    @property
    def side(self) -> Literal["S", "N"]:
        """Who is to move. After a free turn it is the same side again."""
        return "S" if self._session.query("p1turn") == "true" else "N"

    @property
    def legal_moves(self) -> list[Move]:
        return _moves_of(self._session.query("moves"))

    @property
    def history(self) -> list[Move]:
        """The moves since the start of the game, or since the position that was set."""
        return _moves_of(self._session.query("history"))

    @property
    def stores(self) -> tuple[int, int]:
        """South's and North's."""
        south, north = self._session.query("stores").split()
        return int(south), int(north)

    @property
    def is_over(self) -> bool:
        return self._session.query("gameover") == "true"

    @property
    def result(self) -> Literal["S", "N", "draw"] | None:
        """The winner, or None while the game goes on."""
        results = {"p1win": "S", "p2win": "N", "draw": "draw"}
        return cast(Literal["S", "N", "draw"] | None, results.get(self._session.query("result")))

    def best_move(self, **limits: "Unpack[Limits]") -> Move:
        """The sowing that the engine would play at its level."""
        word = self._search(1, limits)[-1].split()[1]
        if word == "0000":
            raise InputError("the game is over")
        return move_of(word)

    def play(self, **limits: "Unpack[Limits]") -> Move:
        """Plays one sowing for the side to move, and gives it."""
        move = self.best_move(**limits)
        self.move(move)
        return move

    def analyse(self, *, multipv: int = _MOST_MOVES, **limits: "Unpack[Limits]") -> list[Report]:
        """A report on each legal move, or on the `multipv` best, with the best first."""
        ranks = dict(_report_of(line) for line in self._search(multipv, limits) if line.startswith("info depth "))
        return [ranks[rank] for rank in sorted(ranks)]

    def _set(self, name: str, value: object) -> None:
        self._session.send(f"setoption name {name} value {word_of(value)}")

    def _send_position(self, start: str, moves: Iterable[SupportsIndex | str]) -> None:
        self._session.send(f"position {start} moves {' '.join(map(word_of, moves))}")

    def _search(self, multipv: int, limits: Limits) -> list[str]:
        wanted = {name: value for name, value in given(limits, Limits.__optional_keys__).items() if value is not False}
        words = (name if value is True else f"{name} {word_of(value)}" for name, value in wanted.items())
        movetime = limits.get("movetime")
        seconds = movetime / 1000 if isinstance(movetime, int) else math.inf
        if multipv != self._multipv:
            self._set("multipv", multipv)
            self._multipv = multipv
        return self._session.ask(" ".join(["go", *words]), "bestmove", max(seconds, 0))


def _moves_of(text: str) -> list[Move]:
    return [move_of(word) for word in text.replace("-", " ").split() if word != "none"]


def _report_of(line: str) -> tuple[int, Report]:
    """Gives the report with its rank."""
    fields, _, moves = line.partition(" pv ")
    words = fields.split()

    def number(name: str, nth: int = 1) -> int:
        return int(words[words.index(name) + nth])

    bounds = (-_MOST_STONES, _MOST_STONES)
    if "exact" in words:
        bounds = (number("cp") // 100, number("cp") // 100)
    elif "proven" in words:
        bounds = (number("proven") // 100, number("proven", 2) // 100)
    report = Report(_moves_of(moves), number("cp") / 100, number("depth"), number("nodes"), bounds)
    return number("multipv") if "multipv" in words else 1, report
