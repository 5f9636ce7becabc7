"""The output of get_stats.py: a block for each statistic, a row for each build, a column for each kernel launch."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from accudoc.loaders.accelsim import split_launch
from accudoc.loaders.files import InputFile
from accudoc.loaders.grids.delimited import records
from accudoc.loaders.numbers import number_at
from accudoc.problems import quoted

Launch = tuple[str, str]  # the application with its arguments, and `kernel--n`
Row = tuple[int, list[str]]

_NO_LAUNCHES = ("AVG", "AV--VG", "")


class Series(NamedTuple):
    """One statistic of one build."""

    line: int
    cells: list[str]
    launches: dict[Launch, int]  # in launch order, each with its place in the cells

    def values(self, file: InputFile) -> dict[Launch, float]:
        return {launch: _number(file, self.line, self.cells[place]) for launch, place in self.launches.items()}


Statistics = dict[str, dict[str, Series]]  # by statistic, then by build


def recognises(file: InputFile) -> bool:
    return bool(re.search(r"^-{20,},*\n[^\n]+\n(?:CFG|APPS),", file.head, re.MULTILINE))


def statistics_in(file: InputFile) -> Statistics:
    """A statistic has several blocks where the outputs of several runs were appended."""
    found: Statistics = {}
    names: dict[str, str] = {}
    for (line, title), *rows in _blocks(file):
        pattern = ",".join(title).rstrip(",")
        if pattern not in names:  # two expressions may start alike, as do those of gpgpu_simulation_rate
            names[pattern] = _name(pattern) if _name(pattern) not in found else f"{_name(pattern)} on line {line}"
        builds = found.setdefault(names[pattern], {})
        for build, series in _series(file, _transposed(file, rows) if rows and rows[0][1][0] == "APPS" else rows):
            if builds.setdefault(build, series)[1:] != series[1:]:
                raise file.refusal(series.line, f"{quoted(build)} has other values above. Rename one of the builds.")
    return found


def _blocks(file: InputFile) -> list[list[Row]]:
    blocks: list[list[Row]] = []
    for line, cells in records(file):
        if cells and re.fullmatch(r"-{20,}", cells[0]):
            blocks.append([])
        elif blocks and any(cells):
            blocks[-1].append((line, cells))
    return list(filter(None, blocks))


def _transposed(file: InputFile, rows: list[Row]) -> list[Row]:
    """Without -R, get_stats.py writes a row for each launch and a column for each build."""
    line, (_, *builds) = rows[0]
    builds = list(filter(None, builds))
    if short := [number for number, cells in rows if len(cells) <= len(builds)]:
        raise file.refusal(short[0], "this row does not fit the APPS line of its block. Run get_stats.py again.")
    titles = ["CFG", *builds]
    return [(line, [title, *(cells[place] for _, cells in rows[1:])]) for place, title in enumerate(titles)]


def _series(file: InputFile, rows: list[Row]) -> Iterator[tuple[str, Series]]:
    launches: dict[Launch, int] = {}
    for line, cells in rows:
        if cells[0] == "CFG":
            launches = {}
            for place, title in enumerate(cells[1:], 1):
                if title not in _NO_LAUNCHES:
                    launches.setdefault(split_launch(title), place)  # a repeated column counts once
        elif not launches or len(cells) <= max(launches.values()):
            raise file.refusal(line, "this row does not fit the CFG line of its block. Run get_stats.py again.")
        elif cells[0] not in _NO_LAUNCHES:
            yield cells[0], Series(line, cells, launches)


def _name(pattern: str) -> str:
    r"""`\s+breakdown\[HIT\]\s*=\s*(.*)` is the statistic `breakdown[HIT]`."""
    return re.sub(r"\\s[*+]?", " ", re.split(r"=|\(\.\*\)", pattern)[0]).replace("\\", "").strip(" ^")


def _number(file: InputFile, line: int, text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        return number_at(file, line, text)
    return value if abs(value) < 1.7e308 else float("nan")
