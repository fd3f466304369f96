"""Each translated situation as a short sentence of the target language."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from framekit.core.context import Argument
from framekit.corpus.languages import TAGGED_LANGUAGES
from framekit.corpus.participants import ROLES
from framekit.lexicon.markers import read_markers
from framekit.memory import remembered
from framekit.model.model import Model
from framekit.model.participants import Sketch
from framekit.model.sentences import wording
from framekit.translation.citation import Citer
from framekit.translation.marking import OBLIQUE
from framekit.translation.sources.base import VERB
from framekit.translation.types import Choice, Translation


def phrased(translation: Translation, model: Model | None = None) -> Translation:
    """Give a sentence to each verb's situation that has none, in a language that framekit can inflect.

    A questionnaire of bare pairs needs none. Without a ``model`` that has participants, the starter gives forms.
    """
    language = translation.language
    has_roles = any(choice.context and choice.context.has_roles for choice in translation.choices)
    if not (
        language in TAGGED_LANGUAGES and has_roles and any(_lacks_phrase(one, language) for one in translation.choices)
    ):
        return translation
    corpus = model if model and model.has_participants else None
    write = partial(_sentence, cache(partial(Sketch, corpus))) if corpus else partial(_starter_sentence, language)
    citer = Citer(language, VERB)
    verbs = [word for word in translation.predicates if not citer.is_phrase(word)]

    def with_phrase(choice: Choice) -> Choice:
        if not (choice.context and _lacks_phrase(choice, language) and verbs):
            return choice
        own = [word for word in translation.translating(choice.context.predicate) if word in verbs]
        # French trees are mostly bare after de, as in "couvert d'arbres", but not as the source of a motion.
        pairs = zip(choice.context.arguments, choice.participants, strict=False)
        sources = [own.lemma for original, own in pairs if _role(original, choice.context.language) == "source"]
        definite = [*sources, *(one.lemma for one in choice.participants if one.role != OBLIQUE)]
        return replace(choice, text=write(own or verbs, bool(own), choice.participants, definite))

    return replace(translation, choices=tuple(map(with_phrase, translation.choices)))


def _sentence(
    sketch: Callable[[str], Sketch],
    verbs: Sequence[str],
    are_own: bool,
    participants: Sequence[Argument],
    definite: Sequence[str],
) -> str:
    # Where a context's own verb has no translation, the field's commonest stands in.
    verb = max(verbs, key=lambda word: _fit(sketch(word), participants) if are_own else (sketch(word).frequency,))
    return wording(sketch(verb).model, verb, participants, definite=definite)


@remembered
def _starter_sentence(language: str, *about: Any) -> str:
    return _sentence(partial(Sketch, _starter(language)), *about)


_starter = cache(Model.starter)


def _role(argument: Argument, language: str) -> str:
    return next((relation.role for relation in read_markers().relations(argument.marker, language)), "")


def _lacks_phrase(choice: Choice, language: str) -> bool:
    if choice.text or not choice.context or not choice.is_whole:
        return False
    # A person may have written the whole situation in the noun's place.
    if "word" in choice.corrected and choice.word.count(" ") > 1:
        return False
    if choice.context.language in ("", language) and choice.participants == choice.context.arguments:
        return False
    return all(one.role in ROLES and (one.marker or one.role != OBLIQUE) for one in choice.participants)


def _fit(verb: Sketch, arguments: Sequence[Argument]) -> tuple[int, int, int]:
    """How often the verb has the whole clause, how many of its participants, and how many of its slots."""
    slots = sum(verb.count(one._replace(lemma="")) > verb.frequency / 100 for one in arguments)
    return verb.count(*arguments), sum(verb.count(one) > 0 for one in arguments), slots
