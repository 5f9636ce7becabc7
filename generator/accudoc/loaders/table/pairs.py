"""Finds which columns hold references, estimates and printed errors, and which belong together."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace

from accudoc.loaders.table import vocabulary as words
from accudoc.loaders.table.header import Column
from accudoc.observations.numerals import value_of
from accudoc.problems import listed


class UnclearError(Exception):
    """The header does not say what the columns are. The message asks."""


@dataclass(frozen=True)
class Pair:
    reference: Column | None = None
    estimate: Column | None = None
    error: Column | None = None
    uncertainty: Column | None = None
    group: str = ""
    name: str = ""  # tells apart the estimates that share a reference
    is_guess: bool = False

    @property
    def sides(self) -> list[Column]:
        return [column for column in (self.reference, self.estimate) if column]

    @property
    def columns(self) -> list[Column]:
        return [*self.sides, *(column for column in (self.error, self.uncertainty) if column)]


def is_quantity(column: Column) -> bool:
    """A numeric column that could be one side of a pair."""
    name = column.heading
    named_otherwise = name.has(words.DECOY | words.SPREAD) or set(name.words[-1:]) <= words.PARAMETER
    return column.is_numeric and bool(column.sample) and not named_otherwise and name.joined not in words.COMMENTARY


def named_pairs(references: Sequence[Column], estimates: Sequence[Column], free: Sequence[Column]) -> list[Pair]:
    """Pairs from --column. A side that is not named is sought in the header; without a reference it is a sweep."""
    if not estimates:
        found = _side(free, words.ESTIMATE) or _side(free, words.MEASURED)
        estimates = [column for column in found if _is_about(column, references)] or found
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
    references, estimates, measured = (_side(free, side) for side in (words.REFERENCE, words.ESTIMATE, words.MEASURED))
    if measured and estimates and not references:
        references = measured
    elif measured and references and not estimates and all(c.heading.has(words.IDEAL) for c in references):
        estimates = measured
    elif any(_is_about(column, references + estimates) for column in measured):
        raise UnclearError(f"{listed(c.name for c in measured)} could be the reference or the estimate. {_ask(free)}")
    others = [column for column in free if is_quantity(column) and column not in references + estimates]
    if len(references) == 1 and not estimates and not measured:
        if models := [column for column in others if _follows(column, references[0])]:
            several = len(models) > 1
            return [Pair(references[0], e, name=e.name if several else "", is_guess=True) for e in models]
    elif not references and estimates and not others:
        return [Pair(None, e, name=e.name if len(estimates) > 1 else "") for e in estimates]
    if not (pairs := _matched(references, estimates)):
        lacking = "estimate" if references and not estimates else "reference" if estimates and not references else ""
        what = f"the {lacking}" if lacking else "the reference, and which the estimate"
        raise UnclearError(f"the header does not say which column is {what}. {_ask(free, lacking)}")
    return _distinct(pairs)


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
    if not columns:
        raise UnclearError(f"no column holds numbers to use as the {side}. {_ask(free, side)}")
    if named and side == "estimate":
        return [Pair(estimate=column, name=column.name if len(named) > 1 else "") for column in named]
    groups = ["" if named else column.heading.rest for column in columns]
    return _distinct([Pair(**{side: c}, group=g) for c, g in zip(columns, groups, strict=True)])  # type: ignore[arg-type]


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
    return any(value_of(text) == value_of(text) for text in column.sample) and column.heading.joined != "model"


def _is_about(column: Column, others: Sequence[Column]) -> bool:
    return any(column.heading.subject == other.heading.subject for other in others)


def _follows(column: Column, reference: Column) -> bool:
    """An unnamed model stands right of the reference, and has values of the same size."""
    if column.index < reference.index or "perf" in column.heading.words or column.heading.has(_STATISTICS):
        return False
    sizes = [[abs(v) for text in c.sample if (v := value_of(text.replace(",", "."))) == v] for c in (column, reference)]
    return all(sizes) and statistics.median(sizes[1]) / 3 < statistics.median(sizes[0]) < 3 * statistics.median(
        sizes[1]
    )


_STATISTICS = frozenset({"min", "max", "mean", "avg", "median", "low", "high", "lower", "upper"})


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
    pairs = []
    for estimate, reference in partners.items():
        rivals = [other for other in partners if partners[other] is reference]
        extra = " ".join(
            w for w in estimate.heading.rest.replace("_", " ").split() if w.lower() not in reference.heading.subject
        )
        name = "" if len(rivals) == 1 else estimate.name if len(references) == 1 else extra or "estimate"
        group = reference.heading.rest or (reference.heading.unit if len(references) > 1 else "")
        pairs.append(Pair(reference, estimate, group=group, name=name))
    return pairs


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


def is_error(column: Column) -> bool:
    name = column.heading
    is_relative = name.has(words.RELATIVE) or name.unit == "%" or any(text.endswith("%") for text in column.sample)
    is_named = name.has(words.ERROR) or (name.has(words.DIFFERENCE) and is_relative)
    return column.is_numeric and is_named and name.unit in ("", "%") and not name.has(words.SPREAD | {"standard"})


def with_companions(pairs: list[Pair], free: Sequence[Column]) -> list[Pair]:
    """Gives each pair the column of its printed error, and that of its reference's uncertainty."""
    errors = sorted(filter(is_error, free), key=lambda column: not column.heading.has(words.RELATIVE))
    spreads = [c for c in free if c.is_numeric and c.heading.has(words.SPREAD) and not c.heading.has(words.ESTIMATE)]
    after = {column.index - 1: column for column in errors}
    ends = [max(column.index for column in pair.sides) for pair in pairs]
    is_alone = len(pairs) == 1 and not any(c.heading.has(words.SIDES) for c in free if is_quantity(c))
    result = []
    for pair, end in zip(pairs, ends, strict=True):
        subject = frozenset(words.heading(f"{pair.group} {pair.name}").subject)
        named = [column for column in errors if subject and subject <= column.heading.subject]
        exact = [c for c in named if c.heading.subject - words.DECOY - words.RELATIVE == subject]
        beside = [after[end]] if all(end in after for end in ends) else []
        error = next(iter(exact or beside or (named if len(named) == 1 else []) or (errors if is_alone else [])), None)
        spread = [
            column
            for column in spreads
            if pair.reference
            and column.heading.subject - words.SPREAD - words.RELATIVE <= pair.reference.heading.subject
            if column.heading.joined == "uncertainty"
            or set(column.heading.words) & set(pair.reference.heading.words) & words.SIDES
        ]
        has_both = len(pair.sides) == 2
        result.append(replace(pair, error=error if has_both else None, uncertainty=next(iter(spread), None)))
    return result
