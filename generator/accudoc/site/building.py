"""Renders a site into its output folder, in parallel, and rewrites only the files that differ."""

import hashlib
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from accudoc.disk import keep_inside
from accudoc.problems import refusal
from accudoc.settings.project import Project
from accudoc.site.fingerprints import fingerprints
from accudoc.site.output import Output, open_output
from accudoc.site.site import Site
from accudoc.site.workers import Progress, in_parallel, silent

_BATCH = 20


@dataclass(frozen=True)
class Built:
    folder: Path
    paths: list[str]
    written: int
    removed: int
    lost_list: bool  # the list of earlier files was damaged, so none could be pruned


def output_folder(project: Project, given: Path | None) -> Path:
    folder = project.root / given if given else project.output
    if not given:
        keep_inside(folder, project.root)
    for own in (project.data, project.prose, project.themes):
        if folder.resolve().is_relative_to(own):
            raise refusal(folder, None, f"the output would be read as input from {own.name}/. Choose another with -o.")
    return folder


def build_site(site: Site, folder: Path, jobs: int | None = None, progress: Progress = silent) -> Built:
    with open_output(folder) as output:
        earlier, cache, staged = output.cache(), dict[str, Any](), dict[str, Path]()
        for label, key in fingerprints(site).items():
            part = earlier.get(label, {})
            if part.get("key") != key or not _is_intact(output, part["files"]):
                files = {}
                paths = _paths(site, label)
                rendered = in_parallel(partial(_render, site, output), paths, jobs, _BATCH)
                for path, (checksum, file) in zip(paths, rendered, strict=True):
                    files[path] = checksum
                    staged |= {path: file} if file else {}
                    if len(files) % _BATCH == 0:
                        progress(f"Release {label}" if label else "Pages", len(files), len(paths))
                part = {"key": key, "files": files}
            cache[label] = part
        paths = [path for part in cache.values() for path in part["files"]]
        removed = output.commit(paths, staged, cache)
        return Built(output.folder, paths, len(staged), removed, output.owned is None)


def _paths(site: Site, label: str) -> list[str]:
    volume = site.volume(label)
    return [volume.edition.prefix + path for path in volume.prepared_paths()] + ([] if label else site.shared_paths())


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def _is_intact(output: Output, files: dict[str, str]) -> bool:
    return all((content := output.read(path)) is not None and _checksum(content) == files[path] for path in files)


def _render(site: Site, output: Output, path: str) -> tuple[str, Path | None]:
    content = site.render(path)
    return _checksum(content), output.staged(path, content)
