"""From a corpus's distinct entries to their readings. Each word is analysed once, whatever its letter case."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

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
from framekit.corpus.tokens import Tokens, ranges
from framekit.text import clean, fold, lower, without_graves

#: Longer strings are addresses or debris, and are not analysed.
MAX_WORD_CHARACTERS = 100
_WORDS_PER_TASK = 20_000
_RAREST = 1e-4
_GRAVE_IS_STRESS = ("ru", "uk", "be")

Mapper = Callable[[Callable[[pa.Array], pa.Table], list[pa.Array]], Iterable[pa.Table]]


def analyse_entries(
    entries: pa.Array, language: Grammar, *, as_is: bool = False, mapper: Mapper = map
) -> tuple[Lexicon, pa.Array, pa.Array]:
    """Return the lexicon of ``entries``, with the form and the lemma of each reading."""
    forms = pc.list_element(pc.split_pattern(entries, "\t", max_splits=1), 0)
    if as_is:
        annotated = pc.not_equal(forms, entries)
        given = [_given_lemma(entry) for entry in entries.filter(annotated).to_pylist()]
        return _as_they_stand(forms), forms, pc.replace_with_mask(forms, annotated, pa.array(given, pa.string()))
    words = Tokens.encode(pc.if_else(pc.equal(forms, entries), lowered(entries, language.code), entries))
    # A slice would be sent to its worker with the whole array behind it; concat_arrays copies it out.
    batches = [
        pa.concat_arrays([words.entries[start : start + _WORDS_PER_TASK]])
        for start in range(0, len(words.entries), _WORDS_PER_TASK)
    ]
    found = pa.concat_tables(mapper(partial(_analyse_words, language=language), batches))
    starts = np.flatnonzero(found["likeliest"].to_numpy())
    sizes = np.diff(starts, append=len(found))[words.codes]
    found = found.take(ranges(starts[words.codes], sizes)).combine_chunks()
    forms = forms.take(np.repeat(np.arange(len(forms)), sizes))
    capital = pc.utf8_is_upper(pc.utf8_slice_codeunits(forms, 0, 1)).to_numpy(zero_copy_only=False)
    lexicon = Lexicon(
        first=np.append(0, np.cumsum(sizes)).astype(np.int32),
        tag=found["tag"].to_numpy(),
        features=found["features"].to_numpy() | capital * np.uint32(CAPITAL),
        log_probability=np.log(np.maximum(found["probability"].to_numpy(), _RAREST)),
    )
    lemmas = lowered(found["lemma"].chunk(0), language.code)
    if language.capital_nouns:
        lemmas = pc.if_else(np.isin(lexicon.tag, [Tag.NOUN, Tag.PROPN]), pc.utf8_title(lemmas), lemmas)
    return lexicon, forms, lemmas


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


def _as_they_stand(forms: pa.Array) -> Lexicon:
    tag = np.full(len(forms), Tag.WORD, np.uint8)
    for mark in (DOCUMENT_MARK, SENTENCE_MARK):
        tag[pc.equal(forms, mark).to_numpy(zero_copy_only=False)] = punctuation_tag(mark)
    first = np.arange(len(forms) + 1, dtype=np.int32)
    return Lexicon(first, tag, np.full(len(forms), ANY_CELL, np.uint32), np.zeros(len(forms), np.float32))


def _analyse_words(words: pa.Array, language: Grammar) -> pa.Table:
    # One flat list, as the garbage collector would walk a list for each word over and over.
    flat: list = []
    starts = []
    for word in words.to_pylist():
        starts.append(len(flat) // 4)
        for candidate in analyse_word(word, language):
            flat += candidate
    lemmas, tags, features, probabilities = (flat[field::4] for field in range(4))
    likeliest = np.zeros(len(lemmas), bool)
    likeliest[starts] = True
    return pa.table(
        {
            "likeliest": likeliest,
            "lemma": pa.array(lemmas, pa.string()),
            "tag": np.frombuffer(bytes(tags), np.uint8),
            "features": np.array(features, np.uint32),
            "probability": np.array(probabilities, np.float32),
        }
    )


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
