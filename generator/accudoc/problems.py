"""What is wrong with the user's input, and where."""

import difflib
import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    """One fault. The message says what is wrong, then what to do."""

    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.message}" if place else self.message


class InputError(Exception):
    """The input cannot be used. `problems` lists every fault that was found."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = tuple(dict.fromkeys(problems))

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refusal(file: object, line: int | None, message: str) -> InputError:
    return InputError(Problem(str(file), line, message))


class Problems(list[Problem]):
    """Gathers faults, so that one run reports all that it can find."""

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.extend(error.problems)

    def stop_if_any(self) -> None:
        if self:
            raise InputError(*self)


def quoted(text: object, width: int = 60) -> str:
    """The user's text for a message: short, and with control characters made visible."""
    whole = str(text)
    return repr(whole if len(whole) <= width else whole[: width - 1] + "…")


def listed(names: Iterable[object], most: int = 8) -> str:
    every = list(names)
    more = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(map(quoted, every[:most])) + more


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def suggestion(name: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest right name, or all of them."""
    by_folded = {choice.casefold(): choice for choice in choices}
    if nearest := difflib.get_close_matches(name.casefold(), by_folded, n=1):
        return f"Did you mean {quoted(by_folded[nearest[0]])}?"
    return f"Choose from {listed(by_folded.values(), 20)}." if by_folded else "There are none to choose from."


def of_system(error: OSError | MemoryError) -> Problem:
    """A fault of the machine, such as a full disk, in the same form as one of the input."""
    if isinstance(error, MemoryError):
        return Problem("", None, "there is not enough memory. Read fewer files at once, or use a larger machine.")
    advice = {errno.ENOSPC: "Free some space", errno.EDQUOT: "Free some space", errno.ENOENT: "Check the path"}
    remedy = advice.get(error.errno or 0, "Check the path and its permissions")
    return Problem(str(error.filename or ""), None, f"{error.strerror or error}. {remedy}, and run the command again.")
