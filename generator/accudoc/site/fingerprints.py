"""A key for each part of the site, made from the content of everything that it depends on."""

import hashlib
import sys
from collections.abc import Iterable, Iterator, Mapping
from importlib import metadata
from pathlib import Path

from accudoc.observations import table
from accudoc.report.model import Report
from accudoc.site.site import Site

_PACKAGE = Path(__file__).resolve().parents[1]
_LIBRARIES = (
    "jinja2",
    "latex2mathml",
    "markdown-it-py",
    "matplotlib",
    "mdit-py-plugins",
    "numpy",
    "pandas",
    "pygments",
)


def digest(parts: Iterable[object]) -> str:
    total = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else repr(part).encode()
        total.update(b"%d:" % len(data))
        total.update(data)
    return total.hexdigest()


def fingerprints(site: Site) -> dict[str, str]:
    """For the current report, under the empty label, and for each release."""
    current, shelf, settings = site.current, site.history.shelf, site.project.settings
    code = {path.relative_to(_PACKAGE).as_posix(): path for path in sorted(_PACKAGE.rglob("*.py"))}
    shared = digest(
        [
            sys.version_info[:2],
            *map(metadata.version, _LIBRARIES),
            *_contents(code),
            *_contents(site.theme.files),
            *(release.manifest.checksum for release in shelf.releases),
        ]
    )
    keys = {"": digest([shared, settings, *_report(current.report), *_contents(current.prose_files), *current.errata])}
    if shelf.frozen:
        # A release links to today's pages, and compares itself with the release before under today's aliases.
        outline = current.outline
        today = digest(
            [
                settings.url,
                settings.aliases,
                bool(current.report.options),
                list(outline.nodes),
                list(outline.test_sizes),
                *current.prose_files,
            ]
        )
        for release in shelf.frozen:
            erratum = {label: path for label, path in current.errata.items() if label == release.label}
            keys[release.label] = digest([shared, today, release.label in site.with_test_pages, *_contents(erratum)])
    return keys


def _contents(files: Mapping[str, Path]) -> Iterator[object]:
    for name, path in files.items():
        yield from (name, path.read_bytes())


def _report(report: Report) -> Iterator[object]:
    yield from (report.notes, report.options)
    for name, column in report.observations.items():
        if column.dtype == "category":
            yield from (name, table.categories(column).tolist(), table.codes(column).tobytes())
        else:
            yield from (name, column.to_numpy().tobytes())
    yield report.audit
