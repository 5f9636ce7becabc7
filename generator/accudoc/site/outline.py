"""The tree of architectures, groups and tests, with the address of each. It needs names only."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from accudoc.observations.names import natural
from accudoc.observations.table import DEFAULT
from accudoc.site.addresses import INDEX, hashed, segments

Key = tuple[str, ...]  # (), or an architecture, and then its group, and then its test

MOST_ROWS = 200  # of a table on a page


@dataclass(frozen=True, eq=False)
class Node:
    key: Key
    folder: str
    position: int = 0  # among its siblings
    children: list["Node"] = field(default_factory=list)

    @property
    def path(self) -> str:
        return self.folder + INDEX

    @property
    def title(self) -> str:
        name = self.key[-1] if self.key else "Overview"
        return ("Unnamed architecture", "Results", "Unnamed test")[len(self.key) - 1] if name == DEFAULT else name


class Outline:
    def __init__(self, test_sizes: Mapping[Key, int], configured: Iterable[str]) -> None:
        self.test_sizes = test_sizes
        self.test_counts = Counter(test[:2] for test in test_sizes)
        names: dict[Key, set[str]] = {(): set(configured)}
        for architecture, group in self.test_counts:
            names[()].add(architecture)
            names.setdefault((architecture,), set()).add(group)
        for test, size in test_sizes.items():
            if size > 1 and not self.is_inline(test):  # a test with one observation is a row of its group's page
                names.setdefault(test[:2], set()).add(test[2])
        self.home = Node((), "")
        self.nodes = {self.home.key: self.home}
        self._grow(self.home, names)
        self.has_architectures = names[()] != {DEFAULT}
        self.pages = {node.path: node for node in self.nodes.values() if self.has_page(node.key)}

        groups = sorted({group for _, group in self.test_counts}, key=natural) if self.has_architectures else []
        folders = segments(groups)
        self.across = {group: f"groups/{folders[group]}/{INDEX}" for group in groups}

    def _grow(self, parent: Node, names: dict[Key, set[str]]) -> None:
        folders = segments(names.get(parent.key, ()))
        for position, name in enumerate(sorted(folders, key=natural)):
            node = Node((*parent.key, name), f"{parent.folder}{folders[name]}/", position)
            parent.children.append(node)
            self.nodes[node.key] = node
            if node.key in names:
                self._grow(node, names)

    def is_inline(self, test: Key) -> bool:
        """A group's only test, if nothing named it, is shown on the group's page."""
        return test[2] == DEFAULT and self.test_counts[test[:2]] == 1

    def has_page(self, key: Key) -> bool:
        return key in self.nodes and (len(key) != 1 or self.has_architectures)

    def knows(self, key: Key) -> bool:
        return key in self.nodes or key in self.test_sizes

    def groups(self) -> list[Node]:
        return [group for architecture in self.home.children for group in architecture.children]

    def nearest(self, key: Key) -> Node:
        """The page of the key, or of the closest level above it that has one."""
        return self.nodes[key] if self.has_page(key) else self.nearest(key[:-1])

    def link(self, key: Key) -> str:
        if key in self.nodes or key not in self.test_sizes or self.is_inline(key):
            return self.nearest(key).path
        return f"{self.nodes[key[:2]].path}#{self.anchor(key) if self.test_counts[key[:2]] <= MOST_ROWS else 's-tests'}"

    @staticmethod
    def anchor(test: Key) -> str:
        return f"t-{hashed(test[2])}"
