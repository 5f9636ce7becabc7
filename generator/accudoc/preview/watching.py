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

from accudoc.preview.state import Preview
from accudoc.report.sources import watched_folders
from accudoc.settings.project import is_scratch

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
        self._watch()
        self.preview.refresh(results=True, archive=True)
        while True:
            if self._wanted() != self._targets:  # the settings name other sources
                self._watch()
                self.preview.refresh(results=True, archive=False)
            changes, project = self._burst(), self.preview.project
            if any(is_folder for _, is_folder in changes):
                self._watch()  # a folder that was deleted and made again has lost its watch
            paths = {path for path, _ in changes}
            self.preview.refresh(
                results=any(
                    not path.is_relative_to(project.prose) and not path.is_relative_to(project.themes) for path in paths
                ),
                archive=any(
                    path.is_relative_to(project.archive) or project.archive.is_relative_to(path) for path in paths
                ),
            )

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
        return [project.root / project.settings_file.name, project.prose, project.themes, *watched_folders(project)]

    def _watch(self) -> None:
        """Starts the new watch before it ends the old one, so that no change falls between them."""
        self._targets = self._wanted()
        folders = {next(folder for folder in target.parents if folder.is_dir()): False for target in self._targets}
        folders |= {target: True for target in self._targets if target.is_dir()}
        observer = PollingObserver(timeout=_POLL_EVERY) if self.poll else Observer()
        try:
            observer.start()
            for folder, recursive in folders.items():
                with suppress(FileNotFoundError, NotADirectoryError):  # its parent reports that it went
                    observer.schedule(self, str(folder), recursive=recursive)
        except OSError as error:
            print(f"Changes cannot be watched ({error.strerror}), so the preview polls for them.", file=sys.stderr)
            if not self.poll:
                observer.stop()
                self.poll = True
                self._watch()
                return
        if self._observer:
            self._observer.stop()
        self._observer = observer
