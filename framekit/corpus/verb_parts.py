"""The particles and reflexives that make another verb of a verb: *fall off*, *fiel … ab*, *s'effondrer*."""

import numpy as np

from framekit.corpus import cues
from framekit.corpus.clauses import EDGE, NAMING, NOWHERE, Clauses
from framekit.corpus.obliques import is_path
from framekit.corpus.phrases import ADVERBIAL, Positions, before_phrase
from framekit.corpus.relations import Pairs, join_pairs
from framekit.corpus.tags import Tag, tag_set
from framekit.corpus.tokens import Link

_OPENS_PHRASE = NAMING | tag_set(Tag.ADJ, Tag.DET, Tag.NUM, Tag.PRON)
_AFTER_CLITIC = ADVERBIAL | tag_set(Tag.PRON, Tag.AUX)


def find_particles(text: Clauses) -> Pairs:
    """Return the verbs that have a particle, and their particles."""
    at = text.with_cue(cues.PARTICLE)
    at = at[(text.tag(at) != Tag.VERB) & ~NAMING.take(text.tag(at))]
    verbs = (_closing if text.language.verb_final else _following)(text, at)
    kept = (verbs != NOWHERE) & ~text.is_parsed(verbs)
    # Treebanks call some of the listed particles adverbs: fall down, fiel herab.
    heads, adverbs = text.linked(Link.ADVERB)
    listed = text.cued(adverbs, cues.PARTICLE) & (adverbs > heads) & ~text.cued(adverbs + 1, cues.NOMINAL)
    return join_pairs(text.linked(Link.PARTICLE), (heads[listed], adverbs[listed]), (verbs[kept], at[kept]))


def _closing(text: Clauses, at: Positions) -> Positions:
    verbs = text.verb_before(at)
    last = EDGE.take(text.tag(at + 1)) | text.cued(at + 1, cues.COMPARING)
    # Neither of "auf und ab" is part of the verb.
    paired = ((text.tag(at + 1) == Tag.CCONJ) & text.cued(at + 2, cues.PARTICLE) & EDGE.take(text.tag(at + 3))) | (
        (text.tag(at - 1) == Tag.CCONJ) & text.cued(at - 2, cues.PARTICLE)
    )
    return verbs * (last & ~paired & (text.is_finite(verbs) | (text.tag(text.post_before(verbs)) != Tag.AUX)))


def _following(text: Clauses, at: Positions) -> Positions:
    before, tag = at - 1, text.tag(at - 1)
    has_object = _OPENS_PHRASE.take(text.tag(at + 1))
    # The object may come between: picked it up, took his hat off.
    verbs = np.where(tag == Tag.PRON, before - 1, np.where(NAMING.take(tag), before_phrase(text, before), before))
    preposition = np.where(verbs == before, is_path(text, at) | (has_object & (text.tag(at) == Tag.ADP)), has_object)
    preposition |= text.cued(at, cues.LEADING) & text.cued(at + 1, cues.NOMINAL)
    preposition |= (text.tag(at) == Tag.ADP) & ~EDGE.take(text.tag(at + 1)) & (text.tag(at + 1) != Tag.ADP)
    paired = (text.tag(at + 1) == Tag.CCONJ) & text.cued(at + 2, cues.PARTICLE)
    return verbs * ((text.tag(verbs) == Tag.VERB) & ~preposition & ~paired)


def find_reflexives(text: Clauses) -> Pairs:
    """Return the verbs that have a reflexive pronoun, and the pronouns."""
    language = text.language
    at = text.with_cue(cues.REFLEXIVE | cues.OBJECT_PERSON[1] << cues.OBJECT_PERSON[0])
    person = text.number(at, cues.OBJECT_PERSON)
    if language.verb_final:
        opener = text.post_before(at)
        subjects = [opener - 1, opener + 1, at - 1, at + 1]
    else:
        subjects = [text.skip(at, -1, ADVERBIAL)]
    reflexive = text.cued(at, cues.REFLEXIVE)
    for subject in subjects:
        reflexive |= (text.number(subject, cues.SUBJECT_PERSON) == person) & (person != 0)
    at = at[reflexive & ((text.tag(at - 1) != Tag.ADP) | language.syntax.proclitic)]
    if language.verb_final:
        verbs = text.verb_before(at)
        verbs = np.where((verbs == at - 1) & text.is_finite(verbs), verbs, text.verb_of_bracket(at))
    else:
        verbs = text.skip(at, 1, _AFTER_CLITIC) if language.syntax.proclitic else at - 1
    kept = (text.tag(verbs) == Tag.VERB) & ~text.is_parsed(verbs)
    heads, objects = text.linked(Link.OBJECT, Link.OBLIQUE, Link.EXPLETIVE)
    own = np.isin(objects, at)
    return join_pairs(text.linked(Link.REFLEXIVE), (heads[own], objects[own]), (verbs[kept], at[kept]))
