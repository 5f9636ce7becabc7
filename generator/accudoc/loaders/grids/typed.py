"""A large tidy CSV, with its values parsed straight into numbers. Making a text of each takes far longer."""

import csv
import io
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from accudoc.loaders.files import InputFile
from accudoc.loaders.grids.grid import Grid, check_shape
from accudoc.observations.names import number_in
from accudoc.observations.numerals import MISSING

_HEAD_ROWS = 200
# Before 3.1, pandas does not give the nearest float unless it is asked to.
_EXACTLY = {"float_precision": "round_trip"} if tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1) else {}


def read(file: InputFile, delimiter: str, value_columns: Callable[[list[str]], list[int]]) -> Grid | None:
    """None unless the first line is the header, each row is one line, and the columns of values hold plain numbers.

    Below the first rows, the cells of those columns are empty: their values are in the grid's `numbers`.
    """
    lines = file.head.split("\n")[:-1][:_HEAD_ROWS]
    head = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    if len(head) != len(lines) or len(set(map(len, head))) != 1 or not (values := value_columns(head[0])):
        return None
    width, height = len(head[0]), file.text.count("\n") + (not file.text.endswith("\n"))
    check_shape(file, 1, height, width)
    repeating = [index for index in range(width) if index not in values and _repeats_names(head[1:], index)]
    body = _parsed(file, delimiter, width, values, repeating)
    if body is None or len(body) != height - 1 or not isinstance(body.index, pd.RangeIndex):
        return None
    if any(body[index].hasnans or body[index].dtype.categories.inferred_type != "string" for index in repeating):
        return None  # pandas has taken a name such as 007 for a number
    numbers = {index: np.append(np.nan, body[index].to_numpy()) for index in values}
    cells = np.empty((height, width), dtype=object, order="F")
    for index in range(width):
        cells[1:, index] = "" if index in values else np.asarray(body[index], dtype=object)
    cells[: len(head)] = head
    names = {index: body[index].array for index in repeating}
    return Grid(cells, np.arange(1, height + 1), np.full(height, width), "", delimiter, numbers, names)


def _repeats_names(rows: list[list[str]], index: int) -> bool:
    names = {row[index] for row in rows}
    return len(names) < len(rows) / 2 and all(number_in(name) is None for name in names)


def _parsed(file: InputFile, delimiter: str, width: int, values: list[int], repeating: list[int]) -> Any:
    try:
        return pd.read_csv(
            io.BytesIO(file.text.encode()),
            sep=delimiter,
            skiprows=1,
            header=None,
            names=range(width),
            dtype=dict.fromkeys(range(width), object)
            | dict.fromkeys(values, float)
            | dict.fromkeys(repeating, "category"),
            keep_default_na=False,
            na_values={index: list(MISSING) for index in values},
            skip_blank_lines=False,
            skipinitialspace=True,
            **_EXACTLY,
        )
    except (ValueError, TypeError):
        return None
