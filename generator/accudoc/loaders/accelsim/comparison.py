"""Compares the simulator's statistics with hardware profiles. Kernels pair by launch order within an application."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from accudoc import formulas
from accudoc.formulas import Formula
from accudoc.loaders.accelsim import architecture_of, hardware, profiles
from accudoc.loaders.accelsim.counters import CONSTANTS, counters
from accudoc.loaders.accelsim.hardware import Measured
from accudoc.loaders.accelsim.statistics import Launch, Statistic, statistics_in
from accudoc.loaders.files import InputFile
from accudoc.observations import table
from accudoc.observations.reading import Note, Reading
from accudoc.problems import counted, listed, quoted, suggestion
from accudoc.settings.schema import Group, Source


def read_profile(file: InputFile, source: Source) -> Reading:
    """A profile has no cases of its own. This says what it holds."""
    kernels = profiles.kernels_in(file)
    metrics = {name for kernel in kernels for name in kernel.cells if not np.isnan(kernel.value(name))}
    groups = [
        name
        for name, counter in counters(file.settings).items()
        if any(set(formulas.parse(text).names) <= metrics | set(CONSTANTS) for text in counter.hardware)
    ]
    text = (
        f"a hardware profile of {counted(len(kernels), 'kernel launch', 'kernel launches')} with "
        f"{counted(len(metrics), 'metric')}, the reference for {listed(groups, 20) or 'no known group'}. "
        "Give its folder as the --reference of get_stats.py's output."
    )
    return Reading(notes=(Note("passed over", text, file.name),))


def read_without_profiles(file: InputFile, source: Source) -> Reading:
    statistics = statistics_in(file)
    builds = dict.fromkeys(build for statistic in statistics.values() for build in statistic.builds)
    held = f"{counted(len(statistics), 'statistic')} of {counted(len(builds), 'build')}"
    raise file.refusal(None, f"these are {held}, with no hardware values. Give the profiles: --reference hw_run/")


def read(file: InputFile, references: Sequence[InputFile], source: Source) -> Reading:
    statistics = statistics_in(file)
    applications, notes = hardware.applications(references)
    if not applications:
        raise file.refusal(None, "the reference holds no profile. Name the folder that has <app>/<args>/*.csv.")
    architecture, builds = _builds(file, statistics, source, notes)
    constants = file.settings.architecture(file.settings.alias("architecture", architecture)).constants
    simulated = {test for statistic in statistics.values() for test, _ in statistic.launches}
    if idle := sorted(applications.keys() - simulated):
        notes.append(
            Note("unmatched", f"profiled, but not simulated: {listed(idle, 50)}.", file.name, "", 0, architecture)
        )
    parts: list[pd.DataFrame] = []
    lacking = []
    for group, counter in counters(file.settings).items():
        formula, choices = formulas.parse(counter.simulator), [formulas.parse(text) for text in counter.hardware]
        measured = {
            test: found
            for test in sorted(simulated & applications.keys())
            if (found := hardware.measure(applications[test], choices, constants))
        }
        unknown = [name for name in formula.names if name not in statistics and name not in constants]
        if unknown and file.settings.group(group).simulator:
            raise file.refusal(
                None, f"{quoted(group)} needs {quoted(unknown[0])}. {suggestion(unknown[0], statistics)}"
            )
        if unknown or not measured:
            _check_constants(file, architecture, choices, applications, is_wanted=not unknown)
            lacking.append(group)
            continue
        shared = {"architecture": architecture, "group": group, "file": file.name}
        for build in builds:
            if all(build in statistics[name].builds for name in formula.names if name in statistics):
                records = list(_records(file, statistics, formula, constants, build, measured))
                own = {"candidate": build, "primary": build == builds[-1], "rate": counter.combine == "mean"}
                parts.append(table.from_records(records, unit=counter.unit, **shared, **own))
                notes += _incomplete(records, architecture, file.name)
        notes += _described(counter, measured, **shared)
    if not parts:
        message = "no counter is in both these statistics and the profiles of the same <app>/<args>. Check both paths."
        raise file.refusal(None, message)
    if lacking:
        notes.append(Note("passed over", f"groups that one side lacks: {listed(lacking, 30)}.", file.name))
    return Reading(tuple(parts), tuple(dict.fromkeys(notes)))


def _builds(
    file: InputFile, statistics: dict[str, Statistic], source: Source, notes: list[Note]
) -> tuple[str, list[str]]:
    builds = list(dict.fromkeys(build for statistic in statistics.values() for build in statistic.builds))
    architectures = list(dict.fromkeys(map(architecture_of, builds)))
    wanted = source.set.get("architecture", "")
    if len(architectures) == 1:
        return wanted or architectures[0], builds
    if wanted not in architectures:
        message = f"these builds are of {listed(architectures)}. Say which was profiled: --set architecture=NAME."
        raise file.refusal(None, message)
    others = [build for build in builds if architecture_of(build) != wanted]
    notes.append(Note("set aside", f"builds of other architectures: {listed(others)}", file.name, rows=len(others)))
    return wanted, [build for build in builds if build not in others]


def _check_constants(
    file: InputFile, architecture: str, choices: list[Formula], applications: dict[str, Any], is_wanted: bool
) -> None:
    """Only a missing constant stands between nvprof's durations and cycles, so ask for it."""
    for runs in applications.values() if is_wanted else ():
        found = hardware.measure(runs, choices, dict.fromkeys(CONSTANTS, 1.0))
        given = file.settings.architecture(architecture).constants
        if found and (names := [name for name in found.formula.names if name in CONSTANTS and name not in given]):
            message = (
                f"the hardware's value is {found.formula.text}, and {names[0]} is not known. In accudoc.toml, "
                f"under [architectures.{architecture}], add constants = {{ {names[0]} = … }}."
            )
            raise file.refusal(None, message)


def _records(
    file: InputFile,
    statistics: dict[str, Statistic],
    formula: Formula,
    constants: dict[str, float],
    build: str,
    measured: dict[str, Measured],
) -> Iterator[dict[str, Any]]:
    columns = {name: statistics[name].values(file, build) for name in formula.names if name in statistics}
    launches = list(dict.fromkeys(launch for column in columns.values() for launch in column))
    inputs = {name: np.array([column.get(launch, np.nan) for launch in launches]) for name, column in columns.items()}
    estimates = np.broadcast_to(formula.evaluate({**constants, **inputs}), len(launches))
    ran = ~np.isnan(np.array(list(inputs.values()))).any(axis=0)
    line = min((statistics[name].builds[build][0] for name in columns), default=0)
    by_test: dict[str, list[tuple[Launch, float, bool]]] = {}
    for launch, estimate, has_run in zip(launches, estimates.tolist(), np.atleast_1d(ran).tolist(), strict=False):
        by_test.setdefault(launch[0], []).append((launch, estimate, has_run))
    for test, simulated in by_test.items():
        real = measured.get(test)
        count = len(real.kernels) if real else 0
        # Builds share the columns, so those past the hardware's last launch may belong to another build.
        while len(simulated) > max(count, 1) and not simulated[-1][2]:
            simulated.pop()
        has_run_count = sum(has_run for _, _, has_run in simulated)
        is_whole = len(simulated) == count == has_run_count
        remark = "" if is_whole else f"launches simulated: {has_run_count}, profiled: {count}"
        for order in range(max(len(simulated), count)):
            record: dict[str, Any] = {"test": test, "line": line, "incomplete": not is_whole, "remark": remark}
            if real and order < count:
                record |= _reference(real, order)
            if order < len(simulated):
                record |= {"variant": simulated[order][0][1], "estimate": simulated[order][1]}
            yield record | {f"{table.PARAMETER}kernel": record["variant"]}


def _reference(real: Measured, order: int) -> dict[str, Any]:
    runs = [value for value in real.runs[:, order].tolist() if not np.isnan(value)]
    kernel = real.kernels[order]
    record = {
        "variant": f"{kernel.name} (launch {order + 1})",
        "reference_file": real.file,
        "reference_line": kernel.line,
    }
    if runs:
        record |= {"reference": sum(run / len(runs) for run in runs) if len(set(runs)) > 1 else runs[0]}
    if len(runs) > 1:
        record |= {"mean_of": len(runs), "reference_low": min(runs), "reference_high": max(runs)}
    return record


def _incomplete(records: list[dict[str, Any]], architecture: str, file: str) -> Iterator[Note]:
    for test, remark in {record["test"]: record["remark"] for record in records if record["incomplete"]}.items():
        text = f"{test} is kept out of the per-application figures ({remark})."
        yield Note("incomplete", text, file, architecture=architecture)


def _described(
    counter: Group, measured: dict[str, Measured], architecture: str, group: str, file: str
) -> Iterator[Note]:
    used = " or ".join(dict.fromkeys(found.formula.text for found in measured.values()))
    yield Note("description", f"Simulator: {counter.simulator}\nHardware: {used}", file, "", 0, architecture, group)
    for name in sorted({name for found in measured.values() for name in found.unused}):
        yield Note("set aside", "this run has fewer launches than the others", name, architecture=architecture)
