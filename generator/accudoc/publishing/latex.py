"""The report for a paper: booktabs tables, PDF figures, and a macro for each headline number."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from accudoc.figures.spec import Figure
from accudoc.metrics.definitions import METRICS
from accudoc.observations.table import DEFAULT, place
from accudoc.publishing.folders import Files
from accudoc.render import numbers
from accudoc.render.escaping import latex
from accudoc.render.tables import Table
from accudoc.site.edition import Edition
from accudoc.site.outline import Key
from accudoc.site.pages import excerpts
from accudoc.site.results import Results

_DIGITS = ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"]
_ROWS_OF_A_PAGE = 40
_SUFFIXES = {metric: metric.replace("10", "ten").replace("1", "one").title().replace("_", "") for metric in METRICS}


def latex_files(edition: Edition) -> Files:
    results, files, example = edition.results, Files(), list[str]()
    macros = _macro_names([node.key for node in results.groups()])
    for key, node in edition.outline.nodes.items():
        if not key or not (node.children or len(key) > 1):
            continue
        name = node.folder[:-1]
        files[f"tables/{name}.tex"] = _tabular(excerpts.table_of(results, key))
        if figure := excerpts.figure_of(results, key):
            files[f"figures/{name}.pdf"] = figure
        if len(key) == 2:
            example += _example(key, name, macros[key] if results.scores[key]["n"] else "", figure)
    files["numbers.tex"] = "".join(_macros(results, key, name) for key, name in macros.items())
    preamble = [
        "\\documentclass{article}",
        "\\usepackage{booktabs,graphicx}",
        "\\input{numbers.tex}",
        "\\begin{document}",
    ]
    files["example.tex"] = "\n".join([*preamble, *example, "\\end{document}\n"])
    return files


def _example(key: Key, name: str, macro: str, figure: Figure | None) -> Iterator[str]:
    yield f"\\clearpage\\section*{{{latex(place(*key))}}}"
    if macro:
        yield f"The MAPE is \\{macro}Mape{{}} on \\{macro}N{{}} cases.\n"
    if figure:
        yield f"\\begin{{figure}}[h]\\centering\\includegraphics{{figures/{name}.pdf}}"
        yield f"\\caption{{{latex(f'{figure.title}. {figure.caption}'.strip())}}}\\end{{figure}}\n"
    yield f"\\begin{{center}}\\small\\input{{tables/{name}.tex}}\\end{{center}}\n"


def _letters(name: str) -> str:
    """A macro's name has only letters: `power_cpu` becomes PowerCpu, and `L2` LTwo."""
    words = re.findall(r"[A-Za-z]+|[0-9]", unicodedata.normalize("NFKD", name))
    return "".join(_DIGITS[int(word)] if word.isdigit() else word[0].upper() + word[1:] for word in words)


def _macro_names(keys: list[Key]) -> dict[Key, str]:
    names = {key: "acc" + "".join(_letters(part) for part in key if part != DEFAULT) for key in keys}
    uses = Counter(name + suffix for name in names.values() for suffix in _SUFFIXES.values())

    def mark(key: Key) -> str:
        return "".join(chr(ord("a") + byte % 26) for byte in hashlib.sha256(repr(key).encode()).digest()[:6]).title()

    clashing = {name for name in names.values() if any(uses[name + suffix] > 1 for suffix in _SUFFIXES.values())}
    return {key: name + mark(key) if name in clashing else name for key, name in names.items()}


def _macros(results: Results, key: Key, name: str) -> str:
    metrics = results.scores[key]
    lines = [
        f"\\newcommand{{\\{name}{_SUFFIXES[metric]}}}{{{latex(numbers.metric(metric, metrics[metric]))}}}\n"
        for metric in METRICS
        if numbers.is_defined(metrics[metric]) or metric == "mape"
    ]
    return f"% {latex(place(*key, metrics['candidate']))}\n{''.join(lines)}"


def _tabular(table: Table) -> str:
    """Without the columns that point into the source, which a paper's reader does not have."""
    kept = [
        index for index, heading in enumerate(table.headings) if heading.text not in ("Line", "Source") or not index
    ]
    table = replace(table, rows=table.rows[:_ROWS_OF_A_PAGE], omitted=table.omitted + len(table.rows[_ROWS_OF_A_PAGE:]))
    lines = [f"\\begin{{tabular}}{{{''.join('r' if table.headings[i].numeric else 'l' for i in kept)}}}", "\\toprule"]
    lines += [" & ".join(latex(table.headings[i].text) for i in kept) + r" \\", "\\midrule"]
    for row in table.rows:
        lines.append(" & ".join(latex(row[i].text + f" ({row[i].note})" * bool(row[i].note)) for i in kept) + r" \\")
    if table.omitted:
        lines.append(f"\\multicolumn{{{len(kept)}}}{{l}}{{and {table.omitted:,} more}} \\\\")
    return "\n".join([*lines, "\\bottomrule", "\\end{tabular}\n"])
