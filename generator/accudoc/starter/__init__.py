"""Starts a project in a folder, around the results that are already there."""

import json
import os
import re
import shlex
from pathlib import Path

from accudoc.loaders.files import valid_text
from accudoc.problems import InputError, refusal
from accudoc.report.assembly import load_report
from accudoc.settings.project import SETTINGS, Project, files_under

_TEMPLATES = Path(__file__).parent
_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".jsonl", ".gz")
_PERHAPS_TABLES = (".json", ".txt", ".md", ".dat", ".wiki", ".html")


def start_project(folder: Path, install_from: str = "") -> dict[str, str]:
    """Returns what became of each file."""
    requirement = _requirement(install_from) if install_from else ""
    folder.mkdir(parents=True, exist_ok=True)
    root, outcomes = folder.resolve(), dict[str, str]()
    is_new = not (root / SETTINGS).exists()
    found = _results_beside(root, outcomes) if is_new else []
    sources = "".join(f"\n[[source]]\npath = {json.dumps(name, ensure_ascii=False)}\n" for name in found)
    title = json.dumps(f"Accuracy of {valid_text(root.name)}", ensure_ascii=False)
    files = {
        SETTINGS: _template("settings.toml").replace('"TITLE"', title) + sources,
        "site_src/index.md": _template("index.md"),
        ".gitignore": "/output/\n",
    }
    if not found and not files_under(root / "data", root) and not Project(root).reopened().settings.source:
        files["data/sample.csv"] = _template("sample.csv")
    if requirement:
        files[".github/workflows/accuracy.yml"] = _template("workflow.yml").replace("REQUIREMENT", requirement)
    for name, text in files.items():
        outcomes[name] = "kept" if os.path.lexists(root / name) else "wrote"
        if outcomes[name] == "wrote":
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            with (root / name).open("x", encoding="utf-8") as file:
                file.write(text)
    return outcomes


def _template(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")


def _requirement(address: str) -> str:
    if re.match(r"(?:git\+)?https?://[^/]*@", address):
        raise refusal("", None, "this address holds a credential, which the workflow would publish. Give it without.")
    address = re.sub(r"^(\w+@[\w.-]+):", r"ssh://\1/", address.removeprefix("git+"))
    if not re.fullmatch(r"(?:https?|ssh|git|file)://[\w.@:/~%+#=-]+", address):
        raise refusal("", None, "--install-from takes a git address, such as https://github.com/OWNER/accudoc@v1.0.0.")
    return shlex.quote(f"git+{address}")


def _results_beside(root: Path, outcomes: dict[str, str]) -> list[str]:
    """Files in the folder itself, and folders named for results, that read without help."""
    found = []
    for path in sorted(root.iterdir()):
        is_likely = path.name.lower().startswith("results") if path.is_dir() else path.suffix.lower() in _TABLES
        if not path.name.startswith((".", "~")) and (is_likely or path.suffix.lower() in _PERHAPS_TABLES):
            try:
                load_report(Project(root, paths=(path.name,)))
                found.append(path.name)
            except InputError as error:
                if is_likely:
                    outcomes[f"{error.problems[0]} Then add it as a [[source]]; `accudoc inspect` writes one."] = (
                        "left out"
                    )
    return found
