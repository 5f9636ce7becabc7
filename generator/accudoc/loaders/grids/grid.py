"""A rectangle of text cells, each row with its line in the file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from accudoc.loaders.files import InputFile
from accudoc.observations.table import Floats, Ints, Texts


@dataclass(frozen=True)
class Grid:
    cells: Texts
    lines: Ints
    widths: Ints  # how many cells each row really had
    sheet: str = ""
    delimiter: str = ""
    numbers: dict[int, Floats] = field(default_factory=dict)  # columns that the reader has parsed already
    names: dict[int, Any] = field(default_factory=dict)  # columns that are categorical already, below the header

    def row(self, index: int) -> list[str]:
        return [" ".join(cell.split()) for cell in self.cells[index]]


def grid_of(file: InputFile, rows: Sequence[tuple[int, Sequence[str]]], sheet: str = "", delimiter: str = "") -> Grid:
    widths = np.array([len(cells) for _, cells in rows], dtype=np.int64)
    width = int(widths.max(initial=1))
    if rows:
        check_shape(file, rows[int(widths.argmax())][0], len(rows), width)
    padded = np.full((len(rows), width), "", dtype=object)
    for index, (_, cells) in enumerate(rows):
        padded[index, : len(cells)] = cells
    return Grid(padded, np.array([line for line, _ in rows], dtype=np.int64), widths, sheet, delimiter)


def check_shape(file: InputFile, line: int, height: int, width: int) -> None:
    limits = file.settings.limits
    if width > limits.columns:
        raise file.refusal(line, f"this row has over {limits.columns:,} columns. Raise columns under [limits].")
    if height * width > limits.file_mb * 100_000:  # one very wide row would otherwise pad all the others
        raise file.refusal(line, f"{height:,} rows of {width:,} columns are too many. Raise file_mb under [limits].")
