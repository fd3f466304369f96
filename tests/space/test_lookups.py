"""Quick look-ups in a space, against the plain ways to do them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from framekit.space.labels import Labels, PackedLabels
from framekit.space.space import Space, unit
from framekit.text import clean, fold

WORDS = st.text("aAsSßẞÿŸſıIİеЕёЁаА’'-\u0301", min_size=1, max_size=3)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(WORDS, max_size=12), WORDS)
def test_a_label_is_found_as_if_all_were_folded(words, other):
    labels, keys = Labels(words), list(map(fold, words))
    for word in [other, *map(str.upper, words), *keys]:
        if not labels.has(word):
            assert labels.find(word) == (keys.index(fold(word)) if fold(word) in keys else None)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.text("ab я\n\U0001f600", max_size=300), max_size=30), st.integers(0, 30))
def test_packed_labels_are_read_and_found_as_in_a_list(words, count):
    words = [clean(word) for word in words] or [""]
    packed = PackedLabels("\n".join(words).encode())
    assert [packed[row] for row in range(len(packed))] == words
    assert packed.first(count := min(count, len(words))) == tuple(words[:count])
    assert [packed.find(word) for word in words] == list(map(words.index, words))
    assert packed.find("c") is None


@pytest.mark.parametrize("stored", [np.asarray, csr_array])
def test_cosines_with_some_rows(stored):
    rng = np.random.default_rng(0)
    vectors, rows = rng.normal(size=(700, 1000)), rng.permutation(700)[:600]
    vectors[rows[0]] = 0
    space, asked = Space(Labels(map(str, range(700))), stored(vectors)), unit(vectors[rows[1:4]])
    assert space.cosines(asked, rows) == pytest.approx(asked @ unit(vectors[rows]).T)
    assert space.cosines(asked, rows[:0]).shape == (3, 0)
