"""Patterns for paths and sheets: `*`, `**`, `?`, and `{role}` for a part that names a role."""

import re
from functools import cache

_SPECIAL = re.compile(r"(\*\*/|\*\*|\*|\?|\{\w+\})")
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def is_pattern(text: str) -> bool:
    return bool(_SPECIAL.search(text))


def roles_in(pattern: str, text: str) -> dict[str, str] | None:
    """The roles that the text supplies; None if it does not match."""
    match = _compiled(pattern).fullmatch(text)
    return match.groupdict() if match else None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    parts, roles = [], set()
    for index, part in enumerate(_SPECIAL.split(pattern)):
        if index % 2 == 0 or part in _WILDCARDS:
            parts.append(_WILDCARDS[part] if index % 2 else re.escape(part))
        else:
            role = part[1:-1]
            parts.append(f"(?P={role})" if role in roles else f"(?P<{role}>[^/]+?)")
            roles.add(role)
    return re.compile("".join(parts))
