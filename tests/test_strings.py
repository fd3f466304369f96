"""Arrays of strings against lists of them, and the files that hold them."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framekit import strings
from framekit.files.columns import map_columns, write_columns
from framekit.strings import Strings, encode_numbers, lines_having

WORDS = st.lists(st.text("ab\t\0яЯ語\U0001f600", max_size=4), max_size=8)
STORED = Path(__file__).parent / "model/version1.model/data-1/corpus/readings.arrow"


@settings(derandomize=True)
@given(WORDS, WORDS)
def test_arrays_do_what_lists_do(words, others):
    array, wanted = pickle.loads(pickle.dumps(Strings.of(words))), list(dict.fromkeys(others))
    codes, distinct = array.encode()
    assert distinct.tolist() == list(dict.fromkeys(words)) and distinct.take(codes).tolist() == words
    assert list(Strings.concat([*array.batches(3), Strings.of(others)])) == words + others
    assert array.take(array.order()).tolist() == sorted(words)
    assert array.rewritten(str.upper).tolist() == [word.upper() for word in words]
    assert array.convert(len, int).tolist() == list(map(len, words))
    assert array.places_in(wanted).tolist() == [wanted.index(word) if word in wanted else -1 for word in words]
    assert array.initials().tolist() == [word[:1] for word in words]
    assert array.before("\t").tolist() == [word.partition("\t")[0] for word in words]
    assert array.end_with("aя").tolist() == [word.endswith("aя") for word in words]
    assert Strings.joined([array, array], "|").tolist() == [f"{word}|{word}" for word in words]
    letters, capitals = lines_having(array.points(), (r"\pL", r"\p{Lu}"))
    assert letters.tolist() == [any(map(str.isalpha, word)) for word in words]
    marked = array.replaced(capitals, Strings.repeat("-", capitals.sum()))
    assert marked.tolist() == ["-" if "Я" in word else word for word in words]
    parts, bounds = array.split("\t")
    assert list(map(parts.tolist().__getitem__, map(slice, bounds, bounds[1:]))) == [w.split("\t") for w in words]


@settings(derandomize=True)
@given(st.lists(st.floats(width=32, allow_nan=False)))
def test_numbers_come_back_exactly(numbers):
    assert Strings.of_numbers(np.array(numbers, np.float32)).floats().tolist() == numbers


def test_many_strings_are_encoded_as_few_are(monkeypatch):
    monkeypatch.setattr(strings, "_STRINGS_PER_TABLE", 20)
    words = ["я" * (number % 3) + str(number)[1:] for number in np.random.default_rng(0).integers(500, size=2000)]
    codes, distinct = Strings.of(words).encode()
    assert distinct.tolist() == list(dict.fromkeys(words)) and distinct.take(codes).tolist() == words


@pytest.mark.parametrize("numbers", [[], [2**40, 3, 2**40]])
def test_numbers_are_encoded(numbers):
    codes, distinct = encode_numbers(np.array(numbers, np.int64))
    assert distinct.tolist() == list(dict.fromkeys(numbers)) and distinct[codes].tolist() == numbers


def test_a_letter_that_is_cut_between_strings_is_found():
    with pytest.raises(UnicodeDecodeError):
        Strings(np.arange(3, dtype=np.int32), Strings.of(["я"]).data).check()


@pytest.mark.parametrize("words", [[], [""], ["нож", "", "saw"]])
def test_columns_come_back(tmp_path, words):
    write_columns(tmp_path / "a", {"word": Strings.of(words), "n": np.arange(len(words), dtype=np.uint8)})
    columns = map_columns(tmp_path / "a")
    assert columns["word"].tolist() == words and columns["n"].tolist() == list(range(len(words)))


def test_arrows_own_library_reads_what_is_written(tmp_path):
    pyarrow = pytest.importorskip("pyarrow")
    write_columns(tmp_path / "a", map_columns(STORED))
    ours, theirs = (pyarrow.ipc.open_file(path.read_bytes()).read_all() for path in (tmp_path / "a", STORED))
    assert ours.equals(theirs)


def test_a_file_that_is_cut_short_is_refused(tmp_path):
    whole = STORED.read_bytes()
    for size in range(0, len(whole), 37):
        (tmp_path / str(size)).write_bytes(whole[:size])
        with pytest.raises(ValueError):
            map_columns(tmp_path / str(size))
