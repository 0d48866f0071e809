import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "window"))

from fixtures import desktop, launch

__all__ = ["desktop", "launch"]
