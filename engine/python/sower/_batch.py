"""Streams lines through a process that answers each with one line."""

import contextlib
import queue
import threading
import time
from collections.abc import Iterable, Iterator, Sequence

from ._errors import SowerError
from ._process import Process

# The solver sizes its tables by the lines that are still to come, so it is shown many.
_MOST_AHEAD = 100_000
# A slow source of lines holds up the answers for no longer than this, and one more line.
_SECONDS_TO_GATHER = 0.01
# Waking for every answer would take more of the processor than reading them does.
_SECONDS_BETWEEN_READS = 0.004


class Batch:
    """One thread writes and one reads. The caller's lines are drawn in its own thread, as a database may require."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self._process = Process(arguments)
        self._outbox: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._inbox: queue.SimpleQueue[list[str] | SowerError] = queue.SimpleQueue()
        self._unanswered = 0
        self._threads = [threading.Thread(target=work, daemon=True) for work in (self._write, self._read)]
        for thread in self._threads:
            thread.start()

    def __enter__(self) -> "Batch":
        return self

    def __exit__(self, *_: object) -> None:
        if self._unanswered:
            self._process.kill()
        self._outbox.put(None)
        self._process.close()

    def answers(self, lines: Iterable[str]) -> Iterator[list[str]]:
        """If drawing a line raises, the answers to those before it come first."""
        source, failure = iter(lines), None
        while True:
            gathered: list[str] = []
            try:
                deadline = time.monotonic() + _SECONDS_TO_GATHER
                while self._unanswered + len(gathered) < _MOST_AHEAD and time.monotonic() < deadline:
                    gathered.append(next(source))
            except StopIteration:
                break
            except Exception as error:
                failure = error
                break
            finally:
                self._unanswered += len(gathered)
                self._outbox.put("".join(gathered))
            while self._unanswered >= _MOST_AHEAD or not self._inbox.empty():
                yield self._receive()
        self._outbox.put(None)
        while self._unanswered:
            yield self._receive()
        if failure is not None:
            raise failure

    def _receive(self) -> list[str]:
        self._process.check_not_ended()
        rows = self._inbox.get()
        if isinstance(rows, SowerError):
            raise rows
        self._unanswered -= len(rows)
        return rows

    def _write(self) -> None:
        # The reader reports an engine that has ended.
        with contextlib.suppress(SowerError):
            for text in iter(self._outbox.get, None):
                self._process.write(text)
            self._process.end_input()

    def _read(self) -> None:
        try:
            while True:
                self._inbox.put(self._process.read_lines())
                time.sleep(_SECONDS_BETWEEN_READS)
        except SowerError as error:
            self._inbox.put(error)
