"""Says how a file is read, and which settings would pin that down."""

import json
from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any

from accudoc.observations import table
from accudoc.observations.reading import Reading
from accudoc.problems import counted, listed
from accudoc.report.readings import Loaded, read_all
from accudoc.report.sources import inputs_of
from accudoc.settings.project import Project
from accudoc.settings.schema import Source


def inspection(project: Project) -> str:
    return "\n\n".join("\n".join(_lines(item)) for item in read_all(inputs_of(project)))


def _lines(item: Loaded) -> Iterator[str]:
    reading = item.reading
    yield f"{item.input.file.name}: " + (f"read as {item.loader}" if item.loader else "no results")
    if reading.columns:
        yield "\nColumns"
        yield from (f"  {role:<15} {listed(names, 30)}" for role, names in reading.columns.items())
    if reading.tables:
        yield from _contents(reading)
    if reading.options:
        yield f"\nConfiguration of {reading.options[0].architecture}: {counted(len(reading.options), 'option')}"
        yield from (f"  {option.name} = {option.value}" for option in reading.options)
    if reading.notes:
        yield "\nNotes"
        yield from (f"  {note}".replace("\n", "\n    ") for note in reading.notes)
    if reading.tables or reading.options:
        yield "\nSettings that pin this down, for accudoc.toml\n\n[[source]]"
        source = item.input.source
        path = item.input.file.name if item.input.file.base == item.input.file.root else source.path
        columns = {role: names for role, names in reading.columns.items() if role not in source.set}
        source = replace(
            source, path=path, loader=item.loader or "", columns=source.columns or _pinned(reading, columns)
        )
        for name in (field.name for field in fields(source)):
            if (value := getattr(source, name)) != getattr(Source(), name):
                yield f"{name} = {_toml(value)}"


def _pinned(reading: Reading, columns: dict[str, Any]) -> dict[str, Any]:
    """Several pairs take their names from the header, which naming their columns would not repeat."""
    values = ("reference", "estimate", "reported_error", "uncertainty")
    is_simple = len(reading.tables) == 1 and "group" not in reading.tables[0].columns
    return {role: names for role, names in columns.items() if role not in values or is_simple or "group" in columns}


def _contents(reading: Reading) -> Iterator[str]:
    rows = table.concat(reading.tables)
    used = len(rows[["file", "line"]].drop_duplicates())
    aside = sum(note.rows for note in reading.notes if note.kind == "set aside")
    yield f"\n{counted(used + aside, 'row')} read: {used:,} used, {aside:,} set aside."
    for role in [*table.NAMED_ROLES, "unit", *table.parameters(rows), "run"]:
        if names := [name for name in rows[role].unique() if name not in ("", table.DEFAULT)]:
            yield f"  {role.removeprefix(table.PARAMETER):<15} {listed(names, 6)}"


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        keys = (key if key.isascii() and key.isidentifier() else _toml(key) for key in value)
        return "{ " + ", ".join(f"{key} = {_toml(item)}" for key, item in zip(keys, value.values(), strict=True)) + " }"
    return json.dumps(value[0] if isinstance(value, tuple) and len(value) == 1 else value, ensure_ascii=False)
