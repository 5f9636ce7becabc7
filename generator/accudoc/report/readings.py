"""Reads each input, and reports the faults of all of them together."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from accudoc.loaders import formats
from accudoc.observations.reading import Note, Reading
from accudoc.problems import Problems
from accudoc.report.sources import Input

Memo = dict[str, tuple[bytes, Reading]]  # tables already read, by content; the preview keeps one


@dataclass(frozen=True)
class Loaded:
    input: Input
    loader: str | None
    reading: Reading


def read_all(inputs: list[Input], memo: Memo | None = None) -> list[Loaded]:
    problems = Problems()
    loaded: list[Loaded] = []
    references: dict[str, Input] = {}
    for item in inputs:
        with problems.gathering():
            file = replace(item.file)  # a copy, so that its text is freed with it
            loader = formats.loader_for(file, item.source, item.is_named)
            if loader is None:
                reading = Reading(notes=(Note("passed over", "it holds no results.", file.name),))
            else:
                partners = [replace(reference.file) for reference in item.references]
                read = partial(formats.read, loader, file, item.source, partners)
                reading = _remembered(memo, replace(item, file=file), read) if loader == "table" else read()
            loaded.append(Loaded(item, loader, reading))
            if loader == "table":  # several sources may share one table of references
                references |= {f"{r.file.path} {_how(r)}": r for r in item.references}
    for item in references.values():
        with problems.gathering():
            if formats.loader_for(item.file, item.source, item.is_named):
                loaded.append(Loaded(item, "table", formats.read_references(replace(item.file), item.source)))
    problems.stop_if_any()
    return loaded


def _how(item: Input) -> object:
    return sorted((role, value) for role, value in item.source.set.items() if role in ("architecture", "group", "test"))


def _remembered(memo: Memo | None, item: Input, read: Callable[[], Reading]) -> Reading:
    if memo is None:
        return read()
    key, digest = f"{item.file.name} {item.source} {item.file.settings.limits}", hashlib.sha256(item.file.data).digest()
    if key not in memo or memo[key][0] != digest:
        memo[key] = (digest, read())
    return memo[key][1]
