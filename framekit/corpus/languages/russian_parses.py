"""The parses that pymorphy3 gives a Russian word, read straight from its dictionary (Korobov 2015).

A corpus has hundreds of thousands of forms but few paradigms, so what follows from a paradigm is worked out once.
"""

import re
from collections.abc import Container, Hashable, Iterable
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any

#: A form with its ё restored, its OpenCorpora tag, its lemma, a weight among the form's parses, and its paradigm.
Parse = tuple[str, str, str, float, Hashable]
# Where a form's stem starts and stops, its lemma's ending, and its tag.
_Rule = tuple[int, int | None, str, str]
_Ending = tuple[str, _Rule, float, int]

_SHORTEST_REST, LONGEST_PREFIX, _SHORTEST_GUESSED, LONGEST_ENDING = 3, 5, 4, 5
#: The one departure from pymorphy3, which has 3. A shorter word at the end of a new one is mostly there by chance.
SHORTEST_LAST_WORD = 6
_PARTICLE_WEIGHT, _ADVERB_WEIGHT, _PART_WEIGHT, _GUESS_WEIGHT = 0.9, 0.7, 0.75, 0.5
_UNKNOWN = "UNKN"
# After the class, what the halves of a compound share if both inflect: case, number, person and tense.
_AGREEING = re.compile("^[A-Z]+|nomn|gen[t2]|datv|acc[s2]|ablt|loc[t2]|voct|sing|plur|[123]per|pres|past|futr")
_DATIVE_ADJECTIVE = {"ADJF", "sing", "datv"}


class _Rules(dict[tuple[int, int], _Rule]):
    """By a paradigm and a place in it."""

    def __init__(self, dictionary: Any) -> None:
        self._dictionary, self._tags = dictionary, list(map(str, dictionary.gramtab))

    def __missing__(self, key: tuple[int, int]) -> _Rule:
        (number, place), dictionary = key, self._dictionary
        paradigm, suffixes = dictionary.paradigms[number], dictionary.suffixes
        suffix, tag, prefix = paradigm[place :: len(paradigm) // 3]
        start, stop = len(dictionary.paradigm_prefixes[prefix]), -len(suffixes[suffix]) or None
        self[key] = rule = start, stop, suffixes[paradigm[0]], self._tags[tag]
        return rule


class Parser:
    """For words of Russian letters in lower case, perhaps with hyphens."""

    def __init__(self) -> None:
        from pymorphy3 import MorphAnalyzer, dawg, lang

        self.analyser = analyser = MorphAnalyzer()
        self._dictionary, self._with_yo = analyser.dictionary, analyser.char_substitutes
        self.folder: str = self._dictionary.path
        self._words, self._rules = self._dictionary.words, _Rules(self._dictionary)
        self._frequencies = analyser.prob_estimator.p_t_given_w
        self.prefixes = dawg.PrefixMatcher(lang.ru.KNOWN_PREFIXES).prefixes
        self._particles = set(lang.ru.PARTICLES_AFTER_HYPHEN)
        #: No new word is guessed to have one of these tags.
        self._closed = {str(tag) for tag in self._dictionary.gramtab if not tag.is_productive()}
        self.by_ending = lru_cache(1 << 16)(self._read_ending)

    def knows(self, form: str) -> bool:
        return form in self._words or ("е" in form and bool(self._words.similar_keys(form, self._with_yo)))

    def parse(self, form: str) -> tuple[list[Parse], bool]:
        """Return a form's parses, and whether they are guessed from a part of it."""
        if found := self._look_up(form):
            return self._known(found, "", 1.0), False
        prefixes = self.prefixes(form)
        if "-" in form:
            left, _, right = form.rpartition("-")
            if left and (particle := f"-{right}") in self._particles:
                return self._affixed("", left, particle, _PARTICLE_WEIGHT), True
            if self._is_adverb(form):
                return [(form, "ADVB", form, _ADVERB_WEIGHT, None)], False
            if left and right and "-" not in left and not prefixes and (parses := self._compound(left, right)):
                return parses, False
        parses = self._after_prefix(form, prefixes) or self._by_analogy(form)
        return (parses, True) if parses else ([(form, _UNKNOWN, form, 1.0, None)], False)

    def is_seen(self, form: str) -> bool:
        return next(self._frequencies.iterkeys(f"{form}:"), None) is not None

    def as_seen(self, form: str, parses: list[Parse]) -> list[Parse]:
        """Return the parses weighted as in OpenCorpora's texts, the commonest first; none if the form is not there."""
        if not self.is_seen(form):
            return []
        seen = [(*parse[:3], self._frequencies.prob(form, parse[1]), parse[4]) for parse in parses]
        return sorted(seen, key=itemgetter(3), reverse=True) if any(parse[3] for parse in seen) else []

    def _look_up(self, form: str) -> Any:
        """Return each spelling that the dictionary has, with its places in paradigms. Trying ё for е is slow."""
        if "е" in form:
            return self._words.similar_items(form, self._with_yo)
        return (places := self._words.get(form)) and [(form, places)]

    def _known(self, found: list, prefix: str, weight: float) -> list[Parse]:
        parses: list[Parse] = []
        for word, places in found:
            for place in places:
                start, stop, ending, grammemes = self._rules[place]
                parses.append((prefix + word, grammemes, prefix + word[start:stop] + ending, weight, place[0]))
        return parses

    def _affixed(self, prefix: str, rest: str, particle: str, share: float) -> list[Parse]:
        return _distinct(
            (prefix + word + particle, grammemes, prefix + lemma + particle, weight * share, paradigm)
            for word, grammemes, lemma, weight, paradigm in self.parse(rest)[0]
        )

    def _is_adverb(self, form: str) -> bool:
        """As *по-западному* is."""
        parses = self.parse(form[3:])[0] if form.startswith("по-") and len(form) > 4 else ()
        return any(_agreeing(parse[1]) >= _DATIVE_ADJECTIVE for parse in parses)

    def _compound(self, left: str, right: str) -> list[Parse]:
        """Either both halves inflect, as in *человек-гора*, or the last alone."""
        lasts = [parse for parse in self.parse(right)[0] if parse[1] != _UNKNOWN]
        both: list[Parse] = [
            (f"{word}-{last[0]}", grammemes, f"{lemma}-{last[2]}", weight * _PART_WEIGHT, last)
            for word, grammemes, lemma, weight, _ in self.parse(left)[0]
            for last in lasts
            if _agreeing(grammemes) == _agreeing(last[1])
        ]
        return both + [(f"{left}-{own[0]}", own[1], f"{left}-{own[2]}", own[3] * _PART_WEIGHT, own) for own in lasts]

    def _after_prefix(self, form: str, prefixes: list[str]) -> list[Parse]:
        parses = []
        for prefix in sorted(prefixes, key=len, reverse=True):
            if len(rest := form[len(prefix) :]) >= _SHORTEST_REST:
                parses += self._affixed(prefix, rest, "", _PART_WEIGHT)
        return _distinct(parses, self._closed) if parses else parses

    def _by_analogy(self, form: str) -> list[Parse]:
        """Go by any long word that the form ends in, and by its last letters."""
        if len(form) < _SHORTEST_GUESSED:
            return []
        parses = []
        for cut in range(1, min(LONGEST_PREFIX, len(form) - SHORTEST_LAST_WORD) + 1):
            if found := self._look_up(form[cut:]):
                parses += self._known(found, form[:cut], _GUESS_WEIGHT)
        for fixed, (start, stop, ending, grammemes), weight, paradigm in self._endings(form):
            word = form[: -len(fixed)] + fixed
            parses.append((word, grammemes, word[start:stop] + ending, weight, paradigm))
        return _distinct(parses, self._closed)

    def _endings(self, form: str) -> list[_Ending]:
        """Return the rules of the longest ending that has any. Forms in *по-* and *наи-* have endings of their own."""
        found: list[_Ending] = []
        for number, prefix in enumerate(self._dictionary.paradigm_prefixes):
            if form.startswith(prefix):
                for length in range(LONGEST_ENDING, 0, -1):
                    if own := self.by_ending(number, form[-length:]):
                        found = sorted(own + found, key=itemgetter(2), reverse=True) if found else own
                        break
        return found

    def _read_ending(self, prefix: int, ending: str) -> list[_Ending]:
        counted, total = dict[tuple, _Ending](), 1
        for fixed, places in self._dictionary.prediction_suffixes_dawgs[prefix].similar_items(ending, self._with_yo):
            for count, number, place in places:
                if (rule := self._rules[number, place])[3] not in self._closed:
                    total += count
                    counted.setdefault((fixed, rule[3], number), (fixed, rule, count, number))
        if not counted:
            return []
        found = [(fixed, rule, count / total * _GUESS_WEIGHT, own) for fixed, rule, count, own in counted.values()]
        return sorted(found, key=itemgetter(2), reverse=True)


def _distinct(parses: Iterable[Parse], without: Container[str] = ()) -> list[Parse]:
    """Keep the first parse with each form, tag and paradigm, unless the tag is unwanted."""
    kept: dict[tuple, Parse] = {}
    for parse in parses:
        if parse[1] not in without:
            kept.setdefault((parse[0], parse[1], parse[4]), parse)
    return [*kept.values()]


@cache
def _agreeing(grammemes: str) -> frozenset[str]:
    return frozenset(_AGREEING.findall(grammemes.replace("gen1", "gent").replace("loc1", "loct")))


@cache
def parser() -> Parser:
    return Parser()
