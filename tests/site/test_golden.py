"""A change to any page of a small site is a diff to read. Accept one with ACCUDOC_ACCEPT=1."""

import json
import os
import shutil
from pathlib import Path

from support import contents

GOLDEN = Path(__file__).with_name("golden")


def test_a_small_site_is_built_byte_for_byte(folder):
    shutil.copytree(GOLDEN / "project", folder.root, dirs_exist_ok=True)
    folder.ok("build", "--strict")
    for copied in [*(folder / "output").glob(".*"), *(folder / "output/assets").iterdir()]:
        if copied.name != "search.js":
            copied.unlink()
    if os.environ.get("ACCUDOC_ACCEPT"):
        shutil.rmtree(GOLDEN / "site", ignore_errors=True)
        shutil.copytree(folder / "output", GOLDEN / "site")

    found, expected = contents(folder / "output"), contents(GOLDEN / "site")
    assert sorted(found) == sorted(expected)
    for name in expected:
        assert comparable(name, found[name]) == comparable(name, expected[name]), name


def comparable(name, data):
    # The last digits of a logarithm differ from one processor to the next.
    return json.loads(data, parse_float=lambda text: f"{float(text):.9f}") if name.endswith(".json") else data.decode()
