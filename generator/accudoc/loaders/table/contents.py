"""Reads the body of a table whose roles are known."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from accudoc.loaders.files import InputFile
from accudoc.loaders.grids.grid import Grid
from accudoc.loaders.numbers import finest_step, printed_numbers
from accudoc.loaders.table import asides, keys
from accudoc.loaders.table import vocabulary as words
from accudoc.loaders.table.header import Column
from accudoc.loaders.table.pairs import Pair
from accudoc.loaders.table.printed import printed_figures
from accudoc.loaders.table.roles import Roles
from accudoc.loaders.table.values import Values, read_values
from accudoc.observations import table
from accudoc.observations.reading import Note, Reading, note_on_rows
from accudoc.observations.table import Floats, Mask
from accudoc.problems import listed, quoted
from accudoc.settings.schema import Source


@dataclass(frozen=True)
class _Cases:
    """The rows that are cases."""

    file: InputFile
    name: str
    values: Values
    rows: Mask
    columns: dict[str, Any]  # what all pairs share


def read_contents(file: InputFile, name: str, grid: Grid, roles: Roles, source: Source, side: str) -> Reading:
    measured = list(dict.fromkeys(column for pair in roles.pairs for column in pair.sides or pair.columns))
    extras = [*(column for pair in roles.pairs for column in (pair.uncertainty, *pair.bounds)), roles.keys.get("scale")]
    values = read_values(file, grid, roles.header.body, measured + [column for column in extras if column], source)
    key_columns = [column for role, column in roles.keys.items() if role != "scale"] + roles.variant + roles.spare
    cells = {column: keys.names_in(values.cells[:, column.index]) for column in key_columns}
    body = asides.Body(grid, roles, cells, {column: values.numbers[column].values for column in measured})
    aside = asides.asides(body, source)
    rows = ~np.any([np.zeros(len(body.lines), bool), *aside.values()], axis=0)
    _check_widths(file, body, rows, source)
    values.check(values.numbers, rows)
    if not rows.any():
        why = f" Every row is set aside: {next(filter(None, aside))}." if any(aside) else ""
        line = None if roles.header.row is None else int(grid.lines[roles.header.row])
        raise file.refusal(line, f"this table has no rows of results.{why} Add some, or skip the file.")

    cells = {column: keys.kept(names, rows) for column, names in cells.items()}
    if source.fill_down:
        cells = {column: keys.filled_down(names) for column, names in cells.items()}
    roles, columns = _key_columns(roles, cells, values, rows)
    cases = _Cases(file, name, values, rows, columns | {"file": name, "line": body.lines[rows]})
    _check_names(cases, roles, body, aside)
    if "scale" in roles.keys and "scale" not in source.columns:
        _check_scale(cases, roles)
    notes = [note_on_rows("set aside", why, name, body.lines[mask]) for why, mask in aside.items() if why]
    summaries = None if source.keep or source.drop else aside.get(asides.SUMMARY)  # they cover the other rows too
    return Reading(
        tuple(_table(cases, pair, source, side) for pair in roles.pairs),
        (
            *notes,
            *_beyond_rows(name, body, source),
            *values.notes,
            *_assumptions(cases, roles, body, is_told=bool(side or source.columns)),
        ),
        printed=tuple(printed_figures(name, body, values, rows, summaries, columns.get("scale", 1.0))),
        columns=_as_settings(roles),
    )


def _check_widths(file: InputFile, body: asides.Body, rows: Mask, source: Source) -> None:
    """A row with a cell too many has an unquoted delimiter, and its values stand under the wrong names."""
    header = body.roles.header
    by_position = any(str(name).isdigit() for names in source.columns.values() for name in names)
    if header.row is None or not body.grid.delimiter or by_position:
        return
    width, widths = int(body.grid.widths[header.row]), body.grid.widths[header.body.start : header.body.stop]
    for row in np.flatnonzero(rows & (widths != width)).tolist():
        if "".join(body.cells[row, width:]).strip() or body.grid.delimiter == " ":
            message = (
                f"this row has {widths[row]} cells, but the header has {width}. Put quotes around a cell that holds "
                "the delimiter, write NA for an empty one, or name the columns by position with --column."
            )
            raise file.refusal(int(body.lines[row]), message)


def _key_columns(roles: Roles, cells: keys.Cells, values: Values, rows: Mask) -> tuple[Roles, dict[str, Any]]:
    value_words = words.SIDES | words.DECOY | words.SPREAD | words.COMMENTARY
    unused = {
        column: keys.names_in(values.cells[rows, column.index])
        for column in roles.unused
        if not column.heading.has(value_words) and (column.text or column.index)
    }
    parameters = roles.variant
    if roles.spare or unused:
        parameters = keys.settle_parameters(roles, cells, {column: cells[column] for column in roles.spare}, unused)
    cells = cells | unused
    for column in parameters:
        may_name_tools = column.heading.joined in words.TOOL and "candidate" not in roles.keys
        if may_name_tools and _tells_candidates(column, roles, parameters, cells, values, rows):
            roles = replace(roles, keys=roles.keys | {"candidate": column})
    parameters = [column for column in parameters if column not in roles.keys.values()]
    left = [column for column in [*roles.spare, *roles.unused] if column not in [*parameters, *roles.keys.values()]]
    suspects = [
        c for c in parameters if c in roles.spare and _tells_candidates(c, roles, parameters, cells, values, rows)
    ]
    roles = replace(roles, variant=parameters, spare=suspects, unused=left)

    named: dict[str, pd.Categorical] = {}
    for column in parameters:
        label = column.name if column.name not in named else f"{column.name} {column.index + 1}"
        named[label] = keys.spelt_alike(cells[column], values.decimal)
    columns = {role: cells[column] for role, column in roles.keys.items() if role != "scale"}
    if "run" in columns:
        columns["run"] = keys.spelt_alike(columns["run"], values.decimal)
    if "scale" in roles.keys:
        columns["scale"] = values.numbers[roles.keys["scale"]].values[rows]
    columns["variant"] = table.variant_column(int(rows.sum()), named)
    return roles, columns | {table.PARAMETER + label: names for label, names in named.items()}


def _tells_candidates(
    column: Column, roles: Roles, parameters: list[Column], cells: keys.Cells, values: Values, rows: Mask
) -> bool:
    reference = roles.pairs[0].reference
    others = [cells[other] for other in [*roles.keys.values(), *parameters] if other is not column and other in cells]
    return (
        reference is not None
        and not column.is_numeric
        and keys.repeats_reference(cells[column], others, values.numbers[reference].values[rows])
    )


def _check_names(cases: _Cases, roles: Roles, body: asides.Body, aside: dict[str, Mask]) -> None:
    lines = cases.columns["line"]
    for role in table.TEST:
        empty = table.matching(cases.columns[role], "".__eq__) if role in cases.columns else np.zeros(1, bool)
        if empty.any() and not empty.all():
            message = (
                f"this row has no {role} under {quoted(roles.keys[role].name)}. Name it; or give --fill-down if an "
                "empty cell repeats the one above; or give --rows if the table has ended."
            )
            raise cases.file.refusal(int(lines[empty][0]), message)
    if (headers := aside.get(asides.REPEATED_HEADER)) is not None:
        names = [name for name in [*table.CASE, "run"] if name in cases.columns]
        ids, first = table.row_ids(table.frame(len(lines), {name: cases.columns[name] for name in names}), names)
        block = np.searchsorted(body.lines[headers], lines)
        if (again := block != block[first][ids]).any():
            message = "a second table repeats the cases of the first. Read each with its own --rows and --set."
            raise cases.file.refusal(int(lines[again][0]), message)


def _check_scale(cases: _Cases, roles: Roles) -> None:
    """Graph500 and TPC-H call the size of a problem its scale. Such a column must not multiply the reference."""
    if len(roles.pairs[0].sides) < 2:
        return
    reference, estimate = (cases.values.numbers[column].values[cases.rows] for column in roles.pairs[0].sides)
    scale = cases.columns["scale"]
    with np.errstate(all="ignore"):
        ratio = np.abs(estimate / reference)
        is_far_worse = np.abs(np.log(ratio / scale)) > np.abs(np.log(ratio)) + np.log(3)
    if 2 * is_far_worse.sum() >= len(scale):
        name = roles.keys["scale"].name
        message = (
            f"{quoted(name)} would multiply the reference, but the estimates are far from that. If it is a size, "
            f"give --column {quoted('variant=' + name)}; if it is a factor, --column {quoted('scale=' + name)}."
        )
        raise cases.file.refusal(int(cases.columns["line"][is_far_worse][0]), message)


def _beyond_rows(name: str, body: asides.Body, source: Source) -> Iterator[Note]:
    """Rows that --rows cuts off, and that have something in the columns of values."""
    header, grid = body.roles.header, body.grid
    outside = np.r_[0 if header.row is None else header.row + 1 : header.body.start, header.body.stop : len(grid.lines)]
    cells = grid.cells[np.ix_(outside, [column.index for column in body.values])]
    if source.rows and len(cut := outside[(cells != "").any(axis=1)]):
        yield note_on_rows("set aside", f"outside the rows {source.rows}", name, grid.lines[cut])


def _table(cases: _Cases, pair: Pair, source: Source, side: str) -> pd.DataFrame:
    values, rows, columns = cases.values, cases.rows, dict(cases.columns)
    unit = next(filter(None, (values.unit(column, rows) for column in pair.sides)), "")
    for role, column in (("reference", pair.reference), ("estimate", pair.estimate)):
        if column:
            columns[role] = values.in_unit(column, rows, unit)
    columns.setdefault("unit", unit)
    _name(columns, "group", pair.group)
    _name(columns, "test" if "candidate" in columns else "candidate", pair.name)
    if pair.reference:
        columns |= _bounds(cases, pair, pair.reference, columns["reference"], unit)
    if pair.error:
        columns |= _reported(cases, pair.error, source, is_alone=not pair.sides)
    if pair.estimate and not pair.reference and not side:
        step = finest_step(values.cells[rows, pair.estimate.index], values.decimal)
        columns |= {"sweep": True, "floor": 10 * step}
    if pair.sides:
        columns["side"] = _sides(columns)
    for role in table.NAMED_ROLES:
        if isinstance(columns.get(role), pd.Categorical) and "" in columns[role].categories:
            columns[role] = table.renamed(columns[role], lambda name: name or table.DEFAULT)
    return table.frame(int(rows.sum()), columns)


def _name(columns: dict[str, Any], role: str, name: str) -> None:
    if name:
        columns[role] = table.renamed(columns[role], lambda own: f"{own} {name}") if role in columns else name


def _sides(columns: dict[str, Any]) -> Any:
    """Rows wait for a partner if the file has one side only, or holds the two in rows of their own."""
    if "reference" not in columns or "estimate" not in columns:
        return "reference" if "reference" in columns else "estimate"
    has_reference, has_estimate = ~np.isnan(columns["reference"]), ~np.isnan(columns["estimate"])
    references, estimates = has_reference & ~has_estimate, has_estimate & ~has_reference
    if (has_reference & has_estimate).any():
        unnamed = "candidate" in columns and isinstance(columns["candidate"], pd.Categorical)
        references &= table.matching(columns["candidate"], "".__eq__) if unnamed else False
        estimates &= references.any()
    return table.from_codes(references + 2 * estimates, ["", "reference", "estimate"])


def _bounds(cases: _Cases, pair: Pair, column: Column, reference: Floats, unit: str) -> dict[str, Any]:
    values, rows, uncertainty = cases.values, cases.rows, pair.uncertainty
    spreads = values.numbers[column].spreads
    if pair.bounds and not uncertainty:
        low, high = (values.in_unit(end, rows, unit) for end in pair.bounds)
        return {"reference_low": low, "reference_high": high}
    with np.errstate(all="ignore"):
        if uncertainty and (values.unit(uncertainty, rows) == "%" != unit or uncertainty.heading.has(words.RELATIVE)):
            spread = values.numbers[uncertainty].values[rows] / 100 * reference
        elif uncertainty:
            spread = values.in_unit(uncertainty, rows, unit)
        elif spreads is not None:
            spread = spreads[rows] / values.numbers[column].values[rows] * reference
        else:
            return {}
        return {"reference_low": reference - np.abs(spread), "reference_high": reference + np.abs(spread)}


def _reported(cases: _Cases, column: Column, source: Source, is_alone: bool) -> dict[str, Any]:
    name, stated = column.heading, source.set.get("unit", "") if is_alone else ""
    in_percent = "%" in (name.unit, stated) or any(text.endswith("%") for text in column.sample)
    in_percent |= name.has(words.RELATIVE - {"rel", "relative"}) or name.joined == "reportederror"
    if not in_percent and stated != "fraction":
        if not is_alone:
            return {}  # the audit works out what it is
        message = f"{quoted(column.name)} may be in percent or a fraction. Give --set unit=% or --set unit=fraction."
        raise cases.file.refusal(int(cases.columns["line"][0]), message)
    texts = cases.values.cells[cases.rows, column.index]
    errors = printed_numbers(texts, source.missing, cases.values.decimal).values
    signed = bool((errors < 0).any()) or any(text.startswith("+") for text in column.sample)
    return {"reported_error": errors * (100 if stated == "fraction" else 1), "signed": signed}


def _assumptions(cases: _Cases, roles: Roles, body: asides.Body, is_told: bool) -> Iterator[Note]:
    def assumed(text: str) -> Note:
        return Note("assumed", text, cases.name)

    if not is_told and all(pair.estimate and not pair.reference for pair in roles.pairs):
        yield assumed("no column holds references. If one does, give --column reference=NAME.")
    if guessed := [pair.sides[1].name for pair in roles.pairs if pair.is_guess]:
        yield assumed(f"the estimates are {listed(guessed)}. If not, give --column estimate=NAME.")
    for column in roles.spare:
        yield assumed(f"{quoted(column.name)} is a parameter. If it names the tool, give --column candidate=NAME.")
    if unused := [c.name for c in roles.unused if c.text and c.sample]:
        units = {column.heading.unit for pair in roles.pairs for column in pair.sides} - {""}
        has_model = any(column.is_numeric and column.heading.unit in units for column in roles.unused)
        hint = " For a further model, give --column estimate=NAME once for each." * has_model
        yield Note("passed over", f"columns with no role: {listed(unused)}.{hint}", cases.name)
    if (short := _short_rows(body)[cases.rows]).any():
        text = "these rows have fewer cells than the header, and it is the last ones that are missing."
        yield note_on_rows("assumed", text, cases.name, cases.columns["line"][short])
    if "test" in cases.columns and (doubtful := asides.doubtful_names(cases.columns["test"])).any():
        text = "these rows are cases, despite their names. If they are summaries, give --drop COLUMN=NAME."
        yield note_on_rows("assumed", text, cases.name, cases.columns["line"][doubtful])
    if any((np.abs(values) > 2**53).any() and (np.abs(values) < 2**64).any() for values in body.values.values()):
        yield assumed("16 significant digits are enough: values above 2^53 are rounded to them.")


def _short_rows(body: asides.Body) -> Mask:
    header, grid = body.roles.header, body.grid
    named = max((column.index + 1 for column in header.columns if column.text), default=0)
    return grid.widths[header.body.start : header.body.stop] < (named if grid.delimiter else 0)


def _as_settings(roles: Roles) -> dict[str, tuple[str, ...]]:
    def spelt(columns: list[Column | None]) -> tuple[str, ...]:
        found = dict.fromkeys(column for column in columns if column)
        return tuple(c.text if len(roles.header.find(c.text or "\0")) == 1 else str(c.index + 1) for c in found)

    named = {role: spelt([column]) for role, column in roles.keys.items()}
    named["variant"] = spelt(list(roles.variant))
    for role, part in (("reference", "reference"), ("estimate", "estimate"), ("reported_error", "error")):
        named[role] = spelt([getattr(pair, part) for pair in roles.pairs])
    named["uncertainty"] = spelt([pair.uncertainty for pair in roles.pairs])
    named["ignore"] = spelt(list(roles.unused))
    return {role: names for role, names in named.items() if names}
