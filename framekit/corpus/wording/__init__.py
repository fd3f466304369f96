"""A verb and its nouns as a short sentence of their language."""

from collections.abc import Callable, Sequence
from typing import Any

from framekit.corpus.languages import Grammar
from framekit.corpus.wording import english, french, german, russian, spanish
from framekit.corpus.wording.parts import Noun, Verb, joined

__all__ = ["Noun", "Verb", "sentence"]

_WRITERS: dict[str | None, Callable[[Any, Verb, Sequence[Noun]], str]] = {
    "de": german.sentence,
    "en": english.sentence,
    "es": spanish.sentence,
    "fr": french.sentence,
    "ru": russian.sentence,
}


def sentence(language: Grammar, verb: Verb, nouns: Sequence[Noun]) -> str:
    """Word a clause whose subject, if it has one, comes first. A language with no rules gets the words in a row."""
    if language.code in _WRITERS and language.has_tagger:
        return _WRITERS[language.code](language, verb, nouns)
    subjects = [noun.lemma for noun in nouns if noun.role == "subject"]
    rest = [joined(noun.preposition, noun.lemma, noun.case and f"({noun.case})") for noun in nouns[len(subjects) :]]
    return joined(*subjects, verb.singular or verb.lemma, *rest)
