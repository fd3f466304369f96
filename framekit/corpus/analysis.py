"""From a corpus's distinct entries to their readings. Each word is analysed once, whatever its letter case."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.corpus.cues import find_cues
from framekit.corpus.languages import Grammar
from framekit.corpus.lexicon import Candidate, Lexicon
from framekit.corpus.spelling import lowered, with_tonos
from framekit.corpus.tags import (
    ANY_CELL,
    CAPITAL,
    DOCUMENT_MARK,
    SENTENCE_MARK,
    Tag,
    punctuation_tag,
)
from framekit.strings import Strings
from framekit.text import clean, fold, lower, without_graves

#: Longer strings are addresses or debris, and are not analysed.
MAX_WORD_CHARACTERS = 100
_WORDS_PER_TASK = 20_000
_GRAVE_IS_STRESS = ("ru", "uk", "be")


class Analysis(NamedTuple):
    """The readings of some entries, with the lemma and the cues of each."""

    lexicon: Lexicon
    lemmas: Strings
    cues: NDArray[np.uint64]

    def forms(self, entries: Strings) -> Strings:
        return entries.before("\t").take(np.arange(len(entries)).repeat(np.diff(self.lexicon.first)))


Mapper = Callable[[Callable[[Strings], Analysis], list[Strings]], Iterable[Analysis]]


def analyse_entries(entries: Strings, language: Grammar, *, as_is: bool = False, mapper: Mapper = map) -> Analysis:
    """Find all the readings of ``entries``. With ``as_is`` each has one, and there are no cues."""
    forms = entries.before("\t")
    annotated = forms.sizes < entries.sizes
    if as_is:
        lemmas = forms.replaced(annotated, Strings.of(map(_given_lemma, entries.take(annotated))))
        return Analysis(_as_they_stand(forms), lemmas, np.empty(0, np.uint64))
    codes, words = entries.replaced(~annotated, lowered(entries.take(~annotated), language.code)).encode()
    order = _by_ending(words)
    found = mapper(partial(_analyse_words, language=language), list(words.take(order).batches(_WORDS_PER_TASK)))
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    capital = forms.initials().convert(str.isupper) * np.uint32(CAPITAL)
    lexicons, all_lemmas, cues = zip(*found, strict=True)
    lexicon, rows = Lexicon.concat(lexicons).select(places.take(codes))
    lexicon = lexicon._replace(features=lexicon.features | capital.repeat(np.diff(lexicon.first)))
    return Analysis(lexicon, Strings.concat(all_lemmas).take(rows), np.concatenate(cues).take(rows))


def _by_ending(words: Strings) -> NDArray[np.intp]:
    """Words that end alike need the same rules, which one worker then works out once."""
    keys: NDArray = np.zeros(len(words), np.uint64)
    for back in range(1, 9):
        keys = keys << 8 | words.byte(-back)
    return np.argsort(keys)


def analyse_word(word: str, language: Grammar) -> list[Candidate]:
    """Return the readings of a word that a person typed, or of an entry."""
    if language.code in _GRAVE_IS_STRESS:
        word = without_graves(word)
    if "\t" in word:
        return [_annotated(word, language)]
    if not word.isalpha() and not any(map(str.isalpha, word)):
        tag = punctuation_tag(word)
        return language.analyse_number(word) if tag == Tag.NUM else [(word, tag, ANY_CELL, 1.0)]
    if len(word) > MAX_WORD_CHARACTERS:
        return [("", Tag.X, ANY_CELL, 1.0)]
    return language.analyse(with_tonos(word, language.knows) if language.code == "el" else word)


def _given_lemma(entry: str) -> str:
    form, lemma, *_ = map(clean, entry.split("\t"))
    return form if lemma in ("", "_") else lemma


def _as_they_stand(forms: Strings) -> Lexicon:
    tag = np.full(len(forms), Tag.WORD, np.uint8)
    for mark in (DOCUMENT_MARK, SENTENCE_MARK):
        tag[forms.among([mark])] = punctuation_tag(mark)
    first = np.arange(len(forms) + 1, dtype=np.int32)
    return Lexicon(first, tag, np.full(len(forms), ANY_CELL, np.uint32), np.zeros(len(forms), np.float32))


def _analyse_words(words: Strings, language: Grammar) -> Analysis:
    regular = language.read_regular(words)
    rest = np.delete(np.arange(len(words)), regular.places)
    slow, lemmas = _one_by_one(words.take(rest), language)
    lexicon, rows = Lexicon.concat([regular.lexicon, slow]).select(np.argsort(np.append(regular.places, rest)))
    lemmas = Strings.concat([regular.lemmas, lemmas]).take(rows)
    return Analysis(lexicon, lemmas, find_cues(lexicon, words, lemmas, language))


def _one_by_one(words: Strings, language: Grammar) -> tuple[Lexicon, Strings]:
    lexicon, lemmas = Lexicon.of(analyse_word(word, language) for word in words)
    lemmas = lowered(lemmas, language.code)
    if language.capital_nouns:
        nouns = np.isin(lexicon.tag, [Tag.NOUN, Tag.PROPN])
        lemmas = lemmas.replaced(nouns, lemmas.take(nouns).rewritten(str.title))
    return lexicon, lemmas


def _annotated(entry: str, language: Grammar) -> Candidate:
    """Trust what the file says, and ask the language for the lemma or the class that it leaves out."""
    form, lemma, upos, feats = map(clean, entry.split("\t"))
    tag = Tag.__members__.get(upos, Tag.WORD)
    if upos in ("PUNCT", "SYM") or (tag == Tag.WORD and not any(map(str.isalpha, form))):
        return form, punctuation_tag(form), ANY_CELL, 1.0
    if lemma in ("", "_"):
        guesses = analyse_word(lower(form, language.code), language)
        lemma, guessed, _, _ = next((guess for guess in guesses if guess[1] == tag), guesses[0])
        tag = guessed if tag == Tag.WORD else tag
    elif tag == Tag.WORD and language.has_tagger:
        guesses = analyse_word(lower(form, language.code), language)
        tag = min(guesses, key=lambda guess: (fold(guess[0]) != fold(lemma), guess[1] == Tag.PROPN))[1]
    return lemma, tag, language.features(tag, feats), 1.0
