"""What the engine has found. Only what is proven is ever called a value."""

from typing import Literal

from ._notation import Move, move_of


class Proven:
    """All that follows from the bounds on a value."""

    __slots__ = ()

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the greatest that the value can be. Both are proven."""
        raise NotImplementedError

    @property
    def value(self) -> int | None:
        """The final margin for the side to move with perfect play, or None if it is not proven."""
        lower, upper = self.bounds
        return lower if lower == upper else None

    @property
    def exact(self) -> bool:
        """Whether the value is proven."""
        return self.value is not None

    @property
    def outcome(self) -> Literal["win", "draw", "loss"] | None:
        """The result for the side to move, or None if it is not proven."""
        lower, upper = self.bounds
        return "win" if lower > 0 else "loss" if upper < 0 else "draw" if lower == upper else None


class Answer(Proven):
    """The solver's answer about one position."""

    # A batch makes millions, so each keeps only its row of `solve -`, and reads a field when it is asked for it.
    __slots__ = ("_row",)

    def __init__(self, row: str) -> None:
        self._row = row

    @property
    def position(self) -> str:
        """The FEN of the position that was solved."""
        return self._row.partition("\t")[0]

    @property
    def value(self) -> int | None:
        """As in `Proven`. A row gives its bounds only where it has no value."""
        return _proven(self._row.split("\t", 2)[1])

    @property
    def estimate(self) -> float:
        """The value if it is proven, and otherwise the engine's guess at it."""
        return _estimated(self._row.split("\t", 2)[1])

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the greatest that the value can be. Both are proven."""
        if (value := self.value) is not None:
            return value, value
        lower, upper = self._named()["proven"].split("..")
        return int(lower), int(upper)

    @property
    def reached(self) -> bool | None:
        """Whether the value is at least the `target`. None if that is not proven, or was not asked."""
        return {"true": True, "false": False}.get(self._named().get("reached", "?"))

    @property
    def moves(self) -> dict[Move, int | None]:
        """The value of each legal move, in the order of the pits. One that is not proven is None."""
        return {move: _proven(score) for move, score in self._scores().items()}

    @property
    def estimates(self) -> dict[Move, float]:
        """The engine's guess at the value of each move that it has searched."""
        return {move: _estimated(score) for move, score in self._scores().items() if score != "?"}

    @property
    def line(self) -> list[Move]:
        """The expected sowings of both sides. It may stop short of the end of the game."""
        return [move_of(word) for word in self._row.split("\t")[3].replace("-", " ").split()]

    @property
    def best_move(self) -> Move | None:
        """A move that is sure of the lower bound. None in a finished game."""
        return next(iter(self.line), None)

    def _scores(self) -> dict[Move, str]:
        width = self.position.count("-") // 2 - 1
        scores = enumerate(self._row.split("\t")[2].split(), 1)
        return {(pit if pit <= width else "swap"): score for pit, score in scores if score != "."}

    def _named(self) -> dict[str, str]:
        return dict(column.split("=", 1) for column in self._row.split("\t")[4:])

    def __eq__(self, other: object) -> bool:
        """Equal moves may lead to different lines, so the line does not count."""
        return isinstance(other, Answer) and self._findings() == other._findings()

    def __hash__(self) -> int:
        return hash(self._findings())

    def _findings(self) -> tuple[object, ...]:
        return *self._row.split("\t")[:3], self.bounds

    def __repr__(self) -> str:
        guess = "" if self.exact else f", bounds={self.bounds}, estimate={self.estimate}"
        return f"Answer(position={self.position!r}, value={self.value}{guess}, moves={self.moves})"


def _proven(score: str) -> int | None:
    return None if score[0] in "~?" else int(score)


def _estimated(score: str) -> float:
    return float(score.removeprefix("~"))
