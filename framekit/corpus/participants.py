"""Every verb's subject, object and obliques: from the tree where there is one, and by word order elsewhere."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.corpus import cues, tags
from framekit.corpus.attachment import attach
from framekit.corpus.attachment_weights import load_weights
from framekit.corpus.clauses import NOWHERE, Clauses
from framekit.corpus.masks import either, only
from framekit.corpus.obliques import find_phrases, is_path
from framekit.corpus.phrases import ADVERBIAL, Positions, before_phrase
from framekit.corpus.relations import Pairs, find_pairs
from framekit.corpus.tags import CASES, Tag, cells, tag_set
from framekit.corpus.tokens import Link

ROLES = ("subject", "object", "oblique")
#: The bits of a noun phrase's ``shape``. Above them stands the gender that its determiner shows, from 1.
PLURAL, BARE, GENDER_SHIFT = 1, 2, 2
#: ``noun`` and ``preposition`` count from the verb's place; the preposition is ``width`` words long, perhaps none.
#: ``case`` points into ``cues.CASE_NAMES``, as does ``rival``, a second case that the form allows.
PARTICIPANT = np.dtype(
    [("verb", np.int32), ("noun", np.int16), ("preposition", np.int16)]
    + [(name, np.uint8) for name in ("width", "role", "case", "rival", "shape")]
)

_PREFERRED_CASES = ("Dat", "Gen", "Loc", "Acc", "Ins")
_SINGULAR = cells(CASES, tags.GENDERS[:3])
_MODIFYING = tag_set(Tag.ADJ, Tag.DET)
_DETERMINING = tag_set(Tag.DET, Tag.NUM)


class Found(NamedTuple):
    """Where each verb, its noun and the noun's preposition stand. ``NOWHERE`` is no preposition."""

    verbs: Positions
    nouns: Positions
    prepositions: Positions


def find_participants(text: Clauses) -> NDArray[np.void]:
    """Return a row for each noun that is a participant of a verb, in the order of the verbs."""
    found = find_roles(text)
    found["subject"] = _unmarked(*_with_understood(text, *found["subject"][:2]))
    taken = np.zeros(len(text.tokens), bool)
    taken[found["oblique"].nouns] = True
    for role in ROLES[:2]:
        found[role] = Found(*np.compress(~taken[found[role].nouns], found[role], axis=1))
    rows = np.concatenate([_rows(text, role, *found[role]) for role in ROLES])
    return rows.take(np.argsort(rows["verb"], kind="stable"))


def find_roles(text: Clauses) -> dict[str, Found]:
    """Return the verbs' own nouns by role. Rules find the subjects and objects that the weights did not learn."""
    weights = load_weights(text.language.syntax.weights)
    phrases = find_phrases(text, weights.roles)
    heads, roles = attach(text, phrases, weights)
    paths = is_path(text, phrases.prepositions)
    heads[paths], roles[paths] = phrases.left[paths], weights.roles.index("oblique")
    sure = (heads != NOWHERE) & ~text.is_parsed(heads)
    verbs, found = text.verbs, {"oblique": _parsed_obliques(text)}
    for role in ROLES[:2]:
        found[role] = _unmarked(
            *find_pairs(text, role, verbs.compress(text.is_parsed(verbs)) if role in weights.roles else verbs)
        )
    for number, role in enumerate(weights.roles):
        learned = np.compress(sure & (roles == number), [heads, phrases.nouns, phrases.prepositions], axis=1)
        found[role] = Found(*np.hstack([learned, found[role]]))
    return found


def _unmarked(verbs: Positions, nouns: Positions) -> Found:
    return Found(verbs, nouns, np.full(len(verbs), NOWHERE))


def _with_understood(text: Clauses, heads: Positions, nouns: Positions) -> Pairs:
    """Add the subjects that a verb shares with the one before, or has through a relative pronoun."""
    verbs, subject_of = text.verbs, np.full(len(text.tokens), NOWHERE, np.int32)
    subject_of[heads] = nouns
    at = verbs.compress((subject_of[verbs] == NOWHERE) & text.is_finite(verbs) & ~text.has(verbs, tags.PERSONAL))
    before = text.skip(at, -1, ADVERBIAL)
    before -= text.cued(before, cues.REFLEXIVE)
    joined = np.flatnonzero(text.tag(before) == Tag.CCONJ)
    first = text.verb_before(before[joined])
    relative = text.cued(before, cues.RELATIVE) & (text.tag(before) == Tag.PRON) & text.has(before, tags.NOMINATIVE)
    found = (before - 1 - (text.tag(before - 1) == Tag.COMMA)) * relative
    found[joined] = subject_of[first] * text.is_finite(first)
    at, found = only(text.tag(found) == Tag.NOUN, at, found)
    # The noun before a relative pronoun may be in any case.
    agreeing = [text.has(found, own) & text.has(at, own) for own in (cells(CASES[:4], [one]) for one in tags.GENDERS)]
    kept = np.any(agreeing, axis=0)
    return np.append(heads, at[kept]), np.append(nouns, found[kept])


def _parsed_obliques(text: Clauses) -> Found:
    verbs, nouns = text.linked(Link.OBLIQUE)
    kept = text.tag(nouns) == Tag.NOUN
    if text.arcs is None:
        return Found(verbs, nouns, nouns)
    markers = np.flatnonzero(text.arcs["link"] == Link.CASE)
    # An English possessive 's is linked as a preposition is.
    markers = markers[text.tag(markers) != Tag.PART]
    marker_of = np.full(len(text.tokens), NOWHERE)
    marker_of[markers + text.arcs["head"][markers]] = markers
    prepositions = marker_of[nouns[kept]]
    # "Près de" hangs by its first word.
    return Found(
        verbs[kept],
        nouns[kept],
        prepositions + text.cued(prepositions, cues.LEADING) * (text.tag(prepositions + 1) == Tag.ADP),
    )


def _rows(text: Clauses, role: str, verbs: Positions, nouns: Positions, prepositions: Positions) -> NDArray[np.void]:
    rows = np.zeros(len(verbs), PARTICIPANT)
    rows["verb"], rows["noun"], rows["role"] = verbs, nouns - verbs, ROLES.index(role)
    before, marked = before_phrase(text, nouns), prepositions != NOWHERE
    own = text.features(nouns) & text.language.agreement
    governing = text.features(prepositions) * marked
    for other in (governing, *(text.features(at) * _MODIFYING.take(text.tag(at)) for at in (before + 1, nouns - 1))):
        own = either(own & other != 0, own & other, own)
    if role == "oblique":
        leading = marked & text.cued(prepositions - 1, cues.LEADING)
        rows["width"] = marked * (1 + leading + text.cued(prepositions + 1, cues.TRAILING))
        rows["preposition"] = (prepositions - leading - verbs) * marked
        rows["case"], rows["rival"] = _cases(text, nouns, own)
    else:
        direct = own & (tags.NOMINATIVE if role == "subject" else tags.ACCUSATIVE)
        own = either(direct != 0, direct, own)
    determiner = either(_DETERMINING.take(text.tag(before + 1)), before + 1, before)
    determined = (determiner != before) | text.cued(before, cues.CONTRACTED)
    rows["shape"] = (own & _SINGULAR == 0) * PLURAL | ~determined * BARE
    rows["shape"] |= text.number(determiner, cues.GENDER) * (own & _SINGULAR != 0) << GENDER_SHIFT
    return rows


def _cases(text: Clauses, nouns: Positions, own: NDArray[np.integer]) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Return the case that the file gives, or else the two likeliest that the cells allow."""
    given = text.number(nouns, cues.CASE)
    case, rival = np.zeros_like(given), np.zeros_like(given)
    for name in reversed(_PREFERRED_CASES) if text.language.has_case else ():
        allowed = own & cells([name]) != 0
        rival, case = (
            either(allowed, case, rival),
            either(allowed, np.array(cues.CASE_NAMES.index(name), np.uint8), case),
        )
    return np.where(given != 0, given, case), rival * (given == 0)
