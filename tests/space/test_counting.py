from collections import Counter
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array, vstack

from framekit.space import counting
from framekit.space.counting import WindowCounter, tally
from framekit.space.weighting import WEIGHTINGS, Weighting


@pytest.mark.parametrize("shape", [(6, 3), (6, 6), (500_000, 10_000)], ids=["narrow", "square", "64-bit keys"])
@given(
    st.lists(st.integers(0, 6), max_size=40),
    st.integers(1, 9),
    st.lists(st.integers(0, 40), max_size=3),
    st.integers(1, 25),
    st.sampled_from([np.int32, np.int64]),
)
def test_counts_equal_a_brute_force_counter(shape, ranks, window, cuts, table, dtype):
    rows, columns = shape
    slots = [rank if rank < 3 else rank + rows - 6 for rank in ranks]
    expected = Counter(
        (word, context)
        for i, word in enumerate(slots)
        for j, context in enumerate(slots)
        if 0 < abs(i - j) <= window and word < rows and context < columns
    )
    first, *rest = np.split(np.array(slots, np.int32), sorted(cuts))
    with patch.multiple(counting, _KEYS_IN_TABLE=table, _KEYS_IN_CACHE=8, _KEYS_IN_RUN=50, _KEYS_IN_PIECE=2):
        aside = []
        counter = WindowCounter(shape, window, dtype, lambda keys: aside.append(keys.copy()))
        counter.add(rest, first)
        counter.add([first], first[:0])
        counts = vstack(list(counter.counts(np.concatenate(aside))))
    assert (counts.shape, counts.dtype) == (shape, dtype)
    assert dict(counts.todok().items()) == expected


@given(st.lists(st.tuples(st.sampled_from([0, 1, 99_999]), st.sampled_from([0, 7, 99_999])), max_size=40))
def test_a_tally_of_keys_past_32_bits_equals_a_counter(cells):
    keys = np.array([row * 100_000 + column for row, column in cells], np.int64)
    assert dict(tally(keys, (100_000, 100_000)).todok().items()) == Counter(cells)


@pytest.mark.parametrize("name", WEIGHTINGS)
@pytest.mark.parametrize(("smoothing", "shift"), [(1, 1), (0.75, 2)])
def test_weightings_follow_their_formulas(name, smoothing, shift):
    x = np.random.default_rng(0).poisson(1.5, (600, 400)).astype(float)
    c = x.sum(axis=0) ** smoothing
    epmi = x * c.sum() / np.outer(x.sum(axis=1), c) / shift
    ppmi = np.log(np.maximum(epmi, 1))
    expected = {"none": x, "epmi": epmi, "ppmi": ppmi, "plmi": x * ppmi, "plog": np.log(np.maximum(x, 1))}[name]
    weighted = Weighting(name, x.sum(axis=0), smoothing, shift).apply(csr_array(x))
    np.testing.assert_allclose(weighted.toarray(), expected, rtol=1e-5, atol=1e-6)
