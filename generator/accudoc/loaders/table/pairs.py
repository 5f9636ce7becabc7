"""Finds which columns hold references and estimates, and which belong together."""

import math
import re
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from accudoc.loaders.table import vocabulary as words
from accudoc.loaders.table.header import Column
from accudoc.loaders.units import factor
from accudoc.observations.numerals import numeral
from accudoc.problems import listed

_TWO_FILES = "If another file has the references, give --reference PATH."


class UnclearError(Exception):
    """The header does not say what the columns are. The message asks."""


@dataclass(frozen=True)
class Pair:
    reference: Column | None = None
    estimate: Column | None = None
    error: Column | None = None
    uncertainty: Column | None = None
    bounds: tuple[Column, ...] = ()  # the least and the greatest value of the reference, if the table has both
    group: str = ""
    name: str = ""  # tells apart the estimates that share a reference
    is_guess: bool = False

    @property
    def sides(self) -> list[Column]:
        return [column for column in (self.reference, self.estimate) if column]

    @property
    def columns(self) -> list[Column]:
        return [*self.sides, *(column for column in (self.error, self.uncertainty) if column), *self.bounds]


def is_quantity(column: Column) -> bool:
    """A numeric column that could be one side of a pair."""
    name = column.heading
    named_otherwise = name.has(words.DECOY | words.SPREAD) or set(name.words[-1:]) <= words.PARAMETER
    return column.is_numeric and bool(column.sample) and not named_otherwise and name.joined not in words.COMMENTARY


def named_pairs(references: Sequence[Column], estimates: Sequence[Column], free: Sequence[Column]) -> list[Pair]:
    """Pairs from --column. A side that is not named is sought in the header, and else awaited from another source."""
    if not estimates:
        found = _side(free, words.ESTIMATE) or _side(free, words.MEASURED)
        estimates = [column for column in found if _is_about(column, references)] or found
        if not estimates and len(references) == 1:
            return [Pair(references[0])]
        if len(estimates) != 1:
            raise UnclearError(f"no column is clearly the estimate. {_ask(free, 'estimate')}")
    if not references:
        found = _side(free, words.REFERENCE) or _side(free, words.MEASURED)
        references = [column for column in found if _is_about(column, estimates)] or found
        if len(references) > 1:
            raise UnclearError(f"several columns could be the reference. {_ask(references, 'reference')}")
    if len(references) > 1:
        if len(references) != len(estimates):
            raise UnclearError("several references need as many estimates. Name them in the same order.")
        pairs = [Pair(r, e, group=_shared_name([r, e]) or r.name) for r, e in zip(references, estimates, strict=True)]
        return _distinct(pairs)
    group = _shared_name([*references, *estimates]) if references else ""
    several = len(estimates) > 1
    return [Pair(next(iter(references), None), e, group=group, name=e.name if several else "") for e in estimates]


def guessed_pairs(free: Sequence[Column]) -> list[Pair]:
    references, estimates = _both_sides(free)
    others = [column for column in free if is_quantity(column) and column not in references + estimates]
    if not references and estimates and not others:
        return [Pair(None, e, name=e.name if len(estimates) > 1 else "") for e in estimates]
    if len(references) == 1 and not estimates and not others and not references[0].heading.subject:
        return [Pair(references[0])]
    if pairs := _matched(references, estimates) or _by_size(references, estimates or others):
        return _distinct(pairs)
    lacking = "estimate" if references and not estimates else "reference" if estimates and not references else ""
    what = f"the {lacking}" if lacking else "the reference, and which the estimate"
    raise UnclearError(f"the header does not say which column is {what}. {_ask(free, lacking)} {_TWO_FILES}")


def _both_sides(free: Sequence[Column]) -> tuple[list[Column], list[Column]]:
    """The references and the estimates. "Measured" is whichever side the other columns leave open."""
    references, estimates, measured = _without_parameters(
        [_side(free, side) for side in (words.REFERENCE, words.ESTIMATE, words.MEASURED)]
    )
    quantities = [column for column in free if is_quantity(column) and not column.heading.has(words.SIDES)]
    if estimates and not references and not measured:
        references = [column for column in quantities if column.heading.joined in words.WEAK_REFERENCE]
    elif measured and not references and not estimates:
        estimates = [column for column in quantities if column.heading.has(words.WEAK_ESTIMATE)]
    if measured and estimates and not references:
        return measured, estimates
    if measured and references and not estimates and all(c.heading.has(words.IDEAL) for c in references):
        return references, measured
    if any(_is_about(column, references + estimates) for column in measured) or (measured and not estimates):
        raise UnclearError(f"{listed(c.name for c in measured)} could be the reference or the estimate. {_ask(free)}")
    return references, estimates


def _without_parameters(sides: list[list[Column]]) -> list[list[Column]]:
    """`model_size` and `hw_threads` are no values, unless they have a twin or no pair is left without them."""
    subjects = Counter(column.heading.subject for side in sides for column in side)
    rest = [
        [c for c in side if c.heading.words[-1] not in words.PARAMETER or subjects[c.heading.subject] > 1]
        for side in sides
    ]
    return rest if sum(map(bool, rest)) > 1 else sides


def _by_size(references: list[Column], others: list[Column]) -> list[Pair]:
    """Estimates that no word marks as such, like `gem5_cycles` beside `hw_cycles`. The guess is reported."""
    if len(references) == 1:
        models = [column for column in others if _follows(column, references[0])]
        return [Pair(references[0], e, name=e.name if len(models) > 1 else "", is_guess=True) for e in models]
    models = [
        column
        for column in others
        if "perf" not in column.heading.words and not column.heading.has(words.STATISTIC)
        if any(r.heading.subject and r.heading.subject < column.heading.subject for r in references)
    ]
    return [replace(pair, is_guess=True) for pair in _matched(references, models)]


def one_sided(side: str, named: Sequence[Column], free: Sequence[Column]) -> list[Pair]:
    """The file holds one side, and each numeric column is a group."""
    other = words.ESTIMATE if side == "reference" else words.REFERENCE
    columns = named or [
        column
        for column in free
        if column.is_numeric and column.text and column.heading.joined not in words.COMMENTARY
        if column.heading.words[-1:] and column.heading.words[-1] not in words.PARAMETER
        if not column.heading.has(other | words.SPREAD) and column.heading.joined not in words.ERROR
    ]
    columns = named or _without_bounds(columns)
    if not columns:
        raise UnclearError(f"no column holds numbers to use as the {side}. {_ask(free, side)}")
    if named and side == "estimate":
        return [Pair(estimate=column, name=column.name if len(named) > 1 else "") for column in named]
    groups = ["" if named else column.heading.rest for column in columns]
    return _distinct([Pair(**{side: c}, group=g) for c, g in zip(columns, groups, strict=True)])  # type: ignore[arg-type]


def _without_bounds(columns: Sequence[Column]) -> list[Column]:
    """`time_min` and `time_max` beside `time` are its range, and no quantities of their own."""
    lows, highs = ({c.heading.subject - end for c in columns if c.heading.has(end)} for end in (words.LOW, words.HIGH))
    bounded = lows & highs & {column.heading.subject for column in columns}
    ends = words.LOW | words.HIGH
    return [c for c in columns if not (c.heading.has(ends) and c.heading.subject - ends in bounded)]


def _side(free: Sequence[Column], side: frozenset[str]) -> list[Column]:
    """Numeric columns that name this side alone. `sim_error` is a decoy, unless `real_error` stands beside it."""
    others = words.SIDES - side - (frozenset() if side is words.MEASURED else words.MEASURED)
    subjects = [column.heading.subject for column in free if column.heading.has(others | words.MEASURED - side)]
    return [
        column
        for column in free
        if column.heading.has(side) and not column.heading.has(others | words.SPREAD)
        if column.is_numeric or (not column.heading.subject and _has_digits(column))
        if not column.heading.has(words.DECOY) or column.heading.subject in subjects
    ]


def _has_digits(column: Column) -> bool:
    """A column named `predicted` with many bad cells is still the estimate; one named `model` may hold names."""
    may_hold_names = column.heading.joined in words.MAY_HOLD_NAMES
    return not may_hold_names and any(re.match(r"\W*\d", text) for text in column.sample)


def _is_about(column: Column, others: Sequence[Column]) -> bool:
    return any(column.heading.subject == other.heading.subject for other in others)


def _follows(column: Column, reference: Column) -> bool:
    """An unnamed model stands right of the reference, and has values of the same size."""
    is_decoy = "perf" in column.heading.words or column.heading.has(words.STATISTIC)
    return column.index > reference.index and not is_decoy and _is_of_size(column, reference)


def _is_of_size(column: Column, reference: Column) -> bool:
    own, usual = _size(column), _size(reference) * (factor(reference.heading.unit, column.heading.unit) or 1.0)
    return usual / 3 < own < 3 * usual


def _size(column: Column) -> float:
    found = [numeral(text) or numeral(text, ",") for text in column.sample]
    return statistics.median([abs(number.value) for number in found if number] or [math.nan])


def _matched(references: list[Column], estimates: list[Column]) -> list[Pair]:
    """Each estimate goes with the reference that names the most of its subject."""
    partners: dict[Column, Column] = {}
    for estimate in estimates:
        fitting = [r for r in references if r.heading.subject <= estimate.heading.subject]
        if not fitting and len(references) == 1 and not any(_is_about(e, references) for e in estimates):
            fitting = references if not estimate.heading.subject or estimate.heading.has(frozenset({"model"})) else []
        best = [r for r in fitting if len(r.heading.subject) == max(len(r.heading.subject) for r in fitting)]
        if len(best) > 1:
            best = [r for r in best if r.heading.unit == estimate.heading.unit] or best
        if len(best) > 1:
            raise UnclearError(f"several columns could be the reference of {listed([estimate.name])}. {_ask(best)}")
        if best:
            partners[estimate] = best[0]
    partners = {e: r for e, r in partners.items() if not _is_by_product(e, r, estimates)}
    pairs = []
    for estimate, reference in partners.items():
        rivals = [other for other in partners if partners[other] is reference]
        extra = " ".join(
            w for w in estimate.heading.rest.replace("_", " ").split() if w.lower() not in reference.heading.subject
        )
        name = "" if len(rivals) == 1 else estimate.name if len(references) == 1 else extra or "estimate"
        group = reference.heading.rest or (reference.heading.unit if len(references) > 1 else "")
        is_bare = reference.heading.joined in words.WEAK_REFERENCE
        pairs.append(Pair(reference, estimate, group="" if is_bare else group, name=name))
    return pairs


def _is_by_product(column: Column, reference: Column, estimates: list[Column]) -> bool:
    """Beside `pred` or `sim_time`, neither `pred_upper` nor `sim_wall_time` is a further candidate."""
    extra = column.heading.subject - reference.heading.subject
    if not extra or not _is_about(reference, estimates):
        return False
    return extra <= words.STATISTIC or (bool(extra & words.OF_THE_TOOL) and not _is_of_size(column, reference))


def _distinct(pairs: list[Pair]) -> list[Pair]:
    seen: dict[tuple[str, str], Pair] = {}
    for pair in pairs:
        if (other := seen.setdefault((pair.group, pair.name), pair)) is not pair:
            columns = [*other.sides[-1:], *pair.sides[-1:]]
            positions = " and ".join(str(column.index + 1) for column in columns)
            raise UnclearError(f"columns {positions} have the same meaning. Rename one, or choose one with --column.")
    return pairs


def _shared_name(columns: list[Column]) -> str:
    shared = frozenset.intersection(*(column.heading.subject for column in columns))
    return " ".join(part for part in columns[0].heading.rest.replace("_", " ").split() if part.lower() in shared)


def _ask(columns: Sequence[Column], role: str = "") -> str:
    options = f"--column {role}=NAME" if role else "--column reference=NAME --column estimate=NAME"
    numeric = [column.name for column in columns if column.is_numeric and column.sample]
    return f"Give {options}" + (f", from {listed(numeric, 12)}." if numeric else ".")
