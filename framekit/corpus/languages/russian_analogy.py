"""Forms of which the dictionary says the same are read alike, so only one of them is analysed.

They have the same place in the same paradigm, or they are new, and their endings suggest the same paradigms.
"""

import re
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from framekit.corpus.languages.base import Regular
from framekit.corpus.languages.russian_automata import NOWHERE, YO, look_up
from framekit.corpus.languages.russian_parses import LONGEST_ENDING, LONGEST_PREFIX, SHORTEST_LAST_WORD, parser
from framekit.corpus.languages.russian_readings import LISTED_LEMMAS, lemma_counts, merged, readings_of
from framekit.corpus.languages.russian_spelling import RESPELT, modern
from framekit.corpus.lexicon import Candidate, Lexicon
from framekit.strings import Strings, encode_numbers

# These letters may belong to the form, and not to its stem, so such a word is no example: поострее, наиострейший.
_FORM_PREFIXES = ("по", "наи")
_NEW_WORD = re.compile(f"(?!{'|'.join(_FORM_PREFIXES)})[а-яё]{{{LONGEST_ENDING},40}}")
# A stem that is like no word, and in no list.
_BLANK = "#" * (LONGEST_PREFIX + 1)

#: How many bytes a form loses at its end, and its readings, whose lemmas are what takes their place. There may be none.
_Rule = tuple[int, list[Candidate]]
_NO_RULE: _Rule = 0, []
_known_rules, _new_rules = {NOWHERE: _NO_RULE}, {NOWHERE: _NO_RULE}


def read_by_analogy(words: Strings) -> Regular:
    """Read the words that the dictionary has in one way only, or guesses by the ending, unless they are exceptions."""
    spellings, states, yo = look_up("words", words.data, words.offsets[:-1], words.offsets[1:])
    new = np.flatnonzero(spellings == 0)
    new = new.compress(_are_guessed_by_ending(words.take(new)))
    plain = (words.sizes > 2) & ~words.end_with("ъ") & ~words.among(RESPELT)
    spelt = Strings(words.offsets, words.data.copy())
    spelt.data[yo[yo >= 0, None] + np.arange(len(YO))] = YO
    known, guessed = _read_known(spelt, states * plain), _read_new(words.take(new))
    return Regular(
        np.append(known.places, new.take(guessed.places)),
        Lexicon.concat([known.lexicon, guessed.lexicon]),
        Strings.concat([known.lemmas, guessed.lemmas]),
    )


def _kinds(states: NDArray[np.uint32]) -> tuple[NDArray[np.int32], NDArray, NDArray[np.intp]]:
    """Return each state's code, the distinct states, and the place of an example of each."""
    codes, distinct = encode_numbers(states)
    examples = np.zeros(len(distinct), np.intp)
    examples[codes] = np.arange(len(states))
    return codes, distinct, examples


def _read_known(words: Strings, states: NDArray[np.uint32]) -> Regular:
    codes, distinct, examples = _kinds(states)
    safer = np.flatnonzero(~words.initials().among(prefix[0] for prefix in _FORM_PREFIXES))
    examples[codes[safer]] = safer
    pairs = zip(distinct.tolist(), words.take(examples), strict=True)
    rules = [_known_rules.get(state) or _learn_known(state, word) for state, word in pairs]
    return _apply(words, codes, rules, lambda lemmas: lemmas.among(LISTED_LEMMAS))


def _learn_known(state: int, word: str) -> _Rule:
    if word.startswith(_FORM_PREFIXES):
        return _NO_RULE
    parses = parser().parse(word)[0]
    if not LISTED_LEMMAS.isdisjoint([parse[2] for parse in parses]):
        return _NO_RULE
    (lemma, tag, features, _), *others = merged(parses, guessed=False)
    return _known_rules.setdefault(state, _NO_RULE if others else _rule(word, [(lemma, tag, features, 1.0)]))


def _are_guessed_by_ending(words: Strings) -> NDArray[np.bool_]:
    """Whether nothing but its ending tells of each word that the dictionary lacks."""
    found = np.fromiter(map(_is_ordinary, words), bool)
    cuts, at = np.nonzero(found & (words.sizes // 2 - SHORTEST_LAST_WORD > np.arange(LONGEST_PREFIX)[:, None]))
    last_words = look_up("words", words.data, words.offsets[at] + 2 * cuts + 2, words.offsets[at + 1])
    found[at[last_words.spellings > 0]] = False
    return found


def _is_ordinary(word: str) -> bool:
    own = parser()
    if not _NEW_WORD.fullmatch(word) or own.prefixes(word) or own.is_seen(word):
        return False
    return modern(word, own.knows) == word


def _read_new(words: Strings) -> Regular:
    states, sizes, at = np.zeros(len(words), np.uint32), np.zeros(len(words), np.intp), np.arange(len(words))
    for size in range(LONGEST_ENDING, 0, -1):
        ends = words.offsets.take(at + 1)
        spellings, found, yo = look_up("prediction-suffixes-0", words.data, ends - 2 * size, ends)
        states[at], sizes[at] = found * (yo < 0), size
        at = at.compress(spellings == 0)
    codes, distinct, examples = _kinds(states)
    triples = zip(distinct.tolist(), words.take(examples), sizes.take(examples).tolist(), strict=True)
    rules = [_new_rules.get(state) or _learn_new(state, word[-size:]) for state, word, size in triples]
    return _apply(words, codes, rules, _is_special)


def _is_special(lemmas: Strings) -> NDArray[np.bool_]:
    """A lemma's own frequency weighs it against a rival, and a guess in -ие may be respelt."""
    return (lemmas.places_in(_special_lemmas()) >= 0) | lemmas.end_with("ие")


@cache
def _special_lemmas() -> list[str]:
    return list(LISTED_LEMMAS | lemma_counts().keys())


def _learn_new(state: int, ending: str) -> _Rule:
    readings = readings_of(_BLANK + ending)
    is_regular = parser().by_ending(0, ending) and not any(own[0].endswith(("ие", "ье")) for own in readings)
    return _new_rules.setdefault(state, _rule(_BLANK + ending, readings) if is_regular else _NO_RULE)


def _rule(word: str, readings: list[Candidate]) -> _Rule:
    stem = word
    for reading in readings:
        while not reading[0].startswith(stem):
            stem = stem[:-1]
    return 2 * (len(word) - len(stem)), [(own[0][len(stem) :], own[1], own[2], own[3]) for own in readings]


def _apply(words: Strings, codes: NDArray[np.int32], rules: list[_Rule], is_exception: Callable) -> Regular:
    """Read each word by the rule that its code points to, unless that gives it a lemma that is an exception."""
    table, endings = Lexicon.of(readings for _, readings in rules)
    lexicon, rows = table.select(codes)
    sizes, cuts = np.diff(lexicon.first), np.array([cut for cut, _ in rules], np.int32)
    word = np.arange(len(words)).repeat(sizes)
    stems = Strings.spans(words.data, words.offsets[:-1], words.offsets[1:] - cuts.take(codes))
    lemmas = Strings.concat([stems, endings]).take(np.column_stack([word, rows + len(words)]).ravel()).grouped(2)
    sizes[word.compress(is_exception(lemmas))] = 0
    lexicon, rows = lexicon.select(places := np.flatnonzero(sizes))
    return Regular(places, lexicon, lemmas.take(rows))
