"""A project: a folder and its settings, or just some paths from the command line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from accudoc.problems import InputError, Problem, refusal
from accudoc.settings.reader import SettingsFile
from accudoc.settings.rules import source_faults
from accudoc.settings.schema import Settings, Source

SETTINGS = "accudoc.toml"


@dataclass(frozen=True)
class Project:
    root: Path
    settings: Settings = field(default_factory=Settings)
    settings_file: SettingsFile = field(default_factory=SettingsFile)
    paths: tuple[str, ...] = ()  # if any, they stand in for data/, and there is no prose and no archive
    options: Source = field(default_factory=Source)  # how the command line says to read them

    @property
    def data(self) -> Path:
        return self.root / "data"

    @property
    def archive(self) -> Path:
        return self.data / "releases"

    @property
    def prose(self) -> Path:
        return self.root / "site_src"

    @property
    def themes(self) -> Path:
        return self.root / "themes"

    @property
    def output(self) -> Path:
        return self.root / "output"

    def reopened(self) -> "Project":
        """The project with the settings that are on disk now."""
        path = self.root / self.settings_file.name
        if path.exists():
            keep_inside(path, self.root)
        file = SettingsFile(path.name, text_of(path.read_bytes()) if path.exists() else "")
        return replace(self, settings=file.read(), settings_file=file)


def open_project(folder: Path, paths: Sequence[str] = (), options: Source | None = None) -> Project:
    return locate_project(folder, paths, options).reopened()


def locate_project(folder: Path, paths: Sequence[str] = (), options: Source | None = None) -> Project:
    """Leaves the settings unread.

    `folder` may also be a settings file. A single path that is itself a project opens that project.
    """
    if len(paths) == 1 and (folder / paths[0] / SETTINGS).is_file():
        folder, paths = folder / paths[0], ()
    if not folder.exists():
        raise refusal(folder, None, "there is no such folder. Start a project there with `accudoc init`.")
    options = options or Source()
    checked = [replace(options, path=path) for path in paths or [""]]
    if problems := [Problem("", None, message) for source in checked for _, message in source_faults(source)]:
        raise InputError(*problems)
    root, name = (folder.parent, folder.name) if folder.is_file() else (folder, SETTINGS)
    return Project(root.resolve(), Settings(), SettingsFile(name), tuple(paths), options)


def text_of(data: bytes) -> str:
    """Settings or prose, as any editor saves them."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "cp1252", "replace")
    return re.sub(r"\r+\n?", "\n", text)


def keep_inside(path: Path, *folders: Path) -> None:
    """Refuses a symbolic link that leads out of the folders, or into a hidden one such as .git."""
    try:
        target = path.resolve()
    except RuntimeError:  # a link that leads to itself
        target = Path()
    for folder in folders:
        if target.is_relative_to(folder):
            hidden = {part for part in target.relative_to(folder).parts if part.startswith(".")}
            if hidden <= set(path.parts):
                return
    name = path.relative_to(folders[0]) if path.is_relative_to(folders[0]) else path
    raise refusal(
        name.as_posix(),
        None,
        "this link leads out of the project. Copy the file in; results may also be named by their real path "
        "in a [[source]].",
    )


def is_scratch(name: str) -> bool:
    """Editors and spreadsheets leave lock and backup files beside what they have open."""
    return name.startswith((".", "~$")) or name.endswith("~") or name[0] == name[-1] == "#"


def files_under(folder: Path, *allowed: Path) -> list[Path]:
    """Every visible file below a folder, in a fixed order. Links must stay within the allowed folders."""
    found: list[Path] = []
    pending = [(folder, frozenset[Path]())] if folder.is_dir() else []
    while pending:
        current, above = pending.pop()
        keep_inside(current, *allowed)
        if (real := current.resolve()) in above:
            continue
        for path in current.iterdir():
            if is_scratch(path.name):
                continue
            if path.is_symlink():
                keep_inside(path, *allowed)
            if path.is_dir():
                pending.append((path, above | {real}))
            elif path.is_file() or not path.exists():
                found.append(path)
    return sorted(found)
