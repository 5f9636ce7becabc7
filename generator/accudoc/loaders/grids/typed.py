"""A large tidy CSV, with its values parsed straight into numbers. Making a text of each takes far longer."""

import csv
import io
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from accudoc.loaders.files import InputFile
from accudoc.loaders.grids.grid import Grid, check_shape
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
    body = _parsed(file, delimiter, width, values)
    if body is None or len(body) != height - 1 or not isinstance(body.index, pd.RangeIndex):
        return None
    numbers = {index: np.append(np.nan, body[index].to_numpy()) for index in values}
    cells = np.empty((height, width), dtype=object, order="F")
    for index in range(width):
        cells[1:, index] = "" if index in values else body[index].to_numpy()
    cells[: len(head)] = head
    return Grid(cells, np.arange(1, height + 1), np.full(height, width), "", delimiter, numbers)


def _parsed(file: InputFile, delimiter: str, width: int, values: list[int]) -> Any:
    try:
        return pd.read_csv(
            io.BytesIO(file.text.encode()),
            sep=delimiter,
            skiprows=1,
            header=None,
            names=range(width),
            dtype={index: float if index in values else object for index in range(width)},
            keep_default_na=False,
            na_values={index: list(MISSING) for index in values},
            skip_blank_lines=False,
            skipinitialspace=True,
            **_EXACTLY,
        )
    except ValueError:
        return None
