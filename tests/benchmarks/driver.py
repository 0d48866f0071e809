"""What the benchmarks share: the release engine, run on a cache of its own, and what Linux says of it."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ENGINE = str(Path(os.environ.get("SOWER_BIN_DIR", ROOT / "target/release")).resolve() / "sower-engine")
if not Path(ENGINE).is_file():
    sys.exit(f"There is no {ENGINE}. Run: cargo build --release -p sower-engine")

# Removed at exit. Every program that a benchmark starts inherits it.
CACHE = tempfile.TemporaryDirectory()
os.environ["XDG_CACHE_HOME"] = CACHE.name
os.environ.pop("SOWER_TABLE_DIR", None)


class Engine:
    """A session in which any error is fatal."""

    def __init__(self, *flags: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([ENGINE, "--strict", *flags], stdin=pipe, stdout=pipe, encoding="utf-8")
        assert self.process.stdin and self.process.stdout
        self.commands, self.replies = self.process.stdin, self.process.stdout
        self.proc = Path(f"/proc/{self.process.pid}")

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def send(self, *commands: str) -> None:
        print(*commands, sep="\n", file=self.commands, flush=True)

    def pour(self, commands: Iterable[str]) -> None:
        """Sends any number of commands while the caller reads."""

        def write() -> None:
            self.commands.writelines(f"{command}\n" for command in commands)
            self.commands.flush()

        threading.Thread(target=write, daemon=True).start()

    def expect(self, word: str) -> str:
        """The rest of the next line that starts with `word`."""
        for line in self.replies:
            if line.startswith(word):
                return line.removeprefix(word).strip()
        sys.exit(f"The engine ended with status {self.process.wait()} while '{word}' was awaited")

    def query(self, what: str) -> str:
        self.send(f"query {what}")
        return self.expect("response")

    def status(self, field: str) -> int:
        """A number from /proc/PID/status. Sizes are in KiB."""
        return int((self.proc / "status").read_text().split(f"\n{field}:")[1].split()[0])


class Table:
    """Prints Markdown rows as they are measured, and remembers whether each met its target."""

    def __init__(self, *headings: str) -> None:
        self.misses = 0
        self.row(*headings)
        self.row(*["---"] * len(headings))

    def row(self, *cells: object, is_met: bool = True) -> None:
        self.misses += not is_met
        print("|", " | ".join(map(str, cells)), "|" if is_met else "| MISSED", flush=True)

    def finish(self) -> None:
        sys.exit(f"{self.misses} of these missed the target" if self.misses else None)
