"""CSV and its relatives: commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from accudoc.loaders.files import InputFile
from accudoc.loaders.grids import aligned
from accudoc.loaders.grids.grid import Grid, check_shape, grid_of
from accudoc.loaders.numbers import is_number

_SNIFFED_LINES = 60
LARGE = 1 << 20  # characters from which pandas' parser pays for its set-up

csv.field_size_limit(1 << 24)


def read(file: InputFile) -> list[Grid]:
    delimiter = delimiter_of(file)
    return [grid_with(file, delimiter)] if delimiter else aligned.read(file)


def grid_with(file: InputFile, delimiter: str) -> Grid:
    quick = _read_quickly(file, delimiter) if len(file.text) > LARGE else None
    return quick or grid_of(file, list(records(file, delimiter)), delimiter=delimiter)


def records(file: InputFile, delimiter: str = ",", start: int = 1) -> Iterator[tuple[int, list[str]]]:
    """Each record from a line on, with the line on which it starts."""
    # A space after a closing quote is harmless. Otherwise be strict: an open quote swallows the rows below it.
    text = re.sub(rf'(?<=[^"{delimiter}\s])" +(?=[{delimiter}\n])', '"', file.text) if '" ' in file.text else file.text
    reader = csv.reader(
        io.StringIO(text.split("\n", start - 1)[-1]), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    line = start
    try:
        for cells in reader:
            yield line, cells
            line = start + reader.line_num
    except csv.Error:
        message = 'a quote in this row is not closed where its cell ends. Close it, and write "" for a quote in a cell.'
        raise file.refusal(line, message) from None


def delimiter_of(file: InputFile) -> str:
    """The delimiter that leaves the most text as whole numbers; empty if the columns are aligned by spaces."""
    lines = [line[:4000] for line in file.head.split("\n") if line.strip() and line[0] != "#"][:_SNIFFED_LINES]
    scores = {}
    for delimiter in "\t;,|":
        rows = [
            [cell for cell in row if cell.strip()] for row in csv.reader(lines, delimiter=delimiter) if len(row) > 1
        ]
        numbers = [[len(cell.strip()) for cell in row if is_number(cell)] for row in rows]
        has_header = any(len(found) < len(row) - 1 for found, row in zip(numbers, rows, strict=True))
        scores[delimiter] = (has_header and any(numbers), sum(map(sum, numbers)), len(rows))
    best = max(scores, key=scores.__getitem__)
    has_header, score, rows_split = scores[best]
    by_spaces = sum(len(word) for line in lines for word in line.split() if is_number(word))
    if file.suffix in (".csv", ".tsv"):
        return best if score or (rows_split and not by_spaces) else ""
    return best if has_header and 2 * score >= by_spaces else ""


def _read_quickly(file: InputFile, delimiter: str) -> Grid | None:
    """None if the file is ragged or has line breaks in cells: then only the careful reader knows each row's line."""
    widths = [len(row) for row in csv.reader(file.head.split("\n")[:-1][:200], delimiter=delimiter)]
    width, height = max(widths, default=0), file.text.count("\n") + (not file.text.endswith("\n"))
    if width < 2:
        return None
    check_shape(file, widths.index(width) + 1, height, width)
    try:
        cells = pd.read_csv(
            io.BytesIO(file.text.encode()),
            sep=delimiter,
            header=None,
            names=range(width),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except ValueError:
        return None
    if len(cells) != height or not isinstance(cells.index, pd.RangeIndex):
        return None
    all_widths = np.concatenate([widths, np.full(height - len(widths), width)])
    return Grid(cells.to_numpy(), np.arange(1, height + 1), all_widths, delimiter=delimiter)
