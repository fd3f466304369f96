"""One small model of how likely a word is to fit a context, and the cells in which it is right nine times in ten.

The weights and thresholds are printed by tests/benchmarks/filling.py, which also scores each field without them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.core.judge import Inquiry
from framekit.core.lexeme import Lexeme, lemmas_of
from framekit.filling.counting import MOST_PER_NOUN, Counts, frame_mates, thinning
from framekit.filling.likeness import to_predicates
from framekit.text import fold

#: A logistic regression; :func:`signs_of` defines each term.
WEIGHTS = {
    "constant": -3.74,
    "own verb": 2.03,
    "likeness": 5.21,
    "assumed likeness": 3.31,
    "stands in": 2.76,
    "lift": 0.38,
    "share": 2.07,
    "kin": 0.36,
    "rivals": 1.03,
    "few rivals": -1.16,
    "synonym seen": 0.35,
    "nearness": 3.12,
    "breadth": 4.1,
    "rarity": 0.77,
}
#: The probability from which a yes counts, and up to which a no does: for any word, and for an unlike one.
SURE = 0.95, 0.2, 0.3

#: The usual likeness of a translation to its predicate, and of any word of the field; and the most for an unlike one.
_TRANSLATION, _ANY_WORD, _UNLIKE = 0.5, 0.3, 0.4
#: One of several translations must be seen this often with a noun, or some times if that is strikingly above chance.
#: Two uses are enough if they are striking and no rival has the noun, or if they are a twentieth of the word's.
_OFTEN, _SOME, _STRIKING = 10, 4, 30
#: A noun whose vector is no nearer to the word's may have strayed into its frame.
_NEAR = 0.2
#: A word with fewer uses is absent from most nouns, apt or not. In a source with fewer pairs, it needs more.
_WELL_KNOWN, _LARGE_SOURCE = 50, 200_000


class Signs(NamedTuple):
    """Arrays of words by questions."""

    terms: dict[str, NDArray]
    #: The word is known to be the context's predicate, or to translate it.
    own: NDArray
    #: It is known to take quite other nouns than the predicate.
    unlike: NDArray
    #: The context's own phrase is attested, which needs no estimate.
    plain: NDArray
    #: The word is well known, and is seen with the noun, or else is near it and common with its kin.
    supported: NDArray
    #: The source could have shown the pair, and has the word with the noun and its kin hardly more than by chance.
    absent: NDArray

    def probability(self, weights: dict[str, float] = WEIGHTS) -> NDArray:
        return (1 + np.tanh(sum(weights[name] * term for name, term in self.terms.items()) / 2)) / 2

    def answers(self, probability: NDArray, sure: tuple[float, float, float] = SURE) -> NDArray:
        """Return 1 and 0 for the cells that count, and NaN for the others."""
        yes = self.plain | (self.supported & (probability >= sure[0]))
        no = self.absent & (probability <= np.where(self.unlike, sure[2], sure[1]))
        return np.select([yes, no], [1, 0], np.nan)


def field_words(inquiry: Inquiry) -> list[Lexeme]:
    """Return the words that are asked about, and then the field's others, with which they are compared."""
    return list(dict.fromkeys([*inquiry.lexemes, *inquiry.origins]))


def signs_of(inquiry: Inquiry, counts: Counts, *, verbs: bool) -> Signs:
    """Return what the counts say for and against each cell. The rows are :func:`field_words`."""
    seen, uses, factors = counts.seen, counts.uses[:, None], thinning(counts.uses)
    above, (own, placed) = seen > counts.chance, _own_words(inquiry)
    predicates = np.array([question.context.predicate for question in inquiry.questions])
    native = np.array([question.context.language in ("", inquiry.language) for question in inquiry.questions])
    likeness = to_predicates(counts.concepts, inquiry, verbs=verbs)
    # Anyone can type a context, so with a noun that it lacks the predicate itself is no surer than a translation.
    likeness = np.where(own & native, np.where(seen > 0, 1, _TRANSLATION), likeness)
    # Where nobody has said what translates the predicate, a word that is as like it as a translation stands for it.
    in_sense = own | (~placed & (likeness >= _TRANSLATION)) | (predicates == "")

    # Where likeness is not measured: the overlap with the own word, and the share of the predicate's contexts.
    to_own = np.array([(row[:, None] * own).max(axis=0) for row in counts.overlap])
    assumed = np.where(placed, np.maximum(to_own, own) * np.where(native, 1, _TRANSLATION), _ANY_WORD)
    alike = (predicates[:, None] == predicates) * seen.T.any(axis=1, keepdims=True) * (1 - np.eye(len(predicates)))
    stands_in = (above - _ANY_WORD) @ alike / (alike.sum(axis=0) + 2)

    # A frame's nouns mostly take the same words, so sparse signs are averaged over them.
    frame = np.eye(len(predicates))
    for at, mates in enumerate(frame_mates(inquiry.questions)):
        frame[mates, at] = 1
    mean, kin = frame / frame.sum(axis=0), np.log((counts.kin + 0.5) / (counts.kin_chance + 0.5))
    terms = {
        "constant": 1,
        "own verb": in_sense & verbs & ((seen > 0) | (kin > 0)),
        "likeness": np.nan_to_num(likeness),
        "assumed likeness": assumed * np.isnan(likeness),
        "stands in": stands_in * np.isnan(likeness),
        "lift": np.log((seen * factors + 0.5) / (counts.chance * factors + 0.5)),
        "share": seen / (seen.sum(axis=0) + 1) @ mean,
        "kin": kin @ mean,
        "rivals": (kin - kin.max(axis=0)) @ mean,
        "few rivals": 1 / len(seen),
        "synonym seen": [(row[:, None] * above).max(axis=0) for row in counts.overlap * (1 - np.eye(len(seen)))],
        "nearness": counts.nearness @ mean,
        "breadth": counts.breadth[:, None],
        "rarity": np.log(300 / np.clip(uses, 30, 300)),
    }
    terms_by_cell = {name: np.zeros_like(seen) + term for name, term in terms.items()}

    repeated = seen * factors >= MOST_PER_NOUN
    sole = own & (own.sum(axis=0) == 1) & (above | repeated)
    if_striking = np.where(seen == seen.sum(axis=0), 2, _SOME)
    enough = np.clip(uses / 20, 2, np.where(seen > _STRIKING * counts.chance, if_striking, _OFTEN))
    # Three standard deviations of a count that is due to chance. A small source must do with less.
    clearly = seen > counts.chance + 3 * np.sqrt(counts.chance) * min(counts.size / _LARGE_SOURCE, 1)
    often = in_sense & clearly & (seen >= enough) & (repeated | (factors == 1))
    estimable = counts.known & (uses * min(counts.size / _LARGE_SOURCE, 1) >= _WELL_KNOWN)
    supported = estimable & ((seen > 0) | ((kin > np.log(2)) & (counts.nearness > _NEAR)))
    # The context was written for its predicate, and almost anything can be a subject of its verb.
    spared = (own & native) | (in_sense & verbs)
    absent = estimable & ~spared & ~above & (kin @ mean < np.log(1.5)) & _silence_tells(counts, frame)
    unlike = ~own & (np.where(np.isnan(likeness) & placed, assumed, likeness) < _UNLIKE)
    unlike &= counts.size >= _LARGE_SOURCE
    return Signs(terms_by_cell, own, unlike, sole | often, supported, absent)


def _silence_tells(counts: Counts, frame: NDArray) -> NDArray:
    """Return where a pair would have shown itself, were it in use."""
    seen, uses = counts.seen, counts.uses[:, None]
    # The noun's usual word crowds out a far rarer one even where that fits, and a far more general one too.
    usual = np.where(seen.any(axis=0), counts.uses[seen.argmax(axis=0)], uses)
    if_as_apt = ((seen.sum(axis=0) - seen) * uses / np.maximum(uses.sum() - uses, 1)) @ frame
    competes = ((uses > usual / 10) | (if_as_apt > 6)) & (uses < usual * 5)
    return competes & (counts.complete | (seen > 0))


def _own_words(inquiry: Inquiry) -> tuple[NDArray, NDArray]:
    """Return which words are each context's own, and where both that and the word's own origin were stated."""

    def lemmas(*forms: str) -> set[str]:
        return {fold(lemma) for form in forms if form for lemma in lemmas_of(form)}

    origins = [lemmas(*inquiry.origins.get(word, ())) for word in field_words(inquiry)]
    predicates = [lemmas(question.context.predicate) for question in inquiry.questions]
    own = np.array([[bool(origin & predicate) for predicate in predicates] for origin in origins])
    return own, np.outer(list(map(bool, origins)), own.any(axis=0))
