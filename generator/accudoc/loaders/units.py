"""Units in headers and cells, and the factors between those that have one meaning."""

_PREFIXES = {"p": 1e-12, "n": 1e-9, "µ": 1e-6, "m": 1e-3, "": 1.0, "k": 1e3, "M": 1e6, "G": 1e9}
_BASES = {"s": "pnµm", "W": "µmk", "J": "pnµmk", "Hz": "kMG"}
# Bytes are left out: kB may be 1000 or 1024 of them.
_SIZES = {f"{prefix}{base}": (base, _PREFIXES[prefix]) for base, some in _BASES.items() for prefix in ["", *some]}
_SIZES |= {"min": ("s", 60.0), "h": ("s", 3600.0)}

_SPELLINGS = {
    "s": "sec secs second seconds",
    "ms": "msec msecond millisecond milliseconds",
    "µs": "us μs usec usecond microsecond microseconds",
    "ns": "nsec nsecond nanosecond nanoseconds",
    "W": "watt watts",
    "J": "joule joules",
    "µJ": "uj",
    "µW": "uw",
    "%": "pct percent",
    **dict.fromkeys(["B", "kB", "MB", "GB", "TB", "KiB", "MiB", "GiB", "TiB", "Gbps", "Mbps"], ""),
}
_BY_SPELLING = {unit.lower(): unit for unit in _SIZES} | {
    spelling.lower(): unit for unit, spellings in _SPELLINGS.items() for spelling in [unit, *spellings.split()]
}
# Also the names of quantities, so they are units only in brackets or after a number.
_COUNTED = {"cycle", "cycles", "bytes", "instructions", "flops", "gflops", "mflops", "tflops", "fps", "x", "×", "°c"}


def suffix_unit(word: str) -> str:
    """The unit that the last word of a header names, as in `real_ms`."""
    is_ambiguous = word.lower() in ("min", "h", "b") or word == "MW"
    return "" if is_ambiguous else _BY_SPELLING.get(word.lower(), "")


def unit_in(text: str) -> str:
    """The unit that a bracket or the end of a cell names; empty if it is none."""
    text = text.strip()
    if text in ("MW", "MJ", "Mb", "Gb", "kb", "mHz"):  # letter case alone tells these from others
        return text
    if text.lower() in _BY_SPELLING:
        return _BY_SPELLING[text.lower()]
    is_rate = text.count("/") == 1 and text.replace("/", "").isalpha() and len(text) < 24
    return text if is_rate or text.lower() in _COUNTED else ""


def factor(source: str, target: str) -> float | None:
    """What turns a value in one unit into the other; None if that is not known."""
    if source == target or not source or not target:
        return 1.0
    if source in _SIZES and target in _SIZES and _SIZES[source][0] == _SIZES[target][0]:
        return float(f"{_SIZES[source][1] / _SIZES[target][1]:.15g}")
    return None
