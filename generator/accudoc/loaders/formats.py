"""The table of loaders, and the choice among them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from accudoc.loaders.accelsim import comparison, configuration, correlator, profiles, statistics
from accudoc.loaders.files import InputFile
from accudoc.loaders.likwid import results, wiki
from accudoc.loaders.table import loader as tables
from accudoc.loaders.uniform import with_set_roles
from accudoc.observations.reading import Reading
from accudoc.problems import quoted, suggestion
from accudoc.settings.schema import Source


class Loader(NamedTuple):
    recognises: Callable[[InputFile], bool]
    read: Callable[[InputFile, Source], Reading]


# The first that recognises a file reads it.
LOADERS = {
    "likwid-results": Loader(results.recognises, results.read),
    "likwid-wiki": Loader(wiki.recognises, wiki.read),
    "accel-sim-config": Loader(configuration.recognises, configuration.read),
    "accel-sim-correlator": Loader(correlator.recognises, correlator.read),
    "accel-sim-stats": Loader(statistics.recognises, comparison.read_without_profiles),
    "gpu-profile": Loader(profiles.recognises, comparison.read_profile),
    "table": Loader(tables.recognises, tables.read),
}

_NO_RESULTS = re.compile(
    r"(?:readme|licen[cs]e|copying|copyright|changelog|notice|credits)(?:\.(?:md|txt|rst|html))?"
    r"|.*\.(?:png|jpe?g|gif|svg|pdf|webp|log|out|err|toml|py|sh|ipynb|trace|traceg|ncu-rep|nvvp|zip|tar|xz|o)",
    re.IGNORECASE,
)
_TABLE_OPTIONS = ("columns", "sheet", "rows", "keep", "drop")


def loader_for(file: InputFile, source: Source, is_named: bool) -> str | None:
    """None for a file that holds no results. One that the user named is at least tried as a table."""
    if source.loader and source.loader not in LOADERS:
        raise file.refusal(None, f"there is no loader {quoted(source.loader)}. {suggestion(source.loader, LOADERS)}")
    if not is_named and _NO_RESULTS.fullmatch(file.plain_name):
        return None
    found = source.loader or next((name for name, loader in LOADERS.items() if loader.recognises(file)), None)
    return found or ("table" if is_named else None)


def read(loader: str, file: InputFile, source: Source, references: Sequence[InputFile] = ()) -> Reading:
    if loader == "table":
        reading = (
            tables.read(file, _one_side(source, "estimate"), "estimate") if references else tables.read(file, source)
        )
    elif unfit := [name for name in _TABLE_OPTIONS if getattr(source, name)]:
        message = f"`{unfit[0]}` is for tables, but this file is read as {loader}. Use [[exclude]], or --loader table."
        raise file.refusal(None, message)
    elif references and loader == "accel-sim-stats":
        reading = with_set_roles(file, comparison.read(file, references, source), source)
    else:
        reading = with_set_roles(file, LOADERS[loader].read(file, source), source)
    return reading + Reading(notes=file.encoding_notes())


def read_references(file: InputFile, source: Source) -> Reading:
    """The table that --reference names. What describes the estimates does not apply to it."""
    kept = {role: value for role, value in source.set.items() if role not in ("candidate", "version")}
    columns = {role: names for role, names in source.columns.items() if role not in ("candidate", "version", "ignore")}
    own = replace(source, set=kept, columns=columns, keep={}, drop={}, rows="")
    return tables.read(file, _one_side(own, "reference"), "reference") + Reading(notes=file.encoding_notes())


def _one_side(source: Source, side: str) -> Source:
    """The two files have the same columns, so a name for one side serves for both."""
    others = {role: names for role, names in source.columns.items() if role not in ("reference", "estimate")}
    if side == "estimate":
        others.pop("uncertainty", None)
    names = source.columns.get(side) or source.columns.get("estimate") or source.columns.get("reference")
    return replace(source, columns=others | ({side: names} if names else {}))
