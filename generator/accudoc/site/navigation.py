"""The sidebar, the breadcrumbs and the switch between releases. Each stays small however large the site grows."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from accudoc.site.edition import Edition
from accudoc.site.outline import Key, Node
from accudoc.site.pages import changes, configurations
from accudoc.site.writings import GROUPS, RELEASES

Item = TypeVar("Item")

CONTENTS = "contents.html"
_WINDOW = 12


class Entry(NamedTuple):
    title: str
    link: str  # from the root of the report
    depth: int = 0
    state: str = ""  # "here", "above" (on the way here) or "more"


def _window(items: Sequence[Item], around: int) -> Sequence[Item]:
    start = max(min(around - _WINDOW // 2, len(items) - _WINDOW), 0)
    return items[start : start + _WINDOW]


def sidebar(edition: Edition, path: str, key: Key) -> list[tuple[str, list[Entry]]]:
    outline, pages = edition.outline, list(edition.writings.pages.items())
    here = next((index for index, (own, _) in enumerate(pages) if own == path), 0)
    written = [Entry(file.title, own) for own, file in _window(pages, here)]
    if len(pages) > len(written):
        written.append(Entry(f"All {len(pages):,} pages", CONTENTS, 0, "more"))
    top = outline.home if outline.has_architectures else outline.home.children[0]
    reference = [
        Entry("Groups", GROUPS) if outline.across else None,
        Entry("Configurations", configurations.PATH) if edition.report.options else None,
        Entry("What changed", changes.PATH) if edition.history.earlier else None,
        Entry("Releases", edition.top + RELEASES) if edition.shelf.releases and not edition.stands_alone else None,
        Entry("Sources", "sources.html"),
        Entry("Metrics", "metrics.html"),
    ]
    parts = {
        "": [Entry("Overview", outline.home.path), *written],
        "Architectures" if outline.has_architectures else "Groups": _branch(edition, top, key, 0),
        "Reference": [entry for entry in reference if entry],
    }
    return [
        (title, [e._replace(state="here") if e.link == path and not e.state else e for e in entries])
        for title, entries in parts.items()
    ]


def _branch(edition: Edition, parent: Node, key: Key, depth: int) -> list[Entry]:
    on_the_way = edition.outline.nodes.get(key[: len(parent.key) + 1]) if len(key) > len(parent.key) else None
    entries = []
    for node in _window(parent.children, on_the_way.position if on_the_way else 0):
        entries.append(Entry(node.title, node.path, depth, "above" if node is on_the_way and node.key != key else ""))
        if node is on_the_way:
            entries += _branch(edition, node, key, depth + 1)
    if len(parent.children) > _WINDOW:
        entries.append(Entry(f"All {len(parent.children):,}", edition.outline.nearest(parent.key).path, depth, "more"))
    return entries


def breadcrumbs(edition: Edition, key: Key) -> list[Entry]:
    above = [
        edition.outline.nodes[key[:depth]] for depth in range(max(len(key), 1)) if edition.outline.has_page(key[:depth])
    ]
    return [Entry(node.title, node.path) for node in above]


def versions(edition: Edition, path: str, key: Key) -> list[Entry]:
    """The same place in the other reports, or the nearest that they have."""
    shelf, own = edition.shelf, edition.release
    if not shelf.frozen or edition.stands_alone:
        return []
    newest = shelf.frozen[::-1]
    entries = []
    for release in (None, *_window(newest, newest.index(own) if own else 0)):
        title, prefix = (release.label, f"releases/{release.label}/") if release else ("Current", "")
        outline = shelf.outline(release) if release else edition.current_outline
        target = outline.link(shelf.key_in(outline, key))
        prose = release.prose if release else edition.current_prose
        written = edition.writings.pages.get(path)
        others = ["sources.html", "metrics.html", *outline.across.values()]
        if release is not shelf.frozen[0]:
            others.append(changes.PATH)
        if path in others or (written and written.name in prose):
            target = path
        entries.append(Entry(title, edition.top + prefix + target, 0, "here" if release is own else ""))
    return entries
