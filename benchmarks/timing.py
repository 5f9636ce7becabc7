"""Runs a command, and measures its time or its memory."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

HERE = Path(__file__).parent
ACCUDOC = [sys.executable, "-m", "accudoc"]
# An installed package has compiled bytecode, so the checkout gets some too.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}

Command = list[str | Path]


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=ENVIRONMENT)
    return time.perf_counter() - start


def seconds_and_megabytes(command: Command) -> tuple[float, float]:
    """The peak of the whole process tree, with shared pages counted once."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=ENVIRONMENT)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_full_info().pss for each in [process, *process.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.2)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, peak / 1e6


def medians(*measures: Callable[[], float], repeats: int = 5) -> list[float]:
    """The measures take turns, so that a slow spell of the machine touches them alike."""
    rounds = [[measure() for measure in measures] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def workload(folder: Path, *arguments: str) -> Path:
    if not folder.exists():
        seconds([sys.executable, HERE / "workload.py", folder, *arguments])
    return folder


def cold(project: Path) -> Command:
    shutil.rmtree(project / "output", ignore_errors=True)
    return [*ACCUDOC, "-C", project, "build"]


def peer(name: str, project: Path) -> float:
    shutil.rmtree(out := project.with_name("peer"), ignore_errors=True)
    return seconds([sys.executable, HERE / "peers.py", name, project, out])


def megabytes_in(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
