"""The order of names: numbers and sizes by value, `test2` before `test10`."""

import math
import re
from functools import lru_cache

_NUMBER = r"[-+]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:[eE][-+]?\d{1,3})?"
_PLAIN = re.compile(_NUMBER, re.ASCII)
_SIZE = re.compile(rf"({_NUMBER}) ?(?:([kKMGT])i?B?|B)", re.ASCII)
_DIGITS = re.compile(r"(\d{1,30}(?:\.\d{1,30}(?![.\d]))?)", re.ASCII)
_PREFIXES = ["", "k", "M", "G", "T"]


def number_in(name: str) -> float | None:
    return value if _PLAIN.fullmatch(name) and math.isfinite(value := float(name)) else None


def size_in(name: str) -> float | None:
    """The value of a number, or of a size such as `12kB` in bytes."""
    if match := _SIZE.fullmatch(name):
        return float(match[1]) * 1024.0 ** _PREFIXES.index((match[2] or "").replace("K", "k"))
    return number_in(name)


def size_name(size: int) -> str:
    """The inverse of `size_in`, with the largest unit that divides the size."""
    power = max(power for power in range(len(_PREFIXES)) if size % 1024**power == 0) if size else 0
    return f"{size // 1024**power}{_PREFIXES[power]}B"


@lru_cache(maxsize=1 << 16)
def natural(name: str) -> tuple[object, ...]:
    """A sort key."""
    if (size := size_in(name)) is not None:
        return (0, size, name)
    parts = _DIGITS.split(name.casefold())
    return (1, [float(part) if index % 2 else part for index, part in enumerate(parts)], name)


def capitalised(name: str) -> str:
    """Unlike str.capitalize, this keeps the case of the other letters: `coreF` is `CoreF`."""
    return name[:1].upper() + name[1:]


def line_ranges(lines: list[int], most: int = 12) -> str:
    """`3–7, 12` for the lines 3, 4, 5, 6, 7 and 12."""
    spans: list[list[int]] = []
    for line in sorted(set(lines)):
        if spans and line == spans[-1][1] + 1:
            spans[-1][1] = line
        else:
            spans.append([line, line])
    texts = [str(first) if first == last else f"{first}–{last}" for first, last in spans[:most]]
    return ", ".join(texts) + (f", … {spans[-1][1]}" if len(spans) > most else "")
