"""Accel-Sim: the correlator's output, the simulator's statistics, hardware profiles and configurations."""


def architecture_of(build: str) -> str:
    return build.partition("-")[0] or build


def split_launch(name: str) -> tuple[str, str]:
    """`app/args--kernel--n` as the test and the variant. Arguments and kernels may hold anything but `--`."""
    rest, _, last = name.rpartition("--")
    if last.isdigit() and "--" in rest:
        test, _, kernel = rest.rpartition("--")
        return test, f"{kernel}--{last}"
    return (rest, last) if rest else (name, "")
