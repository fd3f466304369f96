"""Translating all of a context's participants, each by its role."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from framekit.core.context import Argument
from framekit.lexicon.markers import OBJECT
from framekit.model.model import Model
from framekit.model.participants import Sketch
from framekit.questionnaire import Item
from framekit.translation.marking import OBLIQUE, Marking
from framekit.translation.types import MISSING, REJECTED, UNMARKED, UNVERIFIED, VERIFIED, Choice, Translation

_WORST_FIRST = (MISSING, UNMARKED, REJECTED, UNVERIFIED, VERIFIED)


def situations(
    contexts: Sequence[Item],
    translate_nouns: Callable[[Sequence[Item]], list[Choice]],
    field: Translation,
    marking: Marking,
    model: Model | None,
) -> list[Choice]:
    """Return a choice for each context. ``translate_nouns`` is given the participants of one role at a time."""
    by_role = defaultdict(list)
    for context in contexts:
        for argument in context.arguments:
            by_role[_kind(argument)].append(replace(context, arguments=(argument,)))
    translated = {role: iter(translate_nouns(own)) for role, own in by_role.items()}
    sketch = cache(partial(Sketch, model)) if model and model.has_participants else None
    choices = []
    for context in contexts:
        nouns = [next(translated[_kind(argument)]) for argument in context.arguments]
        words = field.translating(context.predicate) or field.predicates
        verbs = list(map(sketch, words)) if sketch else []
        arguments: list[Argument] = []
        for original, noun in zip(context.arguments, nouns, strict=True):
            has_object = any(one.role == OBJECT for one in (*context.arguments, *arguments))
            chosen = marking.choose(original, noun.word, verbs, has_object=has_object)
            arguments.append(_with_role(chosen, verbs, has_object=has_object) if context.has_roles else chosen)
        choices.append(_joined(context, nouns, arguments))
    return choices


def _with_role(argument: Argument, verbs: Sequence[Sketch], *, has_object: bool) -> Argument:
    """Give a noun whose role the questionnaire leaves open the one that it mostly has with these verbs."""
    if argument.role or argument.marker or not any(verb.count() for verb in verbs):
        return argument

    def uses(own: Argument) -> list[int]:
        return [sum(verb.count(one) for verb in verbs) for one in (own, own._replace(lemma=""))]

    return max((argument._replace(role=role) for role in ("subject", OBJECT)[: 2 - has_object]), key=uses)


def _kind(argument: Argument) -> str:
    return OBLIQUE if argument.marker else argument.role if argument.role in (OBJECT, OBLIQUE) else ""


def _joined(context: Item, nouns: Sequence[Choice], arguments: Sequence[Argument]) -> Choice:
    """The row is as sure as its weakest participant. The runners-up of all but the first go into its reason."""
    first = replace(nouns[0], context=context)
    if not context.has_roles and arguments[0].role != OBLIQUE:
        return first
    statuses, reasons = [noun.status for noun in nouns], [first.reason]
    for place, (original, noun, argument) in enumerate(zip(context.arguments, nouns, arguments, strict=True)):
        if place and noun.alternatives:
            reasons.append(f"{original.lemma} is also {', '.join(noun.alternatives[:3])}")
        if original.marker and argument.role == OBLIQUE and not argument.marker:
            statuses.append(UNMARKED)
            reasons.append(f"no preposition or case is known for {original.marker}")
    return replace(
        first,
        arguments=tuple(arguments),
        confidence=min((noun.confidence or 0) for noun in nouns) if MISSING not in statuses else None,
        status=min(statuses, key=_WORST_FIRST.index),
        sources=tuple(dict.fromkeys(source for noun in nouns for source in noun.sources))[:3],
        reason="; ".join(filter(None, reasons)),
    )
