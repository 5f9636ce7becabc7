"""A folder of run_hw.py: `<app>/<args>/`, with a profile for each run and each set of metrics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from accudoc.disk import valid_text
from accudoc.formulas import Formula
from accudoc.loaders.accelsim import profiles
from accudoc.loaders.accelsim.profiles import Kernel
from accudoc.loaders.files import InputFile
from accudoc.observations.reading import Note
from accudoc.observations.table import Floats

Profile = tuple[str, list[Kernel]]  # a file's name, and its launches


@dataclass(frozen=True)
class Measured:
    """One quantity for each launch of an application."""

    formula: Formula
    runs: Floats  # a row for each run, a column for each launch
    file: str
    kernels: list[Kernel]
    unused: list[str]  # profiles that have another number of launches


def applications(files: Sequence[InputFile]) -> tuple[dict[str, list[Profile]], list[Note]]:
    found: dict[str, list[Profile]] = {}
    firsts: dict[str, InputFile] = {}
    notes = []
    for file in files:
        if profiles.recognises(file) and (kernels := profiles.kernels_in(file)):
            test = valid_text("/".join(file.path.parts[-3:-1]))
            if (first := firsts.setdefault(test, file)).path.parent != file.path.parent:
                message = f"{test} is also profiled in {first.name}. Name the folder of one device and CUDA version."
                raise file.refusal(None, message)
            found.setdefault(test, []).append((file.name, kernels))
        elif ".csv" in file.plain_name:
            notes.append(Note("passed over", "this profile holds no kernel.", file.name))
    return found, notes


def measure(runs: list[Profile], formulas: Sequence[Formula], constants: Mapping[str, float]) -> Measured | None:
    """By the first formula that the profiles can supply. Its metrics may stand in different files."""
    for formula in formulas:
        metrics = [name for name in formula.names if name not in constants]
        having = {name: [run for run in runs if name in run[1][0].cells] for name in metrics}
        if not metrics or not all(having.values()):
            continue
        launches = max(len(kernels) for some in having.values() for _, kernels in some)
        whole = {name: [run for run in some if len(run[1]) == launches] for name, some in having.items()}
        if not all(whole.values()):
            continue
        values = {
            name: np.array([[kernel.value(name) for kernel in kernels] for _, kernels in some])
            for name, some in whole.items()
        }
        if len({len(some) for some in whole.values()}) > 1:  # runs that cannot be paired are averaged first
            values = {name: of_runs.mean(axis=0, keepdims=True) for name, of_runs in values.items()}
        unused = sorted({file for some in having.values() for file, kernels in some if len(kernels) != launches})
        return Measured(formula, formula.evaluate({**constants, **values}), *whole[metrics[0]][0], unused)
    return None
