"""Tagged text cut at its verbs and at the edges of clauses, so that a word can be given to the verb it belongs to."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from framekit.corpus import cues, tags
from framekit.corpus.masks import Mask
from framekit.corpus.phrases import ADVERBIAL, Positions, Text
from framekit.corpus.tags import BREAK, Tag, tag_set
from framekit.corpus.tokens import Link

NOWHERE = 0
NAMING = tag_set(Tag.NOUN, Tag.PROPN)
EDGE = tag_set(Tag.DOCUMENT, Tag.SENTENCE, Tag.STOP, Tag.COMMA, Tag.PUNCT, Tag.SCONJ, Tag.CCONJ)
_VERBAL = tag_set(Tag.VERB, Tag.AUX)
_BEFORE_NOUN = tag_set(Tag.ADJ, Tag.NOUN, Tag.PROPN)


@dataclass(frozen=True)
class Clauses(Text):
    """A whole shard with its cues. A *post* is a verb, an auxiliary or the edge of a clause."""

    reading_cues: NDArray[np.uint64]

    @cached_property
    def tags(self) -> NDArray[np.uint8]:
        return self.reading_tags.take(self.tokens)

    @cached_property
    def _features(self) -> NDArray[np.uint32]:
        return self.reading_features.take(self.tokens)

    @cached_property
    def _cues(self) -> NDArray[np.uint32]:
        return self.reading_cues.astype(np.uint32).take(self.tokens)

    @cached_property
    def _cues_in_use(self) -> int:
        return int(np.bitwise_or.reduce(self.reading_cues))

    @cached_property
    def verbs(self) -> Positions:
        return np.flatnonzero(self.tags == Tag.VERB)

    def features(self, at: Positions) -> NDArray[np.uint32]:
        return self._features.take(at, mode="clip")

    def tag(self, at: Positions) -> NDArray[np.uint8]:
        return self.tags.take(at, mode="clip")

    def cued(self, at: Positions, cue: int) -> Mask:
        return self._cues.take(at, mode="clip") & cue != 0 if cue & self._cues_in_use else np.zeros(len(at), bool)

    def number(self, at: Positions, field: tuple[int, int]) -> NDArray[np.uint8]:
        """Return one of the small numbers among the cues."""
        return (self._cues.take(at, mode="clip") >> field[0] & field[1]).astype(np.uint8)

    def with_cue(self, cue: int) -> Positions:
        return np.flatnonzero(self._cues & cue != 0) if cue & self._cues_in_use else np.empty(0, np.intp)

    def is_parsed(self, at: Positions) -> Mask:
        return np.zeros(len(at), bool) if self.arcs is None else self.arcs["link"][at] != Link.UNPARSED

    def linked(self, *links: Link) -> tuple[Positions, Positions]:
        """Return the verbs that have a dependent by one of these links, and the dependents."""
        if self.arcs is None:
            return np.empty(0, np.intp), np.empty(0, np.intp)
        at = np.flatnonzero(np.isin(self.arcs["link"], links, kind="table"))
        heads = at + self.arcs["head"][at]
        kept = (self.tag(heads) == Tag.VERB) & (heads != at)
        return heads[kept], at[kept]

    def is_finite(self, at: Positions) -> Mask:
        return ~self.has(at, tags.NONFINITE | tags.PARTICIPLE)

    def is_attribute(self, at: Positions) -> Mask:
        """Whether each word is a participle before its noun: *в открытое окно*."""
        if not self.language.free_order:
            return np.zeros(len(at), bool)
        found = self.has(at, tags.PARTICIPLE)
        at = at[found]
        found[found] = _BEFORE_NOUN.take(self.tag(at + 1)) & self.agree(at, at + 1) & ~self.has(at, tags.PREDICATIVE)
        return found

    def is_in_number(self, at: Positions) -> Mask:
        """Whether each token is a mark within a number: *3,5*, *am 3. Mai*."""
        ordinal = (self.tag(at) == Tag.STOP) & (self.tag(at + 1) == Tag.NOUN) & self.language.capital_nouns
        return (self.tag(at - 1) == Tag.NUM) & ((self.tag(at + 1) == Tag.NUM) | ordinal) & ~BREAK.take(self.tag(at))

    @cached_property
    def is_sentence_end(self) -> Mask:
        found = self.tags <= Tag.STOP
        stops = np.flatnonzero(found)
        found[stops[self.is_in_number(stops)]] = False
        return found

    @cached_property
    def _is_post(self) -> Mask:
        posts = (EDGE | _VERBAL).take(self.reading_tags)
        posts |= (self.reading_cues & cues.RELATIVE != 0) & (self.reading_tags == Tag.PRON)
        found = (posts & (self.reading_cues & cues.QUOTE == 0)).take(self.tokens)
        figures = np.flatnonzero(self.tags == Tag.NUM)
        found[figures[self.is_in_number(figures + 1)] + 1] = False
        at = np.flatnonzero((self.tags == Tag.CCONJ) | (self.tags == Tag.COMMA))
        before, after = self.tag(at - 1), self.tag(at + 1)
        # "Long and sharp" and "bread and salt" do not end a clause.
        nouns = NAMING.take(before) & NAMING.take(after) & self.language.verb_final
        found[at[nouns | ((before == Tag.ADJ) & (after == Tag.ADJ))]] = False
        # Nor does one word in brackets.
        at = np.flatnonzero(self.tags[:-2] == Tag.PUNCT)
        at = at[(self.tag(at + 2) == Tag.PUNCT) & ~found[at + 1] & NAMING.take(self.tag(at - 1))]
        found[at] = found[at + 2] = False
        found[[0, -1]] = True
        return found

    @cached_property
    def _posts(self) -> Positions:
        return np.flatnonzero(self._is_post)

    @cached_property
    def _posts_so_far(self) -> NDArray[np.int32]:
        return np.cumsum(self._is_post, dtype=np.int32)

    def post_before(self, at: Positions) -> Positions:
        return self._posts.take(self._posts_so_far.take(at - 1, mode="clip") - 1)

    def post_after(self, at: Positions) -> Positions:
        return self._posts.take(self._posts_so_far.take(at, mode="clip"), mode="clip")

    def verb_before(self, at: Positions) -> Positions:
        """Return the verb that the clause of each place has before it, or ``NOWHERE``."""
        post = self.post_before(at)
        post = np.where(self.is_attribute(post), self.post_before(post), post)
        return post * (self.tag(post) == Tag.VERB)

    def verb_after(self, at: Positions) -> Positions:
        """Return the next verb of each place's clause, past its auxiliaries, or ``NOWHERE``."""
        post, assisted = self.post_after(at), np.zeros(len(at), bool)
        for _ in range(3):
            auxiliary = self.tag(post) == Tag.AUX
            moving = np.flatnonzero(auxiliary | self.is_attribute(post))
            following = self.post_after(post[moving])
            if not self.language.has_case:
                following *= ~auxiliary[moving] | (following == self.skip(post[moving], 1, ADVERBIAL))
            post[moving] = following
            assisted |= auxiliary
        return post * ((self.tag(post) == Tag.VERB) & ~(assisted & self.is_finite(post) & self.language.free_order))

    def verb_of_bracket(self, at: Positions) -> Positions:
        """In a verb-final language, return the verb that closes each place's clause, or else the one that opens it."""
        opening, closing = self.verb_before(at), self.verb_after(at)
        # A clause that has had no verb yet goes on after "and".
        joiner = self.post_after(at)
        open_ = np.flatnonzero((opening == NOWHERE) & (self.tag(joiner) == Tag.CCONJ))
        further = self.verb_after(joiner[open_])
        closing[open_] = further * (further > joiner[open_] + 1)
        return np.where(closing != NOWHERE, closing, opening * self.is_finite(opening))
