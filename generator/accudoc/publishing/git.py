"""The git program. Only plumbing is used, so the work tree, the index and the current branch stay as they are."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from accudoc.problems import InputError, refusal

# Such a fetch writes no ref, so it leaves nothing behind when it is killed.
_OBJECTS_ONLY = ("--no-tags", "--no-write-fetch-head", "--refmap=", "--no-recurse-submodules", "--no-auto-gc")


class GitError(InputError):
    pass


def without_credentials(text: str) -> str:
    return re.sub(r"(://[^\s?]*)\?\S*", r"\1", re.sub(r"://\S*@", "://", text))


@dataclass(frozen=True)
class Git:
    folder: Path

    def run(self, *arguments: str, given: bytes = b"", index: Path | None = None) -> bytes:
        if not shutil.which("git"):
            raise refusal("", None, "publishing needs the git program. Install it.")
        environment = os.environ | ({"GIT_INDEX_FILE": str(index)} if index else {})
        done = subprocess.run(["git", *arguments], cwd=self.folder, input=given, capture_output=True, env=environment)
        if done.returncode:
            said = without_credentials(done.stderr.decode(errors="replace")).strip()
            raise GitError(*refusal("", None, f"git {arguments[0]} failed. Mend what it says:\n{said}").problems)
        return done.stdout

    def line(self, *arguments: str) -> str:
        return os.fsdecode(self.run(*arguments)).strip()

    def answer(self, *arguments: str) -> str | None:
        """None where git says no."""
        try:
            return self.line(*arguments)
        except GitError:
            return None

    def remote_tip(self, remote: str, branch: str) -> str | None:
        name = f"refs/heads/{branch}"
        rows = (line.split("\t") for line in self.line("ls-remote", "--", remote, name).splitlines())
        tip = next((row[0] for row in rows if row[-1] == name), None)
        if tip:
            self.run("fetch", *_OBJECTS_ONLY, "--", remote, name)
        return tip

    def files(self, commit: str | None) -> dict[str, tuple[str, int]]:
        """Each file's object and size."""
        found = {}
        for entry in self.run("ls-tree", "-r", "-l", "-z", "--full-tree", commit).split(b"\0")[:-1] if commit else ():
            facts, _, path = entry.partition(b"\t")
            _, _, name, size = facts.decode().split()
            found[path.decode(errors="surrogateescape")] = (name, int(size) if size.isdigit() else 0)
        return found

    def hashed(self, paths: Sequence[Path], store: bool) -> list[str]:
        names = b"".join(
            b'"%s"\n' % re.sub(rb'[\\"\n]', lambda m: b"\\%03o" % m[0][0], os.fsencode(path)) for path in paths
        )
        options = ["--no-filters", "--stdin-paths", *(["-w"] if store else [])]
        return self.run("hash-object", *options, given=names).decode().split()

    def commit(self, parent: str | None, changes: Mapping[str, str | None], message: str) -> str:
        """`changes` gives each path its new object, or None to remove it."""
        width = len(parent or next(filter(None, changes.values())))
        entries = [
            f"100644 {name}\t{path}\0" if name else f"0 {'0' * width}\t{path}\0" for path, name in changes.items()
        ]
        with tempfile.TemporaryDirectory() as scratch:
            index = Path(scratch, "index")
            self.run("read-tree", parent or "--empty", index=index)
            self.run("update-index", "-z", "--index-info", given="".join(sorted(entries)).encode(), index=index)
            tree = self.run("write-tree", index=index).decode().strip()
        return self.line("commit-tree", tree, *(["-p", parent] if parent else []), "-m", message)
