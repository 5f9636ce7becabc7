"""Collects the errors and summary rows that a table prints, for the audit."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from accudoc.loaders import units
from accudoc.loaders.numbers import is_number
from accudoc.loaders.table.asides import Body, label_of
from accudoc.loaders.table.pairs import Pair
from accudoc.loaders.table.values import Values
from accudoc.observations.reading import PrintedErrors, PrintedSummary
from accudoc.observations.table import Mask

_STATISTICS = {
    "average": "mean",
    "avg": "mean",
    "mean": "mean",
    "mape": "mean",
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

    def of_pair(pair: Pair, column: str, text: str) -> PrintedSummary:
        references, estimates = (body.cells[rows, side.index].tolist() for side in pair.sides)
        return PrintedSummary(name, line, column, text, f"{statistic} error", references, estimates, (), values.decimal)

    if not statistic:
        return
    pairs, numbers = body.roles.pairs, list(filter(is_number, body.texts(row)))
    is_unscaled = "scale" not in body.roles.keys and len({c.heading.unit for pair in pairs for c in pair.sides}) == 1
    is_bare = len(numbers) == 1 and body.filled[row] == 0 and not any(pair.error for pair in pairs)
    if is_bare and is_unscaled and statistic != "sum" and len(pairs) == 1 and len(pairs[0].sides) == 2:
        yield of_pair(pairs[0], body.texts(row)[0], numbers[0])  # such as `average,0.065`
        return
    for column in dict.fromkeys(column for pair in pairs for column in [*pair.sides, pair.error] if column):
        if is_number(text := body.cells[row, column.index].strip()):
            cells = body.cells[rows, column.index].tolist()
            yield PrintedSummary(name, line, column.name, text, f"{statistic} of column", (), (), cells, values.decimal)
