"""English morphology."""

import re

from framekit.corpus.languages.base import words
from framekit.corpus.languages.syntax import Syntax
from framekit.corpus.languages.tabled import ALL_CELLS, PLURAL, SINGULAR, TabledGrammar
from framekit.corpus.tags import ACCUSATIVE, GENITIVE, Tag

# The dictionary takes some of these plurals for verbs.
_F_PLURAL = re.compile("(?:(lea|loa|shea|thie|scar|hoo|[hc]al|el|wol)|(li|kni|wi))ves$")
_REGULAR_PLURAL = re.compile("(?:(?<=ss|sh|ch)|(?<=x))es$|(?<![su])s$")
_INNER_PLURAL = re.compile(r"(\w+(?:[^su]s|men))(-(?:by|on|up|(?:in|of|at)-.+))")
_VERB_ENDING = re.compile("(?:ing|ed|e?s)$")
_DEGREES = {"worse": "bad", "worst": "bad", "further": "further", "elder": "elder", "eldest": "elder"}
_CONTRACTED = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "ca": "can", "wo": "will", "'ll": "will"}
_OBJECT_PRONOUNS = words("me him her us them")
_MODALS = words("can may must ought shall will")


class English(TabledGrammar):
    clitics = ((r"(?i)(\pL)(n['’]t|['’](?:s|d|m|ll|re|ve)) ", r"\1 \2 "),)
    noun_compounds = True
    narrating = "[^s]$"
    dummy_nouns = words("one other")
    linking_verbs = words("be seem become look grow feel remain appear get sound turn smell taste")
    intransitive_verbs = words("fall come go arrive die rise lie tumble collapse happen occur")
    syntax = Syntax(
        weights="en.npz",
        conjoining="after before since until till upon for",
        spellings={"upon": "on", "towards": "toward", "onto": "on", "till": "until", "amongst": "among"},
        fixed="course least order example instance addition fact behalf "
        "based compared following concerned involved interested",
        nominal="of",
        comparing="than",
        leading="out because according due ahead instead prior",
        relatives="who whom which that what",
        shows_case=False,
        particles="up down out off away back over in on through round around about along apart aside forth",
        paths="up down off over through round around about along",
        moving="fall come go run walk climb slide slip roll tumble jump leap fly flow drip trickle stream pour drop "
        "float drift swim sail ride rush hurry creep crawl step wander march stroll bounce glide sink look glance",
        reflexives="myself yourself himself herself itself oneself ourselves yourselves themselves",
    )

    def spelling(self, form: str) -> str:
        """*Cutteth* is *cuts*."""
        form = super().spelling(form)
        verb = self._stem(f"{form[:-3]}ed") if form.endswith("eth") and form not in self.table.words else None
        return third_person(verb) if verb else form

    def paradigm(self, form: str, headword: str) -> tuple[bool, ...]:
        known = self.dictionary
        plural = headword != form or _with_s(headword) in known
        return plural, self._is_verb(headword), f"{headword}ly" in known or f"{headword}ness" in known

    def _is_verb(self, word: str) -> bool:
        pasts = (f"{word.removesuffix('e')}ed", f"{word}{word[-1:]}ed", f"{word}ing")
        return word in map(self.dictionary.get, pasts)

    def lemma(self, form: str, tag: Tag, detail: str) -> str | None:
        if detail in ("Inf", "Pres"):
            return form if self.dictionary.get(form, form).lower() == form or self._is_verb(form) else None
        if tag == Tag.NOUN and (plural := _INNER_PLURAL.fullmatch(form)):
            return f"{self.lemma(plural[1], tag, 'Plur')}{plural[2]}"
        if tag != Tag.VERB and not detail:
            return form
        start, hyphen, last = form.rpartition("-")
        headword = self.dictionary.get(last)
        if tag == Tag.VERB:
            headword = _CONTRACTED.get(last) or (headword if headword not in (None, last) else self._stem(last))
        elif tag == Tag.ADJ:
            headword = _DEGREES.get(last) or headword or last
        elif found := _F_PLURAL.search(last):
            headword = last if last.endswith(("olives", "delves")) else last[:-3] + ("f" if found[1] else "fe")
        elif headword is None:
            headword = _REGULAR_PLURAL.sub("", re.sub("(?<=..)ies$", "y", last))
        elif last.endswith("ings") or (last.endswith("s") and headword == f"{last[:-1]}e"):
            headword = last[:-1]
        return start + hyphen + headword.lower() if headword else None

    def _stem(self, form: str) -> str | None:
        stem = _VERB_ENDING.sub("", form)
        stems = (f"{stem}e", stem, stem[:-1] if stem[-1:] == stem[-2:-1] else stem)
        return next(filter(self._is_verb, stems), None) if len(stem) > 2 and stem != form else None

    def cells(self, form: str, lemma: str, tag: Tag, detail: str) -> int:
        if tag == Tag.DET and form == "'s":
            return GENITIVE & ALL_CELLS
        if tag == Tag.PRON and form in _OBJECT_PRONOUNS:
            return ACCUSATIVE & ALL_CELLS
        if detail in ("Plur", "Pres"):
            return PLURAL
        return SINGULAR if detail == "Third" or tag == Tag.NOUN else ALL_CELLS

    def compound(self, verb: str, particle: str = "", reflexive: str = "") -> str:
        return super().compound(verb, particle, reflexive and "oneself")

    def split_compound(self, typed: str) -> tuple[str, str, str]:
        return super().split_compound(typed.removeprefix("to "))

    def inflect(self, predicate: str, noun: str, relation: str) -> str | None:
        if relation in ("modifier", "object"):
            return f"{predicate} {noun}"
        plural = next((features for _, tag, features, _ in self.analyse(noun) if tag == Tag.NOUN), 0) & PLURAL
        if relation == "predicative":
            return f"{noun} {'are' if plural else 'is'} {predicate}"
        if relation == "subject":
            return f"{noun} {predicate if plural or predicate in _MODALS else third_person(predicate)}"
        return None


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "z", "sh", "ch")) else f"{word}s"


def third_person(verb: str) -> str:
    return {"be": "is", "have": "has"}.get(verb) or (f"{verb}es" if re.search("[^o]o$", verb) else _with_s(verb))
