#!/usr/bin/env python3
"""Plays a game against sower-engine through a pipe: random moves for South, the engine for North.

Usage: play.py [ENGINE [FLAG...]], as in: play.py sower-engine --pits 4 --stones 3
"""

import random
import subprocess
import sys
from typing import IO


class Engine:
    def __init__(self, commands: IO[str], replies: IO[str]) -> None:
        self.commands = commands
        self.replies = replies

    def send(self, command: str) -> None:
        print(command, file=self.commands, flush=True)

    def ask(self, command: str, reply: str) -> str:
        """Sends a command, and returns the rest of the first line that begins with the word `reply`."""
        self.send(command)
        for line in self.replies:
            if line.startswith("info string error: "):
                raise RuntimeError(line.removeprefix("info string error: ").strip())
            word, _, rest = line.strip().partition(" ")
            if word == reply:
                return rest
        raise RuntimeError("the engine has exited")

    def query(self, what: str) -> str:
        return self.ask(f"query {what}", "response")


def play(engine: Engine) -> None:
    # The engine knows the rules, so the script needs none. A free turn is why it asks whose move it is.
    while engine.query("gameover") == "false":
        if engine.query("p1turn") == "true":
            side, move = "South", random.choice(engine.query("moves").split())
        else:
            side, move = "North", engine.ask("go depth 10", "bestmove")
        engine.send(f"move {move}")
        print(side, move, engine.query("position"))
    print("Result", engine.query("result"))


def main() -> None:
    command = sys.argv[1:] or ["sower-engine"]
    try:
        # Leaving the block closes the engine's input, and that ends it.
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
            assert process.stdin and process.stdout
            play(Engine(process.stdin, process.stdout))
    except (OSError, RuntimeError) as error:
        sys.exit(f"{command[0]}: {error}")


if __name__ == "__main__":
    main()
