import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accudoc.figures.axes import parameter_axis, value_axis


@settings(max_examples=400)
@given(st.lists(st.floats(-1e308, 1e308), min_size=1, max_size=4), st.booleans())
def test_every_value_lies_on_its_axis(values, from_zero):
    places = value_axis("", np.array(values), from_zero).fractions(values)
    assert ((places > -0.01) & (places < 1.01)).all()


def test_a_wide_range_is_logarithmic_unless_it_holds_zero():
    assert [text for _, text in value_axis("", np.array([15.0, 70_000])).ticks] == ["10", "100", "1000", "10k", "100k"]
    assert not value_axis("", np.array([0.0, 70_000])).log


def test_numeric_parameters_stand_at_their_values():
    places = parameter_axis("", np.array([1.0, 1.5, 3.0])).fractions([1, 1.5, 3])
    assert (places[2] - places[1]) / (places[1] - places[0]) == pytest.approx(3)
