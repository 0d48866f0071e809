"""The engine as a child process, which never outlives Python."""

import contextlib
import functools
import io
import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import IO, cast

from ._errors import EngineError, InputError, SowerError

_BAD_ARGUMENTS = 2
_PIPE_BYTES = 1 << 16
# An idle engine that is told to end may still be saving its tables.
_SECONDS_TO_END = 2
# A quick reply comes sooner than a core can go to sleep and wake again, so Python stays awake this long for it.
_SECONDS_AWAKE = 0.0002


@functools.cache
def engine_path() -> str:
    """The path of the `sower-engine` that was installed with this package."""
    # It takes longer to import than the engine takes to start, so `import sower` does without it.
    from importlib import metadata

    site = Path(__file__).parent.parent
    files = [file for found in metadata.distributions(name="sower-engine") for file in found.files or []]
    # `pip install --target` moves the program after it has listed it.
    folders = [site / "bin", *(Path(str(file.locate())).parent for file in files if file.stem == "sower-engine")]
    path = shutil.which("sower-engine", path=os.pathsep.join(map(str, folders)))
    if path is None:
        raise EngineError("the program sower-engine is missing from this package; install the package again")
    return os.path.normpath(path)


class Process:
    """If Python is killed, the engine finds that nobody reads its output, and exits by itself."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts as long as the process)
        try:
            # In a session of its own it gets no Ctrl+C from the terminal, so Python alone decides what that ends.
            self._child = subprocess.Popen(
                [engine_path(), *arguments],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._complaints,
                start_new_session=True,
            )
        except OSError as error:
            self._complaints.close()
            raise EngineError(f"the engine could not be started: {error}") from error
        self._input, self._output = cast(io.FileIO, self._child.stdin), cast(io.FileIO, self._child.stdout)
        self._output_number = self._output.fileno()
        self._unfinished = b""
        self._cause: str | None = None
        self._end = weakref.finalize(self, _end, self._child, self._input, self._output, self._complaints)
        _running.add(self)

    @property
    def is_running(self) -> bool:
        return self._cause is None and self._child.poll() is None

    def check_not_ended(self) -> None:
        """Call this before waiting for a thread or a lock, which may have stayed behind in a fork."""
        if self._cause is not None:
            raise EngineError(self._cause)

    def write(self, text: str) -> None:
        data = text.encode(errors="backslashreplace")
        try:
            while data:
                data = data[self._input.write(data) :]
        except (BrokenPipeError, ValueError):
            raise self._failure() from None

    def ask(self, text: str) -> list[str]:
        """Writes, and gives the first lines of the reply."""
        self.write(text)
        if sys.platform == "linux":
            reply, deadline = select.poll(), time.perf_counter() + _SECONDS_AWAKE
            reply.register(self._output_number, select.POLLIN)
            while not reply.poll(0) and time.perf_counter() < deadline:
                os.sched_yield()
        return self.read_lines()

    def end_input(self) -> None:
        self._input.close()

    def read_lines(self) -> list[str]:
        """Waits for a line, and gives it with all the whole lines that have come after it."""
        while True:
            try:
                data = self._output.read(_PIPE_BYTES)
            except ValueError:
                data = b""
            if not data:
                raise self._failure()
            lines, newline, self._unfinished = (self._unfinished + data).rpartition(b"\n")
            if newline:
                return lines.decode().split("\n")

    def close(self) -> None:
        self._cause = self._cause or "the engine has been closed"
        self._end()

    def kill(self, cause: str = "the engine has been closed") -> None:
        """Any thread may call this. Whoever is reading or writing then fails with `cause`."""
        self._cause = self._cause or cause
        self._child.kill()

    def _failure(self) -> SowerError:
        status = self._child.wait()
        # When Python exits, the engine is ended while a batch's threads may still be reading.
        if self._cause is not None or not self._end.alive:
            return EngineError(self._cause or "the engine has been closed")
        self._complaints.seek(0)
        complaints = self._complaints.read().decode(errors="replace").strip().splitlines() or [""]
        if status == _BAD_ARGUMENTS:
            return InputError(complaints[0].removeprefix("error: "))
        if status < 0:
            return EngineError(f"the engine was ended by signal {-status}")
        return EngineError(f"the engine ended with status {status}: {complaints[-1].removeprefix('sower-engine: ')}")

    def _disown(self) -> None:
        self._cause = "this engine belongs to the process that started it; start another after a fork"
        self._child.returncode = 0
        self._end()


def _end(child: "subprocess.Popen[bytes]", commands: IO[bytes], *other_files: IO[bytes]) -> None:
    try:
        commands.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(_SECONDS_TO_END)
    finally:
        child.kill()
        child.wait()
        for file in other_files:
            file.close()


def _disown_all() -> None:
    for process in list(_running):
        process._disown()


_running: "weakref.WeakSet[Process]" = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
