"""The page of one test: its runs along the variants."""

import numpy as np

from accudoc.figures.agreement import agreement
from accudoc.figures.spec import Bar, Bars, Figure
from accudoc.figures.variants import errors_plot, heat_map, layout_of, runs_plot
from accudoc.metrics.cases import LEFT_OUT, PAIRED, REPORTED, percent_error
from accudoc.observations.names import natural
from accudoc.observations.rows import Rows
from accudoc.observations.table import PRINTED, parameters
from accudoc.render import numbers
from accudoc.render.tables import Cell, Heading, Table
from accudoc.render.variants import in_order, parameter_name, variant_labels
from accudoc.site.edition import Edition
from accudoc.site.outline import MOST_ROWS, Key
from accudoc.site.pages import candidates, omissions, sweep, timeline, verdicts
from accudoc.site.pages.content import Block, Folded, Page, Section, Text
from accudoc.site.results import Record, Results

_MOST_DRAWN = 2000  # runs
_MOST_CANDIDATES = 4
MOST_BARS = 25


def test_page(edition: Edition, key: Key) -> Page:
    results = edition.results
    primary = results.primary(key)
    metrics = results.metrics(key)[primary]
    if metrics["points"]:
        return sweep.test_page(results, key)
    return Page(
        "test",
        results.outline.nodes[key].title,
        key,
        sentence=verdicts.sentence(results, key, metrics),
        tiles=verdicts.tiles(results, key[1], metrics),
        facts=[*constant_parameters(results.cases(key)), *verdicts.provenance(results, key, primary)],
        notices=timeline.notices(edition, key),
        sections=[
            Section("figures", "", figures(results, key)),
            variants_section(results, key),
            candidates.comparison(results, key),
            omissions.audit_of(results, results.runs(key)),
            timeline.over_releases(edition, key, {key: metrics["mape"]}),
        ],
    )


def constant_parameters(cases: Rows) -> list[tuple[str, Cell]]:
    values = {name: cases.distinct(name) for name in parameters(cases.table)}
    return [(parameter_name(name), Cell(own[0])) for name, own in values.items() if len(own) == 1 and own[0]]


def figures(results: Results, key: Key) -> list[Figure]:
    primary, tolerance = results.primary(key), results.tolerance(key[1])
    every = results.cases(key)
    every = every.take(every["state"] != LEFT_OUT)
    own, varying = every.where(candidate=primary), every.varying_parameters()
    if not (own["state"] == PAIRED).any() and (reported := own.where(state=REPORTED)):
        worst = reported.worst("error", MOST_BARS)
        labels = zip(variant_labels(worst, varying), worst.records("error", "signed"), strict=True)
        bars = [
            Bar(label, case["error"], _error(case), grade=results.grade(key[1], case["error"]))
            for label, case in labels
        ]
        return [Bars("Reported errors, the worst first", bars, tolerance)]
    runs = results.runs(key).where(left_out="").split("candidate")
    if not len(own) or (np.isnan(own["reference"]).all() and np.isnan(own["estimate"]).all()):
        return []
    if len(runs[primary]) > _MOST_DRAWN:
        return [agreement("Estimate against reference", own, tolerance, lambda test: "")]
    others = [name for name in runs if name != primary and len(runs[name]) <= _MOST_DRAWN]
    names = [primary, *(others if len(runs) <= _MOST_CANDIDATES else [])]
    cases = every.split("candidate")
    layout = layout_of(Rows.joined([cases[name] for name in names]), varying)
    found: list[Figure] = [runs_plot({name: runs[name] for name in names}, layout)]
    if np.isfinite(own["error"]).any():
        found.append(heat_map(own, varying) or errors_plot({name: cases[name] for name in names}, layout, tolerance))
    return found


def _error(case: Record) -> str:
    return (numbers.signed if case["signed"] else numbers.percent)(case["error"])


def variants_section(results: Results, key: Key) -> Section:
    primary = results.primary(key)
    cases, runs = results.cases(key).where(candidate=primary), results.runs(key).where(candidate=primary)
    blocks: list[Block] = [variants_table(results, key)]
    if (runs["run"] != "").any():
        blocks.append(
            Folded(f"All {len(runs):,} runs, with their lines in the source", [_runs_table(results, key, runs)])
        )
    if printed := [name for name in cases.table.columns if name.startswith(PRINTED) and (cases[name] != "").any()]:
        caveat = Text("These are the source's own figures. Its least and greatest values are not treated as runs.")
        blocks.append(Folded("As the source prints it", [caveat, _printed_table(cases, printed)]))
    return Section("variants", "Variants", blocks)


def _shown(cases: Rows, varying: list[str]) -> Rows:
    return in_order(cases, varying) if len(cases) <= MOST_ROWS else cases.worst("error", MOST_ROWS)


def _variant_columns(rows: Rows, varying: list[str]) -> tuple[list[Heading], list[list[Cell]]]:
    names = [parameter_name(name) for name in varying]
    headings = [Heading(name[:1].upper() + name[1:]) for name in names] or [Heading("Variant")]
    values = [rows[name].tolist() for name in varying] or [["all"] * len(rows)]
    return headings, [[Cell(text) for text in row] for row in zip(*values, strict=True)]


def variants_table(results: Results, key: Key) -> Table:
    every = results.cases(key).where(candidate=results.primary(key))
    varying = every.varying_parameters()
    cases = _shown(every, varying)
    headings, rows = _variant_columns(cases, varying)
    value = numbers.number_format([*cases["reference"].tolist(), *cases["estimate"].tolist()])
    counts = np.maximum(cases["runs"], cases["mean_of"])
    has_values, has_spread = (
        (cases["state"] != REPORTED).any(),
        (cases["runs"] > 1).any() and np.isfinite(cases["error_min"]).any(),
    )
    reference = "Scaled reference" if (cases["scale"] != 1).any() else "Reference"
    columns: list[tuple[Heading, list[Cell]]] = []
    if counts.any():
        columns.append((Heading("Runs", True, "runs"), [Cell(str(count or numbers.DASH)) for count in counts.tolist()]))
    for side, title in (("reference", reference), ("estimate", "Estimate")) if has_values else ():
        columns.append((Heading(title, True, side), [Cell(value(v)) for v in cases[side].tolist()]))
    for name, title in (("error_min", "Least error"), ("error_max", "Greatest error")) if has_spread else ():
        columns.append((Heading(title, True, "runs"), [Cell(numbers.signed(v)) for v in cases[name].tolist()]))
    columns.append(
        (Heading("Error of means" if has_spread else "Error", True, "error"), error_cells(results, key[1], cases))
    )
    if not cases["runs"].any():
        files = cases.distinct("file")
        lines = cases.records("file", "line", "reference_file", "reference_line")
        cells = [Cell(str(row["line"])) if len(files) == 1 else omissions.source_cell(row) for row in lines]
        columns.append((Heading("Line", True) if len(files) == 1 else Heading("Source"), cells))
    return Table(
        "Each variant" if len(cases) == len(every) else "The worst variants",
        headings + [heading for heading, _ in columns],
        [row + list(rest) for row, rest in zip(rows, zip(*(cells for _, cells in columns), strict=True), strict=True)],
        len(every) - len(cases),
        results.outline.nodes[key[:2]].folder + "data.csv",
    )


def error_cells(results: Results, group: str, cases: Rows) -> list[Cell]:
    records = cases.records("error", "signed", "state", "left_out", "remark", "reference", "estimate")
    return [
        Cell(
            _error(case),
            "",
            results.grade(group, case["error"]),
            omissions.why_no_error(case) or "within uncertainty" * agrees,
        )
        for case, agrees in zip(records, verdicts.within_uncertainty(cases).tolist(), strict=True)
    ]


def _runs_table(results: Results, key: Key, every: Rows) -> Table:
    varying = every.varying_parameters()
    runs = in_order(every.take(slice(MOST_ROWS)).sorted_by("run", natural), varying)
    headings, rows = _variant_columns(runs, varying)
    with np.errstate(over="ignore"):
        scaled = runs["reference"] * runs["scale"]
    value = numbers.number_format([*scaled.tolist(), *runs["estimate"].tolist()])
    is_scaled = bool((runs["scale"] != 1).any())
    sides = {
        "Reference": runs["reference"],
        **({"Scaled reference": scaled} if is_scaled else {}),
        "Estimate": runs["estimate"],
    }
    errors = percent_error(scaled, runs["estimate"]).tolist()
    values = zip(*(side.tolist() for side in sides.values()), strict=True)
    records = runs.records("run", "remark", "file", "line", "reference_file", "reference_line")
    for row, run, own, error in zip(rows, records, values, errors, strict=True):
        row += [
            Cell(run["run"]),
            *(Cell(value(v)) for v in own),
            Cell(numbers.signed(error), note=run["remark"]),
            omissions.source_cell(run),
        ]
    headings += [Heading("Run", True), *(Heading(name, True, name.split()[-1].lower()) for name in sides)]
    download = results.outline.nodes[key[:2]].folder + "data.csv"
    return Table(
        "Each run",
        [*headings, Heading("Error", True, "error"), Heading("Source")],
        rows,
        len(every) - len(runs),
        download,
    )


def _printed_table(every: Rows, printed: list[str]) -> Table:
    varying = every.varying_parameters()
    cases = _shown(every, varying)
    headings, rows = _variant_columns(cases, varying)
    cells = [
        row + [Cell(case[name]) for name in printed] for row, case in zip(rows, cases.records(*printed), strict=True)
    ]
    return Table(
        "The source's own figures", headings + [Heading(name.removeprefix(PRINTED), True) for name in printed], cells
    )
