"""Whole columns of printed numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from accudoc.loaders.files import InputFile
from accudoc.loaders.units import unit_in
from accudoc.observations.numerals import MISSING, numeral, value_of
from accudoc.observations.table import Floats, Mask, Texts
from accudoc.problems import quoted


@dataclass(frozen=True)
class Numbers:
    values: Floats
    unreadable: Mask
    units: Texts | None = None  # only if some cell names one
    spreads: Floats | None = None


def is_number(text: str) -> bool:
    found = numeral(text) or numeral(text, ",")
    return found is not None and (not found.unit or bool(unit_in(found.unit)))


def number_at(file: InputFile, line: int, text: str) -> float:
    """One value of a tool's own format."""
    if text.strip() not in MISSING and not numeral(text):
        raise file.refusal(line, f"{quoted(text)} is no number. Correct it, or write NA if the value is missing.")
    return value_of(text)


def plain_numbers(cells: Texts, missing: Sequence[str]) -> Numbers | None:
    """The quick way, for a column that holds only what Python reads as numbers."""
    for skip_missing in (True,) if missing else (False, True):
        try:
            absent = pd.Series(cells, dtype=object).isin([*MISSING, *missing]).to_numpy() if skip_missing else None
            values = (cells if absent is None else np.where(absent, "nan", cells)).astype(float)
        except ValueError:
            continue
        return parsed_numbers(values)
    return None


def parsed_numbers(values: Floats) -> Numbers:
    return Numbers(np.where(np.isfinite(values), values, np.nan), np.zeros(len(values), bool))


def printed_numbers(cells: Texts, missing: Sequence[str], decimal: str) -> Numbers:
    where, texts = pd.factorize(cells)
    values, spreads = np.full(len(texts), np.nan), np.full(len(texts), np.nan)
    unreadable, units = np.zeros(len(texts), bool), np.full(len(texts), "", dtype=object)
    for index, text in enumerate(map(str.strip, texts)):
        if text in MISSING or text in missing:
            continue
        found = numeral(text, decimal)
        if found is None or (found.unit and not unit_in(found.unit)):
            unreadable[index] = True
        else:
            values[index], spreads[index], units[index] = found.value, found.spread, found.unit and unit_in(found.unit)
    return Numbers(
        np.where(np.isfinite(values), values, np.nan)[where],
        unreadable[where],
        units[where] if any(units) else None,
        None if np.isnan(spreads).all() else spreads[where],
    )


@dataclass(frozen=True)
class Evidence:
    """The first text that shows each use of the point and the comma."""

    point: str = ""
    comma: str = ""
    either: str = ""  # such as 1,234
    bare: str = ""  # a whole number, without either


def decimal_evidence(texts: Iterable[str]) -> Evidence:
    found: dict[str, str] = {}
    for text in texts:
        point, comma = numeral(text, "."), numeral(text, ",")
        if point and comma:
            found.setdefault("bare" if point.value == comma.value else "either", text)
        elif point or comma:
            found.setdefault("point" if point else "comma", text)
    return Evidence(**found)


def finest_step(cells: Iterable[str], decimal: str) -> float:
    """One unit of the last digit that a column is printed to. Single cells may have lost trailing zeros."""
    return min((found.step for text in set(cells) if (found := numeral(text, decimal))), default=np.nan)
