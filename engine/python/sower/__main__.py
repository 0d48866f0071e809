"""`python -m sower` is `sower-engine`, for when the environment's programs are not on the PATH."""

import os
import sys

from . import engine_path

if __name__ == "__main__":
    os.execv(engine_path(), ["sower-engine", *sys.argv[1:]])
