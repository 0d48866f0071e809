"""A client of `sower-engine solve -`."""

import contextlib
import os
import threading
from collections.abc import Generator, Iterable, Iterator, Sized
from typing import TYPE_CHECKING

from ._batch import Batch
from ._errors import InputError
from ._notation import Position, Settings, given, position_text, word_of
from ._process import Process
from ._progress import Progress
from ._values import Answer

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A line may have these words, so they can change without starting the solver again.
_OF_A_LINE = {"variant", "pits", "stones", "capture", "leftovers", "ending", "pie", "target", "outcome"}


class SolveSettings(Settings, total=False):
    """Each is the flag of `sower-engine solve` of that name."""

    target: int | None
    outcome: bool
    movetime: int | None
    multipv: int | None
    memory: str | int | None


class _SharedSolver:
    """The process behind `solve`. It is kept between calls, with its tables and all that it has proven."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._process: Process | None = None
        self._flags: list[str] = []

    def ask(self, line: str, flags: list[str]) -> str:
        with self.lock:
            if self._process is None or flags != self._flags or not self._process.is_running:
                self.close()
                self._process, self._flags = Process(["solve", "-", *flags]), flags
            try:
                return self._process.ask(line)[0]
            except BaseException:
                self._process.kill()
                self.close()
                raise

    def close(self) -> None:
        with self.lock:
            if self._process is not None:
                self._process.close()
            self._process = None


def solve(position: Position = "startpos", **settings: "Unpack[SolveSettings]") -> Answer:
    """Proves the value of a position, and of each of its moves.

    That may take for ever on a big board, or in Oware. To ask for less, give `movetime`, `outcome=True`, a `target` or
    `multipv=1`. The solver keeps running for the next call: see `release`.
    """
    words = _words_of(settings)
    line = "".join(f"{words[name]} " for name in words if name in _OF_A_LINE)
    line += _line_of(position_text(position, "pits" in words))
    flags = [f"--{words[name]}" for name in sorted(words) if name not in _OF_A_LINE]
    return _answer_of(_shared.ask(line, flags))


def release() -> None:
    """Ends the solver that `solve` keeps, once no thread is using it, and so frees its memory."""
    _shared.close()


def solve_many(
    positions: Iterable[Position],
    *,
    progress: bool = True,
    checkpoint: str | os.PathLike[str] | None = None,
    **settings: "Unpack[SolveSettings]",
) -> Generator[Answer, None, None]:
    """Solves positions on every core, and yields their answers in order.

    `positions` may be endless, or an array with a position in each row. A bad one raises when its turn comes. With a
    `checkpoint` file, a second run searches only for the answers that the first did not find. The solver
    works ahead until the result is used up, closed or dropped.
    """
    if isinstance(positions, str):
        raise TypeError("solve_many takes many positions; for one, call solve")
    if hasattr(positions, "to_numpy"):
        # A data frame would give the names of its columns.
        positions = positions.to_numpy()
    words = _words_of(settings)
    flags = [f"--{word}" for word in words.values()]
    if checkpoint is not None:
        flags.append(f"--checkpoint={os.fspath(checkpoint)}")
    total = len(positions) if isinstance(positions, Sized) else None
    return _stream(_lines_of(positions, "pits" in words), flags, Progress(total) if progress else None)


def _lines_of(positions: Iterable[Position], has_width: bool) -> Iterator[str]:
    for index, position in enumerate(positions):
        try:
            yield _line_of(position_text(position, has_width))
        except (InputError, TypeError) as error:
            raise _at(index, error) from None


def _stream(lines: Iterable[str], flags: list[str], progress: Progress | None) -> Generator[Answer, None, None]:
    first = 0
    with Batch(["solve", "-", *flags]) as batch, progress or contextlib.nullcontext():
        for rows in batch.answers(lines):
            if progress:
                progress.count(rows)
            for index, row in enumerate(rows, first):
                try:
                    answer = _answer_of(row)
                except InputError as error:
                    raise _at(index, error) from None
                yield answer
            first += len(rows)


def _at(index: int, error: InputError | TypeError) -> Exception:
    return type(error)(f"the position at index {index}: {error}")


def _words_of(settings: SolveSettings) -> dict[str, str]:
    words = {
        name: f"{name}={word_of(value)}" for name, value in given(settings, SolveSettings.__optional_keys__).items()
    }
    if words.pop("outcome", None) and settings["outcome"]:
        words["outcome"] = "outcome"
    return words


def _line_of(position: str) -> str:
    # With an id before it, no text is taken for a blank line, a comment or a heading, so each line gets one answer.
    return f"{position}\n" if position[0].isdecimal() else f"id=python {position}\n"


def _answer_of(row: str) -> Answer:
    if row.startswith("error: "):
        raise InputError(row.partition("\t")[0].split(": ", 2)[2])
    return Answer(row)


def _forget_shared() -> None:
    global _shared
    _shared = _SharedSolver()


_shared = _SharedSolver()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_shared)
