"""From the parses of a Russian form to its readings: one for each lemma and class, with its probability."""

import json
import lzma
import re
from functools import cache
from importlib.resources import files
from operator import itemgetter
from typing import Any

from framekit.corpus import tags
from framekit.corpus.languages.russian_parses import Parse, parser
from framekit.corpus.languages.russian_spelling import HEADWORDS, PLURALS, RARE_HOMONYMS, noun_headword
from framekit.corpus.lexicon import Candidate
from framekit.corpus.tags import ANY_CELL, CASES, CONTENT, GENDERS, Tag, cells

LEMMA_COUNTS = files("framekit") / "data" / "languages" / "ru.json.xz"
RIVAL_TAGS = (Tag.NOUN, Tag.ADJ, Tag.VERB)
# The counts are of some forms only, and of old books, so they are trusted by half.
_RIVALRY = 0.5

_PARTICLE = re.compile("-(?:то|ка|таки|де|с)$")
_TAGS = {
    **dict.fromkeys(["ADJF", "ADJS", "COMP"], Tag.ADJ),
    **dict.fromkeys(["VERB", "INFN", "PRTF", "PRTS", "GRND"], Tag.VERB),
    **{"NOUN": Tag.NOUN, "ADVB": Tag.ADV, "PRED": Tag.ADV, "NPRO": Tag.PRON, "PREP": Tag.ADP},
    **{"CONJ": Tag.SCONJ, "PRCL": Tag.PART, "NUMR": Tag.NUM, "INTJ": Tag.INTJ},
}
_CASES = {
    **{"nomn": "Nom", "voct": "Nom", "gent": "Gen", "gen2": "Gen", "datv": "Dat"},
    **{"accs": "Acc", "acc2": "Acc", "ablt": "Ins", "loct": "Loc", "loc2": "Loc"},
}
GENDER_NAMES = {"masc": "Masc", "femn": "Fem", "neut": "Neut"}
NAMES = {"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Init"}
_GOVERNMENT = {
    "Gen": "без для до из из-за из-под от у около вокруг после кроме среди против возле мимо ради вдоль",
    "Dat": "к ко",
    "Acc": "про через сквозь",
    "Ins": "над перед пред",
    "Loc": "при",
    "Acc Loc": "в во на о об обо",
    "Acc Ins": "за под",
    "Gen Ins": "с со между",
    "Dat Acc Loc": "по",
}
_DATES = "год век столетие январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь"
# The lemmas that need a finer class than pymorphy3 gives: its tag, then framekit's tag and features.
_SPECIAL_WORDS = {
    **{
        (word, Tag.ADP): (Tag.ADP, cells(cases.split()))
        for cases, words in _GOVERNMENT.items()
        for word in words.split()
    },
    **{(word, Tag.SCONJ): (Tag.CCONJ, 0) for word in ("и", "или", "но", "а", "да", "либо")},
    **{(word, Tag.DET): (Tag.ADJ, 0) for word in ("другой", "иной", "остальной", "прочий", "данный")},
    **{(word, Tag.VERB): (Tag.VERB, tags.LINKING) for word in ("стать", "становиться", "казаться", "оказаться")},
    **{(word, Tag.NOUN): (Tag.NOUN, tags.DATE) for word in _DATES.split()},
    ("быть", Tag.VERB): (Tag.AUX, tags.LINKING),
    ("который", Tag.DET): (Tag.PRON, 0),
}
#: The lemmas of the dictionary that are not taken as they come.
LISTED_LEMMAS = {lemma for lemma, _ in _SPECIAL_WORDS} | PLURALS.keys() | HEADWORDS.keys() | RARE_HOMONYMS
# Reading a member of an enumeration is slow.
_NOUN, _NAME = Tag.NOUN, Tag.PROPN
_PLURAL = cells(genders=["Plur"])
_OBLIQUE = cells(CASES[1:])
_IS_CONTENT = CONTENT.tolist()
_CLASS, _PROBABILITY = itemgetter(1), itemgetter(3)


@cache
def describe(grammemes: str) -> tuple[Tag, int]:
    """Return the class and features of an OpenCorpora tag such as ``NOUN,inan,masc sing,nomn``."""
    marks = set(re.split("[ ,]", grammemes))
    tag = next((tag for name, tag in _TAGS.items() if name in marks), Tag.X)
    if tag == Tag.NOUN and marks & NAMES:
        tag = Tag.PROPN
    elif tag == Tag.ADJ and "Apro" in marks:
        tag = Tag.DET
    elif tag == Tag.ADV and marks & {"Dmns", "Ques"}:
        tag = Tag.PART
    cases = [_CASES[mark] for mark in marks & _CASES.keys()] or (["Nom"] if _IS_CONTENT[tag] else CASES)
    singular = [GENDER_NAMES[mark] for mark in marks & GENDER_NAMES.keys()] or GENDERS[:3]
    genders = ["Plur"] if "plur" in marks else singular if "sing" in marks else GENDERS
    return tag, (
        (0 if tag == Tag.ADP else cells(cases, genders))
        | tags.PREDICATIVE * bool(marks & {"ADJS", "COMP", "PRTS"})
        | tags.PARTICIPLE * bool(marks & {"PRTF", "PRTS"})
        | tags.NONFINITE * bool(marks & {"INFN", "GRND"})
        | tags.INTRANSITIVE * ("intr" in marks)
        | tags.PERSONAL * ("VERB" in marks and bool(marks & {"1per", "2per", "impr"}))
    )


def readings_of(form: str) -> list[Candidate]:
    """Return the readings of a word in today's spelling, the likeliest first."""
    parses, guessed = parser().parse(form)
    readings = merged(parses, guessed)
    if len(readings) == 1:
        readings[0][3] = 1.0
    else:
        if seen := parser().as_seen(form, parses):
            readings = merged(_unsmoothed(seen), guessed)
        else:
            total = sum(map(_PROBABILITY, readings))
            for reading in readings:
                reading[3] /= total
        _weigh_rivals(readings)
        readings.sort(key=_PROBABILITY, reverse=True)
        if not _IS_CONTENT[readings[0][1]]:
            readings[1:] = [other for other in readings[1:] if _IS_CONTENT[other[1]] and other[3] >= 0.03]
    if guessed and _NAME not in (classes := list(map(_CLASS, readings))):
        readings.append((readings[classes.index(_NOUN)][0] if _NOUN in classes else form, _NAME, ANY_CELL, 0.3))
    return readings


def merged(parses: list[Parse], guessed: bool) -> list[Any]:
    """Join the parses that have the same lemma and class into one candidate."""
    found: dict[tuple[str, Tag], list[Any]] = {}
    listed = False
    for form, grammemes, lemma, probability, _ in parses:
        tag, features = describe(grammemes)
        key = lemma, tag
        if lemma in LISTED_LEMMAS or "-" in lemma or (guessed and lemma.endswith("ие")):
            listed = True
            if tag == _NOUN:
                lemma = noun_headword(form, lemma, is_plural=bool(features & _PLURAL), is_guess=guessed)
            if tag in RIVAL_TAGS:
                lemma = _PARTICLE.sub("", lemma)
            tag, more = _SPECIAL_WORDS.get(key := (lemma, tag), (tag, 0))
            features |= more
        if reading := found.get(key):
            # A form that may be an imperative or an indicative is not taken to be only the first.
            reading[2] = (reading[2] | features) & (reading[2] & features | ANY_CELL)
            reading[3] += probability
        else:
            found[key] = [lemma, tag, features or _OBLIQUE, probability]
    readings = [*found.values()]
    return (listed and [reading for reading in readings if reading[0] not in RARE_HOMONYMS]) or readings


def _unsmoothed(parses: list[Parse]) -> list[Parse]:
    """Each parse has a count of one added, so a rare noun with five cases would outweigh a verb: падали."""
    least = parses[-1][3]
    unseen = [parse for parse in parses if parse[3] == least and "NOUN" in parse[1]]
    if len(unseen) < 3 or "VERB" not in parses[0][1] or parses[0][3] == least:
        return parses
    return [(*parse[:3], least / len(unseen), parse[4]) if parse in unseen else parse for parse in parses]


def _weigh_rivals(readings: list[Any]) -> None:
    """Shift probability to the commoner of two lemmas of one class, which pymorphy3 cannot tell: носок, not носка."""
    classes, counts = list(map(_CLASS, readings)), lemma_counts()
    for tag in RIVAL_TAGS:
        if classes.count(tag) > 1:
            rivals = [reading for reading in readings if reading[1] == tag]
            weights = [rival[3] * counts.get(rival[0], 1) ** _RIVALRY for rival in rivals]
            total, weight = sum(map(_PROBABILITY, rivals)), sum(weights)
            for rival, own in zip(rivals, weights, strict=True) if total else ():
                rival[3] = total * own / weight


@cache
def lemma_counts() -> dict[str, int]:
    return json.loads(lzma.decompress(LEMMA_COUNTS.read_bytes()))
