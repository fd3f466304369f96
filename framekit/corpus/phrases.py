"""Tagged text, and the noun phrases around given places in it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from framekit.corpus import tags
from framekit.corpus.languages import Grammar
from framekit.corpus.masks import Mask, either, only
from framekit.corpus.tags import NOMINATIVE, Tag, tag_set

Positions = NDArray[np.intp]

ADVERBIAL = tag_set(Tag.ADV, Tag.PART)
NOMINAL = tag_set(Tag.NOUN, Tag.PROPN, Tag.PRON)
_REACH = 6
_IN_VERB_GROUP = tag_set(Tag.ADV, Tag.PART, Tag.AUX)
IN_NOUN_GROUP = tag_set(Tag.ADJ, Tag.DET, Tag.NUM)
_NOUN_OR_NAME = tag_set(Tag.NOUN, Tag.PROPN)


@dataclass(frozen=True)
class Text:
    """A shard of readings. Only the tokens near the predicates in question are ever looked at."""

    tokens: NDArray[np.int32]
    arcs: NDArray[np.void] | None
    reading_tags: NDArray[np.uint8]
    reading_features: NDArray[np.uint32]
    language: Grammar

    def tag(self, at: Positions) -> NDArray[np.uint8]:
        return self.reading_tags.take(self.tokens.take(at, mode="clip"))

    def features(self, at: Positions) -> NDArray[np.uint32]:
        return self.reading_features.take(self.tokens.take(at, mode="clip"))

    def has(self, at: Positions, features: int | NDArray[np.integer]) -> Mask:
        return self.features(at) & features != 0

    def agree(self, one: Positions, other: Positions) -> Mask:
        return self.has(one, self.features(other) & self.language.agreement)

    def reach(
        self, start: Positions, step: int, passable: Callable[[Positions], Mask], most: int = _REACH
    ) -> Positions:
        """Return the first place beyond ``start`` that is not passable, a few tokens away at most."""
        at = start + step
        moving = np.flatnonzero(passable(at))
        places = at.take(moving)
        for left in reversed(range(most)):
            places += step
            at[moving] = places
            if not (left and len(moving)):
                break
            moving, places = only(passable(places), moving, places)
        return at

    def skip(self, start: Positions, step: int, classes: Mask) -> Positions:
        return self.reach(start, step, lambda at: classes.take(self.tag(at)))


def head_of_compound(text: Text, nouns: Positions) -> Positions:
    """Return the last of each run of nouns, in a language where that is the head."""
    if not text.language.noun_compounds:
        return nouns
    return either(text.tag(nouns) == Tag.NOUN, text.skip(nouns, 1, tag_set(Tag.NOUN)) - 1, nouns)


def before_phrase(text: Text, nouns: Positions) -> Positions:
    """Return the place before each noun's determiners and adjectives."""
    return text.skip(nouns, -1, IN_NOUN_GROUP | (_NOUN_OR_NAME & text.language.noun_compounds))


def free_cells(text: Text, nouns: Positions) -> NDArray[np.uint32]:
    """Return the cells left to each noun by its adjective and its determiner, and none after a preposition."""
    own, before = text.features(nouns) & text.language.agreement, before_phrase(text, nouns)
    for at in (nouns - 1, before + 1) if text.language.has_case else ():
        agreed = own & text.features(at)
        own = either(IN_NOUN_GROUP.take(text.tag(at)) & (agreed != 0), agreed, own)
    return own * (text.tag(before) != Tag.ADP)


def is_oblique_pronoun(text: Text, at: Positions) -> Mask:
    return (text.tag(at) == Tag.PRON) & ~text.has(at, NOMINATIVE)


def noun_before(text: Text, at: Positions) -> Positions:
    """Return the head of the phrase before each predicate: *ветви деревьев*, *the branches of the trees*."""
    language = text.language

    def in_verb_group(places: Positions) -> Mask:
        return _IN_VERB_GROUP.take(text.tag(places)) | is_oblique_pronoun(text, places)

    def last_word(places: Positions) -> Positions:
        return text.skip(places + 1, -1, tag_set(Tag.ADJ)) if language.adjective_steps[0] < 0 else places

    nouns = last_word(text.reach(at, -1, in_verb_group))
    for _ in range(2):
        before = before_phrase(text, nouns)
        governed = text.tag(before) == Tag.ADP
        heads = last_word(before - governed)
        owner = text.has(nouns, tags.GENITIVE) & language.has_case
        dependent = _NOUN_OR_NAME.take(text.tag(nouns)) & (governed | owner)
        nouns = either(dependent & (text.tag(heads) == Tag.NOUN), heads, nouns)
    return nouns


def noun_after(text: Text, at: Positions) -> Positions:
    """Return the head of the phrase after each predicate."""

    def before_head(places: Positions) -> Mask:
        tag = text.tag(places)
        passed = (IN_NOUN_GROUP | ADVERBIAL).take(tag) | is_oblique_pronoun(text, places)
        if text.language.noun_compounds:
            passed |= _NOUN_OR_NAME.take(tag) & text.has(places + 1, tags.GENITIVE) & ~text.has(places + 1, NOMINATIVE)
        return passed

    return head_of_compound(text, text.reach(at, 1, before_head))
