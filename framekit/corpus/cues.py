"""What a reading tells of its clause, beyond its class: which of the lists of its language's syntax hold it."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from framekit.corpus import tags
from framekit.corpus.languages import Grammar
from framekit.corpus.tokens import Tokens

_LISTS = ("verbal", "nominal", "comparing", "partitive", "leading", "trailing", "relatives", "particles", "paths")
VERBAL, NOMINAL, COMPARING, PARTITIVE, LEADING, TRAILING, RELATIVE, PARTICLE, PATH = (1 << n for n in range(9))
MOVING, REFLEXIVE, CONTRACTED = 1 << 9, 1 << 10, 1 << 11
#: Small numbers, as a shift and a mask: the person of a subject, and of a pronoun that may be its reflexive; the
#: gender that a determiner shows; the case that an annotated file gives. 0 is none.
SUBJECT_PERSON, OBJECT_PERSON, GENDER, CASE = (12, 7), (15, 7), (18, 3), (20, 63)
PLACING, TIME, FIXED, COPULAR, QUOTE, ROUGHLY = (1 << n for n in range(26, 32))
_QUOTES = '" « » “ ” „ ‘ ‚ ` %'

#: The cases of Universal Dependencies.
CASE_NAMES = (
    "",
    *tags.CASES,
    *"Abs Erg Voc Par Dis Ess Tra Com Abe Cau Ben Cns Cmp Equ Lat Ter Ine Ill Ela Add Ade All Abl".split(),  # noqa: SIM905
    *("Sup", "Spl", "Del", "Sub", "Sbl", "Sbe", "Per", "Tem"),
)


def find_cues(forms: pa.Array, lemmas: pa.Array, entries: pa.Array, language: Grammar) -> NDArray[np.uint32]:
    """Return the cues of readings, given the form, the lemma and the entry of each."""
    syntax = language.syntax
    listed = [(getattr(syntax, name), 1 << bit) for bit, name in enumerate(_LISTS)]
    listed += [(syntax.reflexives, REFLEXIVE), (syntax.fixed, FIXED), (syntax.roughly, ROUGHLY), (_QUOTES, QUOTE)]
    listed.append((" ".join(form for form, own in syntax.spellings.items() if own.endswith("+")), CONTRACTED))
    for person, (subjects, objects) in enumerate(syntax.reflexive_with.items(), start=1):
        listed += [(subjects, person << SUBJECT_PERSON[0]), (objects, person << OBJECT_PERSON[0])]
    listed += [(own, tags.GENDERS.index(gender) + 1 << GENDER[0]) for gender, own in syntax.genders.items()]
    by_form: dict[str, int] = defaultdict(int)
    for words, cue in listed:
        for word in words.split():
            for spelling in {word, word.replace("'", "’")}:
                by_form[spelling] |= cue
    cues = _look_up(pc.utf8_lower(forms), by_form)
    by_lemma = {syntax.moving: MOVING, syntax.times: TIME, syntax.copular: COPULAR}
    cues |= _look_up(lemmas, {lemma: cue for own, cue in by_lemma.items() for lemma in own.split()})
    distinct = Tokens.encode(lemmas)
    placing = pc.match_substring_regex(distinct.entries, syntax.placing).to_numpy(zero_copy_only=False)
    cues |= placing.take(distinct.codes) * np.uint32(PLACING)
    annotated = np.flatnonzero(pc.match_substring(entries, "\t").to_numpy(zero_copy_only=False))
    if len(annotated):
        given = entries.take(annotated)
        cases = pc.struct_field(pc.extract_regex(given, r"[\t|]Case=(?P<case>\w+)(?:\||$)"), "case")
        cues[annotated] |= _look_up(cases, {name: n << CASE[0] for n, name in enumerate(CASE_NAMES)})
        reflexive = pc.match_substring_regex(given, r"\tPRON\t.*Reflex=Yes").to_numpy(zero_copy_only=False)
        # A language whose reflexives are not listed has them only where the tree says so.
        cues[annotated[reflexive & bool(syntax.reflexives)]] |= REFLEXIVE
    return cues


def _look_up(words: pa.Array, values: Mapping[str, int]) -> NDArray[np.uint32]:
    places = pc.index_in(words, pa.array(list(values), pa.string())).fill_null(len(values)).to_numpy()
    return np.array([*values.values(), 0], np.uint32).take(places)
