"""A dictionary's translation in the one form under which its language cites it, if it is of the right class."""

import re
from collections.abc import Sequence
from functools import cache

from framekit.core.lexeme import lemmas_of
from framekit.corpus.languages import TAGGED_LANGUAGES, get_language
from framekit.corpus.languages.german import PARTICLES
from framekit.corpus.languages.learned import LearnedGrammar
from framekit.corpus.languages.tabled import TabledGrammar
from framekit.corpus.tags import Tag
from framekit.translation.routes import Route
from framekit.translation.sources.base import ADJECTIVE, NOUN, VERB, Sense

_TAGS = {NOUN: Tag.NOUN, ADJECTIVE: Tag.ADJ, VERB: Tag.VERB}
_INFINITIVES = {
    "es": "[aeií]r(?:se)?$",
    "ru": "(?:ть|ти|чь)(?:с[яь])?$",
    "fr": "(?:er|[iï]r|re)$",
    "de": "(?:e[lr]?n|tun|sein)$",
}
_PARTICIPLES = {"es": "(?:[aií]do|nte|to|cho)$", "en": "(?:ing|ed|en)$", "fr": "(?:ant|é)$", "de": "(?:nd|t|en)$"}
_RUSSIAN_PARTICIPLE = "й(?:ся)?$"
#: Rare adjectives that the tagger takes for nouns. A German noun would have had its capital.
_ADJECTIVAL = {"en": "(?:[^aeot]y|[^i]ty|ish|proof|ive|al|ic)$", "de": ""}
_QUALITY = re.compile("(?:ness|[st]ion|ity|ité|esse)$")
#: Changes that make, of a lemma, a form that only its class has.
_TELLING_FORMS = {
    ("en", VERB): (("e?$", "ing"), ("([^aeiou])$", r"\1\1ing"), ("c$", "cking")),
    ("fr", VERB): (("(?<=..)re$|(?<=...)r$", "raient"),),
    ("es", VERB): (("$", "emos"),),
    ("es", ADJECTIVE): (("o$", "ísimo"),),
    ("de", VERB): (("n$", "nd"),),
    ("fr", ADJECTIVE): (("(?<=[tiédnl])$", "es"), ("ier$", "ières")),
    ("de", ADJECTIVE): (("e?$", "em"),),
}
#: A tagger gives most words some slight chance of being an adjective.
_LEAST_CHANCE = 0.04


class Citer:
    """Cites the words of one class. A language with no tagger keeps them as the dictionary has them."""

    def __init__(self, language: str, pos: str) -> None:
        self._grammar, self._code, self._pos = get_language(language), language, pos
        self._readings = cache(lambda word: self._grammar.analyse(word.lower()))

    def citing(self, routes: Sequence[Route]) -> list[Route]:
        """Return routes that give citation forms, each once in a sense."""

        def cited(route: Route) -> Route:
            return route._replace(senses=cache(lambda word, pos: self._entry(route.senses(word, pos))))

        return list(map(cited, routes)) if self._grammar.has_tagger else list(routes)

    def is_phrase(self, lexeme: str) -> bool:
        """Whether it has more words than a verb with its particle and reflexive."""
        if self._pos != VERB or " " not in lexeme:
            return " " in lexeme
        return self._grammar.split_compound(lexeme)[1] not in ("", *self._grammar.syntax.particles.split())

    def cite(self, translation: str, entry: Sequence[str] = ()) -> str:
        """Return the citation form, or nothing. ``entry`` has the words that the dictionary gives beside it.

        >>> [Citer("de", "verb").cite(word) for word in ("fiel heraus", "neigen sich", "fallen fiel", "nass")]
        ['herausfallen', 'sich neigen', 'fallen', '']
        """
        translation = translation.replace("’", "'")
        if " " not in translation and lemmas_of(translation)[1:]:
            return "/".join(dict.fromkeys(filter(None, map(self.cite, lemmas_of(translation)))))
        # A slash in a lexeme stands between whole lemmas, so of "dünn/schütter werden" the first choice is taken.
        translation = re.sub(r" / .*|/\S*", "", translation).strip()
        if not translation or self._is_foreign(translation):
            return ""
        if self._pos == VERB:
            return self._verb_phrase(translation, entry)
        return translation if " " in translation else self._lemma(translation, entry)

    def _entry(self, senses: list[Sense]) -> list[Sense]:
        entry = [word.split()[0] for sense in senses for word in sense.words if word.strip()]
        cited = ((dict.fromkeys(self.cite(word, entry) for word in sense.words), sense.weight) for sense in senses)
        return [Sense(tuple(filter(None, words)), weight) for words, weight in cited if any(words)]

    def _verb_phrase(self, translation: str, entry: Sequence[str]) -> str:
        grammar = self._grammar
        verb, rest, reflexive = grammar.split_compound(translation.removeprefix("(to) "))
        words = rest.split()
        if grammar.verb_final and words:
            if self._is_infinitive(words[-1]) and not self._is_preposition(words[-1]):
                # After an infinitive may come its principal parts: biegen bog gebogen.
                if self._lemma(words[-1], [verb]) != verb:
                    return translation
            elif not self._is_infinitive(verb):
                # Only a finite verb parts from its particle. After an infinitive it is a preposition.
                lemma = self._lemma(verb, entry) if rest in PARTICLES else ""
                return lemma and grammar.compound(lemma, rest, reflexive)
            words = []
        elif words and self._is_infinitive(words[-1]) and not self._is_infinitive(verb) and self._code in _INFINITIVES:
            return translation  # s'en aller, горько плакать
        if not verb or not (lemma := self._lemma(verb, entry)):
            return ""
        if words and rest not in grammar.syntax.particles.split():
            if words[1:] or not self._is_preposition(rest):
                return translation.removeprefix("to ") if lemma == verb else ""
            # In English a preposition may make another verb: come across.
            words = words if grammar.syntax.paths else []
        return grammar.compound(lemma, " ".join(words), reflexive)

    def _lemma(self, word: str, entry: Sequence[str]) -> str:
        readings = self._readings(word)
        own = [(lemma, chance) for lemma, tag, _, chance in readings if tag == _TAGS[self._pos]]
        if self._pos == NOUN:
            return self._noun(word, own, entry)
        is_known = self._knows_class(word.lower()) and readings[0][1] != Tag.X
        if self._pos == VERB:
            if own and self._grammar.verb_final and own[0][0] in entry:
                return own[0][0]  # gefallen, beside fallen, is its participle
            if self._is_infinitive(word):
                return next((lemma for lemma, _ in own if _respelt(word, lemma)), word.lower())
            is_form = bool(own) and (readings[0][1] == Tag.VERB or own[0][0] in entry)
            return own[0][0] if is_form else "" if is_known else word
        lemmas = [lemma for lemma, chance in own if chance >= _LEAST_CHANCE]
        if not is_known:
            return word
        names_quality = readings[0][1] == Tag.NOUN and _QUALITY.search(word)
        if names_quality or (word[0].isupper() and self._grammar.capital_nouns):
            return ""
        if self._has_paradigm(word, ADJECTIVE) and not any(_respelt(word, lemma) for lemma in lemmas):
            return word
        if lemmas:
            same = next((lemma for lemma in lemmas if _respelt(word, lemma)), lemmas[0])
            return word if same == word.lower() or not self._grammar.knows(same) else same
        if readings[0][1] == Tag.NOUN:
            return word if re.search(_ADJECTIVAL.get(self._code, "(?!)"), word) else ""
        is_participle = readings[0][1] == Tag.VERB and not self._is_infinitive(word)
        return word if is_participle and re.search(_PARTICIPLES.get(self._code, _RUSSIAN_PARTICIPLE), word) else ""

    def _noun(self, word: str, readings: Sequence[tuple[str, float]], entry: Sequence[str]) -> str:
        """A plural stays, as *ciseaux* must, unless a German entry gives it after its singular."""
        lemma = readings[0][0] if readings else word
        if self._grammar.capital_nouns and word.istitle() and word.isalpha():
            return lemma.capitalize() if lemma.capitalize() in entry or _respelt(word, lemma) else word
        # An English verb may well be a noun too. Elsewhere an infinitive came from an entry of another class.
        is_doubtful = self._code != "en" and word.islower() and all(chance < _LEAST_CHANCE for _, chance in readings)
        verb = self._grammar.split_compound(word)[0] or word
        if (is_doubtful or verb != word) and self._knows_class(verb) and self._is_infinitive(verb):
            return ""
        return lemma if word.islower() and _respelt(word, lemma) else word

    def _is_foreign(self, word: str) -> bool:
        """Some dictionaries let a note in the source language slip among the translations. Only the shipped languages
        are known to have one alphabet."""
        grammar = self._grammar
        return self._code in TAGGED_LANGUAGES and isinstance(grammar, TabledGrammar) and grammar.is_foreign(word)

    def _knows_class(self, word: str) -> bool:
        """Tables that a user has taught only guess at a word that they have not seen, and a guess drops none."""
        if isinstance(self._grammar, LearnedGrammar) and self._code not in TAGGED_LANGUAGES:
            return word in self._grammar.table.words
        return self._grammar.knows(word)

    def _is_infinitive(self, word: str) -> bool:
        grammar = self._grammar
        if (word != word.lower() and grammar.capital_nouns) or not re.search(_INFINITIVES.get(self._code, ""), word):
            return False
        readings, word = self._readings(word), word.lower()
        lemmas = [lemma for lemma, tag, *_ in readings if tag in (Tag.VERB, Tag.AUX)]
        if any(self._code == "ru" or _respelt(word, lemma) for lemma in lemmas) or self._has_paradigm(word, VERB):
            return True
        # A German noun would have had its capital.
        is_open = not grammar.knows(word) or (grammar.capital_nouns and readings[0][1] == Tag.NOUN)
        return is_open and self._code in _INFINITIVES

    def _has_paradigm(self, word: str, pos: str) -> bool:
        """The tagger knows a form's usual class only: *saw* is a past tense, and *fort* an adverb."""
        forms = (re.sub(old, new, word, count=1) for old, new in _TELLING_FORMS.get((self._code, pos), ()))
        return any(form != word and self._grammar.knows(form) for form in forms)

    def _is_preposition(self, word: str) -> bool:
        return self._readings(word)[0][1] == Tag.ADP


def _respelt(word: str, lemma: str) -> bool:
    """Whether a lemma is the word itself, perhaps in today's spelling."""
    return len({own.casefold().replace("ё", "е").replace("œ", "oe").replace("th", "t") for own in (word, lemma)}) == 1
