"""Commits the site to a branch, on top of the remote's tip, and pushes it without force."""

import random
import re
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from accudoc.disk import on_disk
from accudoc.problems import quoted, refusal
from accudoc.publishing import guards
from accudoc.publishing.git import Git, GitError, without_credentials
from accudoc.settings.project import Project
from accudoc.site.building import build_site
from accudoc.site.output import LIST, is_plain_path, listed_in
from accudoc.site.site import Site
from accudoc.site.workers import Progress

_SUBJECT = "Publish the accuracy report"
_ATTEMPTS = 10

Files = dict[str, tuple[str, int]]  # path → object and size


@dataclass(frozen=True)
class Destination:
    branch: str
    remote: str
    folder: str
    push: bool
    dry_run: bool

    @property
    def prefix(self) -> str:
        return f"{self.folder}/" if self.folder else ""

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.branch}"


@dataclass(frozen=True)
class Outcome:
    summary: str
    changes: list[str]
    address: str = ""


def check_destination(project: Project, to: Destination) -> None:
    """All that can be known before the build."""
    git, remote = Git(project.root), quoted(without_credentials(to.remote))
    if git.answer("rev-parse", "--git-dir") is None:
        raise refusal("", None, "this project is in no git repository. Run `git init`, and add a remote.")
    if git.answer("check-ref-format", to.ref) is None:
        raise refusal("", None, f"{quoted(to.branch)} cannot name a branch. Give another --branch.")
    if f"branch {to.ref}" in git.line("worktree", "list", "--porcelain").split("\n"):
        raise refusal(
            "", None, f"the branch {to.branch} is checked out. Switch away from it, or give another --branch."
        )
    if to.folder and not is_plain_path(to.folder):
        raise refusal("", None, f"{quoted(to.folder)} is no folder within the branch. Give one such as accuracy.")
    if (to.push or to.remote != "origin") and to.remote not in git.line("remote").split("\n"):
        raise refusal("", None, f"there is no remote {remote}. Add one with `git remote add origin URL`.")
    if not to.dry_run and not all(git.answer("var", f"GIT_{who}_IDENT") for who in ("AUTHOR", "COMMITTER")):
        raise refusal("", None, "git does not know who you are. Set `git config user.name` and `user.email`.")


def publish(site: Site, to: Destination, jobs: int | None, progress: Progress) -> Outcome:
    git = Git(site.project.root)
    git = Git(Path(git.line("rev-parse", "--show-toplevel")))
    ours = _built(git, site, to, jobs, progress)
    has_remote = to.remote in git.line("remote").split("\n")
    tips: Counter[str | None] = Counter()
    while True:
        tip = git.remote_tip(to.remote, to.branch) if has_remote else None
        tips[tip] += 1
        try:
            return _attempt(git, site, to, ours, tip, has_remote)
        except GitError as error:
            # A new tip means that someone else was first. The same one again may be a lock that has passed.
            if tips[tip] > 1 or tips.total() == _ATTEMPTS:
                if str(error).startswith("git push"):
                    raise refusal("", None, f"the push was rejected, and nothing was forced. {error}") from None
                raise
            time.sleep(random.uniform(0.1, 0.5))


def _built(git: Git, site: Site, to: Destination, jobs: int | None, progress: Progress) -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        built = build_site(site, Path(scratch, "site"), jobs, progress)
        files = {to.prefix + path: built.folder / on_disk(path) for path in [*built.paths, LIST]}
        files[".nojekyll"] = Path(scratch, "empty")  # Jekyll would drop every name that starts with _
        files[".nojekyll"].touch()
        sizes = {path: file.stat().st_size for path, file in files.items()}
        guards.keep_within_limits(site, sizes)
        names = git.hashed(list(files.values()), store=not to.dry_run)
    return {path: (name, sizes[path]) for path, name in zip(files, names, strict=True)}


def _attempt(git: Git, site: Site, to: Destination, ours: Files, tip: str | None, has_remote: bool) -> Outcome:
    local = git.answer("rev-parse", "--verify", "--quiet", to.ref)
    base = _base(git, to, local, tip)
    there = git.files(base)
    changes = _changes(git, site, to, ours, there)
    lines = [f"{'D' if not name else 'M' if path in there else 'A'} {path}" for path, name in sorted(changes.items())]
    tally = Counter(line[0] for line in lines)
    counts = f"{tally['A']:,} added, {tally['M']:,} changed, {tally['D']:,} removed"
    if to.dry_run:
        return Outcome(f"A dry run. On {to.branch}, files would be {counts}.", lines)
    source = git.answer("rev-parse", "--short", "--verify", "--quiet", "HEAD")
    commit = git.commit(base, changes, f"{_SUBJECT} from {source}" if source else _SUBJECT) if changes else base
    assert commit is not None  # a new branch has changes
    summary = f"Committed to {to.branch}: {counts}." if changes else f"Nothing changed on {to.branch}."
    if to.push and commit != tip:
        git.run("push", "--", to.remote, f"{commit}:{to.ref}")
        summary += f" Pushed to {to.remote}."
    elif commit != tip:
        summary += " Push it with --push." if has_remote else f" There is no remote {to.remote} to push it to."
    git.run("update-ref", to.ref, commit, local or "")
    return Outcome(summary, lines, _address(git, site, to, there) if to.push else "")


def _base(git: Git, to: Destination, local: str | None, tip: str | None) -> str | None:
    """The remote's tip, or the local branch where that is ahead of it."""
    if not local or not tip or git.answer("merge-base", "--is-ancestor", tip, local) is not None:
        return local or tip
    if git.line("rev-list", "--invert-grep", f"--grep=^{_SUBJECT}", f"{tip}..{local}"):
        message = (
            f"the local {to.branch} has commits of yours that {to.remote} lacks, and the reverse. Merge the two first."
        )
        raise refusal("", None, message)
    return tip


def _changes(git: Git, site: Site, to: Destination, ours: Files, there: Files) -> dict[str, str | None]:
    def read(path: str) -> bytes:
        return git.run("cat-file", "blob", there[to.prefix + path][0])

    published = listed_in(read(LIST)) if to.prefix + LIST in there else frozenset()
    if published is None:
        raise refusal(
            f"{to.branch}:{to.prefix}{LIST}", None, "this list of published files was edited. Revert that edit."
        )
    owned = {to.prefix + path for path in [*published, LIST]} & there.keys()
    changed = {path: name for path, (name, _) in ours.items() if there.get(path, ("", 0))[0] != name}
    for kept in {".nojekyll", "CNAME"} & there.keys():  # the host's settings page writes CNAME
        changed.pop(kept, None)
    guards.keep_foreign_files(changed, there.keys() - owned)
    guards.keep_releases(site, {path for path in published if to.prefix + path in there}, read)
    removed = owned - ours.keys() - {"CNAME"}
    guards.keep_within_limits(site, {path: size for path, (_, size) in (there | ours).items() if path not in removed})
    return {**changed, **dict.fromkeys(removed)}


def _address(git: Git, site: Site, to: Destination, there: Files) -> str:
    if url := site.project.settings.url:
        return url.rstrip("/") + "/"
    domain = git.line("cat-file", "blob", there["CNAME"][0]) if "CNAME" in there else ""
    if re.fullmatch(r"[\w.-]+", domain):
        return f"https://{domain}/{to.prefix}"
    remote = without_credentials(git.answer("config", f"remote.{to.remote}.url") or "")
    if not (match := re.search(r"(?:^|[@/])github\.com[:/]([\w-]+)/([\w.-]+?)(?:\.git)?/?$", remote)):
        return ""
    host = f"{match[1].lower()}.github.io"
    return f"https://{host}/{'' if match[2].lower() == host else match[2] + '/'}{to.prefix}"
