"""The page of one group of one architecture."""

import math

from accudoc.figures.agreement import agreement
from accudoc.figures.spec import Bar, Bars, Figure
from accudoc.metrics.cases import PAIRED, REPORTED
from accudoc.metrics.definitions import METRICS
from accudoc.metrics.summary import summarise
from accudoc.observations.names import natural
from accudoc.observations.rows import Rows
from accudoc.observations.table import DEFAULT
from accudoc.render import numbers
from accudoc.render.tables import Cell, Heading, Table, metric_cells, metric_heading
from accudoc.render.variants import parameter_name
from accudoc.site.edition import Edition
from accudoc.site.outline import MOST_ROWS, Key
from accudoc.site.pages import candidates, omissions, sweep, test, timeline, verdicts
from accudoc.site.pages.content import Block, Folded, Page, Section
from accudoc.site.results import Record, Results

_MAIN = ("n", "mape", "median_ape", "max_ape", "bias", "within_1", "within_10", "pearson")
_FURTHER = ("run_mape", "smape", "wape", "nrmse", "factor", "under", "over", "spearman", "kendall")
_OF_PARTS = ("bias", "max_ape")
_MOST_VALUES = 40  # of a parameter that the error is broken down by
_BARS_BESIDE_SCATTER = 10


def group_page(edition: Edition, key: Key) -> Page:
    results = edition.results
    metrics, primary, outline = results.scores[key], results.primary(key), results.outline
    if metrics["points"]:
        return sweep.group_page(results, key)
    only = (*key, DEFAULT)
    is_inline = only in outline.test_sizes and outline.is_inline(only)
    facts = verdicts.provenance(results, key, primary)
    if sum(group == key[1] for _, group in outline.test_counts) > 1:
        facts.append(("Compare", Cell("across architectures", outline.across[key[1]])))
    return Page(
        "group",
        outline.nodes[key].title,
        key,
        results.descriptions(key),
        verdicts.sentence(results, key, metrics),
        verdicts.tiles(results, key[1], metrics),
        facts,
        timeline.notices(edition, key),
        [
            Section("figures", "", [*figures(results, key), *(test.figures(results, only) if is_inline else [])]),
            test.variants_section(results, only)
            if is_inline
            else Section("tests", "Tests", [tests_table(results, key)]),
            Section("metrics", "Metrics", _metrics(results, key)),
            candidates.comparison(results, key),
            None if is_inline else _breakdown(results, key),
            omissions.left_out(results, key, primary),
            omissions.audit_of(results, results.runs(key)),
            timeline.over_releases(edition, key, {key: metrics["mape"]}),
        ],
    )


def figures(results: Results, key: Key) -> list[Figure]:
    primary, tolerance = results.primary(key), results.tolerance(key[1])
    cases = results.judged(key).where(candidate=primary)
    found: list[Figure] = []
    if (cases["state"] == PAIRED).any():
        found.append(
            agreement("Estimate against reference", cases, tolerance, lambda name: results.outline.link((*key, name)))
        )
    tests = results.test_metrics(key).where(candidate=primary)
    tests = tests.take(tests["mape"] >= 0)
    worst = tests.worst("mape", _BARS_BESIDE_SCATTER if found else test.MOST_BARS)
    if len(tests) > 1 or (len(tests) and not found):
        bars = [
            Bar(
                row["test"],
                row["mape"],
                numbers.percent(row["mape"]),
                results.outline.link((*key, row["test"])),
                results.grade(key[1], row["mape"]),
            )
            for row in worst.records("test", "mape")
        ]
        what = "MAPE" if (cases["state"] != REPORTED).any() else "Reported error"
        title = f"{what} of each test" if len(worst) == len(tests) else f"{what} of the {len(worst)} worst tests"
        found.append(Bars(title, bars, tolerance))
    return found


def tests_table(results: Results, key: Key) -> Table:
    """Worst first. A test with one observation has no page, so its row shows the values and their source."""
    outline, primary = results.outline, results.primary(key)
    own = results.test_metrics(key).where(candidate=primary)
    records = own.worst("mape", MOST_ROWS).records()
    cases = results.cases(key).where(candidate=primary)
    single = {row["test"] for row in records if outline.test_sizes[*key, row["test"]] == 1}
    singles = cases.take([index for index, name in enumerate(cases["test"].tolist()) if name in single])
    value = numbers.number_format([*singles["reference"].tolist(), *singles["estimate"].tolist()])
    by_test = {
        case["test"]: (case, error)
        for case, error in zip(singles.records(), test.error_cells(results, key[1], singles), strict=True)
    }
    all_single, has_values = len(single) == len(records), (singles["state"] != REPORTED).any()
    one_file = len(cases.distinct("file")) == 1

    def cells(row: Record) -> list[Cell]:
        case, error = by_test.get(row["test"], (None, Cell("")))
        values = [Cell(value(case[side]) if case else "") for side in ("reference", "estimate") if has_values]
        source = [
            Cell("") if not case else Cell(str(case["line"])) if one_file else omissions.source_cell(case)
        ] * bool(single)
        if all_single:
            return [*values, error, *source]
        return [*_of_part(results, key[1], row), *values, *source]

    def name_cell(name: str, remark: str = "") -> Cell:
        link = outline.link((*key, name)) if outline.has_page((*key, name)) else ""
        accepted = results.report.settings.acceptance(key[0], key[1], name)
        note = f"accepted: {accepted}" if accepted and not results.report.settings.acceptance(*key) else remark
        return Cell(name, link, note=note, anchor=outline.anchor((*key, name)))

    sides = [Heading(side.title(), True, side) for side in ("reference", "estimate") if has_values]
    source = [Heading("Line", True) if one_file else Heading("Source")] * bool(single)
    error = Heading("Error" if has_values else "Reported error", True, "error")
    headings = [Heading("Test"), *([*sides, error] if all_single else [*_part_headings(), *sides]), *source]
    rows = [[name_cell(row["test"]), *cells(row)] for row in records]
    present = set(own["test"].tolist())
    elsewhere = [name for name in results.test_metrics(key).distinct("test") if name not in present]
    for name in elsewhere[: MOST_ROWS - len(rows)]:
        rows.append([name_cell(name, "of other candidates only"), *[Cell(numbers.DASH)] * (len(headings) - 1)])
    omitted = len(own) + len(elsewhere) - len(rows)
    return Table("Tests, the worst first", headings, rows, omitted, outline.nodes[key].folder + "data.csv")


def _part_headings() -> list[Heading]:
    return [metric_heading(name) for name in ("mape", *_OF_PARTS, "n")]


def _of_part(results: Results, group: str, row: Record) -> list[Cell]:
    count = Cell(numbers.count(row["n"]), note=verdicts.coverage(row))
    return [results.error_cell(group, row["mape"]), *metric_cells(row, _OF_PARTS), count]


def _metrics(results: Results, key: Key) -> list[Block]:
    """With many builds, the primary is shown in full, and the others fold away."""
    every = list(results.metrics(key).values())
    if len(every) > candidates.MOST_IN_FULL:
        others = Folded(f"All {len(every)} candidates", [metrics_table(results, key, every, _MAIN)])
        own = [results.scores[key]]
        return [metrics_table(results, key, own, _MAIN), metrics_table(results, key, own, _FURTHER), others]
    further = metrics_table(results, key, every, _FURTHER)
    return [
        metrics_table(results, key, every, _MAIN),
        *([Folded("Further metrics", [further])] if len(further.headings) > 1 else []),
    ]


def metrics_table(results: Results, key: Key, records: list[Record], names: tuple[str, ...] = _MAIN) -> Table:
    shown = [name for name in names if any(not math.isnan(row[name]) for row in records)]
    rows = []
    for row in records:
        is_primary = len(results.metrics(key)) > 1 and row["candidate"] == results.primary(key)
        note = ", ".join(
            filter(None, ["primary" * is_primary, "as reported" * bool(row["reported"]), verdicts.coverage(row)])
        )
        rows.append(
            [
                Cell("estimate" if row["candidate"] == DEFAULT else row["candidate"], note=note),
                *metric_cells(row, shown),
            ]
        )
    caption = f"{', '.join(METRICS[name].heading for name in shown[:3])} and more, for each candidate"
    return Table(caption, [Heading("Candidate"), *map(metric_heading, shown)], rows)


def _breakdown(results: Results, key: Key) -> Section | None:
    cases = results.judged(key).where(candidate=results.primary(key))
    blocks: list[Block] = []
    for name in cases.varying_parameters():
        if len(cases.distinct(name)) <= min(_MOST_VALUES, len(cases) // 2):
            parts = Rows.of(summarise(cases.frame(), [name])).sorted_by(name, natural).records()
            rows = [[Cell(row[name] or numbers.DASH), *_of_part(results, key[1], row)] for row in parts]
            label = parameter_name(name)
            table = Table(f"Error by {label}", [Heading(label[:1].upper() + label[1:]), *_part_headings()], rows)
            blocks.append(omissions.folded_if_long(table.caption, table))
    return Section("parameters", "By parameter", blocks) if blocks else None
