"""A number as people print it: `803,712`, `−1,5`, `+1.3%`, `12.5 ms`, `4.2 ± 0.1`."""

import math
import re
from typing import NamedTuple

MISSING = frozenset(
    spelling
    for word in ("", "-", "--", "---", "–", "—", "?", "NA", "N/A", "n.a.", "NaN", "-nan", "null", "None", "nil", "<NA>")
    for spelling in (word, word.lower(), word.upper(), word.title())
) | {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "inf", "-inf", "+inf", "Inf", "-Inf", "Infinity", "-Infinity", "∞"}

_GAP = "[ '’\u00a0\u202f\u2009]"
_NUMERAL = re.compile(
    rf"(?P<sign>[-+−–]?) ?(?P<digits>[.,]?\d(?:[\d.,]|{_GAP}(?=\d{{3}}(?!\d)))*)(?:[eEdD](?P<power>[-+−]?\d{{1,4}}))?"
    r"(?:\s*(?:±|\+/-|\+-)\s*(?P<spread>[\d.,]+))?\s*(?P<unit>[^\d\s.,+\-−][^\d\s]*)?"
)
_SHAPES = {
    # Groups of two are India's: 12,34,567.
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.(\d*))?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d*))?"),
}


class Numeral(NamedTuple):
    value: float
    step: float  # one unit of the last printed digit
    unit: str
    spread: float


def numeral(text: str, decimal: str = ".") -> Numeral | None:
    if len(text) > 400 or not (match := _NUMERAL.fullmatch(text.strip())):
        return None
    digits = re.sub(_GAP, "", match["digits"])
    if not (shape := _SHAPES[decimal].fullmatch(digits)):
        return None
    power = int((match["power"] or "0").replace("−", "-"))
    plain = digits.replace("," if decimal == "." else ".", "").replace(",", ".")
    value = float(f"{'-' if match['sign'] not in '+' else ''}{plain}e{power}")
    spread = numeral(match["spread"], decimal) if match["spread"] else None
    step = float(f"1e{power - len(shape[1] or '')}")
    return Numeral(value, step, match["unit"] or "", spread.value if spread else math.nan)


def value_of(text: str, decimal: str = ".") -> float:
    """NaN unless the text is a finite number."""
    found = numeral(text, decimal)
    return found.value if found and math.isfinite(found.value) else math.nan
