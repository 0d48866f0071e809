"""Each search here would never end by itself."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import sower
from conftest import engines_of, eventually

HUGE = {"pits": 12, "stones": 9}
SEARCHES = {
    "solve": f"sower.solve(**{HUGE})",
    "solve_many": f"list(sower.solve_many(['startpos'] * 300_000, progress=False, **{HUGE}))",
    "Engine": f"sower.Engine(**{HUGE}).play(solve=True)",
}


def searching_engine_of(parent):
    def has_worked(engine):
        return int(Path(f"/proc/{engine}/stat").read_text().split()[13]) > 20

    return eventually(lambda: next(filter(has_worked, engines_of(parent)), None))


def is_gone(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().split()[2] == "Z"
    except OSError:
        return True


def python(script):
    pipe = subprocess.PIPE
    script = f"import signal, sower\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n{script}"
    return subprocess.Popen([sys.executable, "-c", script], stdout=pipe, stderr=pipe, text=True, start_new_session=True)


@pytest.mark.parametrize("search", SEARCHES.values(), ids=SEARCHES)
def test_a_dead_engine_raises(search):
    threading.Thread(target=lambda: os.kill(searching_engine_of(os.getpid()), signal.SIGKILL)).start()
    with pytest.raises(sower.EngineError, match="signal 9"):
        exec(search, {"sower": sower})
    assert sower.solve(pits=4, stones=3).value == 6


def test_a_solver_that_dies_between_calls_is_started_again():
    sower.solve(pits=4, stones=3)
    (engine,) = engines_of(os.getpid())
    os.kill(engine, signal.SIGKILL)
    os.waitid(os.P_PID, engine, os.WEXITED | os.WNOWAIT)
    assert sower.solve(pits=4, stones=3).value == 6


def test_a_frozen_engine_raises():
    with sower.Engine() as engine:
        os.kill(*engines_of(os.getpid()), signal.SIGSTOP)
        with pytest.raises(sower.EngineError, match="stopped answering"):
            engine.play(movetime=10)


@pytest.mark.parametrize("search", SEARCHES.values(), ids=SEARCHES)
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_engine_outlives_python(search, ending):
    with python(search) as script:
        engine = searching_engine_of(script.pid)
        os.killpg(script.pid, ending)
        assert ("KeyboardInterrupt" in script.communicate(timeout=60)[1]) == (ending == signal.SIGINT)
    eventually(lambda: is_gone(engine))


def test_after_ctrl_c_an_engine_is_as_it_was():
    with python(f"""
engine = sower.Engine(**{HUGE})
engine.move(1)
try:
    engine.play(solve=True)
except KeyboardInterrupt:
    print(engine.history, engine.play(depth=1) in range(1, 13), len(engine.history))
""") as script:
        searching_engine_of(script.pid)
        os.killpg(script.pid, signal.SIGINT)
        assert script.communicate(timeout=60) == ("[1] True 2\n", "")


def test_a_batch_that_is_left_open_does_not_hold_up_the_exit():
    with python("batch = sower.solve_many(['1-1-0-0-S', [9] * 26]); print(next(batch).value)") as script:
        assert script.communicate(timeout=60) == ("0\n", "")


def value_with(stones):
    return sower.solve(pits=4, stones=stones).value


def test_a_forked_child_has_a_solver_of_its_own_and_leaves_the_parents_alone():
    values = [value_with(stones) for stones in range(1, 5)] * 20
    with sower.Engine() as engine:
        ours = engines_of(os.getpid())
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map(value_with, [1, 2, 3, 4] * 20, chunksize=1) == values
        assert (engine.history, value_with(3), engines_of(os.getpid())) == ([], 6, ours)


def test_a_forked_child_is_refused_its_parents_batch_and_busy_engine():
    with python(f"""
import os, threading, time
batch, engine = sower.solve_many(["1-1-0-0-S", [9] * 26]), sower.Engine(**{HUGE})
next(batch)
threading.Thread(target=lambda: engine.play(solve=True), daemon=True).start()
time.sleep(0.2)
if os.fork() == 0:
    for call in (lambda: next(batch), lambda: engine.position):
        try:
            call()
        except sower.EngineError as error:
            print(error, flush=True)
    os._exit(0)
os.wait()
os._exit(0)
""") as script:
        assert script.communicate(timeout=60)[0].count("after a fork") == 2
