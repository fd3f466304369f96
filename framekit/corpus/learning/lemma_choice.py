"""Checking the dictionary's lemmas against the text: a lemma should itself occur as a citation form."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial

from framekit.corpus.languages.french import FEMININES
from framekit.corpus.languages.learned import LearnedGrammar
from framekit.corpus.languages.tabled import TabledGrammar
from framekit.corpus.learning.labels import Word
from framekit.corpus.tags import Tag

# Endings and what may stand in their place, for a form whose lemma by the dictionary never occurs.
_ENDINGS: dict[tuple[str, Tag], list[tuple[str, str]]] = {
    ("en", Tag.NOUN): [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")],
    ("en", Tag.VERB): [(r"(.)\1(ed|ing)", r"\1"), ("(ed|ing|es|s)", ""), ("(ed|ing)", "e"), ("ie[ds]", "y")],
    ("en", Tag.ADJ): [(r"(.)\1(er|est)", r"\1"), ("(er|est)", ""), ("(r|st)", "")],
    ("fr", Tag.NOUN): [("[sx]", ""), ("aux", "al")],
    ("fr", Tag.VERB): [("(ie?s?|it|irent|ant|ai[st]|aient|ez|ons|ent|ue?s?)", end) for end in ("ir", "re")],
    ("fr", Tag.ADJ): [("s", ""), *((f"{feminine}s?", masculine) for masculine, feminine in FEMININES)],
    ("de", Tag.NOUN): [(ending, "") for ending in ("e", "n", "en", "s", "es", "ns", "ens")],
    ("de", Tag.VERB): [("e?n", "en"), ("(e|e?te[nt]?|e?s?t)", "en")],
    ("de", Tag.ADJ): [("e[mnrs]?", ""), ("e[mnrs]?", "e"), ("([lr])e[mnrs]?", r"e\1")],
}
_INFINITIVES: dict[str, str | tuple[str, ...]] = {"en": "", "fr": ("er", "ir", "re"), "de": "n"}
#: How much oftener than the dictionary's lemma a rival must occur.
_HANDICAP = 3


#: How often each form had each tag, detail and label.
Labelled = Counter[tuple[str, Tag, str, Word]]


def lemma_chooser(language: TabledGrammar, labelled: Labelled) -> Callable[[str, Tag, str, str], str | None]:
    """Return a function from a form, its tag, its detail and its labelled lemma to a credible lemma, if any."""
    return partial(_learned, language) if isinstance(language, LearnedGrammar) else _Lemmas(language, labelled).choose


def _learned(language: LearnedGrammar, form: str, tag: Tag, detail: str, proposed: str) -> str | None:
    """A pipeline makes up lemmas for rare words, so where the dictionary has the form it must have the lemma too."""
    own, known = language.lemma_by_rule(form, tag, detail), language.dictionary
    credible = known.get(proposed, "").lower() == proposed or (language.headword(form) is None and " " not in proposed)
    return proposed if proposed and credible and language.trusts(proposed, tag) else own


class _Lemmas:
    def __init__(self, language: TabledGrammar, labelled: Labelled) -> None:
        self.language, self.code = language, str(language.code)
        self.cited: dict[Tag, Counter[str]] = defaultdict(Counter)
        self.seen: dict[Tag, Counter[str]] = defaultdict(Counter)
        for (form, tag, detail, word), count in labelled.items():
            self.seen[tag][form] += count
            if self._is_citation_form(form, tag, detail, word.feats):
                self.cited[tag][self._modern(form)] += count

    def _modern(self, form: str) -> str:
        return self.language.lemma_by_rule(form, Tag.ADV, "") or form

    def _is_citation_form(self, form: str, tag: Tag, detail: str, feats: str) -> bool:
        if tag == Tag.VERB:
            return detail == "Inf" and form.endswith(_INFINITIVES[self.code])
        if self.code != "de":
            return not detail
        if tag == Tag.ADJ:
            return detail == "Pred"
        plain = "Case=Nom" in feats or (not form.endswith("n") and ("Gender=Fem" in feats or "Case=Acc" in feats))
        return plain and "Number=Sing" in feats

    def choose(self, form: str, tag: Tag, detail: str, proposed: str) -> str | None:
        code, cited, seen = self.code, self.cited[tag], self.seen[tag][form]
        own = self.language.lemma_by_rule(form, tag, detail)
        if (code, tag) not in _ENDINGS or (own is None and tag != Tag.VERB) or (code == "en" and not detail):
            return own
        endings = _ENDINGS[code, tag]
        cut = [re.sub(f"{old}$", new, form) for old, new in endings if re.search(f"{old}$", form)]
        cut = [word for word in map(self._modern, cut) if word != form and len(word) > 1]
        if code == "fr" and tag == Tag.ADJ:
            masculine = max(cut, key=lambda word: (not word.endswith("e"), cited[word]) * (cited[word] > 0), default="")
            attested = cited[masculine] > (0 if masculine == proposed else 0.08 * seen)
            return masculine if attested and own and own.endswith(("e", "s")) else own
        if code == "fr" and tag == Tag.NOUN:
            singular = max([*cut, self.language.lemma_by_rule(form, tag, "Plur") or form], key=cited.__getitem__)
            invariable = cited[form] > max(0.4 * seen, 1) or cited[form] > max(0.1 * seen, 3 * cited[singular])
            return form if invariable else singular
        if code == "de" and tag == Tag.ADJ:
            rivals = [] if detail else [word for word in cut if not cited[own or ""] or word == f"{own}e"]
            rivals = [word for word in rivals if cited[word] > 0.02 * seen + 1]
        else:
            rivals = [self._modern(proposed)] * (proposed != form or detail != "Plur")
            rivals += [self._modern(form)] * (code == "de" and tag == Tag.NOUN and cited[form] > 0.15 * seen)
            rivals += cut * (not cited[own or ""])
        best = max(rivals, key=cited.__getitem__, default=own or "")
        if cited[best] > _HANDICAP * cited[own or ""]:
            return best
        if own is None and proposed in self.language.dictionary and proposed.endswith(_INFINITIVES[code]):
            return proposed if proposed != form or code == "de" else None
        return own
