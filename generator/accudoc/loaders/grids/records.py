"""JSON and JSON Lines. Each list of records becomes a grid; nested objects become dotted columns."""

import json
import json.decoder
import json.scanner
import re
from bisect import bisect
from collections.abc import Iterator
from typing import Any

from accudoc.loaders.files import InputFile
from accudoc.loaders.grids.grid import Grid, check_shape, grid_of
from accudoc.problems import quoted

Row = tuple[int, dict[str, str]]


class _Object(dict[str, Any]):
    line = 1


def read(file: InputFile) -> list[Grid]:
    documents = list(_documents(file))
    top = documents[0] if len(documents) == 1 and file.suffix == ".json" else documents
    return [_grid(file, name, rows) for name, rows in _tables(top, "", 1) if rows]


def _documents(file: InputFile) -> Iterator[Any]:
    """Each top-level value. Numbers stay as they were printed, and objects know their line."""
    text, breaks, depth = file.text, [match.start() for match in re.finditer("\n", file.text)], 0

    def nested(parse: Any) -> Any:
        def parse_here(place: tuple[str, int], *arguments: Any) -> tuple[Any, int]:
            nonlocal depth
            line, depth = bisect(breaks, place[1] - 1) + 1, depth + 1
            if depth > (most := file.settings.limits.nesting):
                raise file.refusal(line, f"this JSON is nested over {most} deep. Raise nesting under [limits].")
            value, end = parse(place, *arguments)
            depth -= 1
            if isinstance(value, tuple):
                pairs, value = value, _Object(value)
                value.line = line
                if len(value) < len(pairs):
                    keys = sorted(key for key, _ in pairs)
                    twice = next(key for index, key in enumerate(keys) if key == keys[index - 1])
                    raise file.refusal(line, f"this object has the key {quoted(twice)} twice. Keep one.")
            return value, end

        return parse_here

    decoder: Any = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=tuple)
    decoder.parse_object, decoder.parse_array = nested(decoder.parse_object), nested(decoder.parse_array)
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    position, visible = 0, re.compile(r"\S")
    while start := visible.search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise file.refusal(error.lineno, f"this is not JSON: {error.msg}. Correct column {error.colno}.") from None
        except RecursionError:
            raise file.refusal(None, "this JSON is nested too deeply. Flatten it.") from None
        yield value


def _tables(value: Any, name: str, line: int) -> Iterator[tuple[str, list[Row]]]:
    if _is_records(value):
        yield name, [row for record in value for row in _rows(record, {})]
    elif isinstance(value, list) and value and all(isinstance(item, list) for item in value):
        yield name, [(line, dict(zip(map(_text, value[0]), map(_text, row), strict=False))) for row in value[1:]]
    elif isinstance(value, _Object):
        columns = {key: item for key, item in value.items() if isinstance(item, list) and _are_scalars(item)}
        if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):  # pandas' "split"
            yield from _tables([value["columns"], *value["data"]], name, value.line)
        elif len(columns) > 1 and len({len(item) for item in columns.values()}) == 1:
            cells = zip(*columns.values(), strict=True)
            yield name, [(value.line, dict(zip(columns, map(_text, row), strict=True))) for row in cells]
        elif _is_records(list(value.values())) and _are_alike(list(value.values())):
            yield name, _keyed_rows(value)
        elif any(isinstance(item, list | dict) for item in value.values()):
            for key, item in value.items():
                yield from _tables(item, f"{name}.{key}" if name else key, value.line)
        elif not name:
            yield name, list(_rows(value, {}))


def _keyed_rows(value: _Object) -> list[Row]:
    first = next(iter(value.values()))
    if first and all(key.isdigit() for key in first):  # pandas' default: column → row number → value
        return [(first.line, {name: _text(column.get(key)) for name, column in value.items()}) for key in first]
    return [row for key, record in value.items() for row in _rows(record, {"key": key})]


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, _Object) for item in value)


def _are_alike(records: list[_Object]) -> bool:
    return all(records[0].keys() & record.keys() for record in records) and not (
        len(records) == 1 and not _are_scalars(list(records[0].values()))
    )


def _are_scalars(items: list[Any]) -> bool:
    return not any(isinstance(item, list | dict) for item in items)


def _rows(record: _Object, inherited: dict[str, str]) -> Iterator[Row]:
    """A record that holds a list of records gives one row for each, which share its other fields."""
    cells, children = dict(inherited), []
    for key, item in _flattened(record, ""):
        if _is_records(item):
            children += item
        else:
            cells[f"inner {key}" if key in inherited else key] = _text(item)
    if not children:
        yield record.line, cells
    for child in children:
        yield from _rows(child, cells)


def _flattened(record: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, item in record.items():
        if isinstance(item, dict):
            yield from _flattened(item, f"{prefix}{key}.")
        else:
            yield prefix + key, item


def _text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def _grid(file: InputFile, name: str, rows: list[Row]) -> Grid:
    header = list(dict.fromkeys(key for _, cells in rows for key in cells))
    check_shape(file, rows[0][0], len(rows), len(header))
    table = [(rows[0][0], header), *((line, [cells.get(key, "") for key in header]) for line, cells in rows)]
    if "\\ud" in file.text.lower():  # half of a surrogate pair is legal JSON, but no text
        table = [(line, [cell.encode(errors="replace").decode() for cell in cells]) for line, cells in table]
    return grid_of(file, table, name.encode(errors="replace").decode())
