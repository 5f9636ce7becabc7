"""The output folder. A build deletes only what a build wrote, and changes nothing until all is rendered."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from filelock import FileLock, Timeout

from accudoc.disk import on_disk
from accudoc.problems import listed, refusal
from accudoc.site.fingerprints import digest

LIST = ".accudoc-files"  # what builds wrote here
CACHE = ".accudoc-cache"  # may be deleted at any moment
LOCK = ".accudoc-lock"
_STAGE = ".accudoc-stage"
_HEADER = "# Written by accudoc, which deletes only the files listed here."
_HARMLESS = {".git", ".gitkeep", ".gitignore", ".DS_Store", ".nojekyll", LOCK, _STAGE, CACHE}
_PATIENCE = 600  # seconds to wait for another build


@dataclass(frozen=True)
class Output:
    folder: Path
    owned: frozenset[str] | None  # None if the list is damaged: then nothing is deleted

    @property
    def stage(self) -> Path:
        return self.folder / _STAGE

    def staged(self, path: str, content: bytes) -> Path | None:
        """Puts a file aside until the commit; None if the folder has it already."""
        if (self.owned is None or path in self.owned) and self.read(path) == content:
            return None
        file = self.stage / on_disk(path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        return file

    def read(self, path: str) -> bytes | None:
        try:
            return (self.folder / on_disk(path)).read_bytes()
        except OSError:
            return None

    def cache(self) -> dict[str, Any]:
        stated, _, content = (self.read(CACHE) or b"").partition(b"\n")
        return dict(json.loads(content)) if stated == digest([content]).encode() and self.owned is not None else {}

    def commit(self, paths: list[str], staged: Mapping[str, Path], cache: Mapping[str, Any] | None = None) -> int:
        """Moves the staged files into place and prunes the rest. Returns how many files were removed."""
        stale = sorted((self.owned or set()) - set(paths))
        self._check(staged, stale)
        if staged:
            self._keep(LIST, _listing([*paths, *stale]))  # first, so that an interrupted build still owns its files
        for path in stale:
            self._remove(self.folder / on_disk(path))
        _merge(self.stage, self.folder)
        self._keep(LIST, _listing(paths))
        if cache is not None:
            content = json.dumps(cache).encode()
            self._keep(CACHE, digest([content]).encode() + b"\n" + content)
        return len(stale)

    def _check(self, staged: Mapping[str, Path], stale: list[str]) -> None:
        if _HARMLESS.issuperset(path.name for path in self.folder.iterdir()):
            return
        for folder in {path.rpartition("/")[0] for path in [*staged, *stale]}:
            if os.path.realpath(target := self.folder / on_disk(folder)) != str(target):
                raise refusal(target, None, "this folder of the output is a link. Remove it.")
        if self.owned is not None:
            leaving = {str(part).casefold() for path in stale for part in (path, *PurePosixPath(path).parents)}
            new = (path for path in staged if path not in self.owned and path.casefold() not in leaving)
            if foreign := [path for path in new if os.path.lexists(self.folder / on_disk(path))]:
                message = f"accudoc did not write {listed(foreign)}, and will not overwrite it. Move it away."
                raise refusal(self.folder, None, message)

    def _remove(self, file: Path) -> None:
        with suppress(FileNotFoundError, NotADirectoryError, IsADirectoryError):
            file.unlink()
        with suppress(OSError):
            while (file := file.parent) != self.folder:
                file.rmdir()

    def _keep(self, name: str, content: bytes) -> None:
        if self.read(name) != content:
            (self.stage / name).write_bytes(content)
            (self.stage / name).replace(self.folder / name)


def _merge(source: Path, target: Path) -> None:
    """A folder that is new moves as a whole."""
    for path in list(source.iterdir()):
        if path.is_dir() and (target / path.name).is_dir():
            _merge(path, target / path.name)
        else:
            path.replace(target / path.name)


def _listing(paths: list[str]) -> bytes:
    lines = "".join(f"{json.dumps(path)}\n" for path in sorted(set(paths)))
    return f"{_HEADER} {digest([lines.encode()])}\n{lines}".encode()


def owned_in(folder: Path) -> frozenset[str] | None:
    return listed_in((folder / LIST).read_bytes()) if (folder / LIST).is_file() else frozenset()


def listed_in(data: bytes) -> frozenset[str] | None:
    data = data.replace(b"\r\n", b"\n")
    with suppress(ValueError, TypeError):
        paths = [json.loads(line) for line in data.split(b"\n")[1:-1]]
        if data == _listing(paths) and all(map(is_plain_path, paths)):
            return frozenset(paths)
    return None


def is_plain_path(path: object) -> bool:
    """Relative, and with no part that climbs or is hidden."""
    parts = path.replace("\\", "/").split("/") if isinstance(path, str) and "\0" not in path else [""]
    return all(part and not part.startswith(".") for part in parts) and not Path(*parts).anchor


@contextmanager
def open_output(folder: Path, may_share: bool = False) -> Iterator[Output]:
    """`may_share` allows other files in a new folder, such as the pages of a wiki. None is overwritten."""
    folder, is_new = Path(os.path.realpath(folder)), not folder.exists()
    foreign = [] if is_new or may_share else sorted({path.name for path in folder.iterdir()} - _HARMLESS)
    if foreign and not (folder / LIST).exists():
        message = f"this folder holds files that accudoc did not write: {listed(foreign, 3)}. Choose another with -o."
        raise refusal(folder, None, message)
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / LOCK).is_symlink():
        (folder / LOCK).unlink()
    try:
        with FileLock(folder / LOCK, timeout=_PATIENCE):
            output = Output(folder, owned_in(folder))
            _clear(output.stage)
            output.stage.mkdir()
            try:
                yield output
            finally:
                _clear(output.stage)
    except Timeout:
        raise refusal(folder, None, "another build is writing here. Wait for it, or stop it.") from None
    finally:
        if is_new and not (folder / LIST).exists():
            with suppress(OSError):
                (folder / LOCK).unlink(missing_ok=True)
                folder.rmdir()


def _clear(stage: Path) -> None:
    if stage.is_symlink() or stage.is_file():
        stage.unlink()
    shutil.rmtree(stage, ignore_errors=True)
