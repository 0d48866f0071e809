"""Commands and their replies, in the engine's protocol."""

import threading
import time
import weakref
from dataclasses import dataclass

from ._errors import InputError
from ._process import Process

_ERROR = "info string error: "
# The time that an engine has for any reply, beyond what it was given to think.
_SECONDS_TO_ANSWER = 10


@dataclass(slots=True)
class _Request:
    seconds: float


class Session:
    def __init__(self) -> None:
        self._process = Process([])
        self._lock = threading.Lock()
        self._request: _Request | None = None
        threading.Thread(target=_watch, args=(weakref.ref(self),), daemon=True).start()

    def close(self) -> None:
        self._process.close()

    def send(self, command: str) -> None:
        self.ask(f"{command}\nisready", "readyok")

    def query(self, subject: str) -> str:
        return self.ask(f"query {subject}", "response")[-1].removeprefix("response ")

    def ask(self, command: str, last_word: str, seconds_to_think: float = 0) -> list[str]:
        """Gives the lines of the reply. If the caller is interrupted, the search is stopped and its reply dropped."""
        self._process.check_not_ended()
        with self._lock:
            try:
                lines = self._exchange(command, last_word, seconds_to_think)
            except BaseException:
                self._recover()
                raise
        for line in lines:
            if line.startswith(_ERROR):
                raise InputError(line.removeprefix(_ERROR))
        return lines

    def _exchange(self, command: str, last_word: str, seconds_to_think: float) -> list[str]:
        self._request = _Request(seconds_to_think + _SECONDS_TO_ANSWER)
        lines = self._process.ask(f"{command}\n")
        while not lines[-1].startswith(last_word):
            lines += self._process.read_lines()
        self._request = None
        return lines

    def _recover(self) -> None:
        if not self._process.is_running:
            return
        try:
            # Nothing else is answered by `uciok`, so that marks the end of all that was on its way.
            self._exchange("\nstop\nuci", "uciok", 0)
        except BaseException:
            self._process.kill("the engine was ended by a second interruption")
            raise


def _watch(reference: "weakref.ref[Session]") -> None:
    """Kills an engine that is late. It counts its own naps, so that a suspended Python never blames the engine."""
    watched, naps = None, 0
    while (session := reference()) and session._process.is_running:
        request = session._request
        watched, naps = request, naps + 1 if request is watched else 0
        if request and naps > request.seconds:
            session._process.kill("the engine has stopped answering")
        del session
        time.sleep(1)
