"""Russian: all of pymorphy3's parses, and agreement with the neighbours to choose among them."""

import json
import lzma
import re
from functools import cache
from importlib.resources import files
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framekit.corpus import tags
from framekit.corpus.languages.base import Grammar, unhyphenated
from framekit.corpus.languages.russian_spelling import RARE_HOMONYMS, modern, noun_headword
from framekit.corpus.languages.syntax import Syntax
from framekit.corpus.lexicon import Candidate, Choices
from framekit.corpus.tags import ANY_CELL, CASES, CONTENT, GENDERS, Tag, cells

LEMMA_COUNTS = files("framekit") / "data" / "languages" / "ru.json.xz"
RIVAL_TAGS = (Tag.NOUN, Tag.ADJ, Tag.VERB)
# The counts are of some forms only, and of old books, so they are trusted by half.
_RIVALRY = 0.5

_WORD = re.compile("(?:[0-9]+-)?[а-яё]+(?:-[а-яё]+)*")
_LOAN_COMPOUND = re.compile("((?:[0-9]*[a-z][a-z0-9]*-)+)([а-яё]{4,})")
_ROMAN_NUMERAL = re.compile("[ivx]+")
_PARTICLE = re.compile("-(?:то|ка|таки|де|с)$")
# Any other lone letter is an initial or an abbreviation.
_ONE_LETTER_WORDS = "абвжикосуя"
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
_GENDERS = {"masc": "Masc", "femn": "Fem", "neut": "Neut"}
_NAMES = {"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Init"}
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
_PLURAL_GENITIVE = cells(["Gen"], ["Plur"])
_PLURAL = cells(genders=["Plur"])
_OBLIQUE = cells(CASES[1:])
_IS_CONTENT = CONTENT.tolist()


@cache
def _analyser() -> Any:
    from pymorphy3 import MorphAnalyzer, lang, units

    # Only Cyrillic words reach the analyser, so its units for other strings would all be tried in vain.
    needless = (units.NumberAnalyzer, units.PunctuationAnalyzer, units.RomanNumberAnalyzer)
    rest = [
        unit
        for unit in lang.ru.DEFAULT_UNITS[1:]
        if not isinstance(unit[0] if isinstance(unit, list) else unit, needless)
    ]
    return MorphAnalyzer(result_type=None, units=[units.DictionaryAnalyzer(), *rest], probability_estimator_cls=None)


@cache
def _estimator() -> Any:
    from pymorphy3.analyzer import ProbabilityEstimator

    return ProbabilityEstimator(_analyser().dictionary.path)


@cache
def describe(grammemes: str) -> tuple[Tag, int]:
    """Return the class and features of an OpenCorpora tag such as ``NOUN,inan,masc sing,nomn``."""
    marks = set(re.split("[ ,]", grammemes))
    tag = next((tag for name, tag in _TAGS.items() if name in marks), Tag.X)
    if tag == Tag.NOUN and marks & _NAMES:
        tag = Tag.PROPN
    elif tag == Tag.ADJ and "Apro" in marks:
        tag = Tag.DET
    elif tag == Tag.ADV and marks & {"Dmns", "Ques"}:
        tag = Tag.PART
    cases = [_CASES[mark] for mark in marks & _CASES.keys()] or (["Nom"] if _IS_CONTENT[tag] else CASES)
    singular = [_GENDERS[mark] for mark in marks & _GENDERS.keys()] or GENDERS[:3]
    genders = ["Plur"] if "plur" in marks else singular if "sing" in marks else GENDERS
    return tag, (
        (0 if tag == Tag.ADP else cells(cases, genders))
        | tags.PREDICATIVE * bool(marks & {"ADJS", "COMP", "PRTS"})
        | tags.PARTICIPLE * bool(marks & {"PRTF", "PRTS"})
        | tags.NONFINITE * bool(marks & {"INFN", "GRND"})
        | tags.INTRANSITIVE * ("intr" in marks)
        | tags.PERSONAL * ("VERB" in marks and bool(marks & {"1per", "2per", "impr"}))
    )


def _merged(parses: list[Any]) -> list[Any]:
    """Join the parses that have the same lemma and class into one candidate."""
    merged: dict[tuple[str, Tag], list[Any]] = {}
    for form, grammemes, lemma, probability, methods in parses:
        tag, features = describe(str(grammemes))
        if tag == Tag.NOUN:
            lemma = noun_headword(form, lemma, is_plural=bool(features & _PLURAL), is_guess=len(methods) > 1)
        if "-" in lemma and tag in (Tag.NOUN, Tag.ADJ, Tag.VERB):
            lemma = _PARTICLE.sub("", lemma)
        key = lemma, tag
        if key in _SPECIAL_WORDS:
            tag, more = _SPECIAL_WORDS[key]
            features |= more
        if reading := merged.get(key):
            # A form that may be an imperative or an indicative is not taken to be only the first.
            reading[2] = (reading[2] | features) & (reading[2] & features | ANY_CELL)
            reading[3] += probability
        else:
            merged[key] = [lemma, tag, features or _OBLIQUE, probability]
    return [reading for reading in merged.values() if reading[0] not in RARE_HOMONYMS] or list(merged.values())


def _unsmoothed(parses: list[Any]) -> list[Any]:
    """Each parse has a count of one added, so a rare noun with five cases would outweigh a verb: падали."""
    least = parses[-1][3]
    unseen = [parse for parse in parses if parse[3] == least and "NOUN" in parse[1]]
    if len(unseen) < 3 or "VERB" not in parses[0][1] or parses[0][3] == least:
        return parses
    return [(*parse[:3], least / len(unseen), parse[4]) if parse in unseen else parse for parse in parses]


def _weigh_rivals(readings: list[Any]) -> None:
    """Shift probability to the commoner of two lemmas of one class, which pymorphy3 cannot tell: носок, not носка."""
    classes, counts = [reading[1] for reading in readings], _lemma_counts()
    for tag in RIVAL_TAGS:
        if classes.count(tag) > 1:
            rivals = [reading for reading in readings if reading[1] == tag]
            weights = [rival[3] * counts.get(rival[0], 1) ** _RIVALRY for rival in rivals]
            total, weight = sum([rival[3] for rival in rivals]), sum(weights)
            for rival, own in zip(rivals, weights, strict=True) if total else ():
                rival[3] = total * own / weight


@cache
def _lemma_counts() -> dict[str, int]:
    return json.loads(lzma.decompress(LEMMA_COUNTS.read_bytes()))


def _is_request(form: str) -> bool:
    """Tell *стой-ка* from a broken *стойка*."""
    return form.endswith("-ка") and "impr" in _analyser().parse(form[:-3])[0][1]


class Russian(Grammar):
    free_order = True
    narrating = "^$"
    syntax = Syntax(
        weights="ru.npz",
        spellings={"во": "в", "со": "с", "ко": "к", "об": "о", "обо": "о", "изо": "из", "ото": "от", "пред": "перед"},
        fixed="основном отличие частности мере качестве соответствии связи сравнению помощью время ходе результате "
        "рамках счет счёт словам данным мнению образом",
        nominal="о об для у",
        trailing="течение",
        relatives="который которая которое которые которого которой которому которым которых котором которую которыми",
        bare_cases=("Ins", "Dat"),
    )

    def spelling(self, form: str) -> str:
        return modern(form, _analyser().word_is_known)

    def analyse(self, form: str) -> list[Candidate]:
        form = self.spelling(form)
        if "-" in form and (loan := _LOAN_COMPOUND.fullmatch(form)):
            return [(loan[1] + lemma, tag, features, chance) for lemma, tag, features, chance in self.analyse(loan[2])]
        # pymorphy3 fails on some foreign characters, and has nothing to say about them anyway.
        if not _WORD.fullmatch(form) or (len(form) == 1 and form not in _ONE_LETTER_WORDS):
            return self.analyse_number(form) if _ROMAN_NUMERAL.fullmatch(form) else [(form, Tag.X, ANY_CELL, 1.0)]
        if "-" in form and not _is_request(form):
            form = unhyphenated(form, _analyser().word_is_known)
        parses = _analyser().parse(form)
        readings = _merged(parses)
        if len(readings) > 1:
            # Looking up how often each parse was seen costs as much as parsing, and most forms were never seen.
            if _estimator().p_t_given_w.keys(f"{form}:"):
                readings = _merged(_unsmoothed(_estimator().apply_to_parses(form, form, parses)))
            else:
                total = sum([reading[3] for reading in readings])
                for reading in readings:
                    reading[3] /= total
            _weigh_rivals(readings)
            readings.sort(key=itemgetter(3), reverse=True)
            if not _IS_CONTENT[readings[0][1]]:
                readings[1:] = [other for other in readings[1:] if _IS_CONTENT[other[1]] and other[3] >= 0.03]
        else:
            readings[0][3] = 1.0
        guessed = len(parses[0][4]) > 1
        if guessed and all(reading[1] != Tag.PROPN for reading in readings):
            nouns = [reading for reading in readings if reading[1] == Tag.NOUN]
            readings.append((nouns[0][0] if nouns else form, Tag.PROPN, ANY_CELL, 0.3))
        return readings

    def knows(self, form: str) -> bool:
        return bool(_analyser().word_is_known(self.spelling(form)))

    def analyse_number(self, form: str) -> list[Candidate]:
        cardinal = super().analyse_number(form)
        # A small figure before "года" is a number of years, while a day or a year is an ordinal.
        return cardinal if form in ("2", "3", "4") else [*cardinal, ("", Tag.ADJ, ANY_CELL, 1e-3)]

    def choose(self, choices: Choices) -> NDArray[np.int32]:
        lexicon, tag, features = choices.lexicon, choices.tag, choices.features
        before, after = choices.beside(-1), choices.beside(1)
        own = features & ANY_CELL
        as_noun = lexicon.possible([Tag.NOUN], floor=0.05)
        as_modifier = lexicon.possible([Tag.ADJ, Tag.DET], without=tags.PREDICATIVE, floor=0.05)
        governed = before(lexicon.possible([Tag.ADP], floor=0.5))
        name = tag == Tag.PROPN
        noun = name | (tag == Tag.NOUN)
        modifier = ((tag == Tag.ADJ) | (tag == Tag.DET) | (features & tags.PARTICIPLE != 0)) & (
            features & tags.PREDICATIVE == 0
        )
        finite = (tag == Tag.VERB) & (features & (tags.PARTICIPLE | tags.NONFINITE | tags.PERSONAL) == 0)
        singular_date = lexicon.possible([Tag.NOUN]) & (tags.DATE | _PLURAL_GENITIVE) == tags.DATE
        evidence = (
            (5.0, (tag == Tag.ADJ) & (own == ANY_CELL) & after(singular_date)),
            (1.0, modifier & (tag == Tag.ADJ) & (own & after(as_noun) != 0)),
            (3.0, modifier & (own & after(as_noun | as_modifier) != 0)),
            (2.0, finite & (own & before(as_noun) & tags.NOMINATIVE != 0)),
            (3.0, noun & (own & before(as_modifier) != 0)),
            (
                -5.0,
                (governed != 0) & ~((noun | modifier | (tag == Tag.PRON) | (tag == Tag.NUM)) & (own & governed != 0)),
            ),
            (-20.0, name & ~choices.capital),
            (5.0, name & choices.capital & ~choices.opens_sentence),
        )
        return choices.best(sum(np.float32(weight) * found for weight, found in evidence))

    def participle(self, form: str) -> str | None:
        parse = parse_lemma(form, {"PRTF"})
        return parse and inflected(parse, {"masc", "sing", "nomn"})

    def inflect(self, predicate: str, noun: str, relation: str) -> str | None:
        head = parse_lemma(noun, {"NOUN", "nomn"})
        if head is None:
            return None
        marks = head.tag.grammemes
        number = "plur" if "plur" in marks else "sing"
        if relation == "object":
            return f"{predicate} {inflected(head, {'accs', number})}"
        gender = set() if number == "plur" else marks & _GENDERS.keys() or {"masc"}
        if adjective := parse_lemma(predicate, {"ADJF", "nomn"}) or parse_lemma(predicate, {"PRTF", "nomn"}):
            form = inflected(adjective, {number, "nomn", *gender})
            return f"{noun} {form}" if relation == "predicative" else f"{form} {noun}"
        if verb := parse_lemma(predicate, {"INFN"}):
            tense = {"past", *gender} if "perf" in verb.tag else {"pres", "3per"}
            return f"{noun} {inflected(verb, {'VERB', number, *tense})}"
        return None


def parse_lemma(lemma: str, grammemes: set[str], form: str = "") -> Any:
    """Return the parse of a lemma with these grammemes, a name only if nothing else fits.

    Of two words that share the lemma, ``form`` tells which is meant: *колени*, not *колена*.
    """
    parses = _inflector().parse(lemma) if _WORD.fullmatch(lemma) else []
    fitting = [parse for parse in parses if grammemes <= parse.tag.grammemes]
    if form and len(fitting) > 1:
        fitting = [parse for parse in fitting if form in (other.word for other in parse.lexeme)] or fitting
    return min(fitting, key=lambda p: (p.normal_form != p.word, bool(p.tag.grammemes & _NAMES)), default=None)


def inflected(parse: Any, grammemes: set[str]) -> str:
    return str((parse.inflect(grammemes) or parse).word)


@cache
def _inflector() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()
