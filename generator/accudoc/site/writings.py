"""Where each file of site_src/ goes: a page of its own, the introduction of a generated page, or a copy."""

from collections.abc import Mapping
from pathlib import Path

from accudoc.observations.names import natural
from accudoc.problems import Problems, refusal
from accudoc.prose.source import ProseFile, prose_file
from accudoc.site.addresses import INDEX, segments
from accudoc.site.outline import Outline

RELEASES = f"releases/{INDEX}"
GROUPS = f"groups/{INDEX}"


class Writings:
    def __init__(self, files: Mapping[str, Path], outline: Outline) -> None:
        self.outline = outline
        self.copies = {name: path for name, path in files.items() if not name.lower().endswith(".md")}
        self.introductions: dict[str, ProseFile] = {}  # by the page's path
        self.paths: dict[str, str] = {}  # a Markdown file's name → its page
        self.files: dict[str, ProseFile] = {}
        problems = Problems()
        for name in sorted(files.keys() - self.copies.keys()):
            with problems.gathering():
                self.files[name] = prose_file(name, files[name].read_bytes())
        own = sorted(self.files.values(), key=lambda file: (file.order, natural(file.title), file.name))
        self.pages: dict[str, ProseFile] = {}
        for file in own:
            with problems.gathering():
                self._place(file)
        problems.stop_if_any()

    def _place(self, file: ProseFile) -> None:
        name = page_name(file.name)
        generated = self.generated_page(name)
        path = generated or self._own_path(name)
        if other := self.introductions.get(path) or self.pages.get(path):
            raise refusal(file.cited, None, f"{other.cited} is the same page. Merge the two files, or rename one.")
        (self.introductions if generated else self.pages)[path] = file
        self.paths[file.name] = path

    def generated_page(self, name: str) -> str:
        """The page that goes by these names, or by this address."""
        outline = self.outline
        for key in readings(name, outline):
            if outline.has_page(key):
                return outline.nodes[key].path
        path = f"{name}/{INDEX}"
        if name.startswith("groups/") and (group := name.removeprefix("groups/")) in outline.across:
            return outline.across[group]
        return path if path in outline.pages or path == RELEASES or (path == GROUPS and outline.across) else ""

    def _own_path(self, name: str) -> str:
        parts = name.split("/")
        for depth in range(min(len(parts), 3), 0, -1):  # a page in the folder of an architecture or a group
            if node := self.outline.nodes.get(tuple(parts[:depth])):
                return node.folder + "".join(f"{segments([part])[part]}/" for part in parts[depth:]) + INDEX
        return "".join(f"{segments([part])[part]}/" for part in parts) + INDEX


def page_name(file: str) -> str:
    folder, _, stem = file[: -len(".md")].rpartition("/")
    return folder if stem in ("index", "README") else file[: -len(".md")]


def readings(name: str, outline: Outline) -> list[tuple[str, ...]]:
    """The keys that a name such as `Haswell/L2/triad` may mean. Levels that nothing named may be left out."""
    if not name:
        return [()]
    parts = name.split("/")
    found = [tuple(name.split("/", 2))]
    if not outline.has_architectures:
        found += [("default", *name.split("/", 1)), ("default", "default", name)]
    found.append((parts[0], "default", "/".join(parts[1:])))
    # Names of architectures and groups may hold a slash too, as in `GB/s`.
    cuts = range(1, min(len(parts), 6) + 1)
    found += [
        tuple(filter(None, ("/".join(parts[:a]), "/".join(parts[a:b]), "/".join(parts[b:]))))
        for a in cuts
        for b in cuts
        if a <= b
    ]
    return found
