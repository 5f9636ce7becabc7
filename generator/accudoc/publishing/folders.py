"""Writes an export into a folder that may hold other people's files, such as a wiki's repository."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TypeAlias

from accudoc.figures.paper import draw
from accudoc.figures.spec import Figure
from accudoc.site.output import Output, open_output
from accudoc.site.workers import Progress, default_jobs, in_parallel

Files: TypeAlias = dict[str, str | Figure]

_BATCH = 4


def write_folder(files: Files, folder: Path, jobs: int | None, progress: Progress) -> None:
    with open_output(folder, may_share=True) as output:
        staged: dict[str, Path] = {}
        results = in_parallel(partial(_stage, files, output), list(files), jobs or default_jobs(), _BATCH)
        for done, (path, file) in enumerate(zip(files, results, strict=True), 1):
            staged |= {path: file} if file else {}
            progress("Figures", done, len(files))
        output.commit(list(files), staged)


def _stage(files: Mapping[str, str | Figure], output: Output, path: str) -> Path | None:
    item = files[path]
    return output.staged(
        path, item.encode() if isinstance(item, str) else draw(item, "pdf" if path.endswith(".pdf") else "png")
    )
