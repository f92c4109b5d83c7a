import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kg.search.arrays import smallest


@given(st.lists(st.integers(0, 9), max_size=80), st.integers(1, 12))
def test_the_smallest_values_are_found_and_the_last_of_equal_ones_win(values, count):
    expected = sorted(range(len(values)), key=lambda at: (values[at], -at))[:count]
    assert smallest(np.array(values), count).tolist() == sorted(expected)
