"""A cheap view of some rows of a table, for code that visits thousands of tests one by one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from accudoc.observations.table import Ints, categories, codes, parameters, row_ids


@dataclass(frozen=True, eq=False)
class Rows:
    table: pd.DataFrame
    index: Ints
    _arrays: dict[str, NDArray[Any]] = field(default_factory=dict)  # shared by all views of the table

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Rows":
        return cls(table, np.arange(len(table)))

    @classmethod
    def joined(cls, views: Sequence["Rows"]) -> "Rows":
        """Several views of one table as one."""
        return replace(views[0], index=np.concatenate([view.index for view in views]))

    def __len__(self) -> int:
        return len(self.index)

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._arrays[name][self.index] if name in self._arrays else self._decoded(name)[self.index]

    def _decoded(self, name: str) -> NDArray[Any]:
        column = self.table[name]
        is_text = isinstance(column.dtype, pd.CategoricalDtype)
        self._arrays[name] = categories(column)[codes(column)] if is_text else column.to_numpy()
        return self._arrays[name]

    def columns(self, prefix: str = "") -> list[str]:
        return [name for name in self.table.columns.tolist() if name.startswith(prefix)]

    def take(self, which: Any) -> "Rows":
        """The rows that a mask, a slice or a list of positions selects."""
        return Rows(self.table, self.index[which], self._arrays)

    def where(self, **equal: Any) -> "Rows":
        rows = self
        for name, value in equal.items():
            rows = rows.take(rows[name] == value)
        return rows

    def distinct(self, name: str) -> list[Any]:
        return list(dict.fromkeys(self[name].tolist()))

    def sorted_by(self, name: str, key: Callable[[Any], Any]) -> "Rows":
        keys = [key(value) for value in self[name].tolist()]
        return self.take(np.array(sorted(range(len(keys)), key=keys.__getitem__), dtype=np.int64))

    def split(self, name: str) -> dict[Any, "Rows"]:
        """The rows of each value of a column, in order of appearance."""
        if len(values := self.distinct(name)) == 1:
            return {values[0]: self}
        ids = pd.factorize(self[name])[0]
        return dict(zip(values, self._parts(ids), strict=False))

    def by(self, keys: list[str]) -> dict[tuple[str, ...], "Rows"]:
        """The rows of each combination of several text columns."""
        ids, first = row_ids(self.table[keys].iloc[self.index], keys)
        heads = self.take(first)
        return dict(zip(zip(*(heads[key].tolist() for key in keys), strict=True), self._parts(ids), strict=False))

    def _parts(self, ids: Ints) -> list["Rows"]:
        order = self.index[np.argsort(ids, kind="stable")]
        ends = np.cumsum(np.bincount(ids)).tolist()
        return [Rows(self.table, order[a:b], self._arrays) for a, b in zip([0, *ends], ends, strict=False)]

    def records(self, *names: str) -> list[Mapping[str, Any]]:
        chosen = names or self.columns()
        columns = (self[name].tolist() for name in chosen)
        return [dict(zip(chosen, row, strict=False)) for row in zip(*columns, strict=True)]

    def varying_parameters(self) -> list[str]:
        return [name for name in parameters(self.table) if len(self.distinct(name)) > 1]

    def worst(self, column: str, most: int) -> "Rows":
        """The rows with the largest size of a value; those without one come last."""
        return self.take(np.argsort(-np.abs(self[column]), kind="stable")[:most])

    def frame(self) -> pd.DataFrame:
        return self.table.iloc[self.index]
