"""The home page with its scorecard, and the page of one architecture."""

import math

from accudoc.figures.spec import Bar, Bars
from accudoc.observations.names import natural
from accudoc.observations.table import DEFAULT, place
from accudoc.problems import counted
from accudoc.render import numbers
from accudoc.render.tables import Cell, Heading, Table, metric_cells, metric_heading
from accudoc.settings.schema import DEFAULT_TOLERANCE
from accudoc.site.edition import Edition
from accudoc.site.outline import Key, Node
from accudoc.site.pages import configurations, group, timeline, verdicts
from accudoc.site.pages.content import Page, Section
from accudoc.site.pages.test import MOST_BARS
from accudoc.site.results import Record, Results

_TESTS_NAMED = 12


def home_page(edition: Edition) -> Page:
    results, settings = edition.results, edition.report.settings
    groups = results.outline.groups()
    if len(results.outline.home.children) == len(groups) == 1:  # a scorecard of one cell would only be a detour
        only = group.group_page(edition, groups[0].key)
        facts = [("Results", Cell(place(*only.key), groups[0].path)), *only.facts]
        sections = [section for section in only.sections if section and section.anchor != "history"]
        descriptions = list(filter(None, [settings.description, *only.descriptions]))
        return Page(
            "home",
            settings.title,
            (),
            descriptions,
            only.sentence,
            only.tiles,
            facts,
            only.notices,
            sections,
            {"scorecard": None},
        )
    descriptions = [settings.description] if settings.description else []
    extra = {"scorecard": scorecard(results) if groups else None, "default_tolerance": DEFAULT_TOLERANCE}
    idle = [[Cell(node.title, node.path)] for node in results.outline.home.children if not node.children]
    configured = Section(
        "configured", "With a configuration alone", [Table("Architectures", [Heading("Architecture")], idle)]
    )
    return Page(
        "home",
        settings.title,
        (),
        descriptions,
        _sentence(results, groups),
        sections=[configured if idle else None],
        extra=extra,
    )


def scorecard(results: Results) -> Table:
    outline = results.outline
    architectures = [node for node in outline.home.children if node.children]
    titles = {node.key[1]: node.title for node in outline.groups()}
    if len(outline.test_counts) > len(titles) * len(architectures) / 2:  # a sparse card reads better in blocks
        titles = {name: titles[name] for name in sorted(titles, key=natural)}
    rows = []
    for architecture in architectures:
        candidates = dict.fromkeys(results.primary(node.key) for node in architecture.children)
        note = ", ".join(name for name in list(candidates)[:3] if name != DEFAULT) + ", …" * (len(candidates) > 3)
        head = (
            Cell(architecture.title, architecture.path, note=note)
            if outline.has_architectures
            else Cell(note or "MAPE")
        )
        rows.append([head, *(_score(results, (*architecture.key, name)) for name in titles)])
    headings = [Heading(title, True, link=outline.across.get(name, "")) for name, title in titles.items()]
    return Table(
        "MAPE and cases, by architecture and group",
        [Heading("Architecture" * outline.has_architectures), *headings],
        rows,
    )


def _score(results: Results, key: Key) -> Cell:
    if key not in results.scores:
        return Cell("not measured", grade="none")
    metrics, link = results.scores[key], results.outline.nodes[key].path
    if metrics["points"]:
        return Cell("sweep", link, note=counted(metrics["points"], "point"))
    parts = [
        counted(metrics["n"], "case"),
        verdicts.coverage({**metrics, "zero_reference": 0}),
        "reported" * bool(metrics["reported"]),
    ]
    parts.append("accepted" * bool(results.report.settings.acceptance(*key)))
    cell = results.error_cell(key[1], metrics["mape"], link, ", ".join(filter(None, parts)))
    return cell._replace(text="no result", grade="bad") if _is_dead(metrics) else cell


def _is_dead(metrics: Record) -> bool:
    return bool(metrics["excluded"] and not metrics["n"] and not metrics["points"])


def _sentence(results: Results, groups: list[Node]) -> str:
    scores = {node.key: results.scores[node.key] for node in groups}
    errors = {key: metrics["mape"] for key, metrics in scores.items() if not math.isnan(metrics["mape"])}
    dead = sum(map(_is_dead, scores.values()))
    parts = [f"{counted(dead, 'group has', 'groups have')} no result: every case lacks a value."] if dead else []
    if errors:
        good = sum(results.grade(key[1], error) == "good" for key, error in errors.items())
        unset = {results.report.settings.tolerance_of(key[1]) is None for key in errors}
        default = f"{DEFAULT_TOLERANCE:g}%"
        bound = (
            f"tolerance ({default} where none is set)"
            if len(unset) > 1
            else f"the default scale of {default}"
            if True in unset
            else "tolerance"
        )
        cases, worst = counted(sum(scores[key]["n"] for key in errors), "case"), max(errors, key=errors.__getitem__)
        parts.insert(0, f"{verdicts.share_within(good, len(errors) + dead, 'group')} {bound}, over {cases}.")
        parts += [f"The largest error is that of {place(*worst)}: {numbers.percent(errors[worst])}."] * (
            len(errors) > 1
        )
    return " ".join(parts)


def architecture_page(edition: Edition, key: Key) -> Page:
    results, node = edition.results, edition.outline.nodes[key]
    options = [option for option in edition.report.options if option.architecture == key[0]]
    errors = {child.key: results.scores[child.key]["mape"] for child in node.children}
    carried = [child.title for child in node.children if edition.history.carried_over_from(child.key)]
    which = "Every group is" if len(carried) == len(errors) else f"{', '.join(carried[:12])}:"
    return Page(
        "architecture",
        node.title,
        key,
        results.descriptions(key),
        _sentence(results, node.children)
        or ("" if errors else "This architecture has a configuration, and no results."),
        notices=[f"{which} carried over from {edition.history.earlier[-1].label}, value for value."] if carried else [],
        sections=[
            Section("groups", "Groups", [groups_table(results, node.children)]) if errors else None,
            Section("figures", "", [groups_figure(results, node.children)]) if len(errors) > 1 else None,
            configurations.of_architecture(options),
            timeline.over_releases(edition, key, errors),
        ],
        extra={"tests": [(child, _tests(results, child)) for child in node.children]},
    )


def _tests(results: Results, node: Node) -> tuple[list[Cell], int]:
    tests = results.test_metrics(node.key).where(candidate=results.primary(node.key))
    cells = [
        Cell(
            row["test"],
            results.outline.link((*node.key, row["test"])),
            results.grade(node.key[1], row["mape"]),
            numbers.percent(row["mape"]),
        )
        for row in tests.worst("mape", _TESTS_NAMED).records("test", "mape")
        if row["test"] != DEFAULT
    ]
    return cells, max(len(tests) - _TESTS_NAMED, 0)


def groups_table(results: Results, groups: list[Node], by_architecture: bool = False) -> Table:
    rows, has_units = [], not by_architecture or len({results.unit(node.key) for node in groups}) > 1
    for node in groups:
        metrics = results.scores[node.key]
        title = results.outline.nodes[node.key[:1]].title if by_architecture else node.title
        count = counted(metrics["points"], "point") if metrics["points"] else numbers.count(metrics["n"])
        rows.append(
            [
                Cell(title, node.path, note=results.unit(node.key) * has_units),
                results.error_cell(node.key[1], metrics["mape"], note="reported" * bool(metrics["reported"])),
                *metric_cells(metrics, ("bias", "max_ape")),
                Cell(count, note=verdicts.coverage(metrics)),
                Cell(metrics["candidate"]),
            ]
        )
    headings = [
        Heading("Architecture" if by_architecture else "Group"),
        *map(metric_heading, ("mape", "bias", "max_ape", "n")),
    ]
    if all(row[-1].text == DEFAULT for row in rows):
        return Table("The error of each", headings, [row[:-1] for row in rows])
    return Table("The error of each primary candidate", [*headings, Heading("Candidate", False, "candidate")], rows)


def groups_figure(results: Results, groups: list[Node], by_architecture: bool = False) -> Bars | None:
    errors = [(node, results.scores[node.key]["mape"]) for node in groups]
    worst = sorted((pair for pair in errors if not math.isnan(pair[1])), key=lambda pair: -pair[1])
    several = len({node.key[0] for node in groups}) > 1
    bars = [
        Bar(
            node.key[0] if by_architecture else place(*node.key) if several else node.title,
            error,
            numbers.percent(error),
            node.path,
            results.grade(node.key[1], error),
        )
        for node, error in worst[:MOST_BARS]
    ]
    return (
        Bars("MAPE, the worst first" if len(worst) <= MOST_BARS else f"MAPE of the {MOST_BARS} worst", bars)
        if bars
        else None
    )
