import os
import time
from pathlib import Path

import pytest
import sower

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    os.environ["SOWER_TABLE_DIR"] = str(tmp_path_factory.mktemp("tables"))


@pytest.fixture(autouse=True)
def no_engine_is_left():
    yield
    sower.release()
    assert engines_of(os.getpid()) == []


def engines_of(parent):
    """The ids of a process's children, living or not yet reaped."""
    children = []
    for status in Path("/proc").glob("[0-9]*/status"):
        try:
            text = status.read_text()
        except OSError:
            continue
        if text.startswith("Name:\tsower-engine\n") and f"\nPPid:\t{parent}\n" in text:
            children.append(int(status.parent.name))
    return children


def eventually(condition):
    for _ in range(1200):
        if result := condition():
            return result
        time.sleep(0.05)
    pytest.fail("it never happened")
