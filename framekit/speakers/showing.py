"""The text of a question, in a language that the speaker reads."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from framekit.filling.wording import narrower
from framekit.translation.types import Choice, Translation


class Shown(NamedTuple):
    """``prompt`` is the thing or the whole situation, and ``hint`` the sense that is meant."""

    prompt: str
    hint: str = ""


def shown(translation: Translation, readable: Collection[str], *, hints: bool) -> Iterator[tuple[str, Shown]]:
    """Yield the id and the text of each context that can be put to a reader of the ``readable`` languages.

    ``hints`` are for speakers who are asked about another language than the translation's.
    """
    choices = [(choice, choice.context) for choice in translation.nouns if choice.context]
    untranslated = all(choice.word == context.noun for choice, context in choices)
    narrow = narrower([context for _, context in choices], translation.source_language or translation.language)
    lookalikes = Counter((context.pair_name, choice.word) for choice, context in choices)
    for (choice, context), is_narrow in zip(choices, narrow, strict=True):
        source = context.language or (translation.language if untranslated else None)
        has_twin = lookalikes[context.pair_name, choice.word] > 1
        is_situation = not context.arguments or is_narrow or (has_twin and context.has_own_id and bool(context.text))
        word = choice.word if choice.word != context.noun or source != translation.language else ""
        # A translated noun says less than a situation does, unless the translator wrote that out in its place.
        says_all = not (is_situation and context.arguments) or (" " in word and not has_twin)
        hinted = hints or source != translation.language
        if word and says_all and translation.language in readable:
            yield context.id, Shown(word, _predicates(choice, translation) if hints and not is_situation else "")
        elif source in readable and is_situation:
            participants = (f"{one.marker} {one.lemma}".strip() for one in context.arguments)
            hint = context.predicate if hinted and not context.text else ""
            yield context.id, Shown(context.text or " … ".join(participants), hint)
        elif source in readable:
            hint = context.text or f"{context.predicate} {context.noun}"
            yield context.id, Shown(context.noun, hint if hinted and context.predicate else "")


def _predicates(choice: Choice, translation: Translation) -> str:
    assert choice.context
    origins = translation.origins
    fitting = [word for word in translation.predicates if choice.context.predicate in origins[word]]
    return ", ".join((fitting or translation.predicates)[:3])
