#!/usr/bin/env python3
"""Build the workload the way people do today, and print the seconds that it took.

    peers.py mkdocs|zensical|hugo WORKLOAD_DIR OUT_DIR

mkdocs, zensical: pandas and pyplot write Markdown and figures, then the generator runs.
hugo: pandas writes Markdown, one gnuplot process draws every figure, then Hugo runs
(a bare layout with no search or navigation: the fastest peer, and the one that does least).
Each makes a figure and a table per test and per group, and a page per architecture.
Needs pandas, matplotlib and mkdocs-material or zensical from PyPI; hugo and gnuplot-nox from Debian.
"""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

STARTED = time.perf_counter()

import pandas as pd  # noqa: E402  (its import is part of the time)

HUGO_LAYOUT = "<!doctype html><title>{{ .Title }}</title>{{ .Content }}"


def error_table(rows: pd.DataFrame, key: str) -> str:
    errors = rows.groupby(key, sort=False)["error"].agg(["min", "max", "mean"])
    lines = [f"| {name} | {lo:.2f}% | {hi:.2f}% | {mean:.2f}% |" for name, lo, hi, mean in errors.itertuples()]
    return "\n".join([f"| {key} | Min | Max | Avg |", "|---|---|---|---|", *lines])


def draw_with_pyplot(figures: list[tuple[Path, pd.DataFrame, bool]]) -> None:
    import matplotlib

    matplotlib.use("agg")
    import matplotlib.pyplot as plt

    for path, rows, is_scatter in figures:
        figure, axes = plt.subplots(figsize=(7, 4))
        if is_scatter:
            axes.plot(rows["reference"], rows["measured"], "o", label="measured")
        else:
            axes.plot(rows["reference"].to_numpy(), "s-", label="reference")
            axes.plot(rows["measured"].to_numpy(), "o-", label="measured")
        axes.set(title=path.stem, xlabel="run", ylabel="MByte/s")
        axes.legend()
        figure.tight_layout()
        figure.savefig(path)
        plt.close(figure)


def draw_with_gnuplot(figures: list[tuple[Path, pd.DataFrame, bool]]) -> None:
    script = ["set terminal svg size 700,400", "set xlabel 'run'", "set ylabel 'MByte/s'"]
    for path, rows, is_scatter in figures:
        points = (f"{a} {b}" for a, b in zip(rows["reference"], rows["measured"], strict=True))
        plot = "$d u 1:2 t 'measured'" if is_scatter else "$d u 0:1 w lp t 'reference', $d u 0:2 w lp t 'measured'"
        script += ["$d << EOD", *points, "EOD", f"set output '{path}'", f"set title '{path.stem}'", f"plot {plot}"]
    subprocess.run(["gnuplot"], input="\n".join(script), text=True, check=True)


def write_pages(workload: Path, pages: Path) -> list[tuple[Path, pd.DataFrame, bool]]:
    data = pd.concat(map(pd.read_csv, sorted((workload / "data").glob("*.csv"))))
    data["error"] = (data["measured"] / data["reference"] - 1) * 100
    figures = []
    for architecture, of_architecture in data.groupby("architecture"):
        for group, of_group in of_architecture.groupby("group"):
            folder = pages / architecture / group
            folder.mkdir(parents=True)
            for name, rows in [("overview", of_group), *of_group.groupby("test")]:
                is_group = name == "overview"
                figures.append((folder / f"{name}.svg", rows, is_group))
                table = error_table(rows, "test" if is_group else "variant")
                (folder / f"{name}.md").write_text(f"# {name}\n\n![{name}]({name}.svg)\n\n{table}\n")
        (pages / architecture / "overview.md").write_text(
            f"# {architecture}\n\n{error_table(of_architecture, 'group')}\n"
        )
    return figures


def main(peer: str, workload: str, out: str) -> None:
    root = Path(out).resolve()
    root.mkdir(parents=True)
    figures = write_pages(Path(workload), root / ("content" if peer == "hugo" else "docs"))
    if peer == "hugo":
        draw_with_gnuplot(figures)
        (root / "config.toml").write_text('title = "peer"\n')
        (root / "layouts/_default").mkdir(parents=True)
        for kind in ("single", "list"):
            (root / f"layouts/_default/{kind}.html").write_text(HUGO_LAYOUT)
        command = ["hugo", "--quiet"]
    else:
        draw_with_pyplot(figures)
        (root / "mkdocs.yml").write_text("site_name: peer\ntheme:\n  name: material\n  features: [navigation.prune]\n")
        command = [shutil.which(peer, path=str(Path(sys.executable).parent)) or peer, "build"]
    drawn = time.perf_counter()
    subprocess.run(command, cwd=root, check=True, capture_output=True)
    done = time.perf_counter()
    print(
        json.dumps(
            {
                "peer": peer,
                "figures": len(figures),
                "generator_s": round(done - drawn, 2),
                "total_s": round(done - STARTED, 2),
            }
        )
    )


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in ("mkdocs", "zensical", "hugo"):
        sys.exit(__doc__)
    main(*sys.argv[1:])
