"""The zip, unpacked in a Wine prefix of its own, under a path with a space in it."""

import os
import subprocess
import zipfile
from pathlib import Path

import pytest

# Rust's standard library takes its random numbers from a DLL that Windows 10 has and Wine 8 lacks.
RANDOM_DLL = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
PATIENCE = 300


class Wine:
    """Runs Windows programs in `C:\\My Games`, which is `folder` to Linux."""

    def __init__(self, prefix):
        self.drive = prefix / "drive_c"
        self.folder = self.drive / "My Games"
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("SOWER_", "XDG_", "KGP_"))}
        quiet = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", "DISPLAY": ""}
        self.environment = kept | quiet | {"WINEPREFIX": str(prefix), "LC_ALL": "C.UTF-8"}

    def start(self, *command, **options):
        return subprocess.Popen(["wine", *command], cwd=self.folder, env=self.environment, **options)

    def run(self, *command, text=""):
        """The output of a program that must succeed."""
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with self.start(*command, encoding="utf-8", **pipes) as process:
            output, errors = process.communicate(text, timeout=PATIENCE)
        assert process.returncode == 0, output + errors
        return output


@pytest.fixture(scope="session")
def archive():
    return Path(os.environ["SOWER_ZIP"])


@pytest.fixture(scope="session")
def wine(tmp_path_factory, archive):
    scratch = tmp_path_factory.mktemp("wine")
    wine = Wine(scratch / "prefix")

    def tool(*command):
        subprocess.run(command, cwd=scratch, env=wine.environment, check=True, timeout=PATIENCE)

    (scratch / "prefix").mkdir()
    # Wine's services then start once, and hold none of the tests' pipes.
    tool("wineserver", "--persistent")
    try:
        tool("wineboot", "--init")
        with zipfile.ZipFile(archive) as packed:
            packed.extractall(scratch)
        (scratch / archive.stem).rename(wine.folder)
        dll = wine.drive / "windows/system32/bcryptprimitives.dll"
        if not dll.exists():
            (scratch / "random.def").write_text(RANDOM_DLL)
            tool("x86_64-w64-mingw32-gcc", "-shared", "random.def", "-o", dll)
        yield wine
    finally:
        # This ends the programs of this prefix, and no others.
        tool("wineserver", "--kill")
