"""Laying a person's corrections over a fresh translation."""

from collections.abc import Iterable
from dataclasses import replace

from framekit.translation.types import ORPHANED, Choice, Translation


def _correct(choice: Choice, earlier: dict[str, Choice], deleted: frozenset[str]) -> Choice:
    """Return a fresh choice with what a person changed in its row. A deleted row comes back switched off."""
    if choice.key in deleted:
        return replace(choice, use=False, corrected=("use",))
    if not (old := earlier.get(choice.key)):
        return choice
    changed = set(old.corrected) | ({"word", "use", "frame"} if "added" in old.corrected else set())
    if "word" in changed and old.word != choice.word:
        others = tuple(word for word in (choice.word, *choice.alternatives) if word and word != old.word)
        choice = Choice(old.word, choice.context, alternatives=others, translates=choice.translates)
    if "frame" in changed and choice.context and (own := old.context):
        choice = replace(
            choice, context=replace(choice.context, cluster=own.cluster, frame=own.frame, meaning=own.meaning)
        )
    return replace(
        choice,
        use=old.use if "use" in changed else choice.use,
        corrected=old.corrected,
        comment=old.comment,
        notes=old.notes,
    )


def with_corrections(fresh: Iterable[Choice], earlier: Translation, *, nouns: bool) -> list[Choice]:
    """Correct the predicates or the nouns, and keep the rows that a person touched and this run did not make."""
    old = {choice.key: choice for choice in earlier.choices if bool(choice.context) == nouns}
    choices = {choice.key: _correct(choice, old, earlier.deleted) for choice in fresh}
    for key, choice in old.items():
        if key not in choices and (choice.corrected or choice.comment or choice.notes):
            choices[key] = replace(choice, status=ORPHANED) if nouns and "added" not in choice.corrected else choice
    return list(choices.values())
