"""Collects the errors and summary rows that a table prints, for the audit."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from accudoc.loaders import units
from accudoc.loaders.numbers import is_number
from accudoc.loaders.table.asides import Body, label_of
from accudoc.loaders.table.header import Column
from accudoc.loaders.table.values import Values
from accudoc.observations.reading import PrintedErrors, PrintedSummary
from accudoc.observations.table import Mask

_STATISTICS = {
    "average": "mean",
    "avg": "mean",
    "mean": "mean",
    "mape": "mean",
    "mean error": "mean",
    "average error": "mean",
    "mean absolute error": "mean",
    "max": "max",
    "total": "sum",
    "sum": "sum",
}


def printed_figures(
    name: str, body: Body, values: Values, rows: Mask, summaries: Mask | None, scales: Any
) -> Iterator[PrintedErrors | PrintedSummary]:
    for pair in body.roles.pairs:
        if pair.error and pair.reference and pair.estimate:
            errors, references, estimates = (body.cells[rows, c.index].tolist() for c in (pair.error, *pair.sides))
            factor = units.factor(values.unit(pair.reference, rows), values.unit(pair.estimate, rows)) or 1.0
            scale = np.nan_to_num(scales, nan=1.0) * factor
            lines = body.lines[rows].tolist()
            yield PrintedErrors(
                name, pair.error.name, lines, errors, references, estimates, scale, decimal=values.decimal
            )
    if summaries is not None and rows.any():
        last = np.flatnonzero(rows)[-1]
        if not summaries[:last].any():  # subtotals do not say which rows they cover
            for row in np.flatnonzero(summaries).tolist():
                yield from _summary(name, body, values, rows, row)


def _summary(name: str, body: Body, values: Values, rows: Mask, row: int) -> Iterator[PrintedSummary]:
    label = label_of(body.texts(row))
    statistic = _STATISTICS.get(label[0].strip(" :*").lower(), "") if label else ""
    line = int(body.lines[row])

    if not statistic:
        return
    pairs, numbers = body.roles.pairs, list(filter(is_number, body.texts(row)))
    is_unscaled = "scale" not in body.roles.keys and len({c.heading.unit for pair in pairs for c in pair.sides}) == 1
    is_bare = len(numbers) == 1 and len(pairs) == 1 and len(pairs[0].sides) == 2 and not pairs[0].error
    if is_bare and is_unscaled and statistic != "sum":
        # In `average,0.065` the number is of the errors, or else of the column that it happens to stand in.
        references, estimates = (body.cells[rows, side.index].tolist() for side in pairs[0].sides)
        above = references if body.cells[row, pairs[0].sides[0].index].strip() else estimates
        figure = numbers[0], f"{statistic} error", references, estimates, above if body.filled[row] else ()
        yield PrintedSummary(name, line, body.texts(row)[0], *figure, values.decimal)
        return
    columns: dict[Column, list[Column]] = {side: [] for pair in pairs for side in pair.sides}
    columns |= {pair.error: pair.sides for pair in pairs if pair.error}
    for column, sides in columns.items():
        if is_number(text := body.cells[row, column.index].strip()):
            cells = body.cells[rows, column.index].tolist()
            own = [[body.cells[row, side.index]] for side in sides] if len(sides) == 2 else [[], []]
            yield PrintedSummary(
                name, line, column.name, text, f"{statistic} of column", own[0], own[1], cells, values.decimal
            )
