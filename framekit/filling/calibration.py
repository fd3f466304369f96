"""One small model of how likely a word is to fit a context, and the cells in which it is right nine times in ten.

The weights and thresholds are printed by tests/benchmarks/filling.py, which also scores each field without them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from framekit.core.judge import Inquiry
from framekit.core.lexeme import Lexeme, lemmas_of
from framekit.filling.counting import MOST_PER_NOUN, Counts, frame_mates, thinning
from framekit.space.space import unit
from framekit.text import commonest, fold
from framekit.translation.usage import Usage, relations_for, target_model

#: A logistic regression; :func:`signs_of` defines each term.
WEIGHTS = {
    "constant": -3.48,
    "likeness": 3.36,
    "rivals": -1.08,
    "attested": 1.73,
    "share": 2.24,
    "kin": 0.64,
    "frame": 1.35,
    "stands in": 2.85,
    "nearness": 1.78,
    "typicality": 5.1,
}
SURE_YES, SURE_NO = 0.9, 0.35
#: A translation that leads its rivals among the noun's kin, with this lift at least, needs only this probability.
_LEADING_LIFT, _LEADING_YES = 3.3, 0.7

#: The likeness of a context's own word, and the likeness from which a word is its near-synonym.
_OWN, _CLOSE = 0.6, 0.3
#: A word with fewer uses is absent from most nouns, whether it fits them or not.
_WELL_KNOWN = 100
#: A word that would have been seen this often, were it as apt as its rivals, has lost the noun to them.
_LOST = 6
#: A verb is well attested with a noun if it has this many uses, and half of those of all the field's words.
_OFTEN = 5
#: A translation with less than this share of another's lift with the noun probably has another sense there.
_OUTDONE = 1 / 3


class Signs(NamedTuple):
    """Arrays of words by questions."""

    terms: dict[str, NDArray]
    #: The word is the context's predicate, or translates it.
    own: NDArray
    #: For each question: its predicate was translated, and perhaps in another sense.
    translated: NDArray
    #: The phrase itself says yes.
    plain: NDArray
    #: The noun's kin say yes.
    leads: NDArray
    #: The cells in which a probability may count as a yes, and as a no.
    may_accept: NDArray
    may_reject: NDArray

    def probability(self, weights: dict[str, float] = WEIGHTS) -> NDArray:
        return expit(sum(weights[name] * term for name, term in self.terms.items()))

    def answers(self, probability: NDArray, sure_yes: float = SURE_YES, sure_no: float = SURE_NO) -> NDArray:
        """Return 1 and 0 for the cells that count, and NaN for the others."""
        # If the translation of a context's own word does not fit it either, no word can be said to have lost.
        held = ((probability >= 0.5) & self.own).any(axis=0) | ~self.translated
        yes = self.plain | (self.leads & (probability >= _LEADING_YES)) | (self.may_accept & (probability >= sure_yes))
        return np.select([yes, self.may_reject & held & (probability <= sure_no)], [1, 0], np.nan)


def field_words(inquiry: Inquiry) -> list[Lexeme]:
    """Return the words that are asked about, and then the field's others, with which they are compared."""
    return list(dict.fromkeys([*inquiry.lexemes, *inquiry.origins]))


def signs_of(inquiry: Inquiry, counts: Counts, *, verbs: bool) -> Signs:
    """Return what the counts say for and against each cell. The rows are :func:`field_words`."""
    seen, factors = counts.seen, thinning(counts.uses)
    above = seen > counts.chance
    kin = np.log((counts.kin + 0.5) / (counts.kin_chance + 0.5))
    own, stated = _own_words(inquiry, kin + np.log((seen + 0.5) / (counts.chance + 0.5)))
    # A use by a word that shares few nouns with the context's own is likely to have another sense.
    likeness = np.where(own, _OWN, np.minimum(_OWN, [(row[:, None] * own).max(axis=0) for row in counts.overlap]))
    predicates = np.unique([question.context.predicate for question in inquiry.questions], return_inverse=True)[1]
    alike = predicates[:, None] == predicates
    np.fill_diagonal(alike, False)
    mates = np.zeros_like(alike)
    for at, others in enumerate(frame_mates(inquiry.questions)):
        mates[others, at] = True

    def taken(among: NDArray, prior: float) -> NDArray:
        """The share that the word takes of some other contexts, leaving out those that no word is seen with."""
        return (above * 1.0 @ among + 0.3 * prior) / (seen.any(axis=0) * 1.0 @ among + prior)

    terms = {
        "constant": np.ones_like(seen),
        "likeness": likeness,
        "rivals": own * np.log(np.maximum(own.sum(axis=0), 1)),
        "attested": likeness * above * np.minimum(seen * factors / MOST_PER_NOUN, 1),
        "share": seen / (seen.sum(axis=0) + 1),
        "kin": kin,
        "frame": taken(mates, 1),
        "stands in": taken(alike, 2),
        "nearness": counts.nearness,
        "typicality": counts.typicality - counts.typicality.max(axis=0),
    }
    alone, close = own & stated & (own.sum(axis=0) == 1), likeness >= _CLOSE
    lift = seen / (counts.chance + 0.5)
    plain = own & (lift >= _OUTDONE * (lift * own).max(axis=0))
    plain &= (above & (seen >= 2 - alone)) | (alone & (seen * factors >= MOST_PER_NOUN))
    if verbs:
        # People do everything, so a verb's own subject need not beat chance. Where nothing translates a context's
        # verb, one that is well attested with the noun stands for it.
        often = seen * factors >= _OFTEN
        plain |= often & (seen >= seen.sum(axis=0) / 2) & (own | (above & stated & ~own.any(axis=0)))
    # Where several words translate the predicate, which of them fits is the very question, and only uses can tell.
    leads = own & stated & counts.known & (kin >= kin.max(axis=0, where=own, initial=np.log(_LEADING_LIFT)))
    may_accept = counts.known & (alone | (close & ~own & above))
    # Where it is not known which word is the context's own, any might be.
    holders = (close & (above | (kin > 0))) | ~stated
    close |= ((counts.overlap >= _CLOSE) & ~np.eye(len(seen), dtype=bool)) @ holders
    may_reject = _telling_silence(inquiry, counts, own, close, verbs=verbs)
    foreign = np.array([one.context.language not in ("", inquiry.language) for one in inquiry.questions])
    return Signs(terms, own, foreign & own.any(axis=0), plain, leads, may_accept, may_reject)


def _telling_silence(inquiry: Inquiry, counts: Counts, own: NDArray, close: NDArray, *, verbs: bool) -> NDArray:
    """Return where a pair's absence can mean no. Near-synonyms, the ``close`` words, share unseen nouns."""
    seen, uses = counts.seen, counts.uses[:, None]
    absent = (seen <= counts.chance) & (counts.complete | (seen > 0)) & counts.known & (uses >= _WELL_KNOWN)
    if_as_apt = (seen.sum(axis=0) - seen) * uses / np.maximum(uses.sum() - uses, 1)
    lost = (if_as_apt >= _LOST * (seen + 1)) & (own | ~close)
    if verbs:
        # Almost anything can be a subject, and the commonest verb can stand for the others, however seldom it does.
        return absent & lost & (uses < uses.max())
    in_source = _overlap_in_source(inquiry)
    comparable = (own & (uses >= _WELL_KNOWN)).any(axis=0) | ~np.isnan(in_source)
    return absent & (lost | (comparable & ~close & ~(in_source >= _CLOSE)))


def _overlap_in_source(inquiry: Inquiry) -> NDArray:
    """Return how far what a word translates shares its nouns with each context's predicate; NaN if it is not known."""
    words, questions = field_words(inquiry), inquiry.questions
    overlap = np.full((len(words), len(questions)), np.nan)
    source = commonest(question.context.language for question in questions)
    if source in ("", inquiry.language) or not (model := target_model(None, source)):
        return overlap
    usage = Usage(model, relations_for((), verbs=False))
    named = {question.context.predicate for question in questions}.union(*inquiry.origins.values()) - {""}
    roots = {one: unit(np.sqrt(seen)) for one in named if (seen := usage.counts(one)[0]).sum() >= _WELL_KNOWN}
    for row, word in enumerate(words):
        if origins := [roots[one] for one in inquiry.origins.get(word, ()) if one in roots]:
            best = {predicate: max(own @ one for one in origins) for predicate, own in roots.items()}
            overlap[row] = [best.get(question.context.predicate, np.nan) for question in questions]
    return overlap


def _own_words(inquiry: Inquiry, lift: NDArray) -> tuple[NDArray, NDArray]:
    """Return which words are each context's own, and where that was stated. Elsewhere the best attested one is."""

    def lemmas(*forms: str) -> set[str]:
        return {fold(lemma) for form in forms if form for lemma in lemmas_of(form)}

    origins = [lemmas(*inquiry.origins.get(word, ())) for word in field_words(inquiry)]
    predicates = [lemmas(question.context.predicate) for question in inquiry.questions]
    stated = np.outer(list(map(bool, origins)), list(map(bool, predicates)))
    own = np.array([[bool(origin & predicate) for predicate in predicates] for origin in origins])
    return np.where(stated, own, lift >= lift.max(axis=0)), stated
