"""What must hold for any results."""

import csv
import io
import json
import re
import tempfile
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import Folder, broken_links, contents

HEADER = ["architecture", "group", "test", "size", "run", "reference", "estimate"]
VALUES = st.integers(1, 10**6).map(lambda number: number / 64)
EDGES = st.sampled_from([0, -0.0, 1, -5, 0.1, 5e-324, 1e-300, 1e300, -1e300, 1.7e308, 2**53 + 1, "nan", "inf", ""])


def results(values=VALUES):
    keys = st.tuples(*map(st.sampled_from, (["Zen", "Core"], ["L2", "L3"], ["copy", "NA", "007"], [1, 2, 16], [1, 2])))
    rows = st.dictionaries(keys, st.tuples(values, values), min_size=2, max_size=24)
    return rows.map(lambda found: [[*key, *pair] for key, pair in found.items()])


def as_csv(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in [HEADER, *rows])


def as_xlsx(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in [HEADER, *rows]:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


def as_html(rows):
    return "<table>" + "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>\n" for row in [HEADER, *rows])


FORMS = {
    "a.tsv": lambda rows: as_csv(rows, "\t"),
    "a.txt": lambda rows: as_csv(rows, "   "),
    "a.csv": lambda rows: as_csv(rows, ";").replace(".", ",").replace("\n", "\r\n").encode("utf-16"),
    "a.md": lambda rows: as_csv([["---"] * 7, *rows], " | "),
    "a.html": as_html,
    "a.json": lambda rows: json.dumps([dict(zip(HEADER, row, strict=True)) for row in rows]),
    "a.jsonl": lambda rows: "\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in rows),
    "a.xlsx": as_xlsx,
}


@contextmanager
def project(files):
    with tempfile.TemporaryDirectory() as root:
        folder = Folder(Path(root))
        for name, content in files.items():
            folder.write(f"data/{name}", content)
        yield folder


def stats_of(files):
    with project(files) as folder:
        return folder.stats()


@given(results(), st.randoms())
def test_shuffling_rows_and_splitting_the_file_change_no_bit(rows, random):
    shuffled, cut = random.sample(rows, len(rows)), random.randrange(1, len(rows))
    assert stats_of({"a.csv": as_csv(shuffled[:cut]), "b.csv": as_csv(shuffled[cut:])}) == stats_of(
        {"a.csv": as_csv(rows)}
    )


@pytest.mark.parametrize("name", FORMS)
@settings(max_examples=8)
@given(rows=results())
def test_another_form_changes_no_metric(name, rows):
    assert stats_of({name: FORMS[name](rows)}) == stats_of({"a.csv": as_csv(rows)})


@given(results(), st.sampled_from([2.0**-900, 1e-6, 3.7, 1e200]))
def test_a_common_factor_changes_no_metric(rows, factor):
    scaled = [[*row[:5], row[5] * factor, row[6] * factor] for row in rows]
    for found, expected in zip(stats_of({"a.csv": as_csv(scaled)}), stats_of({"a.csv": as_csv(rows)}), strict=True):
        for name, value in expected.items():
            assert found[name] == (pytest.approx(value, rel=1e-7, abs=1e-9) if isinstance(value, float) else value)


@given(
    results(),
    st.lists(st.sampled_from(["# checked", ",".join(HEADER), "Measured again after the upgrade"])),
    st.randoms(),
)
def test_rows_read_are_rows_used_and_rows_set_aside(rows, strays, random):
    lines = as_csv(rows).splitlines()
    for stray in strays:
        lines.insert(random.randint(2, len(lines)), stray)
    with project({"a.csv": "\n".join([*lines, "Average,,,,,1,1"])}) as folder:
        said = folder.ok("inspect", "data/a.csv").out
    assert f"{len(lines)} rows read: {len(rows)} used, {len(strays) + 1} set aside" in said


@settings(max_examples=3)
@given(results())
def test_a_page_its_csv_stats_a_release_and_the_exports_agree(rows):
    with project({"a.csv": as_csv(rows)}) as folder:
        expected = folder.stats()
        for command in ("release r1", "build", "export wiki -o wiki", "export latex -o paper"):
            folder.ok(*command.split())
        frozen = pd.read_csv(folder / "data/releases/r1/groups.csv.gz")
        published = json.loads((folder / "output/metrics.json").read_text())["groups"]
        read_back = folder.stats(*(folder / "wiki").glob("Accuracy*.md"))
        for index, metrics in enumerate(expected):
            place, shown = f"{metrics['architecture']}/{metrics['group']}", f"{metrics['mape']:,.2f}%"
            assert metrics.items() <= published[index].items()
            assert frozen["mape"][index] == pytest.approx(metrics["mape"], rel=1e-12)
            assert read_back[index]["mape"] == pytest.approx(metrics["mape"], rel=1e-5, abs=1e-4)
            assert folder.stats(f"output/{place}/data.csv") == [metrics]
            for page in (place, f"releases/r1/{place}"):
                assert f"MAPE {shown}" in folder.page(page).text
            assert shown in (folder / f"output/{place}/badge.svg").read_text("utf-8")
            assert shown.replace("%", r"\%") in (folder / "paper/numbers.tex").read_text("utf-8")
            with (folder / f"output/{place}/data.csv").open() as file:
                assert len(list(csv.DictReader(file))) == sum(row[:2] == place.split("/") for row in rows)


@settings(max_examples=20)
@given(results(EDGES))
def test_no_edge_puts_nan_or_infinity_on_a_page(rows):
    with project({"a.csv": as_csv([["Zen", "L2", "plain", 1, 1, 2.5, 2.5], *rows])}) as folder:
        for command in ("release r1", "build", "verify"):
            folder.ok(*command.split())
        texts = {name: data.decode() for name, data in contents(folder / "output").items() if "assets/" not in name}
        texts["stats"] = folder.ok("stats", "--format", "csv").out
        assert [
            (name, found)
            for name, text in texts.items()
            if (found := re.findall(r"(?i).{0,40}\b(?:nan|inf|infinity)\b", text))
        ] == []
        assert ElementTree.fromstring(texts["Zen/L2/badge.svg"]).tag.endswith("svg")


EDITS = [
    ("data/b.csv", as_csv([["Arm", "L2", "copy", size, 1, 100, 100 + size] for size in (1, 2)])),
    ("data/b.csv", as_csv([["Arm", "L2", "copy", size, 1, 100, 100 - size] for size in (1, 2)])),
    ("data/b.csv", as_csv([["arm", "L9", "Copy", size, 1, 100, 90] for size in (1, 2)])),
    ("data/b.csv", None),
    ("site_src/index.md", 'Off by {{ stats("Zen").mape | percent }}.'),
    ("site_src/notes.md", "# One\n\n[[Arm]]"),
    ("site_src/notes.md", "# Two"),
    ("site_src/notes.md", None),
    ("site_src/picture.svg", "<svg/>"),
    ("site_src/releases/r1.md", "A correction."),
    ("accudoc.toml", 'title = "Other"\nurl = "https://example.org/x"'),
    ("accudoc.toml", 'tolerance = 1\naliases.copy = "move"'),
    ("accudoc.toml", 'level = "test"\nrelease_test_pages = 0'),
    ("themes/test.html", '{% extends "base.html" %}{% block footer %}Mine{% endblock %}'),
    ("themes/test.html", None),
    ("themes/assets/custom.css", "a { color: red }"),
    ("warm/Zen/L2/index.html", "tampered with"),
    ("warm/assets/layout.css", None),
    ("warm/.accudoc-cache", "{"),
    ("release", None),
]


@settings(max_examples=8)
@given(st.lists(st.sampled_from(EDITS), min_size=2, max_size=7))
def test_a_warm_build_equals_a_cold_one_after_any_edits(edits):
    with project({"a.csv": as_csv([["Zen", "L2", "copy", size, 1, 10, 11] for size in (1, 2)])}) as folder:
        folder.ok("release", "r1")
        folder.ok("build", "-o", "warm")
        for step, (name, content) in enumerate(edits):
            if name == "release":
                folder.ok("release", f"later{step}")
            elif content is None:
                (folder / name).unlink(missing_ok=True)
            else:
                folder.write(name, content)
            folder.ok("build", "-o", "warm")
        folder.ok("build", "-o", "cold")
        assert contents(folder / "warm") == contents(folder / "cold")
        assert broken_links(folder / "cold") == []
