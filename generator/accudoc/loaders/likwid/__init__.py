"""LIKWID's accuracy tests: the pages of its wiki, and the results of likwid-accuracy.py."""

_UNITS = {
    **dict.fromkeys(["L2", "L3", "MEM", "HA"], "MByte/s"),
    "DATA": "loads per store",
    "BRANCH": "instructions per branch",
    "CLOCK": "instructions",
    "UOPS": "micro-operations",
}


def facts_of(group: str) -> dict[str, object]:
    """The columns that follow from a group's name."""
    unit = "MFLOP/s" if group.startswith("FLOPS_") else _UNITS.get(group, "")
    return {"group": group, "unit": unit, "rate": group not in ("CLOCK", "UOPS")}
