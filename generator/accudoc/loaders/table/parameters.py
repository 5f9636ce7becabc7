"""Settles which columns are a table's parameters, now that all its rows are known, and names each variant."""

from dataclasses import replace
from typing import Any

import pandas as pd

from accudoc.loaders.table import keys
from accudoc.loaders.table import vocabulary as words
from accudoc.loaders.table.header import Column
from accudoc.loaders.table.roles import Roles
from accudoc.loaders.table.values import Values
from accudoc.observations import table
from accudoc.observations.table import Mask


def settled_keys(roles: Roles, cells: keys.Cells, values: Values, rows: Mask) -> tuple[Roles, dict[str, Any]]:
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
