"""The output of get_stats.py: a block for each statistic, a row for each build, a column for each kernel launch."""

import re
from dataclasses import dataclass, field

from accudoc.loaders.accelsim import split_launch
from accudoc.loaders.files import InputFile
from accudoc.loaders.grids.delimited import records
from accudoc.loaders.numbers import number_at
from accudoc.problems import quoted

Launch = tuple[str, str]  # the application with its arguments, and `kernel--n`


@dataclass
class Statistic:
    launches: dict[Launch, int] = field(default_factory=dict)  # in launch order, each with its column
    builds: dict[str, tuple[int, list[str]]] = field(default_factory=dict)  # each with its line and cells

    def values(self, file: InputFile, build: str) -> dict[Launch, float]:
        line, cells = self.builds[build]
        return {launch: _number(file, line, cells[column]) for launch, column in self.launches.items()}


def recognises(file: InputFile) -> bool:
    return bool(re.search(r"^-{20,},*\n[^\n]+\nCFG,", file.head, re.MULTILINE))


def statistics_in(file: InputFile) -> dict[str, Statistic]:
    found: dict[str, Statistic] = {}
    current, width, after_dashes = None, 0, False
    for line, cells in records(file):
        if not any(cells):
            continue
        if re.fullmatch(r"-{20,}", cells[0]):
            after_dashes = True
        elif after_dashes:
            name, after_dashes, width = _name(",".join(cells).rstrip(",")), False, 0
            current = found[name if name not in found else f"{name} on line {line}"] = Statistic()
        elif current is not None and cells[0] == "CFG":
            for column, title in enumerate(cells[1:], 1):
                if title not in ("AVG", "AV--VG", ""):
                    current.launches.setdefault(split_launch(title), column)  # a repeated column counts once
                    width = column + 1
        elif current is not None:
            if len(cells) < width or not width:
                raise file.refusal(line, "this row does not fit the CFG line of its block. Run get_stats.py again.")
            if cells[0] in current.builds and current.builds[cells[0]][1] != cells:
                raise file.refusal(line, f"{quoted(cells[0])} has other values above. Rename one of the two builds.")
            current.builds[cells[0]] = (line, cells)
    return found


def _name(pattern: str) -> str:
    r"""`\s+breakdown\[HIT\]\s*=\s*(.*)` is the statistic `breakdown[HIT]`."""
    return re.sub(r"\\s[*+]?", " ", re.split(r"=|\(\.\*\)", pattern)[0]).replace("\\", "").strip(" ^")


def _number(file: InputFile, line: int, text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        return number_at(file, line, text)
    return value if abs(value) < 1.7e308 else float("nan")
