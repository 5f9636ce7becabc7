"""What `publish` refuses to do to a branch."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import PurePosixPath

from accudoc.problems import listed, refusal
from accudoc.site.site import Site

_LARGEST_FILE = 100 * 2**20  # GitHub's limit


def keep_foreign_files(ours: Collection[str], foreign: Collection[str]) -> None:
    def folders(paths: Collection[str]) -> set[str]:
        return {str(parent) for path in paths for parent in PurePosixPath(path).parents}

    if clashes := sorted(set(foreign) & {*ours, *folders(ours)} | set(ours) & folders(foreign)):
        message = (
            f"the branch has {listed(clashes, 3)}, which accudoc did not write. Publish beside it with --folder DIR."
        )
        raise refusal("", None, message)


def keep_releases(site: Site, published: Collection[str], read: Callable[[str], bytes]) -> None:
    """People cite a release. An old checkout must not remove it, change it, or bring back a withdrawn one."""
    own = {release.label: release.manifest for release in site.history.shelf.releases}
    for label in sorted(
        match[1] for path in published if (match := re.fullmatch(r"releases/([^/]+)/index\.html", path))
    ):
        place, metrics = f"data/releases/{label}", f"releases/{label}/metrics.json"
        is_notice = metrics not in published
        if is_notice and b'content="withdrawn"' not in read(f"releases/{label}/index.html"):
            continue
        if label not in own:
            message = "this release is published, but not here. Pull or restore it; `accudoc withdraw` takes one down."
            raise refusal(place, None, message)
        if is_notice and not own[label].withdrawn:
            raise refusal(place, None, "this release was withdrawn from the site. Pull the commit that withdrew it.")
        with suppress(ValueError, KeyError, TypeError):
            if not own[label].withdrawn and json.loads(read(metrics))["checksum"] != own[label].checksum:
                raise refusal(
                    place, None, "another release is published under this label. Restore it, and use a new label."
                )


def keep_within_limits(site: Site, sizes: Mapping[str, int]) -> None:
    most, name = site.project.settings.limits.site_mb, site.project.settings_file.name
    if (total := sum(sizes.values())) > most * 1_000_000:
        message = (
            f"the site takes {total / 1e6:,.1f} MB, over the limit of {most:,} MB (site_mb under [limits]). "
            "Lower release_test_pages, so that fewer releases keep their test pages."
        )
        raise refusal(name, None, message)
    if large := [path for path, size in sizes.items() if size > _LARGEST_FILE]:
        message = f"GitHub takes no file over 100 MiB, as {listed(large, 3)} is. Read fewer rows with `keep` or `drop`."
        raise refusal(name, None, message)
