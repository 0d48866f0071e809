import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest
import sower
from conftest import ROOT

SOLVE = "import sower; print(sower.solve('4-4-4-4-4-4-4-4-4-4-4-4-0-0-S').value)"


def run(*command, folder, **more):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True, **more).stdout


def blocks(file, kind):
    return "\n".join(re.findall(f"```{kind}\n(.*?)```", (ROOT / file).read_text(), re.DOTALL))


def test_the_manuals_examples_are_true():
    examples = doctest.DocTestParser().get_doctest(blocks("docs/python.md", "pycon"), {}, "python.md", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.failed == 0 and result.attempted > 20


def test_the_wheel_runs_its_own_engine_with_no_path(tmp_path):
    assert Path(sower.engine_path()) == Path(sys.prefix, "bin/sower-engine")
    run(sys.executable, "-c", blocks("engine/python/README.md", "python"), folder=tmp_path, env={})
    assert run(sys.executable, "-m", "sower", "--version", folder=tmp_path, env={}).startswith("sower-engine ")


def test_a_callers_mistakes_fail_the_type_checker(tmp_path):
    good = "import sower\nwith sower.Engine(3, pits=4) as engine:\n    move: sower.Move = engine.play(movetime=5)\n"
    bad = ["sower.solve(capture='all')", "sower.solve().value + 1", "sower.Engine('hard')"]
    with pytest.raises(subprocess.CalledProcessError) as failure:
        run(sys.executable, "-m", "mypy", "--strict", "-c", good + "\n".join(bad), folder=tmp_path)
    assert re.findall(r":(\d+): error", failure.value.stdout) == ["4", "5", "6"]


def test_it_installs_from_a_git_url(tmp_path):
    run(sys.executable, "-m", "venv", "environment", folder=tmp_path)
    python = tmp_path / "environment/bin/python"
    run(python, "-m", "pip", "install", f"git+{ROOT.as_uri()}#subdirectory=engine", folder=tmp_path)
    assert run(python, "-c", SOLVE, folder=tmp_path) == "8\n"
