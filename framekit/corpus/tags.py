"""Word classes, and the grammatical features that agreement needs, packed into 32 bits."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from framekit.typography import characters


class Tag(IntEnum):
    """Universal Dependencies' parts of speech, with punctuation in three kinds and two invisible breaks."""

    DOCUMENT = 0
    SENTENCE = 1
    STOP = 2
    COMMA = 3
    PUNCT = 4
    NOUN = 5
    PROPN = 6
    ADJ = 7
    VERB = 8
    ADV = 9
    WORD = 10  # a word whose class is not known
    AUX = 11
    PRON = 12
    DET = 13
    ADP = 14
    CCONJ = 15
    SCONJ = 16
    PART = 17
    NUM = 18
    INTJ = 19
    X = 20


def tag_set(*tags: Tag) -> NDArray[np.bool_]:
    """Return a set of tags as a look-up table: ``tag_set(Tag.NOUN)[tags]`` is a mask."""
    return np.isin(np.arange(len(Tag)), tags)


CONTENT = tag_set(Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB, Tag.ADV, Tag.WORD)
BREAK = tag_set(Tag.DOCUMENT, Tag.SENTENCE)
SENTENCE_END = tag_set(Tag.DOCUMENT, Tag.SENTENCE, Tag.STOP)

# Readers mark breaks with these tokens. They are Unicode noncharacters, which no text contains.
DOCUMENT_MARK = "\ufdd0"
SENTENCE_MARK = "\ufdd1"

CASES = ("Nom", "Gen", "Dat", "Acc", "Ins", "Loc")
GENDERS = ("Masc", "Fem", "Neut", "Plur")


def cells(cases: Iterable[str] = CASES, genders: Iterable[str] = GENDERS) -> int:
    """Return one bit for each case and gender that a form may have. Two words agree if they share a bit.

    The plural counts as a fourth gender. A preposition has the cells that it governs, a verb those of its subject.
    """
    row = sum(1 << GENDERS.index(gender) for gender in set(genders))
    return sum(row << len(GENDERS) * CASES.index(case) for case in set(cases))


ANY_CELL = cells()
NOMINATIVE = cells(["Nom"])
GENITIVE = cells(["Gen"])
ACCUSATIVE = cells(["Acc"])
INSTRUMENTAL = cells(["Ins"])

PREDICATIVE = 1 << 24  # an adjective's form that cannot modify a noun: остр, острее
PARTICIPLE = 1 << 25
NONFINITE = 1 << 26  # an infinitive or a gerund
INTRANSITIVE = 1 << 27
PERSONAL = 1 << 28  # a verb in the first or second person, whose subject is no noun
LINKING = 1 << 29  # be, seem, become
CAPITAL = 1 << 30
DATE = 1 << 31  # a noun before which a figure is an ordinal: 9 мая, 1812 год


def punctuation_tag(form: str) -> Tag:
    """Return the class of a token that has no letters."""
    if form in (DOCUMENT_MARK, SENTENCE_MARK):
        return Tag.DOCUMENT if form == DOCUMENT_MARK else Tag.SENTENCE
    if any(character.isdigit() for character in form):
        return Tag.NUM
    if form and not form.strip(".!?…" if form.isascii() else "…" + characters(r"\p{Sentence_Terminal}")):
        return Tag.STOP
    return Tag.COMMA if form in (",", "，", "、", "،", "፣") else Tag.PUNCT


@cache
def parse_features(tag: Tag, feats: str) -> int:
    """Pack the FEATS column of CoNLL-U. What it leaves unsaid agrees with everything."""
    from conllu.parser import parse_dict_value

    values = {name: set((value or "").split(",")) for name, value in (parse_dict_value(feats) or {}).items()}
    number, verb_form = values.get("Number", {"Sing", "Plur"}), values.get("VerbForm", set())
    genders = {"Plur"} & number
    if number != {"Plur"}:
        genders |= values.get("Gender", set()) & set(GENDERS) or set(GENDERS[:3])
    cases = values.get("Case", set(CASES)) & set(CASES) or CASES[1:]
    if tag == Tag.ADP and "Case" not in values:
        cases = CASES[1:]
    return (
        cells(cases, genders)
        | PREDICATIVE * ("Short" in values.get("Variant", ()))
        | PARTICIPLE * ("Part" in verb_form)
        | NONFINITE * bool(verb_form & {"Inf", "Conv", "Ger"})
        | PERSONAL * (tag == Tag.VERB and bool(values.get("Person", set()) & {"1", "2"}))
        | INTRANSITIVE * ("Intr" in values.get("Subcat", ()))
        | LINKING * (tag == Tag.AUX)
    )
