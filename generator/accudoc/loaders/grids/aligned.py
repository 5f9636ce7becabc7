"""Text whose columns are set apart by spaces, or stand at fixed positions."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import groupby

from accudoc.loaders.files import InputFile
from accudoc.loaders.grids.grid import Grid, grid_of
from accudoc.loaders.numbers import is_number

Lines = list[tuple[int, str]]
Splitter = Callable[[str], list[str]]

_RULE = re.compile(r"[-=_+─━\s]*")


def read(file: InputFile) -> list[Grid]:
    lines = [(number, text.expandtabs().rstrip()) for number, text in file.lines() if not _RULE.fullmatch(text)]
    start = _header_index(lines)
    if start is None:
        return []
    (number, header), body = lines[start], lines[start + 1 :]
    header = re.sub(r"^\s*#", lambda mark: " " * len(mark[0]), header)  # gnuplot's habit
    data = [text for _, text in body if _has_number(text)]
    if header.startswith('"') and all(len(_by_spaces(text)) == len(_by_spaces(header)) + 1 for text in data):
        header = '"" ' + header  # R's write.table does not name the column of row names
    split = _splitter(header, data)
    rows = [(line, split(text) if _has_number(text) or text == header else [text]) for line, text in body]
    return [grid_of(file, [(number, split(header)), *rows], delimiter=" ")]


def _has_number(text: str) -> bool:
    return not text.lstrip().startswith("#") and any(map(is_number, reversed(text.split())))


def _header_index(lines: Lines) -> int | None:
    """The line above the first row that holds as many numbers as most rows do; the first line if that is one."""
    counts = [sum(map(is_number, text.split())) if _has_number(text) else 0 for _, text in lines[:200]]
    if not any(counts):
        return None
    usual = max(Counter(filter(None, counts)).items(), key=lambda item: item[::-1])[0]
    first = counts.index(usual)
    while first > 1 and counts[first - 1]:
        first -= 1
    return max(first - 1, 0)


def _by_spaces(text: str) -> list[str]:
    return [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', text)]


def _by_gaps(text: str) -> list[str]:
    return re.split(r"\s{2,}", text.strip())


def _splitter(header: str, data: list[str]) -> Splitter:
    for split in (_by_gaps, _by_spaces):
        if (width := len(split(header))) > 1 and all(len(split(text)) == width for text in data):
            return split
    # Some cells are empty or hold spaces, so only their position can tell. A footer may not line up.
    for rows in (data, data[:-1]):
        if len(spans := _spans(header, rows)) >= max(2, len(_by_gaps(header))) and rows:
            return lambda text: [text[start:end].strip() for start, end in spans]
    return _by_spaces


def _spans(header: str, data: list[str]) -> list[tuple[int, int | None]]:
    used = {index for text in data for index, character in enumerate(text) if character != " "}
    inked = sorted(used | {index for index, character in enumerate(header) if character != " "})
    starts: list[int] = []
    is_filled = True
    for _, run in groupby(enumerate(inked), lambda pair: pair[1] - pair[0]):
        places = [place for _, place in run]
        is_named, has_data = bool(header[places[0] : places[-1] + 1].strip()), not used.isdisjoint(places)
        # One space may part the words of a name, with the values below either word: `real (ms)`.
        continues_name = not (has_data and is_filled) and bool(header[max(places[0] - 2, 0) : places[0]].strip())
        if not starts or (is_named and not continues_name):
            starts.append(places[0])
            is_filled = False
        is_filled |= has_data
    return list(zip(starts, [*starts[1:], None], strict=True)) if starts else []
