"""Opens the releases of a project. One that is damaged is an error, and is never skipped."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from accudoc.disk import keep_inside, named_files
from accudoc.metrics import definitions
from accudoc.observations.rows import Rows
from accudoc.observations.table import GROUP, TEST
from accudoc.problems import Problem, Problems, quoted, refusal, suggestion
from accudoc.releases import storage
from accudoc.releases.manifest import Manifest, check_files, name_in_project, read_manifest
from accudoc.report.model import Report
from accudoc.settings.project import Project

PROSE = "site_src/"


@dataclass(frozen=True, eq=False)
class Release:
    folder: Path
    manifest: Manifest

    @property
    def label(self) -> str:
        return self.manifest.label

    def _read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        """Checksums catch accidents. Files that were rewritten together with their checksums end up here."""
        try:
            yield
        except (OSError, ValueError, KeyError, TypeError, EOFError, zlib.error) as error:
            message = f"this release cannot be read ({type(error).__name__}). Restore it from version control."
            raise refusal(name_in_project(self.folder), None, message) from None

    def report(self) -> Report:
        """Read anew on each call, so that a build holds few releases in memory at once."""
        with self._decoding():
            return storage.report_from(self._read)

    @cached_property
    def prose(self) -> dict[str, Path]:
        return named_files(self.folder / PROSE, self.folder.resolve())

    @cached_property
    def scores(self) -> dict[tuple[str, ...], Mapping[str, Any]]:
        """The primary candidate's published MAPE and count, for each group and each test."""
        with self._decoding():
            content = json.loads(self._read(storage.REPORT))
            primaries, found = storage.stored_primaries(content), {}
            for name, keys in (("groups", GROUP), ("tests", TEST)):
                rows = storage.stored_table(self._read, content, name, [*keys, "candidate", "mape", "n"])
                for row in Rows.of(rows).records():
                    if primaries[row["architecture"], row["group"]] == row["candidate"]:
                        found[tuple(row[key] for key in keys)] = row
            return found

    @cached_property
    def contents(self) -> tuple[list[str], dict[tuple[str, ...], int]]:
        """The architectures that have a configuration, and how many observations each test's page would show."""
        with self._decoding():
            content = json.loads(self._read(storage.REPORT))
            rows = {tuple(row[:3]): int(row[3]) for row in content["tests"]}
            return list(dict.fromkeys(option["architecture"] for option in content["configuration"])), rows


def release_folders(project: Project) -> list[Path]:
    if project.paths or not project.archive.is_dir():
        return []
    folders = sorted(path for path in project.archive.iterdir() if path.is_dir() and not path.name.startswith("."))
    for folder in folders:
        keep_inside(folder, project.root)
    return folders


def open_release(folder: Path) -> Release:
    manifest = read_manifest(folder)
    check_files(folder, manifest)
    return Release(folder, manifest)


def open_archive(project: Project) -> list[Release]:
    """Oldest first, withdrawn ones included."""
    problems, releases = Problems(), []
    for folder in release_folders(project):
        with problems.gathering():
            releases.append(open_release(folder))
    problems.stop_if_any()
    return sorted(releases, key=lambda release: (release.manifest.date, release.manifest.sequence, release.label))


def find_release(releases: list[Release], label: str) -> Release:
    release = next((release for release in releases if release.label == label), None)
    if release is None:
        advice = suggestion(label, [release.label for release in releases])
        raise refusal("", None, f"there is no release {quoted(label)}. {advice}")
    if release.manifest.withdrawn:
        raise refusal("", None, f"the release {label} was withdrawn: {release.manifest.withdrawn}")
    return release


def verify(project: Project) -> tuple[int, list[Problem]]:
    """How many releases there are, and every way in which they are not whole."""
    problems, folders = Problems(), release_folders(project)
    for folder in folders:
        with problems.gathering():
            release = open_release(folder)
            if not release.manifest.withdrawn:
                problems += _miscalculations(release)
    return len(folders), problems


def _miscalculations(release: Release) -> Iterator[Problem]:
    stored = release.report()
    if release.manifest.metrics != definitions.VERSION:
        return  # it was published under other definitions, so today's prove nothing
    fresh = replace(stored, published=None)
    for name, part in (("cases", "cases"), ("groups", "group_metrics"), ("tests", "test_metrics")):
        if what := _difference(getattr(stored.published, part), getattr(fresh, part)):
            message = f"{what} does not follow from the observations. Add an erratum, or withdraw the release."
            yield Problem(name_in_project(release.folder, f"{name}.csv.gz"), None, message)


def _difference(stored: pd.DataFrame, fresh: pd.DataFrame) -> str:
    if len(stored) != len(fresh):
        return "the number of rows"
    for name in stored.columns.intersection(fresh.columns):
        if stored[name].dtype.kind == "f":
            if not np.allclose(stored[name], fresh[name], rtol=1e-9, atol=1e-12, equal_nan=True):
                return quoted(name)
        elif stored[name].tolist() != fresh[name].tolist():
            return quoted(name)
    return ""
