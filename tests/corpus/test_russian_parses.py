"""pymorphy3's own analyser is the oracle for the parses that are read from its dictionary."""

import lzma
import re
from functools import partial

import numpy as np
import pymorphy3
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framekit.corpus.analysis import analyse_entries, analyse_word
from framekit.corpus.languages import get_language
from framekit.corpus.languages.russian_parses import SHORTEST_LAST_WORD, parser
from framekit.corpus.lexicon import Lexicon
from framekit.strings import Strings

PIECES = (
    "по наи не анти супер вице- - -то еж елк стол корабл бутявк зелен ом ами ее ейший ого ился ова ье ий ш кр ъ он два"
)
invented = st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=4).map("".join)
WORD = re.compile("[а-яё]+(?:-[а-яё]+)*")


@pytest.fixture(scope="module")
def analyser():
    with pytest.MonkeyPatch.context() as patch:
        splits = partial(pymorphy3.utils.word_splits, min_reminder=SHORTEST_LAST_WORD)
        patch.setattr(pymorphy3.units.by_analogy, "word_splits", splits)
        yield pymorphy3.MorphAnalyzer(probability_estimator_cls=None)


def check(form, analyser):
    expected = analyser.parse(form)
    parses, guessed = parser().parse(form)
    assert [parse[:4] for parse in parses] == [
        (own.word, str(own.tag), own.normal_form, own.score) for own in expected
    ], form
    assert guessed == (len(expected[0].methods_stack) > 1), form
    assert parser().knows(form) == analyser.word_is_known(form)


@settings(max_examples=400)
@given(invented.filter(lambda form: len(form) > 1 and WORD.fullmatch(form)))
def test_invented_words_have_pymorphys_parses(analyser, form):
    check(form, analyser)


def test_real_words_have_pymorphys_parses(analyser, data):
    with lzma.open(data / "corpora/ru/part-01.txt.xz", "rt", encoding="utf-8") as file:
        for form in set(WORD.findall(file.read(300_000).lower())):
            check(form, analyser)


def check_analogy(forms):
    """Return how many of the forms are read by analogy."""
    russian = get_language("ru")
    places, lexicon, lemmas = russian.read_regular(Strings.of(forms))
    expected, their_lemmas = Lexicon.of(analyse_word(forms[place], russian) for place in places)
    assert lemmas.tolist() == their_lemmas.tolist()
    np.testing.assert_equal(lexicon, expected)
    return len(places)


@given(st.lists(invented))
def test_invented_words_read_by_analogy_are_read_as_each_alone(forms):
    check_analogy(forms)


def test_new_words_with_real_endings_are_read_as_each_alone(analyser):
    forms = [form for start in ("зе", "уч", "сч", "бр") for form in analyser.dictionary.words.keys(start)[::9]]
    forms = [stem + form[cut:] for form in forms for stem, cut in (("шкут", -3), ("мымр", -5), ("ф", 1), ("ф", 0))]
    assert check_analogy(forms) > len(forms) / 4


def test_words_read_by_analogy_are_read_as_each_alone(analyser):
    dictionary = analyser.dictionary.words
    starts = ["ост", "поост", "наиост", "дожд", "подожд", "сча", "сид", "ден", "ёл", "ел", "зел", "стан", "бы", "из-"]
    forms = [form for start in starts for form in dictionary.keys(start)[:1500]]
    forms = [*forms, *(form.replace("ё", "е") for form in forms if "ё" in form), "", "я", "ль", "тою", "столъ", "1a"]
    for _ in range(2):
        assert check_analogy(forms) > len(forms) / 2
        forms = forms[::-1]


@pytest.mark.parametrize("forms", [["."], ["стола"], ["бутявка"]])
def test_a_single_word_is_read(forms):
    assert len(analyse_entries(Strings.of(forms), get_language("ru")).lemmas)
