"""The columns that go with a pair: its printed error, and the uncertainty of its reference."""

from collections.abc import Sequence
from dataclasses import replace

from accudoc.loaders.table import vocabulary as words
from accudoc.loaders.table.header import Column
from accudoc.loaders.table.pairs import Pair, is_quantity


def is_error(column: Column) -> bool:
    name = column.heading
    is_relative = name.has(words.RELATIVE) or name.unit == "%" or any(text.endswith("%") for text in column.sample)
    is_named = name.has(words.ERROR) or (name.has(words.DIFFERENCE) and is_relative)
    return column.is_numeric and is_named and name.unit in ("", "%") and not name.has(words.SPREAD | {"standard"})


def with_companions(pairs: list[Pair], free: Sequence[Column]) -> list[Pair]:
    numeric = [column for column in free if column.is_numeric]
    return [
        replace(
            pair, error=_error(pair, pairs, numeric), uncertainty=_spread(pair, numeric), bounds=_bounds(pair, numeric)
        )
        for pair in pairs
    ]


def _error(pair: Pair, pairs: list[Pair], free: Sequence[Column]) -> Column | None:
    """By its name; else by its place, if one follows each pair; else the only pair has any that there is."""
    if len(pair.sides) < 2:
        return None
    errors = sorted(filter(is_error, free), key=lambda column: not column.heading.has(words.RELATIVE))
    subject = words.heading(f"{pair.group} {pair.name}").subject
    named = [column for column in errors if subject and subject <= column.heading.subject]
    exact = [column for column in named if column.heading.subject - words.DECOY - words.RELATIVE == subject]
    after = {column.index - 1: column for column in errors}
    beside = [after[_end(pair)]] if all(_end(other) in after for other in pairs) else []
    is_alone = len(pairs) == 1 and not any(c.heading.has(words.SIDES) for c in free if is_quantity(c))
    return next(iter(exact or beside or (named if len(named) == 1 else []) or (errors if is_alone else [])), None)


def _end(pair: Pair) -> int:
    return max(column.index for column in pair.sides)


def _spread(pair: Pair, free: Sequence[Column]) -> Column | None:
    found = (c for c in free if c.heading.has(words.SPREAD) and _describes(c, pair, words.SPREAD | words.RELATIVE))
    return next(found, None)


def _bounds(pair: Pair, free: Sequence[Column]) -> tuple[Column, ...]:
    ends = [[c for c in free if c.heading.has(end) and _describes(c, pair, end)] for end in (words.LOW, words.HIGH)]
    return (ends[0][0], ends[1][0]) if all(ends) else ()


def _describes(column: Column, pair: Pair, own_words: frozenset[str]) -> bool:
    """Whether a column such as `real_std` is about the pair's reference."""
    name = column.heading
    if not pair.reference or name.has(words.ESTIMATE) or not name.subject - own_words <= pair.reference.heading.subject:
        return False
    names_its_side = pair.reference.heading.has(words.SIDES.intersection(name.words))
    return names_its_side or name.joined == "uncertainty" or not pair.estimate
