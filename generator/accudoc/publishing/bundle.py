"""The report as one reproducible zip file that opens from disk."""

import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

from accudoc.problems import refusal
from accudoc.site.site import Site
from accudoc.site.volume import Volume
from accudoc.site.workers import Progress, in_parallel

_COMMENT = b"Written by accudoc. Open index.html."
_BATCH = 20


def write_zip(site: Site, label: str, target: Path, jobs: int | None, progress: Progress) -> None:
    """The whole site, or one release on its own."""
    if target.exists() and not (target.is_file() and target.read_bytes().endswith(_COMMENT)):
        raise refusal(target, None, "accudoc did not write this, and will not overwrite it. Name a new file with -o.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as scratch:
        with zipfile.ZipFile(Path(scratch, "site.zip"), "w") as archive:
            archive.comment = _COMMENT
            labels = [label] if label else ["", *(release.label for release in site.frozen)]
            for own in labels:
                volume = _alone(site, own) if label else site.volume(own)
                paths = volume.prepared_paths()
                rendered = in_parallel(volume.render, paths, jobs, _BATCH)
                for done, (path, content) in enumerate(zip(paths, rendered, strict=True)):
                    _add(archive, volume.edition.prefix + path, content)
                    if done % _BATCH == 0:
                        progress(f"Release {own}" if own else "Pages", done, len(paths))
            if label:
                shared = {path: file.read_bytes() for path, file in site.theme.assets.items() if path not in volume}
            else:
                shared = {path: site.render(path) for path in site.shared_paths()}
            for path, content in shared.items():
                _add(archive, path, content)
        Path(scratch, "site.zip").replace(target)


def _alone(site: Site, label: str) -> Volume:
    edition = replace(site.edition(label), stands_alone=True, has_test_pages=True)
    return Volume(edition, site.edition, site.volume(label).__contains__)


def _add(archive: zipfile.ZipFile, path: str, content: bytes) -> None:
    entry = zipfile.ZipInfo(path)  # dated 1980, whenever it is written
    entry.create_system, entry.external_attr = 3, 0o100644 << 16
    archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
