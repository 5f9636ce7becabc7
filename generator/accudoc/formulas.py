"""Arithmetic on names, for derived groups and hardware counters. A formula is parsed, never executed."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Counters have names such as `gpc__cycles_elapsed.avg` and `breakdown[ACC_R][HIT]`. Backticks quote any other.
_NAME = re.compile(r"`([^`]+)`|(?<![\w.])([^\W\d][\w.]*(?:\[\w+\])*)")
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_NODES = (ast.BinOp, ast.UnaryOp, ast.Name, ast.Load, *_OPERATORS)
_LONGEST = 500

Values = Mapping[str, NDArray[np.float64] | float]


@dataclass(frozen=True)
class Formula:
    text: str
    names: tuple[str, ...]
    tree: ast.expr

    def evaluate(self, values: Values) -> NDArray[np.float64]:
        """The result for each row; NaN where it is undefined, as after a division by zero."""
        with np.errstate(all="ignore"):
            result = self._value(self.tree, values)
        return np.where(np.isfinite(result), result, np.nan)

    def _value(self, node: ast.expr, values: Values) -> Any:
        match node:
            case ast.BinOp(left, op, right):
                return _OPERATORS[type(op)](self._value(left, values), self._value(right, values))
            case ast.UnaryOp(op, operand):
                return _OPERATORS[type(op)](self._value(operand, values))
            case ast.Name(name):
                return np.asarray(values[self.names[int(name[1:])]], dtype=float)
        return np.float64(str(ast.literal_eval(node)))


@cache
def parse(text: str) -> Formula:
    """Raises ValueError, with a message for the user, if the text is more than arithmetic."""
    names: dict[str, int] = {}
    if len(text) > _LONGEST:
        raise ValueError(f"a formula may have {_LONGEST} characters. Split it into several groups.")
    plain = _NAME.sub(lambda match: f" _{names.setdefault(match[1] or match[2], len(names))} ", text)
    try:
        tree = ast.parse(plain.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        tree = None
    if tree is None or not names or "#" in plain or not all(map(_is_arithmetic, ast.walk(tree))):
        raise ValueError(
            "this is no formula. Use names, numbers, + - * / ** and brackets; put a name with spaces in `backticks`."
        )
    return Formula(text, tuple(names), tree)


def _is_arithmetic(node: ast.AST) -> bool:
    return type(node.value) in (int, float) if isinstance(node, ast.Constant) else isinstance(node, _NODES)
