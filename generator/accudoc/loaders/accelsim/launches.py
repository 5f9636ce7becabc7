"""Pairs simulated kernel launches with profiled ones, by their order within an application."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from accudoc.formulas import Formula
from accudoc.loaders.accelsim.hardware import Measured
from accudoc.loaders.accelsim.statistics import Series
from accudoc.loaders.files import InputFile
from accudoc.observations import table


class _Simulated(NamedTuple):
    kernel: str
    estimate: float
    has_run: bool


def paired(
    file: InputFile,
    series: dict[str, Series],
    formula: Formula,
    constants: Mapping[str, float],
    measured: dict[str, Measured],
) -> Iterator[dict[str, Any]]:
    """A record for each launch of one build. `series` has each statistic that the formula needs."""
    line = min((one.line for one in series.values()), default=0)
    for test, launches in _simulated(file, series, formula, constants).items():
        real = measured.get(test)
        count = len(real.kernels) if real else 0
        if count > 1 and launches[0].kernel in ("final_kernel", "all_kernels"):
            message = f"{test} has one value for its {count} launches. Run get_stats.py with -k -K for each kernel's."
            raise file.refusal(line, message)
        launches = _of_this_build(launches, count)
        ran = sum(launch.has_run for launch in launches)
        is_whole = len(launches) == count == ran
        remark = "" if is_whole else f"launches simulated: {ran}, profiled: {count}"
        for order in range(max(len(launches), count)):
            record: dict[str, Any] = {"test": test, "line": line, "incomplete": not is_whole, "remark": remark}
            if real and order < count:
                record |= _reference(real, order)
            if order < len(launches):
                record |= {"variant": launches[order].kernel, "estimate": launches[order].estimate}
            yield record | {f"{table.PARAMETER}kernel": record["variant"]}


def _simulated(
    file: InputFile, series: dict[str, Series], formula: Formula, constants: Mapping[str, float]
) -> dict[str, list[_Simulated]]:
    columns = {name: one.values(file) for name, one in series.items()}
    launches = list(dict.fromkeys(launch for column in columns.values() for launch in column))
    inputs = {name: np.array([column.get(launch, np.nan) for launch in launches]) for name, column in columns.items()}
    estimates = np.broadcast_to(formula.evaluate({**constants, **inputs}), len(launches))
    ran = np.atleast_1d(~np.isnan(np.array(list(inputs.values()))).any(axis=0))
    by_test: dict[str, list[_Simulated]] = {}
    for (test, kernel), estimate, has_run in zip(launches, estimates.tolist(), ran.tolist(), strict=False):
        by_test.setdefault(test, []).append(_Simulated(kernel, estimate, has_run))
    return by_test


def _of_this_build(launches: list[_Simulated], count: int) -> list[_Simulated]:
    """Builds share the columns, so one without a value may be a kernel that only another build has."""
    ran = [launch for launch in launches if launch.has_run]
    if ran and len(ran) == count:
        return ran
    last = max((order for order, launch in enumerate(launches, 1) if launch.has_run), default=1)
    return launches[: max(last, count)]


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
