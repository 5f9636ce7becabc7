"""Names become addresses that are short, legal on every system, and distinct even on a case-blind disk."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

INDEX = "index.html"

_SAFE = re.compile(r"[A-Za-z0-9_](?:[A-Za-z0-9_.+-]{0,46}[A-Za-z0-9_+-])?")
_RESERVED = re.compile(
    r"releases|groups|assets|index|cname|(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?|.*\.(?:html|json|xml|csv|svg)",
    re.IGNORECASE,
)


def hashed(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    slug = re.sub(r"[^A-Za-z0-9_]+", "-", plain)[:36].strip("-")
    return f"{slug or 'page'}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


def segments(names: Iterable[str]) -> dict[str, str]:
    """The segment of each of some siblings. Of names that differ only by case, the first in code point order wins."""
    ordered = sorted(names)
    taken = {hashed(name).lower() for name in ordered if not _is_safe(name)}
    found = {}
    for name in ordered:
        found[name] = name if _is_safe(name) and name.lower() not in taken else hashed(name)
        taken.add(found[name].lower())
    return found


def _is_safe(name: str) -> bool:
    return bool(_SAFE.fullmatch(name)) and not _RESERVED.fullmatch(name)


def way_up(path: str) -> str:
    """From a page to the root that its path is relative to."""
    return "../" * path.count("/")
