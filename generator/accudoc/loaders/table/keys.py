"""The key columns of a table: their cleaned cells, and which spare ones tell cases apart."""

import unicodedata

import numpy as np
import pandas as pd

from accudoc.loaders.grids.grid import Grid
from accudoc.loaders.table import vocabulary as words
from accudoc.loaders.table.header import Column
from accudoc.loaders.table.roles import Roles
from accudoc.observations import table
from accudoc.observations.numerals import numeral
from accudoc.observations.table import Floats, Mask, Texts

Cells = dict[Column, pd.Categorical]


def names_of(grid: Grid, body: range, column: Column) -> pd.Categorical:
    if (parsed := grid.names.get(column.index)) is None:
        return names_in(grid.cells[body.start : body.stop, column.index])
    numbers, used = pd.factorize(parsed.codes[body.start - 1 : body.stop - 1])  # in order of appearance
    return names_in(table.from_codes(numbers, table.categories(parsed)[used]))


def names_in(cells: Texts | pd.Categorical) -> pd.Categorical:
    names = table.text_column(cells)
    texts = table.categories(names)
    is_clean = all(text.isascii() and text == text.strip() for text in texts)
    return names if is_clean else table.renamed(names, lambda text: unicodedata.normalize("NFC", text.strip()))


def filled_down(names: pd.Categorical) -> pd.Categorical:
    rows = np.where(table.matching(names, bool), np.arange(len(names)), 0)
    return names.take(np.maximum.accumulate(rows))


def kept(names: pd.Categorical, rows: Mask) -> pd.Categorical:
    if rows.all():
        return names
    numbers, used = pd.factorize(table.codes(names)[rows])
    return table.from_codes(numbers, table.categories(names)[used])


def spelt_alike(names: pd.Categorical, decimal: str) -> pd.Categorical:
    """Numeric parameters in one spelling, so that 2,30 in one file meets 2.3 in another. 007 stays a name."""
    plain = {"": ""}
    for text in filter(None, table.categories(names)):
        found = numeral(text, decimal) or numeral(text, "," if decimal == "." else ".")
        if not found or found.unit or abs(found.value) >= 1e15 or (text[0] == "0" and text[1:2].isdigit()):
            return names
        plain[text] = repr(found.value).removesuffix(".0")
    return table.renamed(names, plain.__getitem__) if len(set(plain.values())) == len(plain) else names


def settle_parameters(roles: Roles, cells: Cells, spare: Cells, unused: Cells) -> list[Column]:
    """Which columns make up the variant. No column that tells two rows apart is left out."""
    keys = [column for role, column in roles.keys.items() if role in table.NAMED_ROLES] + roles.variant
    run = [roles.keys["run"]] if "run" in roles.keys else []
    every = cells | spare | unused
    frame = pd.DataFrame({str(column.index): names for column, names in every.items()}, copy=False)
    rows = len(frame)

    def distinct(columns: list[Column]) -> int:
        return len(table.row_ids(frame, [str(column.index) for column in columns])[1])

    chosen = list(spare)
    for column in reversed(spare):
        others = keys + [other for other in chosen if other is not column]
        if column.heading.words and column.heading.words[-1] in words.PARAMETER:
            continue
        if distinct(others + run) < distinct([*others, column, *run]):
            continue
        of_each_run = bool(run) and distinct(others) < distinct([*others, column]) > rows / 2
        is_whole = all(text.isdigit() for text in column.sample)
        many = max(2, 0.9 * rows) if is_whole else min(max(12, rows / 4), max(2, 0.9 * rows))
        is_measurement = column.is_numeric and (bool(roles.variant) or distinct([column]) > many)
        if of_each_run or is_measurement:
            chosen.remove(column)
    for column in unused:
        told = distinct(keys + chosen + run)
        repeats = distinct([column]) <= rows / 2 or all(text.isdigit() for text in column.sample)
        if told < rows and repeats and distinct([*keys, *chosen, *run, column]) > told:
            chosen.append(column)
    return sorted(roles.variant + chosen, key=lambda column: column.index)


def repeats_reference(names: pd.Categorical, others: list[pd.Categorical], reference: Floats) -> bool:
    """Whether a column only tells apart rows that have the same reference, as a column of candidates does."""
    frame = pd.DataFrame({str(index): column for index, column in enumerate([names, *others])}, copy=False)
    ids, first = table.row_ids(frame, frame.columns[1:])
    same = (reference == reference[first][ids]) | np.isnan(reference)
    return len(first) < len(frame) and bool(others) and bool(same.mean() > 0.95) and len(set(reference[:50])) > 1
