"""The text of a question, in a language that the speaker reads."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from framekit.core.context import Argument
from framekit.filling.wording import narrower, says_more
from framekit.translation.phrasing import phrased
from framekit.translation.types import Choice, Translation


class Shown(NamedTuple):
    """``prompt`` is the thing or the whole situation, and ``hint`` the sense that is meant."""

    prompt: str
    hint: str = ""


def shown(translation: Translation, readable: Collection[str], *, hints: bool) -> Iterator[tuple[str, Shown]]:
    """Yield the id and the text of each context that can be put to a reader of the ``readable`` languages.

    ``hints`` are for speakers who are asked about another language than the translation's.
    """
    choices = [(choice, choice.context) for choice in phrased(translation).nouns if choice.context]
    untranslated = all(choice.word == context.noun for choice, context in choices)
    narrow = narrower([context for _, context in choices], translation.source_language or translation.language)
    lookalikes = Counter((context.pair_name, choice.word) for choice, context in choices)
    for (choice, context), is_narrow in zip(choices, narrow, strict=True):
        source = context.language or (translation.language if untranslated else None)
        has_twin = lookalikes[context.pair_name, choice.word] > 1
        is_situation = not context.arguments or is_narrow or (has_twin and context.has_own_id and bool(context.text))
        word = choice.word if choice.word != context.noun or source != translation.language else ""
        # A translated noun says less than a situation does, unless the translator wrote that out in its place.
        says_all = not (is_situation and context.arguments) or (" " in word and not has_twin and _is_typed(choice))
        hinted = hints or source != translation.language
        if (sentence := _sentence(choice, translation.language)) and translation.language in readable:
            yield context.id, Shown(sentence)
        elif word and says_all and translation.language in readable:
            yield context.id, Shown(word, _predicates(choice, translation) if hints and not is_situation else "")
        elif source in readable and is_situation:
            hint = context.predicate if hinted and not context.text else ""
            yield context.id, Shown(context.text or _listed(context.arguments), hint)
        elif source in readable:
            hint = context.text or f"{context.predicate} {context.noun}"
            yield context.id, Shown(context.noun, hint if hinted and context.predicate else "")
        elif translation.language in readable and choice.is_whole and choice.arguments and not says_more(context, ""):
            yield context.id, Shown(_listed(choice.participants), _predicates(choice, translation))


def _sentence(choice: Choice, language: str) -> str:
    """A sentence that framekit made of the participants will not do for a wording that says more."""
    assert choice.context
    is_own = not choice.context.arguments or not {"phrase", "added"}.isdisjoint(choice.corrected)
    return choice.text if choice.text and (is_own or not says_more(choice.context, language)) else ""


def _is_typed(choice: Choice) -> bool:
    """Whether a noun of several words may be a whole situation. Beside other participants, a dictionary's is not."""
    return not choice.arguments or "word" in choice.corrected


def _listed(arguments: Sequence[Argument]) -> str:
    return " … ".join(one.label for one in arguments)


def _predicates(choice: Choice, translation: Translation) -> str:
    assert choice.context
    return ", ".join((translation.translating(choice.context.predicate) or translation.predicates)[:3])
