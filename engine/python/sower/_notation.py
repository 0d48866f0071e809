"""Python's values as the engine's words, and back. The engine alone judges whether they make sense."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias, TypedDict

from ._errors import InputError

Position: TypeAlias = str | Iterable[int | float | str]
"""A FEN, or the same fields as a sequence. The side to move may be "S" or 0, "N" or 1, or left out for South."""

Move: TypeAlias = int | Literal["swap"]
"""One of the mover's pits, counted from 1 in sowing order, or the pie rule's swap."""

_SIDES = {"0": "S", "1": "N"}


class Settings(TypedDict, total=False):
    """The keywords that both the solver and a playing engine take. Each is the engine's option of that name."""

    variant: Literal["kalah", "avalanche", "oware", "togyzkumalak", "mangala"]
    pits: int
    stones: int
    capture: Literal["standard", "opposite", "empty", "none"]
    leftovers: Literal["owner", "finisher", "nobody"]
    ending: Literal["either", "mover"]
    pie: bool
    ownbook: bool
    threads: int
    hash: int
    tablecache: int


def given(keywords: Mapping[str, object], known: frozenset[str]) -> dict[str, object]:
    """The keywords that have a value. None leaves one unset."""
    for name in keywords:
        if name not in known:
            raise TypeError(f"there is no keyword {name!r}; the settings are {', '.join(sorted(known))}")
    return {name: value for name, value in keywords.items() if value is not None}


def word_of(value: object) -> str:
    """Refuses a value that the engine would read as anything but one word."""
    word = str(value)
    if word.split() != [word] or word.startswith("#") or not word.isprintable():
        raise InputError(f"{word[:80]!r} is not one word")
    return word


def position_text(position: Position, has_width: bool) -> str:
    """One line, which is never blank. `has_width` says whether the caller has given `pits`."""
    if isinstance(position, str):
        text = " ".join(position.removeprefix("\ufeff").partition("#")[0].split())
        if not text:
            raise InputError("the position is empty")
        if "=" in text or "outcome" in text.lower():
            raise InputError(f"{text[:80]!r} is more than a position; give the rules and the goal as keywords")
        if not text.isprintable():
            raise InputError(f"{text[:80]!r} is not plain text")
        return text
    fields = _fields_of(position)
    if len(fields) % 2 == 0:
        fields.append("S")
    if len(fields) == 13 and not has_width:
        raise InputError("12 counts may be six pits a row with no stores, or five with: add the stores, or give pits=5")
    fields[-1] = _SIDES.get(fields[-1], fields[-1])
    return "-".join(fields)


def _fields_of(counts: object) -> list[str]:
    # NumPy's own numbers are slow to write.
    counts = counts.tolist() if hasattr(counts, "tolist") else counts
    if not isinstance(counts, Iterable) or isinstance(counts, bytes | Mapping | set | frozenset):
        raise TypeError(f"a position is a FEN or a sequence of counts, not {type(counts).__name__}")
    fields = list(map(str, counts))
    if "".join(fields).isdecimal():
        return fields
    fields = [field.removesuffix(".0") for field in fields]
    for field in fields:
        if not field.isdecimal() and field.upper() not in ("X", "S", "N"):
            raise InputError(f"{field[:80]!r} is not a count; a position is a FEN, or one flat row of counts")
    if not fields:
        raise InputError("the position is empty")
    return fields


def move_of(word: str) -> Move:
    """Reads a move that the engine has written, as a number or as a letter."""
    if word == "swap":
        return "swap"
    return int(word) if word.isdecimal() else ord(word.lower()) - ord("a") + 1
