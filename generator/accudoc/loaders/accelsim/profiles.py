"""What nvprof and Nsight Compute write as CSV: the metrics of each kernel launch, in launch order."""

import math
import re
from dataclasses import dataclass, field

from accudoc.loaders.files import InputFile
from accudoc.loaders.grids.delimited import records
from accudoc.loaders.units import factor, unit_in
from accudoc.observations.numerals import numeral

_HEADER = re.compile(r'^"?(?:ID"?,"?Process ID|(?:Start|Device)"?,[^\n]*(?:Name|Kernel))', re.MULTILINE)
_MULTIPLES = {"K": 1e3, "M": 1e6, "G": 1e9, "T": 1e12}  # Nsight Compute scales by powers of 1000


@dataclass
class Kernel:
    name: str
    line: int
    cells: dict[str, tuple[str, str]] = field(default_factory=dict)  # metric → its text and unit

    def value(self, metric: str) -> float:
        """In base units, but times in microseconds."""
        text, unit = self.cells.get(metric, ("", ""))
        if not (found := numeral(text)) or not math.isfinite(found.value):
            return math.nan
        unit = unit or found.unit
        if (to_microseconds := factor(unit_in(unit) or "none", "µs")) is not None:
            return found.value * to_microseconds
        multiple = re.match(r"([KMGT])(?:byte|cycle|inst|sector|hz|Hz|B)", unit)
        return found.value * (_MULTIPLES[multiple[1]] if multiple else 1)


def recognises(file: InputFile) -> bool:
    if ".csv" not in file.plain_name or not file.head:
        return False
    # The program's own output may be long. Searching all of a large table for a header would be slow, though.
    is_marked = "Profiling result" in file.text or "Process ID" in file.text
    return bool(_HEADER.search(file.text if is_marked else file.head))


def kernels_in(file: InputFile) -> list[Kernel]:
    if not (start := _HEADER.search(file.text)):
        raise file.refusal(None, "this is no profile of nvprof or Nsight Compute. Profile with --csv, or skip it.")
    rows = records(file, start=file.text.count("\n", 0, start.start()) + 1)
    line, header = next(rows)
    place = {name: index for index, name in enumerate(header)}
    name_column = next((place[name] for name in ("Kernel Name", "Kernel", "Name") if name in place), None)
    if name_column is None or ("Metric Name" in place and not {"ID", "Metric Value"} <= place.keys()):
        raise file.refusal(line, "this profile lists no single launches. With nvprof, add --print-gpu-trace.")
    units = [""] * len(header)
    kernels: dict[object, Kernel] = {}
    for line, cells in rows:
        if len(cells) <= max(name_column, 1) or cells == header or cells[0].startswith("=="):
            continue  # the profiler's and the program's own messages
        cells += [""] * (len(header) - len(cells))
        name = cells[name_column]
        if not name:
            units = cells if not kernels else units
        elif "Metric Name" in place:
            kernel = kernels.setdefault(cells[place["ID"]], Kernel(name, line))
            unit = cells[place["Metric Unit"]] if "Metric Unit" in place else ""
            kernel.cells.setdefault(cells[place["Metric Name"]], (cells[place["Metric Value"]], unit))
        elif not name.startswith("[CUDA"):
            kernels[line] = Kernel(name, line, dict(zip(header, zip(cells, units, strict=False), strict=False)))
    return list(kernels.values())
