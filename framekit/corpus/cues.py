"""What a reading tells of its clause, beyond its class: which of the lists of its language's syntax hold it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from framekit.corpus import tags
from framekit.corpus.attachment_weights import load_weights
from framekit.corpus.languages import Grammar
from framekit.corpus.lexicon import Lexicon
from framekit.corpus.spelling import lowered
from framekit.strings import Strings

_LISTS = ("conjoining", "nominal", "comparing", "partitive", "leading", "trailing", "relatives", "particles", "paths")
CONJOINING, NOMINAL, COMPARING, PARTITIVE, LEADING, TRAILING, RELATIVE, PARTICLE, PATH = (1 << n for n in range(9))
MOVING, REFLEXIVE, CONTRACTED = 1 << 9, 1 << 10, 1 << 11
#: Small numbers, as a shift and a mask: the person of a subject, and of a pronoun that may be its reflexive; the
#: gender that a determiner shows; the case that an annotated file gives. 0 is none.
SUBJECT_PERSON, OBJECT_PERSON, GENDER, CASE = (12, 7), (15, 7), (18, 3), (20, 63)
QUOTE, FIXED, STATIVE = 1 << 26, 1 << 29, 1 << 30
#: How unlikely a noun or a verb is to be one, out of context.
DOUBT = (27, 3)
#: Where the numbers of a lemma and of its last letters stand, among the words that the weights know.
LEMMA_SHIFT, ENDING_SHIFT = 32, 48
ENDING_LETTERS = 3
_DOUBTFUL = (0.95, 0.7, 0.35)
_QUOTES = '" « » “ ” „ ‘ ‚ ` %'

#: The cases of Universal Dependencies.
CASE_NAMES = (
    "",
    *tags.CASES,
    *"Abs Erg Voc Par Dis Ess Tra Com Abe Cau Ben Cns Cmp Equ Lat Ter Ine Ill Ela Add Ade All Abl".split(),  # noqa: SIM905
    *("Sup", "Spl", "Del", "Sub", "Sbl", "Sbe", "Per", "Tem"),
)


def find_cues(lexicon: Lexicon, entries: Strings, lemmas: Strings, language: Grammar) -> NDArray[np.uint64]:
    """Return the cues of the readings of ``entries``, given the lemma of each. Bare forms are in lower case."""
    syntax = language.syntax
    listed = [(getattr(syntax, name), 1 << bit) for bit, name in enumerate(_LISTS)]
    listed += [(syntax.reflexives, REFLEXIVE), (syntax.fixed, FIXED), (_QUOTES, QUOTE)]
    listed.append((" ".join(form for form, own in syntax.spellings.items() if own.endswith("+")), CONTRACTED))
    for person, (subjects, objects) in enumerate(syntax.reflexive_with.items(), start=1):
        listed += [(subjects, person << SUBJECT_PERSON[0]), (objects, person << OBJECT_PERSON[0])]
    listed += [(own, tags.GENDERS.index(gender) + 1 << GENDER[0]) for gender, own in syntax.genders.items()]
    by_form: dict[str, int] = defaultdict(int)
    for words, cue in listed:
        for word in words.split():
            for spelling in {word, word.replace("'", "’")}:
                by_form[spelling] |= cue
    forms = entries.before("\t")
    annotated = forms.sizes < entries.sizes
    cues = _look_up(lowered(forms) if annotated.any() else forms, by_form).repeat(np.diff(lexicon.first))
    cues |= _look_up(lemmas, dict.fromkeys(syntax.moving.split(), MOVING))
    cues |= _look_up(lemmas, dict.fromkeys(syntax.stative.split(), STATIVE))
    cues |= _doubts(lexicon) << DOUBT[0]
    if annotated.any():
        fields, given = entries.take(annotated).split("\t")[0], np.zeros(len(entries), np.uint32)
        upos, feats = (fields.take(np.arange(column, len(fields), 4)) for column in (2, 3))
        given[annotated] = feats.convert(_case, np.uint32) << CASE[0]
        # A language whose reflexives are not listed has them only where the tree says so.
        if syntax.reflexives:
            reflexive = upos.among(["PRON"]) & feats.convert(lambda own: "Reflex=Yes" in own)
            given[annotated] |= reflexive * np.uint32(REFLEXIVE)
        cues |= given.repeat(np.diff(lexicon.first))
    return with_words(cues, lemmas, load_weights(syntax.weights).words)


def with_words(cues: NDArray[np.unsignedinteger], lemmas: Strings, words: Sequence[str]) -> NDArray[np.uint64]:
    """Put above each reading's cues the places of its lemma and of the lemma's ending among ``words``, from 1."""
    found = cues.astype(np.uint32).astype(np.uint64)
    places = (Strings.concat([lemmas, _endings(lemmas)]).places_in(words) + 1).astype(np.uint64)
    found |= places[: len(lemmas)] << LEMMA_SHIFT | places[len(lemmas) :] << ENDING_SHIFT
    return found


def _endings(words: Strings) -> Strings:
    starts, is_inside = words.offsets[1:].astype(np.intp), np.append(words.data & 0xC0 == 0x80, False)
    for _ in range(ENDING_LETTERS):
        starts -= 1
        while (inside := is_inside.take(starts, mode="clip")).any():
            starts -= inside
    return Strings.spans(words.data, np.maximum(starts, words.offsets[:-1]), words.offsets[1:])


def _case(feats: str) -> int:
    found = re.search(r"(?:^|\|)Case=(\w+)(?:\||$)", feats)
    return CASE_NAMES.index(found[1]) if found and found[1] in CASE_NAMES else 0


def _doubts(lexicon: Lexicon) -> NDArray[np.uint32]:
    probability, doubts = np.exp(lexicon.log_probability), np.zeros(len(lexicon.tag), np.uint32)
    total = np.add.reduceat(probability, lexicon.first[:-1])
    for own in (lexicon.tag == tags.Tag.NOUN, lexicon.tag == tags.Tag.VERB):
        share = np.add.reduceat(probability * own, lexicon.first[:-1]) / total
        doubts[own] = np.digitize(share, _DOUBTFUL).repeat(np.diff(lexicon.first))[own]
    return doubts


def _look_up(words: Strings, values: Mapping[str, int]) -> NDArray[np.uint32]:
    return np.array([*values.values(), 0], np.uint32).take(words.places_in(values))
