"""Statistics of many sets at once. `ids` gives each row's set, and NaN stands for no value."""

from dataclasses import dataclass

import numpy as np

from accudoc.observations.table import Floats, Ints, Mask


@dataclass(frozen=True)
class Sets:
    ids: Ints
    size: int

    def where(self, mask: Mask) -> "Sets":
        return Sets(self.ids[mask], self.size)

    def count(self, mask: Mask | None = None) -> Ints:
        return np.bincount(self.ids if mask is None else self.ids[mask], minlength=self.size)

    def total(self, values: Floats) -> Floats:
        weights = np.where(np.isnan(values), 0.0, values)
        return np.bincount(self.ids, weights=weights, minlength=self.size).astype(float, copy=False)

    def least(self, values: Floats) -> Floats:
        result = np.full(self.size, np.nan)
        np.fmin.at(result, self.ids, values)
        return result

    def greatest(self, values: Floats) -> Floats:
        return -self.least(-values)

    def mean(self, values: Floats) -> Floats:
        """Exact for equal values, and free of overflow."""
        count = self.count(~np.isnan(values))
        least, greatest = self.least(values), self.greatest(values)
        unit = power_of_two(np.fmax(np.abs(least), np.abs(greatest)))
        return np.where(least == greatest, least, self.total(values / unit[self.ids]) / count * unit)

    def median(self, values: Floats) -> Floats:
        count = self.count(~np.isnan(values))
        ordered = np.append(values[self.order(np.argsort(values))], np.nan)  # NaN sorts last in each set
        starts = self.starts()
        low, high = (np.where(count > 0, starts + middle // 2, -1) for middle in (count - 1, count))
        return np.asarray(ordered[low] / 2 + ordered[high] / 2)

    def relative_standard_error(self, values: Floats, around: Floats) -> Floats:
        """The standard error of each set's mean, as a fraction of `around`."""
        count = self.count(~np.isnan(values))
        deviation = (values - self.mean(values)[self.ids]) / around[self.ids]
        return np.asarray(np.sqrt(self.total(deviation**2) / (count - 1) / count))

    def starts(self) -> Ints:
        """Where each set begins once the rows are sorted by set."""
        count = self.count()
        return np.cumsum(count) - count

    def order(self, within: Ints) -> Ints:
        """Sorts by set, and keeps the given order within each."""
        ids = self.ids[within].astype(np.min_scalar_type(self.size))  # small integers get a radix sort
        return within[np.argsort(ids, kind="stable")]


def power_of_two(magnitude: Floats) -> Floats:
    """A divisor that brings values near 1 without rounding them, so that sums and squares cannot overflow."""
    exponents = np.frexp(np.where(np.isfinite(magnitude), magnitude, 1.0))[1]
    return np.asarray(np.ldexp(1.0, exponents - 1))
