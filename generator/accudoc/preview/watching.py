"""Watches the folders that the site is made from, and refreshes the preview after each burst of changes."""

import os
import queue
import sys
import time
from contextlib import suppress
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserver

from accudoc.disk import is_scratch
from accudoc.preview.state import Preview
from accudoc.report.sources import watched_folders

_CHANGES = ("created", "deleted", "modified", "moved", "closed", "attrib")  # a mere read sends others
_QUIET = 0.02  # seconds without an event end a burst
_LONGEST_BURST = 1.0  # a file that is written for ever must not hold up the preview
_POLL_EVERY = 0.5


class Watcher(FileSystemEventHandler):
    def __init__(self, preview: Preview, poll: bool) -> None:
        self.preview, self.poll = preview, poll
        self._changes: queue.SimpleQueue[tuple[Path, bool]] = queue.SimpleQueue()  # a path, and whether it is a folder
        self._observer: BaseObserver | None = None
        self._targets: list[Path] = []

    def run(self) -> None:
        while True:
            self._watch()
            self.preview.refresh(results=True, archive=True)  # anything may have changed while the watch was renewed
            while self._wanted() == self._targets:  # until the settings name other sources
                changes = self._burst()
                if any(is_folder for _, is_folder in changes):
                    break  # a folder that was deleted and made again has lost its watch
                self._refresh({path for path, _ in changes})

    def _refresh(self, paths: set[Path]) -> None:
        project = self.preview.project
        results = [path for path in paths if not {project.prose, project.themes} & set(path.parents)]
        archives = {project.archive, _real(project.archive)}
        self.preview.refresh(bool(results), archive=any(archives & set(path.parents) for path in results))

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type == "events_lost":
            self._changes.put((self.preview.project.root, True))
        elif event.event_type in _CHANGES and not (event.is_directory and event.event_type == "modified"):
            for name in filter(None, (event.src_path, event.dest_path)):  # a save by rename names the file last
                if self._counts(path := Path(os.fsdecode(name))):
                    self._changes.put((path, event.is_directory or path.is_symlink()))

    def _counts(self, path: Path) -> bool:
        for target in self._targets:
            if path.is_relative_to(target) and not path.is_relative_to(self.preview.project.output):
                return not any(map(is_scratch, path.relative_to(target).parts))
        return any(target.is_relative_to(path) for target in self._targets)

    def _burst(self) -> set[tuple[Path, bool]]:
        changes, deadline = {self._changes.get()}, time.monotonic() + _LONGEST_BURST
        with suppress(queue.Empty):
            while time.monotonic() < deadline:
                changes.add(self._changes.get(timeout=_QUIET))
        return changes

    def _wanted(self) -> list[Path]:
        project = self.preview.project
        paths = [project.root / project.settings_file.name, project.prose, project.themes]
        with suppress(OSError, RuntimeError, ValueError):  # a source that is no path; reading it says so
            paths += watched_folders(project)
        return [*paths, *(real for path in paths if (real := _real(path)) != path)]  # a watch follows no link

    def _watch(self) -> None:
        if self._observer:
            self._observer.stop()
        self._targets = self._wanted()
        self._observer = PollingObserver(timeout=_POLL_EVERY) if self.poll else Observer()
        parents = {next(filter(os.path.isdir, target.parents), target) for target in self._targets}
        try:
            self._observer.start()
            # Parents come first, so that they report a folder that appears or goes in the meantime.
            for folder, recursive in [*((path, False) for path in parents), *((path, True) for path in self._targets)]:
                with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
                    if folder.is_dir():
                        self._observer.schedule(self, str(folder), recursive=recursive)
        except OSError as error:
            if not self.poll:
                print(f"Changes cannot be watched ({error.strerror}), so the preview polls for them.", file=sys.stderr)
                self.poll = True
                self._watch()


def _real(path: Path) -> Path:
    try:
        return path.resolve()
    except (OSError, RuntimeError, ValueError):  # a link that leads to itself, or a name that no file can have
        return path
