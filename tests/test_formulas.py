import numpy as np
import pytest

from accudoc.formulas import parse

VALUES = {"a": 6.0, "b": 2.0, "lambda": 3.0, "sm__ipc.avg": 4.0, "cache[R][HIT]": 5.0, "dram reads": 7.0}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a + b * 3", 12),
        ("(a - b) / 1e-1", 40),
        ("-b ** 2", -4),
        ("lambda * sm__ipc.avg", 12),
        ("cache[R][HIT] + `dram reads`", 12),
    ],
)
def test_a_formula_is_arithmetic_on_names(text, value):
    assert parse(text).evaluate(VALUES) == value


@pytest.mark.parametrize("text", ["a / (b - 2)", "a * 9 ** 9 ** 9", "(-a) ** 0.5"])
def test_an_undefined_result_is_missing(text):
    assert np.isnan(parse(text).evaluate(VALUES))


def test_a_formula_works_on_whole_columns():
    assert list(parse("a * b").evaluate({"a": np.array([1.0, 2.0]), "b": 3.0})) == [3, 6]


@pytest.mark.parametrize(
    "text", ["", "2", "a +", "a b", "f(a)", "a[0:1]", "a < b", "a % 2", "'a'", "a # b", "a * 1j", "a+" * 300 + "a"]
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="formula"):
        parse(text)
